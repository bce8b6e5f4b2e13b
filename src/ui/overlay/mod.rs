//! What is written and drawn over a picture. The window always shows it, and files do when
//! `display.overlays` is on.

mod annotations;
mod diagrams;
mod error_plot;
mod frequency_plots;
mod inspector;
mod instrument_marks;
mod layout;
pub mod legend;
mod marks;
mod matrices;
mod microfacet_plots;
mod notes;
mod pictures;
mod pipeline_marks;
mod plot;
mod polar_plot;
mod ray_marks;
mod readout_cards;
mod readouts;
mod slide;
mod string_marks;
mod tank_marks;

pub use annotations::Overlay;
pub use plot::{Axis, Curve, Plot};
pub use slide::band;
pub use tank_marks::TankAnnotator;
