//! Cuts long GPU work into short draws, so that the window answers and no watchdog fires.
//! The cuts depend on the clock, but no result depends on the cuts.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::gpu::Gpu;

const BATCH_TIME: Duration = Duration::from_millis(20);

/// Learns how many pieces of some work fit in one batch.
#[derive(Clone, Copy)]
pub struct Pace {
    pieces: u32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { pieces: 8 }
    }
}

impl Pace {
    /// Runs `work`, which does at most so many pieces and says how many, and waits for the GPU.
    pub fn batch(
        &mut self,
        gpu: &Gpu,
        most: u32,
        work: impl FnOnce(u32) -> Result<u32>,
    ) -> Result<()> {
        self.pieces = self.pieces.min(most);
        let start = Instant::now();
        let done = work(self.pieces)?;
        gpu.finish();
        let took = start.elapsed();
        // A short last batch is mostly overhead, and says little about a full one.
        if done == self.pieces || took > BATCH_TIME {
            let fits = f64::from(done) * BATCH_TIME.div_duration_f64(took);
            self.pieces = (fits as u32).clamp(1, self.pieces.saturating_mul(4));
        }
        Ok(())
    }
}
