//! Screenshots and recordings.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::App;
use crate::capture;
use crate::gpu::Canvas;
use crate::stage::Frame;
use crate::window::recorder::Recorder;
use crate::window::{files, help};

impl App {
    pub(super) fn screenshot(&mut self, frame: Frame, path: &Path) -> Result<()> {
        capture::write_png(&mut self.room.desk_mut().stage, frame, path, &mut |_, _| ())?;
        self.room.tell(files::saved(path)?);
        Ok(())
    }

    /// Starts, feeds or ends the recording, as the room wants. The hint line is left out of it.
    pub(super) fn record(&mut self, canvas: Canvas) -> Result<()> {
        let hint = (help::HINT_HEIGHT * self.egui.egui_ctx.pixels_per_point()).ceil() as u32;
        let size = [canvas.size[0], canvas.size[1].saturating_sub(hint).max(1)];
        if self.room.recording && self.recorder.is_none() {
            self.room.recording = false;
            self.recorder = Some(Recorder::start(&self.room.desk().sheet, canvas.size, size)?);
            self.room.recording = true;
        }
        let Some(recorder) = &mut self.recorder else { return Ok(()) };
        if self.room.recording && recorder.offer(&self.gl_window.gpu, canvas)? {
            self.alarm.ring_in(Duration::from_millis(200));
            return Ok(());
        }
        self.stop_recording()
    }

    pub fn stop_recording(&mut self) -> Result<()> {
        self.room.recording = false;
        if let Some(recorder) = self.recorder.take() {
            self.room.tell(files::saved(&recorder.finish()?)?);
            self.alarm.ring_in(Duration::ZERO);
        }
        Ok(())
    }
}
