//! Drops that are added to the water.

use anyhow::Result;

use super::grid;
use super::simulation::{Tank, new_version};
use crate::core::distance;
use crate::gpu::{Blend, Draw};
use crate::scene::{Boundary, Edges, Profile, WaterDrop};

/// A wider drop's volume is summed from every few cells.
const MOST_CELLS_ACROSS: usize = 256;

impl Tank {
    /// Adds a drop, at rest, to the water as it is now.
    pub(crate) fn add(&mut self, drop: &WaterDrop) -> Result<()> {
        self.draw_drop(drop, Blend::Add)
    }

    fn draw_drop(&mut self, drop: &WaterDrop, blend: Blend) -> Result<()> {
        let wave = &self.resolved.scene.wave;
        let (centre, radius) =
            (self.grid.place(wave.wrapped(drop.position)), drop.radius / wave.dx);
        let uniforms = (self.grid.uniforms().with("centre", centre).with("radius", radius))
            .with("height", drop.height)
            .with("profile", drop.profile as i32);
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let (low, high, last) =
                (centre[axis] - radius, centre[axis] + radius + 1.0, self.grid.size[axis] - 1);
            let wraps = wave.edges.wraps(axis) && (low < 0.0 || high > f64::from(last));
            if wraps || drop.profile == Profile::Pluck {
                [0, last]
            } else {
                [low, high].map(|along| (along as u32).min(last))
            }
        });
        let draw = self.resources.pass(
            &self.grid.key("passes/wave_drop.frag"),
            uniforms,
            &self.bare[self.newest],
        )?;
        self.version = new_version();
        let scissor = grid::texels_over([left, top], [right, bottom]);
        self.resources.gpu.draw(Draw { scissor, blend, ..draw });
        Ok(())
    }

    /// Pulls a fixed end of a string to a height: 0 for the left end, and 1 for the right.
    pub fn hold_end(&mut self, side: usize, height: f64) {
        self.drive.hands[side].goal = height;
    }

    /// Adds a raindrop or a touch. No water can leave a closed tank, so there its rings get a broad
    /// bump that cancels their volume, or the level would creep with every drop.
    pub fn splash(&mut self, drop: &WaterDrop) -> Result<()> {
        // The hand that plucks a string stops it first.
        self.draw_drop(
            drop,
            if drop.profile == Profile::Pluck { Blend::Replace } else { Blend::Add },
        )?;
        let wave = &self.resolved.scene.wave;
        let is_closed = !wave.edges.any(Edges::Fixed) && !wave.edges.any(Edges::Absorbing);
        let may_be_enclosed = wave.boundaries().any(|boundary| boundary != Boundary::Fixed);
        if drop.profile != Profile::Rings || !(is_closed || may_be_enclosed) {
            return Ok(());
        }
        let bump = WaterDrop {
            radius: drop.radius.max(3.0 * wave.dx),
            height: 1.0,
            profile: Profile::Smooth,
            ..drop.clone()
        };
        let height = -self.volume_of(drop) / self.volume_of(&bump);
        if height.is_finite() { self.add(&WaterDrop { height, ..bump }) } else { Ok(()) }
    }

    /// The sum of height / speed^2, which is what the wave equation keeps.
    fn volume_of(&self, drop: &WaterDrop) -> f64 {
        let (wave, speeds) = (&self.resolved.scene.wave, self.resolved.arrays.speed_map.as_ref());
        let stride = (2.0 * drop.radius / wave.dx).min(wave.size[0].max(wave.size[1]).into())
            as usize
            / MOST_CELLS_ACROSS
            + 1;
        let cells = wave.cells_near(&[drop.position], drop.radius, drop.position, stride);
        let volume = |(index, place): (usize, [f64; 2])| {
            let speed = speeds.map_or(1.0, |speeds| f64::from(speeds.values()[index]));
            if speed > 0.0 {
                drop.height_at(distance(place, drop.position)) / (speed * speed)
            } else {
                0.0
            }
        };
        cells.map(volume).sum::<f64>() * (stride * stride) as f64
    }
}
