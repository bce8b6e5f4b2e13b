//! Screenshots and recordings.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::recorder::Recorder;
use super::window::DesktopWindow;
use crate::app::save_paths;
use crate::capture;
use crate::gpu::Canvas;
use crate::render::ImageSpec;
use crate::ui::help;

impl DesktopWindow {
    pub(crate) fn screenshot(&mut self, frame: ImageSpec, path: &Path) -> Result<()> {
        capture::write_png(&mut self.app.view_state_mut().renderer, frame, path, &mut |_, _| ())?;
        self.app.notify(save_paths::saved(path)?);
        Ok(())
    }

    /// Starts, feeds or ends the recording, as the room wants. The hint line is left out of it.
    pub(crate) fn record(&mut self, canvas: Canvas) -> Result<()> {
        let hint = (help::HINT_HEIGHT * self.egui.egui_ctx.pixels_per_point()).ceil() as u32;
        let size = [canvas.size[0], canvas.size[1].saturating_sub(hint).max(1)];
        if self.app.recording && self.recorder.is_none() {
            self.app.recording = false;
            self.recorder =
                Some(Recorder::start(&self.app.view_state().opened_scene, canvas.size, size)?);
            self.app.recording = true;
        }
        let Some(recorder) = &mut self.recorder else { return Ok(()) };
        if self.app.recording && recorder.offer(&self.gl_window.gpu, canvas)? {
            self.repaint.ring_in(Duration::from_millis(200));
            return Ok(());
        }
        self.stop_recording()
    }

    pub fn stop_recording(&mut self) -> Result<()> {
        self.app.recording = false;
        if let Some(recorder) = self.recorder.take() {
            self.app.notify(save_paths::saved(&recorder.finish()?)?);
            self.repaint.ring_in(Duration::ZERO);
        }
        Ok(())
    }
}
