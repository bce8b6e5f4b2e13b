//! Where the panel, the cards and the notices go.

use std::time::Instant;

use super::App;
use crate::overlay::{self, theme};
use crate::stage::Frame;
use crate::window::command::Command;
use crate::window::recorder::Recorder;
use crate::window::room::{Notice, Question};
use crate::window::surface::Surface;
use crate::window::{dialog, help};

impl App {
    /// Lays out all that egui draws, and returns what the user asked for through it.
    pub(super) fn lay_out(&mut self, frame: Frame, progress: f64) -> Vec<Command> {
        let (room, mut commands) = (&mut self.room, Vec::new());
        room.notice.take_if(|notice| notice.until.is_some_and(|until| until <= Instant::now()));
        if let Some(until) = room.notice.as_ref().and_then(|notice| notice.until) {
            self.alarm.ring_in(until.saturating_duration_since(Instant::now()));
        }
        let status = match progress {
            _ if room.recording => {
                format!("Recording, {:.0} s", self.recorder.as_ref().map_or(0.0, Recorder::seconds))
            }
            _ if room.screenshot.is_some() => format!("Screenshot {:.0}%", progress * 100.0),
            _ if room.desk().paused => "Paused".into(),
            _ if progress > 0.0 && progress < 1.0 => format!("Refining {:.0}%", progress * 100.0),
            _ => String::new(),
        };
        self.followed = 0;
        let (ctx, scene) = (&self.egui.egui_ctx, room.scene());
        let larger =
            theme::scale(scene, frame.size) / self.gl_window.window().scale_factor() as f32;
        ctx.set_zoom_factor(if scene.display.projector { larger.max(1.0) } else { 1.0 });
        theme::choose(ctx, scene);
        self.egui.run(self.gl_window.window(), |ui| {
            let ctx = ui.ctx();
            if room.blank {
                return ctx.set_cursor_icon(egui::CursorIcon::None);
            }

            if !theme::has_room(ctx.content_rect().shrink(30.0)) {
                return;
            }
            self.pointer.draw(&Surface { ctx, room, size: frame.size });
            // A lecture with no panel is all slide.
            let mut space = ctx.content_rect();
            if room.giving().is_none() || room.panel || room.recording {
                space.max.y = help::hint(ctx, room, &status).top();
            }
            let space = overlay::band(ctx, space.shrink(theme::GAP), room.scene());
            let panel =
                room.panel.then(|| self.panel.show(ctx, space, room, &mut commands)).flatten();
            let edits = room.overlay.show(ctx, &room.desk().stage, space, panel, true);
            commands.extend((!edits.is_empty()).then_some(Command::Edit(edits)));
            if room.help && help::help(ctx, room) {
                commands.push(Command::Help);
            }
            commands
                .extend(room.unsaved.as_deref().and_then(|list| dialog::choose_unsaved(ctx, list)));
            if let Some(Question::Typed(purpose, text)) = &mut room.question {
                commands.extend(dialog::ask_in_window(ctx, *purpose, text));
            }
            let loading = room.loading.as_ref().map(|loading| Notice {
                text: format!("Reading {} ...", loading.source.display()),
                until: Some(Instant::now()),
            });
            loading
                .as_ref()
                .or(room.notice.as_ref())
                .into_iter()
                .for_each(|notice| help::notice(ctx, space, notice, room.scene()));
        });
        commands
    }
}
