//! `raywave measure`.

use anyhow::{Context, Result};
use pollster::FutureExt;
use serde_json::json;

use super::args::Shot;
use super::output::print_result;
use super::source::renderer_after_steps;
use crate::core::short;
use crate::core::tex::plain;
use crate::render::grid_warning;

pub fn run(shot: &Shot, json: bool) -> Result<()> {
    let renderer = renderer_after_steps(shot)?;
    let experiment = renderer
        .experiments()
        .next()
        .context("this scene has no water to measure; give one with view = \"wave\"")?;
    let (tank, resolved) = (experiment.tank, experiment.tank.resolved());
    let (wave, energy, warning) =
        (&resolved.scene.wave, tank.energy().block_on()?, grid_warning(resolved));
    let (theory_check, courant) = (
        experiment.check_theory().block_on()?.unwrap_or_default(),
        wave.peak_courant(&resolved.arrays),
    );
    let all = [theory_check.findings.clone(), experiment.check_own_laws().block_on()?].concat();
    let findings = all.iter().map(|finding| {
        json!({"what": finding.what, "theory": finding.theory, "measured": finding.measured, "unit": finding.unit, "error": finding.error()})
    });
    let summary = json!({
        "step": tank.step(), "time": tank.time(), "courant": courant, "substeps": resolved.substeps(), "energy": energy,
        "warning": warning, "law": plain(&theory_check.law), "findings": findings.collect::<Vec<_>>(),
    });
    print_result(json, &summary, || {
        let mut lines = vec![
            format!("Time     {} {} (step {})", short(tank.time()), wave.time_unit, tank.step()),
            format!("Courant  {}, in {} substep(s)", short(courant), resolved.substeps()),
            format!("Energy   {} {}", energy as f32, wave.energy_unit()),
        ];
        lines.extend(warning.iter().cloned().chain([format!("\n{}", plain(&theory_check.law))]));
        let width =
            all.iter().map(|finding| plain(&finding.what).chars().count()).fold(12, usize::max);
        let heading = ["", "theory", "measured", "error"].map(String::from);
        let rows = (!all.is_empty())
            .then_some(heading)
            .into_iter()
            .chain(all.iter().map(|finding| finding.cells()));
        lines.extend(rows.map(|[what, theory, measured, error]| {
            format!("  {:width$}{theory:>10}{measured:>10}{error:>8}", plain(&what))
        }));
        lines.join("\n")
    })
}
