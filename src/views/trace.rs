//! The ray tracer: one fragment shader follows every ray of a pixel.

use std::ops::Range;
use std::rc::Rc;

use anyhow::{Result, ensure};

use super::replay::{self, Records};
use super::{Painter, Studio, world};
use crate::geometry::{Lens, Size};
use crate::gpu::{Draw, Program, Recipe, Rect, Target, Texture, Uniforms};
use crate::scene::{Scene, Shape};

pub struct Tracer {
    recipe: Recipe,
    program: Rc<Program>,
    uniforms: Uniforms,
    /// Where a pixel's own sample lies, from its centre.
    shift: f64,
    size: Size,
}

impl Tracer {
    pub fn new(studio: &Studio, scene: &Scene, size: Size) -> Result<Self> {
        let lens = Lens::new(&scene.camera, size);
        let mut objects: Vec<_> = scene.objects.iter().enumerate().collect();
        objects.sort_by_key(|(_, object)| object.shape);
        let first = |shape: Shape| objects.partition_point(|(_, object)| object.shape < shape);
        let recipe = world::recipe("trace.frag", scene, objects.len())
            .define("FIRST_QUAD", first(Shape::Quad))
            .define("FIRST_BOX", first(Shape::Box))
            .define("FIRST_PLANE", first(Shape::Plane))
            .define("SHADOWS", scene.trace.shadows)
            .define("GLASS", scene.objects.iter().any(|object| object.glass > 0.0))
            // At most one ray waits for each bounce. Rounding up saves compiling at each notch of a slider.
            .define("STACK", scene.trace.bounces.max(1).next_multiple_of(10));

        let packed: Vec<_> = objects
            .iter()
            .flat_map(|&(index, object)| world::packed(object, index, &lens))
            .collect();
        let uniforms = world::uniforms(scene, &lens)
            .with("bounces", scene.trace.bounces as i32)
            .with("two", 2);
        let uniforms = if objects.len() <= world::FEW_OBJECTS {
            uniforms.with("objects", packed)
        } else {
            uniforms.with("objects", &Texture::table(&studio.gpu, packed)?)
        };
        let shift = if scene.mistakes.corner_sample { -0.5 } else { 0.0 };
        Ok(Self { program: studio.programs.get(&recipe)?, recipe, uniforms, shift, size })
    }

    pub fn replay(&self, studio: &Studio, pixel: [u32; 2]) -> Result<Records> {
        let uniforms = self.uniforms.clone().with("sample_offset", [self.shift; 2]);
        replay::full_screen(studio, &self.recipe, &uniforms, pixel)
    }
}

impl Painter for Tracer {
    /// A piece is a row.
    fn pieces(&self) -> u32 {
        self.size[1]
    }

    fn paint(&self, target: &Target, rows: Range<u32>, offset: [f64; 2]) -> Result<()> {
        let uniforms =
            self.uniforms.clone().with("sample_offset", offset.map(|along| along + self.shift));
        let scissor = Rect::rows(self.size, rows);
        let drawn = Draw { scissor, ..Draw::new(&self.program, &uniforms, target.canvas()) }
            .run_counted()?;
        ensure!(
            drawn >= scissor.size[0] * scissor.size[1],
            "one pixel of this scene needs more turns of a loop than the driver allows; \
             lower trace.bounces, or use fewer lights or objects"
        );
        Ok(())
    }
}
