//! The numbers that a formula can read from the instruments.

use std::collections::BTreeMap;

use anyhow::Result;

use super::findings::{Experiment, IntensityProfile};
use super::signal::{last_cycles, peaks};
use crate::scene::{Quantity, RaySource, Reading};

/// A ripple on a fringe is no fringe: between two, the intensity must dip to this share of the fainter.
const DIP: f64 = 0.7;

/// Nor is what is fainter than this share of the brightest.
const FAINTEST: f64 = 0.01;

/// The places of the bright fringes along a screen, and of the dark ones between them.
fn fringes(IntensityProfile { along, intensity, .. }: &IntensityProfile) -> [Vec<f64>; 2] {
    let (top, at) = (intensity.iter().copied().fold(0.0, f64::max), |index: f64| {
        intensity[index.round() as usize]
    });
    let between = |from: f64, to: f64| from.round() as usize..=to.round() as usize;
    let mut bright: Vec<f64> = Vec::new();
    for peak in peaks(intensity).filter(|&peak| at(peak) > FAINTEST * top) {
        match bright.last_mut() {
            Some(last)
                if intensity[between(*last, peak)]
                    .iter()
                    .all(|&value| value > DIP * at(*last).min(at(peak))) =>
            {
                *last = if at(peak) > at(*last) { peak } else { *last }
            }
            _ => bright.push(peak),
        }
    }
    let troughs = Vec::from_iter(peaks(&Vec::from_iter(intensity.iter().map(|value| -value))));
    let darkest = |pair: &[f64]| {
        troughs
            .iter()
            .copied()
            .filter(|trough| (pair[0]..pair[1]).contains(trough))
            .min_by(|&a, &b| at(a).total_cmp(&at(b)))
    };
    let dark = bright.windows(2).filter_map(darkest).collect();
    [bright, dark].map(|places: Vec<f64>| {
        places.into_iter().map(|index| along[0] + index * (along[1] - along[0])).collect()
    })
}

/// The place in a list of the fringe nearest to the middle of the screen.
fn central(bright: &[f64]) -> Option<usize> {
    (0..bright.len()).min_by(|&a, &b| bright[a].abs().total_cmp(&bright[b].abs()))
}

/// Where a curve is farthest from 0, unless it is still growing at one of its ends.
fn place_of_greatest(curve: &[[f64; 2]]) -> Option<f64> {
    let index =
        (0..curve.len()).max_by(|&a, &b| curve[a][1].abs().total_cmp(&curve[b][1].abs()))?;
    (index > 0 && index + 1 < curve.len()).then(|| curve[index][0])
}

impl Experiment<'_> {
    /// Those that the instruments cannot tell yet are left out.
    pub async fn readings_for(&self, quantity: &Quantity) -> Result<BTreeMap<Reading, f64>> {
        let mut readings = BTreeMap::new();
        for reading in quantity.readings() {
            if !readings.contains_key(&reading) {
                readings.extend(self.read(reading).await?.map(|value| (reading, value)));
            }
        }
        Ok(readings)
    }

    pub async fn evaluate(&self, quantity: &Quantity) -> Result<Option<f64>> {
        Ok(Some(quantity.value(&self.readings_for(quantity).await?, f64::NAN))
            .filter(|value| value.is_finite()))
    }

    /// Formulas work in radians, so a result in "°" is converted.
    pub async fn evaluate_in(&self, quantity: &Quantity, unit: &str) -> Result<Option<f64>> {
        Ok(self
            .evaluate(quantity)
            .await?
            .map(|value| if unit == "°" { value.to_degrees() } else { value }))
    }

    /// As much of a probe's trace as its plot shows.
    pub fn plotted_trace(&self, probe: usize) -> Vec<[f64; 2]> {
        self.trace(probe, (self.wave().plotted_time() / self.wave().dt) as usize + 2)
    }

    /// The mean of the last three cycles of that.
    pub fn period_at(&self, probe: usize) -> Option<f64> {
        last_cycles(&self.plotted_trace(probe), 3).map(|[from, to]| (to - from) / 3.0)
    }

    async fn read(&self, reading: Reading) -> Result<Option<f64>> {
        let (wave, time) = (self.wave(), self.tank.time());
        let fringes_on = async |screen: usize| {
            self.profile(&wave.screens[screen]).await.map(|profile| fringes(&profile))
        };
        let traced = |rays: usize| {
            let source =
                RaySource { focus: true, white: false, wavefront: 0.0, ..wave.rays[rays].clone() };
            self.tank.rays(&[source])
        };
        Ok(match reading {
            Reading::Arrival(probe) => place_of_greatest(&self.plotted_trace(probe)),
            Reading::Resonance(probe) => {
                place_of_greatest(&self.response(probe).unwrap_or_default())
            }
            Reading::RayFocus(rays, axis) => {
                traced(rays).bundles[0].focus.as_ref().map(|focus| focus.at[axis])
            }
            Reading::RayHeading(rays) => {
                let traced = traced(rays);
                let leaving = Vec::from_iter(
                    traced.bundles[0].rays.iter().filter(|ray| ray.is_main && ray.end.is_none()),
                );
                leaving.get(leaving.len() / 2).map(|ray| ray.tip().degrees().to_radians())
            }
            Reading::Time => Some(time),
            Reading::Energy => Some(self.tank.energy().await?),
            Reading::Stopwatch(watch) => Some(wave.stopwatches[watch].reading(time)),
            Reading::Height(probe) => self.plotted_trace(probe).last().map(|[_, height]| *height),
            Reading::Period(probe) => self.period_at(probe),
            Reading::Frequency(probe) => self.period_at(probe).map(f64::recip),
            Reading::Tone(probe, order) => self.spectrum(probe).peaks.get(order).copied(),
            Reading::Amplitude(probe) => {
                let from = self.period_at(probe).map_or(f64::MIN, |period| time - 3.0 * period);
                self.plotted_trace(probe)
                    .iter()
                    .filter(|[when, _]| *when >= from)
                    .map(|[_, height]| height.abs())
                    .reduce(f64::max)
            }
            Reading::Intensity(probe) => self
                .instruments
                .intensity_at(self.tank, &[wave.probes[probe].position])
                .await?
                .pop(),
            Reading::PeakIntensity(screen) => {
                self.profile(&wave.screens[screen]).await?.intensity.into_iter().reduce(f64::max)
            }
            Reading::Bright(screen, order) => {
                let [bright, _] = fringes_on(screen).await?;
                central(&bright).and_then(|middle| bright.get(middle.checked_add(order)?).copied())
            }
            Reading::Dark(screen, order) => {
                let [bright, dark] = fringes_on(screen).await?;
                central(&bright).and_then(|middle| {
                    dark.into_iter().filter(|&place| place > bright[middle]).nth(order)
                })
            }
            // Fringes spread out towards the sides, so it is the width of the central one.
            Reading::FringeSpacing(screen) => {
                let [bright, dark] = fringes_on(screen).await?;
                let middle = central(&bright).map(|middle| bright[middle]);
                middle
                    .and_then(|middle| {
                        dark.windows(2).find(|pair| (pair[0]..pair[1]).contains(&middle))
                    })
                    .map(|pair| pair[1] - pair[0])
            }
        })
    }
}
