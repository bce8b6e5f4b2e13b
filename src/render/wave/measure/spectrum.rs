//! What a probe's record holds at each frequency.

use super::findings::Experiment;
use super::signal::{peaks, strengths};
use crate::core::distance;

const BINS: usize = 720;

/// The most samples that a spectrum is worked out from.
const SAMPLES: usize = 3072;

/// A peak weaker than this share of the strongest may be only a sidelobe of the window.
const FAINTEST: f64 = 0.04;

pub struct Spectrum {
    /// Frequency and amplitude.
    pub curve: Vec<[f64; 2]>,
    /// The frequencies of its peaks, from the lowest up. There are none until the record holds five cycles of that.
    pub peaks: Vec<f64>,
}

impl Spectrum {
    /// The fundamental, and which multiple of it each peak is, if they all are one to within 2%.
    pub fn harmonics(&self) -> Option<(f64, Vec<u32>)> {
        (1..=3).find_map(|lowest| {
            let fundamental = self.peaks.first()? / f64::from(lowest);
            let multiple = |peak: &f64| {
                let ratio = peak / fundamental;
                ((ratio - ratio.round()).abs() < (0.02 * ratio).min(0.12))
                    .then_some(ratio.round() as u32)
            };
            Some((fundamental, self.peaks.iter().map(multiple).collect::<Option<_>>()?))
        })
    }
}

/// Five times the record's typical frequency, in cycles a sample. The differences of a sine wave are
/// about 2 pi f times as large as it is.
fn bandwidth(heights: &[f64]) -> f64 {
    let power = |values: &[f64]| values.iter().map(|value| value * value).sum::<f64>();
    let differences =
        |values: &[f64]| Vec::from_iter(values.windows(2).map(|pair| pair[1] - pair[0]));
    let typical = (power(&differences(heights)) / power(heights)).sqrt() / std::f64::consts::TAU;
    if typical > 0.0 { (5.0 * typical).min(0.5) } else { 0.5 }
}

impl Experiment<'_> {
    /// A probe's latest heights without their mean.
    pub(super) fn signal(&self, probe: usize, count: usize) -> Vec<f64> {
        let trace = self.trace(probe, count);
        let mean = trace.iter().map(|[_, height]| height).sum::<f64>() / trace.len() as f64;
        trace.iter().map(|[_, height]| height - mean).collect()
    }

    /// The highest frequency that the probes' spectra show.
    fn top_frequency(&self) -> f64 {
        let dt = self.wave().dt;
        let of_sources = self.wave().sources.iter().filter(|source| source.pulse == 0.0);
        let highest = of_sources.map(|source| 1.3 * source.highest_frequency()).fold(0.0, f64::max);
        // Round steps keep the plot's axis still.
        let guess = || {
            2f64.powf((2.0 * (bandwidth(&self.signal(0, 8 * SAMPLES)) / dt).log2()).round() / 2.0)
        };
        if highest > 0.0 { highest } else { guess() }.min(0.5 / dt)
    }

    pub fn spectrum(&self, probe: usize) -> Spectrum {
        let top = self.top_frequency();
        // A longer record would make the peaks narrower than the bins.
        let longest = (0.4 * BINS as f64 / top / self.wave().dt) as usize;
        let (heights, dt) = (self.signal(probe, longest), self.wave().dt);
        let run = heights.len().div_ceil(SAMPLES).max(1);
        let means = Vec::from_iter(
            heights.chunks_exact(run).map(|run| run.iter().sum::<f64>() / run.len() as f64),
        );
        let at = |bin: f64| top * bin / BINS as f64;
        let amplitudes = strengths(&means, (0..=BINS).map(|bin| at(bin as f64) * dt * run as f64));
        let (strongest, resolution) =
            (amplitudes.iter().copied().fold(0.0, f64::max), 1.0 / (heights.len() as f64 * dt));
        let strong = peaks(&amplitudes)
            .filter(|bin| amplitudes[bin.round() as usize] > FAINTEST * strongest);
        let curve =
            amplitudes.iter().enumerate().map(|(bin, &amplitude)| [at(bin as f64), amplitude]);
        // The lowest bins hold only what is left of the mean.
        let peaks =
            Vec::from_iter(strong.map(at).filter(|&frequency| frequency > 1.5 * resolution));
        let is_long_enough = heights.len() == longest
            || peaks.first().is_some_and(|&lowest| lowest > 5.0 * resolution);
        Spectrum {
            peaks: if is_long_enough { peaks } else { Vec::new() },
            curve: curve.filter(|point| point[1].is_finite()).collect(),
        }
    }

    /// Frequency and amplitude over the last sweep of the first source that has one, cycle by cycle.
    pub fn response(&self, probe: usize) -> Option<Vec<[f64; 2]>> {
        let wave = self.wave();
        let source = wave.sources.iter().find(|source| source.sweeps())?;
        // What the probe reads was sent a while before.
        let delay = distance(source.position, wave.probes[probe].position) / wave.speed;
        let (now, span) = (self.tank.time() - delay, source.time_to_sweep());
        let trace = self.trace(probe, (2.0 * span / wave.dt) as usize);
        let cycle_at = |[time, _]: &[f64; 2]| source.cycles_by(time - delay).floor();
        // The sweep that is under way takes the place of the one before, as far as it has got.
        let turn = (now / span).floor() * span;
        let is_current =
            |time: f64| time >= turn || (turn - span..2.0 * turn - now).contains(&time);
        let point = |cycle: &[[f64; 2]]| {
            let sent = cycle[cycle.len() / 2][0] - delay;
            let frequency = source.frequency_at(sent);
            let is_whole = cycle.len() as f64 * wave.dt * frequency > 0.8;
            let is_steady = source.envelope(sent, 1.0 / frequency) > 0.99;
            let amplitude = cycle.iter().map(|[_, height]| height.abs()).fold(0.0, f64::max);
            (is_whole && is_steady && is_current(sent)).then_some([frequency, amplitude])
        };
        let mut curve =
            Vec::from_iter(trace.chunk_by(|a, b| cycle_at(a) == cycle_at(b)).filter_map(point));
        curve.sort_by(|a, b| a[0].total_cmp(&b[0]));
        Some(curve)
    }
}
