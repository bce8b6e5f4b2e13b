//! The pinhole camera: between pixels and space, and the moves that the mouse makes.

use cgmath::{InnerSpace, Matrix3, Rad};

use super::{Fit, Size, Vec3};
use crate::scene::{Camera, Scene, View};

/// The image plane could stand anywhere; it is drawn this share of the way to the target.
const PANE: f64 = 0.4;

/// A camera with a picture size. Pixel coordinates count from the picture's top left corner, so
/// the centre of pixel (x, y) is (x + 0.5, y + 0.5).
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub eye: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
    /// The distance from the eye to the target.
    pub distance: f64,
    /// The distance from the eye to the image plane, in pixels.
    pub focal: f64,
    pub size: Size,
}

impl Lens {
    pub fn new(camera: &Camera, size: Size) -> Self {
        let eye = Vec3::from(camera.eye);
        let sight = Vec3::from(camera.target) - eye;
        let forward = sight.normalize();
        // Looking along `up` leaves "right" open. Taking -Z as up then is what tipping the default
        // camera over the top would give.
        let right = [
            Vec3::from(camera.up).normalize(),
            Vec3::unit_z() * forward.y.signum(),
            Vec3::unit_y(),
        ]
        .into_iter()
        .map(|up| forward.cross(up))
        .find(|right| right.magnitude() > 1e-9)
        .expect("nothing is parallel to both Z and Y")
        .normalize();
        let focal = f64::from(size[1]) / 2.0 / (camera.fov.to_radians() / 2.0).tan();
        Self {
            eye,
            right,
            up: right.cross(forward),
            forward,
            distance: sight.magnitude(),
            focal,
            size,
        }
    }

    /// The lens through which a scene's picture of this size is seen: the onlooker's in the outside
    /// view, and otherwise the camera's, allowing for the border round `show.pixels`.
    pub fn shown(scene: &Scene, size: Size) -> Self {
        if scene.is_seen_from_outside() {
            return Self::new(&onlooker(scene), size);
        }
        if let Some(camera) = super::Chart::camera(scene).filter(|_| scene.view == View::Wave) {
            return Self::new(camera, size);
        }
        let coarse = Self::new(&scene.camera, scene.show.pixels.unwrap_or(size));
        Self { focal: coarse.focal * Fit::new(coarse.size, size).scale, size, ..coarse }
    }

    /// A pixel's place on the image plane, as the outside view draws that.
    pub fn on_pane(&self, pixel: [f64; 2]) -> Vec3 {
        self.unproject(pixel, PANE * self.distance)
    }

    /// The pixel where the line from `from` through `through` crosses that plane, if it does.
    pub fn pane_pixel(&self, from: Vec3, through: Vec3) -> Option<[f64; 2]> {
        let share = (PANE * self.distance - self.depth(from)) / (through - from).dot(self.forward);
        self.project(from + (through - from) * share).filter(|_| share > 0.0)
    }

    /// Where a pixel's ray crosses the level y = `height`, if it does.
    pub fn on_level(&self, pixel: [f64; 2], height: f64) -> Option<Vec3> {
        let way = self.unproject(pixel, 1.0) - self.eye;
        let t = (height - self.eye.y) / way.y;
        (t.is_finite() && t > 0.0).then(|| self.eye + way * t)
    }

    /// The part of a line that lies in the picture or just round it.
    pub fn clip(&self, from: Vec3, to: Vec3) -> Option<[Vec3; 2]> {
        let [x, y] = self.centre().map(|half| self.forward * (half + 16.0) / self.focal);
        let sides =
            [x + self.right, x - self.right, y + self.up, y - self.up].map(|inward| (inward, 0.0));
        let mut ends = [from, to];
        for (inward, margin) in sides.into_iter().chain([(self.forward, 1e-3 * self.distance)]) {
            let [a, b] = ends.map(|end| (end - self.eye).dot(inward) - margin);
            if a < 0.0 && b < 0.0 {
                return None;
            } else if a < 0.0 || b < 0.0 {
                ends[usize::from(b < 0.0)] = ends[0] + (ends[1] - ends[0]) * (a / (a - b));
            }
        }
        Some(ends)
    }

    pub fn centre(&self) -> [f64; 2] {
        self.size.map(|side| f64::from(side) / 2.0)
    }

    /// The point that shows at `pixel` and lies `depth` ahead of the eye.
    pub fn unproject(&self, [x, y]: [f64; 2], depth: f64) -> Vec3 {
        let [centre_x, centre_y] = self.centre();
        let across = self.right * (x - centre_x) + self.up * (centre_y - y);
        self.eye + (self.forward + across / self.focal) * depth
    }

    /// How far `point` lies ahead of the eye.
    pub fn depth(&self, point: Vec3) -> f64 {
        (point - self.eye).dot(self.forward)
    }

    /// Where `point` shows, unless it is behind the eye.
    pub fn project(&self, point: Vec3) -> Option<[f64; 2]> {
        let ([x, y], depth, offset) = (self.centre(), self.depth(point), point - self.eye);
        let scale = self.focal / depth;
        (depth > 1e-9 * self.distance)
            .then(|| [x + offset.dot(self.right) * scale, y - offset.dot(self.up) * scale])
    }

    /// The pixel that holds a spot given as `inspect.at` gives it, or the nearest one.
    pub fn pixel_of_spot(&self, [u, v]: [f64; 2]) -> [u32; 2] {
        let [x, y] = self.centre();
        [((x + u * y) as u32).min(self.size[0] - 1), ((y - v * y) as u32).min(self.size[1] - 1)]
    }

    /// The reverse of [`Self::pixel_of_spot`], for any place in the picture.
    pub fn spot_at(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [centre_x, centre_y] = self.centre();
        [(x - centre_x) / centre_y, (centre_y - y) / centre_y]
    }
}

/// Swings the eye round the target: `yaw` about `up`, and `pitch` towards it, short of the poles.
pub fn orbit(camera: &Camera, yaw: f64, pitch: f64) -> Camera {
    let (lens, pole) = (Lens::new(camera, [1, 1]), Vec3::from(camera.up).normalize());
    let from_pole = (-lens.forward).angle(pole).0;
    let pitch = from_pole - (from_pole - pitch).clamp(0.01, std::f64::consts::PI - 0.01);
    let turn = Matrix3::from_axis_angle(pole, Rad(yaw))
        * Matrix3::from_axis_angle(lens.right, Rad(-pitch));
    let eye = Vec3::from(camera.target) - turn * lens.forward * lens.distance;
    Camera { eye: eye.into(), ..camera.clone() }
}

/// Multiplies the distance to the target.
pub fn zoom(camera: &Camera, factor: f64) -> Camera {
    let target = Vec3::from(camera.target);
    Camera { eye: (target + (Vec3::from(camera.eye) - target) * factor).into(), ..camera.clone() }
}

/// Slides the camera so that its target moves by so many pixels.
pub fn pan(camera: &Camera, size: Size, [x, y]: [f64; 2]) -> Camera {
    let lens = Lens::new(camera, size);
    let shift = (lens.up * y - lens.right * x) * lens.distance / lens.focal;
    Camera {
        eye: (lens.eye + shift).into(),
        target: (Vec3::from(camera.target) + shift).into(),
        ..camera.clone()
    }
}

/// The camera of the outside view. Unless the scene places it, it stands behind, beside and above
/// the scene's camera, where it sees both that and the front of its image plane.
pub fn onlooker(scene: &Scene) -> Camera {
    let lens = Lens::new(&scene.camera, [1, 1]);
    let middle = lens.eye + lens.forward * lens.distance * 0.58;
    let beside = middle + (lens.right * 1.1 + lens.up * 0.4 - lens.forward * 0.95) * lens.distance;
    Camera {
        eye: scene.outside.eye.unwrap_or(beside.into()),
        target: scene.outside.target.unwrap_or(middle.into()),
        up: scene.camera.up,
        fov: 40.0,
        ..Camera::default()
    }
}

/// The camera that an orbit moves, and its key in the scene.
pub fn steered(scene: &Scene) -> (&'static str, Camera) {
    match scene.view {
        _ if scene.is_seen_from_outside() => ("outside", onlooker(scene)),
        View::Wave => ("wave.camera", scene.wave.camera.clone()),
        _ => ("camera", scene.camera.clone()),
    }
}
