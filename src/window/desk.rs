//! One view's own state: its stage, where its scene came from, its undo history and its clock.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Clock;
use crate::formats::Inputs;
use crate::scene::{Document, Edit, Still};
use crate::stage::Stage;
use crate::views::Studio;

const UNDO_DEPTH: usize = 200;

/// The most of a frame that the water may take. A slower machine gets slower water, not a stuck window.
const STEP_BUDGET: Duration = Duration::from_millis(16);

/// A scene with its source.
#[derive(Clone)]
pub struct Sheet {
    pub source: PathBuf,
    /// The `--set` options, which still hold when the source is read again.
    pub sets: Vec<Edit>,
    /// The scene as it was opened or last saved, which Reset returns to.
    pub opened: Rc<Document>,
    pub document: Rc<Document>,
    /// Every file that it was made from.
    pub inputs: Rc<Inputs>,
}

impl Sheet {
    pub fn new(source: &Path, sets: Vec<Edit>, document: Document, inputs: Inputs) -> Self {
        let document = Rc::new(document);
        Self {
            source: source.into(),
            sets,
            opened: document.clone(),
            document,
            inputs: inputs.into(),
        }
    }

    pub fn name(&self) -> String {
        self.source.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn is_edited(&self) -> bool {
        !Rc::ptr_eq(&self.opened, &self.document) && self.opened.scene() != self.document.scene()
    }
}

pub struct Desk {
    pub stage: Stage,
    pub sheet: Sheet,
    pub paused: bool,
    pub undo: Vec<Sheet>,
    pub redo: Vec<Sheet>,
    /// Whether the next edit continues the last, as in one drag, and shares its undo step.
    pub mid_gesture: bool,
    /// The scene's files, as they were when last read or saved here.
    pub watched: Inputs,
    /// Scenes whose unsaved edits another has just replaced.
    pub replaced: Vec<Sheet>,
    /// The step at which running water pauses by itself.
    pub stop_at: Option<u64>,
    /// The lecturer's choice, which holds for every scene and is no part of any.
    projector: Option<bool>,
    clock: Clock,
    /// The step that the water is working towards.
    goal: u64,
}

impl Desk {
    pub fn new(studio: &Rc<Studio>, sheet: Sheet, projector: Option<bool>) -> Result<Self> {
        let stage = Stage::new(studio, projected(&sheet.document, projector)?)?;
        Ok(Self {
            stage,
            watched: Inputs::clone(&sheet.inputs),
            replaced: Vec::new(),
            sheet,
            paused: false,
            undo: Vec::new(),
            redo: Vec::new(),
            mid_gesture: false,
            stop_at: None,
            projector,
            clock: Clock::default(),
            goal: 0,
        })
    }

    /// Puts a sheet on the stage and returns the one that was there.
    fn swap(&mut self, sheet: Sheet, restart: bool) -> Result<Sheet> {
        let document = projected(&sheet.document, self.projector)?;
        if restart || sheet.source != self.sheet.source {
            self.stage.restart(document)?;
        } else {
            self.stage.set(document)?;
        }
        self.goal = self.stage.step();
        Ok(std::mem::replace(&mut self.sheet, sheet))
    }

    fn replace(&mut self, sheet: Sheet, restart: bool) -> Result<()> {
        let old = self.swap(sheet, restart)?;
        if !self.mid_gesture {
            self.undo.drain(..self.undo.len().saturating_sub(UNDO_DEPTH - 1));
            self.undo.push(old);
        }
        self.redo.clear();
        Ok(())
    }

    /// The same for a sheet that does not go on from the present one's edits.
    fn supersede(&mut self, sheet: Sheet, restart: bool) -> Result<()> {
        let old = self.sheet.clone();
        self.replace(sheet, restart)?;
        self.replaced.extend(old.is_edited().then_some(old));
        Ok(())
    }

    pub fn open(&mut self, sheet: Sheet) -> Result<()> {
        self.supersede(sheet, true)?;
        self.watched = Inputs::clone(&self.sheet.inputs);
        (self.paused, self.stop_at) = (false, None);
        Ok(())
    }

    /// Holds the water at the moment that a PNG shows.
    pub fn hold(&mut self, studio: &Rc<Studio>, still: &Still) -> Result<()> {
        self.stage = Stage::from_still(studio, still, self.stage.document().clone())?;
        (self.paused, self.goal) =
            (self.stage.scene().has_water(), self.stage.scene().render.steps.into());
        Ok(())
    }

    pub fn project(&mut self, projector: bool) -> Result<()> {
        self.projector = Some(projector);
        self.stage.set(projected(&self.sheet.document, self.projector)?)
    }

    /// A change that the lesson makes, and so neither an edit nor a step to undo.
    pub fn glide(&mut self, edit: Edit) -> Result<()> {
        let (old, edits) = (&self.sheet, [edit]);
        let document = Rc::new(old.document.with(&edits)?);
        let opened =
            if old.is_edited() { old.opened.with(&edits)?.into() } else { document.clone() };
        self.swap(Sheet { document, opened, ..old.clone() }, false).map(drop)
    }

    /// Takes a newer reading of the same source. Running water carries on if it can, and so do the
    /// edits if only a model, a texture or an array has changed.
    pub fn refresh(&mut self, mut sheet: Sheet) -> Result<()> {
        self.watched = Inputs::clone(&sheet.inputs);
        if self.sheet.is_edited() && self.sheet.opened.scene() == sheet.document.scene() {
            sheet.document = self.sheet.document.with_files_of(&sheet.opened)?.into();
        }
        self.supersede(sheet, false)
    }

    pub fn edit(&mut self, edits: &[Edit]) -> Result<()> {
        let document = self.sheet.document.with(edits)?;
        if document.scene() != self.sheet.document.scene() {
            self.replace(Sheet { document: document.into(), ..self.sheet.clone() }, false)?;
            self.mid_gesture = true;
        }
        Ok(())
    }

    /// Water starts again with its present settings; any other scene goes back to how it was opened.
    pub fn reset(&mut self) -> Result<()> {
        if self.stage.scene().has_water() {
            self.swap(self.sheet.clone(), true)?;
        } else if self.sheet.is_edited() {
            self.supersede(
                Sheet { document: self.sheet.opened.clone(), ..self.sheet.clone() },
                true,
            )?;
        }
        Ok(())
    }

    /// Steps through the history, back or forward. Says whether there was a step to take.
    pub fn travel(&mut self, back: bool) -> Result<bool> {
        let Some(sheet) = (if back { &self.undo } else { &self.redo }).last().cloned() else {
            return Ok(false);
        };
        let left = self.swap(sheet, false)?;
        if left.source != self.sheet.source {
            self.watched = Inputs::at(self.sheet.inputs.paths());
        }
        if !Rc::ptr_eq(&left.inputs, &self.sheet.inputs) && left.is_edited() {
            self.replaced.push(left.clone());
        }
        let (from, to) =
            if back { (&mut self.undo, &mut self.redo) } else { (&mut self.redo, &mut self.undo) };
        from.pop();
        to.push(left);
        Ok(true)
    }

    pub fn is_running(&self) -> bool {
        let scene = self.stage.scene();
        scene.has_water() && !self.paused && scene.wave.steps_per_second > 0.0
    }

    /// Goes on from another desk's water.
    pub fn take_water_of(&mut self, other: &Self) -> Result<()> {
        self.stage.take_water_of(&other.stage)?;
        (self.goal, self.paused) = (self.stage.step(), other.paused);
        Ok(())
    }

    pub fn step_once(&mut self) {
        (self.paused, self.stop_at) = (true, None);
        self.goal = self.goal.max(self.stage.step()) + 1;
    }

    /// Lets `elapsed` pass for the water. Returns how soon it wants another frame, if it does.
    pub fn tick(&mut self, elapsed: Duration) -> Result<Option<Duration>> {
        let rate = self.stage.scene().wave.steps_per_second;
        if self.is_running() {
            self.goal = self.goal.max(self.stage.step() + self.clock.steps_due(elapsed, rate));
            self.goal = self.goal.min(self.stop_at.unwrap_or(u64::MAX));
        }
        if self.stage.advance(self.goal, Instant::now() + STEP_BUDGET)? {
            let step = self.stage.step();
            self.paused |= self.stop_at.take_if(|stop| step >= *stop).is_some();
            return Ok(self.is_running().then(|| self.clock.until_next_step(rate)));
        }
        if self.is_running() {
            self.goal = self.stage.step() + 1;
        }
        Ok(Some(Duration::ZERO))
    }
}

fn projected(document: &Rc<Document>, projector: Option<bool>) -> Result<Rc<Document>> {
    match projector.filter(|&on| on != document.scene().display.projector) {
        Some(on) => Ok(document.with(&[Edit::new("display.projector", on)])?.into()),
        None => Ok(document.clone()),
    }
}
