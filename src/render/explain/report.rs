//! An explanation in words, line by line. The terminal and the inspector's card print the same lines.

use super::explanation::{Detail, Explanation};
use super::lines::{Line, Section, section, vector_line};
use crate::core::tex::plain;
use crate::render::phong::describe_fragment;
use crate::render::trace::describe_rays;
use crate::render::wave::describe_step;
use crate::scene::{Inspect, Scene};

pub fn title(explanation: &Explanation, scene: &Scene) -> String {
    let [x, y] = explanation.place;
    let of =
        scene.show.pixels.map_or(String::new(), |[columns, rows]| format!(" of {columns}×{rows}"));
    let side = of + explanation.side.map_or("", |side| [" (A)", " (B)"][side]);
    let on = match &explanation.detail {
        Detail::Trace(tree) => tree.rays.first().and_then(|ray| ray.target(scene)),
        _ => explanation.object().map(|index| scene.object_name(index)),
    };
    let on = on.unwrap_or("background".into());
    match &explanation.detail {
        Detail::Phong(_) | Detail::Trace(_) => format!("Pixel {x},{y}{side}: {on}"),
        Detail::Wave(cell) => {
            format!("Cell {},{}{side} at step {}", cell.cell[0], cell.cell[1], cell.step)
        }
    }
}

/// `scene` is the explained side's. With `focus`, only its light and its bounces are spelled out.
pub fn sections(explanation: &Explanation, scene: &Scene, focus: Option<&Inspect>) -> Vec<Section> {
    let mut sections = match &explanation.detail {
        Detail::Phong(surface) => describe_fragment(surface, scene, focus),
        Detail::Trace(tree) => describe_rays(tree, scene, focus),
        Detail::Wave(cell) => describe_step(cell, focus.is_none()),
    };
    if let Some(shown) = &explanation.shown {
        sections
            .insert(0, section("What the picture shows", [vector_line(shown.what, shown.value)]));
    }
    sections.push(section(
        "Marked in the shader",
        explanation.marked.iter().map(|(name, value)| vector_line(name, *value)),
    ));
    sections.retain(|section| !section.lines.is_empty());
    sections
}

/// The whole explanation, for a terminal.
pub fn text(explanation: &Explanation, scene: &Scene) -> String {
    let mut text = title(explanation, scene) + "\n";
    if explanation.samples > 1 && !matches!(explanation.detail, Detail::Wave(_)) {
        text += &format!(
            "This is the pixel's centre, as `render --samples 1` draws it; the scene averages {}.\n",
            explanation.samples
        );
    }
    let sections = sections(explanation, scene, None);
    let label =
        |line: &Line| format!("{}{}", "  ".repeat(line.indent as usize), plain(&line.label));
    let width = sections
        .iter()
        .flat_map(|section| &section.lines)
        .map(|line| label(line).chars().count())
        .max()
        .unwrap_or(0);
    for section in &sections {
        text += &format!("\n{}\n", plain(&section.title));
        for line in &section.lines {
            text += format!("  {:width$}  {:>10}   {}", label(line), line.value, plain(&line.note))
                .trim_end();
            text.push('\n');
        }
    }
    text
}
