//! The words that the window adds: the hint line, notices, and the help with every key's state.

use egui::{Align2, Context, Grid, Rect, RichText, ScrollArea, Ui};

use super::overlay::Overlay;
use super::theme;
use super::theme::{DIM, WARNING};
use crate::app::{AppState, BINDINGS, Binding, Command, Notice, clear_mistakes};
use crate::gpu::solid;
use crate::scene::{Scene, View};

pub const HINT_HEIGHT: f32 = 24.0;

const MOUSE: [(&str, &str); 8] = [
    ("Click", "Inspect; on running water, ripple"),
    ("Right click", "Inspect"),
    ("Drag", "Orbit, or stir the water"),
    ("Drag a light, source or wall", "Move it"),
    ("Shift+drag", "Pan"),
    ("Wheel", "Zoom"),
    ("Two fingers", "Pan, and pinch to zoom"),
    ("Drop a file", "Open it"),
];

/// What can be done with the picture just now.
pub fn advice(ctx: &Context, app: &AppState, overlay: &Overlay) -> &'static str {
    let is_crowded = app.chrome.panel
        && overlay.free_corner(ctx, ctx.content_rect().shrink(theme::GAP)).is_none();
    if is_crowded {
        "Esc closes the inspector, which leaves the panel no room"
    } else if app.active_lecture().is_some() {
        "PageDown and PageUp turn the slides"
    } else if app.chrome.selected.is_some() && app.scene().has_water() {
        "Drag to move, drag an end to turn, Delete removes"
    } else if app.view == View::Pool {
        "Touch the water, drag the ball or the sun, drag the deck to orbit"
    } else if app.view.shows_cells() {
        "Click for ripples, right-click to inspect"
    } else {
        "Drag to orbit, click to inspect"
    }
}

/// A line along the bottom. Returns the space that it took.
pub fn hint(ctx: &Context, app: &AppState, overlay: &Overlay, status: &str) -> Rect {
    let screen = ctx.content_rect();
    let bar = screen.with_min_y(screen.bottom() - HINT_HEIGHT);
    let painter =
        ctx.layer_painter(egui::LayerId::new(egui::Order::Middle, egui::Id::unique("hint")));
    painter.add(solid(bar, theme::plate(ctx)));
    let views: Vec<_> =
        (1..).zip(View::ALL).map(|(number, view)| format!("{number} {}", view.title())).collect();
    let mouse = advice(ctx, app, overlay);
    let (inner, font) = (bar.shrink(theme::GAP), egui::FontId::proportional(13.5));
    let text = format!("{}   ·   H Help   ·   {mouse}", views.join("    "));
    let left = painter.text(
        inner.left_center(),
        Align2::LEFT_CENTER,
        text,
        font.clone(),
        theme::ink(ctx, theme::TEXT),
    );
    if !status.is_empty() && (app.chrome.recording || left.right() + 130.0 < inner.right()) {
        painter.add(solid(bar.with_min_x(bar.right() - 150.0), theme::plate(ctx)));
        painter.text(
            inner.right_center(),
            Align2::RIGHT_CENTER,
            status,
            font,
            theme::ink(ctx, DIM),
        );
    }
    bar
}

/// The sign that the picture is on its way.
pub fn progress(ctx: &Context, space: Rect, text: &str) {
    theme::card_at(ctx, "progress", space, Align2::CENTER_CENTER, false, |ui| {
        ui.add(egui::Label::new(RichText::new(format!("{text} ...")).size(16.0)).extend());
    });
}

pub fn notice(ctx: &Context, space: Rect, notice: &Notice, scene: &Scene) {
    // An error in a shader must not cover its code.
    let down =
        if scene.shaders.iter().any(|shader| shader.show) { 0.6 * space.height() } else { 44.0 };
    let area = egui::Area::new(egui::Id::unique("notice"))
        .order(egui::Order::Foreground)
        .interactable(false);
    area.pivot(Align2::CENTER_TOP).fixed_pos(space.center_top() + egui::vec2(0.0, down)).show(
        ctx,
        |ui| {
            ui.set_max_width(space.width().min(760.0));
            theme::card(ctx).show(ui, |ui| {
                if notice.until.is_some() {
                    ui.label(&notice.text);
                } else {
                    ui.label(
                        RichText::new(notice.text.lines().take(12).collect::<Vec<_>>().join("\n"))
                            .color(theme::ink(ui, WARNING)),
                    );
                    ui.weak("Esc closes this.");
                }
            })
        },
    );
}

/// Returns whether a click outside closed it.
pub fn help(ctx: &Context, app: &AppState, step: u64) -> bool {
    let modal = egui::Modal::new(egui::Id::unique("help")).frame(theme::card(ctx).inner_margin(18));
    let shown = modal.show(ctx, |ui| {
        let room_for = ctx.content_rect().size() - egui::vec2(60.0, 60.0);
        ui.set_width(room_for.x.min(880.0));
        ScrollArea::both()
            .max_width(room_for.x)
            .max_height(room_for.y)
            .min_scrolled_height(room_for.y)
            .show(ui, |ui| {
                ui.heading("Keys and mouse");
                ui.add_space(6.0);
                let control = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
                let keys = BINDINGS.iter().map(|binding| {
                    (
                        binding.keys.join("  ").replace("Ctrl", control),
                        binding.does,
                        state(app, binding, step),
                    )
                });
                let lines: Vec<_> = keys
                    .chain(MOUSE.map(|(what, does)| (what.into(), does, String::new())))
                    .collect();
                ui.horizontal_top(|ui| {
                    let columns = if room_for.x < 640.0 { 1 } else { 2 };
                    for (column, lines) in lines.chunks(lines.len().div_ceil(columns)).enumerate() {
                        ui.vertical(|ui| table(ui, column, lines));
                        ui.add_space(24.0);
                    }
                });
            });
    });
    shown.backdrop_response.clicked()
}

fn table(ui: &mut Ui, column: usize, lines: &[(String, &str, String)]) {
    Grid::new(("keys", column)).min_row_height(16.0).spacing([14.0, 2.0]).show(ui, |ui| {
        for (keys, does, state) in lines {
            ui.label(RichText::new(keys).monospace().color(theme::ink(ui, WARNING)));
            ui.label(*does);
            ui.weak(state);
            ui.end_row();
        }
    });
}

fn state(app: &AppState, binding: &Binding, step: u64) -> String {
    let on_off = |on: bool| if on { "on" } else { "off" }.into();
    let view_state = app.current();
    match &binding.command {
        Command::Show(view) if *view == app.view => "showing".into(),
        Command::Browse(1) => view_state.open_scene.name(),
        Command::Pause => on_off(view_state.paused),
        Command::Step if app.scene().has_water() => format!("step {step}"),
        Command::Cycle(key) => match view_state.open_scene.document.get(key) {
            Some(toml::Value::Boolean(on)) => on_off(*on),
            value => value.and_then(|value| value.as_str()).unwrap_or_default().into(),
        },
        Command::NextComparison => app.scene().compare.mode.word().into(),
        Command::NextBoxes => {
            app.scene().show.bvh_level.map_or("off".into(), |level| level.to_string())
        }
        Command::NextTerm => {
            let show = &app.scene().show;
            format!(
                "{} of 3",
                [show.ambient, show.diffuse, show.specular].into_iter().filter(|&on| on).count()
            )
        }
        Command::ClearMistakes => format!("{} on", clear_mistakes(app.scene()).len()),
        Command::Turn(1) => app.scene().slide.place.clone(),
        Command::Projector => on_off(app.scene().display.projector),
        Command::Record => on_off(app.chrome.recording),
        Command::Help => on_off(app.chrome.help),
        Command::Panel => on_off(app.chrome.panel),
        Command::FullScreen => on_off(app.chrome.fullscreen),
        Command::Blank => on_off(app.chrome.blank),
        Command::Save if view_state.open_scene.is_edited() => "edited".into(),
        Command::Undo => view_state.undo.len().to_string(),
        Command::Redo => view_state.redo.len().to_string(),
        _ => String::new(),
    }
}
