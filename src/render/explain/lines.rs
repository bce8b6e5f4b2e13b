//! The lines that an explanation is written in.

use super::records::Triple;

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub indent: u32,
    pub label: String,
    /// Numbers, in columns.
    pub value: String,
    /// Where they came from.
    pub note: String,
    /// The value as a colour.
    pub swatch: Option<Triple>,
    /// The ray that the line is about.
    pub ray: Option<usize>,
}

/// Lines under a heading.
pub struct Section {
    pub title: String,
    pub lines: Vec<Line>,
}

pub fn section(title: impl Into<String>, lines: impl IntoIterator<Item = Line>) -> Section {
    Section { title: title.into(), lines: lines.into_iter().collect() }
}

/// Three decimals, and never "-0.000".
pub fn fixed(number: f64) -> String {
    if number.abs() < 1000.0 {
        format!("{:.3}", (number * 1000.0).round() / 1000.0 + 0.0)
    } else {
        format!("{number:.1e}")
    }
}

pub fn numbers_line(label: &str, value: &[f64], note: impl Into<String>) -> Line {
    let columns = Vec::from_iter(value.iter().map(|&part| format!("{:>6}", fixed(part))));
    Line { label: label.into(), value: columns.join(" "), note: note.into(), ..Line::default() }
}

pub fn vector_line(label: &str, value: Triple) -> Line {
    numbers_line(label, &value, "")
}

pub fn color_line(label: &str, value: Triple, note: impl Into<String>) -> Line {
    Line { swatch: Some(value), note: note.into(), ..vector_line(label, value) }
}

pub fn number_line(label: &str, value: f64, note: impl Into<String>) -> Line {
    Line { label: label.into(), value: figures(value), note: note.into(), ..Line::default() }
}

/// Enough figures to see one wave step's change.
pub fn figures(number: f64) -> String {
    if number == 0.0 || (1e-3..1e4).contains(&number.abs()) {
        format!("{number:.5}")
    } else {
        format!("{number:.3e}")
    }
}
