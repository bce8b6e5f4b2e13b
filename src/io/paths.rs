//! Paths and folders.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::core::{HostPath, host};

/// The extension in lower case.
pub fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn cannot(verb: &str, path: &Path) -> String {
    format!("cannot {verb} {}", path.display())
}

pub fn make_folder(folder: &Path) -> Result<()> {
    host().make_folder(folder).with_context(|| cannot("make the folder", folder))
}

/// What a folder holds, in order, but for what editors and archivers hide there.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let is_shown = |name: &str| !name.starts_with('.') && name != "__MACOSX";
    let names = host().list(folder).into_iter().filter(|name| is_shown(&name.to_string_lossy()));
    let mut paths: Vec<_> = names.map(|name| folder.join(name)).collect();
    paths.sort();
    paths
}

/// The way from `folder` to `path`, with the slashes that every system reads.
pub fn relative(path: &Path, folder: &Path) -> Result<String> {
    let folder = folder.canonical().with_context(|| cannot("open the folder", folder))?;
    let path = path.canonical().unwrap_or_else(|_| path.into());
    let way = pathdiff::diff_paths(&path, folder).unwrap_or(path);
    let text = way.to_string_lossy();
    Ok(if way.is_relative() { text.replace(std::path::MAIN_SEPARATOR, "/") } else { text.into() })
}

/// In hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    <sha2::Sha256 as sha2::Digest>::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
