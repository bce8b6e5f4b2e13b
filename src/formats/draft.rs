//! Files that appear whole or not at all.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::{cannot, folder_of};

/// The drafts that are being written, for an interrupt to remove.
static OPEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Other programs that write to them, and could make one anew once it is removed.
static WRITERS: Mutex<Vec<Weak<Mutex<Child>>>> = Mutex::new(Vec::new());

pub(super) fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn adopt(writer: Child) -> Arc<Mutex<Child>> {
    let writer = Arc::new(Mutex::new(writer));
    locked(&WRITERS).push(Arc::downgrade(&writer));
    writer
}

pub(super) fn stop(writer: &Mutex<Child>) {
    let mut writer = locked(writer);
    let _ = (writer.kill(), writer.wait());
}

/// Ends the process and leaves no draft behind. The lock keeps another from being started.
pub fn abandon_drafts_and_exit(status: i32) -> ! {
    let drafts = locked(&OPEN);
    locked(&WRITERS).iter().filter_map(Weak::upgrade).for_each(|writer| stop(&writer));
    drafts.iter().for_each(|path| drop(std::fs::remove_file(path)));
    std::process::exit(status)
}

/// A hidden file beside the one that it is to become. Dropping it removes it.
pub(super) struct Draft(pub NamedTempFile);

impl Draft {
    pub fn beside(path: &Path) -> Result<Self> {
        let folder = folder_of(path);
        ensure!(folder.is_dir(), "there is no folder {}; make it first", folder.display());
        ensure!(!path.is_dir(), "it is a folder; give a file's name");
        let mut drafts = locked(&OPEN);
        // `File::create_new` gives the usual permissions, where a temporary file would be private.
        let file = tempfile::Builder::new()
            .prefix(".raywave-")
            .make_in(folder, |path| File::create_new(path))?;
        drafts.retain(|path| path.exists());
        drafts.push(file.path().into());
        Ok(Self(file))
    }

    fn filled(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        let draft = Self::beside(path)?;
        let mut file = BufWriter::new(draft.0.as_file());
        write(&mut file)?;
        file.into_inner().map_err(|error| error.into_error())?.sync_all()?;
        Ok(draft)
    }
}

/// Fails now if `path` could not be written later, so that no long render is wasted.
pub fn check_writable(path: &Path) -> Result<()> {
    Draft::beside(path).map(drop).with_context(|| cannot("write", path))
}

/// Replaces `path` only once its new contents are complete.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let written = Draft::filled(path, write).and_then(|draft| Ok(draft.0.persist(path)?));
    written.map(drop).with_context(|| cannot("write", path))
}

pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically(path, |file| Ok(file.write_all(bytes)?))
}

/// The same, but it fails if there is a file at `path`.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = Draft::filled(path, |file| Ok(file.write_all(bytes)?));
    draft
        .and_then(|draft| Ok(draft.0.persist_noclobber(path)?))
        .map(drop)
        .with_context(|| cannot("write", path))
}
