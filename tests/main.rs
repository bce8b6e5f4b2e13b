//! `cargo test` needs only a GL driver. The tests marked `ignore` need more, and `tests/run`
//! installs that and runs them too.
#![allow(clippy::disallowed_methods, reason = "tests use the real disk and real processes")]

mod animation;
mod app;
mod assigning;
mod authoring;
mod building;
mod capture;
mod cli;
mod docs;
mod explain;
#[cfg(target_os = "linux")]
mod failures;
mod fuzz;
mod glass;
mod gltf;
mod golden;
mod homework;
mod interface;
mod keys;
mod laws;
mod layers;
mod lessons;
mod lighting;
mod limits;
mod looks;
mod main_loop;
mod marking;
mod microfacets;
mod model_files;
mod model_materials;
mod models;
mod optics;
mod pacing;
mod page;
mod path;
mod pipeline;
mod pool;
#[cfg(target_os = "linux")]
mod presenting;
mod presets;
#[cfg(target_os = "linux")]
mod recovery;
mod reference;
mod scene_files;
mod shaders;
mod shadow_maps;
mod skies;
mod snapshots;
mod sound;
mod stored;
mod study;
mod support;
mod tank;
mod textures;
mod theory;
mod trace;
mod transforms;
mod typesetting;
mod wave;
#[cfg(target_os = "linux")]
mod window;
