//! The clock, threads and files of Windows, macOS and Linux.

use std::fs::{
    File, TryLockError, {self},
};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};

use super::ffmpeg::Ffmpeg;
use super::pending_file::PendingFile;
use crate::core::{Host, Lock, Metadata, NewFile, ReadSeek, Size};

pub struct System;

impl Host for System {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn date(&self) -> SystemTime {
        SystemTime::now()
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        std::thread::spawn(job);
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        Ok(Box::new(File::open(path)?))
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let about = path.metadata()?;
        Ok(Metadata {
            is_file: about.is_file(),
            is_folder: about.is_dir(),
            length: about.len(),
            modified: about.modified().ok(),
        })
    }

    fn is_taken(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }

    fn list(&self, folder: &Path) -> Vec<std::ffi::OsString> {
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        std::path::absolute(path)
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    fn create(&self, path: &Path) -> Result<Box<dyn NewFile>> {
        Ok(Box::new(PendingFile::beside(path)?))
    }

    fn create_mp4(&self, path: &Path, size: Size, fps: f64) -> Result<Box<dyn NewFile>> {
        Ok(Box::new(Ffmpeg::start(path, size, fps)?))
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }
    }

    fn lock(&self, folder: &Path) -> Option<Lock> {
        let file =
            File::options().create(true).append(true).read(true).open(folder.join("lock")).ok()?;
        // Some network drives have no locks.
        (!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then(|| Box::new(file) as Lock)
    }

    fn state_folder(&self) -> Result<PathBuf> {
        // Only Linux has a folder for state.
        let state = dirs::state_dir().or_else(dirs::data_local_dir);
        Ok(state.context("there is no home folder; set HOME")?.join("raywave"))
    }
}
