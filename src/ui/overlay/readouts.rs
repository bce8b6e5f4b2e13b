//! The tank's instruments as cards: theory against measurement, and the plots.

use anyhow::Result;
use egui::{Color32, Grid, RichText, Ui};

use super::plot::{Curve, Plot};
use crate::core::short;
use crate::render::{Experiment, IntensityProfile, TheoryCheck, grid_warning, last_cycles};
use crate::scene::MAX_PROBES;
use crate::ui::theme;
use crate::ui::theme::TEXT;

pub const WIDTH: f32 = 256.0;

pub const SCREEN: Color32 = Color32::from_rgb(120, 240, 170);

pub fn probe_color(probe: usize) -> Color32 {
    const COLORS: [[u8; 3]; MAX_PROBES] = [
        [240, 228, 66],
        [236, 140, 200],
        [40, 210, 160],
        [255, 255, 255],
        [86, 180, 233],
        [230, 159, 0],
        [180, 160, 255],
        [255, 120, 110],
    ];
    let [r, g, b] = COLORS[probe % MAX_PROBES];
    Color32::from_rgb(r, g, b)
}

/// What side A's instruments read at one moment.
pub struct Readouts {
    pub theory_check: Option<TheoryCheck>,
    pub profiles: Vec<IntensityProfile>,
    /// How long each source has been in the water.
    pub source_times: Vec<f64>,
    pub warning: Option<String>,
    /// Each with a line to go under it.
    pub plots: Vec<(Plot, String)>,
}

/// The theory's curve, scaled to hold as much light as the measured one.
pub fn predicted(theory_check: &TheoryCheck, profile: &IntensityProfile) -> Vec<f64> {
    let scale = profile.intensity.iter().sum::<f64>() / theory_check.intensity.iter().sum::<f64>();
    theory_check.intensity.iter().map(|value| value * scale).collect()
}

impl Readouts {
    pub async fn read(experiment: Experiment<'_>) -> Result<Self> {
        let (resolved, theory_check) =
            (experiment.tank.resolved(), experiment.check_theory().await?);
        let (wave, range) =
            (&resolved.scene.wave, resolved.scene.wave.color_range(&resolved.arrays));
        let profiles = experiment.profiles().await?;
        let source_times =
            (0..wave.sources.len()).map(|index| experiment.tank.source_time(index)).collect();
        let solid = |points, color| Curve { points, color, dashed: false };
        let plot = |title: String, along: String, curves| Plot {
            title,
            along,
            curves,
            marks: Vec::new(),
            least: 0.0,
            signed: false,
        };
        let (length, time) = (&wave.length_unit, format!("time ({})", wave.time_unit));
        let mut plots = Vec::new();

        if let Some(theory_check) =
            theory_check.as_ref().filter(|theory_check| !theory_check.spectrum.is_empty())
        {
            let spectrum = plot(
                "Spectrum".into(),
                format!("frequency ({})", wave.frequency_unit()),
                vec![solid(theory_check.spectrum.clone(), probe_color(0))],
            );
            plots.push((
                Plot {
                    marks: theory_check.findings.iter().map(|finding| finding.theory).collect(),
                    ..spectrum
                },
                String::new(),
            ));
        }
        if !wave.probes.is_empty() {
            let traces: Vec<_> = (0..wave.probes.len())
                .map(|probe| experiment.trace(probe, (wave.plotted_time() / wave.dt) as usize + 2))
                .collect();
            let period = last_cycles(&traces[0], 3)
                .map(|[from, to]| (to - from) / 3.0)
                .filter(|_| wave.sources.iter().any(|source| source.pulse == 0.0));
            let note = period.map(|period| {
                format!(
                    "{}: period {} {}, {} {}",
                    wave.probe_name(0),
                    short(period),
                    wave.time_unit,
                    short(1.0 / period),
                    wave.frequency_unit()
                )
            });
            let thinned = |trace: &Vec<[f64; 2]>| {
                trace.iter().copied().step_by(trace.len() / 1500 + 1).collect()
            };
            let curves = traces
                .iter()
                .enumerate()
                .map(|(probe, trace)| solid(thinned(trace), probe_color(probe)))
                .collect();
            plots.push((
                Plot {
                    least: 0.3 * range,
                    signed: true,
                    ..plot(format!("Height ({length})"), time.clone(), curves)
                },
                note.unwrap_or_default(),
            ));
        }
        if wave.energy {
            let note = experiment.instruments.energies.last().map(|[_, energy]| {
                match energy.is_finite() {
                    true => format!("now {} {}", short(*energy), wave.energy_unit()),
                    false => "The heights have overflowed. X mends it.".into(),
                }
            });
            plots.push((
                plot(
                    "Total energy".into(),
                    time,
                    vec![solid(experiment.instruments.energies.clone(), theme::WARNING)],
                ),
                note.unwrap_or_default(),
            ));
        }
        if let Some(first) = profiles.first() {
            let along = |profile: &IntensityProfile, values: &[f64]| {
                profile.along.iter().zip(values).map(|(&along, &value)| [along, value]).collect()
            };
            let mut curves: Vec<_> = profiles
                .iter()
                .map(|profile| solid(along(profile, &profile.intensity), SCREEN))
                .collect();
            curves.extend(theory_check.iter().map(|theory_check| Curve {
                points: along(first, &predicted(theory_check, first)),
                color: TEXT,
                dashed: true,
            }));
            let screen = plot(
                format!("Intensity ({length}²)"),
                format!("along the screen ({length})"),
                curves,
            );
            plots.push((Plot { least: 0.01 * range * range, ..screen }, String::new()));
        }
        Ok(Self { source_times, theory_check, profiles, warning: grid_warning(resolved), plots })
    }
}

pub fn show_theory_check(ui: &mut Ui, theory_check: &TheoryCheck) {
    ui.set_width(WIDTH);
    ui.label(RichText::new(&theory_check.law).color(theme::ink(ui, theme::HEADING)));
    if theory_check.findings.is_empty() {
        return;
    }
    ui.spacing_mut().interact_size.y = 14.0;
    Grid::new("findings").spacing([10.0, 1.0]).min_col_width(48.0).show(ui, |ui| {
        ["", "theory", "measured", "error"].into_iter().for_each(|heading| _ = ui.weak(heading));
        for finding in &theory_check.findings {
            ui.end_row();
            finding.cells().into_iter().for_each(|cell| _ = ui.label(cell));
        }
    });
}
