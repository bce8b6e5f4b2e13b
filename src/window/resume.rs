//! Keeps a copy of the window's scenes on disk, so that quitting or a crash loses no edits.
//!
//! Each run has a folder of its own, so a new window cannot write over what an old one left.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use super::desk::Sheet;
use super::loading::Arrival;
use super::room::Room;
use crate::formats;
use crate::scene::{self, FORMAT, View, presets};

const INDEX: &str = "index.json";
const RUNS_KEPT: usize = 20;

#[derive(Serialize, Deserialize)]
struct Index {
    format: i64,
    /// The one that shows comes first.
    views: Vec<Entry>,
    /// Where that one is a slide of a lesson.
    slide: Option<usize>,
    shaders: Option<PathBuf>,
    projector: bool,
}

/// One view's scene.
#[derive(Serialize, Deserialize)]
struct Entry {
    view: View,
    source: String,
    /// Each `--set`, as it is typed.
    sets: Vec<String>,
    edited: bool,
}

/// What the last window left. A scene that can no longer be read does not stop the others.
pub struct Resumed {
    pub shown: Arrival,
    pub others: Vec<Sheet>,
    pub shaders: Option<PathBuf>,
    pub projector: bool,
    pub failures: Vec<anyhow::Error>,
}

impl Entry {
    /// The scene as edited, and as it was opened.
    fn files(&self, folder: &Path) -> [PathBuf; 2] {
        ["", "-opened"].map(|suffix| folder.join(format!("{}{suffix}.toml", self.view.word())))
    }

    fn read(&self, folder: &Path) -> Result<Sheet> {
        let [document, opened] = self.files(folder);
        let mut sheet = Sheet::new(
            self.source.as_ref(),
            self.sets.iter().filter_map(|set| set.parse().ok()).collect(),
            scene::load(&document, &[])?,
        );
        if self.edited {
            sheet.opened = scene::load(&opened, &[])?.into();
        }
        Ok(sheet)
    }

    fn write(sheet: &Sheet, folder: &Path) -> Result<Self> {
        let is_preset = presets::is_built_in(&sheet.source);
        let source =
            if is_preset { sheet.source.clone() } else { std::path::absolute(&sheet.source)? };
        let entry = Self {
            view: sheet.document.scene().view,
            source: source.to_string_lossy().into(),
            sets: sheet.sets.iter().map(|set| format!("{}={}", set.key, set.value)).collect(),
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

/// The scenes of the last window that was edited in.
pub fn resume() -> Result<Resumed> {
    let Some(folder) = runs()?.into_iter().next() else {
        bail!("there is nothing to resume: no window has left edits in {}", home()?.display());
    };
    let path = folder.join(INDEX);
    let index: Index = serde_json::from_str(&formats::read_text(&path)?).with_context(|| {
        format!("{} is damaged; open the .toml files beside it instead", path.display())
    })?;
    ensure!(
        index.format <= FORMAT,
        "{} was written by a newer raywave; upgrade this one",
        path.display()
    );
    let mut failures = Vec::new();
    let mut sheets = index
        .views
        .iter()
        .map(|entry| entry.read(&folder).map_err(|error| failures.push(error)).ok());
    let (first, mut others): (_, Vec<_>) = (sheets.next().flatten(), sheets.flatten().collect());
    let slide = index.slide.filter(|_| first.is_some());
    let Some(sheet) = first.or_else(|| others.pop()) else {
        return Err(failures
            .pop()
            .unwrap_or_else(|| anyhow!("{} lists no scenes", path.display())));
    };
    let reread = slide.and_then(|_| {
        scene::open(&sheet.source, &sheet.sets).map_err(|error| failures.push(error)).ok()
    });
    let shown =
        Arrival { sheet, lesson: reread.and_then(|opened| opened.lesson).zip(slide), still: None };
    Ok(Resumed {
        shown,
        others,
        projector: index.projector,
        shaders: index.shaders.filter(|folder| folder.is_dir()),
        failures,
    })
}

#[derive(Default)]
pub struct Keeper {
    folder: Option<PathBuf>,
    kept: Vec<Sheet>,
}

impl Keeper {
    /// A window that was only looked at keeps nothing, and so hides no earlier one's edits.
    pub fn is_behind(&self, room: &Room) -> bool {
        let sheets = room.sheets();
        let same = |(now, kept): (&&Sheet, &Sheet)| {
            Rc::ptr_eq(&now.document, &kept.document) && Rc::ptr_eq(&now.opened, &kept.opened)
        };
        (sheets.len() != self.kept.len() || !sheets.iter().zip(&self.kept).all(same))
            && (self.folder.is_some() || sheets.iter().any(|sheet| sheet.is_edited()))
    }

    /// After a failure, it tries again only when something has changed.
    pub fn keep(&mut self, room: &Room) -> Result<()> {
        if !self.is_behind(room) {
            return Ok(());
        }
        self.kept = room.sheets().into_iter().cloned().collect();
        self.write(room).context("cannot keep a copy of your edits for --resume; Ctrl+S saves them")
    }

    fn write(&mut self, room: &Room) -> Result<()> {
        let fresh = || anyhow::Ok(home()?.join(format!("{:016x}", fastrand::u64(..))));
        let folder = self.folder.take().map_or_else(fresh, Ok)?;
        let folder = self.folder.insert(folder);
        formats::make_folder(folder)?;
        let views =
            self.kept.iter().map(|sheet| Entry::write(sheet, folder)).collect::<Result<_>>()?;
        let slide = room.giving().map(|lecture| lecture.slide);
        let shaders = room.studio.programs.folder().map(std::path::absolute).transpose()?;
        let index = serde_json::to_vec_pretty(&Index {
            format: FORMAT,
            views,
            slide,
            shaders,
            projector: room.scene().display.projector,
        })?;
        formats::write_bytes(&folder.join(INDEX), &index)?;
        // Another window may be clearing the same folders.
        runs()?.iter().skip(RUNS_KEPT).for_each(|old| drop(fs::remove_dir_all(old)));
        Ok(())
    }
}
