//! A scene's objects, lights and tank items as one list, for the outline and for picking and dragging.

use toml::Value;

use super::instruments::{LineSegment, Protractor};
use super::ray_source::{RayShape, RaySource};
use super::schema::{Field, Kind, field_at, in_words};
use super::settings::Scene;
use super::tank_items::{MediumShape, Outline, Source, SourceShape, WallShape};
use super::typed_key::Key;
use super::view::View;
use super::wave::Wave;
use crate::scene::key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ItemKind {
    Object,
    Light,
    Source,
    Wall,
    Medium,
    Rays,
    Probe,
    Screen,
    Ruler,
    Protractor,
    Stopwatch,
}

impl ItemKind {
    pub const ALL: [Self; 11] = {
        use ItemKind::*;
        [Object, Light, Source, Wall, Medium, Rays, Probe, Screen, Ruler, Protractor, Stopwatch]
    };

    /// Those that can be picked in a view.
    pub fn of(view: View) -> &'static [Self] {
        match view {
            View::Phong | View::Trace => &Self::ALL[..2],
            View::Wave => &Self::ALL[2..],
            View::Pool => &Self::ALL[..1],
        }
    }

    pub fn fields(self) -> &'static [Field] {
        match field_at(Scene::fields(), &self.list()).map(|field| &field.kind) {
            Some(Kind::List(fields)) => fields,
            _ => unreachable!("each kind has a list"),
        }
    }

    pub fn list(self) -> Key<Vec<Value>> {
        match self {
            Self::Object => key!(objects).cast(),
            Self::Light => key!(lights).cast(),
            Self::Source => key!(wave.sources).cast(),
            Self::Wall => key!(wave.walls).cast(),
            Self::Medium => key!(wave.media).cast(),
            Self::Rays => key!(wave.rays).cast(),
            Self::Probe => key!(wave.probes).cast(),
            Self::Screen => key!(wave.screens).cast(),
            Self::Ruler => key!(wave.rulers).cast(),
            Self::Protractor => key!(wave.protractors).cast(),
            Self::Stopwatch => key!(wave.stopwatches).cast(),
        }
    }
}

/// One entry of one of those lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ItemId {
    pub kind: ItemKind,
    pub index: usize,
}

impl ItemId {
    /// `T` is the table of its kind, or one whose fields that has too.
    pub fn key<T>(&self) -> Key<T> {
        self.kind.list().child(self.index)
    }

    pub fn in_tank(&self, wave: &Wave) -> Option<TankItem> {
        wave.items().find(|item| item.id == *self)
    }

    /// What it is, in plain words, such as "Double slit".
    pub fn noun(&self, scene: &Scene) -> String {
        let (wave, index) = (&scene.wave, self.index);
        let noun = match self.kind {
            ItemKind::Object => return in_words(scene.objects[index].shape.word()),
            ItemKind::Light if scene.lights[index].direction.is_some() => "Distant light",
            ItemKind::Light => "Point light",
            ItemKind::Source => match wave.sources[index].shape {
                SourceShape::Point if wave.sources[index].moves() => "Moving source",
                SourceShape::Point => "Point source",
                SourceShape::Line => "Line source",
                SourceShape::Array => "Phased array",
                SourceShape::Ring => "Multipole",
                SourceShape::Edge => "Shaken edge",
            },
            ItemKind::Wall => match (wave.walls[index].shape, wave.walls[index].slits) {
                (WallShape::Line, _) => "Wall",
                (WallShape::Path, _) => "Free-hand wall",
                (WallShape::Slits, 1) => "Single slit",
                (WallShape::Slits, 2) => "Double slit",
                (WallShape::Slits, _) => "Grating",
                (WallShape::Zones, _) => "Zone plate",
                (WallShape::Parabola, _) => "Parabolic mirror",
                (WallShape::Arc, _) => "Circular mirror",
                (WallShape::Ellipse, _) => "Ellipse",
            },
            ItemKind::Medium => match wave.media[index].shape {
                MediumShape::Box => "Block",
                MediumShape::Prism => "Prism",
                MediumShape::Lens => "Lens",
                MediumShape::Disc => "Disc",
                MediumShape::Gradient => "Gradient",
                MediumShape::PlanoConvex => "Plano-convex lens",
                MediumShape::Concave => "Concave lens",
                MediumShape::Path => "Free-hand medium",
            },
            ItemKind::Rays => match wave.rays[index].shape {
                RayShape::Beam => "Beam of rays",
                RayShape::Fan => "Fan of rays",
                RayShape::Principal => "Principal rays",
            },
            kind => return format!("{kind:?}"),
        };
        noun.into()
    }
}

/// An item's place and outline.
pub struct TankItem {
    pub id: ItemId,
    pub position: [f64; 2],
    /// Where dragging stretches and turns it.
    pub ends: Option<[[f64; 2]; 2]>,
    pub outlines: Vec<Outline>,
}

impl Wave {
    pub fn items(&self) -> impl Iterator<Item = TankItem> {
        type Parts = ([f64; 2], Option<[[f64; 2]; 2]>, Vec<Outline>);
        fn each<'a, T>(
            kind: ItemKind,
            entries: &'a [T],
            parts: fn(&T) -> Parts,
        ) -> impl Iterator<Item = TankItem> + 'a {
            entries.iter().map(parts).enumerate().map(move |(index, (position, ends, outlines))| {
                TankItem { id: ItemId { kind, index }, position, ends, outlines }
            })
        }
        let segment = |segment: &LineSegment| {
            (segment.position, Some(segment.ends()), vec![segment.ends().into()])
        };
        let source = |source: &Source| {
            let ends = matches!(source.shape, SourceShape::Line | SourceShape::Array)
                .then(|| source.ends());
            (source.position, ends, ends.map(Vec::from).into_iter().collect())
        };
        (each(ItemKind::Source, &self.sources, source))
            .chain(each(ItemKind::Wall, &self.walls, |wall| {
                (
                    wall.position,
                    (wall.shape != WallShape::Path).then(|| wall.ends()),
                    wall.outlines(),
                )
            }))
            .chain(each(ItemKind::Medium, &self.media, |medium| {
                let ends = (medium.shape != MediumShape::Path).then(|| medium.ends());
                (medium.position, ends, vec![medium.outline()])
            }))
            .chain(each(ItemKind::Rays, &self.rays, |rays: &RaySource| {
                let ends = (rays.shape == RayShape::Beam).then(|| rays.ends());
                (rays.position, ends, ends.map(Vec::from).into_iter().collect())
            }))
            .chain(each(ItemKind::Probe, &self.probes, |probe| (probe.position, None, Vec::new())))
            .chain(each(ItemKind::Screen, &self.screens, segment))
            .chain(each(ItemKind::Ruler, &self.rulers, segment))
            .chain(each(ItemKind::Protractor, &self.protractors, |protractor: &Protractor| {
                let ([first, second], vertex) = (protractor.ends(), protractor.position);
                (vertex, Some([first, second]), vec![vec![first, vertex, second]])
            }))
            .chain(each(ItemKind::Stopwatch, &self.stopwatches, |watch| {
                (watch.position, None, Vec::new())
            }))
    }
}
