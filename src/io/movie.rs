//! GIF and MP4 files, written a frame at a time so that a long one takes no more memory.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use super::paths::{cannot, extension};
use super::pending::{
    Pending, {self},
};
use super::picture::Picture;

/// A GIF counts time in hundredths of a second, and viewers slow down any frame under two.
const MAX_GIF_FPS: f64 = 50.0;

pub struct Movie {
    // Dropped first, so that ffmpeg has let go of the file before that is removed.
    encoder: Encoder,
    pending: NamedTempFile,
    path: PathBuf,
    size: [u32; 2],
    fps: f64,
    frames: u32,
}

enum Encoder {
    Gif(gif::Encoder<BufWriter<File>>),
    Mp4(Ffmpeg),
}

struct Ffmpeg {
    input: Option<ChildStdin>,
    process: Arc<Mutex<Child>>,
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        pending::stop(&self.process);
    }
}

impl Movie {
    /// Nothing is at `path` until [`Self::finish`].
    pub fn start(path: &Path, size: [u32; 2], fps: f64) -> Result<Self> {
        let pending = Pending::beside(path).with_context(|| cannot("write", path))?.0;
        let encoder = if extension(path).as_deref() == Some("gif") {
            ensure!(
                fps <= MAX_GIF_FPS,
                "a GIF plays at most {MAX_GIF_FPS} frames a second; lower --fps, or write an .mp4"
            );
            let mut encoder = gif::Encoder::new(
                BufWriter::new(pending.reopen()?),
                size[0] as u16,
                size[1] as u16,
                &[],
            )?;
            encoder.set_repeat(gif::Repeat::Infinite)?;
            Encoder::Gif(encoder)
        } else {
            Encoder::Mp4(Ffmpeg::start(pending.path(), size, fps)?)
        };
        Ok(Self { encoder, pending, path: path.into(), size, fps, frames: 0 })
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
            Encoder::Mp4(ffmpeg) => {
                let input = ffmpeg.input.as_mut().expect("it was started with a pipe");
                (0..frames)
                    .try_for_each(|_| input.write_all(&rgb))
                    .context("ffmpeg stopped early; its message is above")
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        match self.encoder {
            Encoder::Gif(encoder) => {
                encoder.into_inner()?.flush().with_context(|| cannot("write", &self.path))?
            }
            Encoder::Mp4(mut ffmpeg) => {
                ffmpeg.input = None;
                ensure!(
                    pending::locked(&ffmpeg.process).wait()?.success(),
                    "ffmpeg failed; its message is above"
                )
            }
        }
        self.pending.persist(&self.path).map(drop).with_context(|| cannot("write", &self.path))
    }
}

impl Ffmpeg {
    fn start(output: &Path, [width, height]: [u32; 2], fps: f64) -> Result<Self> {
        let mut command = Command::new("ffmpeg");
        command.args(["-loglevel", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgb24"]);
        command.args(["-s", &format!("{width}x{height}"), "-r", &fps.to_string(), "-i", "-"]);
        // Slide programs play only this pixel format, which wants even sides.
        let even = "pad=ceil(iw/2)*2:ceil(ih/2)*2";
        // Left alone, ffmpeg converts by BT.601 and does not say so, and players then assume BT.709.
        let convert =
            "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p";
        let tag = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";
        command.args(["-vf", &[even, convert, tag].join(","), "-crf", "18", "-f", "mp4"]);
        // Ctrl+C in a terminal must reach raywave alone, which then finishes the file or removes it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x200); // CREATE_NEW_PROCESS_GROUP
        // An absolute path cannot be taken for an option or a protocol.
        match command
            .arg(std::path::absolute(output)?)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .spawn()
        {
            Ok(mut child) => Ok(Self { input: child.stdin.take(), process: pending::adopt(child) }),
            Err(error) => bail!(
                "an .mp4 needs ffmpeg, which did not start ({error}); install it, or write a .gif or .png frames"
            ),
        }
    }
}
