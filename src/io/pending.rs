//! Files that appear whole or not at all.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::paths::{cannot, folder_of};

/// The files that are being written, for an interrupt to remove.
static OPEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Other programs that write to them, and could make one anew once it is removed.
static WRITERS: Mutex<Vec<Weak<Mutex<Child>>>> = Mutex::new(Vec::new());

pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn adopt(writer: Child) -> Arc<Mutex<Child>> {
    let writer = Arc::new(Mutex::new(writer));
    locked(&WRITERS).push(Arc::downgrade(&writer));
    writer
}

pub fn stop(writer: &Mutex<Child>) {
    let mut writer = locked(writer);
    let _ = (writer.kill(), writer.wait());
}

/// Ends the process and leaves no unfinished file behind. The lock keeps another from being started.
pub fn abandon_files_and_exit(status: i32) -> ! {
    let files = locked(&OPEN);
    locked(&WRITERS).iter().filter_map(Weak::upgrade).for_each(|writer| stop(&writer));
    files.iter().for_each(|path| drop(std::fs::remove_file(path)));
    std::process::exit(status)
}

/// A hidden file beside the one that it is to become. Dropping it removes it.
pub struct Pending(pub NamedTempFile);

impl Pending {
    pub fn beside(path: &Path) -> Result<Self> {
        let folder = folder_of(path);
        ensure!(folder.is_dir(), "there is no folder {}; make it first", folder.display());
        ensure!(!path.is_dir(), "it is a folder; give a file's name");
        let mut files = locked(&OPEN);
        // `File::create_new` gives the usual permissions, where a temporary file would be private.
        let file = tempfile::Builder::new()
            .prefix(".raywave-")
            .make_in(folder, |path| File::create_new(path))?;
        files.retain(|path| path.exists());
        files.push(file.path().into());
        Ok(Self(file))
    }

    fn filled(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        let pending = Self::beside(path)?;
        let mut file = BufWriter::new(pending.0.as_file());
        write(&mut file)?;
        file.into_inner().map_err(|error| error.into_error())?.sync_all()?;
        Ok(pending)
    }
}

/// Fails now if `path` could not be written later, so that no long render is wasted.
pub fn check_writable(path: &Path) -> Result<()> {
    Pending::beside(path).map(drop).with_context(|| cannot("write", path))
}

/// Replaces `path` only once its new contents are complete.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let written = Pending::filled(path, write).and_then(|pending| Ok(pending.0.persist(path)?));
    written.map(drop).with_context(|| cannot("write", path))
}

pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically(path, |file| Ok(file.write_all(bytes)?))
}

/// The same, but it fails if there is a file at `path`.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    let pending = Pending::filled(path, |file| Ok(file.write_all(bytes)?));
    pending
        .and_then(|pending| Ok(pending.0.persist_noclobber(path)?))
        .map(drop)
        .with_context(|| cannot("write", path))
}
