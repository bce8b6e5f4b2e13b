//! raywave draws light and waves for teaching. `docs/architecture.md` is the guided tour.
//!
//! Each module uses only those listed after it, but for the last four, which form one layer.

pub mod cli;

pub mod window;

pub mod homework;

pub mod capture;

pub mod overlay;

pub mod explain;

pub mod stage;

pub mod measure;

pub mod views;

pub mod gpu;

// No GL from here on.
pub mod pacing;

pub mod scene;

pub mod model;

pub mod geometry;

pub mod formats;
