//! Records what the window shows, in real time. Encoding runs on another thread, and when that
//! falls behind, a frame stands for longer.

use std::path::PathBuf;
use std::sync::mpsc::{
    SyncSender, {self},
};
use std::thread::JoinHandle;
use std::time::Instant;

use anyhow::{Result, anyhow};

use crate::app::{OpenScene, save_paths};
use crate::core::Size;
use crate::gpu::Framebuffer;
use crate::io::{Movie, Picture};

const FPS: f64 = 30.0;

pub struct Recorder {
    /// The window's size, and the part of it that is recorded.
    window: Size,
    size: Size,
    path: PathBuf,
    start: Instant,
    /// The first frame that has no picture yet.
    next: u32,
    /// Each picture with the frame that it starts at; none for the end.
    pictures: SyncSender<(u32, Option<Picture>)>,
    encoder: JoinHandle<Result<()>>,
}

impl Recorder {
    /// An MP4 where there is ffmpeg, and otherwise a GIF.
    pub fn start(open_scene: &OpenScene, window: Size, size: Size) -> Result<Self> {
        let start = |extension| {
            let path = save_paths::export_path(open_scene, "", extension);
            Movie::start(&path, size, FPS).map(|movie| (path, movie))
        };
        let (path, mut movie) = start("mp4").or_else(|_| start("gif"))?;
        let (pictures, waiting) = mpsc::sync_channel::<(u32, Option<Picture>)>(2);
        let encoder = std::thread::spawn(move || {
            let mut shown: Option<(u32, Picture)> = None;
            for (frame, picture) in waiting {
                if let Some((since, picture)) = &shown {
                    movie.add(picture, frame - since)?;
                }
                shown = picture.map(|picture| (frame, picture));
            }
            movie.finish()
        });
        Ok(Self { window, size, path, start: Instant::now(), next: 0, pictures, encoder })
    }

    pub fn seconds(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    fn frame(&self) -> u32 {
        (self.seconds() * FPS) as u32
    }

    /// Takes a picture if one is due. Says whether the recording can go on.
    pub fn offer(&mut self, window: &Framebuffer) -> Result<bool> {
        if window.size != self.window {
            return Ok(false);
        }
        let read = || window.read_picture_now([0, 0], self.size);
        let frame = self.frame();
        if frame >= self.next && self.pictures.try_send((frame, Some(read()?))).is_ok() {
            self.next = frame + 1;
        }
        Ok(!self.encoder.is_finished())
    }

    pub fn finish(self) -> Result<PathBuf> {
        // If the encoder has gone, its own error says why.
        let _ = self.pictures.send((self.frame().max(self.next), None));
        drop(self.pictures);
        self.encoder.join().map_err(|_| anyhow!("the recording failed"))??;
        Ok(self.path)
    }
}
