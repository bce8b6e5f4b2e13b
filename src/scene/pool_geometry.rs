//! How the tank's water and walls stand in the pool.

use super::settings::Scene;
use super::tank_mapping::{TANK_SIDE, TankMapping};
use super::wave::{Profile, WaveArrays};
use super::world::{Object, Shape};
use crate::core::{Pose, straightened};

/// How far the tank's walls stand out of the water.
const WALL_TOP: f64 = 0.06;

/// A curve that needs more boxes than this is followed less closely.
const MOST_PIECES: usize = 256;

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
        let k = std::f64::consts::TAU / (wavelength / wave.dx * TankMapping::cell_side(wave));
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
        // One that moves shows on the water's surface, as those of a picture do.
        for wall in self.wave.walls.iter().filter(|wall| !wall.moves()) {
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
