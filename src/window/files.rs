//! Where the window's saves and screenshots go when the user has not said.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::desk::Sheet;
use crate::formats;

/// `NAME-001.EXTENSION` in `folder`, or the first later number that is free.
fn fresh(folder: &Path, name: &str, extension: &str) -> PathBuf {
    (1..)
        .map(|number| folder.join(format!("{name}-{number:03}.{extension}")))
        .find(|path| path.symlink_metadata().is_err())
        .expect("some number is free")
}

fn stem(sheet: &Sheet) -> String {
    sheet.source.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// For a screenshot or a table, in the working folder.
pub fn export_path(sheet: &Sheet, suffix: &str, extension: &str) -> PathBuf {
    fresh(Path::new(""), &format!("raywave-{}{suffix}", stem(sheet)), extension)
}

/// The sheet's own file, if it holds just what raywave would write for the scene as opened.
/// Anything else has comments, a `base` or newer changes to lose, so the save goes beside it.
pub fn safe_place_for(sheet: &Sheet) -> PathBuf {
    let is_scene = formats::extension(&sheet.source).as_deref() == Some("toml");
    let texts = (
        formats::read_text(&sheet.source),
        sheet.opened.to_toml(formats::folder_of(&sheet.source)),
    );
    match texts {
        (Ok(on_disk), Ok(ours)) if is_scene && on_disk == ours => sheet.source.clone(),
        _ => fresh(sheet.source.parent().unwrap_or(Path::new("")), &stem(sheet), "toml"),
    }
}

/// The notice of a save, with the whole path, since a window shows no working folder.
pub fn saved(path: &Path) -> Result<String> {
    Ok(format!("Saved {}", std::path::absolute(path)?.display()))
}
