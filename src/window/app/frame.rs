//! One frame of the window, and the refining between frames.

use std::io::Write;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;

use super::{App, ONE_GESTURE};
use crate::gpu::Rect;
use crate::pacing::FrameTimes;
use crate::stage::Frame;

/// How long a picture must stand still before it is refined.
const SETTLE: Duration = Duration::from_millis(120);
/// While it is refined, it is shown no more often than this, which leaves the time for refining.
const SHOW_EVERY: Duration = Duration::from_millis(150);

impl App {
    pub(super) fn frame(&mut self) -> Result<()> {
        *self.alarm.time() = None;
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
        let frame = Frame { size: canvas.size, antialias: true };
        self.follow_pointer();

        (self.drafted, self.refining) = (None, None);
        if !self.failed && !self.room.blank {
            let worked = self.work(frame, elapsed);
            self.failed = worked.is_err();
            self.room.survive(worked);
        }
        self.was_running =
            (self.room.desk().is_running() || self.room.is_sweeping()) && !self.room.blank;

        let gpu = self.gl_window.gpu.clone();
        if self.room.blank
            || !self.room.develop(canvas, self.pointer.hover_pixel(&self.egui.egui_ctx))
        {
            gpu.clear(canvas, Rect::all(canvas.size));
        }
        let commands = self.lay_out(frame, self.progress);
        gpu.bind(canvas, Rect::all(canvas.size));
        self.egui.paint(self.gl_window.window());
        let recorded = self.record(canvas);
        self.room.survive(recorded);
        gpu.finish();
        let work = self.last_frame.elapsed();
        self.gl_window.present()?;
        // The window may have moved to another display.
        self.budget.refresh = super::refresh_period(self.gl_window.window());
        if let Some(picture) = self.drafted {
            self.budget.note(FrameTimes {
                picture,
                work,
                present: self.last_frame.elapsed() - work,
            });
        }
        self.print_timing();

        commands.into_iter().for_each(|command| self.obey(command));
        self.keep_edits_soon();
        self.room.fullscreen = self.gl_window.window().fullscreen().is_some();
        if self.title != self.room.title() {
            self.title = self.room.title();
            self.gl_window.window().set_title(&self.title);
        }
        Ok(())
    }

    /// The disk is left alone during a drag.
    fn keep_edits_soon(&mut self) {
        if self.room.has_edits_to_keep() && !self.room.is_sweeping() {
            match ONE_GESTURE.checked_sub(self.last_edit.elapsed()) {
                Some(wait) => self.alarm.ring_in(wait),
                None => {
                    let kept = self.room.keep_edits();
                    self.room.survive(kept);
                }
            }
        }
    }

    fn print_timing(&self) {
        if self.timings {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
            let (took, [width, height]) = (
                self.last_frame.elapsed().as_secs_f64() * 1e3,
                self.room.desk().stage.resolution(),
            );
            let _ = writeln!(
                std::io::stdout(),
                "{now:.4} {took:.1} {width}x{height} {}",
                self.room.title()
            );
        }
    }

    /// Between frames, adds one short batch to a still picture. Says whether there is more to do.
    pub fn refine(&mut self) -> bool {
        let Some(frame) = self.refining.take() else { return false };
        let exposed = self.room.desk_mut().stage.expose(frame, Instant::now());
        self.failed = exposed.is_err();
        self.progress = self.room.survive(exposed).unwrap_or(1.0);
        self.refining = (self.progress < 1.0 && !self.hidden).then_some(frame);
        let wait = SHOW_EVERY.saturating_sub(self.last_frame.elapsed());
        self.alarm.ring_in(if self.refining.is_some() { wait } else { Duration::ZERO });
        self.refining.is_some()
    }

    /// Runs the water, and makes sure that there is a picture to show.
    fn work(&mut self, frame: Frame, elapsed: Duration) -> Result<()> {
        let elapsed = if self.was_running { elapsed } else { Duration::ZERO };
        self.room.sweep(elapsed)?;
        let is_sweeping = self.room.is_sweeping();
        let desk = self.room.desk_mut();
        let wake = desk.tick(elapsed)?.into_iter().chain(is_sweeping.then_some(Duration::ZERO));
        wake.into_iter().for_each(|wait| self.alarm.ring_in(wait));
        let is_watched =
            desk.is_running() && !is_sweeping && self.last_edit.elapsed() > ONE_GESTURE;
        let gap = if is_watched {
            (0.9 / desk.stage.scene().wave.steps_per_second).min(1.0)
        } else {
            0.0
        };
        self.drafted =
            desk.stage.draft(frame, self.budget.for_picture(Duration::from_secs_f64(gap)))?;
        if self.drafted.is_some() {
            (self.last_change, self.progress) = (Instant::now(), 0.0);
        }
        let unsettled = SETTLE.saturating_sub(self.last_change.elapsed());
        self.refining = (unsettled.is_zero() && self.progress < 1.0).then_some(frame);
        if !unsettled.is_zero() {
            self.alarm.ring_in(unsettled);
        }
        // What moves by itself never settles, so its screenshot is finished on the spot.
        let is_ready = self.progress >= 1.0 || is_sweeping || self.room.desk().is_running();
        if let Some(path) = self.room.screenshot.take_if(|_| is_ready) {
            let saved = self.screenshot(frame, &path);
            self.room.survive(saved);
        }
        Ok(())
    }
}
