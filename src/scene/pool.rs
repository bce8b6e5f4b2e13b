//! The pool's settings: the tank's water in a tiled basin, under a sun.

use std::f64::consts::TAU;

use super::schema::{Kind, between};
use super::settings::Scene;
use super::tank_mapping::{TANK_SIDE, TankMapping};
use super::wave::{Profile, WaveArrays};
use super::world::{Object, POINT, Shape};
use crate::core::{Pose, Rgb, straightened};
use crate::scene::schema::settings;

/// How far the tank's walls stand out of the water.
const WALL_TOP: f64 = 0.06;

/// A curve that needs more boxes than this is followed less closely.
const MOST_PIECES: usize = 256;

settings! {
    pub struct Pool {
        /// From the level water, y = 0, down to the floor. The pool's longer side is 4.
        depth: f64 = 0.8 => between(0.01, 20.0).slider(0.1, 2.5),
        /// The water's refractive index.
        ior: f64 = 1.333 => between(1.0, 3.0).slider(1.0, 2.0),
        /// How tall the colour map's `range` stands, in hundredths of the longer side. 0 picks the
        /// height at which the scene's main waves focus the sun about 0.5 down.
        lift: f64 = 0.0 => between(0.0, 10.0).slider(0.0, 1.0),
        /// Points towards the sun.
        sun: [f64; 3] = [0.25, 1.0, -0.3] => POINT,
        /// The sun's colour and strength.
        sun_color: Rgb = [1.0, 0.95, 0.85] => Kind::Color(1e6),
        /// The light from the whole sky, as a share of its colour.
        ambient: f64 = 0.55 => between(0.0, 100.0).slider(0.0, 1.0),
        /// Red, green and blue fade as exp(-absorption * distance) under water.
        absorption: Rgb = [0.75, 0.16, 0.08] => Kind::Color(100.0),
        /// The side of a tile. 0 is plain plaster.
        tile: f64 = 0.125 => between(0.0, 4.0).slider(0.0, 0.5),
        /// The tiles' colour.
        tile_color: Rgb = [0.56, 0.74, 0.8] => Kind::Color(10.0),
    }
}

impl Scene {
    /// The height in space of one unit of the water's.
    pub fn pool_lift(&self, arrays: &WaveArrays) -> f64 {
        let wave = &self.wave;
        let of_sources = wave.sources.iter().map(|source| wave.speed / source.frequency);
        let of_drops = wave
            .drops
            .iter()
            .map(|drop| drop.radius * if drop.profile == Profile::Rings { 0.5 } else { 2.0 });
        let of_rain = (wave.rain.rate > 0.0).then_some(0.5 * wave.rain.radius);
        let wavelength = of_sources
            .chain(of_rain)
            .chain(of_drops)
            .find(|length| length.is_normal())
            .unwrap_or(20.0 * wave.dx);
        // A crest of height a and wave number k is a lens that focuses 4 / (a k^2) down in water.
        let k = TAU / (wavelength / wave.dx * TankMapping::cell_side(wave));
        let height = if self.pool.lift > 0.0 {
            0.01 * TANK_SIDE * self.pool.lift
        } else {
            (8.0 / (k * k)).min(0.3 / k)
        };
        height / wave.color_range(arrays)
    }

    /// The tank's walls, as boxes that stand on the pool's floor.
    pub(crate) fn wall_objects(&self) -> Vec<Object> {
        let (mapping, depth, scale) = (
            TankMapping::new(self, [1, 1]),
            self.pool.depth,
            TankMapping::cell_side(&self.wave) / self.wave.dx,
        );
        let mut objects = Vec::new();
        for wall in &self.wave.walls {
            for outline in self.wave.with_copies(wall.outlines()) {
                // Each piece costs rays a test, so a curve gets as few as keep it within a cell.
                let mut slack = 0.4 * self.wave.dx;
                let mut outline = straightened(&outline, slack, usize::MAX);
                while outline.len() > MOST_PIECES {
                    slack *= 2.0;
                    outline = straightened(&outline, slack, usize::MAX);
                }
                let half = wall.thickness.max(2.5 * self.wave.dx) / 2.0;
                for piece in outline.windows(2) {
                    // A thick wall is cut off at the tank's edge across as well as along.
                    let Some((pose, length)) =
                        mapping.clip([piece[0], piece[1]]).map(|[from, to]| Pose::along(from, to))
                    else {
                        continue;
                    };
                    let across =
                        mapping.clip([-half, half].map(|side| pose.to_tank([length / 2.0, side])));
                    let Some((across, width)) = across
                        .map(|[from, to]| Pose::along(from, to))
                        .filter(|across| length.min(across.1) > 0.0)
                    else {
                        continue;
                    };
                    let centre = mapping.in_world(across.to_tank([width / 2.0, 0.0]));
                    objects.push(Object {
                        name: Some("a wall".into()),
                        shape: Shape::Box,
                        position: [centre.x, (WALL_TOP - depth) / 2.0, centre.z],
                        rotation: [0.0, -pose.degrees(), 0.0],
                        scale: [
                            length * scale / 2.0,
                            (WALL_TOP + depth) / 2.0,
                            width * scale / 2.0,
                        ],
                        color: [0.75, 0.42, 0.16],
                        specular: 0.0,
                        ..Object::default()
                    });
                }
            }
        }
        objects
    }
}
