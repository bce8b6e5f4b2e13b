//! Where an object stands, and how far it reaches.

use std::sync::Arc;

use cgmath::{ElementWise, InnerSpace, Matrix, Matrix3, Matrix4, SquareMatrix, Zero};

use super::transforms::rotation_by;
use super::world::{Object, Shape};
use crate::core::{Bvh, Vec3, linear_part, transformed};
use crate::io::{Image, Model};

/// An object with its model and its texture, if it has them.
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    /// Its place in the scene's list.
    pub index: usize,
    pub object: &'a Object,
    pub model: Option<&'a Arc<Model>>,
    pub texture: Option<&'a Arc<Image>>,
    /// What acts after its `position`: its `transforms` or `matrix`, and then its parents.
    pub outer: Matrix4<f64>,
}

/// No vector is stretched by more than this, by Gershgorin's theorem. It is exact if the columns are at right angles.
fn most_stretch(matrix: Matrix3<f64>) -> f64 {
    let squared = matrix.transpose() * matrix;
    let sums = [0, 1, 2].map(|column| (0..3).map(|row| squared[column][row].abs()).sum::<f64>());
    sums.into_iter().fold(0.0, f64::max).sqrt()
}

fn inverse(matrix: Matrix3<f64>) -> Matrix3<f64> {
    matrix.invert().expect("a scene whose matrix has no inverse is refused")
}

impl<'a> Instance<'a> {
    /// One that is in no scene yet.
    pub fn alone(object: &'a Object, model: Option<&'a Arc<Model>>) -> Self {
        Self { index: 0, object, model, texture: None, outer: object.outer_matrix() }
    }

    /// All of its matrix but `scale` and the translation.
    fn turn(&self) -> Matrix3<f64> {
        linear_part(&self.outer) * rotation_by(self.object.rotation)
    }

    /// Its own three axes in the world, of unit length. Only a shear keeps them from being at right angles.
    pub fn axes(&self) -> Matrix3<f64> {
        let turn = self.turn();
        Matrix3::from_cols(turn.x.normalize(), turn.y.normalize(), turn.z.normalize())
    }

    /// A length of its own space, in the units that `scale` multiplies.
    pub fn unit(&self) -> f64 {
        self.model.map_or(1.0, |model| model.unit)
    }

    fn stretch(&self) -> Vec3 {
        Vec3::from(self.object.scale) * self.unit()
    }

    /// The length in the world of one unit along each of its own axes.
    fn lengths(&self) -> Vec3 {
        let turn = self.turn();
        Vec3::from([0, 1, 2].map(|axis| turn[axis].magnitude() * self.stretch()[axis].abs()))
    }

    /// The matrix of a textbook: from the numbers in the scene or the model's file, to the world.
    pub fn model_matrix(&self) -> Matrix4<f64> {
        let [x, y, z] = self.object.scale;
        self.outer
            * Matrix4::from_translation(self.object.position.into())
            * Matrix4::from(rotation_by(self.object.rotation))
            * Matrix4::from_nonuniform_scale(x, y, z)
    }

    /// A point of its own space, as the scene or the model's file gives it.
    pub fn as_given(&self, point: Vec3) -> Vec3 {
        self.model.map_or(point, |model| model.centre + point * model.unit)
    }

    /// Where a point of its own space lies in the world.
    pub fn place_of(&self, point: Vec3) -> Vec3 {
        transformed(&self.model_matrix(), self.as_given(point))
    }

    /// The middle of its box.
    pub fn centre(&self) -> Vec3 {
        self.place_of(self.model.map_or(Vec3::zero(), |model| model.extent()[0]))
    }

    /// From its own space to the world, shifted so that `origin` is at zero.
    pub fn to_world(&self, origin: Vec3) -> Matrix4<f64> {
        let Vec3 { x, y, z } = self.stretch();
        Matrix4::from_translation(self.place_of(Vec3::zero()) - origin)
            * Matrix4::from(self.turn())
            * Matrix4::from_nonuniform_scale(x, y, z)
    }

    /// The reverse of [`Self::to_world`].
    pub fn to_object(&self, origin: Vec3) -> Matrix4<f64> {
        let Vec3 { x, y, z } = 1.0 / self.stretch();
        Matrix4::from_nonuniform_scale(x, y, z)
            * Matrix4::from(inverse(self.turn()))
            * Matrix4::from_translation(origin - self.place_of(Vec3::zero()))
    }

    /// Whether its axes differ from the world's.
    pub fn is_rotated(&self) -> bool {
        let turn = self.turn();
        turn != Matrix3::from_diagonal(turn.diagonal())
    }

    /// Half its size along its own axes, in the world's units. A plane has none.
    pub fn half_size(&self) -> Option<Vec3> {
        let half = match self.object.shape {
            Shape::Plane => return None,
            Shape::Quad => Vec3::new(1.0, 1.0, 0.0),
            _ => self.model.map_or(Vec3::new(1.0, 1.0, 1.0), |model| model.extent()[1]),
        };
        Some(half.mul_element_wise(self.lengths()))
    }

    /// From its centre to the middles of three faces of its box.
    fn half_axes(&self) -> Option<Matrix3<f64>> {
        Some(self.axes() * Matrix3::from_diagonal(self.half_size()?))
    }

    pub fn corners(&self) -> Option<[Vec3; 8]> {
        let (centre, half) = (self.centre(), self.half_axes()?);
        // Each bit of a corner's number picks a side along one axis.
        let sides =
            |bits: usize| Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
        Some(std::array::from_fn(|bits| centre + half * sides(bits)))
    }

    /// The least and the most that any of its points has of the dot product with `way`.
    pub fn span_along(&self, way: Vec3) -> Option<[f64; 2]> {
        let (middle, parts) = (self.centre().dot(way), self.half_axes()?.transpose() * way);
        let reach = match self.object.shape {
            Shape::Sphere => parts.magnitude(),
            _ => parts.x.abs() + parts.y.abs() + parts.z.abs(),
        };
        Some([middle - reach, middle + reach])
    }

    /// The radius of a ball round its centre that holds it.
    pub fn radius(&self) -> Option<f64> {
        let half = self.half_axes()?;
        if self.object.shape == Shape::Sphere {
            return Some(most_stretch(half));
        }
        let diagonals = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
            .map(|(y, z)| half * Vec3::new(1.0, y, z));
        diagonals.into_iter().map(Vec3::magnitude).reduce(f64::max)
    }

    /// The low and high corner of a box along the world's axes that holds it.
    pub fn bounds(&self) -> Option<[Vec3; 2]> {
        let (centre, half) = (self.centre(), self.half_axes()?);
        let extent = Vec3::from([0, 1, 2].map(|axis| {
            let parts = half.row(axis);
            if self.object.shape == Shape::Sphere {
                parts.magnitude()
            } else {
                parts.x.abs() + parts.y.abs() + parts.z.abs()
            }
        }));
        Some([centre - extent, centre + extent])
    }

    /// Another face that is this near to one of its own touches it. It is never enough to reach through it.
    pub fn touching_distance(&self) -> f64 {
        let half = self.half_size().unwrap_or(self.lengths());
        let sides =
            [half.x, half.y, half.z].map(|half| 2.0 * half).into_iter().filter(|&side| side > 0.0);
        (1e-5 * sides.clone().fold(0.0, f64::max)).min(sides.fold(f64::MAX, f64::min) / 8.0)
    }

    /// No point of its surface is nearer to `point` than this.
    pub fn clearance(&self, point: Vec3) -> f64 {
        let to_own = inverse(self.axes());
        self.clearance_along_axes(to_own * (point - self.centre())) / most_stretch(to_own)
    }

    fn clearance_along_axes(&self, point: Vec3) -> f64 {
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
    (boxes.len() > 16).then(|| Bvh::new(boxes.iter().map(|corners| corners.map(narrow)), false))
}
