//! Vectors and sizes. Geometry on the CPU is in 64-bit floats.

use cgmath::{InnerSpace, Matrix3, Matrix4};

pub type Vec3 = cgmath::Vector3<f64>;

/// Width and height in pixels, or columns and rows.
pub type Size = [u32; 2];

/// The unit vector along a surface that points away from `vector`, or any along it if none does.
pub fn tangent_away_from(normal: Vec3, vector: Vec3) -> Vec3 {
    let along = |vector: Vec3| normal * vector.dot(normal) - vector;
    let choices = [vector, Vec3::unit_x(), Vec3::unit_y()].map(along);
    choices
        .into_iter()
        .find(|tangent| tangent.magnitude() > 1e-5)
        .unwrap_or(Vec3::unit_z())
        .normalize()
}

/// The longest side of a picture or a wave grid.
pub const MAX_SIDE: u32 = 8192;

/// Linear RGB.
pub type Rgb = [f64; 3];

/// The two axes of each face of the box, whose cross product points out of it.
pub fn box_faces() -> [(Vec3, Vec3); 6] {
    let (x, y, z) = (Vec3::unit_x(), Vec3::unit_y(), Vec3::unit_z());
    [(x, y), (y, x), (y, z), (z, y), (z, x), (x, z)]
}

/// An affine matrix without its translation.
pub fn linear_part(matrix: &Matrix4<f64>) -> Matrix3<f64> {
    Matrix3::from_cols(matrix.x.truncate(), matrix.y.truncate(), matrix.z.truncate())
}

/// Where a matrix takes a point, after the division by w.
pub fn transformed(matrix: &Matrix4<f64>, point: Vec3) -> Vec3 {
    let moved = matrix * point.extend(1.0);
    moved.truncate() / moved.w
}
