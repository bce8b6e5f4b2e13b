//! The window on Windows, macOS and Linux.

mod event_loop;
mod exercise;
mod ffmpeg;
mod file_dialog;

mod options;
mod pending_file;
mod recorder;
mod system;
mod watcher;
mod window;

pub use event_loop::{obstacle, run};
pub use options::Options;
pub use pending_file::abandon_files_and_exit;
pub use system::System;
pub use watcher::Watcher;
