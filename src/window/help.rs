//! The words that the window adds: the hint line, notices, and the help with every key's state.

use egui::{Align2, Context, Grid, Rect, RichText, ScrollArea, Ui};

use super::command::Command;
use super::keys::{BINDINGS, Binding};
use super::room::{Notice, Room};
use crate::gpu::solid;
use crate::overlay::theme::{self, DIM, WARNING};
use crate::scene::{Scene, View};

pub const HINT_HEIGHT: f32 = 24.0;

const MOUSE: [(&str, &str); 7] = [
    ("Click", "Inspect; on running water, ripple"),
    ("Right click", "Inspect"),
    ("Drag", "Orbit, or stir the water"),
    ("Drag a light or thing", "Move it"),
    ("Shift+drag", "Pan"),
    ("Wheel", "Zoom"),
    ("Drop a file", "Open it"),
];

/// A line along the bottom. Returns the room that it took.
pub fn hint(ctx: &Context, room: &Room, status: &str) -> Rect {
    let screen = ctx.content_rect();
    let bar = screen.with_min_y(screen.bottom() - HINT_HEIGHT);
    let painter =
        ctx.layer_painter(egui::LayerId::new(egui::Order::Middle, egui::Id::unique("hint")));
    painter.add(solid(bar, theme::plate(ctx)));
    let views: Vec<_> =
        (1..).zip(View::ALL).map(|(number, view)| format!("{number} {}", view.title())).collect();
    let is_crowded = room.panel
        && room.overlay.free_corner(ctx, &room.desk().stage, screen.shrink(theme::GAP)).is_none();
    let mouse = if is_crowded {
        "Esc closes the inspector, which leaves the panel no room"
    } else if room.giving().is_some() {
        "PageDown and PageUp turn the slides"
    } else if room.selected.is_some() && room.scene().has_water() {
        "Drag to move, drag an end to turn, Delete removes"
    } else if room.view == View::Pool {
        "Touch the water, drag the ball or the sun, drag the deck to orbit"
    } else if room.view == View::Wave {
        "Click for ripples, right-click to inspect"
    } else {
        "Drag to orbit, click to inspect"
    };
    let (inner, font) = (bar.shrink(theme::GAP), egui::FontId::proportional(13.5));
    let text = format!("{}   ·   H Help   ·   {mouse}", views.join("    "));
    let left = painter.text(
        inner.left_center(),
        Align2::LEFT_CENTER,
        text,
        font.clone(),
        theme::ink(ctx, theme::TEXT),
    );
    if !status.is_empty() && (room.recording || left.right() + 130.0 < inner.right()) {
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
pub fn help(ctx: &Context, room: &Room) -> bool {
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
                        state(room, binding),
                    )
                });
                let lines: Vec<_> = keys
                    .chain(MOUSE.map(|(what, does)| (what.into(), does, String::new())))
                    .collect();
                ui.horizontal_top(|ui| {
                    for (column, lines) in lines.chunks(lines.len().div_ceil(2)).enumerate() {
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

fn state(room: &Room, binding: &Binding) -> String {
    let on_off = |on: bool| if on { "on" } else { "off" }.into();
    let desk = room.desk();
    match binding.command {
        Command::Show(view) if view == room.view => "showing".into(),
        Command::Browse(1) => desk.sheet.name(),
        Command::Pause => on_off(desk.paused),
        Command::Step if room.scene().has_water() => format!("step {}", desk.stage.step()),
        Command::Cycle(key) => match desk.sheet.document.get(key) {
            Some(toml::Value::Boolean(on)) => on_off(*on),
            value => value.and_then(|value| value.as_str()).unwrap_or_default().into(),
        },
        Command::NextComparison => room.scene().compare.mode.word().into(),
        Command::NextBoxes => {
            room.scene().show.bvh_level.map_or("off".into(), |level| level.to_string())
        }
        Command::NextTerm => {
            let show = &room.scene().show;
            format!(
                "{} of 3",
                [show.ambient, show.diffuse, show.specular].into_iter().filter(|&on| on).count()
            )
        }
        Command::MendMistakes => format!("{} on", super::study::mend_mistakes(room.scene()).len()),
        Command::Turn(1) => room.scene().slide.place.clone(),
        Command::Projector => on_off(room.scene().display.projector),
        Command::Record => on_off(room.recording),
        Command::Help => on_off(room.help),
        Command::Panel => on_off(room.panel),
        Command::FullScreen => on_off(room.fullscreen),
        Command::Blank => on_off(room.blank),
        Command::Save if desk.sheet.is_edited() => "edited".into(),
        Command::Undo => desk.undo.len().to_string(),
        Command::Redo => desk.redo.len().to_string(),
        _ => String::new(),
    }
}
