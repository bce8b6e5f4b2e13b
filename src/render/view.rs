//! The views. Each draws one sample of every pixel, as linear floats with row 0 at the top.
//! None sees a window or a clock.

use std::ops::Range;

use anyhow::Result;

use super::phong::Rasteriser;
use super::replay::Records;
use super::resources::GpuResources;
use super::trace::Tracer;
use super::wave::{HeightField, SurfaceView};
use crate::core::Size;
use crate::gpu::{Format, Framebuffer};
use crate::scene::{ResolvedScene, View};

/// One of a pixel's samples: its number, and its offset from the centre.
#[derive(Clone, Copy)]
pub struct Sample {
    pub index: u32,
    pub offset: [f64; 2],
    /// Whether it is for a blurred draft, which can do without what is faint.
    pub is_rough: bool,
    /// The most work that a traced pixel may take (see `glsl/lib/work_limit.glsl`).
    pub work_limit: u32,
}

pub enum Drawn {
    /// So many are finished, from the first on.
    Pieces(u32),
    /// Some pixel reached its work limit. That is never the answer for one piece alone.
    GivenUp,
}

/// A view made ready for one scene at one size.
pub trait ViewRenderer {
    /// The layers that its target needs.
    fn formats(&self) -> &'static [Format] {
        &[Format::Float]
    }

    /// How many pieces a picture is drawn in, so that no one draw need take long.
    fn pieces(&self) -> u32;

    /// The most fragments that some pieces can shade.
    fn pixels(&self, pieces: Range<u32>) -> f64;

    /// Draws some pieces. They come in order.
    fn draw(
        &mut self,
        resources: &GpuResources,
        target: &Framebuffer,
        pieces: Range<u32>,
        sample: Sample,
    ) -> Result<Drawn>;
}

/// `water` is the tank's surface, which the wave view and the pool need.
pub fn view(
    resources: &GpuResources,
    resolved: &ResolvedScene,
    size: Size,
    water: Option<&HeightField>,
) -> Result<Box<dyn ViewRenderer>> {
    Ok(match (resolved.scene.view, water) {
        (View::Phong, _) => Box::new(Rasteriser::new(resources, resolved, size)?),
        (View::Trace | View::Pool, _) => Box::new(Tracer::new(resources, resolved, size, water)?),
        (View::Wave, Some(water)) => Box::new(SurfaceView::new(resources, resolved, size, water)?),
        (View::Wave, None) => unreachable!("the wave view comes with a tank"),
    })
}

/// Replays one pixel of a Phong or traced picture at its centre, and returns what its shaders
/// marked. `sample` picks the path tracer's random numbers.
pub fn replay(
    resources: &GpuResources,
    resolved: &ResolvedScene,
    size: Size,
    water: Option<&HeightField>,
    pixel: [u32; 2],
    sample: u32,
) -> Result<Records> {
    match resolved.scene.view {
        View::Phong => Rasteriser::new(resources, resolved, size)?.replay(resources, pixel),
        _ => Tracer::new(resources, resolved, size, water)?.replay(resources, pixel, sample),
    }
}
