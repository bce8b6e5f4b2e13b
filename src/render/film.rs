//! A picture in the making: the running mean of its samples.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::resources::GpuResources;
use super::view::{Drawn, Sample, ViewRenderer, view};
use super::wave::HeightField;
use crate::core::{BatchSize, Size, sample_offsets};
use crate::gpu::{Blend, Draw, Framebuffer, ProgramKey, Rect, Texture, Uniforms};
use crate::scene::ResolvedScene;

/// All that a film's pixels depend on.
#[derive(Clone)]
pub struct FilmKey {
    pub resolved: Arc<ResolvedScene>,
    pub size: Size,
    pub samples: u32,
    pub quality: Quality,
    pub water: Option<HeightField>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quality {
    Full,
    /// One sample a pixel, while the picture moves.
    Draft,
    /// The same, standing in for a larger picture.
    Rough,
}

impl FilmKey {
    pub fn draft(&self, size: Size) -> Self {
        let quality = if size == self.size { Quality::Draft } else { Quality::Rough };
        Self { size, samples: 1, quality, ..self.clone() }
    }
}

impl PartialEq for FilmKey {
    fn eq(&self, other: &Self) -> bool {
        let key = |key: &Self| {
            (key.size, key.samples, key.quality, key.water.as_ref().map(|water| water.version))
        };
        key(self) == key(other)
            && (Arc::ptr_eq(&self.resolved, &other.resolved) || self.resolved == other.resolved)
    }
}

pub struct Film {
    pub key: FilmKey,
    view: Box<dyn ViewRenderer>,
    offsets: Vec<[f64; 2]>,
    /// The first sample is painted straight into the mean; later ones go by way of `latest`.
    mean: Framebuffer,
    latest: Option<Framebuffer>,
    samples_done: u32,
    pieces_done: u32,
    batches: BatchSize,
}

impl Film {
    /// The film in `slot`, started again if it shows anything but `key`.
    pub fn of<'a>(
        slot: &'a mut Option<Self>,
        resources: &GpuResources,
        key: &FilmKey,
    ) -> Result<&'a mut Self> {
        if slot.as_ref().is_none_or(|film| film.key != *key) {
            let water = match &key.water {
                Some(water) if key.quality != Quality::Full => {
                    Some(water.low_passed(resources, &key.resolved.scene, key.size)?)
                }
                other => other.clone(),
            };
            let view = view(resources, &key.resolved, key.size, water.as_ref())?;
            let batches = slot.as_ref().map(|old| old.batches).unwrap_or_default();
            let reusable = slot
                .take()
                .filter(|old| old.mean.size == key.size && old.view.formats() == view.formats());
            let (mean, latest) = match reusable {
                Some(old) => (old.mean, old.latest),
                None => (Framebuffer::new(&resources.gpu, key.size, view.formats())?, None),
            };
            let (key, offsets) = (key.clone(), sample_offsets(key.samples));
            *slot = Some(Self {
                key,
                view,
                offsets,
                mean,
                latest,
                samples_done: 0,
                pieces_done: 0,
                batches,
            });
        }
        Ok(slot.as_mut().expect("filled above"))
    }

    /// Adds samples until all are in or the deadline has passed.
    pub fn accumulate(&mut self, resources: &GpuResources, deadline: Instant) -> Result<()> {
        while !self.is_finished() {
            if self.samples_done > 0 && self.latest.is_none() {
                self.latest =
                    Some(Framebuffer::new(&resources.gpu, self.mean.size, self.view.formats())?);
            }
            let target =
                self.latest.as_ref().filter(|_| self.samples_done > 0).unwrap_or(&self.mean);
            let (start, all) = (self.pieces_done, self.view.pieces());
            let pixels = |pieces| self.view.pixels(start..start + pieces);
            let batch = self.batches.next(all - start, resources.gpu.driver.work_a_batch(), pixels);
            let sample = Sample {
                index: self.samples_done,
                offset: self.offsets[self.samples_done as usize],
                is_rough: self.key.quality == Quality::Rough,
                work_limit: batch.work_a_pixel,
            };
            let began = Instant::now();
            let drawn = self.view.draw(resources, target, start..start + batch.pieces, sample)?;
            resources.gpu.finish();
            match drawn {
                Drawn::Pieces(count) => {
                    self.pieces_done += count;
                    self.batches.note_done(count, began.elapsed());
                }
                Drawn::GivenUp => self.batches.note_given_up(batch),
            }

            if self.pieces_done == all {
                (self.samples_done, self.pieces_done) = (self.samples_done + 1, 0);
                if self.samples_done > 1 {
                    let program = resources.programs.get(&ProgramKey::new("copy.frag"))?;
                    let uniforms = Uniforms::default().with("source", target.texture());
                    let blend = Blend::Mix(1.0 / self.samples_done as f32);
                    Draw { blend, ..Draw::new(&program, &uniforms, self.mean.canvas()) }.run()?;
                }
            }
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(())
    }

    pub fn is_finished(&self) -> bool {
        self.samples_done == self.key.samples
    }

    pub fn samples_done(&self) -> u32 {
        self.samples_done
    }

    /// Whether every pixel has a sample yet.
    pub fn is_whole(&self) -> bool {
        self.samples_done > 0
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let part = f64::from(self.pieces_done) / f64::from(self.view.pieces());
        (f64::from(self.samples_done) + part) / f64::from(self.key.samples)
    }

    /// Linear RGB, and 1 / distance.
    pub fn read(&self) -> Result<Vec<[f32; 4]>> {
        self.mean.read_floats(Rect::all(self.mean.size))
    }

    pub fn texture(&self) -> &Texture {
        self.mean.texture()
    }
}
