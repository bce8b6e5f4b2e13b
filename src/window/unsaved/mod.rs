//! Keeps the window's unsaved scenes on disk, so that no edit is lost to a crash, a quit or another scene.

mod keeper;
mod resume;
mod store;

pub use keeper::{Keeper, Showing};
pub use resume::resume;
pub use store::Unsaved;
