//! The ways of looking at a tank, none of which changes its water.

use anyhow::Result;

use super::grid::LANES;
use super::simulation::Tank;
use crate::core::Size;
use crate::gpu::{DataTexture, Draw, Format, Framebuffer, Rect, Texture};
use crate::io::Array;
use crate::render::explain::{Records, replay_pixel};
use crate::render::layouts::ENERGY_RUN;
use crate::scene::WaveView;

/// The tank unpacked for drawing (see `glsl/passes/wave_unpack.frag`).
#[derive(Clone)]
pub struct HeightField {
    pub surface: Texture,
    /// Differs whenever the heights do.
    pub version: u64,
    /// Above 1 in a draft that has fewer pixels than the tank has cells.
    pub cells_a_texel: f64,
}

impl Tank {
    pub(crate) fn now(&self) -> &Texture {
        self.pair[self.newest].texture()
    }

    /// `mean` is the mean of the heights squared, which the intensity view shows in their place.
    pub fn water(&self, mean: Option<&Texture>) -> Result<HeightField> {
        let scene = &self.resolved.scene;
        let (target, version) = match self.unpacked.take() {
            Some(unpacked) => unpacked,
            None => (self.resources.gpu.framebuffer(scene.wave.size, &[Format::Float])?, 0),
        };
        if version != self.version {
            let shows_mean = scene.view.shows_cells() && scene.wave.view == WaveView::Intensity;
            let mean = mean.filter(|_| shows_mean);

            let in_decibels = shows_mean && scene.wave.decibels;
            let uniforms = self
                .grid
                .uniforms()
                .with(
                    "zero_decibels",
                    f64::from(in_decibels) * scene.wave.top_intensity(&self.resolved.arrays),
                )
                .with("cells", mean.unwrap_or(self.now()))
                .with("squared", shows_mean && mean.is_none());
            self.resources.run(&self.grid.key("passes/wave_unpack.frag"), uniforms, &target)?;
        }
        let water = HeightField {
            surface: target.texture().clone(),
            version: self.version,
            cells_a_texel: 1.0,
        };
        self.unpacked.set(Some((target, self.version)));
        Ok(water)
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    /// Which of the pair, 0 or 1, the next substep reads.
    pub fn newest(&self) -> usize {
        self.newest
    }

    /// The heights now, shaped (rows, columns).
    pub async fn heights(&self) -> Result<Array> {
        self.heights_in(self.newest, [0, 0], self.resolved.scene.wave.size).await
    }

    /// The heights that one half of the pair holds, in a block of cells.
    pub async fn heights_in(&self, half: usize, first: [u32; 2], size: Size) -> Result<Array> {
        self.grid.read(&self.resources.gpu, &self.pair[half], first, size).await
    }

    /// The heights at some points, now and one substep ago.
    pub async fn heights_at(&self, points: &[[f64; 2]]) -> Result<[Vec<f64>; 2]> {
        let now = self.values_at(self.now(), points).await?;
        let mut before = self.values_at(&self.pair[self.newest].layers()[1], points).await?;
        if self.grid.stores_rises {
            before.iter_mut().zip(&now).for_each(|(rise, now)| *rise = now - *rise);
        }
        Ok([now, before])
    }

    /// At most 4,096 points.
    pub(crate) async fn values_at(&self, cells: &Texture, points: &[[f64; 2]]) -> Result<Vec<f64>> {
        let (places, target) = self
            .sampler(&points.iter().map(|&point| self.grid.place(point)).collect::<Vec<_>>(), 1)?;
        self.sample(cells, &places, &target, 0)?;
        Ok(self
            .resources
            .gpu
            .read(&target, 0, Rect::all(target.size))
            .await?
            .into_iter()
            .take(points.len())
            .map(|texel| texel[0].into())
            .collect())
    }

    /// Some places on the GPU, and a target with a column for each.
    pub(crate) fn sampler(
        &self,
        places: &[[f64; 2]],
        rows: u32,
    ) -> Result<(DataTexture, Framebuffer)> {
        let within = |place: [f64; 2], axis: usize| {
            // Half a cell past the last, the shader blends with the cell that the edge stands for.
            place[axis].clamp(-0.5, f64::from(self.grid.size[axis]) - 0.5) as f32
        };
        let texels: Vec<_> =
            places.iter().map(|&place| [within(place, 0), within(place, 1), 0.0, 0.0]).collect();
        Ok((
            self.resources.gpu.data(&texels)?,
            self.resources.gpu.framebuffer([places.len().max(1) as u32, rows], &[Format::Float])?,
        ))
    }

    pub(crate) fn sample(
        &self,
        cells: &Texture,
        places: &DataTexture,
        target: &Framebuffer,
        row: u32,
    ) -> Result<()> {
        let uniforms = self.grid.uniforms().with("cells", cells).with("places", places);
        let draw =
            self.resources.pass(&self.grid.key("passes/wave_probe.frag"), uniforms, target)?;
        self.resources.gpu.draw(Draw { scissor: Rect::rows(target.size, row..row + 1), ..draw });
        Ok(())
    }

    /// Half the integral of ((dh/dt)^2 + (2 pi cutoff h)^2) / speed_map^2 + c^2 |grad h|^2 over the tank.
    pub async fn energy(&self) -> Result<f64> {
        let [texels, rows] = self.grid.texels();
        let target = self
            .resources
            .gpu
            .framebuffer([texels.div_ceil(ENERGY_RUN), rows], &[Format::Float])?;
        let uniforms = self
            .reading(self.pair[self.newest].layers())
            .with("courant2", self.courant().powi(2))
            .with("cutoff2", self.cutoff().powi(2));
        self.resources.run(&self.grid.key("passes/wave_energy.frag"), uniforms, &target)?;
        let sum: f64 = self
            .resources
            .gpu
            .read(&target, 0, Rect::all(target.size))
            .await?
            .as_flattened()
            .iter()
            .map(|&part| f64::from(part))
            .sum();
        let wave = &self.resolved.scene.wave;
        Ok(sum * wave.speed.powi(2) / 2.0 / if wave.is_string() { wave.dx } else { 1.0 })
    }

    /// Replays the next substep of one cell.
    pub async fn replay(&self, cell: [u32; 2]) -> Result<Records> {
        let [column, row] = self.grid.cell(cell);
        let uniforms = self.substep_uniforms().with("replayed_column", column as i32);
        replay_pixel(&self.resources, &self.grid.step_key(false), &uniforms, [column / LANES, row])
            .await
    }
}
