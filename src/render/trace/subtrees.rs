//! A tile whose ray trees are too much for one draw. They are cut into subtrees that add up
//! (see `glsl/engine/ray_stack.glsl`), and one that is still too much is cut again.

use anyhow::{Result, ensure};

use super::tiles::{draw_all, formats};
use crate::gpu::{Blend, Draw, Framebuffer, ProgramKey, Rect, Uniforms};
use crate::render::resources::GpuResources;

/// A subtree is named by one bit for each of its first bounces.
const MAX_SPLIT_BOUNCES: u32 = 30;

/// Past this, one tile would take many minutes.
const MAX_DRAWS: u32 = 4096;

#[derive(Default)]
pub struct Subtrees {
    /// Those still to be drawn: how many bounces each has fixed, and which way it goes at each.
    waiting: Vec<(u32, u32)>,
    draws: u32,
    /// A subtree is drawn here first, since one that is given up must add nothing.
    scratch: Option<Framebuffer>,
}

pub struct Tile<'a> {
    pub key: &'a ProgramKey,
    pub uniforms: Uniforms,
    pub rects: &'a [Rect],
    /// How many bounces its trees may be cut at.
    pub most_bounces: u32,
}

impl Subtrees {
    pub fn is_under_way(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// For a tile that was given up whole.
    pub fn start(
        &mut self,
        resources: &GpuResources,
        tile: &Tile,
        target: &Framebuffer,
    ) -> Result<()> {
        tile.rects.iter().for_each(|&rect| resources.gpu.clear(target, rect, Some([0.0; 3])));
        self.draws = 0;
        self.split(tile, (0, 0))
    }

    fn split(&mut self, tile: &Tile, (bounces, ways): (u32, u32)) -> Result<()> {
        ensure!(
            bounces < tile.most_bounces.min(MAX_SPLIT_BOUNCES) && self.draws < MAX_DRAWS,
            "one pixel of this scene needs more iterations of a loop than a driver allows; lower trace.bounces, or use fewer lights"
        );
        self.waiting.extend([(bounces + 1, ways | 1 << bounces), (bounces + 1, ways)]);
        Ok(())
    }

    pub async fn draw_next(
        &mut self,
        resources: &GpuResources,
        tile: &Tile<'_>,
        target: &Framebuffer,
    ) -> Result<()> {
        let Some(&(bounces, ways)) = self.waiting.last() else { return Ok(()) };
        let blank = || resources.gpu.framebuffer(target.size, formats(&resources.gpu));
        let scratch = self.scratch.take().map_or_else(blank, Ok)?;
        self.scratch = Some(scratch.clone());
        let uniforms = tile
            .uniforms
            .clone()
            .with("split_bounces", bounces as i32)
            .with("subtree", ways as i32);
        let draw =
            resources.pass(&tile.key.clone().define("SUBTREES", true), uniforms, &scratch)?;
        tile.rects.iter().for_each(|&rect| resources.gpu.clear(&scratch, rect, None));
        let place = self.waiting.len() - 1;
        self.draws += 1;
        if draw_all(resources, &draw, tile.rects).await? {
            for &scissor in tile.rects {
                resources.gpu.draw(Draw {
                    scissor,
                    blend: Blend::Add,
                    ..resources.copy(scratch.texture(), target)?
                });
            }
        } else {
            self.split(tile, (bounces, ways))?;
        }
        // Only now, so that after an error the tile is never taken for finished.
        self.waiting.remove(place);
        Ok(())
    }
}
