//! The near and far planes that a scene is rasterised with.

use cgmath::{InnerSpace, Matrix};

use super::instance::Instance;
use super::resolved::ResolvedScene;
use super::world::Shape;
use crate::core::{ClipPlanes, Pinhole};

impl ResolvedScene {
    /// The camera's own, or else planes that cut nothing, in any units.
    pub fn clip_planes(&self, pinhole: &Pinhole) -> ClipPlanes {
        let camera = &self.scene.camera;
        let near = camera.near.unwrap_or_else(|| match pinhole.is_orthographic {
            true => -self.way_back_to_planes(pinhole),
            false => self.clear_depth(pinhole).min(camera.far.unwrap_or(f64::MAX) / 2.0),
        });
        let far = camera.far.unwrap_or_else(|| match pinhole.is_orthographic {
            true => 2.0 * self.farthest_depth(pinhole).max(pinhole.distance).max(near.abs()),
            false => f64::INFINITY,
        });
        ClipPlanes { near, far }
    }

    /// Nothing that has an end lies deeper than this.
    pub fn farthest_depth(&self, pinhole: &Pinhole) -> f64 {
        let depths =
            self.instances().filter_map(|one| Some(pinhole.depth(one.centre()) + one.radius()?));
        depths.fold(0.0, f64::max)
    }

    /// Parallel rays start on the eye's plane, and the lowest may start under an endless floor. This is how far back they
    /// must start to keep it whole. They stop short of anything that lies behind the eye.
    fn way_back_to_planes(&self, pinhole: &Pinhole) -> f64 {
        let [width, height] = pinhole.size.map(|side| f64::from(side) + 1.0);
        let corners = [[-1.0, -1.0], [width, -1.0], [-1.0, height], [width, height]]
            .map(|pixel| pinhole.ray(pixel).0 - pinhole.eye);
        let needed =
            self.instances().filter(|one| one.object.shape == Shape::Plane).flat_map(|plane| {
                let height = plane.to_object(pinhole.eye).row(1);
                let rise = height.truncate().dot(pinhole.forward);
                corners
                    .into_iter()
                    .filter(move |_| rise * height.w < 0.0)
                    .map(move |corner| height.dot(corner.extend(1.0)) / rise)
            });
        let behind = self.instances().filter_map(|one| {
            Some(pinhole.eye.dot(pinhole.forward) - one.span_along(pinhole.forward)?[1])
        });
        let free = behind.filter(|&gap| gap > 0.0).fold(1e3 * pinhole.distance, f64::min);
        (1.01 * needed.fold(0.0, f64::max)).min(0.99 * free)
    }

    /// The farthest near plane that cuts nothing. Depth is the more precise for it.
    fn clear_depth(&self, pinhole: &Pinhole) -> f64 {
        let nearest = |instance: Instance| {
            let reach =
                (instance.centre() - pinhole.eye).magnitude() + instance.radius().unwrap_or(0.0);
            // With the eye on a surface, or somewhere within a model, some cut is unavoidable.
            let least = if instance.model.is_some() { 1e-3 } else { 1e-5 } * reach;
            instance.clearance(pinhole.eye).max(least).max(1e-6 * pinhole.distance)
        };
        let distance = self.instances().map(nearest).reduce(f64::min).unwrap_or(1.0);
        // At the picture's corner, depth is least for a given distance.
        let [x, y] = pinhole.centre();
        0.9 * distance * pinhole.focal / pinhole.focal.hypot(x.hypot(y) + 1.0)
    }
}
