//! Fits each light's shadow maps to the scene.
//!
//! A distant light looks one way, and a point light through each face of a cube. A map takes only the part of that
//! view where something can cast a shadow. Where that is far larger than what the camera looks at, finer maps
//! are nested in it, round the camera's target.

use cgmath::{InnerSpace, Matrix, Matrix3, Matrix4, SquareMatrix, Vector4, Zero};

use super::instance::Instance;
use super::resolved::ResolvedScene;
use super::world::{Place, Shape};
use crate::core::{Pinhole, Vec3, tangent_away_from};

/// This share of a map's half-width is only there for the filter to reach into.
pub const SHADOW_BORDER: f64 = 0.04;

/// The radii that nested maps cover, in half-heights of the picture at the target.
const NESTED: [f64; 3] = [32.0, 8.0, 2.2];

/// The camera of one shadow map.
#[derive(Clone, Debug, PartialEq)]
pub struct LightView {
    pub light: usize,
    pub to_clip: Matrix4<f64>,
    /// The light, as a homogeneous point.
    pub eye: Vector4<f64>,
    pub axis: Vec3,
    /// The map's width where clip w is 1.
    pub width: f64,
    /// The values of `axis · point` that the map holds as 0 and as 1.
    pub depths: [f64; 2],
}

/// The low and the high end of a light's x, and of its y.
type Window = [[f64; 2]; 2];

fn side_of(window: Window) -> f64 {
    (window[0][1] - window[0][0]).max(window[1][1] - window[1][0])
}

fn overlap(a: Window, b: Window) -> Option<Window> {
    let both = [0, 1].map(|axis| [a[axis][0].max(b[axis][0]), a[axis][1].min(b[axis][1])]);
    both.iter().all(|[low, high]| low <= high).then_some(both)
}

fn union(a: Window, b: Window) -> Window {
    [0, 1].map(|axis| [a[axis][0].min(b[axis][0]), a[axis][1].max(b[axis][1])])
}

/// One way that a light looks.
struct Face {
    eye: Vector4<f64>,
    /// Right, up and forward.
    axes: Matrix3<f64>,
}

impl Face {
    fn is_distant(&self) -> bool {
        self.eye.w == 0.0
    }

    /// What a box covers.
    fn window_of(&self, corners: [Vec3; 8]) -> Option<Window> {
        const WHOLE: Window = [[-1.0, 1.0]; 2];
        let seen = corners
            .map(|corner| self.axes.transpose() * (corner - self.eye.truncate() * self.eye.w));
        let round = |points: [Vec3; 8]| {
            points.into_iter().map(|point| [[point.x; 2], [point.y; 2]]).reduce(union)
        };
        let is_aside =
            |(axis, sign): (usize, f64)| seen.iter().all(|point| sign * point[axis] >= point.z);
        match () {
            _ if self.is_distant() => round(seen),
            _ if seen.iter().all(|point| point.z > 0.0) => {
                overlap(round(seen.map(|point| point / point.z))?, WHOLE)
            }
            _ if seen.iter().all(|point| point.z <= 0.0) => None,
            _ => (![(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)].into_iter().any(is_aside))
                .then_some(WHOLE),
        }
    }

    fn view(&self, light: usize, window: Window, [least, most]: [f64; 2]) -> LightView {
        let half = side_of(window) / 2.0 / (1.0 - 1.01 * SHADOW_BORDER);
        let origin = self.eye.truncate() * self.eye.w;
        let [x, y, z] = [0, 1, 2].map(|axis| self.axes[axis].extend(-self.axes[axis].dot(origin)));
        let w = if self.is_distant() { Vector4::unit_w() } else { z };
        let [x, y] = [(x, window[0]), (y, window[1])]
            .map(|(row, [low, high])| (row - w * (low + high) / 2.0) / half);
        // The shader writes its own depths, so z only has to clip what is behind the light.
        let z = if self.is_distant() {
            Vector4::zero()
        } else {
            w / 2.0 - Vector4::unit_w() * 1e-5 * (most + z.w)
        };
        let least = if self.is_distant() { least } else { least.max(self.axes.z.dot(origin)) };
        let spare =
            0.02 * (most - least) + 1e-3 * half * if self.is_distant() { 1.0 } else { most + w.w };
        LightView {
            light,
            to_clip: Matrix4::from_cols(x, y, z, w).transpose(),
            eye: self.eye,
            axis: self.axes.z,
            width: 2.0 * half,
            depths: [least - spare, most + spare],
        }
    }
}

impl LightView {
    /// Times a homogeneous point, this gives the depth that the map holds.
    pub fn to_depth(&self) -> Vector4<f64> {
        let [low, high] = self.depths;
        self.axis.extend(-low) / (high - low)
    }

    pub fn may_see(&self, instance: &Instance) -> bool {
        let Some(corners) = instance.corners() else { return false };
        let clip = corners.map(|corner| self.to_clip * corner.extend(1.0));
        let is_aside =
            |(axis, sign): (usize, f64)| clip.iter().all(|point| sign * point[axis] > point.w);
        ![(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)].into_iter().any(is_aside)
    }
}

fn homogeneous(place: Place) -> Vector4<f64> {
    match place {
        Place::At(position) => Vec3::from(position).extend(1.0),
        Place::Towards(way) => Vec3::from(way).normalize().extend(0.0),
    }
}

impl ResolvedScene {
    /// Light by light, and the finest first.
    pub fn light_views(&self, camera: &Pinhole) -> Vec<LightView> {
        let solids =
            Vec::from_iter(self.instances().filter(|one| one.object.shape != Shape::Plane));
        let target = camera.unproject(camera.centre(), camera.distance);
        let half_view = camera.half_field * camera.pixel_size(camera.distance);
        let mut views = Vec::new();
        for (light, eye) in
            self.scene.lights.iter().map(|light| homogeneous(light.place())).enumerate()
        {
            let casters = Vec::from_iter(
                solids.iter().filter(|one| self.may_cast(one, eye)).filter_map(Instance::corners),
            );
            let middle = casters.iter().flatten().sum::<Vec3>() / (8 * casters.len().max(1)) as f64;
            for face in faces_of(eye, middle) {
                let Some(whole) =
                    casters.iter().filter_map(|&corners| face.window_of(corners)).reduce(union)
                else {
                    continue;
                };
                let mut windows = Vec::from_iter((side_of(whole) > 0.0).then_some(whole));
                for radius in NESTED {
                    let sides = |bits: usize| {
                        Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }))
                    };
                    let cube = std::array::from_fn(|bits| {
                        target + face.axes * sides(bits) * radius * half_view
                    });
                    let is_finer = |window: &Window| {
                        windows.last().is_some_and(|&last| {
                            (1e-6..0.5).contains(&(side_of(*window) / side_of(last)))
                        })
                    };
                    let finer =
                        face.window_of(cube).and_then(|near| overlap(near, whole)).filter(is_finer);
                    windows.extend(finer);
                }
                let spans = solids.iter().filter_map(|one| one.span_along(face.axes.z));
                let depths = spans
                    .fold([f64::MAX, f64::MIN], |[a, b], [low, high]| [a.min(low), b.max(high)]);
                views.extend(
                    windows.into_iter().rev().map(|window| face.view(light, window, depths)),
                );
            }
        }
        views
    }

    /// A floor or a wall casts no shadow if the light and all else lie on one side of it.
    fn may_cast(&self, instance: &Instance, light: Vector4<f64>) -> bool {
        let Some(normals) = instance
            .axes()
            .invert()
            .filter(|_| matches!(instance.object.shape, Shape::Box | Shape::Quad))
        else {
            return true;
        };
        let slack = 0.01 * instance.radius().unwrap_or(0.0);
        let has_all_in_front = |normal: Vec3| {
            let face = instance.span_along(normal).map_or(0.0, |[_, high]| high);
            let is_in_front = |other: Instance| {
                let slack = slack.min(0.05 * other.radius().unwrap_or(0.0));
                other.index == instance.index
                    || other.span_along(normal).is_some_and(|[low, _]| low > face - slack)
            };
            normal.extend(-face).dot(light) > 0.0 && self.instances().all(is_in_front)
        };
        !(0..3)
            .map(|axis| normals.row(axis).normalize())
            .any(|normal| has_all_in_front(normal) || has_all_in_front(-normal))
    }

    /// An endless plane is in no map. It hides a light from all that a camera on its other side sees.
    pub fn is_hidden_by_a_plane(&self, place: Place, camera: &Pinhole) -> bool {
        self.instances().filter(|one| one.object.shape == Shape::Plane).any(|plane| {
            let height = plane.to_object(Vec3::zero()).row(1);
            height.dot(homogeneous(place)) * height.dot(camera.eye.extend(1.0)) < 0.0
        })
    }
}

/// The first looks towards `middle`.
fn faces_of(eye: Vector4<f64>, middle: Vec3) -> Vec<Face> {
    let way = Some((middle * eye.w - eye.truncate()).normalize()).filter(|way| way.x.is_finite());
    let forward = way.unwrap_or(-Vec3::unit_y());
    let up = -tangent_away_from(forward, Vec3::unit_y());
    let right = forward.cross(up);
    let all =
        [(forward, up), (right, up), (-right, up), (up, -forward), (-up, forward), (-forward, up)];
    let face = |(forward, up): (Vec3, Vec3)| Face {
        eye,
        axes: Matrix3::from_cols(forward.cross(up), up, forward),
    };
    all.into_iter().take(if eye.w == 0.0 { 1 } else { 6 }).map(face).collect()
}
