//! The instruments that watch a tank step by step: probes, the mean intensity and the energy.

use anyhow::Result;

use super::simulation::Tank;
use crate::core::Size;
use crate::gpu::{
    Blend, DataTexture, Draw, Format, Framebuffer, Gpu, ProgramKey, Rect, Texture, Uniforms,
};
use crate::io::Array;
use crate::render::resources::GpuResources;
use crate::scene::{MAX_PROBES, WaveView};

/// Probes write a row a step on the GPU, and so many rows are read back at once.
const ROWS: u32 = 256;

/// Past this many steps, the oldest half of the probes' record is dropped.
pub const MAX_RECORDED_STEPS: usize = 2_000_000;

/// Past this many readings of the energy, every other is dropped and they are taken half as often.
const MAX_ENERGIES: usize = 2048;

/// What the probes read at one step. A probe that was not there yet reads NaN.
#[derive(Clone, Copy)]
pub struct Reading {
    pub step: u64,
    pub time: f64,
    pub heights: [f32; MAX_PROBES],
}

impl Reading {
    pub(crate) fn blank(step: u64, time: f64) -> Self {
        Self { step, time, heights: [f32::NAN; MAX_PROBES] }
    }
}

#[derive(Default)]
pub struct Instruments {
    pub readings: Vec<Reading>,
    /// Time and energy.
    pub energies: Vec<[f64; 2]>,
    pub(crate) energy_halvings: u32,
    /// The probes' places, as given and on the GPU, with the target that they write to.
    probes: Option<(Vec<[f64; 2]>, DataTexture, Framebuffer)>,
    unread: usize,
    observed: Option<u64>,
    /// The mean of the heights squared, and the mean of that. One mean alone would still ripple.
    means: Option<[Framebuffer; 2]>,
}

impl Instruments {
    /// Takes the readings for the step that the tank has reached, once.
    pub async fn observe(&mut self, tank: &Tank) -> Result<()> {
        if self.observed.replace(tank.step()) == Some(tank.step()) {
            return Ok(());
        }
        let wave = &tank.resolved.scene.wave;
        if !wave.probes.is_empty() {
            self.read_probes(tank).await?;
        }
        // Kept whenever there are sources, so that the intensity is there as soon as it is asked for.
        if !wave.sources.is_empty() || !wave.screens.is_empty() || wave.view == WaveView::Intensity
        {
            self.average(tank)?;
        }
        if wave.energy && tank.step().is_multiple_of(4 << self.energy_halvings) {
            self.energies.push([tank.time(), tank.energy().await?]);
            if self.energies.len() > MAX_ENERGIES {
                self.energies = self.energies.iter().copied().step_by(2).collect();
                self.energy_halvings += 1;
            }
        }
        Ok(())
    }

    /// Instruments that have read `step`, with copies of two means or of none.
    pub(crate) fn resumed(
        resources: &GpuResources,
        step: u64,
        means: &[Texture],
        size: Size,
    ) -> Result<Self> {
        let copy = |mean: &Texture| -> Result<Framebuffer> {
            let copy = resources.gpu.framebuffer(size, &[Format::Cells])?;
            resources.gpu.draw(resources.copy(mean, &copy)?);
            Ok(copy)
        };
        let means = means.iter().map(copy).collect::<Result<Vec<_>>>()?.try_into().ok();
        Ok(Self { observed: Some(step), means, ..Self::default() })
    }

    /// A copy of the record and the means, to go on with in a copy of the tank.
    pub fn with_settings(&self, tank: &Tank) -> Result<Self> {
        let means: Vec<_> = self.means_for(tank).map(|mean| mean.texture().clone()).collect();
        Ok(Self {
            readings: self.readings.clone(),
            energies: self.energies.clone(),
            energy_halvings: self.energy_halvings,
            observed: self.observed,
            ..Self::resumed(&tank.resources, tank.step(), &means, tank.grid.texels())?
        })
    }

    async fn read_probes(&mut self, tank: &Tank) -> Result<()> {
        let places: Vec<_> = tank
            .resolved
            .scene
            .wave
            .probes
            .iter()
            .map(|probe| tank.grid.place(probe.position))
            .collect();
        if self.probes.as_ref().is_none_or(|(known, ..)| *known != places) {
            self.collect(&tank.resources.gpu).await?;
            // After a removal, the columns would belong to other probes.
            if self.probes.as_ref().is_some_and(|(known, ..)| known.len() > places.len()) {
                self.readings.clear();
            }
            let (table, target) = tank.sampler(&places, ROWS)?;
            self.probes = Some((places, table, target));
        }
        if let Some((_, places, target)) = &self.probes {
            tank.sample(tank.now(), places, target, self.unread as u32)?;
            self.readings.push(Reading::blank(tank.step(), tank.time()));
            self.unread += 1;
        }
        if self.unread == ROWS as usize { self.collect(&tank.resources.gpu).await } else { Ok(()) }
    }

    /// Brings the probes' latest readings back from the GPU.
    pub async fn collect(&mut self, gpu: &Gpu) -> Result<()> {
        let Some((places, _, target)) = self.probes.as_ref().filter(|_| self.unread > 0) else {
            return Ok(());
        };
        let texels = gpu.read(target, 0, Rect::rows(target.size, 0..self.unread as u32)).await?;
        let first = self.readings.len() - std::mem::take(&mut self.unread);
        for (reading, row) in self.readings[first..].iter_mut().zip(texels.chunks(places.len())) {
            reading.heights.iter_mut().zip(row).for_each(|(height, texel)| *height = texel[0]);
        }
        if self.readings.len() > MAX_RECORDED_STEPS + 1 {
            self.readings.drain(..MAX_RECORDED_STEPS / 2);
        }
        Ok(())
    }

    fn average(&mut self, tank: &Tank) -> Result<()> {
        let (wave, resources) = (&tank.resolved.scene.wave, &tank.resources);
        // Eight looks in the shortest period are plenty.
        let shortest = wave
            .sources
            .iter()
            .map(|source| 1.0 / source.highest_frequency())
            .fold(32.0 * wave.dt, f64::min);
        let every = ((shortest / wave.dt / 8.0) as u64).max(1);
        if !tank.step().is_multiple_of(every) {
            return Ok(());
        }
        let blank = || resources.gpu.framebuffer(tank.grid.texels(), &[Format::Cells]);
        let kept = self.means.take().filter(|means| means[0].size == tank.grid.texels());
        // A new mean starts from the water as it is.
        let share = if kept.is_some() {
            1.0 - (-(every as f64) * wave.dt / wave.averaging_time()).exp()
        } else {
            1.0
        };
        let means = match kept {
            Some(means) => means,
            None => [blank()?, blank()?],
        };

        for (from, to, squared) in
            [(tank.now(), &means[0], true), (means[0].texture(), &means[1], false)]
        {
            let uniforms = Uniforms::default().with("cells", from).with("squared", squared);
            let draw = resources.pass(&ProgramKey::new("passes/wave_mean.frag"), uniforms, to)?;
            resources.gpu.draw(Draw { blend: Blend::Mix(share as f32), ..draw });
        }
        self.means = Some(means);
        Ok(())
    }

    pub fn mean(&self, tank: &Tank) -> Option<&Framebuffer> {
        self.means_for(tank).nth(1)
    }

    /// None, if they were kept for a grid of another size.
    pub(crate) fn means_for(&self, tank: &Tank) -> impl Iterator<Item = &Framebuffer> {
        let size = tank.grid.texels();
        self.means.iter().flatten().filter(move |mean| mean.size == size)
    }

    /// The mean of the heights squared, shaped (rows, columns).
    pub async fn intensity(&self, tank: &Tank) -> Result<Option<Array>> {
        let Some(mean) = self.mean(tank) else { return Ok(None) };
        tank.grid
            .read(&tank.resources.gpu, mean, [0, 0], tank.resolved.scene.wave.size)
            .await
            .map(Some)
    }

    /// The same at some points of the tank.
    pub async fn intensity_at(&self, tank: &Tank, points: &[[f64; 2]]) -> Result<Vec<f64>> {
        let Some(mean) = self.mean(tank) else { return Ok(vec![0.0; points.len()]) };
        tank.values_at(mean.texture(), points).await
    }
}
