//! Makes the normals that a file leaves out.

use cgmath::{InnerSpace, Zero};

use crate::core::{Triangle, Vec3};

/// Faces that meet more sharply than this, in degrees, keep their edge.
const CREASE: f64 = 40.0;

/// Round a vertex with more faces than this, each blends with only so many, to bound the time.
const MAX_NEIGHBOURS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Smoothing {
    ByAngle,
    Flat,
    /// An OBJ smoothing group: smooth within it, and sharp against any other.
    Group(u32),
}

/// Gives each corner without a normal the mean of its neighbouring faces', weighted by their angles.
pub fn fill_in(triangles: &mut [Triangle], smoothing: &[Smoothing]) {
    let mut bare: Vec<([u32; 3], u32)> = (0..)
        .zip(triangles.iter().flat_map(|triangle| &triangle.corners))
        .filter(|(_, corner)| corner.normal == [0.0; 3])
        // Adding 0 makes -0 and 0 the same place.
        .map(|(index, corner)| (corner.position.map(|along| (along + 0.0).to_bits()), index))
        .collect();
    bare.sort_unstable();

    let (crease, mut faces) = (CREASE.to_radians().cos(), Vec::new());
    for shared in bare.chunk_by(|a, b| a.0 == b.0) {
        faces.clear();
        faces.extend(shared.iter().filter_map(|&(_, index)| {
            let (triangle, corner) = (index as usize / 3, index as usize % 3);
            let [a, b, c] = [0, 1, 2].map(|turn| triangles[triangle].position((corner + turn) % 3));
            let facing = triangles[triangle].facing();
            (!facing.is_zero())
                .then(|| (triangle, corner, facing.normalize(), (b - a).angle(c - a).0))
        }));
        for &(triangle, corner, own, _) in &faces {
            let blends = |other: usize, normal: Vec3| match smoothing[triangle] {
                Smoothing::Flat => false,
                Smoothing::ByAngle => {
                    smoothing[other] == Smoothing::ByAngle && own.dot(normal) > crease
                }
                group => smoothing[other] == group && own.dot(normal) > -0.5,
            };
            let near = faces
                .iter()
                .step_by(faces.len().div_ceil(MAX_NEIGHBOURS))
                .filter(|face| blends(face.0, face.2));
            let mean = near
                .fold(own * 1e-9, |sum, &(_, _, normal, angle)| sum + normal * angle)
                .normalize();
            let normal = if mean.dot(own) > 0.05 { mean } else { own };
            triangles[triangle].corners[corner].normal = normal.map(|part| part as f32).into();
        }
    }
}
