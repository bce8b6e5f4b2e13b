//! The built-in scenes: the files of `assets/presets`, embedded in the binary.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::{Document, View};

static PRESETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/presets");

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    PRESETS.files().filter_map(|file| file.path().file_stem()?.to_str())
}

pub(super) fn text(name: &str) -> Option<&'static str> {
    PRESETS.get_file(format!("{name}.toml"))?.contents_utf8()
}

pub fn is_preset(source: &Path) -> bool {
    names().any(|name| source == Path::new(name))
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
        document: super::load(name.as_ref(), &[]).expect("presets are valid"),
    };
    let mut presets: Vec<_> = names().map(load).collect();
    presets.sort_by_key(|preset| {
        let (view, name) = (preset.view(), preset.name);
        (view, name != view.word(), name.starts_with("tutorial"), name)
    });
    presets
}
