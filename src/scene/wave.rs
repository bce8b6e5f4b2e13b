//! The wave tank's settings, and the numbers that follow from them.

use std::f64::consts::SQRT_2;
use std::path::PathBuf;
use std::sync::Arc;

use super::MAX_SIDE;
use super::schema::{COORDINATE, Kind, LENGTH, Range, between, choice, settings, whole};
use crate::formats::Array;

pub const MAX_SUBSTEPS: u32 = 1000;

const HEIGHT: Range = between(-1e9, 1e9).slider(-10.0, 10.0);

choice! {
    /// In the order of `glsl/lib/grid.glsl`.
    pub enum Edges {
        Fixed = "fixed",
        Free = "free",
        Periodic = "periodic",
    }
}

choice! {
    /// In the order of `glsl/wave_drop.frag`.
    pub enum Profile {
        Smooth = "smooth",
        Disc = "disc",
        Rings = "rings",
    }
}

choice! {
    pub enum ColorMap {
        Water = "water",
        Diverging = "diverging",
        Viridis = "viridis",
        Ocean = "ocean",
        Grey = "grey",
    }
}

settings! {
    pub struct Wave {
        /// Columns and rows of the grid.
        size: [u32; 2] = [200, 200] => Kind::Vector(2, whole(1, MAX_SIDE)),
        /// The wave speed c.
        speed: f64 = 1.0 => between(0.0, 1e9).slider(0.0, 3.0),
        /// The distance between cells.
        dx: f64 = 1.0 => LENGTH.slider(0.1, 10.0),
        /// The time that one step advances.
        dt: f64 = 0.1 => between(1e-18, 1e9).slider(0.01, 1.0),
        /// How fast the window runs.
        steps_per_second: f64 = 60.0 => between(0.0, 100_000.0).slider(1.0, 600.0),
        /// Adds -damping * dh/dt to the equation.
        damping: f64 = 0.0 => between(0.0, 1e9).slider(0.0, 0.05),
        /// The outer ring of cells stays 0 (fixed); a neighbour outside equals the cell itself
        /// (free); or the grid wraps (periodic).
        edges: Edges = Edges::Fixed => Edges::KIND,
        /// An NPY file of starting heights, shaped (rows, columns).
        initial: Option<PathBuf> = None => Kind::File,
        /// An NPY file that multiplies `speed` cell by cell. 0 is a wall, held at height 0.
        speed_map: Option<PathBuf> = None => Kind::File,
        /// The colour map for heights.
        colors: ColorMap = ColorMap::Water => ColorMap::KIND,
        /// The colour map spans -range to range. 0 takes half the tallest starting height.
        range: f64 = 0.0 => between(0.0, 1e9).slider(0.0, 10.0),
        /// Lights the slopes so that they look like water. At 0, colour shows height alone.
        relief: f64 = 0.0 => between(0.0, 100.0).slider(0.0, 4.0),
        /// Blends between cells. When off, each cell is a flat square.
        smooth: bool = true => Kind::Switch,
        /// Drops that keep falling at seeded random places.
        rain: Rain = Rain::default() => Kind::Table(Rain::fields()),
        /// Bumps that the water starts with.
        drops: Vec<Drop> = Vec::new() => Kind::List(Drop::fields()),
    }
}

settings! {
    pub struct Drop {
        /// A name to use in place of its number, as in `wave.drops.left.height`.
        name: Option<String> = None => Kind::Text,
        /// Its centre, as lengths like `dx`.
        position: [f64; 2] = [100.0, 100.0] => Kind::Vector(2, COORDINATE),
        /// Its radius, as a length.
        radius: f64 = 10.0 => LENGTH.slider(1.0, 50.0),
        /// Its height at the centre.
        height: f64 = 10.0 => HEIGHT,
        /// Where r < radius: smooth is height * (1 + cos(pi r / radius)) / 2; disc is height; rings
        /// is smooth times cos(4 pi r / radius).
        profile: Profile = Profile::Smooth => Profile::KIND,
    }
}

settings! {
    pub struct Rain {
        /// Drops in 1,000 steps.
        rate: f64 = 0.0 => between(0.0, 10_000.0).slider(0.0, 50.0),
        /// Each drop's radius, as a length.
        radius: f64 = 20.0 => LENGTH.slider(1.0, 50.0),
        /// Each drop's height.
        height: f64 = 1.0 => HEIGHT,
        /// Another number gives other places.
        seed: u32 = 0 => whole(0, u32::MAX),
    }
}

/// The contents of `initial` and `speed_map`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WaveArrays {
    pub initial: Option<Arc<Array>>,
    pub speed_map: Option<Arc<Array>>,
}

impl Wave {
    /// c dt / dx where the speed map is 1.
    pub fn courant(&self) -> f64 {
        self.speed * self.dt / self.dx
    }

    /// c dt / dx in the fastest cell.
    pub fn peak_courant(&self, arrays: &WaveArrays) -> f64 {
        self.courant() * arrays.speed_map.as_ref().map_or(1.0, |map| map.peak())
    }

    /// The fewest equal parts of a step that each keep c dt / dx within 1/sqrt(2).
    pub fn substeps(&self, arrays: &WaveArrays) -> u32 {
        // The slack keeps 1/sqrt(2) itself, after rounding, at one part.
        ((self.peak_courant(arrays) * SQRT_2 - 1e-12).ceil() as u32).max(1)
    }

    /// The height at the top of the colour map.
    pub fn color_range(&self, arrays: &WaveArrays) -> f64 {
        let drops = self.drops.iter().map(|drop| drop.height.abs());
        let initial = arrays.initial.iter().map(|array| array.peak());
        let rain = (self.rain.rate > 0.0).then_some(self.rain.height.abs());
        let tallest = drops.chain(initial).chain(rain).fold(0.0, f64::max);
        [self.range, tallest / 2.0].into_iter().find(|&range| range > 0.0).unwrap_or(1.0)
    }

    /// The raindrops that land as step `step` ends. They depend on nothing but the step.
    pub fn raindrops(&self, step: u64) -> impl Iterator<Item = Drop> {
        let fallen_by = |step: u64| (step as f64 * self.rain.rate / 1000.0) as u64;
        (fallen_by(step - 1)..fallen_by(step)).map(|number| {
            let mut random = fastrand::Rng::with_seed(u64::from(self.rain.seed) << 32 ^ number);
            Drop {
                name: None,
                position: self.size.map(|cells| random.f64() * f64::from(cells - 1) * self.dx),
                radius: self.rain.radius,
                height: self.rain.height,
                profile: Profile::Rings,
            }
        })
    }
}
