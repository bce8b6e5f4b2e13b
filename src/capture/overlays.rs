//! Draws the overlay into a file's picture.

use anyhow::{Result, anyhow};
use egui::{Context, Pos2, RawInput, vec2};

use crate::gpu::{Framebuffer, Rect};
use crate::render::SceneRenderer;
use crate::ui::{Overlay, overlay, theme};

/// Cards learn their size in one pass, and each may then move the next.
const PASSES: usize = 5;

pub async fn draw_overlays(renderer: &SceneRenderer, target: &Framebuffer) -> Result<()> {
    let mut overlay = Overlay::new(renderer.document().clone(), target.size);
    overlay.annotate(renderer, target, None).await?;
    // egui draws at once, and not through the queue.
    renderer.resources.gpu.finish().await?;

    let [width, height] = target.size.map(|side| side as f32);
    let scale = theme::scale(renderer.scene(), target.size);
    let screen = egui::Rect::from_min_size(Pos2::ZERO, vec2(width, height) / scale);
    let gpu = &renderer.resources.gpu;
    let mut painter = egui_glow::Painter::new(gpu.context.glow(), "", None, false)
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

    target.bind(Rect::all(target.size));
    for pass in 1..=PASSES {
        let mut output = ctx.run_ui(input.clone(), |ui| {
            let space = overlay::band(ui, screen.shrink(theme::GAP), renderer.scene(), None);
            overlay.show(ui, space, None, false);
        });
        let shapes = if pass == PASSES { ctx.tessellate(output.shapes, scale) } else { Vec::new() };
        painter.paint_and_update_textures(target.size, scale, &shapes, &mut output.textures_delta);
    }
    painter.destroy();
    Ok(())
}
