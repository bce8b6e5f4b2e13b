//! `raywave list`.

use anyhow::Result;
use serde::Serialize;

use super::output::print_result;
use crate::homework::{Exercise, exercise_names};
use crate::scene::{self, View, presets};

#[derive(Serialize)]
struct Entry {
    name: &'static str,
    kind: &'static str,
    view: View,
    description: String,
}

pub fn run(json: bool) -> Result<()> {
    let mut entries = Vec::new();
    for preset in presets::all() {
        let description = preset.document.scene().description.clone();
        entries.push(Entry { name: preset.name, kind: "preset", view: preset.view(), description });
    }
    for name in presets::lesson_names() {
        let opened = scene::open(name.as_ref(), &[])?;
        let description = opened.lesson.map(|lesson| lesson.description).unwrap_or_default();
        entries.push(Entry {
            name,
            kind: "lesson",
            view: opened.document.scene().view,
            description,
        });
    }
    for (name, exercise) in exercise_names().filter_map(|name| Some((name, Exercise::named(name)?)))
    {
        let view = exercise.first_scene()?.scene().view;
        entries.push(Entry { name, kind: "exercise", view, description: exercise.description });
    }
    let width = entries.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
    let line = |Entry { name, kind, view, description }: &Entry| {
        format!("{name:width$}  {kind:8}  {:5}  {description}\n", view.word())
    };
    print_result(json, &entries, || entries.iter().map(line).collect())
}
