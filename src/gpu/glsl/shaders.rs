//! Where shader files come from: the user's folder, then the scene's own, then the built-in ones.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use include_dir::{Dir, include_dir};

use super::source::ProgramKey;
use crate::io::{entries, extension, locate, read_text, sha256};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/glsl");

static HASHES: &str = include_str!("../../../assets/shader-hashes.txt");

/// Texts by names such as `lib/phong.glsl`.
pub type Files = BTreeMap<String, String>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shaders {
    pub folder: Option<PathBuf>,
    /// The folder's files as they were when read, but for unedited copies of built-in ones.
    pub files: Files,
    own: Files,
    /// Whether the user's files are compiled as for marking (see `exact_maths.rs`).
    pub has_exact_maths: bool,
}

fn built_in_text(name: &str) -> Option<&'static str> {
    BUILT_IN.get_file(name)?.contents_utf8()
}

fn shaders_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    entries(folder).into_iter().filter(|path| path.is_file() && Shaders::is_shader(path))
}

impl Shaders {
    /// The names and texts of `glsl` and `glsl/lib`.
    pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
        let files = BUILT_IN.files().chain(BUILT_IN.dirs().flat_map(Dir::files));
        files.filter_map(|file| file.path().to_str().zip(file.contents_utf8()))
    }

    /// A file's line in `assets/shader-hashes.txt`. What editors do to line ends makes no difference.
    pub fn fingerprint(name: &str, text: &str) -> String {
        let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
        let tidy: String = lines.flat_map(|line| [line, "\n"]).collect();
        format!("{:.16} {name}", sha256(tidy.as_bytes()))
    }

    /// Whether `text` is the built-in file as this release or an earlier one wrote it.
    pub fn is_unedited(name: &str, text: &str) -> bool {
        let theirs = Self::fingerprint(name, text);
        built_in_text(name).is_some_and(|ours| {
            Self::fingerprint(name, ours) == theirs || HASHES.lines().any(|line| line == theirs)
        })
    }

    pub fn is_shader(name: &Path) -> bool {
        matches!(extension(name).as_deref(), Some("glsl" | "frag" | "vert"))
    }

    /// Whether any shader file lies in `folder` or its `lib`.
    pub fn are_in(folder: &Path) -> bool {
        shaders_in(folder).chain(shaders_in(&locate(folder, "lib"))).next().is_some()
    }

    /// Every shader file that lies where one is looked for, edited or not.
    pub fn read_folder(folder: &Path) -> Result<Files> {
        ensure!(folder.is_dir(), "there is no shader folder {}", folder.display());
        let mistakes = BUILT_IN.get_dir("mistakes").into_iter().flat_map(Dir::dirs);
        let mistakes = mistakes.map(|dir| dir.path().to_string_lossy() + "/");
        let mut files = Files::new();
        for place in ["".into(), "lib/".into()].into_iter().chain(mistakes) {
            for path in shaders_in(&locate(folder, &place)) {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                files.insert(format!("{place}{name}"), read_text(&path)?);
            }
        }
        Ok(files)
    }

    pub fn from_folder(folder: Option<PathBuf>) -> Result<Self> {
        let Some(folder) = folder else { return Ok(Self::default()) };
        let files = Self::read_folder(&folder)?;
        check_names(&folder, &files)?;
        Ok(Self::from_files(Some(folder), files))
    }

    /// `folder` is only what errors call them by.
    pub fn from_files(folder: Option<PathBuf>, mut files: Files) -> Self {
        files.retain(|name, text| !Self::is_unedited(name, text));
        Self { folder, files, ..Self::default() }
    }

    pub fn nearest_name(name: &str) -> &'static str {
        crate::core::nearest(name, Self::built_in().map(|(name, _)| name)).unwrap_or_default()
    }

    /// The built-in file that `name` is, in any place or letter case.
    pub fn rightful_name(name: &str) -> Option<&'static str> {
        let bare = |name: &str| name.rsplit('/').next().unwrap_or_default().to_lowercase();
        Self::built_in().map(|(right, _)| right).find(|right| bare(right) == bare(name))
    }

    /// With a scene's own files under the folder's.
    pub(crate) fn over(&self, own: &Files) -> Self {
        Self { own: own.clone(), ..self.clone() }
    }

    pub(crate) fn replaces(&self, name: &str) -> bool {
        self.files.contains_key(name) || self.own.contains_key(name)
    }

    /// The name to report for `name`, its text, and whether that is the user's own.
    pub(crate) fn read(&self, name: &str, key: &ProgramKey) -> Result<(String, &str, bool)> {
        let stand_ins = name.strip_prefix("lib/").into_iter().flat_map(|file| {
            key.mistakes.iter().map(move |mistake| format!("mistakes/{mistake}/{file}"))
        });
        for name in stand_ins.chain([name.to_owned()]) {
            if let Some((folder, text)) = self.folder.as_ref().zip(self.files.get(&name)) {
                return Ok((folder.join(&name).display().to_string(), text, true));
            }
            if let Some(text) = self.own.get(&name) {
                return Ok((format!("the scene's {name}"), text, true));
            }
            if let Some(text) = built_in_text(&name) {
                return Ok((format!("glsl/{name}"), text, false));
            }
        }
        bail!(
            "there is no shader file \"{name}\"; names count from the top of the shader folder, as in \"lib/sphere.glsl\""
        )
    }
}

/// Those that replace a built-in file, or that another of them names in quotes.
pub fn in_use(files: &Files) -> Files {
    let mut used = files.clone();
    used.retain(|name, _| {
        built_in_text(name).is_some()
            || files.values().any(|text| text.replace('\\', "/").contains(&format!("\"{name}\"")))
    });
    used
}

/// A file in the wrong place or letter case would be passed over, and the built-in one drawn.
fn check_names(folder: &Path, files: &Files) -> Result<()> {
    for name in files.keys().filter(|name| built_in_text(name).is_none()) {
        if let Some(right) = Shaders::rightful_name(name) {
            bail!(
                "{} belongs at {}; move or remove it",
                folder.join(name).display(),
                folder.join(right).display()
            );
        }
    }
    ensure!(
        files.keys().any(|name| built_in_text(name).is_some()),
        "no file in {} has a built-in shader's name, such as lib/phong.glsl",
        folder.display()
    );
    Ok(())
}
