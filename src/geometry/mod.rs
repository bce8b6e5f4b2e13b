//! Cameras, shapes and sample patterns, in 64-bit floats. No GL here.

mod camera;
mod fit;
mod samples;
mod shapes;

pub use camera::{Lens, onlooker, orbit, pan, zoom};
pub use fit::Fit;
pub use samples::sample_offsets;
pub use shapes::{Corner, bounding_radius, clearance, placement, triangles};

pub type Vec3 = cgmath::Vector3<f64>;

/// Width and height in pixels, or columns and rows.
pub type Size = [u32; 2];
