//! What a ray meets, worked out on the CPU so that the pointer gets its answer at once. No picture is made so.

use cgmath::{InnerSpace, Matrix, Zero};

use super::instance::Instance;
use super::resolved::ResolvedScene;
use super::world::Shape;
use crate::core::{Triangle, Vec3};

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// The object's place in the scene's list.
    pub index: usize,
    /// The hit lies at `origin + t * direction`.
    pub t: f64,
    /// A unit vector, on the side that the ray comes from.
    pub normal: Vec3,
}

impl ResolvedScene {
    /// The nearest hit on each object that the ray meets, the nearest first.
    pub fn cast(
        &self,
        origin: Vec3,
        direction: Vec3,
        wanted: impl Fn(&Instance) -> bool,
    ) -> Vec<Hit> {
        let mut hits = Vec::from_iter(
            self.instances().filter(wanted).filter_map(|one| one.hit(origin, direction)),
        );
        hits.sort_by(|a, b| a.t.total_cmp(&b.t));
        hits
    }
}

impl Instance<'_> {
    fn hit(&self, origin: Vec3, direction: Vec3) -> Option<Hit> {
        let to_object = self.to_object(origin);
        let (o, d) = (to_object.w.truncate(), (to_object * direction.extend(0.0)).truncate());
        let (t, normal) = match self.object.shape {
            Shape::Sphere => sphere(o, d),
            Shape::Box => block(o, d, Vec3::new(1.0, 1.0, 1.0)),
            Shape::Quad => block(o, d, Vec3::new(1.0, 1.0, 0.0)),
            Shape::Plane => Some((-o.y / d.y, Vec3::unit_y())),
            Shape::Triangle | Shape::Knot | Shape::Bricks | Shape::Model => {
                let model = self.model?;
                let [middle, half] = model.extent();
                block(o - middle, d, half * 1.001)?;
                let hits = model.triangles.iter().filter_map(|one| triangle(one, o, d));
                hits.min_by(|a, b| a.0.total_cmp(&b.0))
            }
        }?;
        let normal = (to_object.transpose() * normal.extend(0.0)).truncate().normalize();
        let normal = normal * -normal.dot(direction).signum();
        (t > 0.0 && t.is_finite()).then_some(Hit { index: self.index, t, normal })
    }
}

fn sphere(o: Vec3, d: Vec3) -> Option<(f64, Vec3)> {
    let nearest = -o.dot(d) / d.dot(d);
    let half_chord = ((1.0 - (o + d * nearest).magnitude2()) / d.dot(d)).sqrt();
    let t = [nearest - half_chord, nearest + half_chord].into_iter().find(|&t| t > 0.0)?;
    Some((t, o + d * t))
}

/// A box from `-half` to `half`.
fn block(o: Vec3, d: Vec3, half: Vec3) -> Option<(f64, Vec3)> {
    let face = |axis: usize, side: f64| {
        let mut normal = Vec3::zero();
        normal[axis] = 1.0;
        ((side * half[axis] * d[axis].signum() - o[axis]) / d[axis], normal)
    };
    let by_distance = |a: &(f64, Vec3), b: &(f64, Vec3)| a.0.total_cmp(&b.0);
    let entry = (0..3).map(|axis| face(axis, -1.0)).max_by(by_distance)?;
    let exit = (0..3).map(|axis| face(axis, 1.0)).min_by(by_distance)?;
    [entry, exit].into_iter().find(|(t, _)| *t > 0.0 && entry.0 <= exit.0)
}

/// Möller and Trumbore's test.
fn triangle(triangle: &Triangle, o: Vec3, d: Vec3) -> Option<(f64, Vec3)> {
    let [a, b, c] = [0, 1, 2].map(|corner| triangle.position(corner));
    let (normal, across) = (triangle.facing(), (o - a).cross(d));
    let [u, v, t] = [(c - a).dot(across), -(b - a).dot(across), (o - a).dot(normal)]
        .map(|x| x / -d.dot(normal));
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && t > 0.0).then_some((t, normal))
}
