//! Placing items in the tank with the mouse, and taking hold of them.

use serde::Serialize;

use crate::core::{Pose, distance};
use crate::scene::{
    Edit, ItemId, ItemKind, LineSegment, Medium, MediumShape, Probe, ResolvedScene, Source,
    SourceShape, TankItem, Wall, WallShape, Wave,
};

/// What a press on the water puts there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tool {
    pub name: &'static str,
    adds: Adds,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Adds {
    Source(SourceShape),
    MovingSource,
    Wall(WallShape),
    Slits(u32),
    Medium(MediumShape),
    Probe,
    Screen,
    Ruler,
}

const fn tool(name: &'static str, adds: Adds) -> Tool {
    Tool { name, adds }
}

pub const TOOLS: [Tool; 21] = [
    tool("Point source", Adds::Source(SourceShape::Point)),
    tool("Line source", Adds::Source(SourceShape::Line)),
    tool("Phased array", Adds::Source(SourceShape::Array)),
    tool("Moving source", Adds::MovingSource),
    tool("Wall", Adds::Wall(WallShape::Line)),
    tool("Free-hand wall", Adds::Wall(WallShape::Path)),
    tool("Single slit", Adds::Slits(1)),
    tool("Double slit", Adds::Slits(2)),
    tool("Grating", Adds::Slits(7)),
    tool("Zone plate", Adds::Wall(WallShape::Zones)),
    tool("Parabolic mirror", Adds::Wall(WallShape::Parabola)),
    tool("Circular mirror", Adds::Wall(WallShape::Arc)),
    tool("Ellipse", Adds::Wall(WallShape::Ellipse)),
    tool("Slow box", Adds::Medium(MediumShape::Box)),
    tool("Prism", Adds::Medium(MediumShape::Prism)),
    tool("Lens", Adds::Medium(MediumShape::Lens)),
    tool("Slow disc", Adds::Medium(MediumShape::Disc)),
    tool("Gradient", Adds::Medium(MediumShape::Gradient)),
    tool("Probe", Adds::Probe),
    tool("Screen", Adds::Screen),
    tool("Ruler", Adds::Ruler),
];

/// What dragging does to an item.
#[derive(Clone, Copy)]
pub enum DragMode {
    /// Moves it, keeping its centre this far from the pointer.
    Body([f64; 2]),
    /// Stretches and turns it, between the pointer and a fixed end. The fixed end is its first or not.
    Span([f64; 2], bool),
    /// Adds to its path.
    Pen,
}

impl Tool {
    /// Adds the item at `point`, sized to suit the tank, and says how a drag from there shapes it.
    pub fn place(&self, resolved: &ResolvedScene, point: [f64; 2]) -> (Edit, ItemId, DragMode) {
        let wave = &resolved.scene.wave;
        let side = f64::from(wave.size[0].min(wave.size[1])) * wave.dx;
        let steady = wave
            .sources
            .iter()
            .map(|source| source.frequency)
            .find(|&frequency| frequency > 0.0 && wave.speed > 0.0);
        let wavelength = steady.map_or(16.0 * wave.dx, |frequency| wave.speed / frequency);
        let (position, length, focus) = (point, 0.45 * side, 0.25 * side);
        let (frequency, amplitude) = (wave.speed / wavelength, wave.color_range(&resolved.arrays));
        let source = Source { position, frequency, amplitude, length, ..Source::default() };
        let wall = Wall { position, length, focus, wavelength, ..Wall::default() };
        let segment = LineSegment { position, length, ..LineSegment::default() };
        let (moved, stretched) = (DragMode::Body([0.0; 2]), DragMode::Span(point, true));

        fn add(
            wave: &Wave,
            kind: ItemKind,
            entry: impl Serialize,
            mode: DragMode,
        ) -> (Edit, ItemId, DragMode) {
            let id =
                ItemId { kind, index: wave.items().filter(|item| item.id.kind == kind).count() };
            (id.key().to(entry), id, mode)
        }
        let add_source = |source: Source, mode| add(wave, ItemKind::Source, source, mode);
        let add_wall = |wall: Wall, mode| add(wave, ItemKind::Wall, wall, mode);
        match self.adds {
            Adds::Source(SourceShape::Point) => add_source(source, moved),
            Adds::Source(shape) => add_source(Source { shape, ..source }, stretched),
            Adds::MovingSource => {
                let (velocity, repeat) =
                    ([wave.speed / 2.0, 0.0], 2.0 * side / wave.speed.max(1e-9));
                add_source(Source { velocity, repeat, ..source }, moved)
            }
            Adds::Slits(slits) => {
                let (width, spacing) = match slits {
                    1 => (2.5 * wavelength, side),
                    2 => (wavelength, 3.5 * wavelength),
                    _ => (wavelength, 2.2 * wavelength),
                };
                let (shape, length) = (WallShape::Slits, 2.5 * side);
                add_wall(Wall { shape, length, slits, width, spacing, ..wall }, moved)
            }
            Adds::Wall(shape @ WallShape::Zones) => {
                add_wall(Wall { shape, length: 2.5 * side, ..wall }, moved)
            }
            Adds::Wall(shape @ WallShape::Path) => {
                add_wall(Wall { shape, points: vec![[0.0; 2]], ..wall }, DragMode::Pen)
            }
            Adds::Wall(shape) => add_wall(Wall { shape, ..wall }, stretched),
            Adds::Medium(shape) => {
                let depth = side * if shape == MediumShape::Lens { 0.12 } else { 0.3 };
                let medium = Medium { shape, position, length, depth, ..Medium::default() };
                add(wave, ItemKind::Medium, medium, stretched)
            }
            Adds::Probe => add(wave, ItemKind::Probe, Probe { position, name: None }, moved),
            Adds::Screen => add(wave, ItemKind::Screen, segment, stretched),
            Adds::Ruler => {
                add(wave, ItemKind::Ruler, LineSegment { angle: 90.0, ..segment }, stretched)
            }
        }
    }
}

impl ItemId {
    /// What is within `radius` of `point`: the selected item's ends first, and then the nearest item.
    pub fn under(
        wave: &Wave,
        selected: Option<Self>,
        point: [f64; 2],
        radius: f64,
    ) -> Option<(Self, DragMode)> {
        let end_of = |which: Self| {
            let ends = which.item(wave)?.ends?;
            (0..2)
                .find(|&end| distance(ends[end], point) <= radius)
                .map(|end| (which, DragMode::Span(ends[1 - end], end == 1)))
        };
        let gap = |item: &TankItem| {
            let to_piece = |piece: &[[f64; 2]]| {
                let (pose, length) = Pose::along(piece[0], piece[1]);
                pose.distance_to_piece(length, point)
            };
            // A centre wins over a line that passes by it.
            item.outlines
                .iter()
                .flat_map(|outline| outline.windows(2))
                .map(|piece| 1.5 * to_piece(piece))
                .fold(distance(item.position, point), f64::min)
        };
        selected.and_then(end_of).or_else(|| {
            let (_, item) = wave
                .items()
                .map(|item| (gap(&item), item))
                .filter(|(gap, _)| *gap <= radius)
                .min_by(|a, b| a.0.total_cmp(&b.0))?;
            Some((item.id, DragMode::Body([0, 1].map(|axis| item.position[axis] - point[axis]))))
        })
    }

    pub fn dragged_to(&self, wave: &Wave, hold: DragMode, point: [f64; 2]) -> Vec<Edit> {
        // Whole cells keep a slit's width from flickering as it moves.
        let snapped = |point: [f64; 2]| point.map(|along| (along / wave.dx).round() * wave.dx);
        let key = self.key::<Wall>();
        match hold {
            DragMode::Body(offset) => {
                vec![key.position().to(snapped([point[0] + offset[0], point[1] + offset[1]]))]
            }
            DragMode::Span(fixed, fixed_is_first) => {
                let (pose, length) = Pose::along(fixed, point);
                let angle = (pose.degrees() + if fixed_is_first { 90.0 } else { 270.0 })
                    .round()
                    .rem_euclid(360.0)
                    - 180.0;
                let edits = [
                    key.position().to(pose.to_tank([length / 2.0, 0.0])),
                    key.length().to(length),
                    key.angle().to(angle),
                ];
                if length >= 2.0 * wave.dx { edits.into() } else { Vec::new() }
            }
            DragMode::Pen => (wave
                .walls
                .get(self.index)
                .map(|wall| (wall, wall.pose().to_own(point))))
            .filter(|(wall, next)| {
                wall.points.last().is_none_or(|&last| distance(last, *next) >= 2.0 * wave.dx)
            })
            .map(|(wall, next)| key.points().to([&wall.points[..], &[next]].concat()))
            .into_iter()
            .collect(),
        }
    }
}
