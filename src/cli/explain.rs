//! `raywave explain`.

use anyhow::Result;
use pollster::FutureExt;

use super::args::Shot;
use super::output::{note_mistakes, print_result};
use super::source::renderer_after_steps;
use crate::render::{explain, explain_inspected, report};

pub fn run(shot: &Shot, pixel: Option<[u32; 2]>, json: bool) -> Result<()> {
    let renderer = renderer_after_steps(shot)?;
    let size = renderer.scene().render.size;
    let explanation = match pixel {
        Some(pixel) => explain(&renderer, size, pixel).block_on()?,
        None => explain_inspected(&renderer, size).block_on()?,
    };
    note_mistakes(&renderer);
    print_result(json, &explanation, || {
        report::text(
            &explanation,
            &renderer.document().sides()[explanation.side.unwrap_or(0)].scene,
        )
    })
}
