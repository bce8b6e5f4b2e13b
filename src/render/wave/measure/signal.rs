//! Peaks, periods and spectra of sampled curves.

use std::f64::consts::TAU;

/// Where the local maxima lie, as fractional indices, found by a parabola through each top.
pub fn peaks(values: &[f64]) -> impl Iterator<Item = f64> {
    let top = |(index, three): (usize, &[f64])| {
        let [a, b, c] = [three[0], three[1], three[2]];
        (b > a && b >= c).then(|| index as f64 + 1.0 + 0.5 * (a - c) / (a - 2.0 * b + c))
    };
    values.windows(3).enumerate().filter_map(top)
}

/// The last `cycles` whole cycles of a trace of time and height: when they began and ended.
pub fn last_cycles(trace: &[[f64; 2]], cycles: usize) -> Option<[f64; 2]> {
    // A rise counts only after a real trough, so that noise round zero does not.
    let floor = 0.1 * trace.iter().fold(0.0, |peak: f64, point| peak.max(point[1].abs()));
    let (mut armed, mut rises) = (false, Vec::new());
    for pair in trace.windows(2) {
        let [[t0, h0], [t1, h1]] = [pair[0], pair[1]];
        armed |= h0 < -floor;
        if armed && h0 < 0.0 && h1 >= 0.0 {
            rises.push(t0 + (t1 - t0) * h0 / (h0 - h1));
            armed = false;
        }
    }
    Some([*rises.get(rises.len().checked_sub(cycles + 1)?)?, *rises.last()?])
}

/// How strongly evenly spaced values swing at so many cycles a sample. Their ends are faded out.
pub fn strengths(values: &[f64], frequencies: impl Iterator<Item = f64>) -> Vec<f64> {
    let count = values.len() as f64;
    let faded: Vec<f64> = values
        .iter()
        .enumerate()
        .map(|(index, value)| value * (1.0 - (TAU * index as f64 / count).cos()))
        .collect();
    // Goertzel's recurrence: one bin of the Fourier transform, at any frequency.
    let strength = |frequency: f64| {
        let twice_cos = 2.0 * (TAU * frequency).cos();
        let (a, b) = faded
            .iter()
            .fold((0.0, 0.0), |(a, b): (f64, f64), value| (value + twice_cos * a - b, a));
        2.0 * (a * a + b * b - twice_cos * a * b).max(0.0).sqrt() / count
    };
    frequencies.map(strength).collect()
}
