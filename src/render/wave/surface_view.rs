//! The pictures of the tank: from above, cut open, or as a lit mesh in space.

use std::ops::Range;

use anyhow::{Context, Result};
use async_trait::async_trait;
use cgmath::InnerSpace;

use super::explanation::CellStep;
use super::tank::Tank;
use crate::core::ClipPlanes;
use crate::gpu::{Draw, Format, Framebuffer, Primitive, ProgramKey, Rect, Uniforms};
use crate::render::explain::Detail;
use crate::render::view::{Drawn, Replay, Sample, ViewInput, ViewRenderer};
use crate::render::{features, world};
use crate::scene::{Inspect, LightingModel, TANK_SIDE, TankMapping, WaveView};

pub struct SurfaceView {
    input: ViewInput,
    /// Covers every pixel. Behind a mesh, it draws only the background.
    flat: ProgramKey,
    uniforms: Uniforms,
    mesh: Option<SurfaceMesh>,
}

struct SurfaceMesh {
    key: ProgramKey,
    vertices: u32,
}

impl SurfaceView {
    pub fn new(input: ViewInput) -> Result<Self> {
        let (resolved, water) =
            (&input.resolved, input.water.as_ref().context("the tank has no water")?);
        let (scene, wave, mapping) =
            (&resolved.scene, &resolved.scene.wave, TankMapping::new(&resolved.scene, input.size));
        let key = |fragment| {
            ProgramKey::new(fragment)
                .define("SMOOTH", wave.smooth)
                .define("SPEED_MAP", resolved.arrays.speed_map.is_some())
                .define("BLINN", scene.phong.model == LightingModel::Blinn)
        };
        let (map, range) = wave.color_scale(&resolved.arrays);
        let shared = Uniforms::default()
            .with("surface", &water.surface)
            .with("color_map", &input.resources.color_map(map)?)
            .with("range", range)
            .with("shows_waves", wave.show_waves)
            .with("background", scene.background);
        let Some(pinhole) = mapping.pinhole else {
            let relief = if wave.view == WaveView::Above { wave.relief } else { 0.0 };
            let uniforms = (shared.with("grid_corner", mapping.fit.corner))
                .with("cell_size", mapping.fit.scale * water.cells_a_texel)
                .with("relief", relief / water.cells_a_texel)
                .with("cut_row", (f64::from(wave.cut_row()) + 0.5) / water.cells_a_texel - 0.5);
            let uniforms =
                uniforms.with("box_rows", f64::from(mapping.fit.grid[1]) / water.cells_a_texel);
            let flat = key(if wave.is_string() {
                "passes/wave_string.frag"
            } else if mapping.cut.is_some() {
                "passes/wave_section.frag"
            } else {
                "passes/wave.frag"
            });
            return Ok(Self { flat, uniforms, mesh: None, input });
        };

        // Normals and colours are found at each pixel, so patches of a few pixels do not show.
        let coarseness = (f64::from(wave.size[0].max(wave.size[1]))
            / (0.36 * f64::from(input.size[1])))
        .max(1.0);
        let patches = wave.size.map(|side| ((f64::from(side - 1) / coarseness) as u32).max(1));
        let far = wave.camera.far.unwrap_or(match pinhole.is_orthographic {
            true => {
                2.0 * (pinhole.eye.magnitude() + TANK_SIDE).max(wave.camera.near.unwrap_or(0.0))
            }
            false => f64::INFINITY,
        });
        let planes =
            ClipPlanes { near: wave.camera.near.unwrap_or(0.01 * pinhole.distance.min(far)), far };
        let uniforms =
            (shared.and(&world::uniforms(&input.resources, &input.resolved, &pinhole, planes)?))
                .with("patches", patches)
                .with("cell_side", TankMapping::cell_side(wave) * water.cells_a_texel)
                .with("lift", 0.01 * TANK_SIDE * wave.lift / range[1])
                .with("tank_centre", -pinhole.eye);
        let key = ProgramKey { vertex: "passes/wave_mesh.vert", ..key("passes/wave_mesh.frag") };
        let [key, sky] =
            [key, features::sky_key(scene)].map(|key| features::with_camera(key, &wave.camera));
        let mesh = Some(SurfaceMesh { key, vertices: 2 * (patches[0] + 1) * patches[1] });
        Ok(Self { flat: sky, uniforms, mesh, input })
    }
}

#[async_trait(?Send)]
impl ViewRenderer for SurfaceView {
    fn formats(&self) -> &'static [Format] {
        if self.mesh.is_some() { &[Format::Float, Format::Depth] } else { &[Format::Float] }
    }

    fn pieces(&self) -> u32 {
        if self.mesh.is_some() { 1 } else { self.input.size[1] }
    }

    fn pixels(&self, pieces: Range<u32>) -> f64 {
        f64::from(self.input.size[0]) * pieces.len() as f64
    }

    async fn draw(
        &mut self,
        target: &Framebuffer,
        pieces: Range<u32>,
        sample: Sample,
    ) -> Result<Drawn> {
        let (resources, uniforms) =
            (&self.input.resources, self.uniforms.clone().with("sample_offset", sample.offset));
        let flat = resources.pass(&self.flat, uniforms.clone(), target)?;
        match &self.mesh {
            None => resources
                .gpu
                .draw(Draw { scissor: Rect::rows(target.size, pieces.clone()), ..flat }),
            Some(SurfaceMesh { key, vertices }) => {
                resources.gpu.clear(target, Rect::all(target.size), None);
                resources.gpu.draw(flat);
                let draw = resources.pass(key, uniforms, target)?;
                resources.gpu.draw(Draw {
                    vertices: 0..*vertices,
                    primitive: Primitive::Strip,
                    depth_test: true,
                    ..draw
                });
            }
        }
        Ok(Drawn::Pieces(pieces.len() as u32))
    }

    async fn explain(
        &mut self,
        cell: [u32; 2],
        _: &Inspect,
        tank: Option<&Tank>,
    ) -> Result<Replay> {
        let tank = tank.context("the tank has no water")?;
        let records = tank.replay(cell).await?;
        let step = CellStep::read(&records, tank, cell).await?;
        Ok(Replay { value: [step.height; 3].into(), detail: Detail::Wave(step.into()), records })
    }
}
