//! Keeps one window's folder of copies up to date.

use std::fs::File;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result};

use super::store::{
    Entry, Index, Unsaved, {self},
};
use crate::app::view_state::OpenScene;
use crate::io;
use crate::scene::FORMAT;

/// Edited scenes that one window has replaced with others.
const EARLIER_KEPT: usize = 200;

/// What a window shows.
pub struct Showing {
    /// Every view's scene, the one that shows first.
    pub opened_scenes: Vec<OpenScene>,
    pub slide: Option<usize>,
    pub shaders: Option<PathBuf>,
    pub projector: bool,
}

#[derive(Default)]
pub struct Autosave {
    /// With its lock.
    pub(crate) folder: Option<(PathBuf, Option<File>)>,
    pub(crate) index: Index,
    kept: Vec<OpenScene>,
    /// Edited scenes that have been replaced, and are not on disk yet.
    replaced: Vec<OpenScene>,
    has_failed: bool,
}

impl Autosave {
    pub fn add_replaced(&mut self, opened_scenes: Vec<OpenScene>) {
        self.has_failed &= opened_scenes.is_empty();
        self.replaced.extend(opened_scenes);
    }

    /// A window that was only looked at keeps nothing, and so hides no earlier one's edits. After a
    /// failure, it tries again only when something has changed.
    pub fn is_behind(&self, opened_scenes: &[&OpenScene]) -> bool {
        let same = |(now, kept): (&&OpenScene, &OpenScene)| {
            Rc::ptr_eq(&now.document, &kept.document) && Rc::ptr_eq(&now.opened, &kept.opened)
        };
        let has_changed = opened_scenes.len() != self.kept.len()
            || !opened_scenes.iter().zip(&self.kept).all(same);
        !self.replaced.is_empty() && !self.has_failed
            || has_changed
                && (self.folder.is_some()
                    || opened_scenes.iter().any(|opened_scene| opened_scene.is_edited()))
    }

    pub fn keep(&mut self, showing: Showing) -> Result<()> {
        self.kept = showing.opened_scenes.clone();
        let written = self.write(showing);
        self.has_failed = written.is_err();
        written.context("cannot keep a copy of your edits for --resume; Ctrl+S saves them")
    }

    fn write(
        &mut self,
        Showing { opened_scenes, slide, shaders, projector }: Showing,
    ) -> Result<()> {
        if self.folder.is_none() {
            let folder = store::home()?.join(format!("{:016x}", fastrand::u64(..)));
            io::make_folder(&folder)?;
            self.folder = Some((folder.clone(), store::lock(&folder)));
        }
        let Some((folder, _)) = &self.folder else { return Ok(()) };
        io::make_folder(folder)?;
        let write = |opened_scenes: &[OpenScene]| {
            opened_scenes
                .iter()
                .map(|opened_scene| Entry::write(opened_scene, folder))
                .collect::<Result<Vec<_>>>()
        };
        let (views, replaced) = (write(&opened_scenes)?, write(&self.replaced)?);
        let mut earlier = std::mem::take(&mut self.index.earlier);
        earlier.extend(replaced);
        // One that is back, as after an undo, is no longer at risk.
        earlier.retain(|old| views.iter().all(|entry| entry.stem() != old.stem()));
        earlier.drain(..earlier.len().saturating_sub(EARLIER_KEPT));
        let shaders = shaders.map(std::path::absolute).transpose()?;
        self.index = Index { format: FORMAT, views, earlier, slide, shaders, projector };
        self.replaced.clear();
        self.index.write(folder)
    }

    /// Every edited scene that this window does not show, from this and other windows.
    pub fn unsaved(&self) -> Result<Vec<Unsaved>> {
        Unsaved::all(&Vec::from_iter(self.index.views.iter().map(Entry::stem)))
    }
}
