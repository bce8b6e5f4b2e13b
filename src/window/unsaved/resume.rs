//! `--resume`: goes on where a window left off.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};

use super::Keeper;
use super::store::{self, Entry, Index};
use crate::formats::Inputs;
use crate::scene;
use crate::window::desk::Sheet;
use crate::window::loading::Arrival;

/// What a window left. A scene that can no longer be read does not stop the others.
pub struct Resumed {
    pub shown: Arrival,
    pub others: Vec<Sheet>,
    pub shaders: Option<PathBuf>,
    pub projector: bool,
    pub failures: Vec<anyhow::Error>,
    /// It goes on in the same folder.
    pub keeper: Keeper,
}

/// The scenes of the last window that was edited in and is not open, so that each `--resume` brings
/// back another window.
pub fn resume() -> Result<Resumed> {
    let windows = store::windows()?;
    let closed = windows.iter().find_map(|folder| Some((folder.clone(), store::lock(folder)?)));
    let Some(folder) = closed.as_ref().map(|(folder, _)| folder).or(windows.first()).cloned()
    else {
        bail!(
            "there is nothing to resume: no window has left edits in {}",
            store::home()?.display()
        );
    };
    let mut index = Index::read(&folder)?;
    // What was only looked at after the last edit is not what anyone comes back for.
    let has_nothing_to_lose =
        index.slide.is_none() && index.views.iter().all(|entry| !entry.edited);
    if let Some(last) = index.earlier.pop_if(|_| has_nothing_to_lose) {
        index.views.retain(|entry| entry.view != last.view);
        index.views.insert(0, last);
    }

    let (mut failures, mut unread) = (Vec::new(), Vec::new());
    let mut read = |entry: &Entry| {
        let sheet = entry.read(&folder).map(|documents| entry.sheet(documents));
        unread.extend((sheet.is_err() && entry.edited).then(|| entry.clone()));
        sheet.map_err(|error| failures.push(error)).ok()
    };
    let mut sheets = index.views.iter().map(&mut read);
    let (first, mut others): (_, Vec<_>) = (sheets.next().flatten(), sheets.flatten().collect());
    index.earlier.extend(unread);
    let slide = index.slide.filter(|_| first.is_some());
    let Some(mut sheet) = first.or_else(|| others.pop()) else {
        let cause =
            failures.pop().unwrap_or_else(|| anyhow!("{} lists no scenes", folder.display()));
        return Err(cause.context("the last window cannot be resumed; in a new one, Ctrl+Shift+O lists every unsaved scene"));
    };
    let lesson = slide.and_then(|slide| {
        let (opened, inputs) = Inputs::of(|| scene::open(&sheet.source, &sheet.sets));
        sheet.inputs = inputs.into();
        opened.map_err(|error| failures.push(error)).ok()?.lesson.zip(Some(slide))
    });

    let (shaders, projector) =
        (index.shaders.clone().filter(|folder| folder.is_dir()), index.projector);
    let mut keeper = Keeper::default();
    if let Some((folder, lock)) = closed {
        (keeper.folder, keeper.index) = (Some((folder, Some(lock))), index);
    }
    Ok(Resumed {
        shown: Arrival { sheet, lesson, still: None },
        others,
        shaders,
        projector,
        failures,
        keeper,
    })
}
