//! Cameras, shapes and sample patterns, in 64-bit floats. No GL here.

mod body;
mod bvh;
mod camera;
mod chart;
mod fit;
mod pose;
mod samples;
mod shapes;
mod triangle;

pub use body::Body;
pub use bvh::{Bvh, Node, object_tree};
pub use camera::{Lens, onlooker, orbit, pan, steered, zoom};
pub use chart::{Chart, TANK_SIDE};
pub use fit::Fit;
pub use pose::{Pose, clip, distance, straightened};
pub use samples::sample_offsets;
pub use shapes::{box_faces, triangles};
pub use triangle::Triangle;

pub type Vec3 = cgmath::Vector3<f64>;

/// Width and height in pixels, or columns and rows.
pub type Size = [u32; 2];

/// The unit vector along a surface that points away from `vector`, or any along it if none does.
pub fn tangent_away_from(normal: Vec3, vector: Vec3) -> Vec3 {
    use cgmath::InnerSpace;
    let along = |vector: Vec3| normal * vector.dot(normal) - vector;
    let choices = [vector, Vec3::unit_x(), Vec3::unit_y()].map(along);
    choices
        .into_iter()
        .find(|tangent| tangent.magnitude() > 1e-5)
        .unwrap_or(Vec3::unit_z())
        .normalize()
}
