//! The tank's instruments as cards: theory against measurement, and the plots.

use std::rc::Rc;

use anyhow::Result;
use egui::{Color32, Grid, Ui};

use super::frequency_plots;
use super::plot::{Axis, Curve, Plot};
use super::polar_plot::PolarPlot;
use crate::core::short;
use crate::core::tex::plain;
use crate::render::{Experiment, Finding, IntensityProfile, TheoryCheck, grid_warning};
use crate::scene::rays::TracedRays;
use crate::scene::{DECIBEL_SPAN, MAX_PROBES, Wave};
use crate::ui::theme::TEXT;
use crate::ui::{theme, typeset};

pub fn screen_color(screen: usize) -> Color32 {
    if screen == 0 { Color32::from_rgb(120, 240, 170) } else { probe_color(screen) }
}

pub fn screen_name(wave: &Wave, index: usize) -> String {
    let numbered =
        || if wave.screens.len() > 1 { format!("screen {index}") } else { "measured".into() };
    wave.screens[index].name.clone().unwrap_or_else(numbered)
}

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
    pub own_laws: Vec<Finding>,
    pub profiles: Vec<IntensityProfile>,
    /// How long each source has been in the water.
    pub source_times: Vec<f64>,
    pub warning: Option<String>,
    pub plots: Vec<Plot>,
    pub polar_plot: Option<PolarPlot>,
    pub rays: Rc<TracedRays>,
    /// Of a string: its travelling parts, and the heights of its two ends.
    pub parts: Vec<Vec<[f64; 3]>>,
    pub end_heights: [f64; 2],
    pub time: f64,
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
        let solid = |name: String, points, color| Curve { name, points, color, dashed: false };
        let axis = |name: &str, unit: &str| Axis { name: name.into(), unit: unit.into() };
        let (length, time) = (&wave.length_unit, axis("Time", &wave.time_unit));
        let mut plots = Vec::new();

        if let Some(check) = theory_check.as_ref().filter(|check| !check.spectrum.is_empty()) {
            let curve = solid(wave.probe_name(0), check.spectrum.clone(), probe_color(0));
            let marks = check.findings.iter().map(|finding| finding.theory).collect();
            plots.push(Plot {
                marks,
                ..Plot::new(
                    axis("Frequency", &wave.frequency_unit()),
                    axis("Spectrum", ""),
                    vec![curve],
                )
            });
        }
        let colors = Vec::from_iter((0..wave.probes.len()).map(probe_color));
        plots.extend(frequency_plots::of(experiment, &colors, plots.is_empty()));
        if !wave.probes.is_empty() && !wave.response {
            let traces =
                Vec::from_iter((0..wave.probes.len()).map(|probe| experiment.plotted_trace(probe)));
            let note = experiment
                .period_at(0)
                .filter(|_| wave.sources.iter().any(|source| source.pulse == 0.0))
                .map(|period| {
                    let (name, hertz) = (wave.probe_name(0), wave.frequency_unit());
                    format!(
                        "{name}: period {} {}, {} {hertz}",
                        short(period),
                        wave.time_unit,
                        short(1.0 / period)
                    )
                });
            let curve = |(probe, trace): (usize, &Vec<[f64; 2]>)| {
                solid(
                    wave.probe_name(probe),
                    trace.iter().copied().step_by(trace.len() / 1500 + 1).collect(),
                    probe_color(probe),
                )
            };
            let plot = Plot::new(
                time.clone(),
                axis("Height", length),
                traces.iter().enumerate().map(curve).collect(),
            );
            plots.push(Plot {
                least: 0.3 * range,
                signed: true,
                note: note.unwrap_or_default(),
                ..plot
            });
        }
        if wave.energy {
            let (energies, unit) = (
                &experiment.instruments.energies,
                format!("{length}{}/{}²", if wave.is_string() { "³" } else { "⁴" }, wave.time_unit),
            );
            let note = energies.last().map(|[_, energy]| match energy.is_finite() {
                true => format!("now {} {unit}", short(*energy)),
                false => "The heights have overflowed. X mends it.".into(),
            });
            let curve = solid("measured".into(), energies.clone(), theme::WARNING);
            plots.push(Plot {
                note: note.unwrap_or_default(),
                ..Plot::new(time, axis("Total energy", &unit), vec![curve])
            });
        }
        if let Some(first) = profiles.first() {
            let along = |profile: &IntensityProfile, values: &[f64]| {
                let shown = |value| {
                    if wave.decibels { wave.in_decibels(&resolved.arrays, value) } else { value }
                };
                profile
                    .along
                    .iter()
                    .zip(values)
                    .map(|(&along, &value)| [along, shown(value)])
                    .collect()
            };
            let measured = profiles.iter().enumerate().map(|(index, profile)| {
                solid(
                    screen_name(wave, index),
                    along(profile, &profile.intensity),
                    screen_color(index),
                )
            });
            let theory = theory_check.iter().filter(|check| !check.intensity.is_empty());
            let theory = theory.map(|check| Curve {
                dashed: true,
                ..solid("theory".into(), along(first, &predicted(check, first)), TEXT)
            });
            let plot = Plot::new(
                axis("Along the screen", length),
                axis("Intensity", &if wave.decibels { "dB".into() } else { format!("{length}²") }),
                measured.chain(theory).collect(),
            );
            let top = plot
                .curves
                .iter()
                .flat_map(|curve| &curve.points)
                .map(|point| point[1])
                .fold(0.0, f64::max);
            let spans = [None, wave.decibels.then_some([-DECIBEL_SPAN, top + 2.0])];
            plots.push(Plot { least: 0.01 * range * range, spans, ..plot });
        }
        for law in &resolved.scene.laws {
            let name = ["", "Intensity", "Height", "Total energy"][law.plot as usize];
            if let Some(plot) = plots.iter_mut().find(|plot| plot.y.name == name) {
                let points = experiment.curve_of(law, &plot.curves[0].points).await?;
                let name = law.name.as_deref().map_or("law".into(), plain);
                plot.curves.push(Curve { name, points, color: theme::WARNING, dashed: true });
            }
        }
        let own_laws = experiment.check_own_laws().await?;
        let time = experiment.tank.time();
        let rays = experiment.tank.rays(&wave.rays);
        let too_many = rays
            .is_cut_short
            .then(|| "Some rays are cut short, as there are too many to trace. Use fewer.".into());
        let warning = too_many.or(grid_warning(resolved).filter(|_| wave.show_waves));
        let mut polar_plot = None;
        if let Some(circle) = PolarPlot::circle_in(wave) {
            let all = experiment.instruments.intensity_at(experiment.tank, &circle).await?;
            let inside = circle
                .iter()
                .zip(all)
                .map(|(&point, value)| if wave.contains(point) { value } else { f64::NAN });
            polar_plot =
                Some(PolarPlot { intensity: inside.collect(), circle, in_decibels: wave.decibels });
        }
        let (mut parts, mut end_heights) = (Vec::new(), [0.0; 2]);
        if wave.is_string() {
            let ends = [0, wave.size[0] - 1].map(|cell| [f64::from(cell) * wave.dx, 0.0]);
            let [now, _] = experiment.tank.heights_at(&ends).await?;
            end_heights = [now[0], now[1]];
            parts = if wave.parts { experiment.travelling_parts().await? } else { parts };
        }
        Ok(Self {
            own_laws,
            time,
            source_times,
            theory_check,
            profiles,
            warning,
            plots,
            polar_plot,
            rays,
            parts,
            end_heights,
        })
    }
}

pub fn show_theory_check(ui: &mut Ui, theory_check: &TheoryCheck) {
    typeset::label(ui, &theory_check.law, 14.0, theme::HEADING);
    // A fringe is named by its order.
    let name = |finding: &Finding| {
        if finding.what.contains('=') {
            format!("${}$", finding.what)
        } else {
            finding.what.clone()
        }
    };
    table(ui, &theory_check.findings, name);
}

pub fn show_own_laws(ui: &mut Ui, findings: &[Finding]) {
    table(ui, findings, |finding| match &*finding.unit {
        "" | "°" => finding.what.clone(),
        unit => format!("{} ({unit})", finding.what),
    });
}

fn table(ui: &mut Ui, findings: &[Finding], name: impl Fn(&Finding) -> String) {
    if findings.is_empty() {
        return;
    }
    ui.spacing_mut().interact_size.y = 14.0;
    let widest = ui.available_width() - 178.0;
    Grid::new("findings").spacing([10.0, 1.0]).min_col_width(42.0).max_col_width(widest).show(
        ui,
        |ui| {
            ["Quantity", "Theory", "Measured", "Error"]
                .into_iter()
                .for_each(|heading| _ = ui.weak(heading));
            for finding in findings {
                ui.end_row();
                ui.scope(|ui| {
                    ui.set_width(widest);
                    typeset::label(ui, &name(finding), 13.0, TEXT)
                });
                finding.cells().into_iter().skip(1).for_each(|cell| _ = ui.label(cell));
            }
        },
    );
}
