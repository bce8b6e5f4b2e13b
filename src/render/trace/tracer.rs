//! The ray tracer: one fragment shader follows every ray of a pixel, by Whitted's method, along a
//! random path, or through the pool.

use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;

use super::scene_data::SceneData;
use super::screen_bounds::ScreenBounds;
use super::subtrees::{Subtrees, Tile};
use super::tiles;
use crate::core::{MAX_WORK_A_PIXEL, Rgb, Size};
use crate::gpu::{Draw, Framebuffer, Program, ProgramKey, Rect, Uniforms};
use crate::render::pool::{Caustics, pool_uniforms};
use crate::render::replay::Records;
use crate::render::resources::GpuResources;
use crate::render::view::{Drawn, Sample, ViewRenderer};
use crate::render::wave::HeightField;
use crate::render::{replay, world};
use crate::scene::{Channel, ResolvedScene};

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
    key: ProgramKey,
    /// The pool's, whose pieces come before the tiles.
    caustics: Option<Caustics>,
    program: Rc<Program>,
    uniforms: Uniforms,
    /// Where a pixel's own sample lies, from its centre.
    shift: f64,
    size: Size,
    reach: ScreenBounds,
    sky: Sky,
    parts: Subtrees,
    most_split_bounces: u32,
    /// A user's shader that would not tell of having given up gets no work limit.
    can_give_up: bool,
}

impl Tracer {
    /// With `water`, it draws the pool.
    pub fn new(
        resources: &GpuResources,
        resolved: &ResolvedScene,
        size: Size,
        water: Option<&HeightField>,
    ) -> Result<Self> {
        let (scene, pinhole) = (&resolved.scene, resolved.scene.camera.pinhole(size));
        let SceneData { instances, key, mut uniforms } =
            SceneData::of(resources, resolved, &pinhole)?;
        let mut caustics = None;
        if let Some(water) = water {
            let (with_pool, maps) =
                pool_uniforms(resources, resolved, size, water, &key, uniforms)?;
            (uniforms, caustics) = (with_pool, Some(maps));
        }
        // An edited shader may draw anything anywhere.
        let is_bounded = water.is_none()
            && scene.show.channel == Channel::Color
            && scene.camera.aperture == 0.0
            && resources.programs.are_built_in();
        let reach = if is_bounded {
            ScreenBounds::of(&instances, &pinhole)
        } else {
            ScreenBounds::everywhere(&pinhole)
        };
        let sky = match scene.sky.show {
            _ if reach.sky.is_empty() => Sky::Unseen,
            true => Sky::Graded(resources.programs.get(&world::key("sky.frag", scene, &[]))?),
            false => Sky::Plain(scene.background),
        };
        // Parts share their first rays, so a count of rays would be wrong.
        let can_split = !scene.is_path_traced()
            && water.is_none()
            && !matches!(scene.show.channel, Channel::Rays | Channel::Boxes);
        Ok(Self {
            caustics,
            reach,
            sky,
            program: resources.programs.get(&key)?,
            key,
            uniforms,
            shift: if scene.mistakes.corner_sample { -0.5 } else { 0.0 },
            size,
            parts: Subtrees::default(),
            most_split_bounces: if can_split { scene.trace.bounces } else { 0 },
            can_give_up: !resources
                .programs
                .has_replaced_without("lib/loop_limit.glsl", "is_out_of_work"),
        })
    }

    fn uniforms_for(&self, sample: Sample) -> Uniforms {
        (self.uniforms.clone().with("sample_offset", sample.offset.map(|along| along + self.shift)))
            .with("sample_index", sample.index as i32)
            .with("least_weight", if sample.is_rough { LEAST_ROUGH_WEIGHT } else { LEAST_WEIGHT })
            .with("work_limit", if self.can_give_up { sample.work_limit as i32 } else { i32::MAX })
    }

    pub fn replay(
        &mut self,
        resources: &GpuResources,
        pixel: [u32; 2],
        index: u32,
    ) -> Result<Records> {
        if let Some(maps) = &mut self.caustics {
            for first in (0..maps.pieces()).step_by(256) {
                maps.work_up_to(first + 256)?;
                resources.gpu.finish();
            }
        }
        let sample =
            Sample { index, offset: [0.0; 2], is_rough: false, work_limit: MAX_WORK_A_PIXEL };
        replay::full_screen(resources, &self.key, &self.uniforms_for(sample), pixel)
    }

    fn first_tile(&self) -> u32 {
        self.caustics.as_ref().map_or(0, Caustics::pieces)
    }
}

impl ViewRenderer for Tracer {
    fn pieces(&self) -> u32 {
        self.first_tile() + tiles::count(self.size)
    }

    fn pixels(&self, pieces: Range<u32>) -> f64 {
        // A sunbeam has no work limit, so it counts as many pixels.
        let of_caustics = pieces.end.min(self.first_tile()).saturating_sub(pieces.start);
        f64::from(tiles::PIXELS) * (pieces.len() as f64 + 7.0 * f64::from(of_caustics))
    }

    fn draw(
        &mut self,
        resources: &GpuResources,
        target: &Framebuffer,
        mut pieces: Range<u32>,
        mut sample: Sample,
    ) -> Result<Drawn> {
        if self.parts.is_under_way() {
            (pieces.end, sample.work_limit) = (pieces.start + 1, MAX_WORK_A_PIXEL);
        }
        self.caustics.iter_mut().try_for_each(|maps| maps.work_up_to(pieces.end))?;
        let tiles = pieces.start.saturating_sub(self.first_tile())
            ..pieces.end.saturating_sub(self.first_tile());
        let within = |parts: &[Rect]| -> Vec<Rect> {
            tiles::rects(self.size, tiles.clone())
                .flat_map(|rect| parts.iter().filter_map(move |part| part.overlap(rect)))
                .collect()
        };
        let (rects, uniforms) = (within(&self.reach.instances), self.uniforms_for(sample));
        let tile =
            Tile { key: &self.key, uniforms, rects: &rects, most_bounces: self.most_split_bounces };
        if self.parts.is_under_way() {
            self.parts.draw_next(resources, &tile, target)?;
            return Ok(Drawn::Pieces((!self.parts.is_under_way()).into()));
        }

        match &self.sky {
            Sky::Plain(color) if tiles.start == 0 => target.fill(*color),
            Sky::Graded(program) => {
                let draw = |scissor| {
                    Draw { scissor, ..Draw::new(program, &tile.uniforms, target.canvas()) }.run()
                };
                within(&self.reach.sky).into_iter().try_for_each(draw)?;
            }
            _ => {}
        }
        let drawn =
            Draw::new(&self.program, &tile.uniforms, target.canvas()).run_counted(&rects)?;
        Ok(match pieces.len() as u32 {
            count if drawn >= rects.iter().map(|rect| rect.area()).sum() => Drawn::Pieces(count),
            1 => self.parts.start(resources, &tile, target).map(|()| Drawn::Pieces(0))?,
            _ => Drawn::GivenUp,
        })
    }
}
