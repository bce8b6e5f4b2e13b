//! What is written and drawn over a picture. The window always shows it, and files do when
//! `display.overlays` is on.

mod annotations;
mod diagrams;
mod error_plot;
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
mod readout_cards;
mod readouts;
mod slide;
mod tank_marks;

pub use annotations::Overlay;
pub use plot::{Axis, Curve, Plot};
pub use slide::band;
pub use tank_marks::TankAnnotator;
