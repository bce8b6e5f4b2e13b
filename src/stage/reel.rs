//! The films of one subject: a quick draft for motion, and the full picture for stillness.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::film::{Film, Subject};
use crate::geometry::Size;
use crate::gpu::{Format, Gpu, Target};
use crate::pacing::DraftResolution;
use crate::views::{self, Studio};

/// If the full picture will take more seconds than this, sharper drafts come first.
const LONG_WAIT: f64 = 0.6;

#[derive(Default)]
pub struct Reel {
    full: Option<Film>,
    draft: Option<Film>,
    /// The next sharper draft, in the making.
    sharper: Option<Film>,
    /// What was last asked for.
    subject: Option<Subject>,
    resolution: DraftResolution,
    scratch: RefCell<Option<Rc<Target>>>,
}

impl Reel {
    /// Works on the full picture, and says how far it has got, from 0 to 1.
    pub fn expose(&mut self, studio: &Studio, subject: Subject, deadline: Instant) -> Result<f64> {
        if let Some(size) = self.sharper_size(&subject) {
            let film = Film::of(&mut self.sharper, studio, &subject.draft(size))?;
            film.expose(studio, deadline)?;
            if film.is_whole() {
                self.draft = self.sharper.take();
            }
            return Ok(0.0);
        }
        let film = Film::of(&mut self.full, studio, &subject)?;
        self.subject = Some(subject);
        film.expose(studio, deadline)?;
        Ok(film.progress())
    }

    fn sharper_size(&self, subject: &Subject) -> Option<Size> {
        let shown = self.shown().filter(|_| !self.needs_draft(subject))?.subject.size;
        let seconds = self.resolution.seconds_for(subject.size)?;
        let is_worth_it = seconds > LONG_WAIT && 3 * shown[1] < subject.size[1];
        is_worth_it
            .then(|| subject.size.map(|side| (side * 2 * shown[1]).div_ceil(subject.size[1])))
    }

    pub fn needs_draft(&self, subject: &Subject) -> bool {
        self.subject.as_ref() != Some(subject) || !self.shown().is_some_and(Film::is_whole)
    }

    /// Draws something of `subject` to show, in about the time `budget`.
    /// Returns the time spent on pixels.
    pub fn draft(
        &mut self,
        studio: &Studio,
        subject: Subject,
        budget: Duration,
    ) -> Result<Duration> {
        let least_share = views::least_draft_share(&subject.setup.scene, subject.size);
        let (mut spent, mut tried) = (Duration::ZERO, None);
        // A draft that is far too slow is dropped for a coarser one, as half a picture is no use.
        for _ in 0..4 {
            let size = self.resolution.choose(subject.size, least_share, budget);
            let film = Film::of(&mut self.draft, studio, &subject.draft(size))?;
            // What came before is not part of the cost of a pixel.
            studio.gpu.finish();
            let (start, before) = (Instant::now(), film.progress());
            film.expose(
                studio,
                start + (2 * budget).clamp(Duration::from_millis(50), Duration::from_millis(500)),
            )?;
            spent += start.elapsed();
            self.resolution.note(size, film.progress() - before, start.elapsed(), budget);
            if film.is_whole() || tried.replace(size) == Some(size) {
                break;
            }
        }
        self.subject = Some(subject);
        Ok(spent)
    }

    /// A target for the encoded draft, kept from frame to frame.
    pub fn scratch(&self, gpu: &Rc<Gpu>, size: Size) -> Result<Rc<Target>> {
        let kept = self.scratch.take().filter(|kept| kept.size == size);
        let target =
            kept.map_or_else(|| Target::new(gpu, size, &[Format::Screen]).map(Rc::new), Ok)?;
        Ok(self.scratch.borrow_mut().insert(target).clone())
    }

    pub fn forget(&mut self) {
        self.full.iter_mut().for_each(|film| film.subject.samples = 0);
    }

    /// The best film there is of what was last asked for.
    pub fn shown(&self) -> Option<&Film> {
        let full = self
            .full
            .as_ref()
            .filter(|film| film.is_whole() && Some(&film.subject) == self.subject.as_ref());
        full.or(self.draft.as_ref()).or(self.full.as_ref())
    }

    pub fn subject(&self) -> Option<&Subject> {
        self.subject.as_ref()
    }
}
