//! Asks for a file name where the system has no dialog.

use std::path::Path;

use super::theme;
use crate::app::{Command, Purpose};
use crate::core::{HostPath, host};

pub fn ask(ctx: &egui::Context, purpose: Purpose, text: &mut String) -> Option<Command> {
    let modal =
        egui::Modal::new(egui::Id::unique("file name")).frame(theme::card(ctx).inner_margin(16));
    let shown = modal.show(ctx, |ui| {
        ui.heading(match purpose {
            Purpose::Open => "Open a scene or a model",
            Purpose::Save => "Save as",
            Purpose::AddTexture => "Put an image on the object",
            Purpose::AddModel => "Add a model to the scene",
        });
        let field = ui.add(
            egui::TextEdit::singleline(text)
                .hint_text(match purpose {
                    Purpose::AddModel => "teapot.obj",
                    Purpose::AddTexture => "photo.jpg",
                    _ => "scene.toml",
                })
                .desired_width(380.0),
        );
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        field.request_focus();
        let path = Path::new(text.trim());
        // No dialog is here to ask before replacing a file, so that takes a click, not just Enter.
        let replaces = purpose == Purpose::Save && path.is_present();
        let buttons = ui.horizontal(|ui| {
            [if replaces { "Replace that file" } else { "OK" }, "Cancel"]
                .map(|name| ui.button(name).clicked())
        });
        let [clicked, is_cancelled] = buttons.inner;
        is_cancelled.then(|| ui.close());
        ui.weak(format!(
            "Names count from {}.",
            host().absolute(Path::new(".")).unwrap_or_default().display()
        ));
        ui.weak("For a file dialog, install zenity or a desktop portal.");
        (!text.trim().is_empty() && (clicked || entered && !replaces))
            .then(|| purpose.with(path.into()))
    });
    let cancelled = shown.should_close().then_some(Command::NoAnswer { purpose, shown: true });
    shown.inner.or(cancelled)
}
