//! Finished pictures, arrays, animations, handouts and timings.

mod animation;
mod bench;
mod export;
mod files;
mod handout;
mod html;
mod overlays;
mod pdf;
mod self_test;
mod standard_timings;
mod sweep;

pub use animation::Animation;
pub use bench::bench;
pub use export::{export, exported_paths};
pub use files::{array, picture, render, run_steps, write_png};
pub use html::{head, html, png_address};
pub use overlays::picture_of_plots;
pub use self_test::self_test;
pub use standard_timings::standard_timings;
pub use sweep::SweepTable;
