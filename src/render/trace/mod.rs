//! The ray tracer: Whitted's method, or path tracing.

mod area_lights;
mod explanation;
mod glass;
mod report;
mod scene_data;
mod screen_bounds;
mod subtrees;
mod tiles;
mod tracer;

pub use explanation::{RayTree, TracedRay};
pub use report::describe_rays;
pub use scene_data::SceneData;
pub use screen_bounds::ScreenBounds;
pub use tracer::{TracePass, Tracer};
