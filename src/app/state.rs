//! All that the window shows. No winit here.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::autosave::{Autosave, Unsaved};
use super::command::Purpose;
use super::lecture::Lecture;
use super::loading::{LoadedScene, Loading, Waker};
use super::tools::Tool;
use super::view_state::{OpenScene, ViewState};
use crate::gpu::Canvas;
use crate::platform::Watcher;
use crate::render::{GpuResources, Output};
use crate::scene::{ItemId, Preset, Scene, View, presets};
use crate::ui::Overlay;

/// A message across the top of the window.
pub struct Notice {
    pub text: String,
    /// An error has no end: it stays until Escape or the next command.
    pub until: Option<Instant>,
}

/// How the user is being asked for a file.
#[derive(Clone, PartialEq)]
pub enum Question {
    /// The system's dialog is to be opened.
    Wanted(Purpose),
    Waiting,
    /// There is no system dialog, so a name is being typed.
    Typed(Purpose, String),
}

pub struct AppState {
    pub resources: Rc<GpuResources>,
    pub(super) view_states: BTreeMap<View, ViewState>,
    pub view: View,
    pub presets: Vec<Preset>,
    pub lecture: Option<Lecture>,
    pub(super) projector: Option<bool>,
    pub overlay: Overlay,
    pub notice: Option<Notice>,
    pub loading: Option<Loading>,
    /// Sends a command to the window from another thread.
    pub wake: Waker,
    pub(super) watcher: Option<Watcher>,
    pub(super) shaders_are_broken: bool,
    pub question: Option<Question>,
    pub tool: Option<Tool>,
    pub selected: Option<ItemId>,
    pub panel: bool,
    pub help: bool,
    pub blank: bool,
    pub fullscreen: bool,
    /// Where a screenshot is to go, once the picture is finished.
    pub screenshot: Option<PathBuf>,
    pub autosave: Autosave,
    /// The list of unsaved scenes, while it shows.
    pub unsaved: Option<Vec<Unsaved>>,
    pub recording: bool,
    pub quitting: bool,
}

impl AppState {
    pub fn new(
        resources: Rc<GpuResources>,
        shown: LoadedScene,
        others: Vec<OpenScene>,
        fullscreen: bool,
        projector: bool,
        wake: Waker,
    ) -> Result<Self> {
        let mut app = Self {
            view_states: BTreeMap::new(),
            resources,
            view: View::Phong,
            lecture: None,
            projector: projector.then_some(true),
            recording: false,
            presets: presets::all(),
            overlay: Overlay::default(),
            notice: None,
            loading: None,
            wake,
            watcher: None,
            shaders_are_broken: false,
            question: None,
            tool: None,
            selected: None,
            panel: true,
            help: false,
            blank: false,
            fullscreen,
            screenshot: None,
            autosave: Autosave::default(),
            unsaved: None,
            quitting: false,
        };
        others.into_iter().try_for_each(|opened_scene| app.place(opened_scene))?;
        app.receive(shown)?;
        Ok(app)
    }

    pub fn view_state(&self) -> &ViewState {
        &self.view_states[&self.view]
    }

    pub fn view_state_mut(&mut self) -> &mut ViewState {
        self.view_states.get_mut(&self.view).expect("the view that shows has a desk")
    }

    /// Every view's scene, the one that shows first.
    pub fn opened_scenes(&self) -> Vec<&OpenScene> {
        let others = self.view_states.iter().filter(|(view, _)| **view != self.view);
        [self.view_state()]
            .into_iter()
            .chain(others.map(|(_, view_state)| view_state))
            .map(|view_state| &view_state.opened_scene)
            .collect()
    }

    pub fn scene(&self) -> &Scene {
        self.view_state().renderer.scene()
    }

    pub fn title(&self) -> String {
        let opened_scene = &self.view_state().opened_scene;
        let slide = &self.scene().slide;
        let place = match self.active_lecture() {
            Some(_) => format!(" {}{}", slide.place, if slide.question { " ?" } else { "" }),
            None => String::new(),
        };
        format!(
            "raywave - {} - {}{place}{}",
            self.view.title(),
            opened_scene.name(),
            if opened_scene.is_edited() { " *" } else { "" }
        )
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice {
            text: text.into(),
            until: Some(Instant::now() + Duration::from_secs(3)),
        });
    }

    pub fn show_warnings(&mut self) {
        let warnings = self.view_state().opened_scene.document.warnings();
        if !warnings.is_empty() {
            self.notice = Some(Notice { text: warnings.join("\n"), until: None });
        }
    }

    /// Shows the error, if there is one. Nothing that fails in the window closes it.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result
            .map_err(|error| self.notice = Some(Notice { text: format!("{error:#}"), until: None }))
            .ok()
    }

    /// Puts the picture on the canvas, with the lines that run through it. Says whether it could.
    pub fn display(&mut self, canvas: Canvas, pointer: Option<[u32; 2]>) -> bool {
        let renderer = &self.view_states[&self.view].renderer;
        let (displayed, annotated) = (
            renderer.display(canvas, Output::Encoded),
            self.overlay.annotate(renderer, canvas, pointer),
        );
        self.report(annotated);
        self.report(displayed).is_some()
    }

    /// Puts a sheet on its view's desk, where undo brings back what was there.
    pub(super) fn place(&mut self, opened_scene: OpenScene) -> Result<()> {
        let view = opened_scene.document.scene().view;
        match self.view_states.get_mut(&view) {
            Some(view_state) => view_state.open(opened_scene)?,
            None => drop(
                self.view_states
                    .insert(view, ViewState::new(&self.resources, opened_scene, self.projector)?),
            ),
        }
        (self.view, self.blank, self.selected, self.tool) = (view, false, None, None);
        Ok(())
    }
}
