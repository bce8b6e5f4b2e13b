//! Finished pictures and arrays, read from the same films that the window shows.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::overlays::draw_overlays;
use crate::gpu::{Format, Framebuffer, Rect};
use crate::io::{
    Array, FileKind, Picture, {self},
};
use crate::render::{ImageSpec, MAX_RECORDED_STEPS, Output, SceneRenderer, Table};
use crate::scene::CompareMode;

/// How often long work reports its progress.
pub const REPORT_EVERY: Duration = Duration::from_millis(100);

/// Told what is being done, and how far it has got from 0 to 1.
pub type Progress<'a> = &'a mut dyn FnMut(&'static str, f64);

/// Draws what the scene's `[render]` table asks for, into a file.
pub async fn render(
    renderer: &mut SceneRenderer,
    path: &Path,
    table: Option<Table>,
    progress: Progress<'_>,
) -> Result<()> {
    let (kind, scene) = (FileKind::of(path)?, renderer.scene());
    ensure!(kind != FileKind::Movie, "an animation needs a length; add --frames 90 or the like");
    ensure!(kind == FileKind::Csv || table.is_none(), "--table is for a .csv file");
    let is_record = matches!(kind, FileKind::Csv | FileKind::Wav);
    ensure!(
        !is_record || scene.has_water(),
        "a .csv or .wav file holds the tank's readings, and this scene has no water"
    );
    let table = if kind == FileKind::Wav { Some(Table::Probes) } else { table };
    let table = is_record.then(|| Table::choose(&scene.wave, table)).transpose()?;
    ensure!(
        table != Some(Table::Probes) || scene.render.steps as usize <= MAX_RECORDED_STEPS,
        "probes keep at most {MAX_RECORDED_STEPS} steps; ask for fewer"
    );
    run_steps(renderer, progress).await?;
    let spec = ImageSpec::of(renderer.scene());
    match kind {
        FileKind::Png | FileKind::Movie => write_png(renderer, spec, path, progress).await,
        FileKind::Csv | FileKind::Wav => match table.zip(renderer.experiments().next()) {
            Some((_, experiment)) if kind == FileKind::Wav => experiment.write_wav(path),
            Some((table, experiment)) => table.write(experiment, path).await,
            None => Ok(()),
        },
        FileKind::Npy | FileKind::Exr => write_array(renderer, spec, path, progress).await,
    }
}

pub(super) async fn write_array(
    renderer: &mut SceneRenderer,
    spec: ImageSpec,
    path: &Path,
    progress: Progress<'_>,
) -> Result<()> {
    let array = array(renderer, spec, progress).await?;
    if FileKind::of(path)? == FileKind::Exr {
        io::write_exr(&array, path)
    } else {
        array.write(path)
    }
}

/// Runs the water to `render.steps`.
pub async fn run_steps(renderer: &mut SceneRenderer, progress: Progress<'_>) -> Result<()> {
    let goal = renderer.scene().render.steps;
    while !renderer.advance(goal.into(), REPORT_EVERY).await? {
        let done = renderer.tanks().map(|tank| tank.progress()).fold(f64::MAX, f64::min);
        progress("wave steps", done / f64::from(goal));
    }
    Ok(())
}

pub async fn finish_on(
    renderer: &mut SceneRenderer,
    spec: ImageSpec,
    target: &Framebuffer,
    output: Output,
    progress: Progress<'_>,
) -> Result<()> {
    loop {
        match renderer.accumulate(spec, REPORT_EVERY).await? {
            1.0.. => return renderer.display(target, output).await,
            done => progress("picture", done),
        }
    }
}

async fn finish(
    renderer: &mut SceneRenderer,
    spec: ImageSpec,
    output: Output,
    progress: Progress<'_>,
) -> Result<Framebuffer> {
    let format = if output == Output::Linear { Format::Float } else { Format::Bytes };
    let target = renderer.resources.gpu.framebuffer(spec.size, &[format])?;
    finish_on(renderer, spec, &target, output, progress).await?;
    Ok(target)
}

/// What a PNG holds.
pub async fn picture(
    renderer: &mut SceneRenderer,
    spec: ImageSpec,
    progress: Progress<'_>,
) -> Result<Picture> {
    let target = finish(renderer, spec, Output::Encoded, progress).await?;
    if renderer.scene().display.overlays {
        draw_overlays(renderer, &target).await?;
    }
    renderer.resources.gpu.read_picture(&target, [0, 0], spec.size).await
}

/// The picture, with all that is needed to draw it again.
pub async fn write_png(
    renderer: &mut SceneRenderer,
    spec: ImageSpec,
    path: &Path,
    progress: Progress<'_>,
) -> Result<()> {
    picture(renderer, spec, progress)
        .await?
        .write_with(path, &renderer.payload(spec, io::folder_of(path)).await?)
}

/// What an NPY file holds: the grid's heights for waves, and otherwise linear RGB.
pub async fn array(
    renderer: &mut SceneRenderer,
    spec: ImageSpec,
    progress: Progress<'_>,
) -> Result<Array> {
    if renderer.scene().view.shows_cells() {
        return heights(renderer).await;
    }
    let target = finish(renderer, spec, Output::Linear, progress).await?;
    let texels = renderer.resources.gpu.read(&target, 0, Rect::all(spec.size)).await?;
    let [columns, rows] = spec.size.map(|side| side as usize);
    // A displayed picture has row 0 at the bottom.
    let values = texels.chunks(columns).rev().flatten().flat_map(|&[r, g, b, _]| [r, g, b]);
    Ok(Array::new(vec![rows, columns, 3], values.collect()))
}

async fn heights(renderer: &SceneRenderer) -> Result<Array> {
    let mut sides = Vec::new();
    for tank in renderer.tanks() {
        sides.push(tank.heights().await?);
    }
    let [a, b] = &sides[..] else { return Ok(sides.remove(0)) };
    let (compare, columns) = (&renderer.scene().compare, renderer.scene().wave.size[0]);
    let split = compare.first_column_of_b(columns) as usize;
    let values =
        a.values().iter().zip(b.values()).enumerate().map(|(index, (&a, &b))| match compare.mode {
            CompareMode::Difference => (a - b).abs() * compare.gain as f32,
            _ if index % (columns as usize) < split => a,
            _ => b,
        });
    Ok(Array::new(a.shape().to_vec(), values.collect()))
}
