//! The built-in model: a tube tied in a trefoil knot.

use std::f64::consts::TAU;
use std::sync::{Arc, LazyLock};

use cgmath::InnerSpace;

use super::builder::{Builder, Vertex};
use super::mesh::Model;
use super::normals::Smoothing;
use crate::core::Vec3;

const ALONG: u32 = 240;
const AROUND: u32 = 28;
const THICKNESS: f64 = 0.145;

/// It faces +Z and fits in the unit sphere.
pub fn knot() -> Arc<Model> {
    static KNOT: LazyLock<Arc<Model>> = LazyLock::new(|| {
        let mut builder = Builder::new("knot".as_ref());
        for (along, around) in
            (0..ALONG).flat_map(|along| (0..AROUND).map(move |around| (along, around)))
        {
            let corners =
                [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(du, dv)| vertex(along + du, around + dv));
            builder.face(&corners, 0, Smoothing::ByAngle).expect("the knot is within the limits");
        }
        builder.finish().expect("the knot has faces")
    });
    KNOT.clone()
}

fn vertex(along: u32, around: u32) -> Vertex {
    let path = |t: f64| {
        Vec3::new(
            t.sin() + 2.0 * (2.0 * t).sin(),
            2.0 * (2.0 * t).cos() - t.cos(),
            -(3.0 * t).sin(),
        ) * (1.0 - THICKNESS)
            / 3.0
    };
    let t = TAU * f64::from(along % ALONG) / f64::from(ALONG);
    let tangent = (path(t + 1e-4) - path(t - 1e-4)).normalize();
    // The path never runs along Z, so this frame never flips.
    let side = tangent.cross(Vec3::unit_z()).normalize();
    let (sin, cos) = (TAU * f64::from(around % AROUND) / f64::from(AROUND)).sin_cos();
    let normal = side * cos + tangent.cross(side) * sin;
    Vertex {
        position: (path(t) + normal * THICKNESS).into(),
        normal: normal.into(),
        // The tube is nine times as long as it is round.
        uv: [9.0 * along as f32 / ALONG as f32, around as f32 / AROUND as f32],
        ..Vertex::default()
    }
}
