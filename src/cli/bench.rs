//! `raywave bench`.

use std::time::Duration;

use anyhow::Result;
use pollster::FutureExt;

use super::args::Bench;
use super::output::print_result;
use super::progress::Bar;
use crate::capture;
use crate::core::short;

pub fn run(Bench { shot, samples, seconds, json }: Bench) -> Result<()> {
    let (mut renderer, mut bar) = (shot.renderer(Some(samples))?, Bar::default());
    let timing =
        capture::bench(&mut renderer, Duration::from_secs_f64(seconds), &mut |task, done| {
            bar.show(task, done)
        })
        .block_on()?;
    drop(bar);
    print_result(json, &timing, || {
        let [width, height] = timing.size;
        let mut lines = vec![
            format!("Renderer  {}", timing.renderer),
            format!(
                "Frame     {} ms at {width}x{height} with {} sample(s), the median of {}; {} a second",
                short(timing.frame_ms),
                timing.samples,
                timing.frames,
                short(1e3 / timing.frame_ms)
            ),
            format!("Samples   {} million a second", short(timing.samples_per_second / 1e6)),
        ];
        lines.extend(timing.water.iter().map(|water| {
            let ([columns, rows], millions) = (water.cells, short(water.cells_per_second / 1e6));
            format!(
                "Step      {} ms for {columns}x{rows} cells; {millions} million cells a second",
                short(water.step_ms)
            )
        }));
        lines.join("\n")
    })
}
