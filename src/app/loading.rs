//! Reads a SOURCE for the window, and a file on another thread, so that a big model does not
//! freeze it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use anyhow::Result;

use super::autosave::Unsaved;
use super::command::Command;
use super::open_scene::OpenScene;
use crate::core::host;
use crate::io::{self, Inputs, Picture};
use crate::scene::{
    Document, Edit, Lesson, Opened, Snapshot, key, {self},
};

pub type Waker = Arc<dyn Fn(Command) + Send + Sync>;

/// A SOURCE that is ready to be shown.
pub struct LoadedScene {
    pub open_scene: OpenScene,
    /// With the slide to start at.
    pub lesson: Option<(Lesson, usize)>,
    pub snapshot: Option<Snapshot>,
    pub warnings: Vec<String>,
}

impl From<OpenScene> for LoadedScene {
    fn from(open_scene: OpenScene) -> Self {
        Self { open_scene, lesson: None, snapshot: None, warnings: Vec::new() }
    }
}

impl LoadedScene {
    pub fn new(
        source: &Path,
        sets: Vec<Edit>,
        Opened { document, lesson, snapshot, warnings }: Opened,
        inputs: Inputs,
    ) -> Self {
        Self {
            open_scene: OpenScene::new(source, sets, document, inputs),
            lesson: lesson.map(|lesson| (lesson, 0)),
            snapshot,
            warnings,
        }
    }

    /// The code of every shader of its own that it could run.
    pub fn shader_code(&self) -> Result<BTreeSet<String>> {
        let mut documents = vec![self.open_scene.document.clone()];
        if let Some((lesson, _)) = &self.lesson {
            for slide in 0..lesson.slides.len() {
                documents.push(lesson.document(slide)?.into());
            }
        }
        let sides = documents.iter().flat_map(|document| document.sides());
        Ok(sides.flat_map(|side| &side.scene.shaders).map(|shader| shader.code.clone()).collect())
    }
}

/// What turns a thread's work into a loaded scene, which cannot leave the window's own thread.
type Finish = Box<dyn FnOnce() -> LoadedScene + Send>;

/// Dropping it forgets the file, so a later choice is never overtaken by an earlier one.
pub struct Loading {
    pub source: PathBuf,
    pub is_reload: bool,
    /// Whether it is a model, a sky or a texture for the scene that shows, and not a scene of its own.
    pub is_addition: bool,
    result: mpsc::Receiver<(Result<Finish>, Inputs)>,
}

impl Loading {
    pub fn start(source: PathBuf, sets: Vec<Edit>, is_reload: bool, wake: Waker) -> Self {
        Self::in_background(source.clone(), is_reload, wake, move || {
            let (opened, inputs) = Inputs::of(|| scene::open(&source, &sets));
            let opened = opened?;
            Ok(Box::new(move || LoadedScene::new(&source, sets, opened, inputs)))
        })
    }

    /// Reads an image for an object of the scene that shows. With `may_open`, a PNG that carries a scene opens as that.
    pub fn texture(source: PathBuf, may_open: bool, wake: Waker) -> Self {
        let loading = Self::in_background(source.clone(), false, wake, move || {
            let is_png = io::extension(&source).as_deref() == Some("png");
            let (opened, inputs) = Inputs::of(|| {
                match may_open && is_png && !matches!(Picture::read_payload(&source), Ok(None)) {
                    true => scene::open(&source, &[]),
                    false => Ok(Document::empty()
                        .with(&[key!(objects[0].texture).to(Some(source.clone()))])?
                        .into()),
                }
            });
            let opened = opened?;
            Ok(Box::new(move || LoadedScene::new(&source, Vec::new(), opened, inputs)))
        });
        Self { is_addition: true, ..loading }
    }

    pub fn recover(unsaved: Unsaved, wake: Waker) -> Self {
        Self::in_background(unsaved.name().into(), false, wake, move || {
            let documents = unsaved.entry.read(&unsaved.folder)?;

            Ok(Box::new(move || unsaved.entry.open_scene(documents).into()))
        })
    }

    fn in_background(
        source: PathBuf,
        is_reload: bool,
        wake: Waker,
        read: impl FnOnce() -> Result<Finish> + Send + 'static,
    ) -> Self {
        let (sender, result) = mpsc::channel();
        host().spawn(Box::new(move || {
            if sender.send(Inputs::of(read)).is_ok() {
                wake(Command::Loaded);
            }
        }));
        Self { source, is_reload, is_addition: false, result }
    }

    /// With the files that it read, also if it failed.
    pub fn finished(&self) -> Option<(Result<LoadedScene>, Inputs)> {
        let (finish, inputs) = self.result.try_recv().ok()?;
        Some((finish.map(|finish| finish()), inputs))
    }
}
