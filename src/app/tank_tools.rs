//! Placing items in the tank with the mouse, and taking hold of them.

use serde::Serialize;

use crate::core::{Pose, distance, rounded, snapped};
use crate::scene::{
    Boundary, Edit, ItemId, ItemKind, LineSegment, Medium, MediumShape, Probe, Protractor,
    RayShape, RaySource, ResolvedScene, Source, SourceShape, Stopwatch, TankItem, Wall, WallShape,
    Wave,
};

/// What a press on the water puts there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TankTool {
    pub name: &'static str,
    adds: Adds,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Adds {
    Source(SourceShape),
    MovingSource,
    Wall(WallShape),
    StraightWall(Boundary),
    Slits(u32),
    Medium(MediumShape),
    Rays(RayShape),
    Probe,
    Screen,
    Ruler,
    Protractor,
    Stopwatch,
}

const fn tool(name: &'static str, adds: Adds) -> TankTool {
    TankTool { name, adds }
}

pub const TANK_TOOLS: [TankTool; 33] = [
    tool("Point source", Adds::Source(SourceShape::Point)),
    tool("Line source", Adds::Source(SourceShape::Line)),
    tool("Phased array", Adds::Source(SourceShape::Array)),
    tool("Moving source", Adds::MovingSource),
    tool("Multipole", Adds::Source(SourceShape::Ring)),
    tool("Shaken edge", Adds::Source(SourceShape::Edge)),
    tool("Beam of rays", Adds::Rays(RayShape::Beam)),
    tool("Fan of rays", Adds::Rays(RayShape::Fan)),
    tool("Principal rays", Adds::Rays(RayShape::Principal)),
    tool("Wall", Adds::StraightWall(Boundary::Fixed)),
    tool("Rigid wall", Adds::StraightWall(Boundary::Free)),
    tool("Absorbing wall", Adds::StraightWall(Boundary::Absorbing)),
    tool("Free-hand wall", Adds::Wall(WallShape::Path)),
    tool("Single slit", Adds::Slits(1)),
    tool("Double slit", Adds::Slits(2)),
    tool("Grating", Adds::Slits(7)),
    tool("Zone plate", Adds::Wall(WallShape::Zones)),
    tool("Parabolic mirror", Adds::Wall(WallShape::Parabola)),
    tool("Circular mirror", Adds::Wall(WallShape::Arc)),
    tool("Ellipse", Adds::Wall(WallShape::Ellipse)),
    tool("Block", Adds::Medium(MediumShape::Box)),
    tool("Prism", Adds::Medium(MediumShape::Prism)),
    tool("Lens", Adds::Medium(MediumShape::Lens)),
    tool("Plano-convex lens", Adds::Medium(MediumShape::PlanoConvex)),
    tool("Concave lens", Adds::Medium(MediumShape::Concave)),
    tool("Disc", Adds::Medium(MediumShape::Disc)),
    tool("Gradient", Adds::Medium(MediumShape::Gradient)),
    tool("Free-hand medium", Adds::Medium(MediumShape::Path)),
    tool("Probe", Adds::Probe),
    tool("Screen", Adds::Screen),
    tool("Ruler", Adds::Ruler),
    tool("Protractor", Adds::Protractor),
    tool("Stopwatch", Adds::Stopwatch),
];

/// What dragging does to an item.
#[derive(Clone, Copy)]
pub enum DragMode {
    /// Moves it, keeping its centre this far from the pointer.
    Body([f64; 2]),
    /// Stretches and turns it, between the pointer and a fixed end. The fixed end is its first or not.
    Span([f64; 2], bool),
    /// Points one of a protractor's arms.
    Arm(usize),
    /// Adds to its path.
    Pen,
}

impl TankTool {
    pub fn kind(&self) -> ItemKind {
        match self.adds {
            Adds::Source(_) | Adds::MovingSource => ItemKind::Source,
            Adds::Wall(_) | Adds::StraightWall(_) | Adds::Slits(_) => ItemKind::Wall,
            Adds::Rays(_) => ItemKind::Rays,
            Adds::Medium(_) => ItemKind::Medium,
            Adds::Probe => ItemKind::Probe,
            Adds::Screen => ItemKind::Screen,
            Adds::Ruler => ItemKind::Ruler,
            Adds::Protractor => ItemKind::Protractor,
            Adds::Stopwatch => ItemKind::Stopwatch,
        }
    }

    /// How to put it in the tank.
    pub fn advice(&self) -> &'static str {
        match self.adds {
            Adds::Protractor => "press where the angle's corner is, and drag along its side",
            Adds::Wall(WallShape::Path) | Adds::Medium(MediumShape::Path) => "draw it on the water",
            Adds::Source(SourceShape::Edge) => "click near a fixed edge",
            Adds::Rays(RayShape::Principal) => {
                "click where the object's tip goes, before a lens or mirror"
            }
            Adds::Source(SourceShape::Point | SourceShape::Ring)
            | Adds::Rays(RayShape::Fan)
            | Adds::MovingSource
            | Adds::Slits(_)
            | Adds::Wall(WallShape::Zones)
            | Adds::Probe
            | Adds::Stopwatch => "click where it goes",
            _ => "click where it goes, or drag from one end to the other",
        }
    }

    /// Adds the item at `point`, sized to suit the tank, and says how a drag from there shapes it.
    pub fn place(&self, resolved: &ResolvedScene, point: [f64; 2]) -> (Edit, ItemId, DragMode) {
        let wave = &resolved.scene.wave;
        let sides = wave.size.iter().take(wave.dimensions as usize);
        let (side, point) = (f64::from(*sides.min().unwrap_or(&1)) * wave.dx, on_grid(wave, point));
        let steady = wave
            .sources
            .iter()
            .map(|source| source.frequency)
            .find(|&frequency| frequency > 0.0 && wave.speed > 0.0);
        let wavelength = steady.map_or(16.0 * wave.dx, |frequency| wave.speed / frequency);
        let (position, [length, focus]) =
            (point, [0.45, 0.25].map(|share| snapped(share * side, wave.dx).max(wave.dx)));
        let (frequency, amplitude) = (wave.speed / wavelength, wave.color_range(&resolved.arrays));
        let source = Source { position, frequency, amplitude, ..Source::default() };
        let wall = Wall { position, length, ..Wall::default() };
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
            Adds::Source(shape @ (SourceShape::Point | SourceShape::Edge)) => {
                add_source(Source { shape, ..source }, moved)
            }
            Adds::Source(shape @ SourceShape::Ring) => add_source(
                Source { shape, count: 4, length: wavelength / 2.0, phase_step: 180.0, ..source },
                moved,
            ),
            // Only a line that spans the tank sends a plane wave.
            Adds::Source(shape @ SourceShape::Line) => {
                add_source(Source { shape, length: 2.5 * side, ..source }, stretched)
            }
            Adds::Source(shape) => add_source(Source { shape, length, ..source }, stretched),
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
                let [width, spacing] =
                    [width, spacing].map(|length| snapped(length, wave.dx).max(wave.dx));
                add_wall(Wall { shape, length, slits, width, spacing, ..wall }, moved)
            }
            Adds::Wall(shape @ WallShape::Zones) => {
                add_wall(Wall { shape, length: 2.5 * side, focus, wavelength, ..wall }, moved)
            }
            Adds::Wall(shape @ WallShape::Path) => {
                add_wall(Wall { shape, points: vec![[0.0; 2]], ..wall }, DragMode::Pen)
            }
            Adds::StraightWall(boundary) => add_wall(Wall { boundary, ..wall }, stretched),
            Adds::Wall(shape) => add_wall(Wall { shape, focus, ..wall }, stretched),
            Adds::Medium(shape @ MediumShape::Path) => {
                let medium =
                    Medium { shape, position, points: vec![[0.0; 2]], ..Medium::default() };
                add(wave, ItemKind::Medium, medium, DragMode::Pen)
            }
            Adds::Rays(shape) => {
                let rays = RaySource { shape, position, length, ..RaySource::default() };
                add(
                    wave,
                    ItemKind::Rays,
                    rays,
                    if shape == RayShape::Beam { stretched } else { moved },
                )
            }
            Adds::Medium(shape) => {
                let is_lens = matches!(
                    shape,
                    MediumShape::Lens | MediumShape::PlanoConvex | MediumShape::Concave
                );
                let depth = snapped(side * if is_lens { 0.12 } else { 0.3 }, wave.dx).max(wave.dx);
                let medium = Medium { shape, position, length, depth, ..Medium::default() };
                add(wave, ItemKind::Medium, medium, stretched)
            }
            Adds::Probe => add(wave, ItemKind::Probe, Probe { position, name: None }, moved),
            Adds::Protractor => {
                // An angle is nearly always measured from a slit, a source or a lens.
                let near = wave
                    .items()
                    .map(|item| item.position)
                    .find(|&centre| distance(centre, point) < 0.04 * side);
                let protractor =
                    Protractor { position: near.unwrap_or(point), length, ..Protractor::default() };
                add(wave, ItemKind::Protractor, protractor, DragMode::Arm(1))
            }
            Adds::Stopwatch => add(
                wave,
                ItemKind::Stopwatch,
                Stopwatch { position, ..Stopwatch::default() },
                moved,
            ),
            Adds::Screen => {
                add(wave, ItemKind::Screen, LineSegment { length: side, ..segment }, stretched)
            }
            Adds::Ruler => {
                add(wave, ItemKind::Ruler, LineSegment { angle: 90.0, ..segment }, stretched)
            }
        }
    }
}

/// Whole cells keep a slit's width from flickering as it moves.
fn on_grid(wave: &Wave, point: [f64; 2]) -> [f64; 2] {
    point.map(|along| snapped(along, wave.dx))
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
            let ends = which.in_tank(wave)?.ends?;
            (0..2).find(|&end| distance(ends[end], point) <= radius).map(|end| match which.kind {
                ItemKind::Protractor => (which, DragMode::Arm(end)),
                _ => (which, DragMode::Span(ends[1 - end], end == 1)),
            })
        };
        let gap = |item: &TankItem| {
            let to_piece = |piece: &[[f64; 2]]| {
                let (pose, length) = Pose::along(piece[0], piece[1]);
                pose.distance_to_piece(length, point)
            };
            // A centre wins over a line that passes by it, and an instrument over what it is set on.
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
                .reduce(|best, next| if next.0 <= best.0 { next } else { best })?;
            Some((item.id, DragMode::Body([0, 1].map(|axis| item.position[axis] - point[axis]))))
        })
    }

    pub fn dragged_to(&self, wave: &Wave, hold: DragMode, point: [f64; 2]) -> Vec<Edit> {
        let tidy = |length: f64| rounded(length, 0.1 * wave.dx);
        let key = self.key::<Wall>();
        match hold {
            DragMode::Body(offset) => {
                vec![key.position().to(on_grid(wave, [point[0] + offset[0], point[1] + offset[1]]))]
            }
            DragMode::Span(fixed, fixed_is_first) => {
                let (pose, length) = Pose::along(fixed, point);
                let angle = (pose.degrees() + if fixed_is_first { 90.0 } else { 270.0 })
                    .round()
                    .rem_euclid(360.0)
                    - 180.0;
                let edits = [
                    key.position().to(pose.to_tank([length / 2.0, 0.0]).map(tidy)),
                    key.length().to(tidy(length)),
                    key.angle().to(angle),
                ];
                if length >= 2.0 * wave.dx { edits.into() } else { Vec::new() }
            }
            DragMode::Arm(arm) => {
                let Some(old) = wave.protractors.get(self.index) else { return Vec::new() };
                let (key, (pose, length)) =
                    (self.key::<Protractor>(), Pose::along(old.position, point));
                let mut arms = [old.angle, old.angle + old.opening];
                arms[arm] = rounded(pose.degrees(), 0.1);
                let opening = rounded((arms[1] - arms[0] + 180.0).rem_euclid(360.0) - 180.0, 0.1);
                let edits = [
                    key.angle().to(arms[0]),
                    key.opening().to(opening),
                    key.length().to(tidy(length)),
                ];
                if length >= 8.0 * wave.dx { edits.into() } else { Vec::new() }
            }
            DragMode::Pen => {
                let path = match self.kind {
                    ItemKind::Wall => {
                        wave.walls.get(self.index).map(|wall| (wall.pose(), &wall.points))
                    }
                    _ => wave.media.get(self.index).map(|medium| (medium.pose(), &medium.points)),
                };
                let Some((pose, points)) = path else { return Vec::new() };
                let next = pose.to_own(point).map(tidy);
                let is_new =
                    points.last().is_none_or(|&last| distance(last, next) >= 2.0 * wave.dx);
                Vec::from_iter(is_new.then(|| key.points().to([&points[..], &[next]].concat())))
            }
        }
    }
}
