//! The pool is the ray tracer with a basin and water. Maps of its caustics are drawn first.

use std::ops::Range;

use anyhow::{Context, Result};
use async_trait::async_trait;
use cgmath::InnerSpace;

use super::caustics::{Caustics, MARGIN};
use crate::core::Vec3;
use crate::gpu::{Format, Framebuffer, ProgramKey};
use crate::render::features::Variant;
use crate::render::trace::{SceneData, ScreenBounds, TracePass, Tracer};
use crate::render::view::{Drawn, Replay, Sample, ViewInput, ViewRenderer};
use crate::render::wave::Tank;
use crate::scene::{Inspect, TankMapping};

/// The water splits every ray that meets it, so faint ones are dropped sooner than in the tracer. A draft keeps its 2% head on.
const LEAST_WEIGHTS: [f64; 2] = [0.002, 0.012];

/// A piece of the caustics has no work limit, so it counts as this many pixels.
const PIXELS_A_PIECE: f64 = 2048.0;

pub struct PoolRenderer {
    caustics: Caustics,
    tracer: Tracer,
}

impl PoolRenderer {
    pub fn new(input: ViewInput) -> Result<Self> {
        let (scene, data) = (&input.resolved.scene, SceneData::of(&input)?);
        let [zenith, horizon, _] = crate::render::sky::colors(&input.resolved);
        let (pool, water) = (&scene.pool, input.water.as_ref().context("the pool has no water")?);
        let cell = TankMapping::cell_side(&scene.wave);
        let half = scene.wave.size.map(|side| f64::from(side) * cell / 2.0);
        let uniforms = (data.uniforms.clone())
            .with("surface", &water.surface)
            .with("pool_half", half)
            .with("pool_depth", pool.depth)
            .with("lift", scene.pool_lift(&input.resolved.arrays))
            .with("cell_side", cell * water.cells_a_texel)
            .with("water_ior", pool.ior)
            .with("absorption", pool.absorption)
            .with("to_sun", Vec3::from(pool.sun).normalize())
            .with("sun_color", pool.sun_color)
            .with("sky_light", (zenith + horizon) / 2.0 * pool.ambient)
            .with("map_margin", MARGIN)
            .with("tile_size", pool.tile)
            .with("tile_color", pool.tile_color);

        // To a beam of sunlight, glass is a blocker like any other. In the window, no slider may call for another program.
        let variant = if input.resources.gpu.waiting.is_interactive {
            Variant::General
        } else {
            Variant::Specialised
        };
        let key = data.program_key("passes/caustics.frag", variant).define("GLASS_OBJECTS", 0);
        let caustics = Caustics::new(
            &input.resources,
            ProgramKey { vertex: "passes/caustics.vert", ..key },
            &uniforms,
            half,
            pool.depth,
            input.size[1],
        )?;
        let pass = TracePass {
            fragment: "passes/pool.frag",
            uniforms: uniforms.and(&caustics.uniforms()),
            least_weights: LEAST_WEIGHTS,
            bounds: ScreenBounds::everywhere(&scene.camera.pinhole(input.size)),
            most_split_bounces: 0,
        };
        Ok(Self { tracer: Tracer::new(&input, &data, pass)?, caustics })
    }

    /// Those of some pieces that are the tracer's.
    fn tiles(&self, pieces: &Range<u32>) -> Range<u32> {
        let first = self.caustics.pieces();
        pieces.start.saturating_sub(first)..pieces.end.saturating_sub(first)
    }
}

#[async_trait(?Send)]
impl ViewRenderer for PoolRenderer {
    fn formats(&self) -> &'static [Format] {
        self.tracer.formats()
    }

    fn pieces(&self) -> u32 {
        self.caustics.pieces() + self.tracer.pieces()
    }

    fn pixels(&self, pieces: Range<u32>) -> f64 {
        let tiles = self.tiles(&pieces);
        PIXELS_A_PIECE * (pieces.len() - tiles.len()) as f64 + self.tracer.pixels(tiles)
    }

    async fn draw(
        &mut self,
        target: &Framebuffer,
        pieces: Range<u32>,
        sample: Sample,
    ) -> Result<Drawn> {
        self.caustics.draw_up_to(pieces.end)?;
        let tiles = self.tiles(&pieces);
        let of_caustics = (pieces.len() - tiles.len()) as u32;
        if tiles.is_empty() {
            return Ok(Drawn::Pieces(of_caustics));
        }
        Ok(match self.tracer.draw(target, tiles, sample).await? {
            Drawn::Pieces(count) => Drawn::Pieces(of_caustics + count),
            Drawn::GivenUp => Drawn::GivenUp,
        })
    }

    async fn prepare_for_sliders(&self) -> Result<bool> {
        self.tracer.prepare_for_sliders().await
    }

    async fn explain(
        &mut self,
        pixel: [u32; 2],
        inspect: &Inspect,
        tank: Option<&Tank>,
    ) -> Result<Replay> {
        self.caustics.draw_all().await?;
        self.tracer.explain(pixel, inspect, tank).await
    }
}
