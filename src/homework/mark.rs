//! Marks one folder: draws several scenes with its shaders and with the right ones, and compares.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::blame::Blame;
use super::exercise::{Exercise, LABEL};
use super::fault::{Drawn, Fault, find_fault};
use crate::formats::{self, entries};
use crate::geometry::Size;
use crate::gpu::{Gpu, Shaders};
use crate::scene::{self, Document, Edit};
use crate::views::Studio;

const SIZE: Size = [192, 108];
/// How deep below a class's folder its students' may lie.
const MAX_DEPTH: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    Wrong,
    /// It does not compile, or cannot be read.
    Broken,
    /// It did not finish.
    #[default]
    Endless,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mark {
    pub folder: String,
    pub exercise: Option<String>,
    pub status: Status,
    /// Where it went wrong.
    pub scene: Option<String>,
    /// For water, the cell.
    pub pixel: Option<[u32; 2]>,
    pub what: Option<String>,
    pub expected: Option<String>,
    pub found: Option<String>,
    /// All of that in words.
    pub message: String,
    pub difference: Option<String>,
}

/// The folder itself if it is one student's, and otherwise the students' within it. One with no
/// work in it is listed too, so that nobody drops out of the marks unseen.
pub fn folders_in(folder: &Path) -> Vec<PathBuf> {
    fn with_work(folder: &Path, depth: usize) -> Vec<PathBuf> {
        if Shaders::are_in(folder) || folder.join(LABEL).exists() {
            return vec![folder.into()];
        }
        let inner = entries(folder).into_iter().filter(|path| path.is_dir() && depth < MAX_DEPTH);
        let found: Vec<_> = inner.map(|path| (with_work(&path, depth + 1), path)).collect();
        if found.iter().all(|(work, _)| work.is_empty()) {
            return Vec::new();
        }
        found
            .into_iter()
            .flat_map(|(work, path)| if work.is_empty() { vec![path] } else { work })
            .collect()
    }
    Some(with_work(folder, 0)).filter(|found| !found.is_empty()).unwrap_or(vec![folder.into()])
}

/// `starting` is told of each scene first, with the mark that stands if that never ends. An error
/// is the marker's own: a fault of the folder's is a mark.
pub fn mark(
    folder: &Path,
    against: Option<&Path>,
    difference: &Path,
    starting: &mut dyn FnMut(&Mark),
) -> Result<Mark> {
    let gpu = Gpu::headless()?;
    let answers = Shaders::from_folder(against.map(Into::into))?;
    let right = Studio::new(gpu.clone(), answers);
    let set = against.map(Exercise::of_folder).transpose()?.flatten();
    let mut mark = Mark { folder: folder.display().to_string(), ..Mark::default() };
    // An earlier run's picture would say that a mended folder is still wrong.
    let _ = std::fs::remove_file(difference);
    let broken = |mark: Mark, error: anyhow::Error| {
        Ok(Mark { status: Status::Broken, message: format!("{error:#}"), ..mark })
    };
    let exercise = match set.map_or_else(|| Exercise::of_folder(folder), |set| Ok(Some(set))) {
        Ok(exercise) => exercise.unwrap_or_else(Exercise::all_shaders),
        Err(error) => return broken(mark, error),
    };
    mark.exercise = exercise.name.map(Into::into);
    let theirs = match hand_in(folder, &exercise) {
        Ok(shaders) => Studio::new(gpu, shaders),
        Err(error) => return broken(mark, error),
    };

    let small = [
        Edit::new("render.size", SIZE.to_vec()),
        Edit::new("render.samples", 1),
        Edit::new("display.overlays", false),
    ];
    let mut scenes = scenes(&exercise, against, &small)?;
    // A function that is right by itself may still round differently, and ten bounces enlarge that.
    let mut is_lenient = false;
    if let Some(alone) = exercise.alone(&small)? {
        let name = mark.scene.insert("the function alone".into()).clone();
        starting(&mark);
        is_lenient = matches!(find_fault(Drawn::new(&right, &alone)?, &theirs, false), Ok(None));
        scenes.extend((!is_lenient).then_some((name, alone)));
    }
    for (name, document) in &scenes {
        mark.scene = Some(name.clone());
        starting(&mark);
        let answer = Drawn::new(&right, document);
        let answer = answer.with_context(|| format!("the answers fail on \"{name}\""))?;
        let Fault { pixel, place, blame, more, picture } =
            match find_fault(answer, &theirs, is_lenient) {
                Ok(None) => continue,
                Ok(Some(fault)) => fault,
                Err(error) => return broken(mark, error),
            };
        let Blame { what, expected, found } = blame;
        mark.message =
            format!("in \"{name}\", {place}: {what} is {found}, and should be {expected}{more}");
        match picture.write(difference) {
            Ok(()) => mark.difference = Some(difference.display().to_string()),
            Err(error) => mark.message += &format!("\n{error:#}; --diff DIR puts it elsewhere"),
        }
        let [what, expected, found] = [what, expected, found].map(Some);
        return Ok(Mark {
            status: Status::Wrong,
            pixel: Some(pixel),
            what,
            expected,
            found,
            ..mark
        });
    }
    let message = format!("{} scenes match", scenes.len());
    Ok(Mark { status: Status::Passed, scene: None, message, ..mark })
}

fn hand_in(folder: &Path, exercise: &Exercise) -> Result<Shaders> {
    ensure!(Shaders::are_in(folder), "there are no shaders in it");
    let shaders = Shaders::from_folder(Some(folder.into()))?;
    // Without it, the built-in answer would be marked.
    if let Some(file) = exercise.file.as_ref().filter(|file| !folder.join(file).is_file()) {
        bail!("{file} is missing");
    }
    Ok(shaders)
}

/// The scenes that lie with the answers, and then the exercise's. A student's own are never used.
fn scenes(
    exercise: &Exercise,
    against: Option<&Path>,
    small: &[Edit],
) -> Result<Vec<(String, Document)>> {
    let is_scene = |path: &PathBuf| {
        formats::extension(path).as_deref() == Some("toml") && !path.ends_with(LABEL)
    };
    let own = against.into_iter().flat_map(entries).filter(is_scene).map(|path| {
        Ok((
            path.file_name().unwrap_or_default().to_string_lossy().into(),
            scene::load(&path, small)?,
        ))
    });
    own.chain(exercise.scenes(small)?.into_iter().map(Ok)).collect()
}
