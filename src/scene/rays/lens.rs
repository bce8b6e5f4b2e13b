//! What paraxial theory says of a lens or a curved mirror.

use crate::core::{Pose, distance};
use crate::scene::tank_items::{Medium, MediumShape, WAIST, Wall, WallShape, radius_of_arc};
use crate::scene::wave::Wave;

/// A lens or mirror as light from one side meets it.
#[derive(Clone, Copy, Debug)]
pub struct ParaxialLens {
    /// At its centre, and facing the way that the light goes.
    pub axis: Pose,
    /// Where its two principal planes lie along that. Distances count from them.
    pub planes: [f64; 2],
    pub focal_length: f64,
    pub is_mirror: bool,
}

/// An object and its image.
#[derive(Clone, Copy, Debug)]
pub struct Imaging {
    pub lens: ParaxialLens,
    pub object: [f64; 2],
}

/// The axis through `pose`, turned away from `object`. Also whether that is the way that `pose` faces.
fn away_from(object: [f64; 2], pose: Pose) -> (Pose, bool) {
    let is_ahead = pose.to_own(object)[0] < 0.0;
    (Pose { ahead: pose.ahead.map(|part| if is_ahead { part } else { -part }), ..pose }, is_ahead)
}

impl ParaxialLens {
    /// By the lensmaker's equation for a thick lens, in surroundings with the speed `outside`.
    fn of_medium(medium: &Medium, object: [f64; 2], outside: f64) -> Option<Self> {
        let half = medium.length / 2.0;
        let curvature = |most: f64| {
            if most < half { 1.0 / radius_of_arc(half, most) } else { most / (half * half) }
        };
        let (most, n) = (medium.depth / 2.0, outside / medium.speed);
        let (mut bulges, thickness) = match medium.shape {
            MediumShape::Lens => ([curvature(most); 2], medium.depth),
            MediumShape::Disc => ([most / (half * half); 2], medium.depth),
            MediumShape::PlanoConvex => ([curvature(medium.depth), 0.0], medium.depth),
            MediumShape::Concave => ([-curvature((1.0 - WAIST) * most); 2], WAIST * medium.depth),
            _ => return None,
        };
        let (axis, is_ahead) = away_from(object, medium.pose());
        if !is_ahead {
            bulges.reverse();
        }
        let [first, second] = bulges.map(|bulge| (n - 1.0) * bulge);
        let focal_length = 1.0 / (first + second - first * second * thickness / n);
        let inwards = |power: f64| focal_length * power * thickness / n - thickness / 2.0;
        let planes = [inwards(second), -inwards(first)];
        let is_in_front = axis.to_own(object)[0] < planes[0].min(-thickness / 2.0);
        (focal_length.is_finite() && is_in_front).then_some(Self {
            axis,
            planes,
            focal_length,
            is_mirror: false,
        })
    }

    fn of_wall(wall: &Wall, object: [f64; 2]) -> Option<Self> {
        let (axis, is_convex) = away_from(object, wall.pose());
        let focal_length = if is_convex { -wall.focus } else { wall.focus };
        let is_curved =
            matches!(wall.shape, WallShape::Parabola | WallShape::Arc) && wall.focus > 0.0;
        is_curved.then_some(Self { axis, planes: [0.0; 2], focal_length, is_mirror: true })
    }

    /// Which way along the axis the light leaves.
    fn onward(&self) -> f64 {
        if self.is_mirror { -1.0 } else { 1.0 }
    }

    /// On the object's side, and then on the image's.
    pub fn foci(&self) -> [[f64; 2]; 2] {
        let ([first, second], f) = (self.planes, self.focal_length);
        [first - f, second + self.onward() * f].map(|along| self.axis.to_tank([along, 0.0]))
    }

    /// It is negative for a virtual image.
    pub fn distance_of_image(&self, image: [f64; 2]) -> f64 {
        self.onward() * (self.axis.to_own(image)[0] - self.planes[1])
    }
}

impl Imaging {
    /// By the nearest lens or mirror.
    pub fn of(wave: &Wave, object: [f64; 2]) -> Option<Self> {
        let speed_in = |medium: &Medium| medium.speed_at(medium.pose().to_own(object));
        let outside = wave.media.iter().rev().find_map(speed_in).unwrap_or(1.0);
        let lenses =
            wave.media.iter().filter_map(|medium| ParaxialLens::of_medium(medium, object, outside));
        let all =
            lenses.chain(wave.walls.iter().filter_map(|wall| ParaxialLens::of_wall(wall, object)));
        let gap = |lens: &ParaxialLens| distance(lens.axis.position, object);
        all.min_by(|a, b| gap(a).total_cmp(&gap(b))).map(|lens| Self { lens, object })
    }

    pub fn object_distance(&self) -> f64 {
        self.lens.planes[0] - self.lens.axis.to_own(self.object)[0]
    }

    /// From 1/f = 1/u + 1/v.
    pub fn image_distance(&self) -> f64 {
        1.0 / (1.0 / self.lens.focal_length - 1.0 / self.object_distance())
    }

    /// One goes through the centre, one parallel to the axis, and one in line with the first focus.
    pub fn principal_rays(&self) -> Vec<Pose> {
        let (lens, height, u) =
            (&self.lens, self.lens.axis.to_own(self.object)[1], self.object_distance());
        let heights = [0.0, height, height * lens.focal_length / (lens.focal_length - u)];
        let towards =
            |across: f64| Pose::along(self.object, lens.axis.to_tank([lens.planes[0], across])).0;
        heights.into_iter().filter(|across| across.is_finite()).map(towards).collect()
    }
}
