//! Homework: exercises to hand out, and the marking of the shaders that come back.

mod archive;
mod blame;
mod class;
mod exercise;
mod fault;
mod mark;
mod starter;
mod submission;
mod task;

pub use archive::{is_archive, unpack};
pub use class::{submissions_in, top_of_class};
pub use exercise::{DIFFERENCE, Exercise, exercise_catalog, exercise_names};
pub use mark::{Mark, Marking, Status, mark};
pub use starter::{WATER, write_starter};
