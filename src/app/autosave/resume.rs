//! `--resume`: goes on where a window left off.

use anyhow::{Result, anyhow, bail};

use super::store::{
    Entry, Index, {self},
};
use super::writer::Autosave;
use crate::app::loading::LoadedScene;
use crate::app::state::Start;
use crate::core::{HostPath, host};
use crate::io::Inputs;
use crate::scene;

/// The scenes of the last window that was edited in and is not open, so that each `--resume` brings
/// back another window. A scene that can no longer be read does not stop the others, and its error is returned too.
pub fn resume(mut autosave: Autosave) -> Result<(Start, Vec<anyhow::Error>)> {
    let windows = store::windows(&autosave.home()?);
    let closed = windows.iter().find_map(|folder| Some((folder.clone(), host().lock(folder)?)));
    let Some(folder) = closed.as_ref().map(|(folder, _)| folder).or(windows.first()).cloned()
    else {
        bail!(
            "there is nothing to resume: no window has left edits in {}",
            autosave.home()?.display()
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
        let open_scene = entry.read(&folder).map(|documents| entry.open_scene(documents));
        unread.extend((open_scene.is_err() && entry.edited).then(|| entry.clone()));
        open_scene.map_err(|error| failures.push(error)).ok()
    };
    let mut open_scenes = index.views.iter().map(&mut read);
    let (first, mut others): (_, Vec<_>) =
        (open_scenes.next().flatten(), open_scenes.flatten().collect());
    index.earlier.extend(unread);
    let slide = index.slide.filter(|_| first.is_some());
    let Some(mut open_scene) = first.or_else(|| others.pop()) else {
        let cause =
            failures.pop().unwrap_or_else(|| anyhow!("{} lists no scenes", folder.display()));
        return Err(cause.context("the last window cannot be resumed; in a new one, Ctrl+Shift+O lists every unsaved scene"));
    };
    let lesson = slide.and_then(|slide| {
        let (opened, inputs) = Inputs::of(|| scene::open(&open_scene.source, &open_scene.sets));
        open_scene.inputs = inputs.into();
        opened.map_err(|error| failures.push(error)).ok()?.lesson.zip(Some(slide))
    });

    let (shaders, projector) =
        (index.shaders.clone().filter(|folder| folder.names_folder()), index.projector);

    if let Some((folder, lock)) = closed {
        (autosave.folder, autosave.index) = (Some((folder, Some(lock))), index);
    }
    let shown = LoadedScene { lesson, ..open_scene.into() };
    Ok((
        Start { others, shader_folder: shaders, autosave, projector, ..Start::with(shown) },
        failures,
    ))
}
