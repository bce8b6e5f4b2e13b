//! The wave view: the tank from above, cut open, or as a lit sheet in space.

use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;

use super::tank::HeightField;
use crate::core::Size;
use crate::gpu::{Draw, Format, Framebuffer, Primitive, Program, ProgramKey, Rect, Uniforms};
use crate::render::resources::GpuResources;
use crate::render::view::{Drawn, Sample, ViewRenderer};
use crate::render::world;
use crate::scene::{LightingModel, ResolvedScene, TANK_SIDE, TankMapping, WaveView};

pub struct SurfaceView {
    /// Covers every pixel. Behind a sheet, it paints only the background.
    flat: (Rc<Program>, Uniforms),
    /// With its count of vertices.
    sheet: Option<(Rc<Program>, Uniforms, u32)>,
    size: Size,
}

impl SurfaceView {
    pub fn new(
        resources: &GpuResources,
        resolved: &ResolvedScene,
        size: Size,
        water: &HeightField,
    ) -> Result<Self> {
        let (scene, wave, mapping) =
            (&resolved.scene, &resolved.scene.wave, TankMapping::new(&resolved.scene, size));
        let key = |fragment| {
            (ProgramKey::new(fragment)
                .define("SMOOTH", wave.smooth)
                .define("SPEED_MAP", resolved.arrays.speed_map.is_some()))
            .define("RELIEF", wave.relief > 0.0 && wave.view == WaveView::Above)
            .define("BLINN", scene.phong.model == LightingModel::Blinn)
        };
        let (map, range) = wave.color_scale(&resolved.arrays);
        let shared = Uniforms::default()
            .with("surface", &water.surface)
            .with("color_map", &resources.color_map(map)?)
            .with("range", range)
            .with("background", scene.background);
        let Some(pinhole) = mapping.pinhole else {
            let uniforms = (shared
                .with("grid_corner", mapping.fit.corner)
                .with("cell_size", mapping.fit.scale * water.cells_a_texel))
            .with("relief", wave.relief / water.cells_a_texel)
            .with("cut_row", (f64::from(wave.cut_row()) + 0.5) / water.cells_a_texel - 0.5);
            let program = resources.programs.get(&key(if mapping.cut.is_some() {
                "wave_section.frag"
            } else {
                "wave.frag"
            }))?;
            return Ok(Self { flat: (program, uniforms), sheet: None, size });
        };

        // Normals and colours are found at each pixel, so patches of a few pixels do not show.
        let coarseness =
            (f64::from(wave.size[0].max(wave.size[1])) / (0.36 * f64::from(size[1]))).max(1.0);
        let patches = wave.size.map(|side| ((f64::from(side - 1) / coarseness) as u32).max(1));
        let uniforms =
            (shared.and(&world::camera_uniforms(&pinhole)).with("near", 0.01 * pinhole.distance))
                .with("patches", patches)
                .with("cell_side", TankMapping::cell_side(wave) * water.cells_a_texel)
                .with("lift", 0.01 * TANK_SIDE * wave.lift / range[1])
                .with("tank_centre", -pinhole.eye);
        let sheet = resources
            .programs
            .get(&ProgramKey { vertex: "wave_sheet.vert", ..key("wave_sheet.frag") })?;
        let sky = resources.programs.get(&world::key("sky.frag", scene, &[]))?;
        Ok(Self {
            flat: (sky, world::uniforms(scene, &pinhole)),
            sheet: Some((sheet, uniforms, 2 * (patches[0] + 1) * patches[1])),
            size,
        })
    }
}

impl ViewRenderer for SurfaceView {
    fn formats(&self) -> &'static [Format] {
        if self.sheet.is_some() { &[Format::Float, Format::Depth] } else { &[Format::Float] }
    }

    fn pieces(&self) -> u32 {
        if self.sheet.is_some() { 1 } else { self.size[1] }
    }

    fn pixels(&self, pieces: Range<u32>) -> f64 {
        f64::from(self.size[0]) * pieces.len() as f64
    }

    fn draw(
        &mut self,
        _: &GpuResources,
        target: &Framebuffer,
        pieces: Range<u32>,
        sample: Sample,
    ) -> Result<Drawn> {
        let count = pieces.len() as u32;
        let rows = if self.sheet.is_some() { 0..self.size[1] } else { pieces };
        self.sheet.iter().for_each(|_| target.clear());
        let uniforms = self.flat.1.clone().with("sample_offset", sample.offset);
        Draw {
            scissor: Rect::rows(self.size, rows),
            ..Draw::new(&self.flat.0, &uniforms, target.canvas())
        }
        .run()?;
        if let Some((program, uniforms, vertices)) = &self.sheet {
            let uniforms = uniforms.clone().with("sample_offset", sample.offset);
            Draw {
                vertices: 0..*vertices,
                primitive: Primitive::Strip,
                depth_test: true,
                ..Draw::new(program, &uniforms, target.canvas())
            }
            .run()?;
        }
        Ok(Drawn::Pieces(count))
    }
}
