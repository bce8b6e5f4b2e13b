//! One view's own state: its stage, where its scene came from, its undo history and its clock.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::step_clock::Clock;
use crate::io::Inputs;
use crate::render::{GpuResources, SceneRenderer};
use crate::scene::{Document, Edit, Snapshot, key};

const UNDO_DEPTH: usize = 200;

/// The most of a frame that the water may take. A slower machine gets slower water, not a stuck window.
const STEP_BUDGET: Duration = Duration::from_millis(16);

/// A scene with its source.
#[derive(Clone)]
pub struct OpenScene {
    pub source: PathBuf,
    /// The `--set` options, which still hold when the source is read again.
    pub sets: Vec<Edit>,
    /// The scene as it was opened or last saved, which Reset returns to.
    pub opened: Rc<Document>,
    pub document: Rc<Document>,
    /// Every file that it was made from.
    pub inputs: Rc<Inputs>,
}

impl OpenScene {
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

pub struct ViewState {
    pub renderer: SceneRenderer,
    pub opened_scene: OpenScene,
    pub paused: bool,
    pub undo: Vec<OpenScene>,
    pub redo: Vec<OpenScene>,
    /// Whether the next edit continues the last, as in one drag, and shares its undo step.
    pub mid_gesture: bool,
    /// The scene's files, as they were when last read or saved here.
    pub watched: Inputs,
    /// Scenes whose unsaved edits another has just replaced.
    pub replaced: Vec<OpenScene>,
    /// The step at which running water pauses by itself.
    pub stop_at: Option<u64>,
    /// The lecturer's choice, which holds for every scene and is no part of any.
    projector: Option<bool>,
    clock: Clock,
    /// The step that the water is working towards.
    goal: u64,
}

impl ViewState {
    pub fn new(
        resources: &Rc<GpuResources>,
        opened_scene: OpenScene,
        projector: Option<bool>,
    ) -> Result<Self> {
        let renderer =
            SceneRenderer::new(resources, projected(&opened_scene.document, projector)?)?;
        Ok(Self {
            renderer,
            watched: Inputs::clone(&opened_scene.inputs),
            replaced: Vec::new(),
            opened_scene,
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
    fn swap(&mut self, opened_scene: OpenScene, restart: bool) -> Result<OpenScene> {
        let document = projected(&opened_scene.document, self.projector)?;
        if restart || opened_scene.source != self.opened_scene.source {
            self.renderer.restart(document)?;
        } else {
            self.renderer.set(document)?;
        }
        self.goal = self.renderer.step();
        Ok(std::mem::replace(&mut self.opened_scene, opened_scene))
    }

    fn replace(&mut self, opened_scene: OpenScene, restart: bool) -> Result<()> {
        let old = self.swap(opened_scene, restart)?;
        if !self.mid_gesture {
            self.undo.drain(..self.undo.len().saturating_sub(UNDO_DEPTH - 1));
            self.undo.push(old);
        }
        self.redo.clear();
        Ok(())
    }

    /// The same for a sheet that does not go on from the present one's edits.
    fn supersede(&mut self, opened_scene: OpenScene, restart: bool) -> Result<()> {
        let old = self.opened_scene.clone();
        self.replace(opened_scene, restart)?;
        self.replaced.extend(old.is_edited().then_some(old));
        Ok(())
    }

    pub fn open(&mut self, opened_scene: OpenScene) -> Result<()> {
        self.supersede(opened_scene, true)?;
        self.watched = Inputs::clone(&self.opened_scene.inputs);
        (self.paused, self.stop_at) = (false, None);
        Ok(())
    }

    /// Holds the water at the moment that a PNG shows.
    pub fn hold(&mut self, resources: &Rc<GpuResources>, snapshot: &Snapshot) -> Result<()> {
        self.renderer =
            SceneRenderer::from_snapshot(resources, snapshot, self.renderer.document().clone())?;
        (self.paused, self.goal) =
            (self.renderer.scene().has_water(), self.renderer.scene().render.steps.into());
        Ok(())
    }

    pub fn project(&mut self, projector: bool) -> Result<()> {
        self.projector = Some(projector);
        self.renderer.set(projected(&self.opened_scene.document, self.projector)?)
    }

    /// A change that the lesson makes, and so neither an edit nor a step to undo.
    pub fn apply_sweep_edit(&mut self, edit: Edit) -> Result<()> {
        let (old, edits) = (&self.opened_scene, [edit]);
        let document = Rc::new(old.document.with(&edits)?);
        let opened =
            if old.is_edited() { old.opened.with(&edits)?.into() } else { document.clone() };
        self.swap(OpenScene { document, opened, ..old.clone() }, false).map(drop)
    }

    /// Takes a newer reading of the same source. Running water carries on if it can, and so do the
    /// edits if only a model, a texture or an array has changed.
    pub fn refresh(&mut self, mut opened_scene: OpenScene) -> Result<()> {
        self.watched = Inputs::clone(&opened_scene.inputs);
        if self.opened_scene.is_edited()
            && self.opened_scene.opened.scene() == opened_scene.document.scene()
        {
            opened_scene.document =
                self.opened_scene.document.with_files_of(&opened_scene.opened)?.into();
        }
        self.supersede(opened_scene, false)
    }

    pub fn edit(&mut self, edits: &[Edit]) -> Result<()> {
        let document = self.opened_scene.document.with(edits)?;
        if document.scene() != self.opened_scene.document.scene() {
            self.replace(
                OpenScene { document: document.into(), ..self.opened_scene.clone() },
                false,
            )?;
            self.mid_gesture = true;
        }
        Ok(())
    }

    /// Water starts again with its present settings; any other scene goes back to how it was opened.
    pub fn reset(&mut self) -> Result<()> {
        if self.renderer.scene().has_water() {
            self.swap(self.opened_scene.clone(), true)?;
        } else if self.opened_scene.is_edited() {
            self.supersede(
                OpenScene {
                    document: self.opened_scene.opened.clone(),
                    ..self.opened_scene.clone()
                },
                true,
            )?;
        }
        Ok(())
    }

    /// Steps through the history, back or forward. Says whether there was a step to take.
    pub fn undo_or_redo(&mut self, back: bool) -> Result<bool> {
        let Some(opened_scene) = (if back { &self.undo } else { &self.redo }).last().cloned()
        else {
            return Ok(false);
        };
        let left = self.swap(opened_scene, false)?;
        if left.source != self.opened_scene.source {
            self.watched = Inputs::at(self.opened_scene.inputs.paths());
        }
        if !Rc::ptr_eq(&left.inputs, &self.opened_scene.inputs) && left.is_edited() {
            self.replaced.push(left.clone());
        }
        let (from, to) =
            if back { (&mut self.undo, &mut self.redo) } else { (&mut self.redo, &mut self.undo) };
        from.pop();
        to.push(left);
        Ok(true)
    }

    pub fn is_running(&self) -> bool {
        let scene = self.renderer.scene();
        scene.has_water() && !self.paused && scene.wave.steps_per_second > 0.0
    }

    /// Goes on from another desk's water.
    pub fn copy_tanks_from(&mut self, other: &Self) -> Result<()> {
        self.renderer.copy_tanks_from(&other.renderer)?;
        (self.goal, self.paused) = (self.renderer.step(), other.paused);
        Ok(())
    }

    pub fn step_once(&mut self) {
        (self.paused, self.stop_at) = (true, None);
        self.goal = self.goal.max(self.renderer.step()) + 1;
    }

    /// Lets `elapsed` pass for the water. Returns how soon it wants another frame, if it does.
    pub fn tick(&mut self, elapsed: Duration) -> Result<Option<Duration>> {
        let rate = self.renderer.scene().wave.steps_per_second;
        if self.is_running() {
            self.goal = self.goal.max(self.renderer.step() + self.clock.steps_due(elapsed, rate));
            self.goal = self.goal.min(self.stop_at.unwrap_or(u64::MAX));
        }
        if self.renderer.advance(self.goal, Instant::now() + STEP_BUDGET)? {
            let step = self.renderer.step();
            self.paused |= self.stop_at.take_if(|stop| step >= *stop).is_some();
            return Ok(self.is_running().then(|| self.clock.until_next_step(rate)));
        }
        if self.is_running() {
            self.goal = self.renderer.step() + 1;
        }
        Ok(Some(Duration::ZERO))
    }
}

fn projected(document: &Rc<Document>, projector: Option<bool>) -> Result<Rc<Document>> {
    match projector.filter(|&on| on != document.scene().display.projector) {
        Some(on) => Ok(document.with(&[key!(display.projector).to(on)])?.into()),
        None => Ok(document.clone()),
    }
}
