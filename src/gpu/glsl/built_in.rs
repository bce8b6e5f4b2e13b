//! The shaders that raywave comes with, and what became of those that earlier releases handed out.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::tokens::tokens;
use crate::core::nearest;
use crate::io;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/glsl");

static HASHES: &str = include_str!("../../../assets/shader-hashes.txt");

static MIGRATIONS: LazyLock<BTreeMap<String, Migration>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/shader-migrations.toml")).expect("it is valid")
});

/// One entry of `assets/shader-migrations.toml`, which explains the fields.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Migration {
    pub to: String,
    #[serde(default)]
    pub fits: bool,
    #[serde(default)]
    rename: BTreeMap<String, String>,
    #[serde(default)]
    append: String,
}

impl Migration {
    pub fn of(name: &str) -> Option<&'static Self> {
        MIGRATIONS.get(name)
    }

    /// The stored names whose text stands for the file `name`.
    pub fn sources_of(name: &str) -> impl Iterator<Item = &str> {
        let fitting =
            MIGRATIONS.iter().filter(move |(_, migration)| migration.fits && migration.to == name);
        fitting.map(|(old, _)| old.as_str())
    }

    /// No line changes its number.
    pub fn apply(&self, text: &str) -> String {
        let (mut migrated, mut done) = (String::new(), 0);
        for (place, word) in tokens(text) {
            let is_in_path = text[place + word.len()..].starts_with(".glsl");
            if let Some(new) = self.rename.get(word).filter(|_| !is_in_path) {
                migrated.extend([&text[done..place], new]);
                done = place + word.len();
            }
        }
        [&migrated, &text[done..], "\n", &self.append].concat()
    }
}

/// Where the code of a file now is.
pub fn current_name(name: &str) -> &str {
    Migration::of(name).map_or(name, |migration| &migration.to)
}

pub fn built_in_text(name: &str) -> Option<&'static str> {
    BUILT_IN.get_file(name)?.contents_utf8()
}

pub fn is_shader(name: &Path) -> bool {
    matches!(io::extension(name).as_deref(), Some("glsl" | "frag" | "vert"))
}

/// The names and texts of `glsl/passes`, `glsl/lib` and `glsl/engine`.
pub fn built_in_shaders() -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = BUILT_IN.dirs().flat_map(Dir::files).filter(|file| is_shader(file.path()));
    files.filter_map(|file| file.path().to_str().zip(file.contents_utf8()))
}

/// Each folder in which a shader may lie, with its slash.
pub fn shader_folders() -> impl Iterator<Item = String> {
    let folders = BUILT_IN.dirs().flat_map(|folder| [folder].into_iter().chain(folder.dirs()));
    folders.map(|folder| format!("{}/", folder.path().display())).chain([String::new()])
}

/// Whether this release or an earlier one has a file of this name.
pub fn is_known_shader(name: &str) -> bool {
    built_in_text(name).is_some() || MIGRATIONS.contains_key(name)
}

/// The known file that `name` is, in any place or letter case.
pub fn rightful_name(name: &str) -> Option<&'static str> {
    let bare = |name: &str| name.rsplit('/').next().unwrap_or_default().to_lowercase();
    let mut known =
        MIGRATIONS.keys().map(String::as_str).chain(built_in_shaders().map(|(right, _)| right));
    let mut current = built_in_shaders().map(|(right, _)| right);
    (known.find(|right| right.eq_ignore_ascii_case(name)))
        .or_else(|| current.find(|right| bare(right) == bare(name)))
}

pub fn nearest_shader(name: &str) -> &'static str {
    nearest(name, built_in_shaders().map(|(name, _)| name)).unwrap_or_default()
}

/// A file's line in `assets/shader-hashes.txt`. What editors do to line ends makes no difference.
pub fn fingerprint(name: &str, text: &str) -> String {
    let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    let tidy: String = lines.flat_map(|line| [line, "\n"]).collect();
    format!("{:.16} {name}", io::sha256(tidy.as_bytes()))
}

/// Whether `text` is the built-in file as this release or an earlier one wrote it.
pub fn is_unedited(name: &str, text: &str) -> bool {
    let theirs = fingerprint(name, text);
    built_in_text(name).is_some_and(|ours| fingerprint(name, ours) == theirs)
        || HASHES.lines().any(|line| line == theirs)
}
