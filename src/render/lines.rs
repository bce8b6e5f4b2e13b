//! Lines in space, drawn over the displayed picture and behind its objects.

use anyhow::Result;

use super::layouts::PackedLine;
use super::scene_renderer::SceneRenderer;
use super::{features, world};
use crate::core::{ClipPlanes, Fit, Pinhole, Vec3, narrow, texels_of};
use crate::gpu::{Blend, Draw, Framebuffer, ProgramKey, Uniforms};

/// For X, Y and Z.
pub const AXIS_COLORS: [[u8; 4]; 3] =
    [[255, 128, 96, 255], [170, 232, 110, 255], [110, 176, 255, 255]];

#[derive(Clone, Copy)]
pub struct WorldLine {
    pub from: Vec3,
    pub to: Vec3,
    /// sRGB and opacity. An opaque line gets a dark rim, and dashes where it is hidden.
    pub color: [u8; 4],
    /// In pixels of a picture 720 high.
    pub width: f64,
}

impl SceneRenderer {
    /// What `glsl/engine/film_depth.glsl` and the camera need, once there is a film to draw over.
    pub(crate) fn over_picture(&self, target: &Framebuffer, pinhole: &Pinhole) -> Option<Uniforms> {
        let image = &self.sides[0].image;
        let fit = Fit::new(image.key()?.input.size, target.size);
        Some(
            world::camera_uniforms(pinhole)
                .with("film", image.shown()?.texture())
                .with("film_corner", fit.corner)
                .with("film_extent", fit.grid.map(|side| f64::from(side) * fit.scale))
                .with("target_height", f64::from(target.size[1])),
        )
    }

    pub fn draw_lines(&self, target: &Framebuffer, lines: &[WorldLine]) -> Result<()> {
        let pinhole = self.scene().shown_pinhole(target.size);
        let scale =
            (f64::from(target.size[1]) / 720.0).max(0.7) * self.scene().display.line_weight();
        let pack = |line: &WorldLine| {
            let [start, end] =
                pinhole.clip(line.from, line.to)?.map(|point| narrow(point - pinhole.eye));
            let color = line.color.map(|level| f32::from(level) / 255.0);
            Some(PackedLine { start, width: (line.width * scale) as f32, end, padding: 0.0, color })
        };
        let lines: Vec<_> = lines.iter().filter_map(pack).collect();
        let Some(uniforms) = self.over_picture(target, &pinhole).filter(|_| !lines.is_empty())
        else {
            return Ok(());
        };
        let uniforms = uniforms
            .and(&world::plane_uniforms(ClipPlanes { near: 1.0, far: 2.0 }))
            .with("lines", &self.resources.gpu.data(texels_of(&lines))?);
        let key =
            ProgramKey { vertex: "passes/lines.vert", ..ProgramKey::new("passes/lines.frag") };
        let draw = self.resources.pass(
            &features::with_camera(key, &self.scene().shown_camera()),
            uniforms,
            target,
        )?;
        self.resources.gpu.draw(Draw {
            vertices: 0..6 * lines.len() as u32,
            blend: Blend::Over,
            ..draw
        });
        Ok(())
    }
}
