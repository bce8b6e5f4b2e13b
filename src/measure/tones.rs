//! The frequencies of a rectangular drum, from the first probe's spectrum.

use super::signal::{peaks, strengths};
use super::{Bench, Finding, Verdict};
use crate::scene::Edges;

const MODES: usize = 4;
const BINS: usize = 400;

pub fn verdict(bench: &Bench) -> Verdict {
    let wave = bench.wave();
    let plain = bench.tank.setup().arrays.speed_map.is_none()
        && wave.speed > 0.0
        && wave.size.iter().all(|&side| side > 3);
    if wave.edges != Edges::Fixed || wave.probes.is_empty() || !plain {
        return Verdict::needs("fixed edges, a probe, and no walls or media");
    }
    let [width, height] = wave.size.map(|side| f64::from(side - 1) * wave.dx);
    let frequency =
        |[m, n]: [u32; 2]| wave.speed / 2.0 * (f64::from(m) / width).hypot(f64::from(n) / height);
    let mut modes: Vec<[u32; 2]> = (1..=5).flat_map(|m| (1..=5).map(move |n| [m, n])).collect();
    modes.sort_by(|&a, &b| frequency(a).total_cmp(&frequency(b)));
    modes.dedup_by(|a, b| (frequency(*a) / frequency(*b) - 1.0).abs() < 1e-9);

    // The last 40 cycles of the lowest tone, thinned to a few thousand samples.
    let (lowest, highest) = (frequency(modes[0]), 1.25 * frequency(modes[MODES]));
    let trace = bench.trace(0, (40.0 / lowest / wave.dt) as usize);
    let skip = ((0.02 / highest / wave.dt) as usize).max(1);
    let heights: Vec<f64> = trace.iter().step_by(skip).map(|point| point[1]).collect();
    let at = |bin: f64| highest * bin / BINS as f64;
    let spectrum =
        strengths(&heights, (0..=BINS).map(|bin| at(bin as f64) * wave.dt * skip as f64));
    let (long_enough, loudest) =
        (trace.len() as f64 * wave.dt * lowest > 8.0, spectrum.iter().copied().fold(0.0, f64::max));

    let finding = |&mode: &[u32; 2]| {
        let near = peaks(&spectrum).filter(|&bin| {
            (at(bin) / frequency(mode) - 1.0).abs() < 0.04
                && spectrum[bin as usize] > 0.04 * loudest
        });
        let measured = near
            .max_by(|&a, &b| spectrum[a as usize].total_cmp(&spectrum[b as usize]))
            .filter(|_| long_enough)
            .map(at);
        Finding {
            what: format!("mode {},{}", mode[0], mode[1]),
            theory: frequency(mode),
            measured,
            unit: wave.frequency_unit(),
        }
    };
    Verdict {
        law: format!("f = c/2 √((m/a)² + (n/b)²), in {}", wave.frequency_unit()),
        findings: modes[..MODES].iter().map(finding).collect(),
        spectrum: spectrum
            .iter()
            .enumerate()
            .map(|(bin, &strength)| [at(bin as f64), strength])
            .filter(|point| point[1].is_finite())
            .collect(),
        ..Verdict::default()
    }
}
