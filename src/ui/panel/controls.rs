//! A row for any scene key, made from the key's definition.

use egui::{Align, Label, Layout, RichText, Ui, vec2};
use serde::Serialize;
use toml::Value;

use super::widgets::{Widget, ends_of};
use crate::core::fold;
use crate::scene::{Document, Edit, Field, Key, Kind, Range, Scene, Slider, field_at, setting_at};
use crate::ui::icons::{Icon, IconButton};
use crate::ui::theme;

const LABEL_WIDTH: f32 = 102.0;

/// Each row keeps this much at its end for the button that resets it.
const RESET_WIDTH: f32 = 22.0;

/// Draws widgets for a scene, and collects what they change.
pub struct Controls<'a> {
    pub document: &'a Document,
    /// A value that differs from this scene's is marked, and can be put back.
    pub unchanged: &'a Document,
    pub edits: Vec<Edit>,
    /// Whether the next row takes the keyboard.
    pub takes_focus: bool,
}

/// A setting's label with that of its item or its table, for where it stands alone.
pub fn label_of(document: &Document, key: &str) -> String {
    let Some((field, _)) = setting_at(Scene::fields(), key) else { return key.into() };
    let key = fold(key);
    let axis = key
        .rsplit_once('.')
        .and_then(|(_, part)| [" x", " y", " z"].get(part.parse::<usize>().ok()?));
    let table = key.split_once('.').and_then(|(table, _)| field_at(Scene::fields(), table));
    let owner = document
        .item_at(&key)
        .map(|(item, _)| document.label_of(item))
        .or(table.map(|table| table.label.clone()));
    format!(
        "{}{}{}",
        owner.map_or(String::new(), |owner| owner + ": "),
        field.label,
        axis.unwrap_or(&"")
    )
}

/// Screen readers and tests find a row's widgets by its label.
fn name_group(ui: &Ui, label: &str) {
    ui.ctx().accesskit_node_builder(ui.unique_id(), |node| {
        node.set_role(egui::accesskit::Role::Group);
        node.set_label(label);
    });
}

/// A line of the panel: a label, then widgets.
pub fn row<R>(ui: &mut Ui, label: &str, doc: &str, widgets: impl FnOnce(&mut Ui) -> R) -> R {
    let line = ui.horizontal(|ui| {
        name_group(ui, label);
        let cell = cell(ui, LABEL_WIDTH, |ui| ui.add(Label::new(label).truncate()));
        (!doc.is_empty()).then(|| cell.on_hover_text(doc));
        cell_of_rest(ui, widgets)
    });
    line.inner
}

fn cell<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(width, ui.spacing().interact_size.y);
    let cell = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        contents(ui)
    });
    cell.inner
}

fn cell_of_rest<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.spacing_mut().item_spacing.x = 0.0;
    cell(ui, ui.available_width() - RESET_WIDTH, |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        contents(ui)
    })
}

/// What a row shows.
struct Setting<'a> {
    keys: &'a [Key],
    label: &'a str,
    field: &'a Field,
    kind: Kind,
    /// Whether the label stands over a slider of the whole width.
    is_large: bool,
}

impl<'a> Controls<'a> {
    pub fn new(document: &'a Document, unchanged: &'a Document) -> Self {
        Self { document, unchanged, edits: Vec::new(), takes_focus: false }
    }

    pub fn row<T>(&mut self, ui: &mut Ui, key: Key<T>) {
        self.row_for_all(ui, &[key.cast()]);
    }

    /// One row that shows the first key and sets them all.
    pub fn row_for_all(&mut self, ui: &mut Ui, keys: &[Key]) {
        let Some(field) = keys.first().and_then(|key| field_at(Scene::fields(), key)) else {
            return;
        };
        self.show(
            ui,
            Setting {
                keys,
                label: &field.label,
                field,
                kind: self.scaled(&field.kind),
                is_large: false,
            },
        );
    }

    /// A row for one part of a key, such as a triangle's vertex.
    pub fn part(&mut self, ui: &mut Ui, key: Key, label: &str) {
        if let Some((field, kind)) = setting_at(Scene::fields(), &key) {
            self.show(ui, Setting { keys: &[key], label, field, kind, is_large: false });
        }
    }

    /// A tick box that sets a key to `value`, or unsets it, and the key's row while it is set.
    pub fn optional<T: Serialize>(
        &mut self,
        ui: &mut Ui,
        label: &str,
        key: Key<Option<T>>,
        value: impl FnOnce() -> T,
    ) {
        let (mut is_set, doc) = (
            self.document.get(&key).is_some(),
            field_at(Scene::fields(), &key).map_or("", |field| field.doc),
        );
        if ui.checkbox(&mut is_set, label).on_hover_text(format!("{doc}\n{key}")).changed() {
            self.edits.push(key.to(is_set.then(value)));
        }
        self.row(ui, key);
    }

    /// One of the scene's own sliders.
    pub fn large(&mut self, ui: &mut Ui, slider: &Slider) {
        let Some((field, kind)) = setting_at(Scene::fields(), &slider.key) else { return };
        let kind = match (self.scaled(&kind), slider.range) {
            (Kind::Number(range), Some([low, high])) => range.slider(low, high).into(),
            (kind, _) => kind,
        };
        // The only one of its kind needs no naming.
        let owner = self
            .document
            .item_at(&slider.key)
            .map(|(item, _)| self.document.entries(item.kind).len());
        let is_clear = owner.is_none_or(|count| count == 1)
            && field_at(Scene::fields(), &slider.key).is_some();
        let own =
            || if is_clear { field.label.clone() } else { label_of(self.document, &slider.key) };
        let label = slider.label.clone().unwrap_or_else(own);
        self.show(
            ui,
            Setting {
                keys: &[Key::<Value>::ROOT.child(fold(&slider.key))],
                label: &label,
                field,
                kind,
                is_large: true,
            },
        );
    }

    /// With a slider's ends in the tank's own units.
    fn scaled(&self, kind: &Kind) -> Kind {
        match *kind {
            Kind::Number(range @ Range { slider: Some((min, max)), .. }) => {
                let unit = self.document.scene().wave.size_of(range.unit);
                range.slider(min * unit, max * unit).into()
            }
            _ => kind.clone(),
        }
    }

    fn show(&mut self, ui: &mut Ui, Setting { keys, label, field, kind, is_large }: Setting) {
        let (document, unchanged) = (self.document, self.unchanged);
        let Some(value) = document.get(&keys[0]) else { return };
        let unit = match kind {
            Kind::Number(range) | Kind::Vector(_, range) => {
                document.scene().wave.name_of(range.unit)
            }
            _ => String::new(),
        };
        let widget = Widget { label, unit: &unit, value };
        let old = |key: &Key| {
            document.value_in(unchanged, key).filter(|&old| Some(old) != document.get(key))
        };
        let is_changed = old(&keys[0]).is_some();
        let name = |ui: &mut Ui| {
            let color = theme::ink(ui, if is_changed { theme::WARNING } else { theme::TEXT });
            ui.add(
                Label::new(RichText::new(label).color(color))
                    .truncate()
                    .show_tooltip_when_elided(false),
            )
            .on_hover_ui(|ui| {
                ui.label(format!("{label}. {}", field.doc));
                ui.label(RichText::new(&*keys[0]).monospace().weak());
            });
        };
        let takes_focus = std::mem::take(&mut self.takes_focus);
        let focus_next = |ui: &Ui| {
            _ = takes_focus
                .then(|| ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::Next)))
        };
        let mut is_reset = false;
        let mut reset = |ui: &mut Ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            let name = format!("Reset {label}");
            is_reset = is_changed
                && ui
                    .add(IconButton::new(Icon::RotateCcw, &name).small())
                    .on_hover_text(&name)
                    .clicked();
        };
        let group = ui.push_id(&*keys[0], |ui| {
            name_group(ui, label);
            match &kind {
                Kind::Number(range) if is_large && ends_of(range).is_some() => {
                    let typed = ui.horizontal(|ui| {
                        cell(
                            ui,
                            ui.available_width() - RESET_WIDTH - widget.field_width(ui) - 8.0,
                            name,
                        );
                        let typed = cell_of_rest(ui, |ui| widget.field(ui, range));
                        reset(ui);
                        typed
                    });
                    focus_next(ui);
                    widget.slider(ui, range, ui.available_width()).or(typed.inner)
                }
                _ => {
                    focus_next(ui);
                    let is_under = is_large && !matches!(kind, Kind::Switch);
                    is_under.then(|| name(ui));
                    let line = ui.horizontal(|ui| {
                        let width = if is_large {
                            ui.available_width() - 2.6 * RESET_WIDTH
                        } else {
                            LABEL_WIDTH
                        };
                        (!is_under).then(|| cell(ui, width, name));
                        let changed = cell_of_rest(ui, |ui| widget.show(ui, &kind));
                        reset(ui);
                        changed
                    });
                    line.inner
                }
            }
        });
        let new = |key: &Key| if is_reset { old(key).cloned() } else { group.inner.clone() };
        self.edits.extend(keys.iter().filter_map(|key| Some(key.to(new(key)?))));
    }

    /// A tick box with its own label.
    pub fn switch(&mut self, ui: &mut Ui, label: &str, key: Key<bool>) {
        let found =
            field_at(Scene::fields(), &key).zip(self.document.get(&key).and_then(Value::as_bool));
        let Some((field, mut on)) = found else { return };
        if ui.checkbox(&mut on, label).on_hover_text(format!("{}\n{key}", field.doc)).changed() {
            self.edits.push(key.to(on));
        }
    }

    /// A row for each plain key of the table or list entry `key`, but for those in `shown`.
    pub fn table(&mut self, ui: &mut Ui, key: &Key, fields: &[Field], shown: &[Key]) {
        for field in fields
            .iter()
            .filter(|field| field.kind.has_widget() || matches!(field.kind, Kind::File([])))
        {
            let key = key.child::<Value>(field.name);
            if !shown.contains(&key) {
                self.row(ui, key);
            }
        }
    }
}
