//! The wave simulation on the GPU.

mod drops;
mod grid;
mod hand;
mod instruments;
mod read_back;
mod saved;
mod simulation;
mod sources;

pub use instruments::{Instruments, MAX_RECORDED_STEPS};
pub use read_back::HeightField;
pub use saved::SavedTank;
pub use simulation::Tank;
