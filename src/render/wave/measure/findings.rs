//! A law set against the water.

use anyhow::Result;
use serde::Serialize;

use crate::core::{clip, short};
use crate::render::wave::tank::{Instruments, Tank};
use crate::scene::{LineSegment, Outline, ResolvedScene, Source, Wave};

/// Waves shorter than this many cells run more than about 2% slow.
const SHORTEST_WAVE: f64 = 8.0;

/// A tank with the instruments that have watched it.
#[derive(Clone, Copy)]
pub struct Experiment<'a> {
    pub tank: &'a Tank,
    pub instruments: &'a Instruments,
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub what: String,
    pub theory: f64,
    /// `None` until the waves have arrived.
    pub measured: Option<f64>,
    pub unit: String,
}

impl Finding {
    pub(super) fn angle(what: impl Into<String>, theory: f64, measured: Option<f64>) -> Self {
        Self { what: what.into(), theory, measured, unit: "°".into() }
    }

    /// In degrees for an angle, and otherwise as a percentage.
    pub fn error(&self) -> Option<f64> {
        let error = |measured: f64| {
            if self.unit == "°" {
                measured - self.theory
            } else {
                100.0 * (measured / self.theory - 1.0)
            }
        };
        self.measured.map(error).filter(|error| error.is_finite())
    }

    /// What, theory, measured and error, as text.
    pub fn cells(&self) -> [String; 4] {
        let show = |value: f64| match &*self.unit {
            _ if value.is_nan() => "...".into(),
            "°" => format!("{value:.1}°"),
            _ => short(value),
        };
        let error = self.error().map(|error| {
            format!(
                "{:+.1}{}",
                (error * 10.0).round() / 10.0 + 0.0,
                if self.unit == "°" { "°" } else { "%" }
            )
        });
        [
            self.what.clone(),
            show(self.theory),
            self.measured.map_or("...".into(), show),
            error.unwrap_or_default(),
        ]
    }
}

/// A theory set against the water.
#[derive(Clone, Debug, Default, Serialize)]
pub struct TheoryCheck {
    /// The law in a few words, or what the scene lacks for it.
    pub law: String,
    pub findings: Vec<Finding>,
    /// Where the theory says to look, in the tank.
    #[serde(skip)]
    pub lines: Vec<Outline>,
    /// The intensity that it predicts at each point of the first screen, to any scale.
    #[serde(skip)]
    pub intensity: Vec<f64>,
    /// Frequency and strength.
    #[serde(skip)]
    pub spectrum: Vec<[f64; 2]>,
}

/// The mean intensity along a screen.
pub struct IntensityProfile {
    pub points: Vec<[f64; 2]>,
    /// Each point's distance from the screen's centre.
    pub along: Vec<f64>,
    pub intensity: Vec<f64>,
}

impl Experiment<'_> {
    pub(super) fn wave(&self) -> &Wave {
        &self.tank.resolved().scene.wave
    }

    /// About a point a cell, over the part of the screen that lies within the tank.
    pub async fn profile(&self, screen: &LineSegment) -> Result<IntensityProfile> {
        let wave = self.wave();
        let inside = clip(screen.ends(), wave.bounds())
            .map(|ends| ends.map(|end| screen.pose().to_own(end)[1]));
        let [from, to] = inside.unwrap_or([1.0, 0.0].map(|along| along * screen.length));
        let gaps = (screen.length / wave.dx).round().max(2.0);
        let number = |across: f64| (across / screen.length + 0.5) * gaps;
        let numbers = (number(from) - 1e-6).ceil() as u64..(number(to) + 1e-6 + 1.0) as u64;
        let stride = (numbers.end.saturating_sub(numbers.start) as usize).div_ceil(4096).max(1);
        let along: Vec<f64> =
            numbers.step_by(stride).map(|gap| (gap as f64 / gaps - 0.5) * screen.length).collect();
        let points: Vec<_> =
            along.iter().map(|&across| screen.pose().to_tank([0.0, across])).collect();
        Ok(IntensityProfile {
            intensity: self.instruments.intensity_at(self.tank, &points).await?,
            points,
            along,
        })
    }

    pub async fn profiles(&self) -> Result<Vec<IntensityProfile>> {
        let mut profiles = Vec::new();
        for screen in &self.wave().screens {
            profiles.push(self.profile(screen).await?);
        }
        Ok(profiles)
    }

    /// One probe's latest heights, at most `count`, as time and height.
    pub fn trace(&self, probe: usize, count: usize) -> Vec<[f64; 2]> {
        let readings =
            &self.instruments.readings[self.instruments.readings.len().saturating_sub(count)..];
        readings
            .iter()
            .map(|reading| [reading.time, reading.heights[probe].into()])
            .filter(|point| point[1].is_finite())
            .collect()
    }
}

/// Says so when some source's waves are too short for the grid to carry at their true speed.
pub fn grid_warning(resolved: &ResolvedScene) -> Option<String> {
    let wave = &resolved.scene.wave;
    let slowest = resolved.arrays.speed_map.as_ref().map_or(1.0, |map| map.least_positive());
    // A moving source squeezes its waves by its share of the speed where they are slowest.
    let speed = wave.speed * slowest;
    let squeezed = |source: &Source| {
        (1.0 - source.top_speed() / speed).abs() * source.frequency / source.highest_frequency()
    };
    let lengths =
        wave.sources.iter().filter_map(|source| Some(source.wavelength(speed)? * squeezed(source)));
    let cells = lengths.reduce(f64::min)? / wave.dx;
    (cells < SHORTEST_WAVE - 1e-6).then(|| {
        format!("The shortest waves span only {} cells, so numerical dispersion distorts them. Lower the frequency until they span {SHORTEST_WAVE}.", short(cells))
    })
}
