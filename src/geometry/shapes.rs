//! The built-in shapes: where an object stands, and its triangles.

use std::f64::consts::{PI, TAU};

use cgmath::{Deg, ElementWise, InnerSpace, Matrix, Matrix3, Matrix4};

use super::Vec3;
use crate::scene::{Object, Phong, Shape};

fn rotation(object: &Object) -> Matrix3<f64> {
    let [x, y, z] = object.rotation.map(Deg);
    Matrix3::from_angle_z(z) * Matrix3::from_angle_y(y) * Matrix3::from_angle_x(x)
}

/// From an object's own space to the world shifted so that `origin` is at zero, and back.
pub fn placement(object: &Object, origin: Vec3) -> (Matrix4<f64>, Matrix4<f64>) {
    let ([x, y, z], turn) = (object.scale, rotation(object));
    let shift = Vec3::from(object.position) - origin;
    let there = Matrix4::from_translation(shift)
        * Matrix4::from(turn)
        * Matrix4::from_nonuniform_scale(x, y, z);
    let back = Matrix4::from_nonuniform_scale(1.0 / x, 1.0 / y, 1.0 / z)
        * Matrix4::from(turn.transpose())
        * Matrix4::from_translation(-shift);
    (there, back)
}

/// The radius of a ball round the object's position that holds it. A plane has none.
pub fn bounding_radius(object: &Object) -> Option<f64> {
    let [x, y, z] = object.scale.map(f64::abs);
    match object.shape {
        Shape::Sphere => Some(x.max(y).max(z)),
        Shape::Quad => Some(x.hypot(y)),
        Shape::Box => Some(x.hypot(y).hypot(z)),
        Shape::Plane => None,
    }
}

/// No point of the object's surface is nearer to `point` than this.
pub fn clearance(object: &Object, point: Vec3) -> f64 {
    let half = Vec3::from(object.scale.map(f64::abs));
    let point = rotation(object).transpose() * (point - Vec3::from(object.position));
    let past = point.map(f64::abs) - half;
    match object.shape {
        Shape::Sphere => {
            (point.div_element_wise(half).magnitude() - 1.0).abs() * half.x.min(half.y).min(half.z)
        }
        Shape::Quad => past.x.max(past.y).max(point.z.abs()),
        Shape::Box => past.x.max(past.y).max(past.z).abs(),
        Shape::Plane => point.y.abs(),
    }
}

/// A triangle's corner, in the shape's own space.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
}

/// Three corners a triangle, anticlockwise from outside. A plane is endless and has none.
pub fn triangles(shape: Shape, detail: &Phong) -> Vec<[Corner; 3]> {
    let (x, y, z) = (Vec3::unit_x(), Vec3::unit_y(), Vec3::unit_z());
    let face = |across: Vec3, up: Vec3, lift: f64| {
        let normal = across.cross(up);
        sheet([detail.subdivisions; 2], |u, v| Corner {
            position: across * (2.0 * u - 1.0) + up * (2.0 * v - 1.0) + normal * lift,
            normal,
        })
    };
    match shape {
        Shape::Sphere => sheet([detail.segments, detail.segments / 2], |u, v| {
            // Exact at the seam and the poles, so that no crack opens there.
            let ring = (PI * v.min(1.0 - v)).sin();
            let (sin, cos) = (TAU * u.fract()).sin_cos();
            let position = Vec3::new(ring * sin, -(PI * v).cos(), ring * cos);
            Corner { position, normal: position }
        }),
        Shape::Quad => face(x, y, 0.0),
        Shape::Box => [(x, y), (y, x), (y, z), (z, y), (z, x), (x, z)]
            .into_iter()
            .flat_map(|(across, up)| face(across, up, 1.0))
            .collect(),
        Shape::Plane => Vec::new(),
    }
}

/// Cuts the surface `at(u, v)`, for u and v in 0..1, into two triangles a patch.
fn sheet([columns, rows]: [u32; 2], at: impl Fn(f64, f64) -> Corner) -> Vec<[Corner; 3]> {
    let at = |column: u32, row: u32| {
        at(f64::from(column) / f64::from(columns), f64::from(row) / f64::from(rows))
    };
    (0..rows)
        .flat_map(|row| (0..columns).map(move |column| (column, row)))
        .flat_map(|(u, v)| {
            [[at(u, v), at(u + 1, v), at(u + 1, v + 1)], [at(u, v), at(u + 1, v + 1), at(u, v + 1)]]
        })
        .filter(|[a, b, c]| a.position != b.position && b.position != c.position)
        .collect()
}
