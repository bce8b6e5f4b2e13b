//! A picture in the making: the running mean of its samples.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::view::{Drawn, Sample, ViewInput, ViewRenderer};
use super::views::prepare;
use crate::core::{BatchSize, Size, sample_offsets};
use crate::gpu::{Blend, Draw, Framebuffer, Rect, Texture};

/// All that a film's pixels depend on.
#[derive(Clone)]
pub struct FilmKey {
    pub input: ViewInput,
    pub samples: u32,
    pub quality: Quality,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quality {
    Full,
    /// One sample a pixel, while the picture moves.
    Draft,
    /// The same, standing in for a larger picture.
    Rough,
    /// Every sample lies at its pixel's centre, so that they differ only by their noise, and that is measured.
    Measured,
}

impl FilmKey {
    pub fn draft(&self, size: Size) -> Self {
        let quality = if size == self.input.size { Quality::Draft } else { Quality::Rough };
        Self { input: ViewInput { size, ..self.input.clone() }, samples: 1, quality }
    }
}

impl PartialEq for FilmKey {
    fn eq(&self, other: &Self) -> bool {
        let brief = |Self { input, samples, quality }: &Self| {
            (input.size, *samples, *quality, input.water.as_ref().map(|water| water.version))
        };
        let (ours, theirs) = (&self.input.resolved, &other.input.resolved);
        brief(self) == brief(other) && (Arc::ptr_eq(ours, theirs) || ours == theirs)
    }
}

pub struct Film {
    pub key: FilmKey,
    pub view: Box<dyn ViewRenderer>,
    offsets: Vec<[f64; 2]>,
    /// The first sample is drawn straight into the mean; later ones go by way of `latest`.
    mean: Framebuffer,
    latest: Option<Framebuffer>,
    samples_done: u32,
    pieces_done: u32,
    batches: BatchSize,
    /// Of a measured film: each power of two of samples, and the error there.
    pub errors: Vec<[f64; 2]>,
    last_measured: Vec<[f32; 4]>,
}

impl Film {
    /// The film in `slot`, started again if it shows anything but `key`.
    pub fn of<'a>(slot: &'a mut Option<Self>, key: &FilmKey) -> Result<&'a mut Self> {
        if slot.as_ref().is_none_or(|film| film.key != *key) {
            let mut input = key.input.clone();
            if let Some(water) = input.water.as_mut().filter(|_| key.quality != Quality::Full) {
                *water = water.low_passed(&input.resources, &input.resolved.scene, input.size)?;
            }
            let (view, size) = (prepare(input)?, key.input.size);
            let batches = slot.as_ref().map(|old| old.batches).unwrap_or_default();
            let reusable = slot
                .take()
                .filter(|old| old.mean.size == size && old.view.formats() == view.formats());
            let (mean, latest) = match reusable {
                Some(old) => (old.mean, old.latest),
                None => (key.input.resources.gpu.framebuffer(size, view.formats())?, None),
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
                errors: Vec::new(),
                last_measured: Vec::new(),
            });
        }
        Ok(slot.as_mut().expect("filled above"))
    }

    /// Adds samples, a batch at a time, until all are in or `budget` is spent.
    pub async fn accumulate(&mut self, budget: Duration) -> Result<()> {
        let resources = self.key.input.resources.clone();
        let (gpu, start) = (&resources.gpu, resources.gpu.waiting.now());
        let is_measured = self.key.quality == Quality::Measured;
        // A draft is meant to take one frame, and is quickest in one piece.
        let patience = gpu.patience().max(if self.key.quality == Quality::Rough { 2 } else { 1 });
        while !self.is_finished() {
            if self.samples_done > 0 && self.latest.is_none() {
                self.latest = Some(gpu.framebuffer(self.mean.size, self.view.formats())?);
            }
            let target =
                self.latest.as_ref().filter(|_| self.samples_done > 0).unwrap_or(&self.mean);
            let (first, all) = (self.pieces_done, self.view.pieces());
            let pixels = |pieces| self.view.pixels(first..first + pieces);
            let work = gpu.context.driver.work_a_batch() * f64::from(gpu.patience());
            let batch = self.batches.next(all - first, work, pixels);
            let sample = Sample {
                index: self.samples_done,
                count: self.key.samples,
                offset: if is_measured {
                    [0.0; 2]
                } else {
                    self.offsets[self.samples_done as usize]
                },
                is_rough: self.key.quality == Quality::Rough,
                work_limit: batch.work_a_pixel,
            };
            let began = gpu.waiting.work_clock();
            let drawn = self.view.draw(target, first..first + batch.pieces, sample).await?;
            gpu.finish().await?;
            match drawn {
                Drawn::Pieces(count) => {
                    self.pieces_done += count;
                    self.batches.note_done(
                        count,
                        gpu.waiting.work_clock().saturating_sub(began) / patience,
                    );
                }
                Drawn::GivenUp => self.batches.note_given_up(batch),
            }

            if self.pieces_done == all {
                (self.samples_done, self.pieces_done) = (self.samples_done + 1, 0);
                if self.samples_done > 1 {
                    let blend = Blend::Mix(1.0 / self.samples_done as f32);
                    gpu.draw(Draw { blend, ..resources.copy(target.texture(), &self.mean)? });
                }
                if is_measured && self.samples_done.is_power_of_two() {
                    self.measure().await?;
                }
            }
            if gpu.waiting.now() - start >= budget {
                break;
            }
        }
        Ok(())
    }

    /// The mean of n samples is as far from that of its first half as from the true value, on average. So the
    /// root of the mean square of that difference is its error, with no need of a reference picture.
    async fn measure(&mut self) -> Result<()> {
        let now = self.read().await?;
        let pairs =
            now.iter().zip(&self.last_measured).flat_map(|(now, then)| now[..3].iter().zip(then));
        let squares: f64 = pairs.map(|(now, then)| f64::from(now - then).powi(2)).sum();
        let error = (squares / (3 * now.len()) as f64).sqrt();
        self.errors.extend((self.samples_done > 1).then_some([self.samples_done.into(), error]));
        self.last_measured = now;
        Ok(())
    }

    pub fn size(&self) -> Size {
        self.mean.size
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
    pub async fn read(&self) -> Result<Vec<[f32; 4]>> {
        self.key.input.resources.gpu.read(&self.mean, 0, Rect::all(self.size())).await
    }

    pub fn texture(&self) -> &Texture {
        self.mean.texture()
    }
}
