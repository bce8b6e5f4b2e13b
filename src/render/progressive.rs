//! The films of one picture: a quick draft for motion, and the full picture for stillness.

use std::cell::RefCell;
use std::time::Duration;

use anyhow::Result;

use super::film::{Film, FilmKey};
use super::wave::least_draft_share;
use crate::core::{DraftResolution, Size};
use crate::gpu::{Framebuffer, Gpu};

/// If the full picture will take more seconds than this, sharper drafts come first.
const LONG_WAIT: f64 = 0.6;

#[derive(Default)]
pub struct ProgressiveImage {
    full: Option<Film>,
    draft: Option<Film>,
    /// The next sharper draft, in the making.
    sharper: Option<Film>,
    /// What was last asked for.
    key: Option<FilmKey>,
    resolution: DraftResolution,
    scratch: RefCell<Option<[Framebuffer; 2]>>,
}

impl ProgressiveImage {
    /// Works on the full picture, and says how far it has got, from 0 to 1.
    pub async fn accumulate(&mut self, key: FilmKey, budget: Duration) -> Result<f64> {
        if let Some(size) = self.sharper_size(&key) {
            let film = Film::of(&mut self.sharper, &key.draft(size))?;
            film.accumulate(budget).await?;
            if film.is_whole() {
                self.draft = self.sharper.take();
            }
            return Ok(0.0);
        }
        let film = Film::of(&mut self.full, &key)?;
        self.key = Some(key);
        film.accumulate(budget).await?;
        Ok(film.progress())
    }

    fn sharper_size(&self, key: &FilmKey) -> Option<Size> {
        let ([_, shown], full) =
            (self.shown().filter(|_| !self.needs_draft(key))?.size(), key.input.size);
        let is_worth_it = self.resolution.seconds_for(full)? > LONG_WAIT && 3 * shown < full[1];
        is_worth_it.then(|| full.map(|side| (side * 2 * shown).div_ceil(full[1])))
    }

    pub fn needs_draft(&self, key: &FilmKey) -> bool {
        self.key.as_ref() != Some(key) || !self.shown().is_some_and(Film::is_whole)
    }

    /// Draws something of `key` to show, in about the time `budget`.
    /// Returns the time spent on pixels.
    pub async fn draft(&mut self, key: FilmKey, budget: Duration) -> Result<Duration> {
        let (gpu, full) = (&key.input.resources.gpu, key.input.size);
        let least_share = least_draft_share(&key.input.resolved.scene, full);
        let (mut spent, mut tried) = (Duration::ZERO, None);
        // A draft that is far too slow is dropped for a coarser one, as half a picture is no use.
        for _ in 0..4 {
            let size = self.resolution.choose(full, least_share, budget);
            let film = Film::of(&mut self.draft, &key.draft(size))?;
            // What came before is not part of the cost of a pixel.
            gpu.finish().await?;
            let (start, before) = (gpu.waiting.work_clock(), film.progress());
            film.accumulate(
                (2 * budget).clamp(Duration::from_millis(50), Duration::from_millis(500)),
            )
            .await?;
            let took = gpu.waiting.work_clock().saturating_sub(start);
            spent += took;
            self.resolution.note(size, film.progress() - before, took, budget);
            if film.is_whole() || tried.replace(size) == Some(size) {
                break;
            }
        }
        self.key = Some(key);
        Ok(spent)
    }

    /// Framebuffers for the encoded draft, kept from frame to frame.
    pub fn scratch(&self, gpu: &Gpu, size: Size) -> Result<[Framebuffer; 2]> {
        let target = || gpu.framebuffer(size, &[gpu.picture_format()]);
        let pair = match self.scratch.take().filter(|[kept, _]| kept.size == size) {
            Some(kept) => kept,
            None => [target()?, target()?],
        };
        Ok(self.scratch.borrow_mut().insert(pair).clone())
    }

    pub fn forget(&mut self) {
        self.full.iter_mut().for_each(|film| film.key.samples = 0);
    }

    /// The best film there is of what was last asked for.
    pub fn shown(&self) -> Option<&Film> {
        let full = self
            .full
            .as_ref()
            .filter(|film| film.is_whole() && Some(&film.key) == self.key.as_ref());
        full.or(self.draft.as_ref()).or(self.full.as_ref())
    }

    pub fn key(&self) -> Option<&FilmKey> {
        self.key.as_ref()
    }
}
