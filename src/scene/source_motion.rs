//! Where a source is and what it plays, at each moment.

use std::f64::consts::{PI, TAU};

use super::schema::set_or;
use super::tank_items::{Source, SourceShape};
use crate::core::distance;

impl Source {
    /// Each of its points at time 0, with the cycles by which that leads.
    pub fn points(&self) -> Vec<([f64; 2], f64)> {
        let count = if self.is_of_points() { self.count } else { 1 };
        let point = |index: u32| {
            let from_middle = f64::from(index) - f64::from(count - 1) / 2.0;
            let (place, lag) = if self.shape == SourceShape::Ring {
                let (sin, cos) = (TAU * f64::from(index) / f64::from(count)).sin_cos();
                ([cos, sin].map(|part| part * self.length / 2.0), f64::from(index))
            } else {
                ([0.0, from_middle * self.length / f64::from((count - 1).max(1))], from_middle)
            };
            (self.pose().to_tank(place), (self.phase - lag * self.phase_step) / 360.0)
        };
        (0..count).map(point).collect()
    }

    /// The cycles by which one of those points must lead, for its waves to reach the focus with the rest.
    pub fn lead_for_focus(&self, point: [f64; 2], speed: f64) -> f64 {
        let farther = distance(point, self.position).hypot(self.focus) - self.focus;
        if self.focus > 0.0 { farther * self.frequency / speed } else { 0.0 }
    }

    pub fn is_of_points(&self) -> bool {
        matches!(self.shape, SourceShape::Array | SourceShape::Ring)
    }

    pub fn wavelength(&self, speed: f64) -> Option<f64> {
        Some(speed / self.frequency).filter(|length| length.is_normal())
    }

    /// The time since it last started.
    pub fn age(&self, time: f64) -> f64 {
        if self.repeat > 0.0 { time.rem_euclid(self.repeat) } else { time }
    }

    pub fn moves(&self) -> bool {
        self.velocity != [0.0; 2] || self.orbit != 0.0
    }

    fn time_to_orbit(&self) -> f64 {
        set_or(self.orbit_time, 20.0 / self.frequency)
    }

    pub fn time_to_sweep(&self) -> f64 {
        set_or(self.sweep_time, (120.0 / (self.frequency + self.sweep_to)).min(1e18))
    }

    pub fn top_speed(&self) -> f64 {
        self.velocity[0].hypot(self.velocity[1]) + (self.orbit * TAU / self.time_to_orbit())
    }

    /// How far it is from `position`.
    pub fn moved(&self, time: f64) -> [f64; 2] {
        let (sin, cos) = (TAU * time / self.time_to_orbit()).sin_cos();
        [0, 1].map(|axis| self.velocity[axis] * self.age(time) + self.orbit * [cos, sin][axis])
    }

    pub fn sweeps(&self) -> bool {
        self.sweep_to > 0.0
    }

    /// How far its sweep has got, from 0 to 1, and the integral of that over time. It goes there and back.
    fn swept(&self, time: f64) -> [f64; 2] {
        let laps = time / self.time_to_sweep();
        let (whole, part) = (laps.floor(), laps - laps.floor());
        let (share, area) = match whole.rem_euclid(2.0) {
            0.0 => (part, part * part / 2.0),
            _ => (1.0 - part, part - part * part / 2.0),
        };
        [share, (whole / 2.0 + area) * self.time_to_sweep()]
    }

    fn sweep_span(&self) -> f64 {
        if self.sweeps() { self.sweep_to - self.frequency } else { 0.0 }
    }

    pub fn frequency_at(&self, time: f64) -> f64 {
        self.frequency + self.sweep_span() * self.swept(time)[0]
    }

    /// The integral of that.
    pub fn cycles_by(&self, time: f64) -> f64 {
        self.frequency * time + self.sweep_span() * self.swept(time)[1]
    }

    /// Each multiple of its frequency that it plays, with its share of the amplitude.
    pub fn partials(&self) -> impl Iterator<Item = (f64, f64)> {
        (1..).map(f64::from).zip(self.harmonics.iter().copied()).filter(|&(_, share)| share != 0.0)
    }

    pub fn highest_frequency(&self) -> f64 {
        let multiple = self.partials().last().map_or(1.0, |(multiple, _)| multiple);
        self.frequency.max(self.sweep_to) * multiple
    }

    /// Whether it plays one frequency for ever.
    pub fn is_pure_tone(&self) -> bool {
        let is_endless = self.pulse == 0.0 && self.repeat == 0.0;
        self.frequency > 0.0
            && is_endless
            && !self.sweeps()
            && self.partials().all(|(multiple, _)| multiple == 1.0)
    }

    /// Its strength from 0 to 1. A sudden start would send out waves too short for the grid.
    pub fn envelope(&self, time: f64, period: f64) -> f64 {
        let ease = |share: f64| (1.0 - (PI * share.clamp(0.0, 1.0)).cos()) / 2.0;
        let (age, burst) = (self.age(time), self.pulse * period);
        let before_repeat =
            if self.repeat > 0.0 { ease((self.repeat - age) / (1.5 * period)) } else { 1.0 };
        before_repeat
            * if burst > 0.0 {
                (1.0 - (TAU * (age / burst).clamp(0.0, 1.0)).cos()) / 2.0
            } else {
                ease(age / (1.5 * period))
            }
    }
}
