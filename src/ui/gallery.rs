//! The gallery: lectures, presets and exercises by topic, and the user's own files and unsaved edits.

use std::path::Path;
use std::time::Duration;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Button, Color32, ComboBox, Context, FontId, Key, Layout, Rect, RichText, ScrollArea,
    Sense, StrokeKind, TextEdit, Ui, Vec2, pos2, vec2,
};

use super::icons::{
    Icon, IconButton, {self},
};
use super::theme;
use super::theme::{DIM, HEADING, TEXT};
use super::thumbnails::Thumbnails;
use crate::app::{AppState, CatalogEntry, Command, Dialog, Purpose, TOPICS, Unsaved};
use crate::core::matches_words;

const EVERYTHING: &str = "Everything";
const OWN_WORK: &str = "Your work";

/// The most unsaved scenes that are listed at once. The search finds the older ones.
const MOST_UNSAVED: usize = 200;

#[derive(Default)]
pub struct Gallery {
    query: String,
    /// The page that shows, while the gallery is open.
    topic: Option<&'static str>,
    thumbnails: Thumbnails,
}

impl Gallery {
    pub fn close(&mut self) {
        (self.topic, self.query) = Default::default();
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        app: &AppState,
        dialog: Dialog,
        commands: &mut Vec<Command>,
    ) {
        let is_new = self.topic.is_none();
        let mut topic =
            self.topic.unwrap_or(if dialog == Dialog::OwnWork { OWN_WORK } else { EVERYTHING });
        let (chosen, is_closed) = theme::dialog(ctx, "gallery", vec2(1200.0, 1000.0), |ui| {
            let (is_wide, mut chosen) = (ui.available_width() > 640.0, Vec::new());
            ui.spacing_mut().interact_size.y = 28.0;
            ui.horizontal(|ui| {
                ui.heading("Gallery");
                let field = TextEdit::singleline(&mut self.query)
                    .hint_text("Search, as in \"shadows\"")
                    .margin(vec2(8.0, 6.0));
                let field = ui
                    .add(field.desired_width((ui.available_width() - 60.0).min(360.0)))
                    .accessible_name("Search the gallery");
                // On a touch screen, the keyboard would cover the pictures.
                if (is_new || ui.is_sizing_pass()) && !ui.input(|input| input.has_touch_screen()) {
                    field.request_focus();
                }
                let is_entered = field.lost_focus()
                    && ui.input(|input| input.key_pressed(Key::Enter))
                    && !self.query.is_empty();
                let titled =
                    app.catalog.iter().find(|entry| matches_words(&entry.title, &self.query));
                let first =
                    titled.or_else(|| app.catalog.iter().find(|entry| entry.matches(&self.query)));
                chosen.extend(
                    first.filter(|_| is_entered && topic != OWN_WORK).map(CatalogEntry::command),
                );
                if field.has_focus() && ui.input(|input| input.key_pressed(Key::ArrowDown)) {
                    ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::Down));
                }
                topic = if field.changed() && topic != OWN_WORK { EVERYTHING } else { topic };
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    IconButton::new(Icon::X, "Close").large().run(
                        ui,
                        Command::Toggle(dialog),
                        commands,
                    )
                });
            });
            let mut topics = |ui: &mut Ui| {
                for name in [EVERYTHING, OWN_WORK].into_iter().chain(TOPICS) {
                    if ui.add(Button::selectable(topic == name, name)).clicked() {
                        (topic, self.query) = (name, String::new());
                    }
                }
            };
            if !is_wide {
                let menu = ComboBox::from_id_salt("topics")
                    .selected_text(self.topic.unwrap_or(EVERYTHING))
                    .width(240.0)
                    .height(600.0);
                menu.show_ui(ui, &mut topics).response.accessible_name("Topic");
            }
            let left = ui.available_rect_before_wrap();
            let (list, page) =
                left.split_left_right_at_x(left.left() + if is_wide { 214.0 } else { 0.0 });
            if is_wide {
                let layout = Layout::top_down_justified(Align::Min);
                ui.scope_builder(
                    egui::UiBuilder::new().max_rect(list.shrink2(vec2(6.0, 0.0))).layout(layout),
                    |ui| ScrollArea::vertical().id_salt("topics").show(ui, topics),
                );
            }
            ui.scope_builder(egui::UiBuilder::new().max_rect(page), |ui| {
                ScrollArea::vertical().id_salt((topic, &self.query)).auto_shrink(false).show(
                    ui,
                    |ui| {
                        self.page(ui, app, topic, &mut chosen);
                        theme::follow_focus(ui);
                    },
                )
            });
            chosen
        });
        self.topic = Some(topic);
        // Opening a scene closes the gallery by itself.
        let stays =
            chosen.iter().any(|command| matches!(command, Command::Exercise(_) | Command::Ask(_)));
        commands.extend(
            (is_closed || stays).then_some(Command::Toggle(dialog)).into_iter().chain(chosen),
        );
    }

    fn page(&mut self, ui: &mut Ui, app: &AppState, topic: &str, chosen: &mut Vec<Command>) {
        if [EVERYTHING, OWN_WORK].contains(&topic) {
            own_work(ui, app, &self.query, topic == OWN_WORK, chosen);
        }
        let is_shown = |entry: &&CatalogEntry| {
            (topic == EVERYTHING || topic == entry.topic) && entry.matches(&self.query)
        };
        let entries = Vec::from_iter(app.catalog.iter().filter(is_shown));
        if entries.is_empty() && topic != OWN_WORK {
            ui.weak("No lecture, preset or exercise has those words.");
        }
        let columns = ((ui.available_width() / 200.0) as usize).max(2);
        let width = (ui.available_width() - 14.0 - 6.0 * (columns - 1) as f32) / columns as f32;
        for group in entries.chunk_by(|a, b| a.topic == b.topic) {
            heading(ui, &group[0].topic);
            for row in group.chunks(columns) {
                ui.horizontal_top(|ui| {
                    chosen.extend(
                        row.iter()
                            .filter(|entry| self.card(ui, entry, width))
                            .map(|entry| entry.command()),
                    );
                });
            }
            for entry in group {
                for (step, title) in entry.steps_on(&self.query).into_iter().take(6) {
                    let name = format!("{}, step {step}: {title}", entry.title);
                    chosen.extend(
                        line(ui, Icon::Presentation, &name, "")
                            .clicked()
                            .then_some(Command::OpenAt(entry.name, step)),
                    );
                }
            }
        }
    }

    /// Says whether it was clicked.
    fn card(&mut self, ui: &mut Ui, entry: &CatalogEntry, width: f32) -> bool {
        let picture = vec2(width, width * 9.0 / 16.0);
        let (rect, response) = ui.allocate_exact_size(picture + vec2(0.0, 62.0), Sense::click());
        ui.ctx().accesskit_node_builder(response.id, |node| {
            node.set_role(egui::accesskit::Role::Button)
        });
        if ui.is_rect_visible(rect) {
            let picture = Rect::from_min_size(rect.min, picture);
            if let Some(texture) = self.thumbnails.get(ui.ctx(), entry.name) {
                ui.painter().image(
                    texture,
                    picture,
                    Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                    Color32::WHITE,
                );
            }
            let rim =
                if response.hovered() { (2.5, HEADING) } else { (1.0, DIM.gamma_multiply(0.3)) };
            ui.painter().rect_stroke(
                picture,
                0.0,
                (rim.0, theme::ink(ui, rim.1)),
                StrokeKind::Inside,
            );
            for (words, size, color, down, rows) in
                [(&entry.title, 14.5, TEXT, 4.0, 1), (&entry.description, 12.5, DIM, 23.0, 2)]
            {
                let mut job = LayoutJob::simple(
                    words.clone(),
                    FontId::proportional(size),
                    theme::ink(ui, color),
                    width - 8.0,
                );
                job.wrap = TextWrapping { max_rows: rows, break_anywhere: rows == 1, ..job.wrap };
                ui.painter().galley(
                    picture.left_bottom() + Vec2::DOWN * down,
                    ui.painter().layout_job(job),
                    color,
                );
            }
        }
        let tip = format!("{}\n{}\nraywave {}", entry.title, entry.description, entry.name);
        response
            .accessible_name(&entry.title)
            .on_hover_text(tip)
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .clicked()
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(text).size(16.0).color(theme::ink(ui, HEADING)));
}

fn line(ui: &mut Ui, icon: Icon, name: &str, about: &str) -> egui::Response {
    let button =
        Button::new((icons::text(icon), name)).right_text(RichText::new(about).weak()).truncate();
    ui.add(button.min_size(vec2(ui.available_width() - 14.0, 0.0))).accessible_name(name)
}

/// Among everything else, only the latest few show.
fn own_work(ui: &mut Ui, app: &AppState, query: &str, is_whole: bool, chosen: &mut Vec<Command>) {
    let name_of = |unsaved: &Unsaved| {
        let built_in = app.catalog.iter().find(|entry| entry.name == unsaved.entry.source);
        built_in
            .map_or(unsaved.name(), |entry| unsaved.name().replacen(entry.name, &entry.title, 1))
    };
    let most = if is_whole { MOST_UNSAVED } else { 2 };
    let unsaved = app
        .chrome
        .unsaved
        .iter()
        .enumerate()
        .filter(|(_, unsaved)| matches_words(&name_of(unsaved), query));
    let recent =
        app.chrome.recent.iter().filter(|path| matches_words(&path.to_string_lossy(), query));
    let (unsaved, recent) = (Vec::from_iter(unsaved.take(most)), Vec::from_iter(recent.take(most)));
    if is_whole || !unsaved.is_empty() {
        heading(ui, "Edits that were never saved");
    }
    for (number, unsaved) in &unsaved {
        let about = format!("{}  ·  {}", unsaved.entry.view.title(), how_long_ago(unsaved.age));
        let button =
            line(ui, Icon::History, &name_of(unsaved), &about).on_hover_text(&unsaved.entry.source);
        chosen.extend(button.clicked().then_some(Command::Recover(*number)));
    }
    if is_whole && unsaved.is_empty() {
        ui.weak("There are none, but for any that this window shows.");
    }
    if is_whole || !recent.is_empty() {
        heading(ui, "Recent files");
    }
    for path in recent {
        let [name, folder] = [Some(&**path), path.parent()]
            .map(|path| path.and_then(Path::file_name).unwrap_or_default().to_string_lossy());
        let button = line(ui, Icon::File, &name, &format!("in {folder}"));
        chosen.extend(
            button
                .on_hover_text(path.to_string_lossy())
                .clicked()
                .then(|| Command::Open(path.clone())),
        );
    }
    if is_whole && line(ui, Icon::FolderOpen, "Open a file", "").clicked() {
        chosen.push(Command::Ask(Purpose::Open));
    }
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
