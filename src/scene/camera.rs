//! The cameras that a scene is seen through, and the moves that the mouse makes.

use cgmath::{InnerSpace, Matrix3, Rad};

use super::edit::Edit;
use super::settings::Scene;
use super::study::Space;
use super::typed_key::Key;
use super::world::{Camera, Projection};
use crate::core::{Fit, Pinhole, Size, Vec3, rounded};
use crate::scene::key;

impl Camera {
    /// The edits that put the camera at `key` here, with no more digits than can be seen.
    pub fn placed_at(&self, key: &Key<Self>) -> Vec<Edit> {
        let height = (Vec3::from(self.target) - Vec3::from(self.eye)).magnitude()
            * (self.fov.to_radians() / 2.0).tan().min(1.0);
        let tidy = |point: [f64; 3]| point.map(|along| rounded(along, 2e-4 * height));
        vec![key.eye().to(tidy(self.eye)), key.target().to(tidy(self.target))]
    }

    pub fn pinhole(&self, size: Size) -> Pinhole {
        let rows = f64::from(size[1]).min(f64::from(size[0]) / self.least_aspect);
        let plain = Pinhole::look_at(
            self.eye.into(),
            self.target.into(),
            self.up.into(),
            self.fov,
            rows,
            size,
        );
        let distance = plain.distance * self.dolly_zoom;
        Pinhole {
            eye: plain.eye - plain.forward * (distance - plain.distance),
            distance,
            focal: plain.focal * self.dolly_zoom,
            is_orthographic: self.projection == Projection::Orthographic,
            ..plain
        }
    }
}

impl Scene {
    /// Where the shaders have the origin of the world.
    pub fn eye(&self) -> Vec3 {
        self.camera.pinhole([1, 1]).eye
    }

    /// The space that the outside view shows the scene in, if it is not just looking at the camera's rays.
    pub fn shown_space(&self) -> Option<Space> {
        self.outside.space.filter(|_| self.is_seen_from_outside())
    }

    /// The camera that the picture is seen through.
    pub fn shown_camera(&self) -> Camera {
        orbited_camera(self).1
    }

    /// Its lens for a picture of this size, allowing for the border round `show.pixels`.
    pub fn shown_pinhole(&self, size: Size) -> Pinhole {
        let is_whole = self.is_seen_from_outside() || self.view.shows_cells();
        let coarse =
            self.shown_camera().pinhole(self.show.pixels.filter(|_| !is_whole).unwrap_or(size));
        let scale = Fit::new(coarse.size, size).scale;
        Pinhole {
            focal: coarse.focal * scale,
            half_field: coarse.half_field * scale,
            size,
            ..coarse
        }
    }
}

/// Swings the eye round the target: `yaw` about `up`, and `pitch` towards it, short of the poles.
pub fn orbit(camera: &Camera, yaw: f64, pitch: f64) -> Camera {
    let (pinhole, pole) = (camera.pinhole([1, 1]), Vec3::from(camera.up).normalize());
    let from_pole = (-pinhole.forward).angle(pole).0;
    let pitch = from_pole - (from_pole - pitch).clamp(0.01, std::f64::consts::PI - 0.01);
    let turn = Matrix3::from_axis_angle(pole, Rad(yaw))
        * Matrix3::from_axis_angle(pinhole.right, Rad(-pitch));
    let eye =
        Vec3::from(camera.target) - turn * pinhole.forward * pinhole.distance / camera.dolly_zoom;
    Camera { eye: eye.into(), ..camera.clone() }
}

/// Multiplies the distance to the target.
pub fn zoom(camera: &Camera, factor: f64) -> Camera {
    let target = Vec3::from(camera.target);
    Camera { eye: (target + (Vec3::from(camera.eye) - target) * factor).into(), ..camera.clone() }
}

/// Slides the camera so that its target moves by so many pixels.
pub fn pan(camera: &Camera, size: Size, [x, y]: [f64; 2]) -> Camera {
    let pinhole = camera.pinhole(size);
    let shift = (pinhole.up * y - pinhole.right * x) * pinhole.distance / pinhole.focal;
    Camera {
        eye: (Vec3::from(camera.eye) + shift).into(),
        target: (Vec3::from(camera.target) + shift).into(),
        ..camera.clone()
    }
}

/// What the onlooker looks at, the axes that it is placed by, and the length that it counts in. A space of the
/// pipeline is shown level.
pub fn outside_frame(scene: &Scene) -> (Vec3, Matrix3<f64>, f64) {
    let pinhole = Camera { dolly_zoom: 1.0, ..scene.camera.clone() }.pinhole([1, 1]);
    let up = if scene.outside.space.is_some() {
        Vec3::from(scene.camera.up).normalize()
    } else {
        pinhole.up
    };
    let frame = Matrix3::from_cols(pinhole.right, up, pinhole.right.cross(up));
    (pinhole.eye + pinhole.forward * pinhole.distance * 0.58, frame, pinhole.distance)
}

/// The camera of the outside view. Unless the scene places it, it stands behind, beside and above
/// the scene's camera, where it sees both that and the front of its image plane.
pub fn observer(scene: &Scene) -> Camera {
    let (middle, frame, distance) = outside_frame(scene);
    let way = if scene.outside.space.is_some() { [1.25, 0.55, 0.62] } else { [1.1, 0.4, 0.95] };
    let beside = middle + frame * Vec3::from(way) * distance;
    Camera {
        eye: scene.outside.eye.unwrap_or(beside.into()),
        target: scene.outside.target.unwrap_or(middle.into()),
        up: scene.camera.up,
        fov: 40.0,
        least_aspect: scene.camera.least_aspect,
        ..Camera::default()
    }
}

/// The camera that an orbit moves, and its key in the scene.
pub fn orbited_camera(scene: &Scene) -> (Key<Camera>, Camera) {
    match scene.view {
        _ if scene.is_seen_from_outside() => (key!(outside).cast(), observer(scene)),
        view if view.shows_cells() => (key!(wave.camera), scene.wave.camera.clone()),
        _ => (key!(camera), scene.camera.clone()),
    }
}
