//! The triangles of the built-in shapes.

use std::borrow::Cow;
use std::f64::consts::{PI, TAU};

use super::instance::Instance;
use super::rendering::Phong;
use super::world::Shape;
use crate::core::{Triangle, Vec3, box_faces};

/// A triangle's corner, in the shape's own space.
#[derive(Clone, Copy, Debug)]
struct Corner {
    position: Vec3,
    normal: Vec3,
}

impl Instance<'_> {
    /// Of the vertices that the rasteriser draws, the one that costs least. `cost` takes a point of its own space.
    pub fn best_vertex(
        &self,
        detail: &Phong,
        cost: impl Fn(Vec3) -> Option<f64>,
    ) -> Option<FoundVertex> {
        let triangles: Cow<[Triangle]> = self.model.map_or_else(
            || tessellate(self.object.shape, detail).into(),
            |model| (&model.triangles).into(),
        );
        let positions =
            triangles.iter().flat_map(|triangle| [0, 1, 2].map(|corner| triangle.position(corner)));
        let found = (0..).zip(positions).filter_map(|(number, position)| {
            Some(FoundVertex { number, position, cost: cost(position)? })
        });
        found.min_by(|a, b| a.cost.total_cmp(&b.cost))
    }
}

pub struct FoundVertex {
    /// Three times its triangle's, and its corner's.
    pub number: u32,
    pub position: Vec3,
    pub cost: f64,
}

/// A plane is endless and has none, and a model has its own.
pub fn tessellate(shape: Shape, detail: &Phong) -> Vec<Triangle> {
    let face = |across: Vec3, up: Vec3, lift: f64| {
        let normal = across.cross(up);
        grid([detail.subdivisions; 2], |u, v| Corner {
            position: across * (2.0 * u - 1.0) + up * (2.0 * v - 1.0) + normal * lift,
            normal,
        })
    };
    match shape {
        Shape::Sphere => grid([detail.segments, detail.segments / 2], |u, v| {
            // Exact at the seam and the poles, so that no crack opens there.
            let ring = (PI * v.min(1.0 - v)).sin();
            let (sin, cos) = (TAU * u.fract()).sin_cos();
            let position = Vec3::new(ring * sin, -(PI * v).cos(), ring * cos);
            Corner { position, normal: position }
        }),
        Shape::Quad => face(Vec3::unit_x(), Vec3::unit_y(), 0.0),
        Shape::Box => {
            box_faces().into_iter().flat_map(|(across, up)| face(across, up, 1.0)).collect()
        }
        Shape::Plane | Shape::Triangle | Shape::Knot | Shape::Bricks | Shape::Model => Vec::new(),
    }
}

/// Cuts the surface `at(u, v)`, for u and v in 0..1, into two triangles a patch.
fn grid([columns, rows]: [u32; 2], at: impl Fn(f64, f64) -> Corner) -> Vec<Triangle> {
    let at = |column: u32, row: u32| {
        at(f64::from(column) / f64::from(columns), f64::from(row) / f64::from(rows))
    };
    (0..rows)
        .flat_map(|row| (0..columns).map(move |column| (column, row)))
        .flat_map(|(u, v)| {
            [[at(u, v), at(u + 1, v), at(u + 1, v + 1)], [at(u, v), at(u + 1, v + 1), at(u, v + 1)]]
        })
        .filter(|[a, b, c]| a.position != b.position && b.position != c.position)
        .map(|corners| {
            let mut triangle = Triangle::default();
            for (index, corner) in corners.into_iter().enumerate() {
                triangle.set_corner(index, corner.position, corner.normal, [0.0; 2], None);
            }
            triangle
        })
        .collect()
}
