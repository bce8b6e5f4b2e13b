//! The cameras that a scene is seen through, and the moves that the mouse makes.

use cgmath::{InnerSpace, Matrix3, Rad};

use super::edit::Edit;
use super::settings::Scene;
use super::tank_mapping::TankMapping;
use super::typed_key::Key;
use super::world::Camera;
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
        Pinhole::look_at(self.eye.into(), self.target.into(), self.up.into(), self.fov, rows, size)
    }
}

impl Scene {
    /// The lens through which a scene's picture of this size is seen: the onlooker's in the outside
    /// view, and otherwise the camera's, allowing for the border round `show.pixels`.
    pub fn shown_pinhole(&self, size: Size) -> Pinhole {
        if self.is_seen_from_outside() {
            return observer(self).pinhole(size);
        }
        if let Some(camera) = TankMapping::camera(self).filter(|_| self.view.shows_cells()) {
            return camera.pinhole(size);
        }
        let coarse = self.camera.pinhole(self.show.pixels.unwrap_or(size));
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
    let eye = Vec3::from(camera.target) - turn * pinhole.forward * pinhole.distance;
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
        eye: (pinhole.eye + shift).into(),
        target: (Vec3::from(camera.target) + shift).into(),
        ..camera.clone()
    }
}

/// The camera of the outside view. Unless the scene places it, it stands behind, beside and above
/// the scene's camera, where it sees both that and the front of its image plane.
pub fn observer(scene: &Scene) -> Camera {
    let pinhole = scene.camera.pinhole([1, 1]);
    let middle = pinhole.eye + pinhole.forward * pinhole.distance * 0.58;
    let beside = middle
        + (pinhole.right * 1.1 + pinhole.up * 0.4 - pinhole.forward * 0.95) * pinhole.distance;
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
