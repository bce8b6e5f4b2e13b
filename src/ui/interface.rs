//! Lays out all that egui draws over the picture.

use egui::{Context, CursorIcon, Event};

use super::overlay::Overlay;
use super::panel::Panel;
use super::pointer::Pointer;
use super::viewport::Viewport;
use super::{dialogs, help, overlay, page_bar, theme};
use crate::app::{AppState, Command, FilePrompt, ONE_GESTURE};

/// What is under way outside the app.
#[derive(Clone, Default)]
pub struct Status {
    /// Such as how far the picture has been refined.
    pub brief: String,
    /// What is holding the picture up.
    pub activity: Option<&'static str>,
}

#[derive(Default)]
pub struct Interface {
    panel: Panel,
    pub pointer: Pointer,
    /// Whether the pointer was over the panel in the last frame.
    pub is_on_panel: bool,
    /// The file name that is being typed.
    typed: String,
}

impl Interface {
    /// `overlay` goes with the picture that shows, which may be a moment behind the app. Returns what the
    /// user asked for.
    pub fn show(
        &mut self,
        ctx: &Context,
        app: &AppState,
        overlay: &Overlay,
        status: &Status,
    ) -> Vec<Command> {
        let (chrome, mut commands) = (&app.chrome, Vec::new());
        if chrome.blank {
            ctx.set_cursor_icon(CursorIcon::None);
        }
        if chrome.blank || !theme::has_room(ctx.content_rect().shrink(30.0)) {
            return commands;
        }
        self.pointer.draw(&Viewport::new(ctx, app, overlay));
        // A lecture with no panel is all slide.
        let mut space = ctx.content_rect();
        if let Some(page) = &chrome.page {
            space = page_bar::show(ctx, app, page, overlay, &status.brief, &mut commands);
        } else if app.active_lecture().is_none() || chrome.panel || chrome.recording {
            space.max.y = help::hint(ctx, app, overlay, &status.brief).top();
        }
        let space = overlay::band(ctx, space.shrink(theme::GAP), app.scene());
        let panel = chrome.panel.then(|| self.panel.show(ctx, space, app, overlay, &mut commands));
        let (panel, pointer) = (panel.flatten(), ctx.pointer_hover_pos());
        self.is_on_panel =
            panel.zip(pointer).is_some_and(|(panel, pointer)| panel.contains(pointer));
        let edits = overlay.show(ctx, space, panel, true);
        commands.extend((!edits.is_empty()).then_some(Command::Edit(edits)));

        if chrome.help && help::help(ctx, app, overlay.step) {
            commands.push(Command::Help);
        }
        commands
            .extend(chrome.unsaved.as_deref().and_then(|list| dialogs::choose_unsaved(ctx, list)));
        match chrome.prompt {
            Some(FilePrompt::Typed(purpose)) => {
                commands.extend(dialogs::ask_in_window(ctx, purpose, &mut self.typed))
            }
            _ => self.typed.clear(),
        }
        let reading = app
            .files
            .loading
            .as_ref()
            .map(|loading| format!("Reading {}", loading.source.display()));
        reading
            .as_deref()
            .or(status.activity)
            .into_iter()
            .for_each(|text| help::progress(ctx, space, text));
        chrome.notice.iter().for_each(|notice| help::notice(ctx, space, notice, app.scene()));
        commands
    }

    /// Acts on one event of the mouse at once, without waiting for a frame.
    pub fn follow_pointer(
        &mut self,
        ctx: &Context,
        event: &Event,
        app: &mut AppState,
        overlay: &Overlay,
    ) -> Vec<Command> {
        let is_held = self.pointer.is_busy() || ctx.input(|input| input.pointer.any_down());
        if matches!(event, Event::PointerButton { pressed: true, .. })
            || !is_held && app.now - app.last_command > ONE_GESTURE
        {
            app.end_gesture();
        }
        if app.chrome.blank {
            Vec::new()
        } else {
            self.pointer.handle(event, &Viewport::new(ctx, app, overlay))
        }
    }
}
