//! A widget for any scene key, made from the key's definition.

use egui::{ComboBox, DragValue, Slider, SliderClamping, Ui};
use toml::Value;

use crate::core::short;
use crate::scene::{Document, Edit, Field, Key, Kind, Range, Scene, field_at};

const LABEL_WIDTH: f32 = 78.0;

/// Draws widgets for a scene, and collects what they change.
pub struct Controls<'a> {
    pub document: &'a Document,
    pub edits: Vec<Edit>,
}

/// A line of the panel: a label, then widgets.
pub fn row<R>(ui: &mut Ui, label: &str, doc: &str, widgets: impl FnOnce(&mut Ui) -> R) -> R {
    let line = ui.horizontal(|ui| {
        let cell = ui.scope(|ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.label(label)
        });
        if !doc.is_empty() {
            cell.inner.on_hover_text(doc);
        }
        // Screen readers and tests find a row's widgets by its label.
        ui.ctx().accesskit_node_builder(ui.unique_id(), |node| {
            node.set_role(egui::accesskit::Role::Group);
            node.set_label(label);
        });
        widgets(ui)
    });
    line.inner
}

/// A line of the panel with a drop-down menu.
pub fn menu_row(ui: &mut Ui, label: &str, doc: &str, shown: &str, entries: impl FnOnce(&mut Ui)) {
    row(ui, label, doc, |ui| menu(ui, label, shown, entries));
}

fn menu(ui: &mut Ui, label: &str, shown: &str, entries: impl FnOnce(&mut Ui)) {
    let menu = ComboBox::from_id_salt(label).selected_text(shown).width(150.0).height(600.0);
    menu.truncate().show_ui(ui, entries).response.accessible_name(label);
}

/// `wave.steps_per_second` as "Steps per second".
pub fn label_for(key: &str) -> String {
    let name = key.rsplit('.').next().unwrap_or(key);
    let spaced = name.replace('_', " ");
    if name.len() <= 3 && !["sky", "box", "off"].contains(&name) {
        spaced
    } else {
        spaced[..1].to_uppercase() + &spaced[1..]
    }
}

impl Controls<'_> {
    /// A labelled row for `key`.
    pub fn row<T>(&mut self, ui: &mut Ui, label: &str, key: Key<T>) {
        self.row_for_all(ui, label, &[key]);
    }

    /// One row that shows the first key and sets them all.
    pub fn row_for_all<T>(&mut self, ui: &mut Ui, label: &str, keys: &[Key<T>]) {
        let Some((field, value)) = keys.first().and_then(|key| self.find(key)) else { return };
        let kind = match field.kind {
            Kind::Number(range @ Range { slider: Some((min, max)), .. }) => {
                let unit = self.document.scene().wave.size_of(range.unit);
                range.slider(min * unit, max * unit).into()
            }
            ref other => other.clone(),
        };
        let changed = ui
            .push_id(&*keys[0], |ui| {
                row(ui, label, field.doc, |ui| widget(ui, label, &kind, &value))
            })
            .inner;
        self.edits.extend(
            changed.iter().flat_map(|value| keys.iter().map(|key| key.cast().to(value.clone()))),
        );
    }

    /// A tick box with its own label.
    pub fn switch(&mut self, ui: &mut Ui, label: &str, key: Key<bool>) {
        let Some((field, Value::Boolean(mut on))) = self.find(&key) else { return };
        if ui.checkbox(&mut on, label).on_hover_text(field.doc).changed() {
            self.edits.push(key.to(on));
        }
    }

    /// A row for each plain key of the table or list entry `key`.
    pub fn table(&mut self, ui: &mut Ui, key: &Key, fields: &[Field]) {
        for field in fields.iter().filter(|field| {
            !matches!(field.kind, Kind::Text | Kind::Points | Kind::Table(_) | Kind::List(_))
        }) {
            self.row(ui, &label_for(field.name), key.child::<Value>(field.name));
        }
    }

    fn find(&self, key: &str) -> Option<(&'static Field, Value)> {
        Some((field_at(Scene::fields(), key)?, self.document.get(key)?.clone()))
    }
}

/// Takes a decimal comma too. Anything that is not a finite number leaves the value as it was.
fn typed_number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

fn number(value: &Value) -> f64 {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).unwrap_or(0.0)
}

/// Returns the new value, if the user changed it.
pub fn widget(ui: &mut Ui, label: &str, kind: &Kind, value: &Value) -> Option<Value> {
    let parts = || value.as_array().into_iter().flatten().map(number).collect::<Vec<_>>();
    match kind {
        Kind::Number(range) => slider(ui, label, range, number(value)),
        Kind::Vector(_, range) => fields(ui, label, range, parts()),
        Kind::Scale => fields(ui, label, &crate::scene::schema::COORDINATE, parts()),
        Kind::Color(max) => color(ui, label, *max, &parts()),
        Kind::Switch => {
            let mut on = value.as_bool()?;
            ui.checkbox(&mut on, "").accessible_name(label).changed().then(|| on.into())
        }
        Kind::Choice(words) => choice(ui, label, words, value.as_str()?),
        _ => {
            ui.add(egui::Label::new(value.as_str().unwrap_or_default()).truncate());
            None
        }
    }
}

fn slider(ui: &mut Ui, label: &str, range: &Range, mut value: f64) -> Option<Value> {
    let Some((min, max)) =
        range.slider.or((range.max - range.min <= 100.0).then_some((range.min, range.max)))
    else {
        return fields(ui, label, range, vec![value]).map(|list| list[0].clone());
    };
    let slider = Slider::new(&mut value, min..=max)
        .logarithmic(min > 0.0 && max / min >= 30.0)
        // The slider spans the useful values, but any allowed one can be typed.
        .clamping(SliderClamping::Never)
        .update_while_editing(false)
        .custom_parser(typed_number)
        .custom_formatter(|value, _| short(value));
    let changed = ui
        .add(if range.whole { slider.step_by(1.0) } else { slider })
        .accessible_name(label)
        .changed();
    changed.then(|| value.clamp(range.min, range.max).into())
}

fn fields(ui: &mut Ui, label: &str, range: &Range, mut parts: Vec<f64>) -> Option<Value> {
    let largest = parts.iter().fold(0.0, |largest: f64, part| largest.max(part.abs()));
    let speed = if range.whole || range.slider.is_some() {
        1.0
    } else if largest > 0.0 {
        largest / 200.0
    } else {
        0.01
    };
    let mut changed = false;
    for part in &mut parts {
        let field = DragValue::new(part)
            .speed(speed)
            .update_while_editing(false)
            .custom_parser(typed_number);
        let field =
            field.custom_formatter(
                |value, _| {
                    if range.whole { format!("{value:.0}") } else { short(value) }
                },
            );
        changed |= ui.add(field).accessible_name(label).changed();
    }
    let tidy =
        |part: f64| (if range.whole { part.round() } else { part }).clamp(range.min, range.max);
    changed.then(|| parts.into_iter().map(tidy).collect::<Vec<_>>().into())
}

/// A picker holds colours up to 1, so anything brighter is a hue times a strength.
fn color(ui: &mut Ui, label: &str, max: f64, parts: &[f64]) -> Option<Value> {
    let brightest = parts.iter().copied().fold(0.0, f64::max);
    let scale = brightest.max(1.0);
    let mut hue = [0, 1, 2].map(|part| (parts[part] / scale) as f32);
    if ui.color_edit_button_rgb(&mut hue).accessible_name(label).changed() {
        return Some(hue.map(|part| f64::from(part) * scale).to_vec().into());
    }
    let mut strength = brightest;
    let field = DragValue::new(&mut strength)
        .range(0.0..=max)
        .speed(scale / 200.0)
        .max_decimals(2)
        .update_while_editing(false)
        .custom_parser(typed_number);
    let scaled = |part: &f64, strength: f64| {
        if brightest > 0.0 { part / brightest * strength } else { strength }
    };
    ui.add(field)
        .on_hover_text("Strength")
        .changed()
        .then(|| parts.iter().map(|part| scaled(part, strength)).collect::<Vec<_>>().into())
}

/// A few short words stand side by side; more go in a menu.
fn choice(ui: &mut Ui, label: &str, words: &[&'static str], current: &str) -> Option<Value> {
    let mut picked = None;
    let mut offer = |ui: &mut Ui| {
        for &word in words {
            if ui.selectable_label(word == current, label_for(word)).clicked() {
                picked = Some(word.into());
            }
        }
    };
    if words.iter().map(|word| word.len() + 2).sum::<usize>() <= 23 {
        ui.spacing_mut().item_spacing.x = 2.0;
        offer(ui);
    } else {
        menu(ui, label, &label_for(current), offer);
    }
    picked
}
