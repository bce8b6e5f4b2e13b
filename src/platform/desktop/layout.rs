//! Where the panel, the cards and the notices go.

use std::time::Instant;

use super::recorder::Recorder;
use super::window::DesktopWindow;
use crate::app::{Command, Notice, Question};
use crate::render::ImageSpec;
use crate::ui::{Viewport, dialogs, help, overlay, theme};

impl DesktopWindow {
    /// Lays out all that egui draws, and returns what the user asked for through it.
    pub(crate) fn lay_out(&mut self, frame: ImageSpec, progress: f64) -> Vec<Command> {
        let (app, mut commands) = (&mut self.app, Vec::new());
        app.notice.take_if(|notice| notice.until.is_some_and(|until| until <= Instant::now()));
        if let Some(until) = app.notice.as_ref().and_then(|notice| notice.until) {
            self.repaint.ring_in(until.saturating_duration_since(Instant::now()));
        }
        let status = match progress {
            _ if app.recording => {
                format!("Recording, {:.0} s", self.recorder.as_ref().map_or(0.0, Recorder::seconds))
            }
            _ if app.screenshot.is_some() => format!("Screenshot {:.0}%", progress * 100.0),
            _ if app.view_state().paused => "Paused".into(),
            _ if progress > 0.0 && progress < 1.0 => format!("Refining {:.0}%", progress * 100.0),
            _ => String::new(),
        };
        self.followed = 0;
        let (ctx, scene) = (&self.egui.egui_ctx, app.scene());
        let larger =
            theme::scale(scene, frame.size) / self.gl_window.window().scale_factor() as f32;
        ctx.set_zoom_factor(if scene.display.projector { larger.max(1.0) } else { 1.0 });
        theme::choose(ctx, scene);
        self.egui.run(self.gl_window.window(), |ui| {
            let ctx = ui.ctx();
            if app.blank {
                return ctx.set_cursor_icon(egui::CursorIcon::None);
            }

            if !theme::has_room(ctx.content_rect().shrink(30.0)) {
                return;
            }
            self.pointer.draw(&Viewport { ctx, app, size: frame.size });
            // A lecture with no panel is all slide.
            let mut space = ctx.content_rect();
            if app.active_lecture().is_none() || app.panel || app.recording {
                space.max.y = help::hint(ctx, app, &status).top();
            }
            let space = overlay::band(ctx, space.shrink(theme::GAP), app.scene());
            let panel =
                app.panel.then(|| self.panel.show(ctx, space, app, &mut commands)).flatten();
            let edits = app.overlay.show(ctx, &app.view_state().renderer, space, panel, true);
            commands.extend((!edits.is_empty()).then_some(Command::Edit(edits)));
            if app.help && help::help(ctx, app) {
                commands.push(Command::Help);
            }
            commands
                .extend(app.unsaved.as_deref().and_then(|list| dialogs::choose_unsaved(ctx, list)));
            if let Some(Question::Typed(purpose, text)) = &mut app.question {
                commands.extend(dialogs::ask_in_window(ctx, *purpose, text));
            }
            let loading = app.loading.as_ref().map(|loading| Notice {
                text: format!("Reading {} ...", loading.source.display()),
                until: Some(Instant::now()),
            });
            loading
                .as_ref()
                .or(app.notice.as_ref())
                .into_iter()
                .for_each(|notice| help::notice(ctx, space, notice, app.scene()));
        });
        commands
    }
}
