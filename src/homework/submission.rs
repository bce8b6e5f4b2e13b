//! One student's work, whether it came as a folder, an archive or a loose shader.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::archive::{is_archive, unpack};
use super::class::submissions_in;
use super::task::{Label, Task, is_named_like};
use crate::core::HostPath;
use crate::gpu::{Shaders, built_in_shaders, in_use, is_shader, rightful_name};
use crate::io;

pub struct Submission {
    /// A folder, or one shader.
    path: PathBuf,
    /// Where an archive was unpacked.
    scratch: Option<TempDir>,
}

impl Submission {
    pub fn open(path: &Path) -> Result<Self> {
        if path.names_folder() || is_shader(path) {
            return Ok(Self { path: path.into(), scratch: None });
        }
        ensure!(is_archive(path), "it is not a folder, an archive or a shader");
        let scratch =
            tempfile::tempdir().context("there is no temporary folder to unpack it in")?;
        unpack(path, scratch.path(), false)?;
        let mut found = submissions_in(scratch.path());
        found.retain(|inner| is_shader(inner) || Shaders::are_in(inner));
        match &found[..] {
            [] => bail!("there are no shaders in it"),
            [only] => Ok(Self { path: only.clone(), scratch: Some(scratch) }),
            [first, ..] if first == scratch.path() => {
                Ok(Self { path: first.clone(), scratch: Some(scratch) })
            }
            _ => bail!("it holds {} pieces of work; unpack it, and check that folder", found.len()),
        }
    }

    pub fn label(&self) -> Result<Option<Label>> {
        if self.path.names_folder() {
            Label::of_folder(&self.path)
        } else {
            Ok(Label::for_shader(&self.path))
        }
    }

    /// A message with the archive's name for the place where it was unpacked.
    pub fn in_own_terms(&self, message: &str, name: &str) -> String {
        self.scratch.as_ref().map_or(message.into(), |scratch| {
            message.replace(&*scratch.path().to_string_lossy(), name)
        })
    }

    /// Its shaders, if it has every file of the task.
    pub fn shaders(&self, task: &Task) -> Result<Shaders> {
        if self.path.names_folder() {
            ensure!(Shaders::are_in(&self.path), "there are no shaders in it");
            let mut files = Shaders::read_folder(&self.path)?;
            // Course sites drop the `lib` folder. Only two files for one place are ambiguous.
            let used = in_use(&files);
            let strays = files.keys().filter(|name| !used.contains_key(*name));
            let moves = strays.filter_map(|name| Some((name.clone(), rightful_name(name)?)));
            for (name, right) in
                Vec::from_iter(moves).into_iter().filter(|(name, right)| name != right)
            {
                ensure!(!files.contains_key(right), "it has both {name} and {right}; remove one");
                let text = files.remove(&name).unwrap_or_default();
                files.insert(right.into(), text);
            }
            if let Some(file) = task.files.iter().find(|file| !files.contains_key(*file)) {
                bail!("{file} is missing");
            }
            ensure!(
                files.keys().any(|name| rightful_name(name).is_some()),
                "no file in it has a built-in shader's name, such as lib/phong.glsl"
            );
            return Ok(Shaders::from_files(Some(self.path.clone()), files));
        }
        let built_in = built_in_shaders().map(|(name, _)| name);
        let candidates: Vec<&str> = if task.files.is_empty() {
            built_in.collect()
        } else {
            task.files.iter().map(String::as_str).collect()
        };
        let like = candidates
            .iter()
            .filter(|file| is_named_like(&self.path, file))
            .max_by_key(|file| file.len());
        let &name = like.with_context(|| match &task.files[..] {
            [file, ..] => format!("{file} is missing: this file's name does not end like it"),
            [] => "its name does not end like any shader's, such as phong.glsl".into(),
        })?;
        if let Some(file) = task.files.iter().find(|file| *file != name) {
            bail!("{file} is missing");
        }
        let (folder, text) = (Some(self.path.clone()), io::read_text(&self.path)?);
        Ok(Shaders::from_files(folder, [(name.into(), text)].into()))
    }
}
