//! The built-in scenes and lessons: the files of `assets`, embedded in the binary.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::document::Document;
use super::load::load;
use super::view::View;
use crate::core::fold;

static PRESETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/presets");
static LESSONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/lessons");

fn names_in(folder: &'static Dir) -> impl Iterator<Item = &'static str> {
    folder.files().filter_map(|file| file.path().file_stem()?.to_str())
}

pub fn lesson_names() -> impl Iterator<Item = &'static str> {
    names_in(&LESSONS)
}

pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    names_in(&PRESETS).chain(lesson_names())
}

/// "preset" or "lesson", and its text.
pub fn text(name: &str) -> Option<(&'static str, &'static str)> {
    [("preset", &PRESETS), ("lesson", &LESSONS)].into_iter().find_map(|(kind, folder)| {
        Some((kind, folder.get_file(format!("{name}.toml"))?.contents_utf8()?))
    })
}

pub fn is_built_in(source: &Path) -> bool {
    text(&fold(&source.to_string_lossy())).is_some()
}

pub struct Preset {
    pub name: &'static str,
    pub document: Document,
}

impl Preset {
    pub fn view(&self) -> View {
        self.document.scene().view
    }
}

/// Every preset, view by view: the view's own first, and its tutorial last.
pub fn all() -> Vec<Preset> {
    let load = |name: &'static str| Preset {
        name,
        document: load(name.as_ref(), &[]).expect("presets are valid"),
    };
    let mut presets: Vec<_> = names_in(&PRESETS).map(load).collect();
    presets.sort_by_key(|preset| {
        let (view, name) = (preset.view(), preset.name);
        (view, name != view.word(), name.starts_with("tutorial"), name)
    });
    presets
}
