//! `raywave explain`.

use anyhow::Result;

use super::args::Shot;
use crate::explain::{explain, explain_inspected, report};

pub fn run(shot: &Shot, pixel: Option<[u32; 2]>, json: bool) -> Result<()> {
    let stage = super::stage_after_steps(shot)?;
    let size = stage.scene().render.size;
    let explanation = pixel
        .map_or_else(|| explain_inspected(&stage, size), |pixel| explain(&stage, size, pixel))?;
    super::note_mistakes(&stage);
    super::report(json, &explanation, || {
        report::text(&explanation, &stage.document().setups()[explanation.side.unwrap_or(0)].scene)
    })
}
