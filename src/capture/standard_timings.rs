//! The timings of `raywave doctor --report`, which are the same on every machine.

use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;

use super::bench::bench;
use super::files::Progress;
use super::self_test::edits;
use crate::core::short;
use crate::render::{GpuResources, SceneRenderer};
use crate::scene;

const HD: &str = "render.size=[1280,720]";
const UHD: &str = "render.size=[3840,2160]";
const ONE_SAMPLE: &str = "render.samples=1";

/// A name, a preset and its changes. One whose picture is tiny times a step of its water.
const WORK: [(&str, &str, &[&str]); 11] = [
    ("phong, 1280x720", "phong", &[HD, ONE_SAMPLE]),
    ("trace, 1280x720", "trace", &[HD, ONE_SAMPLE]),
    ("wave, 1280x720", "wave", &[HD, ONE_SAMPLE]),
    ("pool, 1280x720", "pool", &[HD, ONE_SAMPLE]),
    ("glass-knot, 1280x720", "glass-knot", &[HD, ONE_SAMPLE]),
    ("cornell, 512x512, 16 samples", "cornell", &["render.size=[512,512]", "render.samples=16"]),
    ("phong, 3840x2160", "phong", &[UHD, ONE_SAMPLE]),
    ("trace, 3840x2160", "trace", &[UHD, ONE_SAMPLE]),
    ("wave, 3840x2160", "wave", &[UHD, ONE_SAMPLE]),
    ("pool, 3840x2160", "pool", &[UHD, ONE_SAMPLE]),
    (
        "A wave step, 1024x1024",
        "tutorial-wave",
        &["render.size=[8,8]", "wave.size=[1024,1024]", "wave.start='sin(x) * cos(y)'"],
    ),
];

#[derive(serde::Serialize)]
pub struct StandardTiming {
    pub name: &'static str,
    /// The median, or why there is none.
    pub result: String,
}

pub async fn standard_timings(
    resources: &Rc<GpuResources>,
    progress: Progress<'_>,
) -> Vec<StandardTiming> {
    let mut timings = Vec::new();
    for (done, (name, preset, settings)) in WORK.into_iter().enumerate() {
        progress("timings", done as f64 / WORK.len() as f64);
        let result = match milliseconds(resources, preset, settings).await {
            Ok(time) => format!("{} ms", short(time)),
            Err(error) => format!("{error:#}"),
        };
        timings.push(StandardTiming { name, result });
    }
    timings
}

async fn milliseconds(
    resources: &Rc<GpuResources>,
    preset: &str,
    settings: &[&str],
) -> Result<f64> {
    let document = scene::load(preset.as_ref(), &edits(settings)?)?;
    let mut renderer = SceneRenderer::new(resources, document.into())?;
    let timing = bench(&mut renderer, Duration::from_millis(300), &mut |_, _| ()).await?;
    Ok(timing
        .water
        .filter(|_| timing.size == [8, 8])
        .map_or(timing.frame_ms, |water| water.step_ms))
}
