//! `raywave new`: a folder to edit, with a scene, a lesson or an exercise, and its shaders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::exercise::{Exercise, LABEL};
use crate::gpu::Shaders;
use crate::io;
use crate::scene::{
    Document, Edit, key, presets, {self},
};

/// A copy of a PNG that holds water.
pub const WATER: &str = "water.png";

type Contents = BTreeMap<String, Vec<u8>>;

/// Returns the files written, with the one to open first. If any is there already, none is written.
pub fn write_starter(
    source: &Path,
    edits: &[Edit],
    shaders: &Shaders,
    folder: &Path,
) -> Result<Vec<PathBuf>> {
    let mut files = Contents::new();
    let document = match Exercise::named(&source.to_string_lossy()) {
        Some(exercise) => {
            files.extend(exercise.file.clone().zip(exercise.stub().map(Into::into)));
            files.insert(LABEL.into(), exercise.label().into());
            Some(exercise.first_scene()?.with(edits)?)
        }
        None => {
            files.extend(Shaders::built_in().map(|(name, text)| (name.into(), text.into())));
            scene_or_lesson(source, edits, &mut files)?
        }
    };
    files.extend(shaders.files.iter().map(|(name, text)| (name.clone(), text.clone().into())));
    // Paths in the scene count from the folder, which must be there to be counted from.
    io::make_folder(folder)?;
    if let Some(document) = document {
        files.extend(document.loose_arrays()?);
        files.insert("scene.toml".into(), document.to_brief_toml(folder)?.into());
    }

    let mut files: Vec<_> =
        files.into_iter().map(|(name, bytes)| (folder.join(name), bytes)).collect();
    files.sort_by_key(|(path, _)| !path.ends_with("scene.toml") && !path.ends_with("lesson.toml"));
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        bail!("{} is there already, so nothing was written; name another folder", taken.display());
    }
    for (path, bytes) in &files {
        io::make_folder(io::folder_of(path))?;
        io::write_new(path, bytes)?;
    }
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

/// A lesson is added to `files` as it was written, and a scene is returned.
fn scene_or_lesson(
    source: &Path,
    edits: &[Edit],
    files: &mut Contents,
) -> Result<Option<Document>> {
    let opened = scene::open(source, edits)?;
    if opened.lesson.is_some() {
        let Some((_, text)) = presets::text(&source.to_string_lossy().to_lowercase()) else {
            bail!(
                "{} is a lesson of your own, whose paths count from where it lies; copy it instead",
                source.display()
            );
        };
        if !edits.is_empty() {
            bail!(
                "a lesson is written as it is; leave out --set, and change lesson.toml afterwards"
            );
        }
        files.insert("lesson.toml".into(), text.into());
        return Ok(None);
    }
    // A scene file has no place for stirred water.
    if opened.snapshot.is_some_and(|snapshot| !snapshot.water.is_empty()) {
        files.insert(WATER.into(), std::fs::read(source)?);
    }
    // The scene's own shaders become the folder's files, where an editor can get at them.
    let own = &opened.document.scene().shaders;
    let is_inside = |name: &str| {
        Path::new(name).components().all(|part| matches!(part, std::path::Component::Normal(_)))
    };
    for shader in own {
        if !is_inside(&shader.replaces) || !Shaders::is_shader(shader.replaces.as_ref()) {
            bail!(
                "[[shaders]] replaces \"{}\", which is no name of a shader file",
                shader.replaces
            );
        }
        files.insert(shader.replaces.clone(), shader.code.clone().into());
    }
    opened.document.with(&[key!(shaders).to(Vec::new())]).map(Some)
}
