//! The ways of looking at a tank, none of which changes its water.

use anyhow::Result;

use super::grid::LANES;
use super::instruments::Instruments;
use super::simulation::Tank;
use crate::core::Size;
use crate::gpu::{DataTexture, Draw, Format, Framebuffer, Rect, Texture};
use crate::io::Array;
use crate::render::replay::{
    Records, {self},
};
use crate::scene::{View, WaveView};

/// The tank unpacked for drawing (see `glsl/wave_surface.frag`).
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

    pub fn water(&self, instruments: &Instruments) -> Result<HeightField> {
        let scene = &self.resolved.scene;
        let (target, version) = match self.unpacked.take() {
            Some(unpacked) => unpacked,
            None => (Framebuffer::new(&self.resources.gpu, scene.wave.size, &[Format::Float])?, 0),
        };
        if version != self.version {
            let shows_mean = scene.view == View::Wave && scene.wave.view == WaveView::Intensity;
            let mean = instruments.mean(self).filter(|_| shows_mean).map(Framebuffer::texture);
            let program = self.resources.programs.get(&self.grid.key("wave_surface.frag"))?;
            let uniforms = self
                .grid
                .uniforms()
                .with("cells", mean.unwrap_or(self.now()))
                .with("squared", shows_mean && mean.is_none());
            Draw::new(&program, &uniforms, target.canvas()).run()?;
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
    pub fn heights(&self) -> Result<Array> {
        self.heights_in(self.newest, [0, 0], self.resolved.scene.wave.size)
    }

    /// The heights that one half of the pair holds, in a block of cells.
    pub fn heights_in(&self, half: usize, first: [u32; 2], size: Size) -> Result<Array> {
        self.grid.read(&self.pair[half], first, size)
    }

    /// The heights at some points, now and one substep ago.
    pub fn heights_at(&self, points: &[[f64; 2]]) -> Result<[Vec<f64>; 2]> {
        let now = self.values_at(self.now(), points)?;
        let mut before = self.values_at(&self.pair[self.newest].layers[1], points)?;
        if self.grid.stores_rises {
            before.iter_mut().zip(&now).for_each(|(rise, now)| *rise = now - *rise);
        }
        Ok([now, before])
    }

    /// At most 4,096 points.
    pub(crate) fn values_at(&self, cells: &Texture, points: &[[f64; 2]]) -> Result<Vec<f64>> {
        let (places, target) = self
            .sampler(&points.iter().map(|&point| self.grid.place(point)).collect::<Vec<_>>(), 1)?;
        self.sample(cells, &places, &target, 0)?;
        Ok(target
            .read_floats(Rect::all(target.size))?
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
            DataTexture::new(&self.resources.gpu, &texels)?,
            Framebuffer::new(
                &self.resources.gpu,
                [places.len().max(1) as u32, rows],
                &[Format::Float],
            )?,
        ))
    }

    pub(crate) fn sample(
        &self,
        cells: &Texture,
        places: &DataTexture,
        target: &Framebuffer,
        row: u32,
    ) -> Result<()> {
        let program = self.resources.programs.get(&self.grid.key("wave_probe.frag"))?;
        let uniforms = self.grid.uniforms().with("cells", cells).with("places", places);
        Draw {
            scissor: Rect::rows(target.size, row..row + 1),
            ..Draw::new(&program, &uniforms, target.canvas())
        }
        .run()
    }

    /// Half the integral of (dh/dt / speed_map)^2 + c^2 |grad h|^2 over the tank.
    pub fn energy(&self) -> Result<f64> {
        let [texels, rows] = self.grid.texels();
        let target =
            Framebuffer::new(&self.resources.gpu, [texels.div_ceil(16), rows], &[Format::Float])?;
        let uniforms =
            self.reading(&self.pair[self.newest].layers).with("courant2", self.courant().powi(2));
        Draw::new(
            &*self.resources.programs.get(&self.grid.key("wave_energy.frag"))?,
            &uniforms,
            target.canvas(),
        )
        .run()?;
        let sum: f64 = target
            .read_floats(Rect::all(target.size))?
            .as_flattened()
            .iter()
            .map(|&part| f64::from(part))
            .sum();
        Ok(sum * self.resolved.scene.wave.speed.powi(2) / 2.0)
    }

    /// Replays the next substep of one cell.
    pub fn replay(&self, cell: [u32; 2]) -> Result<Records> {
        let [column, row] = cell.map(|along| along + self.grid.layer);
        let uniforms = self.substep_uniforms().with("replayed_column", column as i32);
        replay::full_screen(
            &self.resources,
            &self.grid.step_key(false),
            &uniforms,
            [column / LANES, row],
        )
    }
}
