//! Lines in space, drawn over the developed picture and behind its objects.

use anyhow::Result;

use super::scene_renderer::SceneRenderer;
use super::world;
use crate::core::{Fit, Pinhole, Vec3};
use crate::gpu::{Blend, Canvas, DataTexture, Draw, ProgramKey, Uniforms};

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
    /// What `glsl/lib/behind.glsl` and the camera need, once there is a film to draw over.
    pub(crate) fn over_picture(&self, canvas: Canvas, pinhole: &Pinhole) -> Option<Uniforms> {
        let image = &self.sides[0].image;
        let fit = Fit::new(image.key()?.size, canvas.size);
        Some(
            world::camera_uniforms(pinhole)
                .with("film", image.shown()?.texture())
                .with("film_corner", fit.corner)
                .with("film_extent", fit.grid.map(|side| f64::from(side) * fit.scale))
                .with("canvas_height", f64::from(canvas.size[1])),
        )
    }

    pub fn draw_lines(&self, canvas: Canvas, lines: &[WorldLine]) -> Result<()> {
        let pinhole = self.scene().shown_pinhole(canvas.size);
        let scale =
            (f64::from(canvas.size[1]) / 720.0).max(0.7) * self.scene().display.line_weight();
        let texels = |line: &WorldLine| {
            let [from, to] = pinhole.clip(line.from, line.to)?;
            let texel = |point: Vec3| {
                (point - pinhole.eye).extend(line.width * scale).map(|part| part as f32).into()
            };
            Some([texel(from), texel(to), line.color.map(|level| f32::from(level) / 255.0)])
        };
        let lines: Vec<[[f32; 4]; 3]> = lines.iter().filter_map(texels).collect();
        let Some(uniforms) = self.over_picture(canvas, &pinhole).filter(|_| !lines.is_empty())
        else {
            return Ok(());
        };
        let vertices = 0..6 * lines.len() as u32;
        let uniforms =
            uniforms.with("lines", &DataTexture::new(&self.resources.gpu, lines.as_flattened())?);
        let program = self
            .resources
            .programs
            .get(&ProgramKey { vertex: "lines.vert", ..ProgramKey::new("lines.frag") })?;
        Draw { vertices, blend: Blend::Over, ..Draw::new(&program, &uniforms, canvas) }.run()
    }
}
