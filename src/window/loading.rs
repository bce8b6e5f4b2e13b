//! Reads a file on another thread, so that a big model does not freeze the window.

use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use anyhow::Result;

use super::command::Command;
use super::desk::Sheet;
use crate::scene::{self, Document};

pub type Waker = Arc<dyn Fn(Command) + Send + Sync>;

/// Dropping it forgets the file, so a later choice is never overtaken by an earlier one.
pub struct Loading {
    pub source: PathBuf,
    result: mpsc::Receiver<Result<Document>>,
}

impl Loading {
    pub fn start(source: PathBuf, wake: Waker) -> Self {
        let ((sender, result), path) = (mpsc::channel(), source.clone());
        std::thread::spawn(move || {
            let document = scene::load(&path, &[]);
            // Built now, the trees keep the ray tracer from freezing the window later.
            document.iter().flat_map(Document::models).for_each(|model| _ = model.bvh());
            if sender.send(document).is_ok() {
                wake(Command::Loaded);
            }
        });
        Self { source, result }
    }

    pub fn finished(&self) -> Option<Result<Sheet>> {
        Some(self.result.try_recv().ok()?.map(|document| Sheet::new(&self.source, document)))
    }
}
