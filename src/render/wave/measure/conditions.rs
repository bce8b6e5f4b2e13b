//! What a law takes for granted. Where a tank breaks that, the water may be right and still differ
//! from the law, so no error is reported.

use anyhow::Result;

use super::findings::Experiment;
use crate::scene::{Boundary, Edges, Source, SourceShape, Wall};

/// What a theory needs and the tank lacks.
#[derive(Debug)]
pub struct Unmet(pub &'static str);

impl std::fmt::Display for Unmet {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "No law applies: this theory needs {}.", self.0)
    }
}

impl std::error::Error for Unmet {}

pub fn require(holds: bool, what: &'static str) -> Result<()> {
    required(holds.then_some(()), what)
}

pub fn required<T>(found: Option<T>, what: &'static str) -> Result<T> {
    Ok(found.ok_or(Unmet(what))?)
}

impl Experiment<'_> {
    /// The wave speed, which must be the same everywhere. A medium may fill the whole tank.
    pub(crate) fn uniform_speed(&self) -> Result<f64> {
        let map = self.tank.resolved().arrays.speed_map.as_ref();
        let [slowest, fastest] = map.map_or([1.0; 2], |map| [map.least_positive(), map.peak()]);
        require(
            fastest - slowest <= 1e-6 * fastest,
            "one speed everywhere, with no media to bend the waves",
        )?;
        self.require_no_cutoff()?;
        require(self.wave().speed * fastest > 0.0, "a speed above 0")?;
        Ok(self.wave().speed * fastest)
    }

    fn require_no_cutoff(&self) -> Result<()> {
        require(
            self.wave().cutoff == 0.0,
            "no cutoff, which makes the speed depend on the frequency",
        )
    }

    pub(crate) fn require_no_walls(&self) -> Result<()> {
        let map = self.tank.resolved().arrays.speed_map.as_ref();
        require(
            map.is_none_or(|map| map.first_outside(f64::MIN_POSITIVE, f64::MAX).is_none())
                && !self.wave().walls.iter().any(Wall::moves),
            "no walls to reflect the waves",
        )
    }

    /// The sources that make waves, with their numbers. Nothing else may, and nothing may come back.
    pub(crate) fn sources_in_open_water(&self) -> Result<Vec<(usize, &Source)>> {
        let wave = self.wave();
        require(
            wave.edges == Edges::Absorbing,
            "absorbing edges, since others send the waves back",
        )?;
        let is_plain = |source: &Source| {
            !source.sweeps()
                && source.orbit + source.focus == 0.0
                && source.harmonics == [1.0]
                && source.shape != SourceShape::Ring
        };
        require(
            wave.sources.iter().all(is_plain),
            "sources of one frequency each, with no ring, orbit or focus",
        )?;
        self.require_no_cutoff()?;
        require(
            wave.picture.file.is_none()
                && wave.walls.iter().all(|wall| {
                    wall.boundary == Boundary::Fixed && !wall.moves() && !wall.inverted
                }),
            "no picture, and walls that are fixed, at rest and not inverted",
        )?;
        let has_start = self.tank.resolved().arrays.initial.is_some();
        let is_calm = wave.drops.is_empty() && !has_start && wave.rain.rate == 0.0;
        require(is_calm, "no drops or rain, whose waves would mix with the sources'")?;
        Ok(wave.sources.iter().enumerate().filter(|(_, source)| source.amplitude != 0.0).collect())
    }

    /// The least time for which every source has run at full strength.
    pub(crate) fn steady_time(&self, sources: &[(usize, &Source)]) -> f64 {
        let steady = |&(index, source): &(usize, &Source)| {
            self.tank.source_time(index) - 1.5 / source.frequency
        };
        sources.iter().map(steady).fold(f64::MAX, f64::min)
    }
}

pub fn is_steady(source: &Source) -> bool {
    source.is_pure_tone() && !source.moves()
}
