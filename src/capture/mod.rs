//! Finished pictures and arrays, read from the same films that the window shows.

mod animation;
mod bench;
mod handout;
mod self_test;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

pub use animation::Animation;
pub use bench::bench;
pub use handout::{export, slide_path};
pub use self_test::{Check, self_test};

use crate::formats::{self, Array, Picture};
use crate::gpu::{Canvas, Format, Target};
use crate::measure::tables::Table;
use crate::overlay;
use crate::scene::{CompareMode, View};
use crate::stage::{Frame, Look, Stage};
use crate::views::MAX_RECORDED_STEPS;

/// How often long work reports its progress.
const REPORT_EVERY: Duration = Duration::from_millis(100);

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
        match formats::extension(path).as_deref() {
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
    stage: &mut Stage,
    path: &Path,
    table: Option<Table>,
    progress: Progress,
) -> Result<()> {
    let (kind, scene) = (FileKind::of(path)?, stage.scene());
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
    run_steps(stage, progress)?;
    let frame = Frame { size: stage.scene().render.size, antialias: false };
    match kind {
        FileKind::Png | FileKind::Movie => write_png(stage, frame, path, progress),
        FileKind::Csv => table
            .zip(stage.benches().next())
            .map_or(Ok(()), |(table, bench)| table.write(bench, path)),
        FileKind::Npy => array(stage, frame, progress)?.write(path),
    }
}

/// Runs the water to `render.steps`.
pub fn run_steps(stage: &mut Stage, progress: Progress) -> Result<()> {
    let goal = stage.scene().render.steps;
    while !stage.advance(goal.into(), Instant::now() + REPORT_EVERY)? {
        let done = stage.tanks().map(|tank| tank.progress()).fold(f64::MAX, f64::min);
        progress("wave steps", done / f64::from(goal));
    }
    Ok(())
}

fn finish_on(
    stage: &mut Stage,
    frame: Frame,
    canvas: Canvas,
    look: Look,
    progress: Progress,
) -> Result<()> {
    loop {
        match stage.expose(frame, Instant::now() + REPORT_EVERY)? {
            1.0.. => return stage.develop(canvas, look),
            done => progress("picture", done),
        }
    }
}

fn finish(stage: &mut Stage, frame: Frame, look: Look, progress: Progress) -> Result<Target> {
    let format = if look == Look::Linear { Format::Float } else { Format::Bytes };
    let target = Target::new(&stage.studio.gpu, frame.size, &[format])?;
    finish_on(stage, frame, target.canvas(), look, progress)?;
    Ok(target)
}

/// What a PNG holds.
pub fn picture(stage: &mut Stage, frame: Frame, progress: Progress) -> Result<Picture> {
    let target = finish(stage, frame, Look::Encoded, progress)?;
    if stage.scene().display.overlays {
        overlay::draw_offscreen(stage, target.canvas())?;
    }
    stage.studio.gpu.read_picture(target.canvas(), [0, 0], frame.size)
}

/// The picture, with all that is needed to draw it again.
pub fn write_png(stage: &mut Stage, frame: Frame, path: &Path, progress: Progress) -> Result<()> {
    picture(stage, frame, progress)?
        .write_with(path, &stage.cargo(frame, formats::folder_of(path))?)
}

/// What an NPY file holds: the grid's heights for waves, and otherwise linear RGB.
pub fn array(stage: &mut Stage, frame: Frame, progress: Progress) -> Result<Array> {
    if stage.scene().view == View::Wave {
        return heights(stage);
    }
    let target = finish(stage, frame, Look::Linear, progress)?;
    stage.studio.gpu.read_array(target.canvas())
}

fn heights(stage: &Stage) -> Result<Array> {
    let mut sides = stage.tanks().map(|tank| tank.heights()).collect::<Result<Vec<_>>>()?;
    let [a, b] = &sides[..] else { return Ok(sides.remove(0)) };
    let (compare, columns) = (&stage.scene().compare, stage.scene().wave.size[0]);
    let split = compare.first_column_of_b(columns) as usize;
    let values =
        a.values().iter().zip(b.values()).enumerate().map(|(index, (&a, &b))| match compare.mode {
            CompareMode::Difference => (a - b).abs() * compare.gain as f32,
            _ if index % (columns as usize) < split => a,
            _ => b,
        });
    Ok(Array::new(a.shape().to_vec(), values.collect()))
}
