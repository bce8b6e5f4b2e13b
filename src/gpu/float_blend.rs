//! Blending into float32 textures on a device that cannot, such as an iPhone. The draw goes to a cleared
//! framebuffer of its own, and a shader then works out the blend.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use anyhow::Result;

use super::context::GlContext;
use super::draw::{Blend, Draw, Primitive};
use super::framebuffer::Framebuffer;
use super::glsl::{Environment, ProgramKey, Shaders, preprocess};
use super::program::Program;
use super::texture::{Format, Texture};
use super::uniforms::Uniforms;
use crate::core::Size;

/// The vertices of a quad, whose two triangles never overlap.
const QUAD: usize = 6;

const MOST_KEPT: usize = 12;

pub struct FloatBlend {
    program: Rc<Program>,
    /// By size, layers, and whether they are for points: one for the draw, and one for the blend.
    scratch: RefCell<HashMap<(Size, usize, bool), [Framebuffer; 2]>>,
}

/// What stands for a blended draw, or for one quad of it. `source` draws on a cleared target. Then each of
/// `blends` is drawn, and copied to its layer.
pub struct Steps {
    pub source: Draw,
    pub blends: Vec<(Draw, Texture)>,
}

impl FloatBlend {
    pub fn new() -> Self {
        let (key, environment) = (
            ProgramKey::new("passes/blend.frag"),
            Environment { defines: Vec::new(), generate: |_| None },
        );
        let sources = preprocess(&Shaders::default(), &key, &environment).expect("it is built in");
        Self { program: Program::new(&key, sources).into(), scratch: RefCell::default() }
    }

    pub fn steps(&self, context: &Rc<GlContext>, draw: &Draw) -> Result<Vec<Steps>> {
        // Points overlap by the thousand, so they are summed in float16, which can be blended.
        let (target, is_points) = (&draw.target, draw.primitive == Primitive::Points);
        let (key, mut scratch) = (
            (
                target.size,
                target.layers().iter().filter(|layer| layer.is_float()).count(),
                is_points,
            ),
            self.scratch.borrow_mut(),
        );
        if !scratch.contains_key(&key) {
            if scratch.len() >= MOST_KEPT {
                scratch.clear();
            }
            let formats = vec![if is_points { Format::Half } else { Format::Cells }; key.1];
            scratch.insert(
                key,
                [
                    Framebuffer::new(context, key.0, &formats)?,
                    Framebuffer::new(context, key.0, &[Format::Cells])?,
                ],
            );
        }
        let [drawn, blended] = &scratch[&key];
        let shares = match draw.blend {
            Blend::Mix(share) => [1.0 - f64::from(share), share.into()],
            _ => [1.0; 2],
        };
        let blend = |(new, old): (&Texture, &Texture)| {
            let uniforms = Uniforms::default()
                .with("source", new)
                .with("destination", old)
                .with("shares", shares);
            (
                Draw { scissor: draw.scissor, ..Draw::new(&self.program, uniforms, blended) },
                old.clone(),
            )
        };
        let count = if is_points { draw.vertices.len().max(1) } else { QUAD };
        let steps = |first: u32| Steps {
            source: Draw {
                target: drawn.clone(),
                vertices: first..draw.vertices.end.min(first + count as u32),
                blend: if is_points { Blend::Add } else { Blend::Replace },
                ..draw.clone()
            },
            blends: drawn.layers().iter().zip(target.layers()).map(blend).collect(),
        };
        Ok(draw.vertices.clone().step_by(count).map(steps).collect())
    }
}
