//! A picture in the making: the running mean of its samples.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use crate::geometry::{Size, sample_offsets};
use crate::gpu::{Blend, Draw, Recipe, Rect, Target, Texture, Uniforms};
use crate::pacing::BatchSize;
use crate::scene::Setup;
use crate::views::{self, Painted, Painter, Sample, Studio, Water};

/// All that a film's pixels depend on.
#[derive(Clone)]
pub struct Subject {
    pub setup: Arc<Setup>,
    pub size: Size,
    pub samples: u32,
    pub quality: Quality,
    pub water: Option<Water>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quality {
    Full,
    /// One sample a pixel, while the picture moves.
    Draft,
    /// The same, standing in for a larger picture.
    Rough,
}

impl Subject {
    pub fn draft(&self, size: Size) -> Self {
        let quality = if size == self.size { Quality::Draft } else { Quality::Rough };
        Self { size, samples: 1, quality, ..self.clone() }
    }
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        let key = |subject: &Self| {
            (
                subject.size,
                subject.samples,
                subject.quality,
                subject.water.as_ref().map(|water| water.version),
            )
        };
        key(self) == key(other)
            && (Arc::ptr_eq(&self.setup, &other.setup) || self.setup == other.setup)
    }
}

pub struct Film {
    pub subject: Subject,
    painter: Box<dyn Painter>,
    offsets: Vec<[f64; 2]>,
    /// The first sample is painted straight into the mean; later ones go by way of `latest`.
    mean: Target,
    latest: Option<Target>,
    samples_done: u32,
    pieces_done: u32,
    batches: BatchSize,
}

impl Film {
    /// The film in `slot`, started again if it shows anything but `subject`.
    pub fn of<'a>(
        slot: &'a mut Option<Self>,
        studio: &Studio,
        subject: &Subject,
    ) -> Result<&'a mut Self> {
        if slot.as_ref().is_none_or(|film| film.subject != *subject) {
            let water = match &subject.water {
                Some(water) if subject.quality != Quality::Full => {
                    Some(water.low_passed(studio, &subject.setup.scene, subject.size)?)
                }
                other => other.clone(),
            };
            let painter = views::painter(studio, &subject.setup, subject.size, water.as_ref())?;
            let batches = slot.as_ref().map(|old| old.batches).unwrap_or_default();
            let reusable = slot.take().filter(|old| {
                old.mean.size == subject.size && old.painter.formats() == painter.formats()
            });
            let (mean, latest) = match reusable {
                Some(old) => (old.mean, old.latest),
                None => (Target::new(&studio.gpu, subject.size, painter.formats())?, None),
            };
            let (subject, offsets) = (subject.clone(), sample_offsets(subject.samples));
            *slot = Some(Self {
                subject,
                painter,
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
    pub fn expose(&mut self, studio: &Studio, deadline: Instant) -> Result<()> {
        while !self.is_finished() {
            if self.samples_done > 0 && self.latest.is_none() {
                self.latest =
                    Some(Target::new(&studio.gpu, self.mean.size, self.painter.formats())?);
            }
            let target =
                self.latest.as_ref().filter(|_| self.samples_done > 0).unwrap_or(&self.mean);
            let (start, all) = (self.pieces_done, self.painter.pieces());
            let pixels = |pieces| self.painter.pixels(start..start + pieces);
            let batch = self.batches.next(all - start, studio.gpu.driver.work_a_batch(), pixels);
            let sample = Sample {
                index: self.samples_done,
                offset: self.offsets[self.samples_done as usize],
                is_rough: self.subject.quality == Quality::Rough,
                work_limit: batch.work_a_pixel,
            };
            let began = Instant::now();
            let painted =
                self.painter.paint(studio, target, start..start + batch.pieces, sample)?;
            studio.gpu.finish();
            match painted {
                Painted::Pieces(count) => {
                    self.pieces_done += count;
                    self.batches.note_done(count, began.elapsed());
                }
                Painted::GivenUp => self.batches.note_given_up(batch),
            }

            if self.pieces_done == all {
                (self.samples_done, self.pieces_done) = (self.samples_done + 1, 0);
                if self.samples_done > 1 {
                    let program = studio.programs.get(&Recipe::new("copy.frag"))?;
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
        self.samples_done == self.subject.samples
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
        let part = f64::from(self.pieces_done) / f64::from(self.painter.pieces());
        (f64::from(self.samples_done) + part) / f64::from(self.subject.samples)
    }

    /// Linear RGB, and 1 / distance.
    pub fn read(&self) -> Result<Vec<[f32; 4]>> {
        self.mean.read_floats(Rect::all(self.mean.size))
    }

    pub fn texture(&self) -> &Texture {
        self.mean.texture()
    }
}
