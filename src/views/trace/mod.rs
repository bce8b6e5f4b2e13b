//! The ray tracer: one fragment shader follows every ray of a pixel, by Whitted's method, along a
//! random path, or through the pool.

mod caustics;
mod contents;
mod lamps;
mod pool;
mod reach;
mod tiles;

use std::ops::Range;
use std::rc::Rc;

use anyhow::{Result, ensure};

use super::replay::{self, Records};
use super::{Painted, Painter, Sample, Studio, Water, world};
use crate::geometry::{Lens, Size};
use crate::gpu::{Blend, Draw, Gpu, Program, Programs, Recipe, Rect, Target, Uniforms};
use crate::scene::{Channel, Rgb, Setup};
use caustics::Caustics;
use contents::Contents;
use reach::Reach;

/// A ray tree is cut into at most 2 to this power parts (see `glsl/lib/tree_part.glsl`).
const MAX_SPLIT_BOUNCES: u32 = 8;

/// A millionth of a pixel cannot be seen, nor a fiftieth in a blurred draft, which then takes as
/// little as a third of the time.
const LEAST_WEIGHT: f64 = 1e-6;
const LEAST_ROUGH_WEIGHT: f64 = 0.02;

/// How the pixels out of the bodies' reach are drawn.
enum Sky {
    Unseen,
    Plain(Rgb),
    Graded(Rc<Program>),
}

pub struct Tracer {
    recipe: Recipe,
    /// The pool's, whose pieces come before the tiles.
    caustics: Option<Caustics>,
    gpu: Rc<Gpu>,
    programs: Programs,
    program: Rc<Program>,
    uniforms: Uniforms,
    /// Where a pixel's own sample lies, from its centre.
    shift: f64,
    size: Size,
    reach: Reach,
    sky: Sky,
    split_bounces: u32,
    most_split_bounces: u32,
    longest_batch: u32,
}

impl Tracer {
    /// With `water`, it draws the pool.
    pub fn new(studio: &Studio, setup: &Setup, size: Size, water: Option<&Water>) -> Result<Self> {
        let (scene, lens) = (&setup.scene, Lens::new(&setup.scene.camera, size));
        let Contents { bodies, tree_depth, recipe, mut uniforms } =
            Contents::of(studio, setup, &lens)?;
        let mut caustics = None;
        if let Some(water) = water {
            let (with_pool, maps) = pool::uniforms(studio, setup, size, water, &recipe, uniforms)?;
            (uniforms, caustics) = (with_pool, Some(maps));
        }
        // An edited shader may draw anything anywhere.
        let is_bounded = water.is_none()
            && scene.show.channel == Channel::Color
            && scene.camera.aperture == 0.0
            && studio.programs.are_built_in();
        let reach = if is_bounded { Reach::of(&bodies, &lens) } else { Reach::everywhere(&lens) };
        let sky = match scene.sky.show {
            _ if reach.sky.is_empty() => Sky::Unseen,
            true => Sky::Graded(studio.programs.get(&world::recipe("sky.frag", scene, &[]))?),
            false => Sky::Plain(scene.background),
        };
        // Parts share their first rays, so a count of rays would be wrong.
        let can_split = !scene.is_path_traced()
            && water.is_none()
            && !matches!(scene.show.channel, Channel::Rays | Channel::Boxes);
        // With trees, the sky's tiles can cost a hundredth of a model's, and say little about them.
        let evenness = match (tree_depth, scene.trace.bounces) {
            (1.., _) => 1,
            (_, 1..) => 12,
            _ => 64,
        };
        let longest_batch = evenness * if studio.gpu.driver.is_software() { 48 } else { 1024 };
        Ok(Self {
            caustics,
            gpu: studio.gpu.clone(),
            reach,
            sky,
            programs: studio.programs.clone(),
            program: studio.programs.get(&recipe)?,
            recipe,
            uniforms,
            shift: if scene.mistakes.corner_sample { -0.5 } else { 0.0 },
            size,
            split_bounces: 0,
            most_split_bounces: if can_split {
                MAX_SPLIT_BOUNCES.min(scene.trace.bounces)
            } else {
                0
            },
            longest_batch,
        })
    }

    fn uniforms_for(&self, sample: Sample, part: u32) -> Uniforms {
        (self.uniforms.clone().with("sample_offset", sample.offset.map(|along| along + self.shift)))
            .with("sample_index", sample.index as i32)
            .with("least_weight", if sample.is_rough { LEAST_ROUGH_WEIGHT } else { LEAST_WEIGHT })
            .with("split_bounces", self.split_bounces as i32)
            .with("tree_part", part as i32)
    }

    pub fn replay(&mut self, studio: &Studio, pixel: [u32; 2], index: u32) -> Result<Records> {
        self.caustics.iter_mut().try_for_each(|maps| maps.work_up_to(u32::MAX))?;
        replay::full_screen(
            studio,
            &self.recipe,
            &self.uniforms_for(Sample { index, offset: [0.0; 2], is_rough: false }, 0),
            pixel,
        )
    }

    fn split_further(&mut self) -> Result<()> {
        ensure!(
            self.split_bounces < self.most_split_bounces,
            "one pixel of this scene needs more turns of a loop than the driver allows; \
             lower trace.bounces, or use fewer lights"
        );
        self.split_bounces = (self.split_bounces + 2).min(self.most_split_bounces);
        self.program = self.programs.get(&self.recipe.clone().define("SPLIT", true))?;
        Ok(())
    }
}

impl Painter for Tracer {
    fn pieces(&self) -> u32 {
        self.caustics.as_ref().map_or(0, Caustics::pieces) + tiles::count(self.size)
    }

    fn longest_batch(&self) -> u32 {
        self.longest_batch
    }

    fn paint(&mut self, target: &Target, pieces: Range<u32>, sample: Sample) -> Result<Painted> {
        self.caustics.iter_mut().try_for_each(|maps| maps.work_up_to(pieces.end))?;
        let first_tile = self.caustics.as_ref().map_or(0, Caustics::pieces);
        let tiles = pieces.start.saturating_sub(first_tile)..pieces.end.saturating_sub(first_tile);
        let within = |parts: &[Rect]| -> Vec<Rect> {
            tiles::rects(self.size, tiles.clone())
                .flat_map(|rect| parts.iter().filter_map(move |part| part.overlap(rect)))
                .collect()
        };
        match &self.sky {
            Sky::Plain(color) if tiles.start == 0 => target.fill(*color),
            Sky::Graded(program) => {
                let uniforms = self.uniforms_for(sample, 0);
                let draw = |scissor| {
                    Draw { scissor, ..Draw::new(program, &uniforms, target.canvas()) }.run()
                };
                within(&self.reach.sky).into_iter().try_for_each(draw)?;
            }
            _ => {}
        }
        let rects = within(&self.reach.bodies);
        for part in 0..1 << self.split_bounces {
            let (uniforms, blend) = (
                self.uniforms_for(sample, part),
                if part == 0 { Blend::Replace } else { Blend::Add },
            );
            let draw = |&scissor| {
                Draw { scissor, blend, ..Draw::new(&self.program, &uniforms, target.canvas()) }
                    .run()
            };
            let drawn = self.gpu.count(|| rects.iter().try_for_each(draw))?;
            if drawn < rects.iter().map(|rect| rect.size[0] * rect.size[1]).sum() {
                self.split_further()?;
                return Ok(Painted::StartAgain);
            }
        }
        Ok(Painted::Done)
    }
}
