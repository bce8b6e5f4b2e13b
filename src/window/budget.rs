//! How long a moving picture may take to draw, for the whole frame to be on time.

use std::time::Duration;

/// With less than this, a coarser picture would save next to nothing.
const LEAST: Duration = Duration::from_millis(4);

pub struct Budget {
    frame: Duration,
    /// What a frame takes beside its picture: the water's steps, the cards, and showing it.
    rest: Duration,
}

impl Budget {
    /// It aims a little above `fps`, since frames vary.
    pub fn new(fps: f64) -> Self {
        Self { frame: Duration::from_secs_f64(0.92 / fps), rest: Duration::ZERO }
    }

    /// Where frames come no faster than `gap` anyway, as for slow water, they may take that long.
    pub fn for_picture(&self, gap: Duration) -> Duration {
        self.frame.max(gap.min(2 * self.frame)).saturating_sub(self.rest).max(LEAST)
    }

    pub fn note(&mut self, frame: Duration, picture: Duration) {
        // One stall must not blur many frames.
        self.rest =
            self.rest.mul_f64(0.8) + frame.saturating_sub(picture).min(self.frame).mul_f64(0.2);
    }
}
