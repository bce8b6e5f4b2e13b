//! Turns wall time into wave steps, so that the water's speed does not follow the frame rate.

use std::time::Duration;

/// After a longer stall than this, the water resumes where it stopped instead of racing ahead.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct StepClock {
    /// The part of a step that time has earned but no frame has yet taken.
    owed: f64,
}

impl StepClock {
    /// The whole steps that fall due as `elapsed` passes.
    pub fn steps_due(&mut self, elapsed: Duration, steps_per_second: f64) -> u64 {
        self.owed += elapsed.min(LONGEST_CATCH_UP).as_secs_f64() * steps_per_second;
        let due = self.owed.floor();
        self.owed -= due;
        due as u64
    }

    /// How long to sleep before looking again.
    pub fn until_next_step(&self, steps_per_second: f64) -> Duration {
        Duration::from_secs_f64(
            ((1.0 - self.owed) / steps_per_second).min(LONGEST_CATCH_UP.as_secs_f64() / 2.0),
        )
    }
}
