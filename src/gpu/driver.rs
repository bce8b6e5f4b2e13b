//! What is known of the driver behind a context.

use crate::core::IN_BROWSER;

/// The driver behind a context.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Driver {
    pub renderer: String,
    pub vendor: String,
    pub version: String,
    pub glsl: String,
    /// The longest side of a texture that can be drawn into.
    pub max_side: u32,
    /// The most texels in a buffer texture.
    pub max_table: u32,
    /// What some phones cannot do with float32 textures.
    #[serde(skip)]
    pub blends_floats: bool,
    #[serde(skip)]
    pub filters_floats: bool,
}

impl Driver {
    /// The most work that may be handed over at once, counted in tests of a ray against a box. It takes
    /// two slow cores, or the weakest GPU, about a quarter of a second; a system resets a GPU after two.
    pub fn work_a_batch(&self) -> f64 {
        match self.is_software() {
            // It runs the tracer hundreds of times more slowly than llvmpipe does.
            true if self.renderer.contains("SwiftShader") => 1e6,
            // No system resets a CPU, and a browser's delay at each batch would add up.
            true if IN_BROWSER => 1.5e8,
            true => 5e7,
            false => 3e8,
        }
    }

    /// Whether the CPU does the drawing.
    pub fn is_software(&self) -> bool {
        ["llvmpipe", "SwiftShader", "Basic Render", "Software"]
            .iter()
            .any(|name| self.renderer.contains(name))
    }
}
