//! Geometrical optics in the tank's plane: the limit of its waves as they grow short.

mod bundle;
mod lens;
mod surfaces;
mod tracer;

pub use bundle::{Bundle, COLORS, Focus, TracedRays};
pub use lens::{Imaging, ParaxialLens};
pub use tracer::{Meeting, Ray, RayTracer};
