//! What is done differently for one driver, because it is faster there or because the driver lacks something.
//! With `Quirks::default()`, the plain way draws the same picture.

use anyhow::{Result, ensure};

use super::driver::Driver;
use crate::core::IN_BROWSER;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Quirks {
    /// llvmpipe works out a mipmap level at each `texelFetch` from a 2D texture, but not from a buffer texture.
    pub buffer_textures: bool,
    /// See `glsl/uniforms_as_varyings.rs`. It links each program twice.
    pub uniforms_as_varyings: bool,
    /// llvmpipe has a fast path for drawing a texture onto a window that has the same byte order.
    pub bgra_pictures: bool,
    /// llvmpipe has a fast path for a draw that writes one layer, so a copy is cheaper than a second.
    pub prefers_one_layer: bool,
    /// Desktop GL can count the fragments of a draw, where WebGL tells only whether there are any. That
    /// saves the tracer a depth buffer and a second draw.
    pub counts_samples: bool,
    /// See `float_blend.rs`.
    pub blends_by_hand: bool,
    /// See `glsl/bilinear.glsl`.
    pub filters_by_hand: bool,
}

impl Quirks {
    pub fn of(driver: &Driver) -> Self {
        let is_llvmpipe = driver.renderer.starts_with("llvmpipe") && !IN_BROWSER;
        let is_old = ["Mesa 22.", "Mesa 23."].iter().any(|old| driver.version.contains(old));
        Self {
            buffer_textures: is_llvmpipe,
            // A browser does not tell Mesa's version.
            uniforms_as_varyings: is_llvmpipe && is_old
                || IN_BROWSER && driver.renderer.contains("llvmpipe"),
            bgra_pictures: is_llvmpipe,
            prefers_one_layer: is_llvmpipe,
            counts_samples: !IN_BROWSER,
            blends_by_hand: !driver.blends_floats,
            filters_by_hand: !driver.filters_floats,
        }
    }
}

/// softpipe restarts gl_VertexID within a long draw.
pub fn refuse_if_broken(driver: &Driver) -> Result<()> {
    ensure!(
        !driver.renderer.contains("softpipe"),
        "softpipe draws meshes wrongly; use llvmpipe, and unset GALLIUM_DRIVER if it is set"
    );
    Ok(())
}

/// For a process that compiles shaders only to draw a few small pictures with them. llvmpipe then leaves out
/// LLVM's optimisation, which would take longer than the pictures do. Other drivers ignore it.
pub const QUICK_COMPILES: (&str, &str) = ("GALLIVM_PERF", "nopt");
