//! How long a moving picture may take to draw, for the whole frame to be on time.

use std::time::Duration;

/// A little under a thirtieth of a second, since frames vary.
const FRAME: Duration = Duration::from_millis(29);
/// With less than this, a coarser picture would save next to nothing.
const LEAST: Duration = Duration::from_millis(4);

#[derive(Default)]
pub struct Budget {
    /// What a frame takes beside its picture: the water's steps, the cards, and showing it.
    rest: Duration,
}

impl Budget {
    pub fn for_picture(&self) -> Duration {
        FRAME.saturating_sub(self.rest).max(LEAST)
    }

    pub fn note(&mut self, frame: Duration, picture: Duration) {
        // One stall must not blur many frames.
        self.rest = self.rest.mul_f64(0.8) + frame.saturating_sub(picture).min(FRAME).mul_f64(0.2);
    }
}
