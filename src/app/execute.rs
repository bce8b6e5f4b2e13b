//! What each command does to the room.

use std::path::Path;

use anyhow::{Context, Result};

use super::command::Command;
use super::loading::Loading;
use super::state::{AppState, Question};
use super::view_state::OpenScene;
use super::{save_paths, study};
use crate::scene::{Edit, Key, Kind, Scene, View, field_at, key};

impl AppState {
    pub fn execute(&mut self, command: Command) {
        let continues = matches!(command, Command::Edit(_) | Command::AddDrop(_));
        self.view_state_mut().mid_gesture &= continues;
        if !matches!(command, Command::Escape | Command::FilesChanged) {
            self.notice.take_if(|notice| notice.until.is_none());
        }
        let done = self.apply(command);
        self.report(done);
        self.view_state_mut().mid_gesture &= continues;
    }

    fn apply(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Show(view) if self.view_states.contains_key(&view) => {
                (self.view, self.blank) = (view, false);
                self.take_saved_files()?;
            }
            Command::Show(view) => self.open(view.word().as_ref())?,
            Command::SwitchView => self.twin()?,
            Command::Browse(by) => self.browse(by)?,
            Command::Turn(by) => {
                self.turn(by)?;
                self.take_saved_files()?;
            }
            Command::Projector => {
                let on = *self.projector.insert(!self.scene().display.projector);
                self.view_states.values_mut().try_for_each(|view_state| view_state.project(on))?;
            }
            Command::Record => self.recording ^= true,
            Command::Pause if self.has_sweep() => self.view_state_mut().paused ^= true,
            Command::Reset if self.has_sweep() => self.turn(0)?,
            Command::Open(source) => self.start_opening(source)?,
            Command::Loaded => self.finish_opening()?,
            Command::FilesChanged => self.take_saved_files()?,
            Command::Edit(edits) => self.edit(edits)?,
            Command::Cycle(key) => self.cycle(&key)?,
            Command::NextTerm if self.scene().has_water() => {
                self.notify("Water has no lighting terms; press 1 or 2")
            }
            Command::NextTerm => self.edit(study::add_next_term(self.scene()))?,
            Command::NextComparison => self.edit(study::next_comparison(self.scene()))?,
            Command::Unfold if !matches!(self.view, View::Trace | View::Pool) => {
                self.notify("Only the ray tracer has a ray tree; press 2")
            }
            Command::Unfold => {
                self.edit(study::unfold(self.scene(), self.overlay.explanation()))?
            }
            Command::ClearMistakes => self.edit(study::clear_mistakes(self.scene()))?,
            Command::AddDrop(drop) => self.view_state_mut().renderer.add_drop(&drop)?,
            Command::Take(tool) => {
                self.tool = Some(tool);
                self.notify(format!("{}: click or drag on the water", tool.name));
            }
            Command::Select(which) => (self.selected, self.tool) = (which, None),
            Command::Delete => self.delete()?,
            Command::Export => self.export()?,
            Command::Undo | Command::Redo => {
                let back = command == Command::Undo;
                if !self.view_state_mut().undo_or_redo(back)? {
                    self.notify(if back { "Nothing to undo" } else { "Nothing to redo" });
                }
            }
            Command::Step if self.scene().is_path_traced() => {
                let next = (self.scene().inspect.sample + 1) % 64;
                self.edit(vec![key!(inspect.show).to(true), key!(inspect.sample).to(next)])?;
            }
            Command::NextBoxes if self.view == View::Wave => {
                self.notify("Water has no boxes; press 1 or 2")
            }
            Command::NextBoxes => self.edit(study::next_boxes(self.scene()))?,
            Command::Pause | Command::Step if !self.scene().has_water() => {
                self.notify("Only the water runs; press 3")
            }
            Command::Pause => self.view_state_mut().paused ^= true,
            Command::Step => self.view_state_mut().step_once(),
            Command::Reset => self.view_state_mut().reset()?,
            Command::Screenshot => {
                self.screenshot =
                    Some(save_paths::export_path(&self.view_state().opened_scene, "", "png"))
            }
            Command::ListUnsaved => self.list_unsaved()?,
            Command::Recover(number) => {
                let chosen = self.unsaved.take().and_then(|list| list.into_iter().nth(number));
                self.loading = chosen.map(|unsaved| Loading::recover(unsaved, self.wake.clone()));
            }
            Command::Save => {
                self.save(&save_paths::safe_place_for(&self.view_state().opened_scene))?
            }
            Command::SaveAs(path) => {
                self.question = None;
                self.save_as(path)?;
            }
            Command::Ask(purpose) => drop(self.question.get_or_insert(Question::Wanted(purpose))),
            Command::NoAnswer { purpose, shown } => {
                self.question = (!shown).then(|| Question::Typed(purpose, String::new()))
            }
            Command::Help => self.help ^= true,
            Command::Panel => self.panel ^= true,
            // The window system decides, and `fullscreen` follows it.
            Command::FullScreen => {}
            Command::Blank => self.blank ^= true,
            Command::Escape => self.escape()?,
            Command::Quit => self.quitting = true,
        }
        Ok(())
    }

    fn edit(&mut self, edits: Vec<Edit>) -> Result<()> {
        self.view_state_mut().edit(&edits)
    }

    fn twin(&mut self) -> Result<()> {
        let (from, twin) = (self.view, self.view.twin());
        let (opened_scene, edit) = (&self.view_state().opened_scene, [key!(view).to(twin)]);
        let (opened, document) =
            (opened_scene.opened.with(&edit)?.into(), opened_scene.document.with(&edit)?.into());
        self.place(OpenScene {
            source: opened_scene.source.clone(),
            sets: [&opened_scene.sets[..], &edit].concat(),
            opened,
            document,
            inputs: opened_scene.inputs.clone(),
        })?;
        let mut view_states = self
            .view_states
            .iter_mut()
            .filter(|(view, _)| [from, twin].contains(view))
            .map(|(_, view_state)| view_state);
        match (view_states.next(), view_states.next()) {
            (Some(first), Some(second)) if from < twin => second.copy_tanks_from(first),
            (Some(first), Some(second)) => first.copy_tanks_from(second),
            _ => Ok(()),
        }
    }

    fn browse(&mut self, by: isize) -> Result<()> {
        let names: Vec<_> = self
            .presets
            .iter()
            .filter(|preset| preset.view() == self.view)
            .map(|preset| preset.name)
            .collect();
        let here =
            names.iter().position(|&name| self.view_state().opened_scene.source == Path::new(name));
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
        let value = self.view_state().opened_scene.document.get(key).context("no such key")?;
        let next: toml::Value = match field_at(Scene::fields(), key).map(|field| &field.kind) {
            Some(Kind::Choice(words)) => {
                let here = words.iter().position(|&word| Some(word) == value.as_str()).unwrap_or(0);
                words[(here + 1) % words.len()].into()
            }
            _ => (value.as_bool() == Some(false)).into(),
        };
        // A switch shows itself, but the next word of a choice can be hard to tell by eye.
        if let Some(word) = next.as_str().filter(|_| !key!(show).covers(key)) {
            self.notify(format!("{key}: {word}"));
        }
        self.view_state_mut().edit(&[key.to(next)])
    }

    fn delete(&mut self) -> Result<()> {
        let Some(which) = self
            .selected
            .take()
            .filter(|which| self.scene().has_water() && which.item(&self.scene().wave).is_some())
        else {
            self.notify("Click something in the tank first");
            return Ok(());
        };
        let key = which.kind.list();
        let mut entries = self
            .view_state()
            .opened_scene
            .document
            .get(&key)
            .and_then(|list| list.as_array())
            .cloned()
            .unwrap_or_default();
        entries.remove(which.index);
        self.edit(vec![key.to(entries)])
    }

    /// Closes the topmost thing that is open.
    fn escape(&mut self) -> Result<()> {
        let closed = std::mem::take(&mut self.blank)
            || self.question.take_if(|question| matches!(question, Question::Typed(..))).is_some()
            || std::mem::take(&mut self.help)
            || self.unsaved.take().is_some()
            || self.loading.take().is_some()
            || self.tool.take().is_some()
            || self.selected.take().is_some()
            || self.notice.take_if(|notice| notice.until.is_none()).is_some();
        let scene = self.scene();
        let open = [
            (key!(inspect.magnifier), scene.inspect.magnifier),
            (key!(inspect.show), scene.inspect.show),
            (key!(outside.show), scene.outside.show),
        ];
        match open.into_iter().find(|&(_, open)| open && !closed) {
            Some((key, _)) => self.view_state_mut().edit(&[key.to(false)]),
            None => Ok(()),
        }
    }
}
