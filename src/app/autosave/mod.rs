//! Keeps the window's unsaved scenes on disk, so that no edit is lost to a crash, a quit or another scene.

mod resume;
mod store;
mod writer;

pub use resume::resume;
pub use store::Unsaved;
pub use writer::{Autosave, Showing};
