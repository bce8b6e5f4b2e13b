//! The pinhole camera: between pixels and space.

use cgmath::{InnerSpace, Matrix, Matrix3, Matrix4};

use super::vector::{Size, Vec3};

/// The image plane could stand anywhere; it is drawn this share of the way to the target.
const PANE: f64 = 0.4;

/// A camera with a picture size. Pixel coordinates count from the picture's top left corner, so
/// the centre of pixel (x, y) is (x + 0.5, y + 0.5).
#[derive(Clone, Copy, Debug)]
pub struct Pinhole {
    pub eye: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
    /// The distance from the eye to the target.
    pub distance: f64,
    /// The distance from the eye to the image plane, in pixels.
    pub focal: f64,
    /// Half the rows that the field of view spans.
    pub half_field: f64,
    pub size: Size,
}

impl Pinhole {
    /// `fov` is the vertical field of view, in degrees. It spans so many `rows` about the middle.
    pub fn look_at(eye: Vec3, target: Vec3, up: Vec3, fov: f64, rows: f64, size: Size) -> Self {
        let sight = target - eye;
        let forward = sight.normalize();
        // Looking along `up` leaves "right" open. Taking -Z as up then is what tipping the default
        // camera over the top would give.
        let right = [up.normalize(), Vec3::unit_z() * forward.y.signum(), Vec3::unit_y()]
            .into_iter()
            .map(|up| forward.cross(up))
            .find(|right| right.magnitude() > 1e-9)
            .expect("nothing is parallel to both Z and Y")
            .normalize();
        let focal = rows / 2.0 / (fov.to_radians() / 2.0).tan();
        Self {
            eye,
            right,
            up: right.cross(forward),
            forward,
            distance: sight.magnitude(),
            focal,
            half_field: rows / 2.0,
            size,
        }
    }

    /// The view matrix, for a world that has been shifted to put the eye at zero. The camera looks along -Z.
    pub fn view(&self) -> Matrix4<f64> {
        Matrix3::from_cols(self.right, self.up, -self.forward).transpose().into()
    }

    /// The projection matrix, with no far plane. Y is flipped, since row 0 is the top, and the picture is
    /// shifted so that each pixel's centre shows what lies `offset` from it.
    pub fn projection(&self, near: f64, offset: [f64; 2]) -> Matrix4<f64> {
        let [x, y] = self.centre();
        Matrix4::from([
            [self.focal / x, 0.0, offset[0] / x, 0.0],
            [0.0, -self.focal / y, offset[1] / y, 0.0],
            [0.0, 0.0, -1.0, -2.0 * near],
            [0.0, 0.0, -1.0, 0.0],
        ])
        .transpose()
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
        [
            ((x + u * self.half_field) as u32).min(self.size[0] - 1),
            ((y - v * self.half_field) as u32).min(self.size[1] - 1),
        ]
    }

    /// The reverse of [`Self::pixel_of_spot`], for any place in the picture.
    pub fn spot_at(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [centre_x, centre_y] = self.centre();
        [x - centre_x, centre_y - y].map(|along| along / self.half_field)
    }
}
