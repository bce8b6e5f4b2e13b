//! The pieces that a traced picture is drawn in, counted row by row.

use std::ops::Range;

use anyhow::Result;

use crate::core::Size;
use crate::gpu::{Draw, Format, Gpu, Occlusion, ProgramKey, Rect, Uniforms};
use crate::render::resources::GpuResources;

const TILE: Size = [64, 4];
pub const PIXELS: u32 = TILE[0] * TILE[1];

pub fn count(size: Size) -> u32 {
    size[0].div_ceil(TILE[0]) * size[1].div_ceil(TILE[1])
}

/// The pixels of a run of tiles: the end of one row of them, whole rows, and the start of another.
pub fn rects(size: Size, tiles: Range<u32>) -> impl Iterator<Item = Rect> {
    let columns = size[0].div_ceil(TILE[0]);
    let head_end = tiles.start.next_multiple_of(columns).min(tiles.end);
    let tail_start = (tiles.end / columns * columns).max(head_end);
    [tiles.start..head_end, head_end..tail_start, tail_start..tiles.end]
        .into_iter()
        .filter(|run| !run.is_empty())
        .map(move |run| {
            let corner = [run.start % columns * TILE[0], run.start / columns * TILE[1]];
            let end =
                [((run.end - 1) % columns + 1) * TILE[0], ((run.end - 1) / columns + 1) * TILE[1]];
            Rect {
                corner: corner.map(|along| along as i32),
                size: [0, 1].map(|axis| end[axis].min(size[axis]) - corner[axis]),
            }
        })
}

/// The layers that [`draw_all`] needs.
pub fn formats(gpu: &Gpu) -> &'static [Format] {
    if gpu.quirks.counts_samples { &[Format::Float] } else { &[Format::Float, Format::Depth] }
}

/// Draws within each of `rects`, and says whether every pixel there was written. One that gives up is
/// discarded and keeps its cleared depth, so a second draw at the same depth passes only there.
pub async fn draw_all(resources: &GpuResources, draw: &Draw, rects: &[Rect]) -> Result<bool> {
    let (gpu, query) = (&resources.gpu, Occlusion::default());
    if gpu.quirks.counts_samples {
        rects
            .iter()
            .for_each(|&scissor| gpu.draw_and_query(Draw { scissor, ..draw.clone() }, &query));
        gpu.finish().await?;
        return Ok(query.samples() == rects.iter().map(|rect| rect.area()).sum::<u32>());
    }
    let probe =
        resources.pass(&ProgramKey::new("passes/empty.frag"), Uniforms::default(), &draw.target)?;
    for &scissor in rects {
        gpu.draw(Draw { scissor, depth_test: true, ..draw.clone() });
    }
    for &scissor in rects {
        gpu.draw_and_query(
            Draw { scissor, depth_test: true, writes: false, ..probe.clone() },
            &query,
        );
    }
    gpu.finish().await?;
    Ok(!query.any_passed())
}
