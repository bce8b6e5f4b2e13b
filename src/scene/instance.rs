//! Where an object stands, and how far it reaches.

use std::sync::Arc;

use cgmath::{Deg, ElementWise, InnerSpace, Matrix, Matrix3, Matrix4, Zero};

use super::world::{Object, Shape};
use crate::core::{Bvh, Vec3};
use crate::io::Model;

/// An object with its model, if it has one.
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    /// Its place in the scene's list.
    pub index: usize,
    pub object: &'a Object,
    pub model: Option<&'a Arc<Model>>,
}

impl Instance<'_> {
    pub fn turn(&self) -> Matrix3<f64> {
        let [x, y, z] = self.object.rotation.map(Deg);
        Matrix3::from_angle_z(z) * Matrix3::from_angle_y(y) * Matrix3::from_angle_x(x)
    }

    /// A length of its own space, in the units that `scale` multiplies.
    pub fn unit(&self) -> f64 {
        self.model.map_or(1.0, |model| model.unit)
    }

    fn stretch(&self) -> Vec3 {
        Vec3::from(self.object.scale) * self.unit()
    }

    pub fn centre(&self) -> Vec3 {
        let within = self.model.map_or(Vec3::zero(), |model| {
            model.centre.mul_element_wise(Vec3::from(self.object.scale))
        });
        Vec3::from(self.object.position) + self.turn() * within
    }

    /// From its own space to the world, shifted so that `origin` is at zero.
    pub fn to_world(&self, origin: Vec3) -> Matrix4<f64> {
        let Vec3 { x, y, z } = self.stretch();
        Matrix4::from_translation(self.centre() - origin)
            * Matrix4::from(self.turn())
            * Matrix4::from_nonuniform_scale(x, y, z)
    }

    /// The reverse of [`Self::to_world`].
    pub fn to_object(&self, origin: Vec3) -> Matrix4<f64> {
        let Vec3 { x, y, z } = 1.0 / self.stretch();
        Matrix4::from_nonuniform_scale(x, y, z)
            * Matrix4::from(self.turn().transpose())
            * Matrix4::from_translation(origin - self.centre())
    }

    /// Half its size along its own axes, in the world's units. A plane has none.
    pub fn half_size(&self) -> Option<Vec3> {
        let half = match self.object.shape {
            Shape::Plane => return None,
            Shape::Quad => Vec3::new(1.0, 1.0, 0.0),
            _ => self.model.map_or(Vec3::new(1.0, 1.0, 1.0), |model| model.half_size()),
        };
        Some(half.mul_element_wise(self.stretch().map(f64::abs)))
    }

    /// The radius of a ball round its centre that holds it.
    pub fn radius(&self) -> Option<f64> {
        self.half_size().map(|half| {
            if self.object.shape == Shape::Sphere {
                half.x.max(half.y).max(half.z)
            } else {
                half.magnitude()
            }
        })
    }

    /// The low and high corner of a box along the world's axes that holds it.
    pub fn bounds(&self) -> Option<[Vec3; 2]> {
        let (half, turn) = (self.half_size()?, self.turn());
        let extent = Vec3::from([0, 1, 2].map(|axis| {
            let parts = turn.row(axis).mul_element_wise(half);
            if self.object.shape == Shape::Sphere {
                parts.magnitude()
            } else {
                parts.x.abs() + parts.y.abs() + parts.z.abs()
            }
        }));
        Some([self.centre() - extent, self.centre() + extent])
    }

    /// Another face that is this near to one of its own touches it. It is never enough to reach through it.
    pub fn touching_distance(&self) -> f64 {
        let half = self.half_size().unwrap_or(self.stretch().map(f64::abs));
        let sides =
            [half.x, half.y, half.z].map(|half| 2.0 * half).into_iter().filter(|&side| side > 0.0);
        (1e-5 * sides.clone().fold(0.0, f64::max)).min(sides.fold(f64::MAX, f64::min) / 8.0)
    }

    /// No point of its surface is nearer to `point` than this.
    pub fn clearance(&self, point: Vec3) -> f64 {
        let point = self.turn().transpose() * (point - self.centre());
        let Some(half) = self.half_size() else { return point.y.abs() };
        let past = point.map(f64::abs) - half;
        let past = past.x.max(past.y).max(past.z);
        match self.object.shape {
            Shape::Sphere => {
                (point.div_element_wise(half).magnitude() - 1.0).abs()
                    * half.x.min(half.y).min(half.z)
            }
            Shape::Box => past.abs(),
            _ => past.max(0.0),
        }
    }
}

/// A tree over the bodies that have an end, in a world shifted to put `origin` at zero. For a few,
/// testing each is faster, and there is none.
pub fn object_tree(instances: &[Instance], origin: Vec3) -> Option<Bvh> {
    let boxes: Vec<_> = instances.iter().filter_map(Instance::bounds).collect();
    let narrow = |corner: Vec3| (corner - origin).map(|along| along as f32).into();
    (boxes.len() > 16).then(|| Bvh::new(boxes.iter().map(|corners| corners.map(narrow))))
}
