//! The probes' spectra and response curves.

use egui::Color32;

use super::plot::{Axis, Curve, Plot};
use crate::core::short;
use crate::render::Experiment;

/// `colors` go with the probes. Without `needs_spectrum`, a theory has plotted one already.
pub fn of(experiment: Experiment, colors: &[Color32], needs_spectrum: bool) -> Vec<Plot> {
    let wave = &experiment.tank.resolved().scene.wave;
    let hertz = wave.frequency_unit();
    let plot = |name: &str, points_of: &dyn Fn(usize) -> Vec<[f64; 2]>| {
        let curve = |(probe, &color): (usize, &Color32)| Curve {
            name: wave.probe_name(probe),
            points: points_of(probe),
            color,
            dashed: false,
        };
        let x = Axis { name: "Frequency".into(), unit: hertz.clone() };
        Plot::new(
            x,
            Axis { name: name.into(), unit: wave.length_unit.clone() },
            colors.iter().enumerate().map(curve).collect(),
        )
    };
    let mut plots = Vec::new();
    if wave.spectrum && needs_spectrum && !colors.is_empty() {
        let first = experiment.spectrum(0);
        let (note, labels) = match first.harmonics() {
            Some((frequency, multiples)) if multiples.len() == 1 => {
                (format!("One tone of {} {hertz}", short(frequency)), Vec::new())
            }
            Some((fundamental, multiples)) => (
                format!("Harmonics of {} {hertz}", short(fundamental)),
                first
                    .peaks
                    .iter()
                    .zip(multiples)
                    .map(|(&peak, multiple)| (peak, multiple.to_string()))
                    .collect(),
            ),
            None if first.peaks.is_empty() => Default::default(),
            None => {
                let peaks =
                    Vec::from_iter(first.peaks.iter().take(3).map(|&peak| short(peak))).join(", ");
                (format!("Not harmonics: {peaks} {hertz}"), Vec::new())
            }
        };
        let curve_of =
            |probe| if probe == 0 { first.curve.clone() } else { experiment.spectrum(probe).curve };
        plots.push(Plot { note, labels, ..plot("Spectrum", &curve_of) });
    }
    if wave.response && !colors.is_empty() {
        let source = wave.sources.iter().find(|source| source.sweeps());
        let span = source.map(|source| {
            [source.frequency.min(source.sweep_to), source.frequency.max(source.sweep_to)]
        });
        let note = source.map_or("No source sweeps; set one's sweep_to.".into(), |source| {
            format!("Now at {} {hertz}", short(source.frequency_at(experiment.tank.time())))
        });
        let spans = [span.filter(|[low, high]| low < high), None];
        plots.push(Plot {
            note,
            spans,
            ..plot("Response", &|probe| experiment.response(probe).unwrap_or_default())
        });
    }
    plots
}
