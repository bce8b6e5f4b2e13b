//! Draws the overlay into a file's picture.

use anyhow::{Result, anyhow};
use egui::{Context, Pos2, RawInput, vec2};

use crate::gpu::{Canvas, Rect};
use crate::render::SceneRenderer;
use crate::ui::{Overlay, band, theme};

/// Cards learn their size in one pass, and each may then move the next.
const PASSES: usize = 5;

pub fn draw_offscreen(renderer: &SceneRenderer, canvas: Canvas) -> Result<()> {
    let mut overlay = Overlay::default();
    overlay.annotate(renderer, canvas, None)?;

    let [width, height] = canvas.size.map(|side| side as f32);
    let scale = theme::scale(renderer.scene(), canvas.size);
    let screen = egui::Rect::from_min_size(Pos2::ZERO, vec2(width, height) / scale);
    let gpu = &renderer.resources.gpu;
    let mut painter = egui_glow::Painter::new(gpu.context(), "", None, false)
        .map_err(|error| anyhow!("{error}"))?;
    let ctx = Context::default();
    theme::install(&ctx);
    theme::choose(&ctx, renderer.scene());
    let mut input = RawInput {
        screen_rect: Some(screen),
        max_texture_side: Some(painter.max_texture_side()),
        ..RawInput::default()
    };
    input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);

    gpu.bind(canvas, Rect::all(canvas.size));
    for pass in 1..=PASSES {
        let mut output = ctx.run_ui(input.clone(), |ui| {
            let space = band(ui, screen.shrink(theme::GAP), renderer.scene());
            overlay.show(ui, renderer, space, None, false);
        });
        let shapes = if pass == PASSES { ctx.tessellate(output.shapes, scale) } else { Vec::new() };
        painter.paint_and_update_textures(canvas.size, scale, &shapes, &mut output.textures_delta);
    }
    painter.destroy();
    Ok(())
}
