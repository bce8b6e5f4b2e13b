//! Two films of one subject: a quick draft for motion, and the full picture for stillness.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::film::{Film, Subject};
use crate::geometry::Size;
use crate::gpu::{Format, Gpu, Target};
use crate::views::Studio;

/// A draft may have one of these shares of the full width and height.
const SCALES: [f64; 8] = [1.0, 0.8, 2.0 / 3.0, 0.5, 0.4, 0.3, 0.2, 0.125];

#[derive(Default)]
pub struct Reel {
    full: Option<Film>,
    draft: Option<Film>,
    /// What was last asked for.
    subject: Option<Subject>,
    /// How many pixels a draft can have and still be on time; unlimited until one is late.
    affordable: Option<f64>,
    scratch: RefCell<Option<Rc<Target>>>,
}

impl Reel {
    /// Works on the full picture, and says how far it has got, from 0 to 1.
    pub fn expose(&mut self, studio: &Studio, subject: Subject, deadline: Instant) -> Result<f64> {
        let film = Film::of(&mut self.full, studio, &subject)?;
        self.subject = Some(subject);
        film.expose(studio, deadline)?;
        Ok(film.progress())
    }

    /// Makes sure that there is something of `subject` to show, in about the time `budget`.
    /// Says whether that took any drawing.
    pub fn draft(&mut self, studio: &Studio, subject: Subject, budget: Duration) -> Result<bool> {
        if self.subject.as_ref() == Some(&subject) && self.shown().is_some_and(Film::is_whole) {
            return Ok(false);
        }
        let all = f64::from(subject.size[0]) * f64::from(subject.size[1]);
        let fits = |scale: &f64| self.affordable.is_none_or(|pixels| all * scale * scale <= pixels);
        let scale = SCALES.into_iter().find(fits).unwrap_or(SCALES[SCALES.len() - 1]);
        let size = subject.size.map(|side| (f64::from(side) * scale).ceil() as u32);
        let start = Instant::now();
        let film =
            Film::of(&mut self.draft, studio, &Subject { size, samples: 1, ..subject.clone() })?;
        self.subject = Some(subject);
        film.expose(studio, start + 4 * budget)?;
        let (pixels, speed) =
            (all * scale * scale, budget.div_duration_f64(start.elapsed()) * film.progress());
        // Between these two speeds nothing changes, so that the resolution does not flicker.
        if speed < 0.8 {
            // No faster than this, or one stall, such as compiling a shader, would blur many frames.
            self.affordable = Some(pixels * speed.max(0.3));
        } else if speed > 1.3 && scale < 1.0 {
            self.affordable = Some(pixels * speed.min(4.0));
        }
        Ok(true)
    }

    /// A target for the encoded draft, kept from frame to frame.
    pub fn scratch(&self, gpu: &Rc<Gpu>, size: Size) -> Result<Rc<Target>> {
        let kept = self.scratch.take().filter(|kept| kept.size == size);
        let target =
            kept.map_or_else(|| Target::new(gpu, size, &[Format::Bytes]).map(Rc::new), Ok)?;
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
