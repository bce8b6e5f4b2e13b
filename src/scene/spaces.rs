//! The scene in each space of the pipeline, and between two of them, as the outside view shows it.
//!
//! Each space is moved, turned and scaled to fill the onlooker's picture. Clip space is shown without its w, and from
//! there on z is drawn pointing away, so that the scene is not mirrored.

use cgmath::{
    InnerSpace, Matrix, Matrix3, Matrix4, Quaternion, SquareMatrix, Vector4, VectorSpace, Zero,
};

use super::camera::{observer, outside_frame};
use super::resolved::{InSpace, ResolvedScene};
use super::settings::Scene;
use super::study::Space;
use super::view::View;
use crate::core::{ClipPlanes, Pinhole, Size, Vec3, linear_part, tangent_away_from, transformed};

/// The radius that the frustum is shown with, in distances from the eye to the target.
const RADIUS: f64 = 0.6;

/// A space as it is shown.
#[derive(Clone, Copy)]
struct Shown {
    from_world: Matrix4<f64>,
    /// Its origin and the tips of its three axes.
    axes: [Vec3; 4],
}

pub struct SpaceView {
    /// The nearer of the two that it lies between.
    pub space: Space,
    pub camera: Pinhole,
    pub planes: ClipPlanes,
    /// From the world to where it is shown.
    pub from_world: Matrix4<f64>,
    pub axes: [Vec3; 4],
    /// Where the frustum's corners are shown: the near four anticlockwise from the bottom left, and then the far four.
    pub frustum: [Vec3; 8],
    /// What the frustum fills.
    pub ball: (Vec3, f64),
    /// From 1 to 0: how much shows of what is clipped. It is gone before the division by w.
    pub clipped_share: f64,
    /// A frustum with no far plane is drawn to this depth.
    drawn_far: f64,
}

impl SpaceView {
    /// For a camera whose picture has `size`.
    pub fn of(scene: &Scene, resolved: &ResolvedScene, size: Size) -> Option<Self> {
        let (from, camera) = (scene.shown_space()?, scene.camera.pinhole(size));
        let (to, share) =
            (*Space::ALL.get(from as usize + 1).unwrap_or(&from), scene.outside.morph);
        let planes = resolved.clip_planes(&camera);
        let fair =
            resolved.farthest_depth(&camera).clamp(1.3 * camera.distance, 3.0 * camera.distance);
        let drawn_far =
            if planes.far.is_finite() { planes.far } else { fair.max(2.0 * planes.near) };
        let (middle, _, distance) = outside_frame(scene);
        let divided = (from as usize as f64 + share - Space::Clip as usize as f64).clamp(0.0, 1.0);
        let mut view = Self {
            space: if share < 0.5 { from } else { to },
            camera,
            planes,
            from_world: Matrix4::identity(),
            axes: [Vec3::zero(); 4],
            frustum: [Vec3::zero(); 8],
            ball: (middle, RADIUS * distance),
            clipped_share: (1.0 - 4.0 * divided).max(0.0),
            drawn_far,
        };
        let [a, b] = [from, to].map(|space| view.shown(space, scene, resolved));
        view.from_world = match from {
            Space::Model | Space::World => {
                turned_between(&a.from_world, &b.from_world, share, scene.camera.target.into())
            }
            _ => a.from_world.lerp(b.from_world, share),
        };
        view.axes = std::array::from_fn(|point| a.axes[point].lerp(b.axes[point], share));
        view.frustum = view.corners(&view.from_world, divided);
        Some(view)
    }

    /// The frustum's corners under a matrix. As the scene is `divided` by w, infinity comes into sight.
    fn corners(&self, matrix: &Matrix4<f64>, divided: f64) -> [Vec3; 8] {
        let [width, height] = self.camera.size.map(f64::from);
        let nearness = if self.planes.far.is_finite() { 1.0 } else { 1.0 - divided };
        std::array::from_fn(|corner| {
            let (origin, way) = self
                .camera
                .ray([[0.0, height], [width, height], [width, 0.0], [0.0, 0.0]][corner % 4]);
            let (depth, w) =
                if corner < 4 { (self.planes.near, 1.0) } else { (self.drawn_far, nearness) };
            let moved = matrix * (origin * w + way * depth).extend(w);
            moved.truncate() / moved.w
        })
    }

    /// From the world, shifted so that `origin` is at zero.
    pub fn to_clip(&self, origin: Vec3) -> Matrix4<f64> {
        self.camera.projection(self.planes) * self.camera.view(origin)
    }

    fn shown(&self, space: Space, scene: &Scene, resolved: &ResolvedScene) -> Shown {
        let subject = scene.inspect.object.and_then(|index| resolved.instance(index as usize));
        let subject = subject.or_else(|| resolved.instances().find(|one| one.radius().is_some()));
        let to_clip = self.to_clip(Vec3::zero());
        let [width, height] = self.camera.size.map(f64::from);
        let away = Matrix4::from_nonuniform_scale(1.0, 1.0, -1.0);
        let without_w =
            Matrix4::from_cols(to_clip.row(0), to_clip.row(1), to_clip.row(2), Vector4::unit_w())
                .transpose();
        let to_space = match space {
            Space::Model => {
                subject.and_then(|one| one.model_matrix().invert()).unwrap_or(Matrix4::identity())
            }
            Space::World => Matrix4::identity(),
            Space::View => self.camera.view(Vec3::zero()),
            Space::Clip => away * without_w,
            Space::Ndc => away * to_clip,
            Space::Window => Matrix4::from_nonuniform_scale(width / height, 1.0, -0.4) * to_clip,
        };
        // With w = 1 at the target, a blend of two such matrices moves evenly.
        let to_space = to_space / (to_space * Vec3::from(scene.camera.target).extend(1.0)).w;

        let (points, margin) = match subject
            .and_then(|one| one.corners())
            .filter(|_| space == Space::Model)
        {
            Some(corners) => (corners.map(|corner| transformed(&to_space, corner)), 2.8),
            None if space >= Space::Ndc => {
                (self.corners(&to_space, 1.0), if space == Space::Ndc { 1.55 } else { 1.3 })
            }
            None => (self.corners(&to_space, 0.0), if space == Space::Clip { 1.25 } else { 1.0 }),
        };
        let centre = points.iter().sum::<Vec3>() / 8.0;
        let radius =
            margin * points.iter().map(|&point| (point - centre).magnitude()).fold(0.0, f64::max);
        let level =
            if space == Space::World { Matrix3::identity() } else { outside_frame(scene).1 };
        let fit = Matrix4::from_translation(self.ball.0)
            * Matrix4::from(level * (self.ball.1 / radius))
            * Matrix4::from_translation(-centre);

        let (origin, lengths) = match space {
            Space::Window => {
                (Vec3::new(-width / height, 1.0, 0.4), [2.3 * width / height, -2.5, -1.2])
            }
            Space::Ndc => (Vec3::zero(), [1.45, 1.45, -1.45]),
            Space::Clip => (Vec3::zero(), [1.0, 1.0, -1.0].map(|way| 0.3 * way * radius)),
            Space::Model => (Vec3::zero(), [0.5 * radius; 3]),
            _ => (Vec3::zero(), [0.3 * radius; 3]),
        };
        let tips = [0, 1, 2].map(|axis| origin + Matrix3::identity()[axis] * lengths[axis]);
        Shown {
            from_world: fit * to_space,
            axes: [origin, tips[0], tips[1], tips[2]].map(|point| transformed(&fit, point)),
        }
    }

    /// Where a point of the world is shown, unless the division by w has done away with it.
    pub fn show(&self, point: Vec3) -> Option<Vec3> {
        let moved = self.from_world * point.extend(1.0);
        (moved.w > 1e-6).then(|| moved.truncate() / moved.w)
    }

    /// Where the rays meet, while that is in sight.
    pub fn shown_eye(&self) -> Option<Vec3> {
        self.show(self.camera.eye)
            .filter(|_| self.clipped_share > 0.0 && !self.camera.is_orthographic)
    }

    /// An endless plane is drawn this far round the eye.
    pub fn reach(&self) -> f64 {
        if self.planes.far.is_infinite() && self.clipped_share < 1.0 {
            100.0 * self.drawn_far
        } else {
            4.0 * self.drawn_far
        }
    }

    /// The scene as the onlooker's rasteriser draws it.
    pub fn scene_of(self, scene: &Scene, resolved: &ResolvedScene) -> ResolvedScene {
        let mut seen = resolved.seen_from(observer(scene));
        seen.scene.view = View::Phong;
        seen.scene.objects.iter_mut().for_each(|object| (object.mirror, object.glass) = (0.0, 0.0));
        let origin = seen.scene.eye();
        let shift = Matrix4::from_translation(origin);
        seen.space = Some(InSpace {
            camera: self.camera,
            from_world: Matrix4::from_translation(-origin) * self.from_world * shift,
            to_clip: self.to_clip(origin),
            ball: (self.ball.0 - origin, self.ball.1),
            clipped_share: self.clipped_share,
            reach: self.reach(),
        });
        seen
    }
}

/// A blend of two affine matrices that turns, and does not shrink on the way.
fn turned_between(a: &Matrix4<f64>, b: &Matrix4<f64>, share: f64, pivot: Vec3) -> Matrix4<f64> {
    let split = |matrix: &Matrix4<f64>| {
        let linear = linear_part(matrix);
        let x = linear.x.normalize();
        let y = -tangent_away_from(x, linear.y.normalize());
        let turn = Matrix3::from_cols(x, y, x.cross(y));
        (Quaternion::from(turn), turn.transpose() * linear, transformed(matrix, pivot))
    };
    let (from, to) = (split(a), split(b));
    Matrix4::from_translation(from.2.lerp(to.2, share))
        * Matrix4::from(Matrix3::from(from.0.slerp(to.0, share)) * from.1.lerp(to.1, share))
        * Matrix4::from_translation(-pivot)
}
