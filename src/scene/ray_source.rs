//! A source of rays in the tank's plane.

use super::schema::{Kind, between, choice, settings, whole};
use super::tank_items::{ANGLE, SPAN, SPOT, posed, up_to};
use crate::core::Pose;

choice! {
    pub enum RayShape {
        Beam = "beam",
        Fan = "fan",
        Principal = "principal",
    }
}

settings! {
    pub struct RaySource {
        /// A name to use in place of its number.
        name: Option<String> = None => Kind::Text,
        /// Parallel rays; rays from a point; or the three principal rays from an object's tip to the
        /// nearest lens or curved mirror.
        shape: RayShape = RayShape::Beam => RayShape::KIND,
        /// Its centre.
        position: [f64; 2] = [100.0, 100.0] => SPOT,
        /// The way that it faces, in degrees clockwise from +x.
        angle: f64 = 0.0 => ANGLE,
        /// The width of a beam.
        length as "Width": f64 = 100.0 => SPAN,
        /// The angle that a fan covers.
        spread: f64 = 60.0 => between(0.0, 360.0).named("°"),
        /// The rays of a beam or fan.
        count as "Rays": u32 = 9 => whole(1, 100).slider(1.0, 40.0),
        /// How often a ray may be reflected.
        reflections: u32 = 4 => whole(0, 32).slider(0.0, 8.0),
        /// Also follows the share of a ray that a change of medium reflects.
        partial as "Partial reflection": bool = false => Kind::Switch,
        /// Traces seven colours, which a medium with `dispersion` splits.
        white as "White light": bool = false => Kind::Switch,
        /// Marks where the rays meet in the end, or where they seem to come from.
        focus as "Mark the focus": bool = false => Kind::Switch,
        /// Shows the angles and Fresnel shares where the middle ray first meets something.
        angles as "Show angles": bool = false => Kind::Switch,
        /// Unless this is 0, draws Huygens's wavelets from the wavefront at this optical path from the source.
        wavefront as "Wavelets at": f64 = 0.0 => up_to(360.0),
        /// The optical path that each wavelet has grown by.
        wavelet_radius: f64 = 20.0 => up_to(80.0),
    }
}

posed!(RaySource);

impl RaySource {
    /// Where each ray of a beam or fan starts, and its heading.
    pub fn starts(&self) -> Vec<Pose> {
        // In a whole circle, the last ray would lie on the first.
        let is_closed = self.shape == RayShape::Fan && self.spread == 360.0;
        let gaps = f64::from((self.count - u32::from(!is_closed)).max(1));
        let start = |index: u32| {
            let share = (f64::from(index) - f64::from(self.count - 1) / 2.0) / gaps;
            match self.shape {
                RayShape::Beam => {
                    Pose::new(self.pose().to_tank([0.0, share * self.length]), self.angle)
                }
                _ => Pose::new(self.position, self.angle + share * self.spread),
            }
        };
        (0..self.count).map(start).collect()
    }
}
