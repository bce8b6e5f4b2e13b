//! The views. Each draws one sample of every pixel, as linear floats with row 0 at the top.
//! None sees a window or a clock.

mod catalog;
mod lobe;
mod low_pass;
mod phong;
mod replay;
mod studio;
mod tank;
mod trace;
mod water;
mod world;

use std::ops::Range;

use anyhow::Result;

pub use lobe::lobe;
pub use low_pass::least_draft_share;
pub use replay::{Record, Records};
pub use studio::Studio;
pub use tank::{Kept, MAX_RECORDED_STEPS, Meters, Reading, Tank, Water};
pub use world::camera as camera_uniforms;

use crate::geometry::Size;
use crate::gpu::{Format, Target};
use crate::scene::{Setup, View};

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

pub enum Painted {
    /// So many are finished, from the first on.
    Pieces(u32),
    /// Some pixel reached its work limit. That is never the answer for one piece alone.
    GivenUp,
}

/// A view made ready for one scene at one size.
pub trait Painter {
    /// The layers that its target needs.
    fn formats(&self) -> &'static [Format] {
        &[Format::Float]
    }

    /// How many pieces a picture is drawn in, so that no one draw need take long.
    fn pieces(&self) -> u32;

    /// The most fragments that some pieces can shade.
    fn pixels(&self, pieces: Range<u32>) -> f64;

    /// Draws some pieces. They come in order.
    fn paint(
        &mut self,
        studio: &Studio,
        target: &Target,
        pieces: Range<u32>,
        sample: Sample,
    ) -> Result<Painted>;
}

/// `water` is the tank's surface, which the wave view and the pool need.
pub fn painter(
    studio: &Studio,
    setup: &Setup,
    size: Size,
    water: Option<&Water>,
) -> Result<Box<dyn Painter>> {
    Ok(match (setup.scene.view, water) {
        (View::Phong, _) => Box::new(phong::Rasteriser::new(studio, setup, size)?),
        (View::Trace | View::Pool, _) => Box::new(trace::Tracer::new(studio, setup, size, water)?),
        (View::Wave, Some(water)) => Box::new(water::WaterView::new(studio, setup, size, water)?),
        (View::Wave, None) => unreachable!("the wave view comes with a tank"),
    })
}

/// Replays one pixel of a Phong or traced picture at its centre, and returns what its shaders
/// marked. `sample` picks the path tracer's random numbers.
pub fn replay(
    studio: &Studio,
    setup: &Setup,
    size: Size,
    water: Option<&Water>,
    pixel: [u32; 2],
    sample: u32,
) -> Result<Records> {
    match setup.scene.view {
        View::Phong => phong::Rasteriser::new(studio, setup, size)?.replay(studio, pixel),
        _ => trace::Tracer::new(studio, setup, size, water)?.replay(studio, pixel, sample),
    }
}
