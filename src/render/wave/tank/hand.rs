//! The pointer's hold on a fixed end of a string.

use serde::{Deserialize, Serialize};

/// The pointer moves in jumps, so the end follows it through two lags, of this many cells' crossing time each.
const LAG: f64 = 4.0;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Hand {
    /// The height that the end is pulled to.
    pub goal: f64,
    lagged: [f64; 2],
}

impl Hand {
    /// The end's height after a wave has gone so many cells farther.
    pub fn follow(&mut self, cells: f64) -> f64 {
        let share = 1.0 - (-cells / LAG).exp();
        self.lagged[0] += share * (self.goal - self.lagged[0]);
        self.lagged[1] += share * (self.lagged[0] - self.lagged[1]);
        // A lag never quite arrives, and an end that is off 0 costs a draw in each step.
        if self.lagged.iter().all(|height| (height - self.goal).abs() < 1e-9) {
            self.lagged = [self.goal; 2];
        }
        self.lagged[1]
    }
}
