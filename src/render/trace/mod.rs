//! The ray tracer: Whitted's method, or path tracing.

mod area_lights;
mod explanation;
mod glass;
mod scene_data;
mod screen_bounds;
mod subtrees;
mod tiles;
mod tracer;

pub use explanation::{RayKind, RayTree, TracedRay};
pub use tracer::Tracer;
