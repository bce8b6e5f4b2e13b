//! Keeps one window's folder of copies up to date.

use std::fs::File;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result};

use super::store::{self, Entry, Index, Unsaved};
use crate::formats;
use crate::scene::FORMAT;
use crate::window::desk::Sheet;

/// Edited scenes that one window has replaced with others.
const EARLIER_KEPT: usize = 200;

/// What a window shows.
pub struct Showing {
    /// Every view's scene, the one that shows first.
    pub sheets: Vec<Sheet>,
    pub slide: Option<usize>,
    pub shaders: Option<PathBuf>,
    pub projector: bool,
}

#[derive(Default)]
pub struct Keeper {
    /// With its lock.
    pub(super) folder: Option<(PathBuf, Option<File>)>,
    pub(super) index: Index,
    kept: Vec<Sheet>,
    /// Edited scenes that have been replaced, and are not on disk yet.
    replaced: Vec<Sheet>,
    has_failed: bool,
}

impl Keeper {
    pub fn add_replaced(&mut self, sheets: Vec<Sheet>) {
        self.has_failed &= sheets.is_empty();
        self.replaced.extend(sheets);
    }

    /// A window that was only looked at keeps nothing, and so hides no earlier one's edits. After a
    /// failure, it tries again only when something has changed.
    pub fn is_behind(&self, sheets: &[&Sheet]) -> bool {
        let same = |(now, kept): (&&Sheet, &Sheet)| {
            Rc::ptr_eq(&now.document, &kept.document) && Rc::ptr_eq(&now.opened, &kept.opened)
        };
        let has_changed =
            sheets.len() != self.kept.len() || !sheets.iter().zip(&self.kept).all(same);
        !self.replaced.is_empty() && !self.has_failed
            || has_changed
                && (self.folder.is_some() || sheets.iter().any(|sheet| sheet.is_edited()))
    }

    pub fn keep(&mut self, showing: Showing) -> Result<()> {
        self.kept = showing.sheets.clone();
        let written = self.write(showing);
        self.has_failed = written.is_err();
        written.context("cannot keep a copy of your edits for --resume; Ctrl+S saves them")
    }

    fn write(&mut self, Showing { sheets, slide, shaders, projector }: Showing) -> Result<()> {
        if self.folder.is_none() {
            let folder = store::home()?.join(format!("{:016x}", fastrand::u64(..)));
            formats::make_folder(&folder)?;
            self.folder = Some((folder.clone(), store::lock(&folder)));
        }
        let Some((folder, _)) = &self.folder else { return Ok(()) };
        formats::make_folder(folder)?;
        let write = |sheets: &[Sheet]| {
            sheets.iter().map(|sheet| Entry::write(sheet, folder)).collect::<Result<Vec<_>>>()
        };
        let (views, replaced) = (write(&sheets)?, write(&self.replaced)?);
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
