//! A slide's band of words, and the card that shows its shader code.

use egui::{Align, Align2, Context, Id, Layout, Rect, RichText, ScrollArea, TextEdit};

use crate::scene::{Choice, Edit, Scene, key};
use crate::ui::theme;
use crate::ui::theme::{GAP, HEADING, WARNING};
use crate::ui::typeset::{
    Paragraph, {self},
};

/// Draws the band along the bottom of `space`, if the scene is a slide. `buttons` take the place of
/// the slide's number. Returns the space left.
pub fn band(
    ctx: &Context,
    space: Rect,
    scene: &Scene,
    buttons: Option<&mut dyn FnMut(&mut egui::Ui)>,
) -> Rect {
    let slide = &scene.slide;
    if slide.title.is_empty() || !theme::has_room(space) {
        return space;
    }
    let band = theme::card_at(ctx, "band", space, Align2::CENTER_BOTTOM, buttons.is_some(), |ui| {
        ui.set_width(space.width() - 22.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        let heading = |ui: &mut egui::Ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            if slide.question {
                ui.label(RichText::new("Predict").size(16.0).color(theme::ink(ctx, WARNING)));
            }
            typeset::label(ui, &slide.title, 16.0, HEADING);
        };
        // On a phone, the buttons have a line of their own.
        let is_apart = buttons.is_some() && space.width() < 520.0;
        let row = egui::vec2(ui.available_width(), if buttons.is_some() { 32.0 } else { 20.0 });
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            match buttons {
                Some(buttons) => buttons(ui),
                None => _ = ui.weak(&slide.place),
            }
            (!is_apart).then(|| ui.with_layout(Layout::left_to_right(Align::Center), heading));
        });
        is_apart.then(|| ui.horizontal(heading));
        // A long caption shrinks, so that it never climbs over most of the picture.
        let height =
            |size| Paragraph::new(ui, &scene.description, size, ui.available_width()).size.y;
        let size = [20.0, 17.0]
            .into_iter()
            .find(|&size| height(size) < 0.16 * space.height())
            .unwrap_or(14.0);
        typeset::label(ui, &scene.description, size, theme::TEXT);
        choices(ui, &slide.choices, size.min(17.0));
    });
    space.with_max_y(band.top() - GAP)
}

/// Side by side where they fit. The right one is ticked and lit, and the others then fade.
fn choices(ui: &mut egui::Ui, choices: &[Choice], size: f32) {
    let is_revealed = choices.iter().any(|choice| choice.right);
    let words = |(letter, choice): (char, &Choice)| {
        format!("{}{letter}.  {}", if choice.right { "✓ " } else { "" }, choice.text)
    };
    let all = Vec::from_iter(('A'..).zip(choices).map(words));
    let width: f32 = all
        .iter()
        .map(|words| Paragraph::new(ui, words, size, ui.available_width()).size.x + 34.0)
        .sum();
    let layout = if width <= ui.available_width() {
        Layout::left_to_right(Align::Center)
    } else {
        Layout::top_down(Align::Min)
    };
    (!all.is_empty()).then(|| {
        ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 1.4 * size), layout, |ui| {
            ui.spacing_mut().item_spacing.x = 30.0;
            for (words, choice) in all.iter().zip(choices) {
                typeset::label(
                    ui,
                    words,
                    size,
                    if choice.right || !is_revealed { WARNING } else { theme::DIM },
                );
            }
        })
    });
}

/// The first shader that asks to be shown. With `edits`, it can be changed and run.
pub fn code(
    ctx: &Context,
    space: Rect,
    scene: &Scene,
    edits: Option<&mut Vec<Edit>>,
) -> Option<Rect> {
    let index = scene.shaders.iter().position(|shader| shader.show)?;
    let shader = &scene.shaders[index];
    Some(theme::card_at(ctx, "code", space, Align2::LEFT_TOP, true, |ui| {
        ui.set_width(space.width().min(430.0) - 22.0);
        ui.label(RichText::new(&shader.replaces).color(theme::ink(ctx, HEADING)));
        let Some(edits) = edits else { return drop(ui.monospace(shader.code.trim_end())) };
        // What is typed is kept with the code that it started from, until that changes.
        let id = Id::unique("typed code");
        let typed = ui.data(|data| data.get_temp::<(String, String)>(id));
        let typed = typed.filter(|(from, _)| *from == shader.code);
        let mut typed = typed.map_or(shader.code.clone(), |(_, typed)| typed);
        let entered =
            ui.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, egui::Key::Enter));
        let height = (space.height() - 90.0).max(40.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.add(TextEdit::multiline(&mut typed).code_editor().desired_width(f32::INFINITY))
        });
        let run = ui.add_enabled(typed != shader.code, egui::Button::new("Run (Ctrl+Enter)"));
        if entered || run.clicked() {
            edits.push(key!(shaders[index].code).to(typed.clone()));
        }
        ui.data_mut(|data| data.insert_temp(id, (shader.code.clone(), typed)));
    }))
}
