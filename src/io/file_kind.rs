//! What a file holds, by its extension.

use std::path::Path;

use anyhow::{Result, bail};

use super::paths::extension;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    Png,
    Npy,
    Exr,
    Csv,
    Wav,
    /// GIF or MP4.
    Movie,
}

impl FileKind {
    pub fn of(path: &Path) -> Result<Self> {
        match extension(path).as_deref() {
            Some("png") => Ok(Self::Png),
            Some("npy") => Ok(Self::Npy),
            Some("exr") => Ok(Self::Exr),
            Some("csv") => Ok(Self::Csv),
            Some("wav") => Ok(Self::Wav),
            Some("gif" | "mp4") => Ok(Self::Movie),
            _ => bail!(
                "cannot tell what to write to {}; end its name in .png (a picture), .npy or .exr (numbers), .gif or .mp4 (animation), .csv (the tank's instruments), or .wav (a probe's sound)",
                path.display()
            ),
        }
    }
}
