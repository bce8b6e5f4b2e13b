//! A shortcut for the plates of cards.

use glow::HasContext;

/// An opaque rectangle for egui to paint. Without a graphics card, clearing it takes a fraction of
/// the time that egui's own textured, blended triangles do.
pub fn solid(rect: egui::Rect, color: egui::Color32) -> egui::Shape {
    let [r, g, b, _] = color.to_normalized_gamma_f32();
    let paint = egui_glow::CallbackFn::new(move |info, painter| {
        let viewport = info.viewport.intersect(info.clip_rect);
        let (gl, place) =
            (painter.gl(), egui::PaintCallbackInfo { viewport, ..info }.viewport_in_pixels());
        unsafe {
            gl.scissor(place.left_px, place.from_bottom_px, place.width_px, place.height_px);
            gl.clear_color(r, g, b, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
        }
    });
    egui::PaintCallback { rect, callback: std::sync::Arc::new(paint) }.into()
}
