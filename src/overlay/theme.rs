//! How panels and labels look.

use std::sync::{Arc, LazyLock};

use egui::epaint::text::{FallbackRequest, FontProvider};
use egui::{
    Color32, Context, CornerRadius, FontId, Frame, Margin, Pos2, Rect, Stroke, TextStyle, vec2,
};
use egui_system_font_provider::SystemFontProvider;

use crate::scene::{Encoding, Rgb, Scene};

pub const TEXT: Color32 = Color32::from_rgb(236, 240, 246);
pub const DIM: Color32 = Color32::from_rgb(168, 178, 194);
pub const HEADING: Color32 = Color32::from_rgb(130, 190, 255);
pub const ACCENT: Color32 = Color32::from_rgb(38, 112, 190);
pub const WARNING: Color32 = Color32::from_rgb(255, 190, 90);
pub const CARD: Color32 = Color32::from_rgba_premultiplied(16, 20, 30, 247);

pub const TAG_FONT: FontId = FontId::proportional(15.0);

/// Between cards, and round the picture's edge.
pub const GAP: f32 = 10.0;

pub fn install(ctx: &Context) {
    ctx.set_theme(egui::Theme::Dark);
    // egui's text font has no arrows or maths signs, but its code font has.
    let mut fonts = egui::FontDefinitions::default();
    fonts.families.entry(egui::FontFamily::Proportional).or_default().push("Hack".into());
    ctx.set_fonts(fonts);
    // Listing the system's fonts is slow, so that waits until a character is missing.
    static SYSTEM: LazyLock<SystemFontProvider> = LazyLock::new(SystemFontProvider::new);
    ctx.add_font_provider(Arc::new(|request: &FallbackRequest| SYSTEM.font_for(request)));
    ctx.global_style_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(12.5)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Heading, FontId::proportional(17.0)),
            (TextStyle::Monospace, FontId::monospace(12.5)),
        ]
        .into();
        // Nothing fades in, so the first frame of a picture is already its last.
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.icon_width = 16.0;
        style.spacing.icon_width_inner = 10.0;
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.spacing.slider_width = 104.0;
        style.spacing.interact_size.y = 20.0;
        let visuals = &mut style.visuals;
        visuals.window_fill = CARD.to_opaque();
        visuals.selection.bg_fill = ACCENT;
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.slider_trailing_fill = true;
        visuals.weak_text_color = Some(DIM);
        visuals.widgets.noninteractive.fg_stroke.color = TEXT;
        visuals.widgets.inactive.fg_stroke = Stroke::new(1.6, TEXT);
        visuals.widgets.inactive.bg_fill = Color32::from_rgb(52, 61, 79);
        visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(42, 50, 66);
    });
}

/// The dark plate that keeps text readable over any picture.
pub fn card() -> Frame {
    Frame::new()
        .fill(CARD)
        .stroke(Stroke::new(1.0, Color32::from_white_alpha(22)))
        .corner_radius(CornerRadius::same(8))
        .inner_margin(Margin::symmetric(10, 8))
}

/// In less space than this, a card is left out.
pub fn has_room(space: Rect) -> bool {
    space.width() >= 120.0 && space.height() >= 80.0
}

/// A card whose `corner` lies on that corner of `space`. Only an `interactive` one takes the mouse.
pub fn card_at(
    ctx: &Context,
    name: &str,
    space: Rect,
    corner: egui::Align2,
    interactive: bool,
    contents: impl FnOnce(&mut egui::Ui),
) -> Rect {
    if !has_room(space) {
        return Rect::NOTHING;
    }
    let area =
        egui::Area::new(egui::Id::unique(name)).pivot(corner).fixed_pos(corner.pos_in_rect(&space));
    let shown = area.fade_in(false).interactable(interactive).show(ctx, |ui| {
        ui.set_max_size(space.size());
        card().show(ui, contents)
    });
    shown.response.rect
}

/// A short label on its own plate, centred on `at`.
pub fn tag(painter: &egui::Painter, at: Pos2, text: &str, color: Color32) {
    let text = painter.layout_no_wrap(text.into(), TAG_FONT, color);
    let plate = Rect::from_center_size(at, text.size());
    painter.rect_filled(plate.expand2(vec2(5.0, 2.0)), 5.0, CARD);
    painter.galley(plate.min, text, color);
}

/// A linear colour as the scene's picture would show it.
pub fn swatch(color: Rgb, scene: &Scene) -> Color32 {
    let [r, g, b] = color.map(|part| part.clamp(0.0, 1.0) as f32);
    match scene.display.encoding {
        Encoding::Srgb => egui::Rgba::from_rgb(r, g, b).into(),
        Encoding::Linear => super::legend::color32([r, g, b].map(f64::from)),
    }
}
