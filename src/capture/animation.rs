//! Frames at a fixed time step: running water, a turntable, or a sweep of one key.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::files::{Progress, REPORT_EVERY, picture, write_array, write_png};
use crate::io::{FileKind, Movie};
use crate::render::{ImageSpec, SceneRenderer};
use crate::scene::{Document, Edit, Sweep, TankMapping, orbit, orbited_camera};

pub struct Animation {
    pub frames: u32,
    pub fps: f64,
    /// One whole turn round the target, ending a frame short so that it loops.
    pub turntable: bool,
    pub sweeps: Vec<Sweep>,
}

impl Animation {
    /// The scene of one frame.
    fn document(&self, start: &Document, frame: u32) -> Result<Document> {
        let (scene, share) =
            (start.scene(), f64::from(frame) / f64::from((self.frames - 1).max(1)));
        let mut edits: Vec<Edit> = self.sweeps.iter().map(|sweep| sweep.at(share)).collect();
        if self.turntable {
            if scene.view.shows_cells() && TankMapping::camera(scene).is_none() {
                bail!("a flat tank has no camera to turn; add --set wave.view=surface");
            }
            let (key, camera) = orbited_camera(scene);
            let turn = std::f64::consts::TAU * f64::from(frame) / f64::from(self.frames);
            edits.extend((frame > 0).then(|| key.eye().to(orbit(&camera, turn, 0.0).eye)));
        }
        start.with(&edits).with_context(|| format!("in frame {frame}"))
    }

    /// `slide.png` becomes `slide-0000.png` and so on, with more digits only if there must be.
    pub fn numbered(&self, path: &Path, frame: u32) -> PathBuf {
        let (digits, mut name) = (
            (self.frames - 1).to_string().len().max(4),
            path.file_stem().unwrap_or_default().to_owned(),
        );
        name.push(format!("-{frame:0digits$}."));
        name.push(path.extension().unwrap_or_default());
        path.with_file_name(name)
    }

    /// Frame k shows step `render.steps + floor(k * steps_per_second / fps)`.
    pub async fn render(
        &self,
        renderer: &mut SceneRenderer,
        path: &Path,
        progress: Progress<'_>,
    ) -> Result<()> {
        let (kind, start) = (FileKind::of(path)?, renderer.document().clone());
        let (scene, frame) = (start.scene(), ImageSpec::of(start.scene()));
        // All that can be refused is, before the first frame is drawn.
        self.document(&start, self.frames - 1)?;
        let mut movie = match kind {
            FileKind::Csv | FileKind::Wav => {
                bail!("a .csv or .wav file holds every step already; leave out --frames")
            }
            FileKind::Movie => Some(Movie::start(path, frame.size, self.fps)?),
            FileKind::Png | FileKind::Npy | FileKind::Exr => None,
        };
        for number in 0..self.frames {
            let mut within = |_, done: f64| {
                progress("frames", (f64::from(number) + done) / f64::from(self.frames))
            };
            renderer.set(self.document(&start, number)?.into())?;
            let goal = u64::from(scene.render.steps)
                + (f64::from(number) * scene.wave.steps_per_second / self.fps + 1e-9) as u64;
            within("", 0.0);
            while !renderer.advance(goal, REPORT_EVERY).await? {
                within("", 0.0);
            }
            match &mut movie {
                Some(movie) => movie.add(&picture(renderer, frame, &mut within).await?, 1)?,
                None if matches!(kind, FileKind::Npy | FileKind::Exr) => {
                    write_array(renderer, frame, &self.numbered(path, number), &mut within).await?
                }
                None => {
                    write_png(renderer, frame, &self.numbered(path, number), &mut within).await?
                }
            }
        }
        movie.map_or(Ok(()), Movie::finish)
    }
}
