//! Asks for a file name where the system has no dialog, and which unsaved scene to recover.

use std::path::Path;
use std::time::Duration;

use super::theme;
use crate::app::{Command, Purpose, Unsaved};
use crate::core::HostPath;

pub fn ask_in_window(ctx: &egui::Context, purpose: Purpose, text: &mut String) -> Option<Command> {
    let modal =
        egui::Modal::new(egui::Id::unique("file name")).frame(theme::card(ctx).inner_margin(16));
    let shown = modal.show(ctx, |ui| {
        ui.heading(if purpose == Purpose::Open {
            "Open a scene or a model"
        } else {
            "Save the scene as"
        });
        let field =
            ui.add(egui::TextEdit::singleline(text).hint_text("scene.toml").desired_width(380.0));
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        field.request_focus();
        let path = Path::new(text.trim());
        // No dialog is here to ask before replacing a file, so that takes a click, not just Enter.
        let replaces = purpose == Purpose::Save && path.is_present();
        let clicked = ui.button(if replaces { "Replace that file" } else { "OK" }).clicked();
        ui.weak("For a file dialog, install zenity or a desktop portal.");
        (!text.trim().is_empty() && (clicked || entered && !replaces))
            .then(|| purpose.with(path.into()))
    });
    let cancelled = shown.should_close().then_some(Command::NoAnswer { purpose, shown: true });
    shown.inner.or(cancelled)
}

fn how_long_ago(age: Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let found = units
        .into_iter()
        .map(|(seconds, unit)| (age.as_secs() / seconds, unit))
        .find(|&(count, _)| count > 0);
    found.map_or("just now".into(), |(count, unit)| {
        format!("{count} {unit}{} ago", if count > 1 { "s" } else { "" })
    })
}

pub fn choose_unsaved(ctx: &egui::Context, list: &[Unsaved]) -> Option<Command> {
    let modal =
        egui::Modal::new(egui::Id::unique("unsaved")).frame(theme::card(ctx).inner_margin(16));
    let shown = modal.show(ctx, |ui| {
        ui.set_width((ctx.content_rect().width() - 50.0).min(420.0));
        ui.heading("Recover unsaved edits");
        ui.weak(if list.is_empty() {
            "There are none, but for any that this window shows."
        } else {
            "Click a scene to open it. Undo brings back the present one."
        });
        ui.add_space(6.0);
        let (mut chosen, height) = (None, 24.0);
        egui::ScrollArea::vertical().max_height(0.6 * ctx.content_rect().height()).show_rows(
            ui,
            height,
            list.len(),
            |ui, rows| {
                for (number, unsaved) in rows.clone().zip(&list[rows]) {
                    let about =
                        format!("{}  ·  {}", unsaved.entry.view.title(), how_long_ago(unsaved.age));
                    let button = egui::Button::new(unsaved.name())
                        .right_text(egui::RichText::new(about).weak())
                        .truncate();
                    if ui
                        .add_sized([ui.available_width(), height], button)
                        .on_hover_text(&unsaved.entry.source)
                        .clicked()
                    {
                        chosen = Some(Command::Recover(number));
                    }
                }
            },
        );
        chosen
    });
    shown.inner.or(shown.backdrop_response.clicked().then_some(Command::ListUnsaved))
}
