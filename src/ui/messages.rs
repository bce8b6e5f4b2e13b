//! The words that the window adds: the first hint, advice on the tool in hand, notices and progress.

use egui::{Align2, Context, Rect, RichText};

use super::theme;
use super::theme::WARNING;
use crate::app::{AppState, Command, Dialog, Notice, Tool};
use crate::scene::{Scene, View};

/// What the pointer can do with the picture just now.
pub fn advice(app: &AppState) -> &'static str {
    let has_ends = app.selected().and_then(|item| item.in_tank(&app.scene().wave)?.ends).is_some();
    match (app.tool(), app.selected().is_some()) {
        (Tool::Place(_), _) => "Now click in the tank. Esc cancels.",
        (Tool::Touch, _) if app.view == View::Pool => {
            "Touch the water. Drag the ball, the sun or the deck."
        }
        (Tool::Touch, true) if has_ends => "Drag it to move it, or drag an end to turn it.",
        (Tool::Touch, true) => "Drag it to move it.",
        (Tool::Touch, false) => "Click the water for ripples. Drag anything in it.",
        (Tool::Inspect, _) if app.view.shows_cells() => {
            "Click a cell to see how its height is worked out."
        }
        (Tool::Inspect, _) => "Click a pixel to explain it. Drag to look round.",
        (_, false) => "Click an object or a light to pick it.",
        (Tool::Move, true) => "Drag it, or drag an arrow.",
        (Tool::Turn, true) => "Drag a ring to turn it.",
        (Tool::Scale, true) => "Drag it to resize it, or a handle to stretch it.",
    }
}

pub fn first_hint(ctx: &Context, space: Rect, commands: &mut Vec<Command>) {
    theme::card_at(ctx, "first hint", space, Align2::RIGHT_TOP, true, |ui| {
        ui.set_width(space.width().min(300.0) - 22.0);
        ui.label(RichText::new("Welcome to raywave").heading());
        ui.label("Click any pixel to see how it got its colour, and drag to look round. The gallery has lectures, and scenes on light and waves.");
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 30.0;
            if ui.add(egui::Button::new("Open the gallery").selected(true)).clicked() {
                commands.extend([Command::DismissHint, Command::Toggle(Dialog::Gallery)]);
            }
            if ui.button("Got it").clicked() {
                commands.push(Command::DismissHint);
            }
        });
    });
}

/// It stays until the item is placed.
pub fn placing(ctx: &Context, space: Rect, app: &AppState) {
    let Tool::Place(tool) = app.tool() else { return };
    theme::card_at(
        ctx,
        "placing",
        space.with_min_y(space.top() + 34.0),
        Align2::CENTER_TOP,
        false,
        |ui| {
            ui.label(
                RichText::new(format!("{}: {}.", tool.name, tool.advice()))
                    .size(15.0)
                    .color(theme::ink(ctx, theme::HEADING)),
            );
        },
    );
}

/// The sign that the picture is on its way.
pub fn progress(ctx: &Context, space: Rect, text: &str) {
    theme::card_at(ctx, "progress", space, Align2::CENTER_CENTER, false, |ui| {
        ui.add(egui::Label::new(RichText::new(format!("{text} ...")).size(16.0)).extend());
    });
}

pub fn notice(
    ctx: &Context,
    space: Rect,
    notice: &Notice,
    scene: &Scene,
    commands: &mut Vec<Command>,
) {
    // An error in a shader must not cover its code.
    let down =
        if scene.shaders.iter().any(|shader| shader.show) { 0.6 * space.height() } else { 44.0 };
    let area = egui::Area::new(egui::Id::unique("notice"))
        .order(egui::Order::Foreground)
        .interactable(notice.until.is_none());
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
                    commands.extend(
                        ui.button("Close")
                            .on_hover_text("Esc")
                            .clicked()
                            .then_some(Command::CloseNotice),
                    );
                }
            })
        },
    );
}
