//! Keeps a copy of the window's scenes on disk, so that quitting or a crash loses no edits.
//!
//! Each run has a folder of its own, so a new window cannot write over what an old one left.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::desk::Sheet;
use crate::formats;
use crate::scene::{self, View, presets};

const INDEX: &str = "index.json";
const RUNS_KEPT: usize = 20;

/// One view's scene. The index lists them with the one that shows first.
#[derive(Serialize, Deserialize)]
struct Entry {
    view: View,
    source: String,
    edited: bool,
}

impl Entry {
    /// The scene as edited, and as it was opened.
    fn files(&self, folder: &Path) -> [PathBuf; 2] {
        ["", "-opened"].map(|suffix| folder.join(format!("{}{suffix}.toml", self.view.word())))
    }

    fn read(&self, folder: &Path) -> Result<Sheet> {
        let [document, opened] = self.files(folder);
        let mut sheet = Sheet::new(self.source.as_ref(), Vec::new(), scene::load(&document, &[])?);
        if self.edited {
            sheet.opened = scene::load(&opened, &[])?.into();
        }
        Ok(sheet)
    }

    fn write(sheet: &Sheet, folder: &Path) -> Result<Self> {
        let is_preset = presets::is_preset(&sheet.source);
        let source =
            if is_preset { sheet.source.clone() } else { std::path::absolute(&sheet.source)? };
        let entry = Self {
            view: sheet.document.scene().view,
            source: source.to_string_lossy().into(),
            edited: sheet.is_edited(),
        };
        let [document, opened] = entry.files(folder);
        if entry.edited {
            sheet.opened.save(&opened)?;
        }
        sheet.document.save(&document)?;
        Ok(entry)
    }
}

fn home() -> Result<PathBuf> {
    // Only Linux has a folder for state.
    let state = dirs::state_dir().or_else(dirs::data_local_dir);
    Ok(state.context("there is no home folder; set HOME")?.join("raywave").join("resume"))
}

/// The folders that runs have left, the last written first.
fn runs() -> Result<Vec<PathBuf>> {
    let written =
        |folder: PathBuf| Some((folder.join(INDEX).metadata().ok()?.modified().ok()?, folder));
    let folders = fs::read_dir(home()?).into_iter().flatten().flatten();
    let mut runs: Vec<_> = folders.filter_map(|entry| written(entry.path())).collect();
    runs.sort();
    Ok(runs.into_iter().rev().map(|(_, folder)| folder).collect())
}

/// The scenes of the last window that was edited in, the one that showed first. Each can fail alone.
pub fn last_sheets() -> Result<Vec<Result<Sheet>>> {
    let Some(folder) = runs()?.into_iter().next() else {
        bail!("there is nothing to resume: no window has left edits in {}", home()?.display());
    };
    let index = folder.join(INDEX);
    let entries: Vec<Entry> =
        serde_json::from_str(&formats::read_text(&index)?).with_context(|| {
            format!("{} is damaged; open the .toml files beside it instead", index.display())
        })?;
    Ok(entries.iter().map(|entry| entry.read(&folder)).collect())
}

#[derive(Default)]
pub struct Keeper {
    folder: Option<PathBuf>,
    kept: Vec<Sheet>,
}

impl Keeper {
    /// A window that was only looked at keeps nothing, and so hides no earlier one's edits.
    pub fn is_behind(&self, sheets: &[&Sheet]) -> bool {
        let same = |(now, kept): (&&Sheet, &Sheet)| {
            Rc::ptr_eq(&now.document, &kept.document) && Rc::ptr_eq(&now.opened, &kept.opened)
        };
        (sheets.len() != self.kept.len() || !sheets.iter().zip(&self.kept).all(same))
            && (self.folder.is_some() || sheets.iter().any(|sheet| sheet.is_edited()))
    }

    /// After a failure, it tries again only when something has changed.
    pub fn keep(&mut self, sheets: &[&Sheet]) -> Result<()> {
        if !self.is_behind(sheets) {
            return Ok(());
        }
        self.kept = sheets.iter().copied().cloned().collect();
        self.write().context("cannot keep a copy of your edits for --resume; Ctrl+S saves them")
    }

    fn write(&mut self) -> Result<()> {
        let fresh = || anyhow::Ok(home()?.join(format!("{:016x}", fastrand::u64(..))));
        let folder = self.folder.take().map_or_else(fresh, Ok)?;
        let folder = self.folder.insert(folder);
        fs::create_dir_all(&*folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
        let entries: Vec<_> =
            self.kept.iter().map(|sheet| Entry::write(sheet, folder)).collect::<Result<_>>()?;
        let index = serde_json::to_string_pretty(&entries)?;
        formats::write_atomically(&folder.join(INDEX), |file| {
            Ok(file.write_all(index.as_bytes())?)
        })?;
        // Another window may be clearing the same folders.
        runs()?.iter().skip(RUNS_KEPT).for_each(|old| drop(fs::remove_dir_all(old)));
        Ok(())
    }
}
