//! How panels and labels look.

use egui::ecolor::HsvaGamma;
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak,
    Frame, Margin, Pos2, Rect, Rgba, Stroke, TextStyle, vec2,
};

use super::overlay::legend;
use crate::core::{Rgb, Size};
use crate::render::AXIS_COLORS;
use crate::scene::{Encoding, Scene};

// These are for dark cards and for the picture itself; `ink` fits them to a light card.
pub const TEXT: Color32 = Color32::from_rgb(236, 240, 246);
pub const DIM: Color32 = Color32::from_rgb(168, 178, 194);
pub const HEADING: Color32 = Color32::from_rgb(130, 190, 255);
const ACCENT: Color32 = Color32::from_rgb(38, 112, 190);
pub const WARNING: Color32 = Color32::from_rgb(255, 190, 90);
const DARK_CARD: Color32 = Color32::from_rgb(18, 22, 33);
const LIGHT_CARD: Color32 = Color32::from_rgb(251, 251, 249);

pub const TAG_FONT: FontId = FontId::proportional(15.0);

/// Within the cards that stand in a column at the left.
pub const COLUMN: f32 = 272.0;

/// Between cards, and round the picture's edge.
pub const GAP: f32 = 10.0;

/// The letter and the colour of X, Y or Z.
pub fn axis(axis: usize) -> (&'static str, Color32) {
    let [r, g, b, _] = AXIS_COLORS[axis];
    (["X", "Y", "Z"][axis], Color32::from_rgb(r, g, b))
}

pub fn icon_family() -> FontFamily {
    FontFamily::Name("icons".into())
}

/// Inter has Greek, Cyrillic and accents. The code font adds the maths signs that it lacks.
pub fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let lower = FontTweak { y_offset_factor: 0.06, ..FontTweak::default() };
    let narrower = FontTweak { scale: 0.94, ..FontTweak::default() };
    for (name, font) in [
        (
            "Inter",
            FontData::from_static(include_bytes!("../../assets/fonts/inter.ttf")).tweak(narrower),
        ),
        ("Hack", FontData::from_static(epaint_default_fonts::HACK_REGULAR)),
        (
            "Lucide",
            FontData::from_static(include_bytes!("../../assets/fonts/lucide.ttf")).tweak(lower),
        ),
    ] {
        fonts.font_data.insert(name.into(), font.into());
    }
    for (family, names) in [
        (FontFamily::Proportional, ["Inter", "Hack"]),
        (FontFamily::Monospace, ["Hack", "Inter"]),
        (icon_family(), ["Lucide", "Inter"]),
    ] {
        fonts.families.insert(family, names.map(String::from).into());
    }
    super::formula::add_fonts(&mut fonts);
    fonts
}

pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    #[cfg(not(target_family = "wasm"))]
    add_system_fonts(ctx);
    ctx.all_styles_mut(|style| {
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
        style.spacing.interact_size.y = 22.0;
        style.spacing.button_padding = vec2(6.0, 2.0);
        style.spacing.menu_margin = Margin::same(6);
        style.interaction.tooltip_delay = 0.3;
        let visuals = &mut style.visuals;
        let is_dark = visuals.dark_mode;
        let ink = |color| if is_dark { color } else { darkened(color) };
        let grey = |dark: [u8; 3], light: [u8; 3]| {
            let [r, g, b] = if is_dark { dark } else { light };
            Color32::from_rgb(r, g, b)
        };
        visuals.window_fill = if is_dark { DARK_CARD } else { LIGHT_CARD };
        visuals.selection.bg_fill = if is_dark { ACCENT } else { Color32::from_rgb(160, 202, 248) };
        visuals.selection.stroke.color = ink(Color32::WHITE);
        visuals.slider_trailing_fill = true;
        // Without a graphics card, a shadow takes longer than all that casts it.
        (visuals.popup_shadow, visuals.window_shadow) = (egui::Shadow::NONE, egui::Shadow::NONE);
        visuals.window_stroke = Stroke::new(1.0, grey([70, 80, 100], [170, 176, 188]));
        visuals.widgets.noninteractive.bg_stroke.color = grey([48, 56, 72], [208, 213, 222]);
        visuals.text_cursor.blink = false;
        visuals.weak_text_color = Some(ink(DIM));
        visuals.widgets.noninteractive.fg_stroke.color = ink(TEXT);
        visuals.widgets.inactive.fg_stroke = Stroke::new(1.6, ink(TEXT));
        visuals.widgets.inactive.bg_fill = grey([92, 104, 128], [136, 145, 161]);
        visuals.widgets.inactive.weak_bg_fill = grey([42, 50, 66], [222, 226, 233]);
        visuals.widgets.hovered.weak_bg_fill = grey([58, 68, 88], [206, 212, 222]);
    });
}

/// A web page may not read them.
#[cfg(not(target_family = "wasm"))]
fn add_system_fonts(ctx: &Context) {
    use std::sync::{Arc, LazyLock};

    use egui::epaint::text::{FallbackRequest, FontProvider};
    use egui_system_font_provider::SystemFontProvider;

    // Listing the system's fonts is slow, so that waits until a character is missing.
    static SYSTEM: LazyLock<SystemFontProvider> = LazyLock::new(SystemFontProvider::new);
    ctx.add_font_provider(Arc::new(|request: &FallbackRequest| SYSTEM.font_for(request)));
}

/// A projector has no black, so dark cards wash out where light ones do not.
pub fn choose(ctx: &Context, scene: &Scene) {
    ctx.set_theme(if scene.display.projector { egui::Theme::Light } else { egui::Theme::Dark });
}

/// Pixels a point, for text that keeps its share of a picture of any size.
pub fn scale(scene: &Scene, [width, height]: Size) -> f32 {
    let [columns, rows] = if scene.display.projector { [820.0, 600.0] } else { [1024.0, 720.0] };
    (width as f32 / columns).min(height as f32 / rows).max(0.75)
}

fn is_light(ctx: &Context) -> bool {
    ctx.theme() == egui::Theme::Light
}

pub fn plate(ctx: &Context) -> Color32 {
    if is_light(ctx) { LIGHT_CARD } else { DARK_CARD }
}

/// A colour as it should be written on a card.
pub fn ink(ctx: &Context, color: Color32) -> Color32 {
    if is_light(ctx) { darkened(color) } else { color }
}

/// Pale greys turn dark, and hues turn deep.
fn darkened(color: Color32) -> Color32 {
    let HsvaGamma { h, s, v, a } = color.into();
    let hued = (2.5 * s).min(1.0);
    let deep = Rgba::from(HsvaGamma {
        h,
        s: (2.0 * s).min(1.0),
        v: egui::lerp((1.0 - v)..=0.54, hued),
        a,
    });
    // Yellow and green are still too bright to read then.
    let luminance = 0.2126 * deep.r() + 0.7152 * deep.g() + 0.0722 * deep.b();
    let dimmer = (0.1 * deep.a() / luminance).min(1.0);
    Rgba::from_rgba_premultiplied(deep.r() * dimmer, deep.g() * dimmer, deep.b() * dimmer, deep.a())
        .into()
}

/// On a projector, the cards beside the tank have less room.
pub fn column(ctx: &Context) -> f32 {
    if is_light(ctx) { 250.0 } else { COLUMN }
}

/// A line's width, which is greater on a projector.
pub fn thick(ctx: &Context, width: f32) -> f32 {
    if is_light(ctx) { 1.4 * width } else { width }
}

/// The plate that keeps text readable over any picture.
pub fn card(ctx: &Context) -> Frame {
    Frame::new()
        .fill(plate(ctx))
        .stroke(Stroke::new(
            1.0,
            ink(ctx, TEXT).gamma_multiply(if is_light(ctx) { 0.3 } else { 0.09 }),
        ))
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
        let under = ui.painter().add(egui::Shape::Noop);
        let rect = card(ctx).fill(Color32::TRANSPARENT).show(ui, contents).response.rect;
        let rim = egui::Shape::rect_stroke(rect, 8.0, (6.0, plate(ctx)), egui::StrokeKind::Inside);
        ui.painter().set(under, vec![rim, crate::gpu::solid(rect.shrink(4.0), plate(ctx))]);
    });
    shown.response.rect
}

/// A card over the dimmed window, of at most `size`. Also says whether the user closed it.
pub fn dialog<R>(
    ctx: &Context,
    name: &str,
    size: egui::Vec2,
    contents: impl FnOnce(&mut egui::Ui) -> R,
) -> (R, bool) {
    let (screen, id) = (ctx.content_rect(), egui::Id::unique(name));
    let size = size.min(screen.size() - vec2(44.0, 44.0));
    // Its top stays where it is as its contents grow and shrink.
    let area = egui::Modal::default_area(id)
        .anchor(egui::Align2::CENTER_TOP, [0.0, (screen.height() - size.y) / 2.0 - 15.0]);
    let shown = egui::Modal::new(id).area(area).frame(card(ctx).inner_margin(14)).show(ctx, |ui| {
        ui.set_width(size.x);
        ui.set_max_height(size.y);
        contents(ui)
    });
    let is_closed = shown.should_close();
    (shown.inner, is_closed)
}

/// Called last within a scroll area, it brings the control that the keyboard has just reached into view.
pub fn follow_focus(ui: &egui::Ui) {
    let focused = ui.memory(|memory| memory.focused());
    let is_new = ui
        .data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.unique_id()), focused))
        != focused;
    let is_inside = |control: &egui::Response| {
        control.layer_id == ui.layer_id() && ui.min_rect().expand(1.0).contains_rect(control.rect)
    };
    if let Some(control) =
        focused.filter(|_| is_new).and_then(|id| ui.read_response(id)).filter(is_inside)
    {
        ui.scroll_to_rect_animation(
            control.rect.expand(8.0),
            None,
            egui::style::ScrollAnimation::none(),
        );
    }
}

/// A short label on its own plate, centred on `at`.
pub fn tag(painter: &egui::Painter, at: Pos2, text: &str, color: Color32) {
    let color = ink(painter.ctx(), color);
    let text = painter.layout_no_wrap(text.into(), TAG_FONT, color);
    let rect = Rect::from_center_size(at, text.size());
    painter.rect_filled(rect.expand2(vec2(5.0, 2.0)), 5.0, plate(painter.ctx()));
    painter.galley(rect.min, text, color);
}

/// A linear colour as the scene's picture would show it.
pub fn swatch(color: Rgb, scene: &Scene) -> Color32 {
    let [r, g, b] = color.map(|part| part.clamp(0.0, 1.0) as f32);
    match scene.display.encoding {
        Encoding::Srgb => egui::Rgba::from_rgb(r, g, b).into(),
        Encoding::Linear => legend::color32([r, g, b].map(f64::from)),
    }
}
