//! The top of a scene's settings, and the small tables.

use super::mistakes::Mistakes;
use super::pool::Pool;
use super::schema::{Kind, between, whole};
use super::slide::{Shader, Slide};
use super::study::{Compare, Inspect, Outside, Show};
use super::wave::Wave;
use super::world::{Camera, Light, Object, Sky};
use crate::core::{MAX_SIDE, Rgb};
use crate::scene::schema::{choice, settings};

pub const MAX_BOUNCES: u32 = 128;

choice! {
    pub enum View {
        Phong = "phong",
        Trace = "trace",
        Wave = "wave",
        Pool = "pool",
    }
}

impl View {
    /// The name that the window shows.
    pub fn title(self) -> &'static str {
        match self {
            Self::Phong => "Phong",
            Self::Trace => "Ray tracer",
            Self::Wave => "Waves",
            Self::Pool => "Pool",
        }
    }

    /// The other view that draws the same scenes.
    pub fn twin(self) -> Self {
        match self {
            Self::Phong => Self::Trace,
            Self::Trace => Self::Phong,
            Self::Wave => Self::Pool,
            Self::Pool => Self::Wave,
        }
    }
}

settings! {
    /// Everything that decides a picture.
    pub struct Scene {
        /// What draws the scene.
        view: View = View::Phong => View::KIND,
        /// A sentence on what to look for, shown under the picture.
        description: String = String::new() => Kind::Text,
        /// What a ray that hits nothing sees, and the border round a wave tank.
        background: Rgb = [0.0; 3] => Kind::Color(1e6),
        /// Where the picture is taken from. Space is right-handed, with +Y up.
        camera: Camera = Camera::default() => Kind::Table(Camera::fields()),
        /// A graded sky in place of the plain background.
        sky: Sky = Sky::default() => Kind::Table(Sky::fields()),
        /// Point lights and distant lights.
        lights: Vec<Light> = Vec::new() => Kind::List(Light::fields()),
        /// The shapes, each scaled, then rotated, then moved.
        objects: Vec<Object> = Vec::new() => Kind::List(Object::fields()),
        /// The lighting model, and how the rasteriser applies it.
        phong: Phong = Phong::default() => Kind::Table(Phong::fields()),
        /// The ray tracer.
        trace: Trace = Trace::default() => Kind::Table(Trace::fields()),
        /// The wave tank. Cell (column, row) lies at (column * dx, row * dx), with y down.
        wave: Wave = Wave::default() => Kind::Table(Wave::fields()),
        /// The tank's water as a pool, seen through `camera`, with the scene's objects and sky.
        pool: Pool = Pool::default() => Kind::Table(Pool::fields()),
        /// Takes the picture apart.
        show: Show = Show::default() => Kind::Table(Show::fields()),
        /// Sets the scene (A) against a changed copy (B), with the same camera and time.
        compare: Compare = Compare::default() => Kind::Table(Compare::fields()),
        /// The inspector, which explains one pixel.
        inspect: Inspect = Inspect::default() => Kind::Table(Inspect::fields()),
        /// Looks at the camera, its image plane and its rays from outside.
        outside: Outside = Outside::default() => Kind::Table(Outside::fields()),
        /// Deliberate mistakes for teaching. Each is named on screen while it is on.
        mistakes: Mistakes = Mistakes::default() => Kind::Table(Mistakes::fields()),
        /// The heading that a lesson's step has.
        slide: Slide = Slide::default() => Kind::Table(Slide::fields()),
        /// Shader files of the scene's own. A later one wins, and so does a file in `--shaders DIR`.
        shaders: Vec<Shader> = Vec::new() => Kind::List(Shader::fields()),
        /// How linear light becomes pixels.
        display: Display = Display::default() => Kind::Table(Display::fields()),
        /// What `raywave render` draws unless its options say otherwise.
        render: Render = Render::default() => Kind::Table(Render::fields()),
    }
}

impl Scene {
    pub fn has_water(&self) -> bool {
        matches!(self.view, View::Wave | View::Pool)
    }

    pub fn is_path_traced(&self) -> bool {
        self.view == View::Trace && self.trace.method == Method::Path
    }

    pub fn is_seen_from_outside(&self) -> bool {
        self.outside.show && !self.has_water()
    }

    pub fn light_name(&self, index: usize) -> String {
        self.lights
            .get(index)
            .and_then(|light| light.name.clone())
            .unwrap_or_else(|| format!("light {index}"))
    }

    /// What the screen calls an object: its name, or else its shape and number.
    pub fn object_name(&self, index: usize) -> String {
        let Some(object) = self.objects.get(index) else { return format!("object {index}") };
        object.name.clone().unwrap_or_else(|| format!("{} {index}", object.shape.word()))
    }
}

choice! {
    pub enum LightingModel {
        Phong = "phong",
        Blinn = "blinn",
    }
}

choice! {
    pub enum Shading {
        Flat = "flat",
        Gouraud = "gouraud",
        Pixel = "pixel",
    }
}

settings! {
    pub struct Phong {
        /// The highlight follows R.V (phong) or N.H (blinn), in the ray tracer too.
        model: LightingModel = LightingModel::Phong => LightingModel::KIND,
        /// Light is worked out once a triangle, at each vertex, or at each pixel. An endless plane
        /// has no vertices, so it is always lit at each pixel.
        shading: Shading = Shading::Pixel => Shading::KIND,
        /// A sphere is cut into this many slices round its equator.
        segments: u32 = 96 => whole(4, 512).slider(4.0, 128.0),
        /// Each side of a quad or box is cut into this many pieces.
        subdivisions: u32 = 1 => whole(1, 128).slider(1.0, 64.0),
    }
}

choice! {
    pub enum Method {
        Whitted = "whitted",
        Path = "path",
    }
}

settings! {
    pub struct Trace {
        /// Whitted's method follows mirrors and glass exactly. A path tracer also follows light
        /// between matte surfaces, along random paths that average out.
        method: Method = Method::Whitted => Method::KIND,
        /// How often a ray may reflect, refract or scatter. 0 is direct light only.
        bounces: u32 = 5 => whole(0, MAX_BOUNCES).slider(0.0, 10.0),
        /// Whether objects block light. In the path tracer they always do.
        shadows: bool = true => Kind::Switch,
        /// Another number gives the path tracer other random paths.
        seed: u32 = 0 => whole(0, u32::MAX),
    }
}

choice! {
    pub enum Encoding {
        Srgb = "srgb",
        Linear = "linear",
    }
}

choice! {
    /// In the order of `glsl/lib/tone_map.glsl`.
    pub enum ToneMap {
        None = "none",
        Reinhard = "reinhard",
        Filmic = "filmic",
    }
}

settings! {
    pub struct Display {
        /// Brightens the picture by so many stops, each a factor of 2. An NPY file is not affected.
        exposure: f64 = 0.0 => between(-40.0, 40.0).slider(-4.0, 4.0),
        /// Rolls bright light off gently, after `exposure`, where "none" clips it at 1.
        tone_map: ToneMap = ToneMap::None => ToneMap::KIND,
        /// The curve from light to pixel values. Colour maps are not affected.
        encoding: Encoding = Encoding::Srgb => Encoding::KIND,
        /// Draws legends, labels and the inspector into files. The window always shows them.
        overlays: bool = false => Kind::Switch,
        /// Light cards, large text and thick lines, for a projector.
        projector: bool = false => Kind::Switch,
        /// A still picture in the window is smoothed with at least 16 samples a pixel, or 256 when
        /// it is path traced.
        antialias: bool = true => Kind::Switch,
    }
}

impl Display {
    /// What the widths of lines are multiplied by.
    pub fn line_weight(&self) -> f64 {
        if self.projector { 1.7 } else { 1.0 }
    }
}

settings! {
    pub struct Render {
        /// Width and height in pixels.
        size: [u32; 2] = [1280, 720] => Kind::Vector(2, whole(1, MAX_SIDE)),
        /// Samples a pixel. One lies at the centre; more spread evenly over the pixel's square.
        samples: u32 = 1 => whole(1, 65_536).slider(1.0, 256.0),
        /// Wave steps taken before the picture. The window starts from step 0.
        steps: u32 = 0 => whole(0, 100_000_000),
    }
}
