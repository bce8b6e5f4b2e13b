//! What each command does to the app.

use std::path::Path;

use anyhow::{Context, Result};

use super::command::{Command, Verdict};
use super::loading::Loading;
use super::open_scene::OpenScene;
use super::request::{RenderRequest, Request};
use super::state::{AppState, FilePrompt};
use super::tools::Tool;
use super::{save_paths, study};
use crate::scene::{Edit, Key, Kind, Scene, field_at, key};

impl AppState {
    pub fn execute(&mut self, command: Command) {
        self.last_command = self.now;
        let continues =
            matches!(command, Command::Edit(_) | Command::AddDrop(_) | Command::HoldEnd(..));
        self.current_mut().mid_gesture &= continues;
        if !matches!(command, Command::FilesChanged | Command::Loaded | Command::Escape) {
            self.chrome.hint = false;
        }
        if !matches!(command, Command::Escape | Command::FilesChanged) {
            self.chrome.notice.take_if(|notice| notice.until.is_none());
        }
        let done = self.apply(command);
        self.report(done);
        self.current_mut().mid_gesture &= continues;
    }

    pub(super) fn apply(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Show(view) if self.views.contains_key(&view) => {
                self.enter(view);
                self.take_saved_files();
            }
            Command::Show(view) => self.open(view.word().as_ref())?,
            Command::SwitchView => self.switch_view()?,
            Command::Browse(by) => self.browse(by)?,
            Command::Turn(by) => {
                self.turn(by)?;
                self.take_saved_files();
            }
            Command::GoTo(slide) => self.show_slide(slide)?,
            Command::WriteLesson => self.toggle_editor()?,
            Command::Lesson(edit) => self.edit_lesson(edit)?,
            Command::OpenAt(name, step) => {
                self.open(name.as_ref())?;
                let slides = self.lecture.as_ref().map(|lecture| lecture.lesson.slides_of(step));
                self.show_slide(slides.context("that is no lecture")??[0])?;
            }
            Command::Projector => {
                self.projector = Some(!self.scene().display.projector);
                let overrides = self.overrides();
                self.views
                    .values_mut()
                    .try_for_each(|state| state.override_with(overrides.clone()))?;
            }
            Command::Record => self.chrome.recording ^= true,
            Command::Pause if self.has_sweep() => self.current_mut().paused ^= true,
            Command::Reset if self.has_sweep() => self.turn(0)?,
            Command::Open(source) => self.start_opening(source)?,
            Command::Loaded => self.finish_opening()?,
            Command::FilesChanged => self.take_saved_files(),
            Command::Edit(edits) => self.edit(edits)?,
            Command::Cycle(key) => self.cycle(&key)?,
            Command::NextTerm if self.scene().has_water() => {
                self.notify("Water has no lighting terms; press 1 or 2")
            }
            Command::NextTerm => self.edit(study::add_next_term(self.scene()))?,
            Command::NextComparison => self.edit(study::next_comparison(self.scene()))?,
            Command::Unfold if self.view.shows_cells() => {
                self.notify("The tank has no ray tree and no pipeline; press 1 or 2")
            }
            Command::Unfold => {
                self.edit(study::unfold(self.scene(), self.chrome.deepest_bounce))?
            }
            Command::ClearMistakes => self.edit(study::clear_mistakes(self.scene()))?,
            Command::HoldEnd(end, height) => {
                self.request_render(RenderRequest::HoldEnd(end, height))
            }
            Command::AddDrop(drop) => self.request_render(RenderRequest::AddDrop(drop)),
            Command::Take(tool) => self.take(tool),
            Command::Snap => self.chrome.is_free_hand ^= true,
            Command::Select(item) => self.select(item),
            Command::Add(addition) => self.add(addition)?,
            Command::AddTexture(path) => self.start_texturing(path),
            Command::AddModel(path) => self.start_adding(path)?,
            Command::Duplicate => self.duplicate()?,
            Command::Frame => self.frame()?,
            Command::Pin(key) => self.chrome.pinned = key,
            Command::Delete => self.delete()?,
            Command::Export => self.export_tables(),
            Command::Listen if !self.scene().has_water() || self.scene().wave.probes.is_empty() => {
                self.notify("Add a probe to a tank first")
            }
            Command::Listen => self.export_sound(),
            Command::Undo | Command::Redo => {
                let back = command == Command::Undo;
                if !self.undo_in_lesson(back)? && !self.current_mut().undo_or_redo(back)? {
                    self.notify(if back { "Nothing to undo" } else { "Nothing to redo" });
                }
            }
            Command::Step if self.scene().is_path_traced() => {
                let next = (self.scene().inspect.sample + 1) % 64;
                self.edit(vec![key!(inspect.show).to(true), key!(inspect.sample).to(next)])?;
            }
            Command::NextBoxes if self.view.shows_cells() => {
                self.notify("Water has no boxes; press 1 or 2")
            }
            Command::NextBoxes => self.edit(study::next_boxes(self.scene()))?,
            Command::Pause | Command::Step if !self.scene().has_water() => {
                self.notify("Only the water runs; press 3")
            }
            Command::Pause => self.current_mut().paused ^= true,
            Command::Step => {
                (self.current_mut().paused, self.current_mut().stop_at) = (true, None);
                self.request_render(RenderRequest::Step);
            }
            Command::Reset => self.current_mut().reset()?,
            Command::Screenshot => {
                let path = save_paths::export_path(&self.current().open_scene, "", "png");
                self.request_render(RenderRequest::Screenshot(path));
            }
            Command::Toggle(dialog) => self.toggle(dialog)?,
            Command::Recover(number) => {
                let chosen =
                    self.chrome.dialog.take().and(self.chrome.unsaved.get(number).cloned());
                self.files.loading =
                    chosen.map(|unsaved| Loading::recover(unsaved, self.files.wake.clone()));
            }
            Command::Save if self.saves_lesson() => self.save_lesson()?,
            Command::Save => self.save(&save_paths::safe_place_for(&self.current().open_scene))?,
            Command::SaveAs(path) => {
                self.chrome.prompt = None;
                self.save_as(path)?;
            }
            Command::Ask(_) if self.chrome.prompt.is_some() => {}
            Command::Ask(purpose) => {
                self.chrome.prompt = Some(FilePrompt::SystemDialog);
                self.request(Request::AskForFile(purpose));
            }
            Command::NoAnswer { purpose, shown } => {
                self.chrome.prompt = (!shown).then_some(FilePrompt::Typed(purpose))
            }
            Command::CopyLink => self.request(Request::CopyLink),
            Command::Exercise(name) => self.request(Request::Exercise(name)),
            Command::Seed(seed) => self.request(Request::Seed(seed)),
            Command::Check => {
                self.chrome.verdict = Some(Verdict::Pending);
                self.request(Request::Check);
            }
            // Another scene may have come meanwhile.
            Command::Checked(verdict) => {
                self.chrome.verdict = self.chrome.verdict.take().and(Some(verdict))
            }
            Command::DismissHint => self.remember(|history| history.has_dismissed_hint = true),
            Command::Panel => {
                self.chrome.wants_all_settings = !self.shows_panel();
                self.chrome.panel = self.chrome.wants_all_settings || self.shows_exercise();
            }
            // The window system decides, and `fullscreen` follows it.
            Command::FullScreen => self.request(Request::ToggleFullScreen),
            Command::CloseNotice => self.chrome.notice = None,
            Command::Blank => self.chrome.blank ^= true,
            Command::Escape if std::mem::take(&mut self.chrome.hint) => {
                self.apply(Command::DismissHint)?
            }
            Command::Escape => self.escape()?,
            Command::Quit => self.quitting = true,
        }
        Ok(())
    }

    /// Ends the gesture under way, so that the next edit is a new step to undo.
    pub fn end_gesture(&mut self) {
        self.current_mut().mid_gesture = false;
    }

    fn edit(&mut self, edits: Vec<Edit>) -> Result<()> {
        self.current_mut().edit(&edits)
    }

    fn switch_view(&mut self) -> Result<()> {
        let (from, twin) = (self.view, self.view.twin());
        let (open_scene, edit) = (&self.current().open_scene, [key!(view).to(twin)]);
        let (opened, document) =
            (open_scene.opened.with(&edit)?.into(), open_scene.document.with(&edit)?.into());
        self.place(OpenScene {
            source: open_scene.source.clone(),
            sets: [&open_scene.sets[..], &edit].concat(),
            opened,
            document,
            inputs: open_scene.inputs.clone(),
        })?;
        self.current_mut().paused = self.views[&from].paused;
        self.request_render(RenderRequest::CopyWaterFrom(from));
        Ok(())
    }

    fn browse(&mut self, by: isize) -> Result<()> {
        let names: Vec<_> = self
            .presets
            .iter()
            .filter(|preset| preset.view() == self.view)
            .map(|preset| preset.name)
            .collect();
        let here =
            names.iter().position(|&name| self.current().open_scene.source == Path::new(name));
        let next =
            here.map_or(by.min(0), |here| here as isize + by).rem_euclid(names.len() as isize);
        self.open(names[next as usize].as_ref())
    }

    fn cycle(&mut self, key: &Key) -> Result<()> {
        let views = study::views_of(key);
        if !views.contains(&self.view) {
            self.notify(format!("That key belongs to the {} view", views[0].title()));
            return Ok(());
        }
        let value = self.document().get(key).context("no such key")?;
        let next: toml::Value = match field_at(Scene::fields(), key)
            .map(|field| field.kind.as_one())
        {
            Some(Kind::Choice(words)) => {
                let here = words.iter().position(|&word| Some(word) == value.as_str()).unwrap_or(0);
                words[(here + 1) % words.len()].into()
            }
            _ => (value.as_bool() == Some(false)).into(),
        };
        // A switch shows itself, but the next word of a choice can be hard to tell by eye.
        if let Some(word) = next.as_str().filter(|_| !key!(show).covers(key)) {
            self.notify(format!(
                "{}: {word}",
                field_at(Scene::fields(), key).map_or("", |field| &field.label)
            ));
        }
        self.current_mut().edit(&[key.to(next)])
    }

    /// Closes the topmost thing that is open.
    fn escape(&mut self) -> Result<()> {
        let closed = std::mem::take(&mut self.chrome.blank)
            || self
                .chrome
                .prompt
                .take_if(|question| matches!(question, FilePrompt::Typed(..)))
                .is_some()
            || self.chrome.dialog.take().is_some()
            || self.files.loading.take().is_some()
            || self.chrome.tool.take_if(|tool| matches!(tool, Tool::Place(_))).is_some()
            || self.chrome.pinned.take().is_some()
            || self.chrome.selected.take().is_some()
            || self.chrome.notice.take_if(|notice| notice.until.is_none()).is_some();
        let scene = self.scene();
        let open = [
            (key!(inspect.magnifier), scene.inspect.magnifier),
            (key!(inspect.show), scene.inspect.show),
            (key!(outside.show), scene.outside.show),
        ];
        match open.into_iter().find(|&(_, open)| open && !closed) {
            Some((key, _)) => self.current_mut().edit(&[key.to(false)]),
            None => {
                self.chrome.tool.take_if(|_| !closed);
                Ok(())
            }
        }
    }
}
