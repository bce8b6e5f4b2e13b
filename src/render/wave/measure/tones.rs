//! The frequencies of a rectangular drum, from the first probe's spectrum.

use std::f64::consts::{PI, TAU};

use anyhow::Result;

use super::conditions::require;
use super::findings::{Experiment, Finding, TheoryCheck};
use super::signal::{peaks, strengths};
use crate::scene::Edges;

const MODES: usize = 4;
const BINS: usize = 400;

/// A tone weaker than this share of the loudest is lost among the sidelobes of the others.
const AUDIBLE: f64 = 0.06;

/// How far a peak may lie from a scaled tone, as a share of its frequency, and still fit it.
const IN_TUNE: f64 = 0.02;

/// The water is sampled at so many points a side to find how strong each mode is.
const SAMPLES: u32 = 24;

struct Tone {
    mode: [u32; 2],
    frequency: f64,
    /// Its amplitude at the probe.
    loudness: f64,
}

pub async fn check(experiment: &Experiment<'_>) -> Result<TheoryCheck> {
    let wave = experiment.wave();
    let is_drum = wave.edges == Edges::Fixed && wave.size.iter().all(|&side| side > 3);
    require(is_drum && !wave.probes.is_empty(), "fixed edges and a probe")?;
    let speed = experiment.uniform_speed()?;
    experiment.require_no_walls()?;
    let is_free = wave.sources.iter().all(|source| source.pulse > 0.0 && source.repeat == 0.0)
        && wave.rain.rate == 0.0;
    require(is_free, "a drum that is left to ring, with no steady source or rain to drive it")?;
    let tones = lowest_tones(experiment, speed).await?;
    require(
        wave.damping < 0.3 * tones[0].frequency,
        "so little damping that the drum rings for many cycles",
    )?;

    // The last 40 cycles of the lowest tone, thinned to a few thousand samples.
    let (lowest, highest) = (tones[0].frequency, 1.25 * tones[MODES].frequency);
    let trace = experiment.trace(0, (40.0 / lowest / wave.dt) as usize);
    let skip = ((0.02 / highest / wave.dt) as usize).max(1);
    let heights: Vec<f64> = trace.iter().step_by(skip).map(|point| point[1]).collect();
    let at = |bin: f64| highest * bin / BINS as f64;
    let spectrum =
        strengths(&heights, (0..=BINS).map(|bin| at(bin as f64) * wave.dt * skip as f64));

    // Looking only near the theory would find nothing, or another mode's peak, in a drum that is out
    // of tune. So the whole pattern of tones is first scaled to fit the peaks, wherever those lie.
    let resolution = 1.0 / (trace.len() as f64 * wave.dt);
    let loudest = tones
        .iter()
        .filter(|tone| tone.frequency < highest)
        .map(|tone| tone.loudness)
        .fold(0.0, f64::max);
    let top = spectrum.iter().copied().fold(0.0, f64::max);
    let mut found: Vec<[f64; 2]> =
        peaks(&spectrum).map(|bin| [at(bin), spectrum[bin.round() as usize] / top]).collect();
    found.retain(|&[frequency, _]| frequency > 3.0 * resolution && lowest > 8.0 * resolution);
    let off = |peak: f64, tone: &Tone, ratio: f64| (peak / tone.frequency / ratio - 1.0).abs();
    let fit = |ratio: f64| -> f64 {
        let matched = |tone: &Tone| {
            let near = found.iter().filter(|[peak, _]| off(*peak, tone, ratio) < IN_TUNE);
            near.map(|[_, strength]| *strength).fold(0.0, f64::max).min(tone.loudness / loudest)
        };
        tones.iter().filter(|tone| tone.frequency < highest).map(matched).sum()
    };
    let heard = tones[..MODES].iter().filter(|tone| tone.loudness >= AUDIBLE * loudest);
    let ratios = heard.flat_map(|tone| {
        let strong = found.iter().filter(|[_, strength]| *strength > 0.6 * tone.loudness / loudest);
        strong.map(|[peak, _]| peak / tone.frequency)
    });
    let tuning = ratios.map(|ratio| (fit(ratio), ratio)).max_by(|a, b| a.0.total_cmp(&b.0));
    let mut findings = Vec::new();
    for tone in &tones[..MODES] {
        let (share, unit) = (tone.loudness / loudest, wave.frequency_unit());
        // Two tones that the record is too short to tell apart make one peak, between them.
        let masks = |other: &Tone| {
            other.mode != tone.mode
                && (other.frequency - tone.frequency).abs() < 2.5 * resolution
                && other.loudness > 0.1 * tone.loudness
        };
        // A peak that is out of tune with the rest counts only if it is strong and no other tone's.
        let peak = tuning.filter(|_| share >= AUDIBLE).and_then(|(_, ratio)| {
            let may_be_its = |&&[peak, strength]: &&[f64; 2]| match off(peak, tone, ratio) < IN_TUNE
            {
                true => strength > AUDIBLE / 2.0,
                false => {
                    strength > 0.3 && tones.iter().all(|other| off(peak, other, ratio) >= IN_TUNE)
                }
            };
            (found.iter().filter(may_be_its).map(|[peak, _]| *peak))
                .min_by(|a, b| off(*a, tone, ratio).total_cmp(&off(*b, tone, ratio)))
        });
        let measured = peak.filter(|_| !tones.iter().any(masks));
        findings.push(Finding {
            what: format!("mode {},{}", tone.mode[0], tone.mode[1]),
            theory: tone.frequency,
            measured,
            unit,
        });
    }
    Ok(TheoryCheck {
        law: format!(
            r"$f = \frac{{c}}{{2}} \sqrt{{(m/a)^2 + (n/b)^2}}$, in {}",
            wave.frequency_unit()
        ),
        findings,
        spectrum: (spectrum.iter().enumerate())
            .map(|(bin, &strength)| [at(bin as f64), strength])
            .filter(|point| point[1].is_finite())
            .collect(),
        ..TheoryCheck::default()
    })
}

/// From the lowest up. Each one's loudness comes from the water's shape, whatever its real frequency.
async fn lowest_tones(experiment: &Experiment<'_>, speed: f64) -> Result<Vec<Tone>> {
    let wave = experiment.wave();
    let sides = wave.size.map(|side| f64::from(side - 1) * wave.dx);
    let place = |index: u32| {
        [index % SAMPLES, index / SAMPLES]
            .map(|along| (f64::from(along) + 0.5) / f64::from(SAMPLES))
    };
    let points: Vec<_> = (0..SAMPLES * SAMPLES)
        .map(|index| [0, 1].map(|axis| place(index)[axis] * sides[axis]))
        .collect();
    let [now, before] = experiment.tank.heights_at(&points).await?;
    let substep = experiment.tank.resolved().substep_time();

    let frequency =
        |[m, n]: [u32; 2]| speed / 2.0 * (f64::from(m) / sides[0]).hypot(f64::from(n) / sides[1]);
    let shape = |mode: [u32; 2], point: [f64; 2]| {
        (0..2)
            .map(|axis| (PI * f64::from(mode[axis]) * point[axis] / sides[axis]).sin())
            .product::<f64>()
    };
    // What a mode adds to the probe's height, and to its velocity over the angular frequency.
    let phasor = |mode: [u32; 2]| {
        let [now, before] = [&now, &before].map(|heights| {
            points
                .iter()
                .zip(heights)
                .map(|(&point, height)| height * shape(mode, point))
                .sum::<f64>()
        });
        [now, (now - before) / (TAU * frequency(mode) * substep)]
            .map(|part| part * shape(mode, wave.probes[0].position))
    };
    let mut modes: Vec<[u32; 2]> = (1..=8).flat_map(|m| (1..=8).map(move |n| [m, n])).collect();
    modes.sort_by(|&a, &b| frequency(a).total_cmp(&frequency(b)));
    let tone = |alike: &[[u32; 2]]| {
        let [height, velocity] = alike
            .iter()
            .map(|&mode| phasor(mode))
            .fold([0.0; 2], |sum, part| [sum[0] + part[0], sum[1] + part[1]]);
        Tone { mode: alike[0], frequency: frequency(alike[0]), loudness: height.hypot(velocity) }
    };
    Ok(modes
        .chunk_by(|&a, &b| (frequency(a) / frequency(b) - 1.0).abs() < 1e-9)
        .take(4 * MODES)
        .map(tone)
        .collect())
}
