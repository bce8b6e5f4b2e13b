//! A probe's record as sound.

use std::f64::consts::FRAC_PI_2;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result};

use super::findings::Experiment;
use super::tables::Table;

const RATE: u32 = 44_100;

/// The strongest tone is moved by whole octaves until it lies within one above this, in hertz.
const PITCH: f64 = 220.0;

/// A shorter record is repeated, or it would be heard as a click. A longer one is cut.
const SECONDS: [f64; 2] = [1.5, 60.0];

impl Experiment<'_> {
    pub fn write_wav(&self, path: &Path) -> Result<()> {
        crate::io::write_bytes(path, &self.wav()?)
    }

    /// The first probe, as a WAV file. Its time counts as seconds, unless its unit is "ms".
    pub fn wav(&self) -> Result<Vec<u8>> {
        Table::choose(self.wave(), Some(Table::Probes))?;
        let (heights, dt, spectrum) =
            (self.signal(0, usize::MAX), self.wave().dt, self.spectrum(0));
        let lowest = spectrum
            .peaks
            .first()
            .context("the probe has heard too few cycles; run the tank for longer")?;
        let strongest = spectrum
            .curve
            .iter()
            .filter(|point| point[0] > lowest / 2.0)
            .max_by(|a, b| a[1].total_cmp(&b[1]));
        let second = if self.wave().time_unit == "ms" { 1000.0 } else { 1.0 };
        let faster =
            (PITCH / (strongest.map_or(*lowest, |point| point[0]) * second)).log2().ceil().exp2()
                * second;
        // Readings for each sample of sound.
        let (stride, last) = (faster / dt / f64::from(RATE), heights.len() - 1);
        let seconds = last as f64 / stride / f64::from(RATE);
        let count = (seconds.clamp(SECONDS[0], SECONDS[1]) * f64::from(RATE)) as usize;
        let peak = heights.iter().fold(0.0, |peak: f64, height| peak.max(height.abs()));
        let at = |place: f64| {
            let [a, b] = [0, 1].map(|next| heights[(place as usize + next).min(last)]);
            a + (b - a) * place.fract()
        };
        // Each repeat fades into the next, a whole number of cycles later.
        let period =
            1.0 / (spectrum.harmonics().map_or(*lowest, |(fundamental, _)| fundamental) * dt);
        let half = (last as f64 / 2.0 / period).floor().max(1.0) * period;
        let repeated = |place: f64| {
            let (place, share) = (place % half, (FRAC_PI_2 * (place % half) / half).sin().powi(2));
            share * at(place) + (1.0 - share) * at(place + half)
        };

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
            let height = if seconds < SECONDS[0] { repeated(place) } else { at(place) };
            // Both ends fade over 10 ms, or they would click.
            let fade = (sample.min(count - 1 - sample) as f64 / 441.0).min(1.0);
            file.write_sample((0.8 * f64::from(i16::MAX) * fade * height / peak) as i16)?;
        }
        file.finalize()?;
        Ok(bytes.into_inner())
    }
}
