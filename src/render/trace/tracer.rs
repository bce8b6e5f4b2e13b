//! One fragment shader follows every ray of a pixel, by Whitted's method or along a random path.

use std::ops::Range;

use anyhow::Result;
use async_trait::async_trait;

use super::explanation::RayTree;
use super::scene_data::SceneData;
use super::screen_bounds::ScreenBounds;
use super::subtrees::{Subtrees, Tile};
use super::tiles;
use super::tiles::draw_all;
use crate::core::MAX_WORK_A_PIXEL;
use crate::gpu::{Draw, Format, Framebuffer, ProgramKey, Rect, Uniforms};
use crate::render::explain::{Detail, replay_pixel};
use crate::render::features::Variant;
use crate::render::view::{Drawn, Replay, Sample, ViewInput, ViewRenderer};
use crate::render::wave::Tank;
use crate::render::{features, world};
use crate::scene::{Channel, Inspect};

/// A millionth of a pixel cannot be seen, nor a fiftieth in a blurred draft, which then takes as
/// little as a third of the time.
const LEAST_WEIGHTS: [f64; 2] = [1e-6, 0.02];

/// In such a draft, a ray with less weight than this casts no shadow rays, and a path has at most so many bounces.
const ROUGH_SHADOWS: f64 = 0.1;
const ROUGH_BOUNCES: u32 = 4;

/// What a tracer is to run.
pub struct TracePass {
    pub fragment: &'static str,
    pub uniforms: Uniforms,
    /// The weight under which a ray is not traced, in a full picture and in a rough draft.
    pub least_weights: [f64; 2],
    pub bounds: ScreenBounds,
    /// How many bounces a pixel's tree of rays may be cut at.
    pub most_split_bounces: u32,
}

pub struct Tracer {
    input: ViewInput,
    pass: TracePass,
    key: ProgramKey,
    /// The slower program that covers whatever a slider can do.
    general: ProgramKey,
    subtrees: Subtrees,
}

impl Tracer {
    pub fn of_scene(input: ViewInput) -> Result<Self> {
        let (scene, data) = (&input.resolved.scene, SceneData::of(&input)?);
        let pinhole = scene.camera.pinhole(input.size);
        // An edited shader may draw anything anywhere.
        let is_bounded = scene.show.channel == Channel::Color
            && scene.camera.aperture == 0.0
            && input.resources.programs.shaders().are_built_in();
        // Subtrees share their first rays, so a count of rays would be wrong.
        let can_split = !scene.is_path_traced()
            && !matches!(scene.show.channel, Channel::Rays | Channel::Boxes);
        let pass = TracePass {
            fragment: if scene.is_path_traced() { "passes/path.frag" } else { "passes/trace.frag" },
            uniforms: data.uniforms.clone(),
            least_weights: LEAST_WEIGHTS,
            bounds: if is_bounded {
                ScreenBounds::of(&data.instances, &pinhole)
            } else {
                ScreenBounds::everywhere(&pinhole)
            },
            most_split_bounces: if can_split { scene.trace.bounces } else { 0 },
        };
        Self::new(&input, &data, pass)
    }

    pub fn new(input: &ViewInput, data: &SceneData, pass: TracePass) -> Result<Self> {
        let [specialised, general] = [Variant::Specialised, Variant::General]
            .map(|variant| data.program_key(pass.fragment, variant));
        let is_compiled = |key| input.resources.programs.is_compiled(key);
        let must_not_wait =
            input.is_live_edit && !is_compiled(&specialised) && is_compiled(&general);
        let key = if must_not_wait { general.clone() } else { specialised };
        Ok(Self { input: input.clone(), pass, key, general, subtrees: Subtrees::default() })
    }

    fn uniforms_for(&self, sample: Sample) -> Uniforms {
        let shift = if self.input.resolved.scene.mistakes.corner_sample { -0.5 } else { 0.0 };
        let shifted = Sample { offset: sample.offset.map(|along| along + shift), ..sample };
        let scene = &self.input.resolved.scene;
        let most_bounces =
            if sample.is_rough && scene.is_path_traced() { ROUGH_BOUNCES } else { u32::MAX };
        (self.pass.uniforms.clone().and(&world::sample_uniforms(shifted)))
            .with("bounces", scene.trace.bounces.min(most_bounces) as i32)
            .with("least_shadowed_weight", if sample.is_rough { ROUGH_SHADOWS } else { 0.0 })
            .with("least_weight", self.pass.least_weights[usize::from(sample.is_rough)])
            .with("work_limit", sample.work_limit as i32)
    }
}

#[async_trait(?Send)]
impl ViewRenderer for Tracer {
    fn formats(&self) -> &'static [Format] {
        tiles::formats(&self.input.resources.gpu)
    }

    fn pieces(&self) -> u32 {
        tiles::count(self.input.size)
    }

    fn pixels(&self, pieces: Range<u32>) -> f64 {
        f64::from(tiles::PIXELS) * pieces.len() as f64
    }

    async fn draw(
        &mut self,
        target: &Framebuffer,
        mut pieces: Range<u32>,
        mut sample: Sample,
    ) -> Result<Drawn> {
        let ViewInput { resources, resolved, size, .. } = &self.input;
        if self.subtrees.is_under_way() {
            (pieces.end, sample.work_limit) = (pieces.start + 1, MAX_WORK_A_PIXEL);
        }
        let within = |parts: &[Rect]| -> Vec<Rect> {
            tiles::rects(*size, pieces.clone())
                .flat_map(|rect| parts.iter().filter_map(move |part| part.overlap(rect)))
                .collect()
        };
        let (rects, uniforms) = (within(&self.pass.bounds.instances), self.uniforms_for(sample));
        let tile = Tile {
            key: &self.key,
            uniforms,
            rects: &rects,
            most_bounces: self.pass.most_split_bounces,
        };
        if self.subtrees.is_under_way() {
            self.subtrees.draw_next(resources, &tile, target).await?;
            return Ok(Drawn::Pieces((!self.subtrees.is_under_way()).into()));
        }

        if pieces.start == 0 {
            let is_plain = !resolved.scene.sky.show && !self.pass.bounds.sky.is_empty();
            let background = is_plain.then_some(resolved.scene.background);
            resources.gpu.clear(target, Rect::all(target.size), background);
        }
        for scissor in within(&self.pass.bounds.sky).into_iter().filter(|_| resolved.scene.sky.show)
        {
            let sky = resources.pass(
                &features::sky_key(&resolved.scene),
                tile.uniforms.clone(),
                target,
            )?;
            resources.gpu.draw(Draw { scissor, ..sky });
        }
        let draw = resources.pass(&self.key, tile.uniforms.clone(), target)?;
        Ok(match (draw_all(resources, &draw, &rects).await?, pieces.len() as u32) {
            (true, count) => Drawn::Pieces(count),
            (false, 1) => {
                self.subtrees.start(resources, &tile, target).map(|()| Drawn::Pieces(0))?
            }
            (false, _) => Drawn::GivenUp,
        })
    }

    async fn prepare_for_sliders(&self) -> Result<bool> {
        let resources = &self.input.resources;
        if resources.programs.is_compiled(&self.general) {
            return Ok(false);
        }
        // Some drivers compile only at a draw, and for its state too.
        let target = resources.gpu.framebuffer([1, 1], self.formats())?;
        let draw =
            resources.pass(&self.general, self.uniforms_for(Sample::at_centre(0)), &target)?;
        draw_all(resources, &draw, &[Rect::all(target.size)]).await.map(|_| true)
    }

    async fn explain(
        &mut self,
        pixel: [u32; 2],
        inspect: &Inspect,
        _: Option<&Tank>,
    ) -> Result<Replay> {
        let has_general = self.input.resources.programs.is_compiled(&self.general);
        let key = if has_general { &self.general } else { &self.key };
        let uniforms = self.uniforms_for(Sample::at_centre(inspect.sample));
        let records = replay_pixel(&self.input.resources, key, &uniforms, pixel).await?;
        let mut tree = RayTree::read(
            &records,
            &self.input.resolved.scene,
            &*self.input.resources.models(&self.input.resolved)?,
        );
        if let Some(facets) =
            tree.rays.get_mut(inspect.ray as usize).and_then(|ray| ray.microfacets.as_mut())
        {
            facets.draw_plots(&self.input.resources).await?;
        }
        Ok(Replay { detail: Detail::Trace(tree), value: records.pixel()?, records })
    }
}
