//! The window on Windows, macOS and Linux.

mod capture;
mod event_loop;
mod file_dialog;
mod frame;
mod keys;
mod layout;
mod recorder;
mod watcher;
mod window;

pub use event_loop::{Options, obstacle, run};
pub use watcher::Watcher;
