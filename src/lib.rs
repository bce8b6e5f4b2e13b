//! raywave draws light and waves for teaching. `docs/architecture.md` is the guided tour.
//!
//! Each module uses only those listed after it.

#[cfg(not(target_family = "wasm"))]
pub mod cli;

pub mod platform;

pub mod homework;

pub mod capture;

pub mod ui;

pub mod app;

pub mod render;

pub mod gpu;

// No GL from here on.
pub mod scene;

pub mod io;

pub mod core;

/// The system that this build runs on. The lower layers reach it as `core::host()`.
static HOST: &dyn core::Host = &platform::System;
