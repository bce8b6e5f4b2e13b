//! Files and colours: PNG, NPY, comparison, and safe reading and writing. No GL here.

mod array;
pub mod color;
mod compare;
mod input;
mod movie;
mod pending;
mod picture;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use array::Array;
pub use compare::{Comparison, compare};
pub use input::{Inputs, check_toml_size, locate, open, read_text};
pub use movie::Movie;
pub use pending::{
    abandon_files_and_exit, check_writable, write_atomically, write_bytes, write_new,
};
pub use picture::Picture;

/// The extension in lower case.
pub fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn cannot(verb: &str, path: &Path) -> String {
    format!("cannot {verb} {}", path.display())
}

pub fn make_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| cannot("make the folder", folder))
}

/// What a folder holds, in order, but for what editors and archivers hide there.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let is_shown = |name: &str| !name.starts_with('.') && name != "__MACOSX";
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries
        .filter(|entry| is_shown(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

/// The way from `folder` to `path`, with the slashes that every system reads.
pub fn relative(path: &Path, folder: &Path) -> Result<String> {
    let folder = folder.canonicalize().with_context(|| cannot("open the folder", folder))?;
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let way = pathdiff::diff_paths(&path, folder).unwrap_or(path);
    let text = way.to_string_lossy();
    Ok(if way.is_relative() { text.replace(std::path::MAIN_SEPARATOR, "/") } else { text.into() })
}

/// In hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    <sha2::Sha256 as sha2::Digest>::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A number to at least three figures, with no trailing zeros.
pub fn short(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        size if (1e-3..1e5).contains(&size) => {
            let decimals = (2.0 - size.log10().floor()).max(0.0) as usize;
            format!("{number:.decimals$}").parse::<f64>().unwrap_or(number).to_string()
        }
        _ => format!("{number:.2e}"),
    }
}
