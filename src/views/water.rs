//! The wave view: the tank from above, with height as colour.

use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;

use super::{Painted, Painter, Sample, Studio, Water};
use crate::geometry::{Fit, Size};
use crate::gpu::{Draw, Program, Recipe, Rect, Target, Uniforms};
use crate::scene::Setup;

pub struct FromAbove {
    program: Rc<Program>,
    uniforms: Uniforms,
    size: Size,
}

impl FromAbove {
    pub fn new(studio: &Studio, setup: &Setup, size: Size, water: &Water) -> Result<Self> {
        let wave = &setup.scene.wave;
        let recipe = Recipe::new("wave.frag")
            .define("SMOOTH", wave.smooth)
            .define("RELIEF", wave.relief > 0.0)
            .define("SPEED_MAP", setup.arrays.speed_map.is_some());
        let fit = Fit::new(wave.size, size);
        let uniforms = Uniforms::default()
            .with("surface", &water.surface)
            .with("grid_corner", fit.corner)
            .with("cell_size", fit.scale)
            .with("color_map", &studio.color_map(wave.colors)?)
            .with("range", wave.color_range(&setup.arrays))
            .with("relief", wave.relief)
            .with("background", setup.scene.background);
        Ok(Self { program: studio.programs.get(&recipe)?, uniforms, size })
    }
}

impl Painter for FromAbove {
    fn pieces(&self) -> u32 {
        self.size[1]
    }

    fn paint(&mut self, target: &Target, rows: Range<u32>, sample: Sample) -> Result<Painted> {
        let uniforms = self.uniforms.clone().with("sample_offset", sample.offset);
        Draw {
            scissor: Rect::rows(self.size, rows),
            ..Draw::new(&self.program, &uniforms, target.canvas())
        }
        .run()
        .map(|()| Painted::Done)
    }
}
