//! The pinhole camera, and its orthographic limit: between pixels and space.

use cgmath::{InnerSpace, Matrix, Matrix3, Matrix4, Vector4};

use super::vector::{Size, Vec3};

/// The image plane could stand anywhere; it is drawn this share of the way to the target.
const PANE: f64 = 0.4;

/// A camera with a picture size. Pixel coordinates count from the picture's top left corner, so
/// the centre of pixel (x, y) is (x + 0.5, y + 0.5).
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// If so, rays run side by side from the eye's plane, and a pixel is everywhere as wide as at the target.
    pub is_orthographic: bool,
}

/// The depths between which a camera sees. In perspective, `far` may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipPlanes {
    pub near: f64,
    pub far: f64,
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
            is_orthographic: false,
        }
    }

    /// From the world, shifted so that `origin` is at zero, to the camera's space, where it looks along -Z.
    pub fn view(&self, origin: Vec3) -> Matrix4<f64> {
        let turn = Matrix3::from_cols(self.right, self.up, -self.forward).transpose();
        Matrix4::from(turn) * Matrix4::from_translation(origin - self.eye)
    }

    /// From there to clip space.
    pub fn projection(&self, ClipPlanes { near, far }: ClipPlanes) -> Matrix4<f64> {
        let [x, y] = self.centre().map(|half| 1.0 / (half * self.pixel_size(1.0)));
        let stretch = (1.0 + near / far) / (1.0 - near / far);
        let [z, w] = match self.is_orthographic {
            true => [[0.0, 0.0, -2.0 / (far - near), -stretch], [0.0, 0.0, 0.0, 1.0]],
            false => [[0.0, 0.0, -stretch, -near * (1.0 + stretch)], [0.0, 0.0, -1.0, 0.0]],
        };
        Matrix4::from([[x, 0.0, 0.0, 0.0], [0.0, y, 0.0, 0.0], z, w]).transpose()
    }

    /// The length that a pixel spans at some depth.
    pub fn pixel_size(&self, depth: f64) -> f64 {
        (if self.is_orthographic { self.distance } else { depth }) / self.focal
    }

    /// Where a pixel's ray starts, and the step along it that gains one unit of depth.
    pub fn ray(&self, pixel: [f64; 2]) -> (Vec3, Vec3) {
        let across = self.across(pixel);
        match self.is_orthographic {
            true => (self.eye + across * self.pixel_size(0.0), self.forward),
            false => (self.eye, self.forward + across / self.focal),
        }
    }

    /// The way along its ray from the camera to `point`.
    pub fn sight_of(&self, point: Vec3) -> Vec3 {
        if self.is_orthographic { self.forward * self.depth(point) } else { point - self.eye }
    }

    /// Where its rays meet, as a homogeneous point in a world that is shifted to put `origin` at zero.
    pub fn centre_of_projection(&self, origin: Vec3) -> Vector4<f64> {
        match self.is_orthographic {
            true => (-self.forward).extend(0.0),
            false => (self.eye - origin).extend(1.0),
        }
    }

    fn across(&self, [x, y]: [f64; 2]) -> Vec3 {
        let [centre_x, centre_y] = self.centre();
        self.right * (x - centre_x) + self.up * (centre_y - y)
    }

    /// A pixel's place on the image plane, as the outside view draws that.
    pub fn on_pane(&self, pixel: [f64; 2]) -> Vec3 {
        self.unproject(pixel, PANE * self.distance)
    }

    /// The pixel where a ray crosses that plane, if it does.
    pub fn pane_pixel(&self, (origin, way): (Vec3, Vec3)) -> Option<[f64; 2]> {
        let t = (PANE * self.distance - self.depth(origin)) / way.dot(self.forward);
        self.project(origin + way * t).filter(|_| t > 0.0)
    }

    /// Where a pixel's ray crosses the level y = `height`, if it does.
    pub fn on_level(&self, pixel: [f64; 2], height: f64) -> Option<Vec3> {
        let (origin, way) = self.ray(pixel);
        let t = (height - origin.y) / way.y;
        (t.is_finite() && t > 0.0).then(|| origin + way * t)
    }

    /// The part of a line that lies in the picture or just round it.
    pub fn clip(&self, from: Vec3, to: Vec3) -> Option<[Vec3; 2]> {
        let [x, y] = self.centre().map(|half| half + 16.0);
        let sides = [(self.right, x), (-self.right, x), (self.up, y), (-self.up, y)];
        let mut ends = [from, to];
        for side in sides.map(Some).into_iter().chain([None]) {
            // How far inside that side each end lies, and last how far ahead of the eye.
            let [a, b] = ends.map(|end| match side {
                Some((way, pixels)) => {
                    pixels * self.pixel_size(self.depth(end)) - (end - self.eye).dot(way)
                }
                None => self.depth(end) - 1e-3 * self.distance,
            });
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
    pub fn unproject(&self, pixel: [f64; 2], depth: f64) -> Vec3 {
        let (origin, way) = self.ray(pixel);
        origin + way * depth
    }

    /// How far `point` lies ahead of the eye.
    pub fn depth(&self, point: Vec3) -> f64 {
        (point - self.eye).dot(self.forward)
    }

    /// Where `point` shows, unless it is behind the eye.
    pub fn project(&self, point: Vec3) -> Option<[f64; 2]> {
        let ([x, y], depth, offset) = (self.centre(), self.depth(point), point - self.eye);
        let scale = 1.0 / self.pixel_size(depth);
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
