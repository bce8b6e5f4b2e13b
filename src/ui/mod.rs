//! All that egui draws: the toolbar, the panel, the dialogs, the overlays and the handles.

mod file_name;
mod formula;
mod gallery;
mod gizmo;
mod help;
mod icons;
mod interface;
mod lecture_bar;
mod lesson_editor;
mod light_handles;
mod menus;
mod messages;
pub mod overlay;
mod panel;
mod pointer;
mod press;
mod search;
mod selection_marks;
pub mod theme;
mod thumbnails;
mod toolbar;
mod touch;
pub mod typeset;
mod vertex_handles;
mod viewport;

pub use interface::{Interface, Status};
pub use overlay::{Overlay, band};
pub use thumbnails::thumbnail;
pub use viewport::Viewport;
