//! Maps of the sunlight under the pool's ripples: a grid of beams is sent through the surface, and
//! summed where it crosses three levels.

use std::rc::Rc;

use anyhow::Result;

use crate::gpu::{Blend, Draw, Format, Framebuffer, Primitive, ProgramKey, Uniforms};
use crate::render::resources::GpuResources;
use crate::scene::TANK_SIDE;

/// The maps reach this far past the water on each side, for light that ripples throw outwards.
pub const MARGIN: f64 = 0.25;
/// Across the pool. With so few, even bright lines would be jagged if they were left sharp.
const FEWEST_BEAMS: f64 = 80.0;
/// Beams in a piece, which then takes about as long as one of the tracer's tiles.
const PIECE: u32 = 128;
/// Without a graphics card, the points of one draw can be filled in while those of the next are set up.
const BEAMS_A_DRAW: u32 = 4096;

pub struct Caustics {
    maps: Vec<Map>,
    resources: Rc<GpuResources>,
    key: ProgramKey,
    sharpness: f64,
    pieces_done: u32,
}

struct Map {
    name: &'static str,
    uniforms: Uniforms,
    sums: Framebuffer,
    smooth: Framebuffer,
}

impl Map {
    /// One for each texel.
    fn beams(&self) -> u32 {
        self.sums.size[0] * self.sums.size[1]
    }
}

impl Caustics {
    /// For a picture of so many `rows`, with the program `key`. `half` is half the pool's two sides.
    pub fn new(
        resources: &Rc<GpuResources>,
        key: ProgramKey,
        shared: &Uniforms,
        half: [f64; 2],
        depth: f64,
        rows: u32,
    ) -> Result<Self> {
        // A draft gets coarser maps. Nearer the surface the light has gathered less, and needs less detail.
        let rows = f64::from(rows);
        let across = (rows * (0.39 + rows / 2300.0).min(0.7)).clamp(FEWEST_BEAMS, 1400.0);
        let (finest, sharpness) = (TANK_SIDE / across, (across / FEWEST_BEAMS - 1.0).min(1.0));
        let map = |(name, share, coarseness): (_, f64, f64)| {
            let size =
                half.map(|half| (2.0 * (half + MARGIN) / (coarseness * finest)).ceil() as u32);
            let target = || resources.gpu.framebuffer(size, &[Format::Float]);
            let uniforms = shared.clone().with("map_size", size).with("map_depth", share * depth);
            Ok(Map { name, uniforms, sums: target()?, smooth: target()? })
        };
        let levels = [
            ("caustics_floor", 1.0, 1.0),
            ("caustics_low", 2.0 / 3.0, 2.0),
            ("caustics_high", 1.0 / 3.0, 3.0),
        ];
        Ok(Self {
            maps: levels.into_iter().map(map).collect::<Result<_>>()?,
            resources: resources.clone(),
            key,
            sharpness,
            pieces_done: 0,
        })
    }

    /// The maps, which hold nothing until every piece is done.
    pub fn uniforms(&self) -> Uniforms {
        self.maps.iter().fold(Uniforms::default(), |uniforms, map| {
            uniforms.with(map.name, map.smooth.texture())
        })
    }

    pub fn pieces(&self) -> u32 {
        self.maps.iter().map(|map| map.beams().div_ceil(PIECE)).sum()
    }

    pub async fn draw_all(&mut self) -> Result<()> {
        while self.pieces_done < self.pieces() {
            self.draw_up_to(self.pieces_done + 256)?;
            self.resources.gpu.finish().await?;
        }
        Ok(())
    }

    /// Does what is left of the first `end` pieces.
    pub fn draw_up_to(&mut self, end: u32) -> Result<()> {
        let (mut first, mut summed) = (0, Vec::new());
        for map in &self.maps {
            let beam_at =
                |piece: u32| piece.saturating_sub(first).saturating_mul(PIECE).min(map.beams());
            let vertices = beam_at(self.pieces_done)..beam_at(end);
            if !vertices.is_empty() {
                let draw = self.resources.pass(&self.key, map.uniforms.clone(), &map.sums)?;
                let (primitive, blend) = (Primitive::Points, Blend::Add);
                for first in vertices.clone().step_by(BEAMS_A_DRAW as usize) {
                    let vertices = first..vertices.end.min(first + BEAMS_A_DRAW);
                    self.resources.gpu.draw(Draw { vertices, primitive, blend, ..draw.clone() });
                    self.resources.gpu.flush();
                }
                summed.extend((vertices.end == map.beams()).then_some(map));
            }
            first += map.beams().div_ceil(PIECE);
        }
        // These come last, as each must wait for the beams before it.
        for map in summed {
            let sums = Uniforms::default()
                .with("source", map.sums.texture())
                .with("sharpness", self.sharpness);
            self.resources.run(&ProgramKey::new("passes/blur.frag"), sums, &map.smooth)?;
        }
        self.pieces_done = self.pieces_done.max(end);
        Ok(())
    }
}
