//! The films of one subject: a quick draft for motion, and the full picture for stillness.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::film::{Film, Subject};
use crate::geometry::Size;
use crate::gpu::{Format, Gpu, Target};
use crate::views::Studio;

/// Each level of draft has this share of the width and height of the one before.
const SHRINK: f64 = 0.89;
const COARSEST: i32 = 24;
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
    level: i32,
    /// The seconds that a draft's pixel has lately taken.
    cost: Option<f64>,
    scratch: RefCell<Option<Rc<Target>>>,
}

impl Reel {
    /// Works on the full picture, and says how far it has got, from 0 to 1.
    pub fn expose(&mut self, studio: &Studio, subject: Subject, deadline: Instant) -> Result<f64> {
        if let Some(size) = self.sharper_size(&subject) {
            let film = Film::of(
                &mut self.sharper,
                studio,
                &Subject { size, samples: 1, is_rough: true, ..subject },
            )?;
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
        let seconds = self.cost? * f64::from(subject.size[0]) * f64::from(subject.size[1]);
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
        let size_at = |level: i32| {
            subject.size.map(|side| (f64::from(side) * SHRINK.powi(level)).ceil() as u32)
        };
        let pixels_at = |level: i32| size_at(level).map(f64::from).iter().product::<f64>();
        let mut spent = Duration::ZERO;
        // A draft that is far too slow is dropped for a coarser one, as half a picture is no use.
        for _ in 0..4 {
            // A finer level must fit with room to spare, so that the resolution does not flicker.
            let fits = |level: &i32| {
                let room = if *level < self.level { 0.88 } else { 1.05 } * budget.as_secs_f64();
                self.cost.is_none_or(|cost| cost * pixels_at(*level) <= room)
            };
            self.level = (0..COARSEST).find(fits).unwrap_or(COARSEST);
            let (size, is_rough) = (size_at(self.level), self.level > 0);
            let wanted = Subject { size, samples: 1, is_rough, ..subject.clone() };
            let film = Film::of(&mut self.draft, studio, &wanted)?;
            let (start, before) = (Instant::now(), film.progress());
            film.expose(
                studio,
                start + (2 * budget).clamp(Duration::from_millis(50), Duration::from_millis(500)),
            )?;
            spent += start.elapsed();
            let cost = start.elapsed().as_secs_f64()
                / (pixels_at(self.level) * (film.progress() - before).max(1e-3));
            // One stall, as for compiling a shader, must not blur many frames.
            self.cost = Some(match self.cost {
                Some(old) if film.is_whole() && cost > 0.5 * old => {
                    old + 0.3 * (cost.min(3.0 * old) - old)
                }
                Some(old) => cost.min(8.0 * old),
                None => cost.min(8.0 * budget.as_secs_f64() / pixels_at(0)),
            });
            if film.is_whole() || self.level == COARSEST {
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
