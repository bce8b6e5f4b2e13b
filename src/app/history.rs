//! What is remembered from one window to the next, apart from edits.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::command::Dialog;
use super::state::AppState;
use crate::core::{HostPath, host};
use crate::io;
use crate::scene::is_built_in;

const FILE: &str = "history.json";
const RECENT_KEPT: usize = 12;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    /// The files that were last opened or saved, the latest first.
    pub recent: Vec<PathBuf>,
    pub has_dismissed_hint: bool,
}

impl History {
    /// Nothing in it is worth an error, so one that cannot be read is empty.
    pub fn read(folder: &Path) -> Self {
        let text = io::read_text(&folder.join(FILE)).unwrap_or_default();
        let mut history: Self = serde_json::from_str(&text).unwrap_or_default();
        history.recent.retain(|path| path.names_file());
        history
    }

    /// It is read again first, since other windows write it too.
    pub fn change(folder: &Path, change: impl FnOnce(&mut Self)) -> Result<()> {
        let mut history = Self::read(folder);
        change(&mut history);
        io::make_folder(folder)?;
        io::write_bytes(&folder.join(FILE), &serde_json::to_vec_pretty(&history)?)
    }

    pub fn add(&mut self, file: &Path) {
        let Ok(file) = host().absolute(file) else { return };
        self.recent.retain(|known| *known != file);
        self.recent.insert(0, file);
        self.recent.truncate(RECENT_KEPT);
    }
}

impl AppState {
    pub(super) fn history(&self) -> History {
        self.files.autosave.home().map(|home| History::read(&home)).unwrap_or_default()
    }

    /// If it cannot be written, it is forgotten.
    pub(super) fn remember(&self, change: impl FnOnce(&mut History)) {
        let _ = self.files.autosave.home().and_then(|home| History::change(&home, change));
    }

    pub(super) fn note_recent(&self) {
        let source = &self.current().open_scene.source;
        if !is_built_in(source) && source.names_file() {
            self.remember(|history| history.add(source));
        }
    }

    pub(super) fn toggle(&mut self, dialog: Dialog) -> Result<()> {
        self.chrome.dialog = (self.chrome.dialog != Some(dialog)).then_some(dialog);
        if matches!(self.chrome.dialog, Some(Dialog::Gallery | Dialog::OwnWork)) {
            self.chrome.recent = self.history().recent;
            self.keep_edits()?;
            self.chrome.unsaved = self.files.autosave.unsaved().unwrap_or_default();
        }
        Ok(())
    }
}
