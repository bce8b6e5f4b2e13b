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
mod glass;
mod gltf;
mod golden;
mod homework;
#[cfg(target_os = "linux")]
mod lectern;
mod lessons;
mod lighting;
mod limits;
mod marking;
mod model_files;
mod models;
mod pacing;
mod path;
mod pool;
mod presets;
#[cfg(target_os = "linux")]
mod recovery;
mod reference;
mod scene_files;
mod shaders;
mod stills;
mod stored;
mod study;
mod support;
mod tank;
mod theory;
mod trace;
mod wave;
#[cfg(target_os = "linux")]
mod window;
