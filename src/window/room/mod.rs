//! All that the window shows. No winit here.

mod commands;
mod files;
mod lecture;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;

pub use lecture::Lecture;

use crate::gpu::Canvas;
use crate::overlay::Overlay;
use crate::scene::presets::{self, Preset};
use crate::scene::{Scene, View};
use crate::stage::Look;
use crate::views::Studio;
use crate::window::command::Purpose;
use crate::window::desk::{Desk, Sheet};
use crate::window::loading::{Arrival, Loading, Waker};
use crate::window::tools::{Tool, Which};
use crate::window::unsaved::{Keeper, Unsaved};
use crate::window::watcher::Watcher;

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

pub struct Room {
    pub studio: Rc<Studio>,
    desks: BTreeMap<View, Desk>,
    pub view: View,
    pub presets: Vec<Preset>,
    pub lecture: Option<Lecture>,
    projector: Option<bool>,
    pub overlay: Overlay,
    pub notice: Option<Notice>,
    pub loading: Option<Loading>,
    /// Sends a command to the window from another thread.
    pub wake: Waker,
    watcher: Option<Watcher>,
    shaders_are_broken: bool,
    pub question: Option<Question>,
    pub tool: Option<Tool>,
    pub selected: Option<Which>,
    pub panel: bool,
    pub help: bool,
    pub blank: bool,
    pub fullscreen: bool,
    /// Where a screenshot is to go, once the picture is finished.
    pub screenshot: Option<PathBuf>,
    pub keeper: Keeper,
    /// The list of unsaved scenes, while it shows.
    pub unsaved: Option<Vec<Unsaved>>,
    pub recording: bool,
    pub quitting: bool,
}

impl Room {
    pub fn new(
        studio: Rc<Studio>,
        shown: Arrival,
        others: Vec<Sheet>,
        fullscreen: bool,
        projector: bool,
        wake: Waker,
    ) -> Result<Self> {
        let mut room = Self {
            desks: BTreeMap::new(),
            studio,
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
            keeper: Keeper::default(),
            unsaved: None,
            quitting: false,
        };
        others.into_iter().try_for_each(|sheet| room.place(sheet))?;
        room.receive(shown)?;
        Ok(room)
    }

    pub fn desk(&self) -> &Desk {
        &self.desks[&self.view]
    }

    pub fn desk_mut(&mut self) -> &mut Desk {
        self.desks.get_mut(&self.view).expect("the view that shows has a desk")
    }

    /// Every view's scene, the one that shows first.
    pub fn sheets(&self) -> Vec<&Sheet> {
        let others = self.desks.iter().filter(|(view, _)| **view != self.view);
        [self.desk()]
            .into_iter()
            .chain(others.map(|(_, desk)| desk))
            .map(|desk| &desk.sheet)
            .collect()
    }

    pub fn scene(&self) -> &Scene {
        self.desk().stage.scene()
    }

    pub fn title(&self) -> String {
        let sheet = &self.desk().sheet;
        let slide = &self.scene().slide;
        let place = match self.giving() {
            Some(_) => format!(" {}{}", slide.place, if slide.question { " ?" } else { "" }),
            None => String::new(),
        };
        format!(
            "raywave - {} - {}{place}{}",
            self.view.title(),
            sheet.name(),
            if sheet.is_edited() { " *" } else { "" }
        )
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice {
            text: text.into(),
            until: Some(Instant::now() + Duration::from_secs(3)),
        });
    }

    pub fn show_warnings(&mut self) {
        let warnings = self.desk().sheet.document.warnings();
        if !warnings.is_empty() {
            self.notice = Some(Notice { text: warnings.join("\n"), until: None });
        }
    }

    /// Shows the error, if there is one. Nothing that fails in the window closes it.
    pub fn survive<T>(&mut self, result: Result<T>) -> Option<T> {
        result
            .map_err(|error| self.notice = Some(Notice { text: format!("{error:#}"), until: None }))
            .ok()
    }

    /// Puts the picture on the canvas, with the lines that run through it. Says whether it could.
    pub fn develop(&mut self, canvas: Canvas, pointer: Option<[u32; 2]>) -> bool {
        let stage = &self.desks[&self.view].stage;
        let (developed, annotated) =
            (stage.develop(canvas, Look::Encoded), self.overlay.annotate(stage, canvas, pointer));
        self.survive(annotated);
        self.survive(developed).is_some()
    }

    /// Puts a sheet on its view's desk, where undo brings back what was there.
    fn place(&mut self, sheet: Sheet) -> Result<()> {
        let view = sheet.document.scene().view;
        match self.desks.get_mut(&view) {
            Some(desk) => desk.open(sheet)?,
            None => drop(self.desks.insert(view, Desk::new(&self.studio, sheet, self.projector)?)),
        }
        (self.view, self.blank, self.selected, self.tool) = (view, false, None, None);
        Ok(())
    }
}
