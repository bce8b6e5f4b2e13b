//! Cuts long GPU work into short batches, so that the window answers and no watchdog fires.
//!
//! The time of earlier batches sets the usual size, but cheap sky says nothing of the glass below it.
//! So each pixel also has a limit on its work, past which its shader gives up, and a batch never holds
//! more pixels than could all reach that limit in good time. No result depends on the cuts.

use std::time::Duration;

use crate::core::host::IN_BROWSER;

/// A browser takes several milliseconds to tell that a batch is done, and draws in another process.
const BATCH_TIME: Duration = Duration::from_millis(if IN_BROWSER { 60 } else { 20 });

/// Work is counted in tests of a ray against a box. The simplest pixel takes about the first of these.
const LEAST_WORK_A_PIXEL: f64 = 16.0;
pub const MAX_WORK_A_PIXEL: u32 = 1 << 18;

#[derive(Clone, Copy, Debug)]
pub struct Batch {
    pub pieces: u32,
    pub work_a_pixel: u32,
}

#[derive(Clone, Copy)]
pub struct BatchSize {
    /// How many pieces have lately fitted the time of a batch.
    pieces: u32,
    /// How much work the heaviest pixels have lately needed.
    work_a_pixel: f64,
}

impl Default for BatchSize {
    fn default() -> Self {
        Self { pieces: 2, work_a_pixel: LEAST_WORK_A_PIXEL }
    }
}

impl BatchSize {
    /// For work whose pieces all cost the same.
    pub fn pieces(&self) -> u32 {
        self.pieces
    }

    /// A batch of at most `left` pieces and `work` in all. `pixels` counts those in so many pieces.
    pub fn next(&self, left: u32, work: f64, pixels: impl Fn(u32) -> f64) -> Batch {
        let mut pieces = self.pieces.min(left);
        while pieces > 1 && pixels(pieces) * self.work_a_pixel > work {
            pieces = pieces * 3 / 4;
        }
        // A piece by itself always gets the most, so whether it is too much does not depend on the clock.
        let share = if pieces > 1 { (work / pixels(pieces)) as u32 } else { u32::MAX };
        Batch { pieces, work_a_pixel: share.min(MAX_WORK_A_PIXEL) }
    }

    pub fn note_done(&mut self, pieces: u32, took: Duration) {
        // A short last batch is mostly overhead, and says little about a full one.
        if pieces == self.pieces || took > BATCH_TIME {
            let fits = f64::from(pieces) * BATCH_TIME.div_duration_f64(took);
            self.pieces = (fits as u32).clamp(1, self.pieces.saturating_mul(4));
        }
        self.work_a_pixel = (0.97 * self.work_a_pixel).max(LEAST_WORK_A_PIXEL);
    }

    /// Some pixel of `batch` gave up, so it must be drawn again in smaller parts.
    pub fn note_given_up(&mut self, batch: Batch) {
        self.pieces = (batch.pieces / 4).max(1);
        self.work_a_pixel = (3.0 * f64::from(batch.work_a_pixel)).min(MAX_WORK_A_PIXEL.into());
    }
}
