//! The list of a scene's items, and the heading of the one that is picked.

use egui::{Button, Id, RichText, ScrollArea, TextEdit, Ui, vec2};

use crate::app::{AppState, Command};
use crate::scene::{ItemId, Object};
use crate::ui::icons::{
    Icon, IconButton, {self},
};

const ROW: f32 = 24.0;

/// `None` for an item that cannot be hidden.
fn is_hidden(app: &AppState, item: ItemId) -> Option<bool> {
    app.document().get(&item.key::<Object>().hidden())?.as_bool()
}

pub fn show(ui: &mut Ui, app: &AppState, subject: Option<ItemId>, commands: &mut Vec<Command>) {
    let items = Vec::from_iter(app.document().items());
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
        // Half a row shows that there are more.
        let mut list = ScrollArea::vertical()
            .id_salt("outline")
            .max_height(3.55 * (ROW + 2.0))
            .auto_shrink([false, true]);
        let id = Id::unique("last subject");
        if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), subject))
            != subject
            && let Some(place) = items.iter().position(|&item| Some(item) == subject)
        {
            list = list.vertical_scroll_offset((place / 2).saturating_sub(2) as f32 * (ROW + 2.0));
        }
        list.show_rows(ui, ROW, items.len().div_ceil(2), |ui, rows| {
            let size = vec2(ui.available_width() / 2.0 - 2.0, ROW);
            for pair in items.chunks(2).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    for &item in pair {
                        let (name, is_hidden) =
                            (app.document().label_of(item), is_hidden(app, item) == Some(true));
                        let icon = icons::text(if is_hidden {
                            Icon::EyeOff
                        } else {
                            icons::of_item(app.scene(), item)
                        });
                        let words = if is_hidden {
                            RichText::new(&name).strikethrough()
                        } else {
                            RichText::new(&name)
                        };
                        let button = Button::new((icon.size(14.0), words, egui::Atom::grow()))
                            .selected(subject == Some(item))
                            .truncate();
                        if ui.add_sized(size, button).accessible_name(&name).clicked() {
                            commands.push(Command::Select(
                                (app.selected() != Some(item)).then_some(item),
                            ));
                        }
                    }
                });
            }
        });
    });
}

/// Its name, to type over, and what can be done with it.
pub fn heading(ui: &mut Ui, app: &AppState, item: ItemId, commands: &mut Vec<Command>) {
    let (document, hidden) = (app.document(), is_hidden(app, item));
    let mut actions = Vec::new();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let (id, name) = (Id::unique(("name", item)), document.name_of(item).unwrap_or_default());
        let mut typed: String =
            ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| name.into());
        let width = ui.available_width() - if hidden.is_some() { 142.0 } else { 88.0 };
        let field =
            TextEdit::singleline(&mut typed).hint_text(item.noun(app.scene())).desired_width(width);
        let field = ui.add(field.id(id)).accessible_name("Name").on_hover_text("Type a name");
        if field.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, typed));
        } else if field.lost_focus()
            && typed != name
            && !ui.input(|input| input.key_pressed(egui::Key::Escape))
        {
            commands.push(Command::Edit(document.rename(item, &typed)));
        }
        if let Some(hidden) = hidden {
            let (icon, name) = if hidden { (Icon::EyeOff, "Show") } else { (Icon::Eye, "Hide") };
            IconButton::new(icon, name).run(
                ui,
                Command::Edit(vec![item.key::<Object>().hidden().to(!hidden)]),
                commands,
            );
            IconButton::new(Icon::Focus, "Frame").run(ui, Command::Frame, &mut actions);
        }
        IconButton::new(Icon::CopyPlus, "Duplicate").run(ui, Command::Duplicate, &mut actions);
        IconButton::new(Icon::Trash2, "Delete").run(ui, Command::Delete, &mut actions);
        ui.add_enabled_ui(app.selected().is_some(), |ui| {
            IconButton::new(Icon::X, "Done").run(ui, Command::Select(None), commands)
        });
    });
    // These act on the selection, and the item may only be under the inspector.
    commands.extend(actions.into_iter().flat_map(|action| [Command::Select(Some(item)), action]));
}
