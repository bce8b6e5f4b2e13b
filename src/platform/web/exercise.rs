//! An exercise in the page. Its editor is the browser's own, which has a keyboard on any device.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use web_sys::{Element, Event, HtmlTextAreaElement, KeyboardEvent};

use super::page::Message;
use super::{dom, page};
use crate::app::{AppState, Command};
use crate::homework::{
    DIFFERENCE, Exercise, Mark, Marking, Status, {self},
};
use crate::io;
use crate::scene::{Edit, Opened, key};

thread_local! {
    /// The one whose editor shows.
    static SHOWN: Cell<Option<&'static str>> = const { Cell::new(None) };
}

/// An exercise with the file that holds the student's work, which is also what is handed in.
struct Work {
    exercise: Exercise,
    name: &'static str,
    path: PathBuf,
}

impl Work {
    fn on(source: &Path) -> Option<Self> {
        let exercise = Exercise::named(source.to_str()?.trim_start_matches('/'))?;
        let name = exercise.name?;
        let path =
            Path::new("exercises").join(name).join(Path::new(exercise.file.as_ref()?).file_name()?);
        Some(Self { exercise, name, path })
    }

    fn shown() -> Result<Self> {
        SHOWN
            .get()
            .and_then(|name| Self::on(name.as_ref()))
            .context("A shader goes with an exercise; start one in the gallery first.")
    }

    fn code(&self) -> String {
        io::read_text(&self.path)
            .unwrap_or_else(|_| self.exercise.stub().unwrap_or_default().into())
    }

    /// Makes the work the scene's own shader.
    fn edits(&self) -> Vec<Edit> {
        vec![
            key!(shaders[0].replaces).to(self.exercise.file.clone().unwrap_or_default()),
            key!(shaders[0].code).to(self.code()),
        ]
    }
}

pub fn is_one(source: &Path) -> bool {
    Work::on(source).is_some()
}

/// If `source` names an exercise, its first scene with the work so far.
pub fn open(source: &Path, sets: &[Edit]) -> Option<Result<Opened>> {
    let work = Work::on(source)?;
    let document =
        work.exercise.first_scene().and_then(|scene| scene.with(&[&work.edits(), sets].concat()));
    Some(document.map(Opened::from))
}

fn editor() -> HtmlTextAreaElement {
    dom::element("code")
}

/// Shows the editor while an exercise's scene does.
pub fn update(app: &AppState) {
    let work = Work::on(&app.current().open_scene.source);
    let name = work.as_ref().map(|work| work.name);
    if SHOWN.replace(name) == name {
        return;
    }
    dom::set_shown("exercise", work.is_some());
    if let Some(work) = work {
        dom::set_text("task", &work.exercise.description);
        dom::set_text("file", work.exercise.file.as_deref().unwrap_or_default());
        editor().set_value(&work.code());
        say("", "");
    }
}

pub fn listen() {
    let on = |id, name, action: fn() -> Result<()>| {
        dom::listen(&dom::element::<Element>(id), name, move |_: Event| {
            page::spawn(async move { action() })
        });
    };
    on("code", "input", || keep().map(drop));
    on("run", "click", || run().map(drop));
    on("download", "click", || dom::download(&keep()?.path));
    dom::listen(&dom::element::<Element>("check"), "click", |_: Event| page::spawn(check()));
    dom::listen(&editor(), "keydown", |event: KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            event.prevent_default();
            page::spawn(async { run().map(drop) });
        }
    });
}

pub fn take_code(code: &str) -> Result<()> {
    Work::shown()?;
    editor().set_value(code);
    run().map(drop)
}

fn keep() -> Result<Work> {
    let work = Work::shown()?;
    io::write_bytes(&work.path, editor().value().as_bytes()).map(|()| work)
}

fn run() -> Result<Work> {
    let work = keep()?;
    say("", "");
    page::change_app(AppState::end_gesture)?;
    page::send(Message::Command(Command::Edit(work.edits())));
    Ok(work)
}

/// `kind` is a class of the page's style sheet.
fn say(kind: &str, text: &str) {
    dom::element::<Element>("verdict").set_class_name(kind);
    dom::set_text("verdict", text);
    dom::set_shown("difference", false);
}

/// Marks the very file that *Download* gives, as `raywave check` would.
async fn check() -> Result<()> {
    let (Work { path, name, .. }, button) = (run()?, dom::element::<Element>("check"));
    let marking = Marking {
        difference: path.with_file_name(DIFFERENCE),
        submission: path,
        name: name.into(),
        against: None,
        class: None,
    };
    let _ = button.set_attribute("disabled", "");
    let starting = &mut |mark: &Mark| {
        say("", &format!("Checking {} ...", mark.scene.as_deref().unwrap_or_default()))
    };
    let marked = dom::drive(homework::mark(&marking, starting)).await;
    let _ = button.remove_attribute("disabled");
    let mark = marked.inspect_err(|_| say("", ""))?;
    let word = format!("{:?}", mark.status).to_lowercase();
    say(
        if mark.status == Status::Passed { "passed" } else { "failed" },
        &format!("{word}: {}", mark.message),
    );
    if mark.difference.is_some() {
        let _ = dom::element::<Element>("difference-image")
            .set_attribute("src", &dom::address_of(&io::read_bytes(&marking.difference)?)?);
        dom::set_shown("difference", true);
    }
    Ok(())
}
