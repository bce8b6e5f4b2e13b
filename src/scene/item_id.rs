//! The tank's sources, walls, media and instruments as one list, for picking and dragging.

use toml::Value;

use super::tank_items::{LineSegment, Outline, Source, SourceShape, WallShape};
use super::typed_key::Key;
use super::wave::Wave;
use crate::scene::key;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ItemKind {
    Source,
    Wall,
    Medium,
    Probe,
    Screen,
    Ruler,
}

impl ItemKind {
    pub const ALL: [Self; 6] =
        [Self::Source, Self::Wall, Self::Medium, Self::Probe, Self::Screen, Self::Ruler];

    pub fn list(self) -> Key<Vec<Value>> {
        match self {
            Self::Source => key!(wave.sources).cast(),
            Self::Wall => key!(wave.walls).cast(),
            Self::Medium => key!(wave.media).cast(),
            Self::Probe => key!(wave.probes).cast(),
            Self::Screen => key!(wave.screens).cast(),
            Self::Ruler => key!(wave.rulers).cast(),
        }
    }
}

/// One entry of one of the tank's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ItemId {
    pub kind: ItemKind,
    pub index: usize,
}

impl ItemId {
    /// `T` is the table of its kind, or one whose fields that has too.
    pub fn key<T>(&self) -> Key<T> {
        self.kind.list().child(self.index)
    }

    pub fn item(&self, wave: &Wave) -> Option<TankItem> {
        wave.items().find(|item| item.id == *self)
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
            let ends = (source.shape != SourceShape::Point).then(|| source.ends());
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
                (medium.position, Some(medium.ends()), vec![medium.outline()])
            }))
            .chain(each(ItemKind::Probe, &self.probes, |probe| (probe.position, None, Vec::new())))
            .chain(each(ItemKind::Screen, &self.screens, segment))
            .chain(each(ItemKind::Ruler, &self.rulers, segment))
    }
}
