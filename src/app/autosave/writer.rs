//! Keeps one window's folder of copies up to date.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result};

use super::store::{Entry, Index, Unsaved};
use crate::app::open_scene::OpenScene;
use crate::core::{Lock, host};
use crate::io;
use crate::scene::FORMAT;

/// Edited scenes that one window has replaced with others.
const EARLIER_KEPT: usize = 200;

/// What a window shows.
pub struct Showing {
    /// Every view's scene, the one that shows first.
    pub open_scenes: Vec<OpenScene>,
    pub slide: Option<usize>,
    pub shaders: Option<PathBuf>,
    pub projector: bool,
}

#[derive(Default)]
pub struct Autosave {
    /// Where every window has its folder, if not in the usual place.
    home: Option<PathBuf>,
    /// With its lock.
    pub(crate) folder: Option<(PathBuf, Option<Lock>)>,
    pub(crate) index: Index,
    kept: Vec<OpenScene>,
    /// Edited scenes that have been replaced, and are not on disk yet.
    replaced: Vec<OpenScene>,
    has_failed: bool,
}

impl Autosave {
    pub fn in_folder(home: PathBuf) -> Self {
        Self { home: Some(home), ..Self::default() }
    }

    pub fn home(&self) -> Result<PathBuf> {
        self.home.clone().map_or_else(|| Ok(host().state_folder()?.join("resume")), Ok)
    }
    pub fn add_replaced(&mut self, open_scenes: Vec<OpenScene>) {
        self.has_failed &= open_scenes.is_empty();
        self.replaced.extend(open_scenes);
    }

    /// A window that was only looked at keeps nothing, and so hides no earlier one's edits. After a
    /// failure, it tries again only when something has changed.
    pub fn is_behind(&self, open_scenes: &[&OpenScene]) -> bool {
        let same = |(now, kept): (&&OpenScene, &OpenScene)| {
            Rc::ptr_eq(&now.document, &kept.document) && Rc::ptr_eq(&now.opened, &kept.opened)
        };
        let has_changed =
            open_scenes.len() != self.kept.len() || !open_scenes.iter().zip(&self.kept).all(same);
        !self.replaced.is_empty() && !self.has_failed
            || has_changed
                && (self.folder.is_some()
                    || open_scenes.iter().any(|open_scene| open_scene.is_edited()))
    }

    pub fn keep(&mut self, showing: Showing) -> Result<()> {
        self.kept = showing.open_scenes.clone();
        let written = self.write(showing);
        self.has_failed = written.is_err();
        written.context("cannot keep a copy of your edits for --resume; Ctrl+S saves them")
    }

    fn write(&mut self, Showing { open_scenes, slide, shaders, projector }: Showing) -> Result<()> {
        if self.folder.is_none() {
            let folder = self.home()?.join(format!("{:016x}", fastrand::u64(..)));
            io::make_folder(&folder)?;
            self.folder = Some((folder.clone(), host().lock(&folder)));
        }
        let Some((folder, _)) = &self.folder else { return Ok(()) };
        io::make_folder(folder)?;
        let write = |open_scenes: &[OpenScene]| {
            open_scenes
                .iter()
                .map(|open_scene| Entry::write(open_scene, folder))
                .collect::<Result<Vec<_>>>()
        };
        let (views, replaced) = (write(&open_scenes)?, write(&self.replaced)?);
        let mut earlier = std::mem::take(&mut self.index.earlier);
        earlier.extend(replaced);
        // One that is back, as after an undo, is no longer at risk.
        earlier.retain(|old| views.iter().all(|entry| entry.stem() != old.stem()));
        earlier.drain(..earlier.len().saturating_sub(EARLIER_KEPT));
        let shaders = shaders.map(|path| host().absolute(&path)).transpose()?;
        self.index = Index { format: FORMAT, views, earlier, slide, shaders, projector };
        self.replaced.clear();
        self.index.write(folder)
    }

    /// Every edited scene that this window does not show, from this and other windows.
    pub fn unsaved(&self) -> Result<Vec<Unsaved>> {
        Unsaved::all(&self.home()?, &Vec::from_iter(self.index.views.iter().map(Entry::stem)))
    }
}
