//! The instruments' readings as CSV files.

use std::path::Path;

use anyhow::{Result, ensure};

use super::findings::Experiment;
use crate::io;
use crate::scene::Wave;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
pub enum Table {
    /// A row for each step, and a column for each probe
    Probes,
    /// A row for each point of each screen, with its mean intensity
    Screens,
    /// The total energy over time
    Energy,
    /// The amplitude of each probe at each frequency
    Spectrum,
    /// The amplitude of each probe as a source sweeps its frequency
    Response,
}

impl Table {
    /// The tables that a tank has instruments for.
    pub fn all_of(wave: &Wave) -> Vec<Self> {
        let present = [
            (Self::Probes, !wave.probes.is_empty()),
            (Self::Screens, !wave.screens.is_empty()),
            (Self::Energy, wave.energy),
            (Self::Spectrum, wave.spectrum && !wave.probes.is_empty()),
            (Self::Response, wave.response && !wave.probes.is_empty()),
        ];
        present.into_iter().filter_map(|(table, present)| present.then_some(table)).collect()
    }

    /// `wanted`, or else the first that there is.
    pub fn choose(wave: &Wave, wanted: Option<Self>) -> Result<Self> {
        let all = Self::all_of(wave);
        let table = wanted.or(all.first().copied()).unwrap_or(Self::Probes);
        let mend = [
            "--set 'wave.probes=[{position=[X,Y]}]'",
            "--set 'wave.screens=[{position=[X,Y]}]'",
            "--set wave.energy=true",
            "--set wave.spectrum=true and a probe",
            "--set wave.response=true and a probe",
        ][table as usize];
        ensure!(
            all.contains(&table),
            "the scene has no instrument for this file; add one, as with {mend}"
        );
        Ok(table)
    }

    /// No cell starts with a user's text, so a spreadsheet can never take one for a formula.
    pub async fn write(self, experiment: Experiment<'_>, path: &Path) -> Result<()> {
        let (wave, profiles) = (experiment.wave(), experiment.profiles().await?);
        let [length, time] = [&wave.length_unit, &wave.time_unit]
            .map(|unit| move |what: &str| format!("{what} ({unit})"));
        // Twelve figures hide the rounding in a sum such as 3 x 0.1.
        let tidy =
            |number: f64| format!("{number:.11e}").parse::<f64>().unwrap_or(number).to_string();
        io::write_atomically(path, |file| {
            let mut rows = csv::Writer::from_writer(file);
            match self {
                Self::Spectrum | Self::Response => {
                    rows.write_record([
                        "probe".into(),
                        format!("frequency ({})", wave.frequency_unit()),
                        length("amplitude"),
                    ])?;
                    for probe in 0..wave.probes.len() {
                        let curve = match self {
                            Self::Spectrum => experiment.spectrum(probe).curve,
                            _ => experiment.response(probe).unwrap_or_default(),
                        };
                        for [frequency, amplitude] in curve {
                            rows.write_record([
                                probe.to_string(),
                                tidy(frequency),
                                (amplitude as f32).to_string(),
                            ])?;
                        }
                    }
                }
                Self::Probes => {
                    let columns = (0..wave.probes.len())
                        .map(|probe| length(&format!("height at {}", wave.probe_name(probe))));
                    rows.write_record(["step".into(), time("time")].into_iter().chain(columns))?;
                    for reading in &experiment.instruments.readings {
                        let heights = reading.heights[..wave.probes.len()].iter().map(|height| {
                            if height.is_nan() { String::new() } else { height.to_string() }
                        });
                        rows.write_record(
                            [reading.step.to_string(), tidy(reading.time)]
                                .into_iter()
                                .chain(heights),
                        )?;
                    }
                }
                Self::Screens => {
                    rows.write_record([
                        "screen".into(),
                        length("along"),
                        length("x"),
                        length("y"),
                        format!("intensity ({}^2)", wave.length_unit),
                    ])?;
                    for (number, profile) in profiles.into_iter().enumerate() {
                        for ((along, [x, y]), intensity) in
                            profile.along.iter().zip(profile.points).zip(profile.intensity)
                        {
                            rows.write_record([
                                number.to_string(),
                                tidy(*along),
                                tidy(x),
                                tidy(y),
                                (intensity as f32).to_string(),
                            ])?;
                        }
                    }
                }
                Self::Energy => {
                    rows.write_record([time("time"), format!("energy ({})", wave.energy_unit())])?;
                    experiment.instruments.energies.iter().try_for_each(|&[time, energy]| {
                        rows.write_record([tidy(time), (energy as f32).to_string()])
                    })?;
                }
            }
            Ok(rows.flush()?)
        })
    }
}
