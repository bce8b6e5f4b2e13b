//! Where shader files come from: the user's folder, then the scene's own, then the built-in ones.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::built_in::{
    Migration, built_in_text, is_known_shader, is_shader, is_unedited, nearest_shader,
    rightful_name, shader_folders,
};
use crate::core::HostPath;
use crate::io;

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

pub struct ShaderFile {
    /// What errors call it.
    pub origin: String,
    pub text: String,
    pub is_users: bool,
}

fn shaders_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    io::entries(folder).into_iter().filter(|path| path.names_file() && is_shader(path))
}

impl Shaders {
    /// Whether any shader file lies where one is looked for.
    pub fn are_in(folder: &Path) -> bool {
        shader_folders().any(|place| shaders_in(&io::locate(folder, &place)).next().is_some())
    }

    /// Every such file, edited or not.
    pub fn read_folder(folder: &Path) -> Result<Files> {
        ensure!(folder.names_folder(), "there is no shader folder {}", folder.display());
        let mut files = Files::new();
        for place in shader_folders() {
            for path in shaders_in(&io::locate(folder, &place)) {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                files.insert(format!("{place}{name}"), io::read_text(&path)?);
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
        files.retain(|name, text| !is_unedited(name, text));
        Self { folder, files, ..Self::default() }
    }

    /// With a scene's own files under the folder's. A PNG may carry unedited copies of old ones.
    pub fn over(&self, own: &Files) -> Self {
        let mut own = own.clone();
        own.retain(|name, text| Migration::of(name).is_none() || !is_unedited(name, text));
        Self { own, ..self.clone() }
    }

    pub fn are_built_in(&self) -> bool {
        self.files.is_empty() && self.own.is_empty()
    }

    /// The folder's files that take part in a picture.
    pub fn applied(&self) -> Files {
        let mut files = in_use(&self.files);
        files.retain(|name, _| self.why_not_applied(name, &self.files).is_none());
        files
    }

    /// A sentence for each edited file that is from an earlier release, and no longer fits.
    pub fn not_applied(&self) -> Vec<String> {
        let sentences = self.layers().flat_map(|(files, place)| {
            files.keys().filter_map(move |name| {
                Some(format!(
                    "{} is not applied: {}",
                    place(name),
                    self.why_not_applied(name, files)?
                ))
            })
        });
        sentences.collect()
    }

    fn why_not_applied(&self, name: &str, beside: &Files) -> Option<String> {
        let Migration { to, fits, .. } =
            Migration::of(name).filter(|migration| migration.to != name)?;
        match fits {
            true => beside
                .contains_key(to)
                .then(|| format!("{to} has taken its place. Remove one of the two.")),
            false => Some(format!(
                "its code has moved to {to}, and has changed. Repeat your edit there; `raywave new SOURCE DIR --all-shaders` writes it."
            )),
        }
    }

    /// The folder's files and then the scene's, each with what to call one of them.
    fn layers(&self) -> impl Iterator<Item = (&Files, impl Fn(&str) -> String)> {
        [(&self.files, true), (&self.own, false)].into_iter().map(move |(files, is_folder)| {
            let place = move |name: &str| match self.folder.as_ref().filter(|_| is_folder) {
                Some(folder) => folder.join(name).display().to_string(),
                None => format!("the scene's {name}"),
            };
            (files, place)
        })
    }

    /// A file of one of the `mistakes` stands in for its namesake in `lib`.
    pub fn read(&self, name: &str, mistakes: &[&str]) -> Result<ShaderFile> {
        let stand_ins = name.strip_prefix("lib/").into_iter().flat_map(|file| {
            mistakes.iter().map(move |mistake| format!("mistakes/{mistake}/{file}"))
        });
        for name in stand_ins.chain([name.to_owned()]) {
            for (files, place) in self.layers() {
                let mut stored = [&*name].into_iter().chain(Migration::sources_of(&name));
                if let Some((stored, text)) = stored.find_map(|stored| files.get_key_value(stored))
                {
                    let text = Migration::of(stored)
                        .map_or(text.clone(), |migration| migration.apply(text));
                    return Ok(ShaderFile { origin: place(stored), text, is_users: true });
                }
            }
            if let Some(text) = built_in_text(&name) {
                return Ok(ShaderFile {
                    origin: format!("glsl/{name}"),
                    text: text.into(),
                    is_users: false,
                });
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
        is_known_shader(name)
            || files.values().any(|text| text.replace('\\', "/").contains(&format!("\"{name}\"")))
    });
    used
}

/// For a scene's own files.
pub fn check_replaced_names(own: &Files) -> Result<()> {
    let used = in_use(own);
    let Some(name) = own.keys().find(|name| !used.contains_key(*name)) else { return Ok(()) };
    bail!(
        "[[shaders]] replaces \"{name}\", but there is no such file; did you mean \"{}\"?",
        nearest_shader(name)
    )
}

/// A file in the wrong place or letter case would be passed over, and the built-in one drawn. One that
/// another includes by its own name is a helper, whatever it is called.
fn check_names(folder: &Path, files: &Files) -> Result<()> {
    let used = in_use(files);
    for name in files.keys().filter(|name| !used.contains_key(*name)) {
        if let Some(right) = rightful_name(name) {
            bail!(
                "{} belongs at {}; move or remove it",
                folder.join(name).display(),
                folder.join(right).display()
            );
        }
    }
    ensure!(
        files.keys().any(|name| is_known_shader(name)),
        "no file in {} has a built-in shader's name, such as lib/phong.glsl",
        folder.display()
    );
    Ok(())
}
