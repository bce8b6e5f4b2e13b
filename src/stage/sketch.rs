//! Lines in space, drawn over the developed picture and behind its objects.

use anyhow::Result;

use super::Stage;
use crate::geometry::{Fit, Lens, Vec3};
use crate::gpu::{Blend, Canvas, Draw, Recipe, Table, Uniforms};
use crate::views;

#[derive(Clone, Copy)]
pub struct Stroke {
    pub from: Vec3,
    pub to: Vec3,
    /// sRGB and opacity. An opaque line gets a dark rim, and dashes where it is hidden.
    pub color: [u8; 4],
    /// In pixels of a picture 720 high.
    pub width: f64,
}

impl Stage {
    /// What `glsl/lib/behind.glsl` and the camera need, once there is a film to draw over.
    pub(super) fn over_picture(&self, canvas: Canvas, lens: &Lens) -> Option<Uniforms> {
        let reel = &self.sides[0].reel;
        let fit = Fit::new(reel.subject()?.size, canvas.size);
        Some(
            views::camera_uniforms(lens)
                .with("film", reel.shown()?.texture())
                .with("film_corner", fit.corner)
                .with("film_extent", fit.grid.map(|side| f64::from(side) * fit.scale))
                .with("canvas_height", f64::from(canvas.size[1])),
        )
    }

    pub fn sketch(&self, canvas: Canvas, strokes: &[Stroke]) -> Result<()> {
        let lens = Lens::shown(self.scene(), canvas.size);
        let scale =
            (f64::from(canvas.size[1]) / 720.0).max(0.7) * self.scene().display.line_weight();
        let texels = |stroke: &Stroke| {
            let [from, to] = lens.clip(stroke.from, stroke.to)?;
            let texel = |point: Vec3| {
                (point - lens.eye).extend(stroke.width * scale).map(|part| part as f32).into()
            };
            Some([texel(from), texel(to), stroke.color.map(|level| f32::from(level) / 255.0)])
        };
        let lines: Vec<[[f32; 4]; 3]> = strokes.iter().filter_map(texels).collect();
        let Some(uniforms) = self.over_picture(canvas, &lens).filter(|_| !lines.is_empty()) else {
            return Ok(());
        };
        let vertices = 0..6 * lines.len() as u32;
        let uniforms = uniforms.with("lines", &Table::new(&self.studio.gpu, lines.as_flattened())?);
        let program = self
            .studio
            .programs
            .get(&Recipe { vertex: "lines.vert", ..Recipe::new("lines.frag") })?;
        Draw { vertices, blend: Blend::Over, ..Draw::new(&program, &uniforms, canvas) }.run()
    }
}
