//! Picking a vertex to follow, and dragging the corners of a triangle.

use cgmath::{InnerSpace, SquareMatrix, Zero};

use crate::core::{Size, Vec3, distance, rounded, snapped, transformed};
use crate::scene::{Edit, Instance, ResolvedScene, Scene, Shape, SpaceView, Stage, grid_of, key};

/// How near the pointer must be to a vertex, as a share of the picture's height.
const PICK_RADIUS: f64 = 0.03;

/// Each of these would be tested at every move of the pointer. A bigger model gives the corner of the pixel's triangle.
const MOST_TRIANGLES: usize = 100_000;

/// The edits that follow the vertex that shows near a pixel, if any does.
pub fn follow(
    scene: &Scene,
    world: &ResolvedScene,
    size: Size,
    pixel: [f64; 2],
) -> Option<Vec<Edit>> {
    let (pinhole, reach) = (scene.shown_pinhole(size), PICK_RADIUS * f64::from(size[1]));
    let space = SpaceView::of(scene, world, grid_of(scene, size).grid);
    let shown = |point: Vec3| space.as_ref().map_or(Some(point), |space| space.show(point));
    let is_near = |one: &Instance| {
        let corners =
            one.corners().into_iter().flatten().map(|corner| pinhole.project(shown(corner)?));
        let is_past = |(axis, sign): (usize, f64)| {
            corners.clone().all(|at| at.is_some_and(|at| sign * (at[axis] - pixel[axis]) > reach))
        };
        one.model.is_none_or(|model| model.triangles.len() <= MOST_TRIANGLES)
            && ![(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)].into_iter().any(is_past)
    };
    let candidates = world.instances().filter(is_near).filter_map(|one| {
        let to_world = one.to_world(Vec3::zero());
        // Of two that show side by side, the nearer to the eye wins.
        let cost = |vertex: Vec3| {
            let point = shown(transformed(&to_world, vertex))?;
            let gap =
                Some(distance(pinhole.project(point)?, pixel) / reach).filter(|&gap| gap < 1.0)?;
            Some(gap + 4.0 * pinhole.depth(point) / pinhole.distance)
        };
        Some((one, one.best_vertex(&scene.phong, cost)?))
    });
    let (instance, vertex) = candidates.min_by(|a, b| a.1.cost.total_cmp(&b.1.cost))?;
    let given =
        instance.as_given(vertex.position).map(|along| rounded(along, 1e-5 * instance.unit()));
    let camera = scene.camera.pinhole(size);
    let spot = camera
        .project(instance.place_of(vertex.position))
        .map(|at| camera.spot_at(at).map(|along| rounded(along.clamp(-9.0, 9.0), 1e-3)));
    let edits = [
        key!(inspect.show).to(true),
        key!(inspect.stage).to(Stage::Vertex),
        key!(inspect.object).to(Some(instance.index as u32)),
        key!(inspect.vertex).to(Some(given.into())),
    ];
    Some(edits.into_iter().chain(spot.map(|spot| key!(inspect.at).to(spot))).collect())
}

#[derive(Clone, Copy)]
pub struct VertexHandle {
    object: usize,
    corner: usize,
    /// In the world.
    pub place: Vec3,
}

/// Only the shape "triangle" has any.
pub fn handles(instance: Instance) -> Vec<VertexHandle> {
    let corners = (0..3).filter(|_| instance.object.shape == Shape::Triangle);
    let handle = |corner: usize| VertexHandle {
        object: instance.index,
        corner,
        place: instance.place_of(instance.object.vertices[corner].into()),
    };
    corners.map(handle).collect()
}

impl VertexHandle {
    /// It keeps its depth. On big pixels it `snaps` to their corners and centres, where the fill rule comes into play.
    pub fn moved_to(
        &self,
        scene: &Scene,
        world: &ResolvedScene,
        size: Size,
        pixel: [f64; 2],
        snaps: bool,
    ) -> Option<Edit> {
        let (instance, pinhole, fit) =
            (world.instance(self.object)?, scene.shown_pinhole(size), grid_of(scene, size));
        let is_on_grid = snaps && scene.show.pixels.is_some() && !scene.outside.show;
        let on_grid = [0, 1].map(|axis| snapped((pixel[axis] - fit.corner[axis]) / fit.scale, 0.5));
        let depth = pinhole.depth(self.place);
        let place =
            pinhole.unproject(if is_on_grid { fit.to_picture(on_grid) } else { pixel }, depth);
        let to_own = instance.model_matrix().invert()?;
        let step = (to_own * pinhole.right.extend(0.0)).magnitude()
            * pinhole.pixel_size(depth)
            * if is_on_grid { 1e-3 } else { 1.0 };
        let mut vertices = instance.object.vertices;
        vertices[self.corner] =
            transformed(&to_own, place).map(|along| rounded(along, step)).into();
        // On its way across the opposite edge, the triangle has no area for a moment.
        let [a, b, c] = vertices.map(Vec3::from);
        ((b - a).cross(c - a).magnitude() > step * step)
            .then(|| key!(objects[self.object].vertices).to(vertices))
    }
}
