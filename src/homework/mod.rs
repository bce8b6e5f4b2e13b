//! Homework: exercises to hand out, and the marking of the shaders that come back.

mod blame;
mod exercise;
mod fault;
mod mark;
mod starter;

pub use exercise::{Exercise, exercise_names};
pub use mark::{Mark, Status, folders_in, mark};
pub use starter::{WATER, write_starter};
