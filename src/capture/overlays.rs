//! Draws the overlay into a file's picture, and plots into one of their own.

use anyhow::{Result, anyhow};
use egui::{Context, Pos2, RawInput, vec2};

use crate::gpu::{Format, Framebuffer, Gpu, Rect};
use crate::io::Picture;
use crate::render::SceneRenderer;
use crate::ui::overlay::Plot;
use crate::ui::{Overlay, overlay, theme};

/// Cards learn their size in one pass, and each may then move the next.
const PASSES: usize = 5;

pub async fn draw_overlays(renderer: &SceneRenderer, target: &Framebuffer) -> Result<()> {
    let mut overlay = Overlay::new(renderer.document().clone(), target.size);
    overlay.annotate(renderer, target, None).await?;
    // egui draws at once, and not through the queue.
    renderer.resources.gpu.finish().await?;

    let scale = theme::scale(renderer.scene(), target.size);
    draw_with_egui(
        &renderer.resources.gpu,
        target,
        scale,
        renderer.scene().display.projector,
        |ui| {
            let space =
                overlay::band(ui, ui.content_rect().shrink(theme::GAP), renderer.scene(), None);
            overlay.show(ui, space, None, false);
        },
    )
}

/// Plots on white, one under another.
pub async fn picture_of_plots(gpu: &Gpu, plots: &[Plot]) -> Result<Picture> {
    let (scale, height) = (2.0, 360.0);
    let size = [1280, (scale * height) as u32 * plots.len() as u32];
    let target = gpu.framebuffer(size, &[Format::Bytes])?;
    gpu.clear(&target, Rect::all(size), Some([1.0; 3]));
    gpu.finish().await?;
    draw_with_egui(gpu, &target, scale, true, |ui| {
        for plot in plots {
            egui::Frame::new().inner_margin(12).show(ui, |ui| plot.show(ui, height - 92.0));
        }
    })?;
    let picture = gpu.read_picture(&target, [0, 0], size).await?;
    Ok(Picture {
        pixels: picture.pixels.into_iter().map(|[r, g, b, _]| [r, g, b, 255]).collect(),
        size,
    })
}

/// `scale` is pixels a point.
fn draw_with_egui(
    gpu: &Gpu,
    target: &Framebuffer,
    scale: f32,
    is_light: bool,
    mut contents: impl FnMut(&mut egui::Ui),
) -> Result<()> {
    let [width, height] = target.size.map(|side| side as f32);
    let screen = egui::Rect::from_min_size(Pos2::ZERO, vec2(width, height) / scale);

    let mut painter = egui_glow::Painter::new(gpu.context.glow(), "", None, false)
        .map_err(|error| anyhow!("{error}"))?;
    let ctx = Context::default();
    theme::install(&ctx);
    ctx.set_theme(if is_light { egui::Theme::Light } else { egui::Theme::Dark });
    let mut input = RawInput {
        screen_rect: Some(screen),
        max_texture_side: Some(painter.max_texture_side()),
        ..RawInput::default()
    };
    input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);

    target.bind(Rect::all(target.size));
    for pass in 1..=PASSES {
        let mut output = ctx.run_ui(input.clone(), &mut contents);
        let shapes = if pass == PASSES { ctx.tessellate(output.shapes, scale) } else { Vec::new() };
        painter.paint_and_update_textures(target.size, scale, &shapes, &mut output.textures_delta);
    }
    painter.destroy();
    Ok(())
}
