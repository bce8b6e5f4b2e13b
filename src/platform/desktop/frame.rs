//! One frame of the window, and the refining between frames.

use std::io::Write;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;

use super::window::{DesktopWindow, ONE_GESTURE, refresh_period};
use crate::core::FrameTimes;
use crate::gpu::Rect;
use crate::render::ImageSpec;

/// How long a picture must stand still before it is refined.
const SETTLE: Duration = Duration::from_millis(120);
/// While it is refined, it is shown no more often than this, which leaves the time for refining.
const SHOW_EVERY: Duration = Duration::from_millis(150);

impl DesktopWindow {
    pub(crate) fn frame(&mut self) -> Result<()> {
        *self.repaint.time() = None;
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let Some(canvas) = self
            .gl_window
            .canvas()
            .filter(|_| self.gl_window.window().is_minimized() != Some(true))
        else {
            self.was_running = false;
            self.keep_edits_soon();
            return Ok(());
        };
        let frame = ImageSpec { size: canvas.size, antialias: true };
        self.follow_pointer();

        (self.drafted, self.refining) = (None, None);
        if !self.failed && !self.app.blank {
            let worked = self.work(frame, elapsed);
            self.failed = worked.is_err();
            self.app.report(worked);
        }
        self.was_running =
            (self.app.view_state().is_running() || self.app.is_sweeping()) && !self.app.blank;

        let gpu = self.gl_window.gpu.clone();
        if self.app.blank
            || !self.app.display(canvas, self.pointer.hover_pixel(&self.egui.egui_ctx))
        {
            gpu.clear(canvas, Rect::all(canvas.size));
        }
        let commands = self.lay_out(frame, self.progress);
        gpu.bind(canvas, Rect::all(canvas.size));
        self.egui.paint(self.gl_window.window());
        let recorded = self.record(canvas);
        self.app.report(recorded);
        gpu.finish();
        let work = self.last_frame.elapsed();
        self.gl_window.present()?;
        // The window may have moved to another display.
        self.budget.refresh = refresh_period(self.gl_window.window());
        if let Some(picture) = self.drafted {
            self.budget.note(FrameTimes {
                picture,
                work,
                present: self.last_frame.elapsed() - work,
            });
        }
        self.print_timing();

        commands.into_iter().for_each(|command| self.execute(command));
        self.keep_edits_soon();
        self.app.fullscreen = self.gl_window.window().fullscreen().is_some();
        if self.title != self.app.title() {
            self.title = self.app.title();
            self.gl_window.window().set_title(&self.title);
        }
        Ok(())
    }

    /// The disk is left alone during a drag.
    fn keep_edits_soon(&mut self) {
        if self.app.has_edits_to_keep() && !self.app.is_sweeping() {
            match ONE_GESTURE.checked_sub(self.last_edit.elapsed()) {
                Some(wait) => self.repaint.ring_in(wait),
                None => {
                    let kept = self.app.keep_edits();
                    self.app.report(kept);
                }
            }
        }
    }

    fn print_timing(&self) {
        if self.timings {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
            let (took, [width, height]) = (
                self.last_frame.elapsed().as_secs_f64() * 1e3,
                self.app.view_state().renderer.resolution(),
            );
            let _ = writeln!(
                std::io::stdout(),
                "{now:.4} {took:.1} {width}x{height} {}",
                self.app.title()
            );
        }
    }

    /// Between frames, adds one short batch to a still picture. Says whether there is more to do.
    pub fn refine(&mut self) -> bool {
        let Some(frame) = self.refining.take() else { return false };
        let accumulated = self.app.view_state_mut().renderer.accumulate(frame, Instant::now());
        self.failed = accumulated.is_err();
        self.progress = self.app.report(accumulated).unwrap_or(1.0);
        self.refining = (self.progress < 1.0 && !self.hidden).then_some(frame);
        let wait = SHOW_EVERY.saturating_sub(self.last_frame.elapsed());
        self.repaint.ring_in(if self.refining.is_some() { wait } else { Duration::ZERO });
        self.refining.is_some()
    }

    /// Runs the water, and makes sure that there is a picture to show.
    fn work(&mut self, frame: ImageSpec, elapsed: Duration) -> Result<()> {
        let elapsed = if self.was_running { elapsed } else { Duration::ZERO };
        self.app.sweep(elapsed)?;
        let is_sweeping = self.app.is_sweeping();
        let view_state = self.app.view_state_mut();
        let wake =
            view_state.tick(elapsed)?.into_iter().chain(is_sweeping.then_some(Duration::ZERO));
        wake.into_iter().for_each(|wait| self.repaint.ring_in(wait));
        let is_watched =
            view_state.is_running() && !is_sweeping && self.last_edit.elapsed() > ONE_GESTURE;
        let gap = if is_watched {
            (0.9 / view_state.renderer.scene().wave.steps_per_second).min(1.0)
        } else {
            0.0
        };
        self.drafted = view_state
            .renderer
            .draft(frame, self.budget.for_picture(Duration::from_secs_f64(gap)))?;
        if self.drafted.is_some() {
            (self.last_change, self.progress) = (Instant::now(), 0.0);
        }
        let unsettled = SETTLE.saturating_sub(self.last_change.elapsed());
        self.refining = (unsettled.is_zero() && self.progress < 1.0).then_some(frame);
        if !unsettled.is_zero() {
            self.repaint.ring_in(unsettled);
        }
        // What moves by itself never settles, so its screenshot is finished on the spot.
        let is_ready = self.progress >= 1.0 || is_sweeping || self.app.view_state().is_running();
        if let Some(path) = self.app.screenshot.take_if(|_| is_ready) {
            let saved = self.screenshot(frame, &path);
            self.app.report(saved);
        }
        Ok(())
    }
}
