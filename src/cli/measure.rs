//! `raywave measure`.

use anyhow::{Context, Result};
use serde_json::json;

use super::args::Shot;
use crate::formats::short;
use crate::measure::grid_warning;

pub fn run(shot: &Shot, json: bool) -> Result<()> {
    let stage = super::stage_after_steps(shot)?;
    let bench = stage
        .benches()
        .next()
        .context("this scene has no water to measure; give one with view = \"wave\"")?;
    let (tank, setup) = (bench.tank, bench.tank.setup());
    let (wave, energy, warning) = (&setup.scene.wave, tank.energy()?, grid_warning(setup));
    let (verdict, courant) =
        (bench.verdict()?.unwrap_or_default(), wave.peak_courant(&setup.arrays));
    let findings = verdict.findings.iter().map(|finding| {
        json!({"what": finding.what, "theory": finding.theory, "measured": finding.measured, "unit": finding.unit, "error": finding.error()})
    });
    let summary = json!({
        "step": tank.step(), "time": tank.time(), "courant": courant, "substeps": setup.substeps(), "energy": energy,
        "warning": warning, "law": verdict.law, "findings": findings.collect::<Vec<_>>(),
    });
    super::report(json, &summary, || {
        let mut lines = vec![
            format!("Time     {} {} (step {})", short(tank.time()), wave.time_unit, tank.step()),
            format!("Courant  {}, in {} substep(s)", short(courant), setup.substeps()),
            format!("Energy   {} {}", energy as f32, wave.energy_unit()),
        ];
        lines.extend(warning.iter().cloned().chain([format!("\n{}", verdict.law)]));
        let heading = ["", "theory", "measured", "error"].map(String::from);
        let rows = (!verdict.findings.is_empty())
            .then_some(heading)
            .into_iter()
            .chain(verdict.findings.iter().map(|finding| finding.cells()));
        lines.extend(rows.map(|[what, theory, measured, error]| {
            format!("  {what:12}{theory:>10}{measured:>10}{error:>8}")
        }));
        lines.join("\n")
    })
}
