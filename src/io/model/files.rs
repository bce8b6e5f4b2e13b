//! The files that a model is read from: its own, and the buffers, materials and textures that it names.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use crate::io::input::Inputs;
use crate::io::{self};

const MAX_FILE_BYTES: u64 = 2 << 30;

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let (mut file, mut bytes) = (io::open(path)?, Vec::new());
    ensure!(file.metadata()?.len() <= MAX_FILE_BYTES, "it is larger than the limit of 2 GiB");
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Finds a file that a model names. Models travel, and their names for files often carry the
/// folders of another machine, so it may also lie right beside the model.
pub fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let bare = name.rsplit(['/', '\\']).next()?;
    [name, bare].into_iter().map(|name| io::locate(folder, name)).find(|path| path.is_file())
}

/// The SHA-256 of each file that a model names and needs, by its path.
#[derive(Clone, Debug, Default)]
pub struct Companions(pub BTreeMap<PathBuf, String>);

impl Companions {
    pub fn read(&mut self, folder: &Path, name: &str) -> Result<Vec<u8>> {
        let path = find(folder, name).with_context(|| {
            // The window shows it as soon as it is put there.
            Inputs::note(&io::locate(folder, name));
            "it is missing; put it beside the model"
        })?;
        self.read_at(&path)
    }

    pub fn read_at(&mut self, path: &Path) -> Result<Vec<u8>> {
        let bytes = read_bytes(path)?;
        self.0.insert(path.into(), io::sha256(&bytes));
        Ok(bytes)
    }
}

/// A part of some bytes that others share.
#[derive(Clone, Default)]
pub struct Bytes {
    whole: Rc<Vec<u8>>,
    range: Range<usize>,
}

impl Bytes {
    pub fn part(&self, offset: usize, length: usize) -> Option<Self> {
        self.get(offset..)?.get(..length)?;
        let start = self.range.start + offset;
        Some(Self { whole: self.whole.clone(), range: start..start + length })
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(whole: Vec<u8>) -> Self {
        Self { range: 0..whole.len(), whole: whole.into() }
    }
}

impl std::ops::Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.whole[self.range.clone()]
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}
