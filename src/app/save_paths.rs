//! Where the window's saves and screenshots go when the user has not said.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::view_state::OpenScene;
use crate::io;

/// `NAME-001.EXTENSION` in `folder`, or the first later number that is free.
fn fresh(folder: &Path, name: &str, extension: &str) -> PathBuf {
    (1..)
        .map(|number| folder.join(format!("{name}-{number:03}.{extension}")))
        .find(|path| path.symlink_metadata().is_err())
        .expect("some number is free")
}

fn stem(opened_scene: &OpenScene) -> String {
    opened_scene.source.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// For a screenshot or a table, in the working folder.
pub fn export_path(opened_scene: &OpenScene, suffix: &str, extension: &str) -> PathBuf {
    fresh(Path::new(""), &format!("raywave-{}{suffix}", stem(opened_scene)), extension)
}

/// The sheet's own file, if it holds just what raywave would write for the scene as opened.
/// Anything else has comments, a `base` or newer changes to lose, so the save goes beside it.
pub fn safe_place_for(opened_scene: &OpenScene) -> PathBuf {
    let is_scene = io::extension(&opened_scene.source).as_deref() == Some("toml");
    let texts = (
        io::read_text(&opened_scene.source),
        opened_scene.opened.to_toml(io::folder_of(&opened_scene.source)),
    );
    match texts {
        (Ok(on_disk), Ok(ours)) if is_scene && on_disk == ours => opened_scene.source.clone(),
        _ => fresh(
            opened_scene.source.parent().unwrap_or(Path::new("")),
            &stem(opened_scene),
            "toml",
        ),
    }
}

/// The notice of a save, with the whole path, since a window shows no working folder.
pub fn saved(path: &Path) -> Result<String> {
    Ok(format!("Saved {}", std::path::absolute(path)?.display()))
}
