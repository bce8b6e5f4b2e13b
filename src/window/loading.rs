//! Reads a file on another thread, so that a big model does not freeze the window.

use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use anyhow::Result;

use super::command::Command;
use super::desk::Sheet;
use crate::scene::{self, Document, Edit};

pub type Waker = Arc<dyn Fn(Command) + Send + Sync>;

/// Dropping it forgets the file, so a later choice is never overtaken by an earlier one.
pub struct Loading {
    pub source: PathBuf,
    sets: Vec<Edit>,
    pub is_reload: bool,
    result: mpsc::Receiver<Result<Document>>,
}

impl Loading {
    pub fn start(source: PathBuf, sets: Vec<Edit>, is_reload: bool, wake: Waker) -> Self {
        let ((sender, result), path, edits) = (mpsc::channel(), source.clone(), sets.clone());
        std::thread::spawn(move || {
            let document = scene::load(&path, &edits);
            // Built now, the trees keep the ray tracer from freezing the window later.
            document.iter().flat_map(Document::models).for_each(|model| _ = model.bvh());
            if sender.send(document).is_ok() {
                wake(Command::Loaded);
            }
        });
        Self { source, sets, is_reload, result }
    }

    pub fn finished(&self) -> Option<Result<Sheet>> {
        Some(
            self.result
                .try_recv()
                .ok()?
                .map(|document| Sheet::new(&self.source, self.sets.clone(), document)),
        )
    }
}
