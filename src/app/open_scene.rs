//! A scene in the window, with where it came from.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::io::Inputs;
use crate::scene::{Document, Edit};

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
