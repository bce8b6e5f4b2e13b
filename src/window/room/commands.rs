//! What each command does to the room.

use std::path::Path;

use anyhow::{Context, Result};

use super::{Question, Room};
use crate::scene::schema::{Kind, field_at};
use crate::scene::{Edit, Scene, View};
use crate::window::command::Command;
use crate::window::desk::Sheet;
use crate::window::loading::Loading;
use crate::window::{files, study};

impl Room {
    pub fn obey(&mut self, command: Command) {
        let continues = matches!(command, Command::Edit(_) | Command::Stir(_));
        self.desk_mut().mid_gesture &= continues;
        if !matches!(command, Command::Escape | Command::FilesChanged) {
            self.notice.take_if(|notice| notice.until.is_none());
        }
        let done = self.carry_out(command);
        self.survive(done);
        self.desk_mut().mid_gesture &= continues;
    }

    fn carry_out(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Show(view) if self.desks.contains_key(&view) => {
                (self.view, self.blank) = (view, false);
                self.take_saved_files()?;
            }
            Command::Show(view) => self.open(view.word().as_ref())?,
            Command::Twin => self.twin()?,
            Command::Browse(by) => self.browse(by)?,
            Command::Turn(by) => {
                self.turn(by)?;
                self.take_saved_files()?;
            }
            Command::Projector => {
                let on = *self.projector.insert(!self.scene().display.projector);
                self.desks.values_mut().try_for_each(|desk| desk.project(on))?;
            }
            Command::Record => self.recording ^= true,
            Command::Pause if self.has_sweep() => self.desk_mut().paused ^= true,
            Command::Reset if self.has_sweep() => self.turn(0)?,
            Command::Open(source) => self.start_opening(source)?,
            Command::Loaded => self.finish_opening()?,
            Command::FilesChanged => self.take_saved_files()?,
            Command::Edit(edits) => self.edit(edits)?,
            Command::Cycle(key) => self.cycle(key)?,
            Command::NextTerm if self.scene().has_water() => {
                self.tell("Water has no lighting terms; press 1 or 2")
            }
            Command::NextTerm => self.edit(study::add_next_term(self.scene()))?,
            Command::NextComparison => self.edit(study::next_comparison(self.scene()))?,
            Command::Unfold if !matches!(self.view, View::Trace | View::Pool) => {
                self.tell("Only the ray tracer has a ray tree; press 2")
            }
            Command::Unfold => {
                self.edit(study::unfold(self.scene(), self.overlay.explanation()))?
            }
            Command::MendMistakes => self.edit(study::mend_mistakes(self.scene()))?,
            Command::Stir(drop) => self.desk_mut().stage.stir(&drop)?,
            Command::Take(tool) => {
                self.tool = Some(tool);
                self.tell(format!("{}: click or drag on the water", tool.name));
            }
            Command::Select(which) => (self.selected, self.tool) = (which, None),
            Command::Delete => self.delete()?,
            Command::Export => self.export()?,
            Command::Undo | Command::Redo => {
                let back = command == Command::Undo;
                if !self.desk_mut().travel(back)? {
                    self.tell(if back { "Nothing to undo" } else { "Nothing to redo" });
                }
            }
            Command::Step if self.scene().is_path_traced() => {
                let next = (self.scene().inspect.sample + 1) % 64;
                self.edit(vec![
                    Edit::new("inspect.show", true),
                    Edit::new("inspect.sample", next),
                ])?;
            }
            Command::NextBoxes if self.view == View::Wave => {
                self.tell("Water has no boxes; press 1 or 2")
            }
            Command::NextBoxes => self.edit(study::next_boxes(self.scene()))?,
            Command::Pause | Command::Step if !self.scene().has_water() => {
                self.tell("Only the water runs; press 3")
            }
            Command::Pause => self.desk_mut().paused ^= true,
            Command::Step => self.desk_mut().step_once(),
            Command::Reset => self.desk_mut().reset()?,
            Command::Screenshot => {
                self.screenshot = Some(files::export_path(&self.desk().sheet, "", "png"))
            }
            Command::ListUnsaved => self.list_unsaved()?,
            Command::Recover(number) => {
                let chosen = self.unsaved.take().and_then(|list| list.into_iter().nth(number));
                self.loading = chosen.map(|unsaved| Loading::recover(unsaved, self.wake.clone()));
            }
            Command::Save => self.save(&files::safe_place_for(&self.desk().sheet))?,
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
        self.desk_mut().edit(&edits)
    }

    fn twin(&mut self) -> Result<()> {
        let (from, twin) = (self.view, self.view.twin());
        let (sheet, edit) = (&self.desk().sheet, [Edit::new("view", twin.word())]);
        let (opened, document) =
            (sheet.opened.with(&edit)?.into(), sheet.document.with(&edit)?.into());
        self.place(Sheet {
            source: sheet.source.clone(),
            sets: [&sheet.sets[..], &edit].concat(),
            opened,
            document,
            inputs: sheet.inputs.clone(),
        })?;
        let mut desks = self
            .desks
            .iter_mut()
            .filter(|(view, _)| [from, twin].contains(view))
            .map(|(_, desk)| desk);
        match (desks.next(), desks.next()) {
            (Some(first), Some(second)) if from < twin => second.take_water_of(first),
            (Some(first), Some(second)) => first.take_water_of(second),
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
        let here = names.iter().position(|&name| self.desk().sheet.source == Path::new(name));
        let next =
            here.map_or(by.min(0), |here| here as isize + by).rem_euclid(names.len() as isize);
        self.open(names[next as usize].as_ref())
    }

    fn cycle(&mut self, key: &'static str) -> Result<()> {
        if let Some(views) =
            crate::window::panel::views_of(key).filter(|views| !views.contains(&self.view))
        {
            self.tell(format!("That key belongs to the {} view", views[0].title()));
            return Ok(());
        }
        let value = self.desk().sheet.document.get(key).context("no such key")?;
        let next: toml::Value = match field_at(Scene::fields(), key).map(|field| &field.kind) {
            Some(Kind::Choice(words)) => {
                let here = words.iter().position(|&word| Some(word) == value.as_str()).unwrap_or(0);
                words[(here + 1) % words.len()].into()
            }
            _ => (value.as_bool() == Some(false)).into(),
        };
        // A switch shows itself, but the next word of a choice can be hard to tell by eye.
        if let Some(word) = next.as_str().filter(|_| !key.starts_with("show.")) {
            self.tell(format!("{key}: {word}"));
        }
        self.desk_mut().edit(&[Edit::new(key, next)])
    }

    fn delete(&mut self) -> Result<()> {
        let Some(which) = self
            .selected
            .take()
            .filter(|which| self.scene().has_water() && which.thing(&self.scene().wave).is_some())
        else {
            self.tell("Click a thing in the tank first");
            return Ok(());
        };
        let key = format!("wave.{}", which.list);
        let mut entries = self
            .desk()
            .sheet
            .document
            .get(&key)
            .and_then(|list| list.as_array())
            .cloned()
            .unwrap_or_default();
        entries.remove(which.index);
        self.edit(vec![Edit::new(key, entries)])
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
            ("inspect.magnifier", scene.inspect.magnifier),
            ("inspect.show", scene.inspect.show),
            ("outside.show", scene.outside.show),
        ];
        match open.into_iter().find(|&(_, open)| open && !closed) {
            Some((key, _)) => self.desk_mut().edit(&[Edit::new(key, false)]),
            None => Ok(()),
        }
    }
}
