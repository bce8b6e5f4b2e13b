//! Times whole frames and wave steps. Each is finished on the GPU before the clock is read.

use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use super::files::{Progress, finish_on, run_steps};
use crate::core::{Size, host};
use crate::gpu::Format;
use crate::render::{ImageSpec, Output, SceneRenderer};
use crate::scene::View;

const LEAST_RUNS: usize = 3;

#[derive(Serialize)]
pub struct Timing {
    pub renderer: String,
    pub view: View,
    pub size: Size,
    pub samples: u32,
    pub frames: usize,
    /// The median. A frame of water includes one step.
    pub frame_ms: f64,
    pub samples_per_second: f64,
    #[serde(flatten)]
    pub water: Option<WaterTiming>,
}

#[derive(Serialize)]
pub struct WaterTiming {
    pub cells: Size,
    pub step_ms: f64,
    pub cells_per_second: f64,
}

/// The median time in milliseconds, and the number of runs. The first compiles, and is left out.
async fn median(
    length: Duration,
    progress: &mut dyn FnMut(f64),
    mut run: impl AsyncFnMut() -> Result<()>,
) -> Result<(f64, usize)> {
    run().await?;
    let (start, mut times) = (host().now(), Vec::new());
    while times.len() < LEAST_RUNS || host().now() - start < length {
        let before = host().now();
        run().await?;
        times.push(host().now() - before);
        progress((host().now() - start).div_duration_f64(length).min(1.0));
    }
    times.sort();
    Ok((times[times.len() / 2].as_secs_f64() * 1e3, times.len()))
}

async fn take_steps(renderer: &mut SceneRenderer, steps: u64) -> Result<()> {
    let goal = renderer.step() + steps;
    renderer.advance(goal, Duration::MAX).await.map(drop)
}

/// Each of the two timings runs for about `length`.
pub async fn bench(
    renderer: &mut SceneRenderer,
    length: Duration,
    progress: Progress<'_>,
) -> Result<Timing> {
    run_steps(renderer, progress).await?;
    let (gpu, scene) = (renderer.resources.gpu.clone(), renderer.scene().clone());
    let spec = ImageSpec::of(&scene);
    let screen = gpu.framebuffer(spec.size, &[Format::Bytes])?;
    let (frame_ms, frames) = median(length, &mut |done| progress("frames", done), async || {
        take_steps(renderer, 1).await?;
        renderer.invalidate();
        finish_on(renderer, spec, &screen, Output::Encoded, &mut |_, _| ()).await?;
        gpu.finish().await
    })
    .await?;
    let count = |[columns, rows]: Size| f64::from(columns) * f64::from(rows);
    let mut water = None;
    if scene.has_water() {
        const STEPS: u32 = 16;
        let (ms, _) = median(length, &mut |done| progress("wave steps", done), async || {
            take_steps(renderer, STEPS.into()).await
        })
        .await?;
        let (cells, step_ms) = (scene.wave.size, ms / f64::from(STEPS));
        water =
            Some(WaterTiming { cells, step_ms, cells_per_second: count(cells) / step_ms * 1e3 });
    }
    let samples = renderer.samples();
    Ok(Timing {
        renderer: gpu.context.driver.renderer.clone(),
        view: scene.view,
        size: spec.size,
        samples,
        frames,
        frame_ms,
        samples_per_second: count(scene.show.pixels.unwrap_or(spec.size)) * f64::from(samples)
            / frame_ms
            * 1e3,
        water,
    })
}
