//! All that raywave asks of the system: a clock, background jobs and files. `platform` provides them,
//! and `clippy.toml` keeps the other layers from going round it.

use std::any::Any;
use std::io::{
    Read, Seek, Write, {self},
};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::vector::Size;

/// Whether this is the build for a web page.
pub const IN_BROWSER: bool = cfg!(target_family = "wasm");

pub fn host() -> &'static dyn Host {
    crate::HOST
}

pub trait Host: Sync {
    /// Counts from some moment before the first call.
    fn now(&self) -> Duration;
    fn date(&self) -> SystemTime;
    fn spawn(&self, job: Box<dyn FnOnce() + Send>);

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>>;
    fn metadata(&self, path: &Path) -> io::Result<Metadata>;
    /// Whether anything has this name, even a link that leads nowhere.
    fn is_taken(&self, path: &Path) -> bool;
    /// The names in a folder; none if it cannot be read.
    fn list(&self, folder: &Path) -> Vec<std::ffi::OsString>;
    fn absolute(&self, path: &Path) -> io::Result<PathBuf>;
    /// Absolute, and with links followed. It fails if nothing is there.
    fn canonical(&self, path: &Path) -> io::Result<PathBuf>;

    fn create(&self, path: &Path) -> Result<Box<dyn NewFile>>;
    /// The file takes rows of 8-bit RGB, and holds them as an MP4 video.
    fn create_mp4(&self, path: &Path, size: Size, fps: f64) -> Result<Box<dyn NewFile>>;
    fn make_folder(&self, folder: &Path) -> io::Result<()>;
    /// Removes a file, or a folder with all that it holds.
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// Claims a folder until the result is dropped or the process ends. `None` if another has it.
    fn lock(&self, folder: &Path) -> Option<Lock>;
    /// Where unsaved edits are kept.
    fn state_folder(&self) -> Result<PathBuf>;
}

pub type Lock = Box<dyn Any>;

pub trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

#[derive(Clone, Copy)]
pub struct Metadata {
    pub is_file: bool,
    pub is_folder: bool,
    pub length: u64,
    pub modified: Option<SystemTime>,
}

/// A file that appears whole or not at all. Dropping it leaves nothing behind.
pub trait NewFile: Write + Send {
    /// Without `may_replace`, this fails if a file has the name already.
    fn commit(self: Box<Self>, may_replace: bool) -> Result<()>;
}

/// The questions about a path that `std` would put to the disk.
pub trait HostPath {
    fn is_present(&self) -> bool;
    fn names_file(&self) -> bool;
    fn names_folder(&self) -> bool;
    fn canonical(&self) -> io::Result<PathBuf>;
}

impl HostPath for Path {
    fn is_present(&self) -> bool {
        host().metadata(self).is_ok()
    }

    fn names_file(&self) -> bool {
        host().metadata(self).is_ok_and(|about| about.is_file)
    }

    fn names_folder(&self) -> bool {
        host().metadata(self).is_ok_and(|about| about.is_folder)
    }

    fn canonical(&self) -> io::Result<PathBuf> {
        host().canonical(self)
    }
}
