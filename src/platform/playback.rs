//! Runs one view's water by the wall clock.

use std::time::Duration;

use anyhow::Result;

use crate::core::StepClock;
use crate::render::SceneRenderer;

/// The most of a frame that the water may take. A slower machine gets slower water, not a stuck window.
const STEP_BUDGET: Duration = Duration::from_millis(16);

#[derive(Default)]
pub struct Playback {
    clock: StepClock,
    /// The step that the water is working towards.
    pub goal: u64,
}

impl Playback {
    /// `running` is the time that has passed for water that is not paused. Returns how soon the water
    /// wants another turn, if it does.
    pub async fn advance(
        &mut self,
        renderer: &mut SceneRenderer,
        running: Option<Duration>,
        stop_at: Option<u64>,
    ) -> Result<Option<Duration>> {
        let rate = renderer.scene().wave.steps_per_second;
        if let Some(elapsed) = running {
            self.goal = self.goal.max(renderer.step() + self.clock.steps_due(elapsed, rate));
            self.goal = self.goal.min(stop_at.unwrap_or(u64::MAX));
        }
        if renderer.advance(self.goal, STEP_BUDGET).await? {
            return Ok(running.map(|_| self.clock.until_next_step(rate)));
        }
        if running.is_some() {
            self.goal = renderer.step() + 1;
        }
        Ok(Some(Duration::ZERO))
    }
}
