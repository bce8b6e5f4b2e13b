//! Draws the overlay into a file's picture.

use anyhow::{Result, anyhow};
use egui::{Context, Pos2, RawInput, vec2};

use super::{Overlay, theme};
use crate::gpu::{Canvas, Rect};
use crate::stage::Stage;

/// Cards learn their size in one pass, and each may then move the next.
const PASSES: usize = 5;

pub fn draw_offscreen(stage: &Stage, canvas: Canvas) -> Result<()> {
    let mut overlay = Overlay::default();
    overlay.annotate(stage, canvas, None)?;

    // Text keeps its share of the picture as that grows, so a 4K slide reads like a small one.
    let [width, height] = canvas.size.map(|side| side as f32);
    let scale = (width / 1024.0).min(height / 720.0).max(0.75);
    let screen = egui::Rect::from_min_size(Pos2::ZERO, vec2(width, height) / scale);
    let gpu = &stage.studio.gpu;
    let mut painter = egui_glow::Painter::new(gpu.context(), "", None, false)
        .map_err(|error| anyhow!("{error}"))?;
    let ctx = Context::default();
    theme::install(&ctx);
    let mut input = RawInput {
        screen_rect: Some(screen),
        max_texture_side: Some(painter.max_texture_side()),
        ..RawInput::default()
    };
    input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);

    gpu.bind(canvas, Rect::all(canvas.size));
    for pass in 1..=PASSES {
        let mut output = ctx.run_ui(input.clone(), |ui| {
            drop(overlay.show(ui.ctx(), stage, screen.shrink(theme::GAP), None))
        });
        let shapes = if pass == PASSES { ctx.tessellate(output.shapes, scale) } else { Vec::new() };
        painter.paint_and_update_textures(canvas.size, scale, &shapes, &mut output.textures_delta);
    }
    painter.destroy();
    Ok(())
}
