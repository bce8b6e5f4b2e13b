//! What differs from one system to another.
#![allow(clippy::disallowed_methods, reason = "this is where the system is reached")]

mod desktop;
mod live_renderer;
mod main_loop;
mod playback;

pub use desktop::{Desktop, Options, Watcher, abandon_files_and_exit, obstacle, run};
pub use main_loop::{MainLoop, Next};
