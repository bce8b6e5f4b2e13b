//! What is written and drawn over a picture. The window always shows it, and files do when
//! `display.overlays` is on.

mod diagrams;
mod inspector;
mod layout;
pub mod legend;
mod marks;
mod notes;
mod plot;
mod readouts;
mod slide;
mod tank_marks;

pub use layout::Overlay;
pub use slide::band;
pub use tank_marks::TankAnnotator;
