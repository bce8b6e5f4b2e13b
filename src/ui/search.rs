//! Finds any command, preset or setting by name.

use egui::{Button, Context, Key as Press, Modifiers, RichText, ScrollArea, TextEdit, vec2};

use super::icons::{
    Icon, {self},
};
use super::panel::label_of;
use super::{menus, theme};
use crate::app::{AppState, BINDINGS, Command, Dialog, views_of};
use crate::core::{fold, matches_words};
use crate::scene::{Field, Key, Kind, Scene, field_at};

const MOST_RESULTS: usize = 40;

/// The settings of so many items are searched, and those of the selected one.
const MOST_ITEMS: usize = 40;

struct Found {
    icon: Icon,
    name: String,
    /// What stands at the right: a key to press, a topic or a scene key.
    aside: String,
    /// More words that it is found by.
    about: String,
    command: Command,
}

#[derive(Default)]
pub struct Search {
    query: String,
    highlighted: usize,
}

impl Search {
    pub fn show(&mut self, ctx: &Context, app: &AppState, commands: &mut Vec<Command>) {
        let (chosen, is_closed) = theme::dialog(ctx, "search", vec2(560.0, 520.0), |ui| {
            let [up, down, enter] = [Press::ArrowUp, Press::ArrowDown, Press::Enter]
                .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
            let field = TextEdit::singleline(&mut self.query)
                .hint_text("Find a command, a preset or a setting");
            let field = ui
                .add(field.margin(vec2(8.0, 7.0)).desired_width(f32::INFINITY))
                .accessible_name("Find");
            if !field.has_focus() && !ui.input(|input| input.has_touch_screen()) {
                field.request_focus();
            }
            let found = find(app, &self.query);
            let moved = (self.highlighted + usize::from(down)).saturating_sub(up.into());
            self.highlighted =
                if field.changed() { 0 } else { moved.min(found.len().saturating_sub(1)) };
            let mut chosen = found.get(self.highlighted).filter(|_| enter);
            ScrollArea::vertical().min_scrolled_height(ui.available_height()).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for (index, one) in found.iter().enumerate() {
                    let is_highlighted = index == self.highlighted;
                    let aside = RichText::new(&one.aside).small();
                    let button =
                        Button::selectable(is_highlighted, (icons::text(one.icon), &one.name));
                    let button = button
                        .right_text(if is_highlighted { aside } else { aside.weak() })
                        .truncate();
                    let response = ui
                        .add(button.min_size(vec2(ui.available_width(), 28.0)))
                        .accessible_name(&one.name);
                    chosen = chosen.or(response.clicked().then_some(one));
                    if is_highlighted && (up || down || field.changed()) {
                        response.scroll_to_me(None);
                    }
                }
                if found.is_empty() {
                    ui.weak("Nothing has those words.");
                }
            });
            chosen.map(|one| one.command.clone())
        });
        commands.extend(
            (is_closed || chosen.is_some())
                .then_some(Command::Toggle(Dialog::Search))
                .into_iter()
                .chain(chosen),
        );
    }
}

/// Those whose names start with the query come first, then those whose names have it, then the rest.
fn find(app: &AppState, query: &str) -> Vec<Found> {
    let commands = BINDINGS
        .iter()
        .filter(|binding| binding.command != Command::Toggle(Dialog::Search))
        .map(|binding| Found {
            icon: Icon::Command,
            name: binding.does.into(),
            aside: binding.key_names(1),
            about: String::new(),
            command: binding.command.clone(),
        });
    let additions = menus::addable(app.view).into_iter().map(|entry| Found {
        icon: entry.icon,
        name: format!("Add: {}", entry.name),
        aside: String::new(),
        about: entry.group.into(),
        command: entry.command,
    });
    let scenes = app.catalog.iter().map(|entry| Found {
        icon: Icon::Image,
        name: entry.title.clone(),
        aside: entry.topic.clone(),
        about: format!("{} {}", entry.name, entry.description),
        command: entry.command(),
    });
    let steps = app.catalog.iter().flat_map(|entry| {
        entry.steps_on(query).into_iter().map(|(step, title)| Found {
            icon: Icon::Presentation,
            name: title.into(),
            aside: format!("{}, step {step}", entry.title),
            about: query.into(),
            command: Command::OpenAt(entry.name, step),
        })
    });
    let mut all =
        Vec::from_iter(commands.chain(additions).chain(scenes).chain(settings(app)).chain(steps));
    all.retain(|one| matches_words(&[&*one.name, &one.aside, &one.about].join(" "), query));
    all.sort_by_cached_key(|one| {
        let starts = fold(&one.name).split(": ").any(|part| part.starts_with(&fold(query)));
        (!starts && one.aside != query.trim(), !matches_words(&one.name, query))
    });
    all.truncate(MOST_RESULTS);
    all
}

fn settings(app: &AppState) -> Vec<Found> {
    fn keys_in(table: &Key, fields: &[Field]) -> Vec<Key> {
        let within = |field: &Field| match field.kind {
            Kind::Table(inner) => keys_in(&table.child(field.name), inner),
            _ => Vec::from_iter(field.kind.has_widget().then(|| table.child(field.name))),
        };
        fields.iter().flat_map(within).collect()
    }
    let (document, selected) = (app.document(), app.selected());
    let items = selected
        .into_iter()
        .chain(document.items().filter(|&item| Some(item) != selected).take(MOST_ITEMS));
    let of_items = items.flat_map(|item| keys_in(&item.key(), item.kind.fields()));
    let keys = keys_in(&Key::ROOT, Scene::fields()).into_iter().chain(of_items);
    let found = keys
        .filter(|key| views_of(key).contains(&app.view) && document.get(key).is_some())
        .map(|key| Found {
            icon: Icon::SlidersHorizontal,
            name: label_of(document, &key),
            about: field_at(Scene::fields(), &key).map_or("", |field| field.doc).into(),
            aside: key.to_string(),
            command: Command::Pin(Some(key.to_string())),
        });
    found.filter(|one| one.aside != *crate::scene::key!(view)).collect()
}
