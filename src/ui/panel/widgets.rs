//! The widget for each kind of value.

use egui::{ComboBox, DragValue, Response, Slider, SliderClamping, Ui};
use toml::Value;

use crate::core::{color, rounded, short};
use crate::scene::{Kind, Range, in_words, schema};

/// The words of a scene file that are not plain as they stand.
const WORDS: [(&str, &str); 6] = [
    ("ndc", "NDC"),
    ("srgb", "sRGB"),
    ("pixel", "Per pixel"),
    ("above", "From above"),
    ("section", "Cross-section"),
    ("snell", "Snell's law"),
];

pub struct Widget<'a> {
    pub label: &'a str,
    pub unit: &'a str,
    pub value: &'a Value,
}

/// Takes a decimal comma too. Anything that is not a finite number leaves the value as it was.
fn typed_number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// A number that stands alone keeps all its digits, if they are few.
fn written(number: f64, is_alone: bool) -> String {
    Some(number.to_string())
        .filter(|whole| is_alone && whole.len() <= 6)
        .unwrap_or_else(|| short(number))
}

fn number(value: &Value) -> f64 {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).unwrap_or(0.0)
}

pub fn menu(ui: &mut Ui, label: &str, shown: &str, entries: impl FnOnce(&mut Ui)) -> Response {
    let menu = ComboBox::from_id_salt(label)
        .selected_text(shown)
        .width(ui.available_width())
        .height(600.0);
    menu.truncate().show_ui(ui, entries).response.accessible_name(label)
}

/// The ends of a number's slider, if it has one.
pub fn ends_of(range: &Range) -> Option<(f64, f64)> {
    range.slider.or((range.max - range.min <= 100.0).then_some((range.min, range.max)))
}

impl Widget<'_> {
    /// Fills the width that is left. Returns the new value, if the user changed it.
    pub fn show(&self, ui: &mut Ui, kind: &Kind) -> Option<Value> {
        let parts = Vec::from_iter(self.value.as_array().into_iter().flatten().map(number));
        match kind {
            Kind::Number(range) => {
                let field = self.field_width(ui);
                let slid = self.slider(
                    ui,
                    range,
                    ui.available_width() - field - ui.spacing().item_spacing.x,
                );
                self.field(ui, range).or(slid)
            }
            Kind::Vector(_, range) => self.fields(ui, range, parts),
            Kind::Scale => self.fields(ui, &schema::COORDINATE, parts),
            Kind::Color(max) => self.color(ui, *max, &parts),
            Kind::Switch => {
                let mut on = self.value.as_bool()?;
                ui.checkbox(&mut on, "").accessible_name(self.label).changed().then(|| on.into())
            }
            Kind::Choice(words) => self.choice(ui, words),
            Kind::OneOrEach(_) => self.show(ui, kind.as_one()),
            _ => {
                ui.add(egui::Label::new(self.value.as_str().unwrap_or_default()).truncate());
                None
            }
        }
    }

    fn suffix(&self) -> String {
        if ["", "°"].contains(&self.unit) { self.unit.into() } else { format!(" {}", self.unit) }
    }

    /// It does not depend on the number, or a slider would change its length while it is dragged.
    pub fn field_width(&self, ui: &Ui) -> f32 {
        let font = egui::TextStyle::Button.resolve(ui.style());
        (ui.painter().layout_no_wrap(self.suffix(), font, egui::Color32::WHITE).size().x + 40.0)
            .max(52.0)
    }

    pub fn slider(&self, ui: &mut Ui, range: &Range, width: f32) -> Option<Value> {
        let ((min, max), mut value) = (ends_of(range)?, number(self.value));
        ui.spacing_mut().slider_width = width.max(30.0);
        let slider = Slider::new(&mut value, min..=max)
            .logarithmic(min > 0.0 && max / min >= 30.0)
            // The slider spans the useful values, but any allowed one can be typed.
            .clamping(SliderClamping::Never)
            .show_value(false);
        let changed = ui
            .add(if range.whole { slider.step_by(1.0) } else { slider })
            .accessible_name(self.label)
            .changed();
        changed.then(|| value.clamp(range.min, range.max).into())
    }

    pub fn field(&self, ui: &mut Ui, range: &Range) -> Option<Value> {
        ui.spacing_mut().interact_size.x = self.field_width(ui);
        self.numbers(ui, range, vec![number(self.value)], &self.suffix())
            .map(|list| list[0].clone())
    }

    /// Where there is room, the unit stands after the last.
    fn fields(&self, ui: &mut Ui, range: &Range, parts: Vec<f64>) -> Option<Value> {
        let is_short = self.suffix().starts_with('°');
        let unit = if is_short || self.unit.is_empty() { 0.0 } else { 42.0 };
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().interact_size.x =
            (ui.available_width() - unit + 3.0) / parts.len() as f32 - 3.0;
        let changed = self.numbers(ui, range, parts, if is_short { self.unit } else { "" });
        (unit > 0.0).then(|| ui.add(egui::Label::new(self.unit).truncate()));
        changed
    }

    fn numbers(
        &self,
        ui: &mut Ui,
        range: &Range,
        mut parts: Vec<f64>,
        suffix: &str,
    ) -> Option<Value> {
        let largest = parts.iter().fold(0.0, |largest: f64, part| largest.max(part.abs()));
        let speed = match ends_of(range) {
            _ if range.whole => 0.25,
            Some((min, max)) => (max - min) / 360.0,
            None if largest > 0.0 => largest / 200.0,
            None => 0.01,
        };
        let (mut changed, is_one) = (false, parts.len() == 1);
        ui.spacing_mut().button_padding.x = 1.0;
        for (part, axis) in parts.iter_mut().zip(["x", "y", "z", "w"]) {
            let field = DragValue::new(part)
                .speed(speed)
                .suffix(suffix)
                .update_while_editing(false)
                .custom_parser(typed_number);
            let field = field.custom_formatter(|value, _| {
                if range.whole { format!("{value:.0}") } else { written(value, is_one) }
            });
            let name = if is_one { self.label.into() } else { format!("{} {axis}", self.label) };
            let response = ui.add(field).accessible_name(&name).on_hover_text(name);
            *part = if response.dragged() { rounded(*part, speed) } else { *part };
            changed |= response.changed();
        }
        let tidy =
            |part: f64| (if range.whole { part.round() } else { part }).clamp(range.min, range.max);
        changed.then(|| parts.into_iter().map(tidy).collect::<Vec<_>>().into())
    }

    /// A picker holds colours up to 1, so anything brighter is a hue times a strength.
    fn color(&self, ui: &mut Ui, max: f64, parts: &[f64]) -> Option<Value> {
        let brightest = parts.iter().copied().fold(0.0, f64::max);
        let scale = brightest.max(1.0);
        let scaled = |by: f64| {
            Vec::from_iter(parts.iter().map(|part| {
                rounded(if brightest > 0.0 { part / brightest * by } else { by }, by / 500.0)
            }))
        };
        let mut levels = [0, 1, 2].map(|part| color::level(parts[part] / scale));
        ui.spacing_mut().interact_size.x = 36.0;
        if ui.color_edit_button_srgb(&mut levels).accessible_name(self.label).changed() {
            return Some(
                levels.map(|level| color::decode(f64::from(level) / 255.0) * scale).to_vec().into(),
            );
        }
        let (label, value) = (format!("{} strength", self.label), brightest.into());
        let range = schema::between(0.0, max)
            .slider(0.0, 2.0 * 10f64.powf((scale / 2.0).log10().ceil()).max(1.0));
        let strength = Widget { label: &label, unit: "", value: &value }.show(ui, &range.into())?;
        Some(scaled(number(&strength)).into())
    }

    /// A few short words stand side by side; more go in a menu.
    fn choice(&self, ui: &mut Ui, words: &[&'static str]) -> Option<Value> {
        let (current, mut picked) = (self.value.as_str().unwrap_or("mixed"), None);
        let plain = |word: &str| {
            WORDS
                .iter()
                .find(|(known, _)| *known == word)
                .map_or(in_words(word), |(_, plain)| (*plain).into())
        };
        let mut offer = |ui: &mut Ui| {
            for &word in words {
                if ui.selectable_label(word == current, plain(word)).clicked() {
                    picked = Some(word.into());
                }
            }
        };
        if words.iter().map(|word| 7.0 * plain(word).len() as f32 + 14.0).sum::<f32>()
            <= ui.available_width()
        {
            ui.spacing_mut().item_spacing.x = 2.0;
            offer(ui);
        } else {
            menu(ui, self.label, &plain(current), offer);
        }
        picked
    }
}
