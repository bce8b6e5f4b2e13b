//! What stands in the wave tank: sources, walls and other media.
//!
//! Each has a `position`, and most an `angle` and a `length`. The angle is the way that it faces, in
//! degrees from +x towards +y, which is clockwise on screen; the length runs across that.

use std::f64::consts::{PI, TAU};

use super::schema::{COORDINATE, Kind, LENGTH, Range, Unit, between, whole};
use crate::core::Pose;
use crate::scene::schema::{choice, settings};

pub const SPOT: Kind = Kind::Vector(2, COORDINATE.counted_in(Unit::Cells));
pub const ANGLE: Range = between(-1e6, 1e6).slider(-180.0, 180.0).named("°");
pub const SPAN: Range = cells(10.0, 290.0);

const fn cells(min: f64, max: f64) -> Range {
    LENGTH.slider(min, max).counted_in(Unit::Cells)
}

choice! {
    pub enum SourceShape {
        Point = "point",
        Line = "line",
        Array = "array",
    }
}

settings! {
    pub struct Source {
        /// A name to use in place of its number.
        name: Option<String> = None => Kind::Text,
        /// A point; a line, which sends a plane wave each way; or a row of `count` points.
        shape: SourceShape = SourceShape::Point => SourceShape::KIND,
        /// Its centre at time 0.
        position: [f64; 2] = [100.0, 100.0] => SPOT,
        /// The way that a line or array faces, in degrees clockwise from +x.
        angle: f64 = 0.0 => ANGLE,
        /// The length of a line or array. A line that reaches an absorbing edge goes on past it.
        length: f64 = 100.0 => SPAN,
        /// The points of an array.
        count as "Points": u32 = 8 => whole(1, 64).slider(1.0, 24.0),
        /// Cycles in a unit of time. 0 is a steady push, which leaves a wake when it moves.
        frequency: f64 = 0.05 => between(0.0, 1e18).slider(0.01, 0.125).counted_in(Unit::CyclesACrossing),
        /// The height of a line's wave, or of a point's one wavelength away.
        amplitude: f64 = 1.0 => between(-1e9, 1e9).slider(0.0, 4.0).counted_in(Unit::Length),
        /// Degrees by which it leads.
        phase: f64 = 0.0 => ANGLE,
        /// Degrees by which each point of an array lags the one before, which steers its beam.
        phase_step: f64 = 0.0 => ANGLE,
        /// Sends one smooth burst of so many cycles. 0 goes on for ever.
        pulse as "Burst, if not 0": f64 = 0.0 => between(0.0, 1e6).slider(0.0, 10.0).named("cycles"),
        /// Starts again, from `position`, after this time. 0 is never.
        repeat as "Repeat after": f64 = 0.0 => between(0.0, 1e18).slider(0.0, 1000.0).counted_in(Unit::Crossings),
        /// The distance that it moves in a unit of time, along x and y.
        velocity: [f64; 2] = [0.0; 2] => Kind::Vector(2, COORDINATE.counted_in(Unit::CellsAStep)),
        /// How far it is blurred, as a Gaussian's deviation. It is never less than 0.8 cells.
        blur: f64 = 0.0 => between(0.0, 1e9).slider(0.0, 6.0).counted_in(Unit::Cells),
    }
}

choice! {
    pub enum WallShape {
        Line = "line",
        Slits = "slits",
        Zones = "zones",
        Parabola = "parabola",
        Arc = "arc",
        Ellipse = "ellipse",
        Path = "path",
    }
}

settings! {
    pub struct Wall {
        /// A name to use in place of its number.
        name: Option<String> = None => Kind::Text,
        /// A line; a line with `slits`; a zone plate; a parabolic or circular mirror; an ellipse; or
        /// a path through `points`.
        shape: WallShape = WallShape::Line => WallShape::KIND,
        /// Its centre; for a mirror, the middle of its curve.
        position: [f64; 2] = [100.0, 100.0] => SPOT,
        /// The way that it faces, in degrees clockwise from +x.
        angle: f64 = 0.0 => ANGLE,
        /// How far it reaches across that. For an ellipse, the short axis.
        length: f64 = 100.0 => SPAN,
        /// It is never thinner than 1.5 cells, so that no wave leaks through.
        thickness: f64 = 0.0 => between(0.0, 1e9).slider(0.0, 20.0).counted_in(Unit::Cells),
        /// One slit, two, or many for a grating.
        slits: u32 = 2 => whole(1, 256).slider(1.0, 12.0),
        /// Each slit's width.
        width as "Slit width": f64 = 10.0 => cells(4.0, 80.0),
        /// From one slit's centre to the next.
        spacing as "Slit spacing": f64 = 40.0 => cells(8.0, 120.0),
        /// How far ahead of `position` the focus lies. An ellipse has another as far behind.
        focus as "Focal length": f64 = 40.0 => between(0.0, 1e9).slider(10.0, 200.0).counted_in(Unit::Cells),
        /// The wavelength that a zone plate is cut for.
        wavelength: f64 = 20.0 => cells(8.0, 40.0),
        /// A path's corners, counted from `position`.
        points: Vec<[f64; 2]> = Vec::new() => Kind::Points,
    }
}

choice! {
    pub enum MediumShape {
        Box = "box",
        Prism = "prism",
        Lens = "lens",
        Disc = "disc",
        Gradient = "gradient",
    }
}

settings! {
    pub struct Medium {
        /// A name to use in place of its number.
        name: Option<String> = None => Kind::Text,
        /// A box; a triangle with its base `depth` long; a lens with two round faces; a disc or oval;
        /// or a box whose speed goes evenly from 1 at its back to `speed` at its front.
        shape: MediumShape = MediumShape::Box => MediumShape::KIND,
        /// Its centre.
        position: [f64; 2] = [100.0, 100.0] => SPOT,
        /// The way that it faces, in degrees clockwise from +x.
        angle: f64 = 0.0 => ANGLE,
        /// Its size across that.
        length: f64 = 100.0 => SPAN,
        /// Its size along that.
        depth: f64 = 40.0 => SPAN,
        /// Multiplies the wave speed; the refractive index is 1 over this.
        speed as "Relative speed": f64 = 0.667 => between(0.01, 100.0).slider(0.3, 2.0).named("c"),
    }
}

/// A run of straight pieces.
pub type Outline = Vec<[f64; 2]>;

fn curve(pose: Pose, at: impl Fn(f64) -> [f64; 2]) -> Outline {
    (0..=96).map(|piece| pose.to_tank(at(f64::from(piece) / 48.0 - 1.0))).collect()
}

macro_rules! posed {
    ($($item:ty),+) => {
        $(impl $item {
            pub fn pose(&self) -> Pose {
                Pose::new(self.position, self.angle)
            }

            /// The two ends of its `length`.
            pub fn ends(&self) -> [[f64; 2]; 2] {
                [-0.5, 0.5].map(|side| self.pose().to_tank([0.0, side * self.length]))
            }
        })+
    };
}

pub(super) use posed;

posed!(Source, Wall, Medium);

impl Source {
    /// Each of its points at time 0, with the cycles by which that leads.
    pub fn points(&self) -> Vec<([f64; 2], f64)> {
        let count = if self.shape == SourceShape::Array { self.count } else { 1 };
        let point = |index: u32| {
            let from_middle = f64::from(index) - f64::from(count - 1) / 2.0;
            let across = from_middle * self.length / f64::from((count - 1).max(1));
            (
                self.pose().to_tank([0.0, across]),
                (self.phase - from_middle * self.phase_step) / 360.0,
            )
        };
        (0..count).map(point).collect()
    }

    pub fn wavelength(&self, speed: f64) -> Option<f64> {
        Some(speed / self.frequency).filter(|length| length.is_normal())
    }

    /// The time since it last started.
    pub fn age(&self, time: f64) -> f64 {
        if self.repeat > 0.0 { time.rem_euclid(self.repeat) } else { time }
    }

    /// How far it has moved from `position`.
    pub fn moved(&self, time: f64) -> [f64; 2] {
        self.velocity.map(|speed| speed * self.age(time))
    }

    /// Its strength from 0 to 1. A sudden start would send out waves too short for the grid.
    pub fn envelope(&self, time: f64, period: f64) -> f64 {
        let ease = |share: f64| (1.0 - (PI * share.clamp(0.0, 1.0)).cos()) / 2.0;
        let (age, burst) = (self.age(time), self.pulse * period);
        let before_repeat =
            if self.repeat > 0.0 { ease((self.repeat - age) / (1.5 * period)) } else { 1.0 };
        before_repeat
            * if burst > 0.0 {
                (1.0 - (TAU * (age / burst).clamp(0.0, 1.0)).cos()) / 2.0
            } else {
                ease(age / (1.5 * period))
            }
    }
}

impl Wall {
    /// The stretches of a straight wall that are open, measured across from its centre.
    pub fn openings(&self) -> Vec<[f64; 2]> {
        match self.shape {
            WallShape::Slits => (0..self.slits)
                .map(|slit| (f64::from(slit) - f64::from(self.slits - 1) / 2.0) * self.spacing)
                .map(|centre| [centre - self.width / 2.0, centre + self.width / 2.0])
                .collect(),
            // Each zone is half a wavelength farther from the focus than the last, and every other is open.
            WallShape::Zones => {
                let edge = |zone: i32| {
                    f64::from(zone.signum())
                        * ((self.focus + f64::from(zone.abs()) * self.wavelength / 2.0).powi(2)
                            - self.focus.powi(2))
                        .sqrt()
                };
                let zones = |pair: i32| match pair {
                    ..0 => [2 * pair - 1, 2 * pair],
                    0 => [-1, 1],
                    _ => [2 * pair, 2 * pair + 1],
                };
                (-128..=128)
                    .map(|pair| zones(pair).map(edge))
                    .filter(|[from, to]| from.max(-to) < self.length / 2.0)
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// The middle lines of its solid parts.
    pub fn outlines(&self) -> Vec<Outline> {
        let (pose, half, focus) = (self.pose(), self.length / 2.0, self.focus.max(1e-9));
        match self.shape {
            WallShape::Line | WallShape::Slits | WallShape::Zones => {
                let edges: Vec<f64> = [-half]
                    .into_iter()
                    .chain(self.openings().into_flattened())
                    .chain([half])
                    .map(|edge| edge.clamp(-half, half))
                    .collect();
                edges
                    .chunks(2)
                    .filter(|piece| piece[0] < piece[1])
                    .map(|piece| piece.iter().map(|&across| pose.to_tank([0.0, across])).collect())
                    .collect()
            }
            WallShape::Parabola => {
                vec![curve(pose, |u| [(u * half).powi(2) / (4.0 * focus), u * half])]
            }
            WallShape::Arc => {
                let (radius, reach) = (2.0 * focus, (half / (2.0 * focus)).min(1.0).asin());
                vec![curve(pose, |u| {
                    [radius * (1.0 - (u * reach).cos()), radius * (u * reach).sin()]
                })]
            }
            WallShape::Ellipse => vec![curve(pose, |u| {
                [half.hypot(self.focus) * (PI * u).cos(), half * (PI * u).sin()]
            })],
            WallShape::Path => vec![self.points.iter().map(|&point| pose.to_tank(point)).collect()],
        }
    }

    pub fn foci(&self) -> Vec<[f64; 2]> {
        let sides: &[f64] = match self.shape {
            WallShape::Zones | WallShape::Parabola | WallShape::Arc => &[1.0],
            WallShape::Ellipse => &[1.0, -1.0],
            _ => &[],
        };
        sides.iter().map(|side| self.pose().to_tank([side * self.focus, 0.0])).collect()
    }
}

impl Medium {
    /// Half its depth, at a share `u` from -1 to 1 of the way along its length.
    fn half_depth(&self, u: f64) -> f64 {
        let (half, most) = (self.length / 2.0, self.depth / 2.0);
        match self.shape {
            MediumShape::Box | MediumShape::Gradient => most,
            MediumShape::Prism => most * (1.0 + u) / 2.0,
            MediumShape::Lens if most < half => {
                let radius = (half * half + most * most) / (2.0 * most);
                most - radius + (radius * radius - (u * half).powi(2)).sqrt()
            }
            MediumShape::Lens | MediumShape::Disc => most * (1.0 - u * u).max(0.0).sqrt(),
        }
    }

    /// What it multiplies the speed by at a point given along and across it, if that lies within it.
    pub fn speed_at(&self, [along, across]: [f64; 2]) -> Option<f64> {
        let u = 2.0 * across / self.length;
        let share =
            if self.shape == MediumShape::Gradient { along / self.depth + 0.5 } else { 1.0 };
        (u.abs() <= 1.0 && along.abs() <= self.half_depth(u))
            .then_some(1.0 + (self.speed - 1.0) * share)
    }

    pub fn outline(&self) -> Outline {
        let edge = |way: f64, u: f64| [way * self.half_depth(u), u * self.length / 2.0];
        // The sine crowds the points towards the ends, where a disc turns fastest.
        let side = |way: f64| curve(self.pose(), |u| edge(way, way * (u * PI / 2.0).sin()));
        let mut outline = [side(1.0), side(-1.0)].concat();
        outline.push(outline[0]);
        outline
    }
}
