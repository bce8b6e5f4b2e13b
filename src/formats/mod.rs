//! Files and colours: PNG, NPY, comparison, and safe reading and writing. No GL here.

mod array;
pub mod color;
mod compare;
mod movie;
mod picture;

use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

pub use array::Array;
pub use compare::{Comparison, compare};
pub use movie::Movie;
pub use picture::Picture;

const MAX_TEXT_BYTES: u64 = 16 << 20;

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

/// Reads a scene or a shader: UTF-8, or whatever a byte order mark says.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| cannot("read", path))?;
    ensure!(
        bytes.len() as u64 <= MAX_TEXT_BYTES,
        "{} is larger than the limit of 16 MiB for a text file",
        path.display()
    );
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn draft_beside(path: &Path) -> Result<tempfile::NamedTempFile> {
    let folder = folder_of(path);
    ensure!(folder.is_dir(), "there is no folder {}; make it first", folder.display());
    ensure!(!path.is_dir(), "it is a folder; give a file's name");
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    Ok(tempfile::Builder::new()
        .prefix(".raywave-")
        .make_in(folder, |path| File::create_new(path))?)
}

/// Fails now if `path` could not be written later, so that no long render is wasted.
pub fn check_writable(path: &Path) -> Result<()> {
    draft_beside(path).map(drop).with_context(|| cannot("write", path))
}

/// Replaces `path` only once its new contents are complete.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let replace = || -> Result<()> {
        let mut draft = BufWriter::new(draft_beside(path)?);
        write(&mut draft)?;
        let draft = draft.into_inner().map_err(|error| error.into_error())?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    replace().with_context(|| cannot("write", path))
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
