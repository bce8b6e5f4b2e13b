//! The resolution of a moving picture's draft.

use std::time::Duration;

use crate::core::vector::Size;

/// Each level has this share of the width and height of the one before.
const SHRINK: f64 = 0.94;
const COARSEST: i32 = 45;

#[derive(Default)]
pub struct DraftResolution {
    level: i32,
    /// The seconds that a pixel has lately taken.
    cost: Option<f64>,
}

fn pixels(size: Size) -> f64 {
    f64::from(size[0]) * f64::from(size[1])
}

impl DraftResolution {
    /// The finest size that fits `budget`, with at least `least_share` of the full width and height.
    pub fn choose(&mut self, full: Size, least_share: f64, budget: Duration) -> Size {
        let size_at = |level: i32| {
            full.map(|side| {
                (f64::from(side) * SHRINK.powi(level).max(least_share.min(1.0))).ceil() as u32
            })
        };
        // A finer level must fit with room to spare, so that the resolution does not flicker.
        let fits = |level: &i32| {
            let allowed = if *level < self.level { 0.88 } else { 1.05 } * budget.as_secs_f64();
            self.cost.is_none_or(|cost| cost * pixels(size_at(*level)) <= allowed)
        };
        self.level = (0..COARSEST).find(fits).unwrap_or(COARSEST);
        size_at(self.level)
    }

    /// `share` of a draft of `size` was drawn, where `budget` was meant for all of it.
    pub fn note(&mut self, size: Size, share: f64, took: Duration, budget: Duration) {
        let cost = took.as_secs_f64() / (pixels(size) * share.max(1e-3));
        // One stall, as for compiling a shader, must not blur many frames.
        self.cost = Some(match self.cost {
            Some(old) if share >= 1.0 && cost > 0.5 * old => {
                old + 0.3 * (cost.min(3.0 * old) - old)
            }
            Some(old) => cost.min(8.0 * old),
            None => cost.min(8.0 * budget.as_secs_f64() / pixels(size)),
        });
    }

    /// The seconds that a picture of `size` would take.
    pub fn seconds_for(&self, size: Size) -> Option<f64> {
        Some(self.cost? * pixels(size))
    }
}
