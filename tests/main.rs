//! `cargo test` needs only a GL driver. The tests marked `ignore` need more, and `tests/run`
//! installs that and runs them too.

mod animation;
mod capture;
mod cli;
mod docs;
#[cfg(target_os = "linux")]
mod endings;
mod explain;
mod fuzz;
mod gltf;
mod golden;
mod homework;
#[cfg(target_os = "linux")]
mod lectern;
mod lessons;
mod lighting;
mod model_files;
mod models;
mod path;
mod pool;
mod presets;
mod reference;
mod scene_files;
mod stills;
mod stored;
mod study;
mod support;
mod tank;
mod trace;
mod wave;
#[cfg(target_os = "linux")]
mod window;
