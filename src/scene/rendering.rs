//! The settings of the rasteriser, the ray tracer, the display and the files.

use super::schema::{Kind, between, whole};
use crate::core::MAX_SIDE;
use crate::scene::schema::{choice, settings};

pub const MAX_BOUNCES: u32 = 128;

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
        model as "Highlight": LightingModel = LightingModel::Phong => LightingModel::KIND,
        /// Light is worked out once a triangle, at each vertex, or at each pixel. An endless plane
        /// has no vertices, so it is always lit at each pixel.
        shading: Shading = Shading::Pixel => Shading::KIND,
        /// A sphere is cut into this many slices round its equator.
        segments as "Sphere slices": u32 = 96 => whole(4, 512).slider(4.0, 128.0),
        /// Each side of a quad or box is cut into this many pieces.
        subdivisions as "Face cuts": u32 = 1 => whole(1, 128).slider(1.0, 64.0),
        /// Leaves out the triangles that face away from the camera.
        cull as "Cull back faces": bool = false => Kind::Switch,
        /// The painter's algorithm: whole triangles cover one another by the depths of their centres.
        painter as "Painter's order": bool = false => Kind::Switch,
        /// Rounds the depth buffer to so many bits. If unset, it holds 32-bit floats.
        depth_bits: Option<u32> = None => whole(2, 24),
        /// Gives every light shadow maps, which are fitted to the scene.
        shadows as "Shadow maps": bool = false => Kind::Switch,
        /// The texels along each side of a shadow map. Where there are many maps, each gets fewer.
        shadow_size as "Map size": u32 = 2048 => whole(16, 4096).slider(32.0, 4096.0),
        /// A point is lifted off its surface by so many times the filter's reach before it is tested. 0 gives shadow acne.
        shadow_bias as "Bias": f64 = 1.0 => between(0.0, 1000.0).slider(0.0, 10.0),
        /// Percentage-closer filtering over a square of so many texels a side. 0 tests only the nearest texel.
        shadow_filter as "Filter width": u32 = 1 => whole(0, 8),
    }
}

choice! {
    pub enum Method {
        Whitted = "whitted",
        Path = "path",
    }
}

choice! {
    pub enum Sampling {
        Uniform = "uniform",
        Cosine = "cosine",
        Bsdf = "bsdf",
        Light = "light",
        Multiple = "multiple",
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
        /// How the path tracer finds the sky and glowing surfaces: by rays spread evenly, by the cosine or by the BSDF; by
        /// shadow rays aimed at their light; or by multiple importance sampling of the last two. Only the noise differs.
        sampling: Sampling = Sampling::Multiple => Sampling::KIND,
        /// Spreads each pixel's samples evenly, for less noise. Otherwise they are independent, as they also are under `error_plot`.
        stratified as "Stratify samples": bool = true => Kind::Switch,
        /// Plots the path tracer's error against its samples.
        error_plot as "Plot the error": bool = false => Kind::Switch,
        /// Another number gives the path tracer other random paths.
        seed as "Random seed": u32 = 0 => whole(0, u32::MAX),
    }
}

choice! {
    pub enum Encoding {
        Srgb = "srgb",
        Linear = "linear",
    }
}

choice! {
    pub enum ToneMap {
        None = "none",
        Reinhard = "reinhard",
        Filmic = "filmic",
        Neutral = "neutral",
    }
}

settings! {
    pub struct Display {
        /// Brightens the picture by so many stops, each a factor of 2. An NPY file is not affected.
        exposure: f64 = 0.0 => between(-40.0, 40.0).slider(-4.0, 4.0).named("EV"),
        /// Rolls bright light off gently, after `exposure`, where "none" clips it at 1.
        tone_map: ToneMap = ToneMap::None => ToneMap::KIND,
        /// The curve from light to pixel values. Colour maps are not affected.
        encoding: Encoding = Encoding::Srgb => Encoding::KIND,
        /// Draws legends, labels and the inspector into files. The window always shows them.
        overlays as "Labels in files": bool = false => Kind::Switch,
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
        size as "Picture size": [u32; 2] = [1280, 720] => Kind::Vector(2, whole(1, MAX_SIDE).named("px")),
        /// Samples a pixel. One lies at the centre; more spread evenly over the pixel's square.
        samples: u32 = 1 => whole(1, 65_536).slider(1.0, 256.0),
        /// Wave steps taken before the picture. The window starts from step 0.
        steps as "Wave steps": u32 = 0 => whole(0, 100_000_000),
    }
}
