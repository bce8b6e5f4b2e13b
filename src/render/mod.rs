//! From a scene to pixels. Each of the four views has a folder, behind the interface in `view.rs`.

mod bvh_boxes;
mod display;
pub mod explain;
mod features;
mod film;
mod generated;
mod layouts;
mod lines;
mod model_buffers;
mod model_materials;
mod object_textures;
mod outside;
mod phong;
mod pool;
mod progressive;
mod resources;
mod scene_renderer;
mod shadow_atlases;
mod sky;
mod snapshot;
mod trace;
mod view;
mod views;
pub mod wave;
mod world;

pub use display::{Output, channel_scale};
pub use explain::{
    Detail, Explanation, Line, Microfacets, TextureLookup, explain, explain_inspected, figures,
    fixed, report,
};
pub use features::is_glass;
pub use generated::generate;
pub use layouts::{DepthRule, LEVEL_TINTS, LightShape, PoolPart, RayKind};
pub use lines::{AXIS_COLORS, WorldLine};
pub use phong::{Coverage, Fragment, ShadowTest, VertexPath};
pub use resources::GpuResources;
pub use scene_renderer::{ImageSpec, SceneRenderer, pane_size};
pub use trace::{RayTree, TracedRay};
pub use views::formulas;
pub use wave::{
    CellStep, Experiment, Finding, IntensityProfile, MAX_RECORDED_STEPS, Table, Tank, TheoryCheck,
    grid_warning, last_cycles, peaks, signal,
};
