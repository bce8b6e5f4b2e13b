//! Unpacks the shaders and labels of a zip or tar archive. Nothing else in it is needed to mark it.
#![allow(clippy::disallowed_methods, reason = "a class is unpacked only from the command line")]

use std::io::Read;
use std::path::{Component, Path};

use anyhow::{Context, Result, bail, ensure};

use crate::gpu::is_shader;
use crate::io;

const MAX_ENTRIES: usize = 100_000;
const MAX_BYTES_KEPT: u64 = 256 << 20;

/// A tar file can only be read through.
const MAX_BYTES_READ: u64 = 2 << 30;

pub fn is_archive(path: &Path) -> bool {
    matches!(
        io::extension(path).as_deref(),
        Some("zip" | "tar" | "tgz" | "gz" | "7z" | "rar" | "xz" | "bz2" | "zst")
    )
}

struct Unpacker<'a> {
    folder: &'a Path,
    /// Whether it is a whole class's, which holds its students' own archives.
    keeps_all: bool,
    entries: usize,
    bytes: u64,
}

impl Unpacker<'_> {
    fn add(&mut self, name: &str, is_file: bool, contents: impl Read) -> Result<()> {
        self.entries += 1;
        ensure!(self.entries <= MAX_ENTRIES, "it has more than the limit of {MAX_ENTRIES} files");
        // Windows has written archives with its own slashes.
        let name = name.replace('\\', "/");
        let is_inside = Path::new(&name)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        ensure!(is_inside, "its file {name} would lie outside it");
        let path = self.folder.join(&name);
        if !is_file || name.ends_with('/') {
            return io::make_folder(&path);
        }
        io::make_folder(io::folder_of(&path))?;
        let is_needed = is_shader(&path)
            || io::extension(&path).as_deref() == Some("toml")
            || self.keeps_all && is_archive(&path);
        // Any other file still counts as something handed in.
        let allowed = if is_needed { MAX_BYTES_KEPT + 1 - self.bytes } else { 0 };
        self.bytes +=
            std::io::copy(&mut contents.take(allowed), &mut std::fs::File::create(&path)?)?;
        ensure!(self.bytes <= MAX_BYTES_KEPT, "it unpacks to more than the limit of 256 MiB");
        Ok(())
    }

    fn add_tar(&mut self, bytes: impl Read) -> Result<()> {
        for entry in tar::Archive::new(bytes.take(MAX_BYTES_READ)).entries()? {
            let entry = entry?;
            let (name, kind) =
                (entry.path()?.to_string_lossy().into_owned(), entry.header().entry_type());
            if kind.is_file() || kind.is_dir() {
                self.add(&name, kind.is_file(), entry)?;
            }
        }
        Ok(())
    }
}

pub fn unpack(archive: &Path, folder: &Path, keeps_all: bool) -> Result<()> {
    let mut unpacker = Unpacker { folder, keeps_all, entries: 0, bytes: 0 };
    let mut unpack = || {
        let file = io::open(archive)?;
        match io::extension(archive).as_deref() {
            Some("zip") => {
                let mut zip = zip::ZipArchive::new(std::io::BufReader::new(file))?;
                (0..zip.len()).try_for_each(|index| {
                    let entry = zip.by_index(index)?;
                    let name = entry.name()?.to_string();
                    unpacker.add(&name, !entry.is_dir(), entry)
                })
            }
            Some("tar") => unpacker.add_tar(file),
            Some("tgz" | "gz") => unpacker.add_tar(flate2::read::GzDecoder::new(file)),
            _ => bail!("raywave reads only .zip, .tar and .tar.gz; unpack it into a folder"),
        }
    };
    unpack().context("the archive cannot be unpacked")
}
