//! What differs from one system to another.
#![allow(clippy::disallowed_methods, reason = "this is where the system is reached")]

mod app_window;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod keys;
mod live_renderer;
mod main_loop;
mod playback;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use desktop::{Options, System, Watcher, abandon_files_and_exit, obstacle, run};
pub use main_loop::{MainLoop, Next};
#[cfg(target_family = "wasm")]
pub use web::{System, start};
