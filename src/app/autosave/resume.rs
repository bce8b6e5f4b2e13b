//! `--resume`: goes on where a window left off.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};

use super::Autosave;
use super::store::{
    Entry, Index, {self},
};
use crate::app::loading::LoadedScene;
use crate::app::view_state::OpenScene;
use crate::io::Inputs;
use crate::scene;

/// What a window left. A scene that can no longer be read does not stop the others.
pub struct Resumed {
    pub shown: LoadedScene,
    pub others: Vec<OpenScene>,
    pub shaders: Option<PathBuf>,
    pub projector: bool,
    pub failures: Vec<anyhow::Error>,
    /// It goes on in the same folder.
    pub autosave: Autosave,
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
        let opened_scene = entry.read(&folder).map(|documents| entry.opened_scene(documents));
        unread.extend((opened_scene.is_err() && entry.edited).then(|| entry.clone()));
        opened_scene.map_err(|error| failures.push(error)).ok()
    };
    let mut opened_scenes = index.views.iter().map(&mut read);
    let (first, mut others): (_, Vec<_>) =
        (opened_scenes.next().flatten(), opened_scenes.flatten().collect());
    index.earlier.extend(unread);
    let slide = index.slide.filter(|_| first.is_some());
    let Some(mut opened_scene) = first.or_else(|| others.pop()) else {
        let cause =
            failures.pop().unwrap_or_else(|| anyhow!("{} lists no scenes", folder.display()));
        return Err(cause.context("the last window cannot be resumed; in a new one, Ctrl+Shift+O lists every unsaved scene"));
    };
    let lesson = slide.and_then(|slide| {
        let (opened, inputs) = Inputs::of(|| scene::open(&opened_scene.source, &opened_scene.sets));
        opened_scene.inputs = inputs.into();
        opened.map_err(|error| failures.push(error)).ok()?.lesson.zip(Some(slide))
    });

    let (shaders, projector) =
        (index.shaders.clone().filter(|folder| folder.is_dir()), index.projector);
    let mut autosave = Autosave::default();
    if let Some((folder, lock)) = closed {
        (autosave.folder, autosave.index) = (Some((folder, Some(lock))), index);
    }
    Ok(Resumed {
        shown: LoadedScene { opened_scene, lesson, snapshot: None },
        others,
        shaders,
        projector,
        failures,
        autosave,
    })
}
