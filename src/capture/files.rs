//! Finished pictures and arrays, read from the same films that the window shows.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::overlays::draw_offscreen;
use crate::gpu::{Canvas, Format, Framebuffer};
use crate::io::{
    Array, Picture, {self},
};
use crate::render::{ImageSpec, MAX_RECORDED_STEPS, Output, SceneRenderer, Table};
use crate::scene::{CompareMode, View};

/// How often long work reports its progress.
pub const REPORT_EVERY: Duration = Duration::from_millis(100);

/// Told what is being done, and how far it has got from 0 to 1.
pub type Progress<'a> = &'a mut dyn FnMut(&'static str, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    Png,
    Npy,
    Csv,
    /// GIF or MP4.
    Movie,
}

impl FileKind {
    pub fn of(path: &Path) -> Result<Self> {
        match io::extension(path).as_deref() {
            Some("png") => Ok(Self::Png),
            Some("npy") => Ok(Self::Npy),
            Some("csv") => Ok(Self::Csv),
            Some("gif" | "mp4") => Ok(Self::Movie),
            _ => bail!(
                "cannot tell what to write to {}; end its name in .png (a picture), .npy (numbers), .gif or .mp4 (animation), or .csv (the tank's instruments)",
                path.display()
            ),
        }
    }
}

/// Draws what the scene's `[render]` table asks for, into a file.
pub fn render(
    renderer: &mut SceneRenderer,
    path: &Path,
    table: Option<Table>,
    progress: Progress,
) -> Result<()> {
    let (kind, scene) = (FileKind::of(path)?, renderer.scene());
    ensure!(kind != FileKind::Movie, "an animation needs a length; add --frames 90 or the like");
    ensure!(kind == FileKind::Csv || table.is_none(), "--table is for a .csv file");
    ensure!(
        kind != FileKind::Csv || scene.has_water(),
        "a .csv file holds the tank's readings, and this scene has no water"
    );
    let table = (kind == FileKind::Csv).then(|| Table::choose(&scene.wave, table)).transpose()?;
    ensure!(
        table != Some(Table::Probes) || scene.render.steps as usize <= MAX_RECORDED_STEPS,
        "probes keep at most {MAX_RECORDED_STEPS} steps; ask for fewer"
    );
    run_steps(renderer, progress)?;
    let frame = ImageSpec { size: renderer.scene().render.size, antialias: false };
    match kind {
        FileKind::Png | FileKind::Movie => write_png(renderer, frame, path, progress),
        FileKind::Csv => table
            .zip(renderer.experiments().next())
            .map_or(Ok(()), |(table, experiment)| table.write(experiment, path)),
        FileKind::Npy => array(renderer, frame, progress)?.write(path),
    }
}

/// Runs the water to `render.steps`.
pub fn run_steps(renderer: &mut SceneRenderer, progress: Progress) -> Result<()> {
    let goal = renderer.scene().render.steps;
    while !renderer.advance(goal.into(), Instant::now() + REPORT_EVERY)? {
        let done = renderer.tanks().map(|tank| tank.progress()).fold(f64::MAX, f64::min);
        progress("wave steps", done / f64::from(goal));
    }
    Ok(())
}

pub fn finish_on(
    renderer: &mut SceneRenderer,
    frame: ImageSpec,
    canvas: Canvas,
    look: Output,
    progress: Progress,
) -> Result<()> {
    loop {
        match renderer.accumulate(frame, Instant::now() + REPORT_EVERY)? {
            1.0.. => return renderer.display(canvas, look),
            done => progress("picture", done),
        }
    }
}

fn finish(
    renderer: &mut SceneRenderer,
    frame: ImageSpec,
    look: Output,
    progress: Progress,
) -> Result<Framebuffer> {
    let format = if look == Output::Linear { Format::Float } else { Format::Bytes };
    let target = Framebuffer::new(&renderer.resources.gpu, frame.size, &[format])?;
    finish_on(renderer, frame, target.canvas(), look, progress)?;
    Ok(target)
}

/// What a PNG holds.
pub fn picture(
    renderer: &mut SceneRenderer,
    frame: ImageSpec,
    progress: Progress,
) -> Result<Picture> {
    let target = finish(renderer, frame, Output::Encoded, progress)?;
    if renderer.scene().display.overlays {
        draw_offscreen(renderer, target.canvas())?;
    }
    renderer.resources.gpu.read_picture(target.canvas(), [0, 0], frame.size)
}

/// The picture, with all that is needed to draw it again.
pub fn write_png(
    renderer: &mut SceneRenderer,
    frame: ImageSpec,
    path: &Path,
    progress: Progress,
) -> Result<()> {
    picture(renderer, frame, progress)?
        .write_with(path, &renderer.payload(frame, io::folder_of(path))?)
}

/// What an NPY file holds: the grid's heights for waves, and otherwise linear RGB.
pub fn array(renderer: &mut SceneRenderer, frame: ImageSpec, progress: Progress) -> Result<Array> {
    if renderer.scene().view == View::Wave {
        return heights(renderer);
    }
    let target = finish(renderer, frame, Output::Linear, progress)?;
    renderer.resources.gpu.read_array(target.canvas())
}

fn heights(renderer: &SceneRenderer) -> Result<Array> {
    let mut sides = renderer.tanks().map(|tank| tank.heights()).collect::<Result<Vec<_>>>()?;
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
