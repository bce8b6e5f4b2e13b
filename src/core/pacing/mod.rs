//! How much to draw, and when. Nothing here touches GL or reads a clock: each part is told how long
//! things took, so tests can run it against a pretended GPU and display.

mod batch;
mod frame;
mod resolution;
mod step_clock;

pub use batch::{BatchSize, MAX_WORK_A_PIXEL};
pub use frame::{FrameBudget, FrameTimes};
pub use resolution::DraftResolution;
pub use step_clock::StepClock;
