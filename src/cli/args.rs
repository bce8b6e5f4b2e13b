//! The arguments, with their help.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::capture::Animation;
use crate::core::{MAX_SIDE, Size};
use crate::scene::{Edit, Sweep};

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
    Render(Render),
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
    /// Run a wave tank for each value of a setting, and write what is read as a table and a plot
    Sweep(SweepOptions),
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
    /// Write each step of a lesson as a PNG, with a PDF, a handout and a worksheet
    Export(Export),
    /// Write a scene, a lesson or an exercise to a folder, with its shaders, to edit
    New {
        /// A name from `raywave list`, a .toml scene, a model file, a PNG that raywave saved, or a physics exercise's handout
        source: PathBuf,
        /// The folder to write to; no file in it is replaced
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Write every shader, and not only the formulas that the scene uses
        #[arg(long)]
        all_shaders: bool,
        /// For a physics exercise: your name or number, from which your own numbers are drawn
        #[arg(long, value_name = "TEXT")]
        seed: Option<String>,
        #[command(flatten)]
        changes: Changes,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Make the students' folder from an exercise of your own, with no answer in it
    Assign(Assign),
    /// Mark each submission; exits 1 if any is wrong, broken or endless
    Check(Check),
    /// What `check` runs for each submission, which it describes on standard input
    #[command(hide = true)]
    Mark,
    /// Time whole frames, and wave steps
    Bench(Bench),
    /// Print the script that lets a shell complete raywave's commands
    Completions { shell: clap_complete::Shell },
    /// List the presets, lessons and exercises
    List {
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Show the GL driver and its limits, test it, and say what to install
    Doctor {
        /// Run more checks, time the standard scenes, and print a table to paste into a bug report
        #[arg(long)]
        report: bool,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(clap::Args)]
pub struct Render {
    #[command(flatten)]
    pub shot: Shot,
    /// A .png for the picture, a .npy for linear RGB or wave heights, a .gif or .mp4, a .csv for the tank's instruments, or a .wav for its first probe
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Samples a pixel [default: the scene's render.samples]
    #[arg(long, value_name = "N")]
    pub samples: Option<u32>,
    #[command(flatten)]
    pub motion: Motion,
    /// What a .csv file holds [default: the first of these that the scene has]
    #[arg(long)]
    pub table: Option<crate::render::wave::measure::tables::Table>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Export {
    /// A lesson's name from `raywave list`, or a .toml lesson
    pub lesson: PathBuf,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Width and height of each slide [default: the first step's render.size]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<Size>,
    /// Samples a pixel [default: each step's render.samples]
    #[arg(long, value_name = "N")]
    pub samples: Option<u32>,
    /// Light cards, large text and thick lines
    #[arg(long)]
    pub projector: bool,
    /// Also write index.html: this copy of raywave.html, with the lesson or scene and its files inside
    #[arg(long, value_name = "FILE")]
    pub player: Option<PathBuf>,
    #[command(flatten)]
    pub changes: Changes,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Assign {
    /// The folder with exercise.toml, and the solution
    #[arg(value_name = "DIR")]
    pub answers: PathBuf,
    /// The folder to write to; no file in it is replaced
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// For a physics exercise: the student whose numbers the scene starts with
    #[arg(long, value_name = "TEXT")]
    pub seed: Option<String>,
    /// Also write DIR.html: this copy of raywave.html, with the exercise inside
    #[arg(long, value_name = "FILE")]
    pub player: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Check {
    /// One student's folder, archive, shader or scene; or a folder or archive of them
    #[arg(required = true, value_name = "DIR")]
    pub folders: Vec<PathBuf>,
    /// The folder with your exercise and its answers, or with the right shaders and scenes to compare on
    #[arg(long, value_name = "DIR")]
    pub against: Option<PathBuf>,
    /// Also write the marks as a table
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Also write the marks as a results file for Gradescope
    #[arg(long, value_name = "FILE")]
    pub gradescope: Option<PathBuf>,
    /// Also write a page of feedback for each student here, and summary.html
    #[arg(long, value_name = "DIR")]
    pub feedback: Option<PathBuf>,
    /// Take each DIR as one student's work, whatever it holds
    #[arg(long)]
    pub one: bool,
    /// Accept only a physics exercise that was done with this seed
    #[arg(long, value_name = "TEXT")]
    pub seed: Option<String>,
    /// How many to mark at once [default: one for each core, up to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,
    /// Put the difference pictures here [default: check-difference.png in each folder]
    #[arg(long, value_name = "DIR")]
    pub diff: Option<PathBuf>,
    /// The seconds that one scene may take before the folder counts as endless
    #[arg(long, value_name = "S", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub timeout: u64,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Bench {
    #[command(flatten)]
    pub shot: Shot,
    /// Samples a pixel in each frame
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub samples: u32,
    /// About how long to time for
    #[arg(long, value_name = "S", default_value_t = 2.0, value_parser = moderate)]
    pub seconds: f64,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Changes {
    /// Change a scene key, as in camera.fov=30 or "objects.0.color=[1,0,0]"; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<Edit>,
    /// Use the shader files found here in place of the built-in ones
    #[arg(long, value_name = "DIR")]
    pub shaders: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Window {
    /// A name from `raywave list`, a .toml scene or lesson, a model file, or a PNG that raywave saved
    #[arg(default_value = "phong")]
    pub source: PathBuf,
    /// Go on with the scenes of the last window that was edited in
    #[arg(long, conflicts_with_all = ["source", "set", "step"])]
    pub resume: bool,
    /// The window's size
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<Size>,
    /// Fill the screen
    #[arg(long)]
    pub fullscreen: bool,
    /// Light cards, large text and thick lines
    #[arg(long)]
    pub projector: bool,
    /// For a lesson: the step to start at, counted from 1
    #[arg(long, value_name = "N")]
    pub step: Option<usize>,
    /// The frame rate that a moving picture gives up resolution for; less is sharper
    #[arg(long, value_name = "F", default_value_t = 30.0, value_parser = moderate)]
    pub fps: f64,
    /// Print a line for each frame: its time, its length in milliseconds, and its resolution
    #[arg(long)]
    pub timings: bool,
    /// The monitor to open on, counted from 0
    #[arg(long, value_name = "N")]
    pub monitor: Option<usize>,
    #[command(flatten)]
    pub changes: Changes,
}

#[derive(clap::Args)]
pub struct Motion {
    /// Draw an animation of so many frames; a .png or .npy becomes a numbered sequence
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: Option<u32>,
    /// Frames a second
    #[arg(long, value_name = "F", default_value_t = 30.0, value_parser = moderate, requires = "frames")]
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

fn moderate(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number| (0.01..=1000.0).contains(number))
        .ok_or("write a number from 0.01 to 1000")
}

/// A scene at one size and time.
#[derive(clap::Args)]
pub struct Shot {
    /// A name from `raywave list`, a .toml scene or lesson, a model file, or a PNG that raywave saved
    pub source: PathBuf,
    /// Width and height in pixels [default: the scene's render.size]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<Size>,
    /// Wave steps to take first [default: the scene's render.steps]
    #[arg(long, value_name = "N")]
    pub steps: Option<u32>,
    /// For a lesson: the step to draw, counted from 1
    #[arg(long, value_name = "N")]
    pub step: Option<usize>,
    #[command(flatten)]
    pub changes: Changes,
}

#[derive(clap::Args)]
pub struct SweepOptions {
    #[command(flatten)]
    pub shot: Shot,
    /// The setting and its range, as in wave.walls.0.spacing=40..80
    #[arg(long, value_name = "KEY=FROM..TO")]
    pub over: Sweep,
    /// How many values, with both ends
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = clap::value_parser!(u32).range(2..=1000))]
    pub count: u32,
    /// A formula to work out after each run, such as screens.0.fringe_spacing; may repeat [default: the scene's laws]
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    pub reading: Vec<String>,
    /// The .csv file; the plot goes beside it, as .png
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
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
