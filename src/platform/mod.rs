//! What differs from one system to another.
#![allow(clippy::disallowed_methods, reason = "this is where the system is reached")]

mod app_window;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod homework;
mod keys;
mod live_renderer;
mod main_loop;
mod playback;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use desktop::Options;
#[cfg(not(target_family = "wasm"))]
pub use desktop::System;
#[cfg(not(target_family = "wasm"))]
pub use desktop::Watcher;
#[cfg(not(target_family = "wasm"))]
pub use desktop::abandon_files_and_exit;
#[cfg(not(target_family = "wasm"))]
pub use desktop::obstacle;
#[cfg(not(target_family = "wasm"))]
pub use desktop::run;
pub use keys::command_for;
pub use main_loop::{MainLoop, Next};
#[cfg(target_family = "wasm")]
pub use web::System;
#[cfg(target_family = "wasm")]
pub use web::start;
