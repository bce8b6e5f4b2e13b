//! What measures in the tank, and leaves the waves alone.

use super::schema::{Kind, Range, Unit, between, settings};
use super::tank_items::{ANGLE, SPAN, SPOT, posed};
use crate::core::Pose;

const TIME: Range = between(0.0, 1e18).counted_in(Unit::Crossings);

settings! {
    pub struct Probe {
        /// The name on its plot and in its CSV column.
        name: Option<String> = None => Kind::Text,
        /// Where it measures the height, blending the four nearest cells.
        position: [f64; 2] = [100.0, 100.0] => SPOT,
    }
}

settings! {
    pub struct LineSegment {
        /// A name to use in place of its number.
        name: Option<String> = None => Kind::Text,
        /// Its centre.
        position: [f64; 2] = [100.0, 100.0] => SPOT,
        /// The way that it faces, in degrees clockwise from +x; at 90 it lies along x.
        angle: f64 = 0.0 => ANGLE,
        /// Its length.
        length: f64 = 100.0 => SPAN,
    }
}

posed!(LineSegment);

settings! {
    pub struct Protractor {
        /// A name to use in place of its number.
        name: Option<String> = None => Kind::Text,
        /// Where its two arms meet.
        position: [f64; 2] = [100.0, 100.0] => SPOT,
        /// The way that its first arm points, in degrees clockwise from +x.
        angle as "First arm": f64 = 0.0 => ANGLE,
        /// Degrees clockwise from the first arm to the second. This is its reading.
        opening as "Second arm": f64 = -30.0 => between(-180.0, 180.0).slider(-180.0, 180.0).named("°"),
        /// The length of its arms.
        length: f64 = 100.0 => SPAN,
    }
}

impl Protractor {
    /// The point at so many degrees from the first arm, and so far from the vertex.
    pub fn point(&self, degrees: f64, radius: f64) -> [f64; 2] {
        Pose::new(self.position, self.angle + degrees).to_tank([radius, 0.0])
    }

    pub fn ends(&self) -> [[f64; 2]; 2] {
        [0.0, self.opening].map(|degrees| self.point(degrees, self.length))
    }
}

settings! {
    pub struct Stopwatch {
        /// A name to use in place of its number.
        name: Option<String> = None => Kind::Text,
        /// Where it shows.
        position: [f64; 2] = [100.0, 100.0] => SPOT,
        /// The tank's time at which it starts. If unset, it stands at 0.
        start as "Started at": Option<f64> = None => TIME,
        /// The tank's time at which it stops. If unset, it runs on.
        stop as "Stopped at": Option<f64> = None => TIME,
    }
}

impl Stopwatch {
    pub fn reading(&self, time: f64) -> f64 {
        self.start.map_or(0.0, |start| (time.min(self.stop.unwrap_or(time)) - start).max(0.0))
    }

    pub fn is_running(&self, time: f64) -> bool {
        self.start.is_some_and(|start| start <= time) && self.stop.is_none_or(|stop| time < stop)
    }
}
