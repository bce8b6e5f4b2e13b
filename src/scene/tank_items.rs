//! What stands in the wave tank: sources, walls and other media.
//!
//! Each has a `position`, and most an `angle` and a `length`. The angle is the way that it faces, in
//! degrees from +x towards +y, which is clockwise on screen; the length runs across that.

use std::f64::consts::PI;

use super::edges::Boundary;
use super::schema::{COORDINATE, Kind, LENGTH, Range, Unit, between, whole};
use crate::core::{Pose, encloses};
use crate::scene::schema::{choice, settings};

pub const SPOT: Kind = Kind::Vector(2, COORDINATE.counted_in(Unit::Cells));
pub const ANGLE: Range = between(-1e6, 1e6).slider(-180.0, 180.0).named("°");
pub const SPAN: Range = cells(10.0, 290.0);

const VELOCITY: Kind = Kind::Vector(2, COORDINATE.counted_in(Unit::CellsAStep));
const DURATION: Range = between(0.0, 1e18).slider(0.0, 4000.0).counted_in(Unit::Crossings);

/// Any length from 0, with a slider that goes to so many cells.
pub const fn up_to(cells: f64) -> Range {
    between(0.0, 1e9).slider(0.0, cells).counted_in(Unit::Cells)
}

const fn cells(min: f64, max: f64) -> Range {
    LENGTH.slider(min, max).counted_in(Unit::Cells)
}

choice! {
    pub enum SourceShape {
        Point = "point",
        Line = "line",
        Array = "array",
        Ring = "ring",
        Edge = "edge",
    }
}

settings! {
    pub struct Source {
        /// A name to use in place of its number.
        name: Option<String> = None => Kind::Text,
        /// A point; a line, which sends a plane wave each way; a row or a ring of `count` points; or the
        /// nearest edge, which must be fixed, shaken as a hand shakes the end of a string.
        shape: SourceShape = SourceShape::Point => SourceShape::KIND,
        /// Its centre at time 0.
        position: [f64; 2] = [100.0, 100.0] => SPOT,
        /// The way that a line or array faces, in degrees clockwise from +x.
        angle: f64 = 0.0 => ANGLE,
        /// The length of a line or array, or the diameter of a ring. A line that reaches an absorbing edge goes on past it.
        length: f64 = 100.0 => SPAN,
        /// The points of an array or ring.
        count as "Points": u32 = 8 => whole(1, 64).slider(1.0, 24.0),
        /// Cycles in a unit of time. 0 is a steady push, which leaves a wake when it moves.
        frequency: f64 = 0.05 => between(0.0, 1e18).slider(0.01, 0.125).counted_in(Unit::CyclesACrossing),
        /// The height of a line's wave, or of a point's one wavelength away.
        amplitude: f64 = 1.0 => between(-1e9, 1e9).slider(0.0, 4.0).counted_in(Unit::Length),
        /// Degrees by which it leads.
        phase: f64 = 0.0 => ANGLE,
        /// Degrees by which each point lags the one before. It steers an array's beam, and 180 makes a ring a multipole.
        phase_step: f64 = 0.0 => ANGLE,
        /// Unless this is 0, the points of an array are timed so that their waves meet this far ahead.
        focus as "Focus, if not 0": f64 = 0.0 => up_to(300.0),
        /// Sends one smooth burst of so many cycles. 0 goes on for ever.
        pulse as "Burst, if not 0": f64 = 0.0 => between(0.0, 1e6).slider(0.0, 10.0).named("cycles"),
        /// Starts again, from `position`, after this time. 0 is never.
        repeat as "Repeat after": f64 = 0.0 => between(0.0, 1e18).slider(0.0, 1000.0).counted_in(Unit::Crossings),
        /// The distance that it moves in a unit of time, along x and y.
        velocity: [f64; 2] = [0.0; 2] => VELOCITY,
        /// The radius of a circle that it goes round, clockwise about `position`.
        orbit as "Orbit radius": f64 = 0.0 => up_to(80.0),
        /// The time that it takes to go once round. 0 takes 20 of its periods.
        orbit_time: f64 = 0.0 => DURATION,
        /// Unless this is 0, its frequency goes evenly from `frequency` to this, and back.
        sweep_to as "Sweep to, if not 0": f64 = 0.0 => between(0.0, 1e18).slider(0.0, 0.125).counted_in(Unit::CyclesACrossing),
        /// The time that a sweep takes one way. 0 takes 60 cycles.
        sweep_time: f64 = 0.0 => DURATION,
        /// What multiplies the amplitude at 1, 2, 3 and more times the frequency.
        harmonics: Vec<f64> = vec![1.0] => Kind::Series(16, between(-100.0, 100.0).slider(-1.0, 1.0)),
        /// How far it is blurred, as a Gaussian's deviation. It is never less than 0.8 cells.
        blur: f64 = 0.0 => up_to(6.0),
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
        /// It holds the height at 0 (fixed); allows no slope across it, as a rigid wall does for sound
        /// (free); or takes in the waves that meet it head on (absorbing).
        boundary: Boundary = Boundary::Fixed => Boundary::KIND,
        /// Its centre; for a mirror, the middle of its curve.
        position: [f64; 2] = [100.0, 100.0] => SPOT,
        /// The way that it faces, in degrees clockwise from +x.
        angle: f64 = 0.0 => ANGLE,
        /// How far it reaches across that. For an ellipse, the short axis.
        length: f64 = 100.0 => SPAN,
        /// It is never thinner than 1.5 cells, so that no wave leaks through.
        thickness: f64 = 0.0 => up_to(20.0),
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
        /// Swaps the open and the solid parts of slits or zones.
        inverted: bool = false => Kind::Switch,
        /// A path's corners, counted from `position`.
        points: Vec<[f64; 2]> = Vec::new() => Kind::Points,
        /// The distance that it moves in a unit of time, along x and y.
        velocity: [f64; 2] = [0.0; 2] => VELOCITY,
        /// Unless this is 0, it turns back after this distance, and goes to and fro.
        travel as "Turn back after": f64 = 0.0 => up_to(200.0),
    }
}

choice! {
    pub enum MediumShape {
        Box = "box",
        Prism = "prism",
        Lens = "lens",
        Disc = "disc",
        Gradient = "gradient",
        PlanoConvex = "plano_convex",
        Concave = "concave",
        Path = "path",
    }
}

settings! {
    pub struct Medium {
        /// A name to use in place of its number.
        name: Option<String> = None => Kind::Text,
        /// A box; a triangle with its base `depth` long; a lens with two round faces; a disc or oval;
        /// a box whose speed goes evenly from 1 at its back to `speed` at its front; a lens with a round
        /// back and a flat front; a lens with two hollow faces; or the inside of a path through `points`.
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
        /// For white rays: the index for blue light (486 nm) less that for red (656 nm). Water has 0.006.
        dispersion: f64 = 0.0 => between(0.0, 0.5).slider(0.0, 0.08),
        /// A path's corners, counted from `position`.
        points: Vec<[f64; 2]> = Vec::new() => Kind::Points,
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

impl Wall {
    pub fn half_thickness(&self, dx: f64) -> f64 {
        self.thickness.max(1.5 * dx) / 2.0 + 1e-6 * dx
    }

    /// Such a wall is drawn, and met by rays, as its middle line.
    pub fn is_thin(&self, dx: f64) -> bool {
        self.thickness <= 4.0 * dx
    }

    pub fn moves(&self) -> bool {
        self.velocity != [0.0; 2]
    }

    /// The same wall, where it has got to.
    pub fn at_time(&self, time: f64) -> Self {
        let (heading, speed) = Pose::along([0.0; 2], self.velocity);
        let gone = match self.travel {
            0.0 => speed * time,
            travel => travel - ((speed * time).rem_euclid(2.0 * travel) - travel).abs(),
        };
        let position = [0, 1].map(|axis| self.position[axis] + gone * heading.ahead[axis]);
        Self { position, ..self.clone() }
    }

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
                edges[usize::from(self.inverted && self.shape != WallShape::Line)..]
                    .chunks_exact(2)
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

/// The share of its depth that a concave lens has at its middle.
pub const WAIST: f64 = 0.15;

/// The radius of the arc that stands `most` high over a chord of twice `half`.
pub fn radius_of_arc(half: f64, most: f64) -> f64 {
    (half * half + most * most) / (2.0 * most)
}

impl Medium {
    /// Where its back and its front lie, at a share `u` from -1 to 1 of the way along its length.
    fn faces(&self, u: f64) -> [f64; 2] {
        let (half, most) = (self.length / 2.0, self.depth / 2.0);
        let oval = |most: f64| most * (1.0 - u * u).max(0.0).sqrt();
        let arc = |most: f64| match radius_of_arc(half, most) {
            radius if most < half => most - radius + (radius * radius - (u * half).powi(2)).sqrt(),
            _ => oval(most),
        };
        let front = match self.shape {
            MediumShape::Box | MediumShape::Gradient | MediumShape::Path => most,
            MediumShape::Prism => most * (1.0 + u) / 2.0,
            MediumShape::Lens => arc(most),
            MediumShape::Disc => oval(most),
            MediumShape::Concave => most - arc((1.0 - WAIST) * most),
            MediumShape::PlanoConvex => return [most - arc(self.depth), most],
        };
        [-front, front]
    }

    /// What it multiplies the speed by, so far ahead of its centre.
    pub fn speed_along(&self, along: f64) -> f64 {
        let share =
            if self.shape == MediumShape::Gradient { along / self.depth + 0.5 } else { 1.0 };
        1.0 + (self.speed - 1.0) * share
    }

    /// The same at a point given along and across it, if that lies within it.
    pub fn speed_at(&self, [along, across]: [f64; 2]) -> Option<f64> {
        let (u, points) = (2.0 * across / self.length, self.points.iter().copied());
        let is_between = |[back, front]: [f64; 2]| (back..=front).contains(&along);
        let is_within = match self.shape {
            MediumShape::Path => encloses(
                points.clone().zip(points.cycle().skip(1)).map(Into::into),
                [along, across],
            ),
            _ => u.abs() <= 1.0 && is_between(self.faces(u)),
        };
        is_within.then(|| self.speed_along(along))
    }

    pub fn outline(&self) -> Outline {
        let edge =
            |way: f64, u: f64| [self.faces(u)[usize::from(way > 0.0)], u * self.length / 2.0];
        // The sine crowds the points towards the ends, where a disc turns fastest.
        let side = |way: f64| curve(self.pose(), |u| edge(way, way * (u * PI / 2.0).sin()));
        let mut outline = match self.shape {
            MediumShape::Path => {
                self.points.iter().map(|&point| self.pose().to_tank(point)).collect()
            }
            _ => [side(1.0), side(-1.0)].concat(),
        };
        outline.extend(outline.first().copied());
        outline
    }
}
