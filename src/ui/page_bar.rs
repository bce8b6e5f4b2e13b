//! The bar along the bottom of a web page. A phone has no keys, so what matters most has a button.

use egui::{Align, Area, Button, Context, Id, Label, Layout, Rect, RichText, vec2};

use super::overlay::Overlay;
use super::{help, theme};
use crate::app::{AppState, Command, Page};
use crate::gpu::solid;

/// Enough for a finger.
const HEIGHT: f32 = 40.0;

/// Returns the space above it.
pub fn show(
    ctx: &Context,
    app: &AppState,
    page: &Page,
    overlay: &Overlay,
    status: &str,
    commands: &mut Vec<Command>,
) -> Rect {
    let (screen, lecture, is_whole) = (ctx.content_rect(), app.active_lecture(), !page.is_embedded);
    if !is_whole && lecture.is_none() {
        return screen;
    }
    let [has_back, has_next] = lecture.map_or([false; 2], |lecture| {
        [lecture.slide > 0, lecture.slide + 1 < lecture.lesson.slides.len()]
    });
    let buttons = [
        ("Panel", Command::Panel, is_whole, true),
        ("Back", Command::Turn(-1), lecture.is_some(), has_back),
        ("Next", Command::Turn(1), lecture.is_some(), has_next),
        (
            if app.current().paused { "Play" } else { "Pause" },
            Command::Pause,
            app.scene().has_water(),
            true,
        ),
        ("Copy link", Command::CopyLink, is_whole, true),
        ("Help", Command::Help, is_whole, true),
    ];
    let bar = screen.with_min_y(screen.bottom() - HEIGHT);
    Area::new(Id::unique("page bar")).fixed_pos(bar.min).fade_in(false).constrain(false).show(
        ctx,
        |ui| {
            ui.painter().add(solid(bar, theme::plate(ctx)));
            ui.allocate_ui_with_layout(bar.size(), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(bar.size());
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.add_space(6.0);
                for (label, command, _, is_enabled) in buttons.into_iter().filter(|button| button.2)
                {
                    let button = Button::new(label).min_size(vec2(52.0, HEIGHT - 10.0));
                    if ui.add_enabled(is_enabled, button).clicked() {
                        commands.push(command);
                    }
                }
                if is_whole && ui.available_width() > 420.0 {
                    ui.add_space(6.0);
                    ui.add(Label::new(help::advice(ctx, app, overlay)).truncate());
                }
                if ui.available_width() > 120.0 {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.add_space(theme::GAP);
                        ui.label(RichText::new(status).weak());
                    });
                }
            });
        },
    );
    screen.with_max_y(bar.top())
}
