//! The arguments, with their help.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};

use crate::capture::{Animation, Sweep};
use crate::geometry::Size;
use crate::gpu::Shaders;
use crate::scene::{self, Document, Edit, MAX_SIDE};
use crate::window;

/// Light and waves, live: Phong lighting, a ray tracer, a ripple tank and a pool.
///
/// With no command it opens the window, where 1 to 4 switch views and H lists every key.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: Window,
}

#[derive(Subcommand)]
pub enum Command {
    /// Draw a scene to a picture, an animation or a table, with no display
    Render {
        #[command(flatten)]
        shot: Shot,
        /// A .png for the picture, a .npy for linear RGB or wave heights, a .gif or .mp4, or a .csv for the tank's instruments
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Samples a pixel [default: the scene's render.samples]
        #[arg(long, value_name = "N")]
        samples: Option<u32>,
        #[command(flatten)]
        motion: Motion,
        /// What a .csv file holds [default: the first of these that the scene has]
        #[arg(long)]
        table: Option<crate::measure::tables::Table>,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Print how one pixel got its value
    Explain {
        #[command(flatten)]
        shot: Shot,
        /// The pixel, counted from the top left [default: the scene's [inspect] spot]
        #[arg(long, value_name = "X,Y", value_parser = pixel, allow_hyphen_values = true)]
        pixel: Option<[u32; 2]>,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Run a wave tank and print its clock, its energy, and how it stands against theory
    Measure {
        #[command(flatten)]
        shot: Shot,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Compare two PNG or two NPY files; exits 1 if they differ
    Compare(Compare),
    /// Show a model file's triangles, bounds, area and materials
    Info {
        /// An OBJ, glTF, GLB, STL or PLY file
        model: PathBuf,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// List the presets
    List {
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Show the GL driver and its limits, test it, and say what to install
    Doctor {
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(clap::Args)]
pub struct Changes {
    /// Change a scene key, as in camera.fov=30 or "objects.0.color=[1,0,0]"; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<Edit>,
    /// Use the shader files found here in place of the built-in ones
    #[arg(long, value_name = "DIR")]
    shaders: Option<PathBuf>,
}

impl Changes {
    fn load(&self, source: &Path) -> Result<Document> {
        let document = scene::load(source, &self.set)?;
        document
            .warnings()
            .iter()
            .for_each(|warning| super::note(format_args!("warning: {warning}")));
        Ok(document)
    }

    pub fn shaders(&self) -> Result<Shaders> {
        Shaders::from_folder(self.shaders.clone())
    }
}

#[derive(clap::Args)]
pub struct Window {
    /// A name from `raywave list`, a .toml scene, or a model file
    #[arg(default_value = "phong")]
    source: PathBuf,
    /// Go on with the scenes of the last window that was edited in
    #[arg(long, conflicts_with_all = ["source", "set"])]
    resume: bool,
    /// The window's size
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<Size>,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// The monitor to open on, counted from 0
    #[arg(long, value_name = "N")]
    monitor: Option<usize>,
    #[command(flatten)]
    changes: Changes,
}

impl Window {
    pub fn options(self) -> Result<window::Options> {
        let mut sheets = if self.resume {
            let warn = |error| super::note(format_args!("warning: {error:#}"));
            window::last_sheets()?
                .into_iter()
                .filter_map(|sheet| sheet.map_err(warn).ok())
                .collect()
        } else {
            let document = self.changes.load(&self.source)?;
            vec![window::Sheet::new(&self.source, self.changes.set.clone(), document)]
        };
        ensure!(!sheets.is_empty(), "none of the last window's scenes can be opened");
        Ok(window::Options {
            shown: sheets.remove(0),
            others: sheets,
            shaders: self.changes.shaders()?,
            size: self.size,
            fullscreen: self.fullscreen,
            monitor: self.monitor,
        })
    }
}

#[derive(clap::Args)]
pub struct Motion {
    /// Draw an animation of so many frames; a .png or .npy becomes a numbered sequence
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: Option<u32>,
    /// Frames a second
    #[arg(long, value_name = "F", default_value_t = 30.0, value_parser = fps, requires = "frames")]
    fps: f64,
    /// Take the camera once round its target
    #[arg(long, requires = "frames")]
    turntable: bool,
    /// Move a number of the scene evenly, as in objects.0.ior=1..2; repeatable
    #[arg(long, value_name = "KEY=FROM..TO", requires = "frames")]
    sweep: Vec<Sweep>,
}

impl Motion {
    pub fn animation(self) -> Option<Animation> {
        Some(Animation {
            frames: self.frames?,
            fps: self.fps,
            turntable: self.turntable,
            sweeps: self.sweep,
        })
    }
}

fn fps(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|fps| (0.01..=1000.0).contains(fps))
        .ok_or("write a number from 0.01 to 1000")
}

/// A scene at one size and time.
#[derive(clap::Args)]
pub struct Shot {
    /// A name from `raywave list`, a .toml scene, or a model file
    source: PathBuf,
    /// Width and height in pixels [default: the scene's render.size]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<Size>,
    /// Wave steps to take first [default: the scene's render.steps]
    #[arg(long, value_name = "N")]
    steps: Option<u32>,
    #[command(flatten)]
    pub changes: Changes,
}

impl Shot {
    pub fn document(&self, samples: Option<u32>) -> Result<Document> {
        let options = [
            self.size.map(|size| Edit::new("render.size", size.to_vec())),
            self.steps.map(|steps| Edit::new("render.steps", steps)),
            samples.map(|samples| Edit::new("render.samples", samples)),
        ];
        self.changes.load(&self.source)?.with(&options.into_iter().flatten().collect::<Vec<_>>())
    }
}

#[derive(clap::Args)]
pub struct Compare {
    /// A .png or .npy file
    pub a: PathBuf,
    /// Another of the same kind
    pub b: PathBuf,
    /// The difference allowed in any channel: 8-bit levels for PNG, absolute for NPY
    #[arg(long, value_name = "T", default_value_t = 0.0, value_parser = tolerance, allow_negative_numbers = true)]
    pub tolerance: f64,
    /// How many pixels may pass the tolerance
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub allow: usize,
    /// Write where they differ, as a .png or .npy
    #[arg(long, value_name = "FILE")]
    pub diff: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

fn pair(text: &str, separators: &[char]) -> Option<[u32; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

fn size(text: &str) -> Result<Size, String> {
    pair(text, &['x', 'X', '×'])
        .filter(|size| size.iter().all(|side| (1..=MAX_SIDE).contains(side)))
        .ok_or(format!("write WIDTHxHEIGHT, as in 1280x720, with each side from 1 to {MAX_SIDE}"))
}

fn pixel(text: &str) -> Result<[u32; 2], &'static str> {
    pair(text, &[',']).ok_or("write X,Y as whole numbers from 0, as in 640,360")
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| (0.0..f64::INFINITY).contains(number))
        .ok_or("write a number, 0 or more")
}
