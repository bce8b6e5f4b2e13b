//! Renders scenes through the real renderer, and runs the real binary.

pub mod app;
pub mod interface;
pub mod oracle;
pub mod random;
#[cfg(target_os = "linux")]
pub mod screen;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

use pollster::FutureExt;
use raywave::capture;
use raywave::gpu::{Gpu, Quirks, Shaders, Waiting};
use raywave::io::{Array, Picture};
use raywave::render::{GpuResources, ImageSpec, SceneRenderer};
use raywave::scene::{
    Document, Edit, {self},
};

/// The two views that draw objects.
pub const VIEWS: [&str; 2] = ["view=phong", "view=trace"];

/// What mathematics says of a scene, the scene, how far a value may differ, and the share of pixels that may differ by more.
pub type Case = (Array, Document, f64, f64);

/// A picture from the colour at each pixel's centre.
pub fn array_from([columns, rows]: [u32; 2], color: impl Fn(f64, f64) -> [f64; 3]) -> Array {
    let colors =
        pixels([columns, rows]).flat_map(|(x, y)| color(f64::from(x) + 0.5, f64::from(y) + 0.5));
    Array::new(vec![rows as usize, columns as usize, 3], colors.map(|part| part as f32).collect())
}

/// A GL context for one test, with the programs compiled in it.
pub struct Headless(pub Rc<GpuResources>);

impl Headless {
    pub fn new() -> Self {
        Self::with_shaders(None)
    }

    pub fn with_shaders(folder: Option<&Path>) -> Self {
        let shaders = Shaders::from_folder(folder.map(Into::into)).unwrap();
        Self(GpuResources::new(Gpu::for_small_pictures().expect("tests need a GL driver"), shaders))
    }

    /// As `raywave render` draws, which takes longer to compile and less time for each pixel.
    pub fn usual() -> Self {
        Self(GpuResources::new(
            Gpu::headless().expect("tests need a GL driver"),
            Shaders::default(),
        ))
    }

    /// With no driver's quirks, as a browser would draw.
    pub fn plain(waiting: Waiting) -> Self {
        Self::with_quirks(Quirks::default(), waiting)
    }

    pub fn with_quirks(quirks: Quirks, waiting: Waiting) -> Self {
        let context = Gpu::headless().expect("tests need a GL driver").context.clone();
        Self(GpuResources::new(Gpu::new(context, quirks, waiting), Shaders::default()))
    }

    /// The renderer after `render.steps` steps.
    pub fn renderer(&self, document: Document) -> SceneRenderer {
        let mut renderer = SceneRenderer::new(&self.0, document.into()).unwrap();
        capture::run_steps(&mut renderer, &mut |_, _| ()).block_on().unwrap();
        renderer
    }

    pub fn array(&self, document: Document) -> Array {
        array_of(&mut self.renderer(document))
    }

    pub fn picture(&self, document: Document) -> Picture {
        picture_of(&mut self.renderer(document))
    }

    #[track_caller]
    pub fn meets(&self, (wanted, document, tolerance, share): Case) {
        let text = document.to_brief_toml(Path::new(".")).unwrap();
        let found = share_apart(&self.array(document), &wanted, tolerance);
        assert!(found <= share, "{found} of the pixels differ in\n{text}");
    }

    /// The red of the middle pixel.
    pub fn centre(&self, document: Document) -> f64 {
        let array = self.array(document);
        rgb(&array, array.shape()[1] as u32 / 2, array.shape()[0] as u32 / 2)[0]
    }
}

fn frame(renderer: &SceneRenderer) -> ImageSpec {
    ImageSpec::of(renderer.scene())
}

pub fn array_of(renderer: &mut SceneRenderer) -> Array {
    capture::array(renderer, frame(renderer), &mut |_, _| ()).block_on().unwrap()
}

pub fn picture_of(renderer: &mut SceneRenderer) -> Picture {
    capture::picture(renderer, frame(renderer), &mut |_, _| ()).block_on().unwrap()
}

/// How many times the usual number of random cases to run.
pub fn times() -> u64 {
    std::env::var("RAYWAVE_FUZZ")
        .map_or(1, |times| times.parse().expect("RAYWAVE_FUZZ is a number"))
}

pub fn edits(sets: &[&str]) -> Vec<Edit> {
    sets.iter().map(|set| set.parse().unwrap()).collect()
}

/// A scene file's text, with `--set` options.
pub fn scene(text: &str, sets: &[&str]) -> Document {
    let folder = Folder::new();
    scene::load(&folder.write("scene.toml", text), &edits(sets)).unwrap()
}

pub fn preset(name: &str, sets: &[&str]) -> Document {
    scene::load(name.as_ref(), &edits(sets)).unwrap()
}

pub fn rgb(array: &Array, x: u32, y: u32) -> [f64; 3] {
    let first = 3 * (y as usize * array.shape()[1] + x as usize);
    [0, 1, 2].map(|part| array.values()[first + part].into())
}

pub fn pixels([width, height]: [u32; 2]) -> impl Iterator<Item = (u32, u32)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// The largest difference between two lists; infinite if either has a NaN.
pub fn apart<A: Copy + Into<f64>, B: Copy + Into<f64>>(a: &[A], b: &[B]) -> f64 {
    assert_eq!(a.len(), b.len());
    let gap = |(&a, &b): (&A, &B)| {
        Some((a.into() - b.into()).abs()).filter(|gap| !gap.is_nan()).unwrap_or(f64::INFINITY)
    };
    a.iter().zip(b).map(gap).fold(0.0, f64::max)
}

/// The share of two RGB arrays' pixels that differ by more than `tolerance`.
pub fn share_apart(a: &Array, b: &Array, tolerance: f64) -> f64 {
    let pairs = a.values().chunks(3).zip(b.values().chunks(3));
    pairs.filter(|(a, b)| apart(a, b) > tolerance).count() as f64 / (a.values().len() / 3) as f64
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is missing from:\n{text}");
    }
}

/// A scratch folder that the binary runs in.
pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().expect("it was not killed"),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn expect(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = self
            .0
            .path()
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// The binary with no display, and these arguments, split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_raywave"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }
}
