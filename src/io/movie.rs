//! GIF and MP4 files, written a frame at a time so that a long one takes no more memory.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::paths::{cannot, extension};
use super::picture::Picture;
use crate::core::{NewFile, host};

/// A GIF counts time in hundredths of a second, and viewers slow down any frame under two.
const MAX_GIF_FPS: f64 = 50.0;

pub struct Movie {
    encoder: Encoder,
    path: PathBuf,
    size: [u32; 2],
    fps: f64,
    frames: u32,
}

enum Encoder {
    Gif(gif::Encoder<BufWriter<Box<dyn NewFile>>>),
    Mp4(Box<dyn NewFile>),
}

impl Movie {
    /// Nothing is at `path` until [`Self::finish`].
    pub fn start(path: &Path, size: [u32; 2], fps: f64) -> Result<Self> {
        let encoder = if extension(path).as_deref() == Some("gif") {
            ensure!(
                fps <= MAX_GIF_FPS,
                "a GIF plays at most {MAX_GIF_FPS} frames a second; lower --fps, or write an .mp4"
            );
            let file = host().create(path).with_context(|| cannot("write", path))?;
            let mut encoder =
                gif::Encoder::new(BufWriter::new(file), size[0] as u16, size[1] as u16, &[])?;
            encoder.set_repeat(gif::Repeat::Infinite)?;
            Encoder::Gif(encoder)
        } else {
            Encoder::Mp4(host().create_mp4(path, size, fps)?)
        };
        Ok(Self { encoder, path: path.into(), size, fps, frames: 0 })
    }

    /// The picture stands for so many frames.
    pub fn add(&mut self, picture: &Picture, frames: u32) -> Result<()> {
        ensure!(picture.size == self.size, "every frame must have the first one's size");
        let rgb = picture.rgb();
        // Rounding each frame's end, not its length, keeps the whole on time.
        let [from, to] = [self.frames, self.frames + frames]
            .map(|frame| (100.0 * f64::from(frame) / self.fps).round());
        self.frames += frames;
        match &mut self.encoder {
            Encoder::Gif(encoder) => {
                let frame =
                    gif::Frame::from_rgb_speed(self.size[0] as u16, self.size[1] as u16, &rgb, 20);
                encoder
                    .write_frame(&gif::Frame { delay: (to - from) as u16, ..frame })
                    .with_context(|| cannot("write", &self.path))
            }
            Encoder::Mp4(file) => Ok((0..frames).try_for_each(|_| file.write_all(&rgb))?),
        }
    }

    pub fn finish(self) -> Result<()> {
        let commit = || match self.encoder {
            Encoder::Gif(encoder) => {
                encoder.into_inner()?.into_inner().map_err(|error| error.into_error())?.commit(true)
            }
            Encoder::Mp4(file) => file.commit(true),
        };
        commit().with_context(|| cannot("write", &self.path))
    }
}
