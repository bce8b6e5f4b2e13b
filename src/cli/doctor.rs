//! `raywave doctor`.

use anyhow::Result;
use serde_json::json;

use super::output::{Outcome, print_result};
use crate::capture::self_test;
use crate::core::MAX_SIDE;
use crate::gpu::{Gpu, INSTALL_ADVICE, Shaders};
use crate::platform;
use crate::render::GpuResources;
use crate::scene::{MAX_LIGHTS, MAX_OBJECTS, MAX_SUBSTEPS};

pub fn run(json: bool) -> Result<Outcome> {
    let resources = GpuResources::new(Gpu::headless()?, Shaders::default());
    let (driver, checks) = (&resources.gpu.context.driver, self_test(&resources));
    let passed = checks.iter().all(|check| check.passed);
    let side = driver.max_side.min(MAX_SIDE);
    let window = platform::obstacle();

    let summary = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "driver": driver,
        "software": driver.is_software(),
        "limits": {"side": side, "substeps": MAX_SUBSTEPS, "objects": MAX_OBJECTS, "lights": MAX_LIGHTS},
        "window_obstacle": window,
        "checks": checks,
        "passed": passed,
    });
    print_result(json, &summary, || {
        let mut lines = vec![
            format!("raywave   {}", env!("CARGO_PKG_VERSION")),
            format!(
                "Renderer  {}{}",
                driver.renderer,
                if driver.is_software() { ", on the CPU" } else { "" }
            ),
            format!("Vendor    {}", driver.vendor),
            format!("OpenGL    {}, GLSL {}", driver.version, driver.glsl),
            format!(
                "Limits    {side} a side (the driver's is {}), {MAX_SUBSTEPS} substeps, {MAX_OBJECTS} objects, {MAX_LIGHTS} lights",
                driver.max_side
            ),
            format!("Window    {}", window.as_deref().unwrap_or("nothing is missing")),
        ];
        let mark = |passed| if passed { "ok" } else { "FAILED" };
        lines.extend(
            checks
                .iter()
                .map(|check| format!("{:9} {}: {}", mark(check.passed), check.name, check.detail)),
        );
        lines.extend(
            (!passed).then(|| format!("This driver draws wrong pictures. {INSTALL_ADVICE}")),
        );
        lines.join("\n")
    })?;
    Ok(if passed { Outcome::Done } else { Outcome::Failed })
}
