//! `raywave doctor`.

use std::env::consts::{ARCH, OS};

use anyhow::Result;
use pollster::FutureExt;
use serde_json::json;

use super::output::{Outcome, print_result};
use super::progress::Bar;
use crate::capture::{self_test, standard_timings};
use crate::core::MAX_SIDE;
use crate::gpu::{Gpu, INSTALL_ADVICE, Shaders};
use crate::platform;
use crate::render::GpuResources;
use crate::scene::{MAX_LIGHTS, MAX_OBJECTS, MAX_SUBSTEPS};

pub fn run(is_report: bool, json: bool) -> Result<Outcome> {
    let resources = GpuResources::new(Gpu::headless()?, Shaders::default());
    let (driver, checks) = (&resources.gpu.context.driver, self_test(&resources, is_report));
    let timings = is_report.then(|| {
        let mut bar = Bar::default();
        standard_timings(&resources, &mut |task, done| bar.show(task, done)).block_on()
    });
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
        "timings": timings,
        "passed": passed,
    });
    print_result(json, &summary, || {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let mut rows = vec![
            (
                "raywave",
                format!("{} on {OS} {ARCH}, with {cores} cores", env!("CARGO_PKG_VERSION")),
            ),
            (
                "Renderer",
                format!(
                    "{}{}",
                    driver.renderer,
                    if driver.is_software() { ", on the CPU" } else { "" }
                ),
            ),
            ("Vendor", driver.vendor.clone()),
            ("OpenGL", format!("{}, GLSL {}", driver.version, driver.glsl)),
            (
                "Limits",
                format!(
                    "{side} a side (the driver's is {}), {MAX_SUBSTEPS} substeps, {MAX_OBJECTS} objects, {MAX_LIGHTS} lights",
                    driver.max_side
                ),
            ),
            ("Window", window.as_deref().unwrap_or("nothing is missing").into()),
        ];
        let mark = |passed| if passed { "ok" } else { "FAILED" };
        rows.extend(
            checks
                .iter()
                .map(|check| (mark(check.passed), format!("{}: {}", check.name, check.detail))),
        );
        rows.extend(
            timings
                .iter()
                .flatten()
                .map(|timing| ("Time", format!("{}: {}", timing.name, timing.result))),
        );
        let line = |(label, text): (&str, String)| match is_report {
            true => format!("| {label:8} | {} |", text.replace('|', "\\|").replace('\n', " ")),
            false => format!("{label:9} {text}"),
        };
        let heading = is_report.then(|| "| What     | Found |\n| -------- | ----- |".into());
        let advice =
            (!passed).then(|| format!("\nThis driver draws wrong pictures. {INSTALL_ADVICE}"));
        Vec::from_iter(heading.into_iter().chain(rows.into_iter().map(line)).chain(advice))
            .join("\n")
    })?;
    Ok(if passed { Outcome::Done } else { Outcome::Failed })
}
