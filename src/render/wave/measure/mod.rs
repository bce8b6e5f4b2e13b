//! What the tank's instruments read, and how that stands against theory.

mod conditions;
mod findings;
mod fringes;
mod motion;
mod own_laws;
mod pattern;
mod readings;
mod refraction;
pub mod signal;
mod sound;
mod spectrum;
pub mod tables;
mod theory;
mod tones;
mod travelling;

pub use findings::{Experiment, Finding, IntensityProfile, TheoryCheck, grid_warning};
pub use signal::{last_cycles, peaks};
pub use tables::Table;
