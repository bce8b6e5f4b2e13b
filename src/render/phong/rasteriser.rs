//! Rasterises each object's triangles against a depth buffer.

use std::cell::OnceCell;
use std::ops::Range;

use anyhow::Result;

use super::pieces::{Piece, pieces_of};
use super::shadow_maps::ShadowMaps;
use crate::core::{ClipPlanes, Pinhole};
use crate::gpu::{Blend, Draw, Format, Framebuffer, ProgramKey, Rect, Uniforms};
use crate::render::layouts::Layer;
use crate::render::view::{Sample, ViewInput};
use crate::render::world;
use crate::scene::Channel;

pub struct Rasteriser {
    pub input: ViewInput,
    pub pinhole: Pinhole,
    pub planes: ClipPlanes,
    pub pieces: Vec<Piece>,
    pub shadows: Option<ShadowMaps>,
    /// A copy of the picture so far, which glass looks into.
    behind: OnceCell<Framebuffer>,
    /// Where overdraw is counted, in a format that every device can blend.
    counts: OnceCell<Framebuffer>,
}

impl Rasteriser {
    pub fn new(input: ViewInput) -> Result<Self> {
        let (resolved, scene) = (&input.resolved, &input.resolved.scene);
        let pinhole = scene.camera.pinhole(input.size);
        let planes = match resolved.space {
            Some(_) => ClipPlanes { near: 0.02 * pinhole.distance, far: f64::INFINITY },
            None => resolved.clip_planes(&pinhole),
        };
        let has_shadows = scene.phong.shadows && !scene.lights.is_empty();
        let shadows = has_shadows.then(|| ShadowMaps::new(&input, &pinhole)).transpose()?;
        let pieces = pieces_of(&input, &pinhole, planes, has_shadows)?;
        Ok(Self {
            input,
            pinhole,
            planes,
            pieces,
            shadows,
            behind: OnceCell::new(),
            counts: OnceCell::new(),
        })
    }

    /// What all of one sample's draws share. The shadow maps are queued first, unless they are there.
    pub fn uniforms_for(&self, sample: Sample) -> Result<Uniforms> {
        let of_shadows =
            self.shadows.as_ref().map(|shadows| shadows.draw_up_to(usize::MAX)).transpose()?;
        Ok(world::sample_uniforms(sample).and(&of_shadows.unwrap_or_default()))
    }

    pub fn draw_of(
        &self,
        piece: usize,
        key: &ProgramKey,
        of_sample: &Uniforms,
        target: &Framebuffer,
    ) -> Result<Draw> {
        let Piece { uniforms, vertices, .. } = &self.pieces[piece];
        let mut uniforms = Uniforms::clone(uniforms).and(of_sample);
        if let Some(behind) = self.behind.get() {
            uniforms = uniforms.with("behind", behind.texture());
        }
        Ok(Draw {
            vertices: vertices.clone(),
            depth_test: piece > 0,
            ..self.input.resources.pass(key, uniforms, target)?
        })
    }

    fn scratch<'a>(
        &self,
        kept: &'a OnceCell<Framebuffer>,
        format: Format,
    ) -> Result<&'a Framebuffer> {
        let new = || self.input.resources.gpu.framebuffer(self.input.size, &[format]);
        let framebuffer = kept.get().cloned().map_or_else(new, Ok)?;
        Ok(kept.get_or_init(|| framebuffer))
    }

    pub fn queue(&self, target: &Framebuffer, pieces: Range<usize>, sample: Sample) -> Result<()> {
        let (resources, gpu) = (&self.input.resources, &self.input.resources.gpu);
        let (channel, of_sample) =
            (self.input.resolved.scene.show.channel, self.uniforms_for(sample)?);
        let blends = channel == Channel::Color && !gpu.quirks.blends_by_hand;
        let counts = (channel == Channel::Overdraw)
            .then(|| self.scratch(&self.counts, Format::Half))
            .transpose()?;
        if pieces.start == 0 {
            gpu.clear(target, Rect::all(target.size), None);
        }
        for piece in pieces {
            let Piece { key, layer, .. } = &self.pieces[piece];
            if *layer != self.pieces[piece.saturating_sub(1)].layer {
                gpu.draw(
                    resources.copy(target.texture(), self.scratch(&self.behind, Format::Float)?)?,
                );
            }
            let draw = self.draw_of(piece, key, &of_sample, counts.unwrap_or(target))?;
            gpu.draw(match counts {
                Some(_) if piece > 0 => Draw { blend: Blend::Add, depth_test: false, ..draw },
                _ if *layer == Layer::Blended && blends => {
                    Draw { blend: Blend::Over, writes_depth: false, ..draw }
                }
                _ => draw,
            });
            if let Some(counts) = counts.filter(|_| piece + 1 == self.pieces.len()) {
                gpu.draw(resources.copy(counts.texture(), target)?);
            }
        }
        Ok(())
    }
}
