//! All that egui draws: the panel, the help, the overlays and the handles.

mod controls;
pub mod dialogs;
pub mod help;
mod interface;
mod light_handles;
pub mod overlay;
mod page_bar;
mod panel;
mod pointer;
mod study_panel;
mod tank_panel;
pub mod theme;
mod touch;
mod viewport;

pub use interface::{Interface, Status};
pub use overlay::{Overlay, band};
pub use panel::Panel;
pub use pointer::Pointer;
pub use viewport::Viewport;
