//! A file is written under a hidden name and then renamed, so that it appears whole or not at all.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use anyhow::{Result, ensure};
use tempfile::NamedTempFile;

use crate::core::NewFile;
use crate::gpu::exit_at_once;
use crate::io::folder_of;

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
    exit_at_once(status)
}

/// A hidden file beside the one that it is to become. Dropping it removes it.
pub struct PendingFile {
    pub hidden: NamedTempFile,
    path: PathBuf,
}

impl PendingFile {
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
        Ok(Self { hidden: file, path: path.into() })
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.hidden.as_file().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.hidden.as_file().flush()
    }
}

impl NewFile for PendingFile {
    fn commit(self: Box<Self>, may_replace: bool) -> Result<()> {
        self.hidden.as_file().sync_all()?;
        let persist =
            if may_replace { NamedTempFile::persist } else { NamedTempFile::persist_noclobber };
        persist(self.hidden, self.path)?;
        Ok(())
    }
}
