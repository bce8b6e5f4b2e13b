//! Finished pictures, arrays, animations, handouts and timings.

mod animation;
mod bench;
mod files;
mod handout;
mod overlays;
mod self_test;

pub use animation::Animation;
pub use bench::bench;
pub use files::{array, picture, render, run_steps, write_png};
pub use handout::{export, slide_path};
pub use self_test::self_test;
