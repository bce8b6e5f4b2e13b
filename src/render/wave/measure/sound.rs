//! A probe's record as sound.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};

use super::findings::Experiment;

const RATE: u32 = 44_100;

/// The strongest tone is moved by whole octaves until it lies within one above this, in hertz.
const PITCH: f64 = 220.0;

const LONGEST_SECONDS: f64 = 60.0;

impl Experiment<'_> {
    /// The first probe, as a WAV file. Its time counts as seconds, unless its unit is "ms".
    pub fn wav(&self) -> Result<Vec<u8>> {
        let ((heights, dt), curve) = (self.signal(0, usize::MAX), self.spectrum(0).curve);
        let strongest = curve.iter().skip(1).max_by(|a, b| a[1].total_cmp(&b[1]));
        let [frequency, amplitude] =
            *strongest.context("the probe has no record yet; run the tank first")?;
        ensure!(amplitude > 0.0, "no wave has reached the probe yet; run the tank for longer");
        let second = if self.wave().time_unit == "ms" { 1000.0 } else { 1.0 };
        let faster = (PITCH / (frequency * second)).log2().ceil().exp2() * second;
        // Readings for each sample of sound.
        let stride = faster / dt / f64::from(RATE);
        let count =
            (((heights.len() - 1) as f64 / stride).min(LONGEST_SECONDS * f64::from(RATE))) as usize;
        let peak = heights.iter().fold(0.0, |peak: f64, height| peak.max(height.abs()));

        let format = hound::WavSpec {
            channels: 1,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut bytes = Cursor::new(Vec::new());
        let mut file = hound::WavWriter::new(&mut bytes, format)?;
        for sample in 0..count {
            let place = sample as f64 * stride;
            let [a, b] = [0, 1].map(|next| heights[(place as usize + next).min(heights.len() - 1)]);
            // Both ends fade over 10 ms, or they would click.
            let fade = (sample.min(count - 1 - sample) as f64 / 441.0).min(1.0);
            file.write_sample(
                (0.8 * f64::from(i16::MAX) * fade * (a + (b - a) * place.fract()) / peak) as i16,
            )?;
        }
        file.finalize()?;
        Ok(bytes.into_inner())
    }
}
