//! Reads a SOURCE for the window, and a file on another thread, so that a big model does not
//! freeze it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use anyhow::Result;

use super::command::Command;
use super::desk::Sheet;
use crate::scene::{self, Edit, Lesson, Opened, Still};

pub type Waker = Arc<dyn Fn(Command) + Send + Sync>;

/// A SOURCE that is ready to be shown.
pub struct Arrival {
    pub sheet: Sheet,
    /// With the slide to start at.
    pub lesson: Option<(Lesson, usize)>,
    pub still: Option<Still>,
}

impl Arrival {
    pub fn new(source: &Path, sets: Vec<Edit>, Opened { document, lesson, still }: Opened) -> Self {
        Self {
            sheet: Sheet::new(source, sets, document),
            lesson: lesson.map(|lesson| (lesson, 0)),
            still,
        }
    }
}

/// Dropping it forgets the file, so a later choice is never overtaken by an earlier one.
pub struct Loading {
    pub source: PathBuf,
    sets: Vec<Edit>,
    pub is_reload: bool,
    result: mpsc::Receiver<Result<Opened>>,
}

impl Loading {
    pub fn start(source: PathBuf, sets: Vec<Edit>, is_reload: bool, wake: Waker) -> Self {
        let ((sender, result), path, edits) = (mpsc::channel(), source.clone(), sets.clone());
        std::thread::spawn(move || {
            let opened = scene::open(&path, &edits);
            // Built now, the trees keep the ray tracer from freezing the window later.
            opened
                .iter()
                .flat_map(|opened| opened.document.models())
                .for_each(|model| _ = model.bvh());
            if sender.send(opened).is_ok() {
                wake(Command::Loaded);
            }
        });
        Self { source, sets, is_reload, result }
    }

    pub fn finished(&self) -> Option<Result<Arrival>> {
        Some(
            self.result
                .try_recv()
                .ok()?
                .map(|opened| Arrival::new(&self.source, self.sets.clone(), opened)),
        )
    }
}
