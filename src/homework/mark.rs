//! Marks one submission: draws several scenes with its shaders and with the right ones, and compares.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::blame::Blame;
use super::exercise::{LABEL, function_alone};
use super::fault::{Fault, Rendered, find_fault};
use super::submission::Submission;
use super::task::{Label, Task};
use crate::core::{Size, host};
use crate::gpu::{EndlessLoop, Gpu, Shaders, is_known_shader};
use crate::io::{
    entries, {self},
};
use crate::render::GpuResources;
use crate::scene::{
    Document, Edit, key, {self},
};

const SIZE: Size = [192, 108];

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

/// One submission, and what it is set against.
pub struct Marking {
    pub submission: PathBuf,
    /// What the marks call it.
    pub name: String,
    pub against: Option<PathBuf>,
    /// The class's folder, at whose top the lecturer's `exercise.toml` may lie.
    pub class: Option<PathBuf>,
    pub difference: PathBuf,
}

/// `starting` is told of each scene first, with the mark that stands if that never ends. An error
/// is the marker's own: a fault of the submission's is a mark.
pub async fn mark(marking: &Marking, starting: &mut dyn FnMut(&Mark)) -> Result<Mark> {
    let against = marking.against.as_deref();
    // Each has its own queue, so that a fault in one is never blamed on the other.
    let [ours, theirs] = [Gpu::headless()?, Gpu::headless()?];
    let resources = |gpu, mut shaders: Shaders| {
        shaders.has_exact_maths = true;
        GpuResources::new(gpu, shaders)
    };
    let (answers, answer_files) = (
        Shaders::from_folder(marking.against.clone())?,
        against.map(Shaders::read_folder).transpose()?,
    );
    ensure!(answers.not_applied().is_empty(), answers.not_applied().join("\n"));
    let labels = against.into_iter().chain(marking.class.as_deref()).map(Label::of_folder);
    let lecturers = labels.filter_map(Result::transpose).next().transpose()?;
    // An earlier run's picture would say that a mended folder is still wrong.
    let _ = host().remove(&marking.difference);

    let mut mark = Mark { folder: marking.name.clone(), ..Mark::default() };
    let submission = match Submission::open(&marking.submission) {
        Ok(submission) => submission,
        Err(error) => return Ok(mark.failed_with(&error)),
    };
    let is_lecturers = lecturers.is_some();
    let hand_in = || {
        let label = lecturers.map_or_else(|| submission.label(), |label| Ok(Some(label)))?;
        let task = Task::new(label, is_lecturers, answer_files.as_ref());
        mark.exercise = task.exercise.name.map(Into::into);
        let mut shaders = submission.shaders(&task)?;
        let not_applied = shaders.not_applied();
        ensure!(not_applied.is_empty(), not_applied.join("\n"));
        // What the lecturer changed and did not set as the task is everyone's.
        for (name, text) in answers.files.iter().filter(|(name, _)| !task.files.contains(name)) {
            shaders.files.entry(name.clone()).or_insert_with(|| text.clone());
        }
        anyhow::Ok((task, shaders))
    };
    let mut mark = match { hand_in }() {
        Ok((task, shaders)) => {
            let written: Vec<String> =
                task.files.iter().chain(shaders.files.keys()).cloned().collect();
            compare(
                marking,
                &task,
                &written,
                [&resources(ours, answers), &resources(theirs, shaders)],
                mark,
                starting,
            )
            .await?
        }
        Err(error) => mark.failed_with(&error),
    };
    mark.message = submission.in_own_terms(&mark.message, &marking.name);
    Ok(mark)
}

impl Mark {
    fn failed_with(self, error: &anyhow::Error) -> Self {
        let status = if error.is::<EndlessLoop>() { Status::Endless } else { Status::Broken };
        Self { status, message: format!("{error:#}"), ..self }
    }

    fn wrong(
        mut self,
        Fault { pixel, place, blame, more, picture }: Fault,
        difference: &Path,
    ) -> Self {
        let (Blame { what, expected, found }, scene) =
            (blame, self.scene.clone().unwrap_or_default());
        self.message =
            format!("in \"{scene}\", {place}: {what} is {found}, and should be {expected}{more}");
        match picture.write(difference) {
            Ok(()) => self.difference = Some(difference.display().to_string()),
            Err(error) => self.message += &format!("\n{error:#}; --diff DIR puts it elsewhere"),
        }
        let [what, expected, found] = [what, expected, found].map(Some);
        Self { status: Status::Wrong, pixel: Some(pixel), what, expected, found, ..self }
    }
}

/// `written` are the files that the student had to write, or has changed.
async fn compare(
    marking: &Marking,
    task: &Task,
    written: &[String],
    [right, theirs]: [&Rc<GpuResources>; 2],
    mut mark: Mark,
    starting: &mut dyn FnMut(&Mark),
) -> Result<Mark> {
    let small =
        [key!(render.size).to(SIZE), key!(render.samples).to(1), key!(display.overlays).to(false)];
    let mut scenes = own_scenes(marking.against.as_deref(), &small)?;
    scenes.extend(task.exercise.scenes(&small)?);

    // A scene names a fault better than a table does, so a table that fails is put after them.
    let mut right_alone = Vec::new();
    for file in std::collections::BTreeSet::from_iter(written) {
        let Some(alone) = function_alone(file, &small)? else { continue };
        // A lecturer's version may take other arguments.
        let Ok(answer) = Rendered::new(right, &alone).await else { continue };
        let name = mark.scene.insert("the function alone".into()).clone();
        starting(&mark);
        match find_fault(answer, theirs, false).await {
            Ok(None) => right_alone.push(file),
            _ => scenes.push((name, alone)),
        }
    }
    // A function that is right by itself may still round differently, and ten bounces enlarge that.
    let [right_files, their_files] =
        [right, theirs].map(|resources| resources.programs.shaders().applied());
    let is_lenient = (written.iter().filter(|file| is_known_shader(file))).all(|file| {
        right_alone.contains(&file) && file != "lib/next_height.glsl"
            || right_files.get(file) == their_files.get(file)
    });

    for (name, document) in &scenes {
        mark.scene = Some(name.clone());
        starting(&mark);
        let answer = Rendered::new(right, document)
            .await
            .with_context(|| format!("the answers fail on \"{name}\""))?;
        match find_fault(answer, theirs, is_lenient).await {
            Ok(None) => {}
            Ok(Some(fault)) => return Ok(mark.wrong(fault, &marking.difference)),
            Err(error) => return Ok(mark.failed_with(&error)),
        }
    }
    let programs = right.programs.compiled();
    let is_run = |file: &String| {
        programs.iter().any(|program| program.vertex.uses(file) || program.fragment.uses(file))
    };
    if let Some(file) = right_files.keys().find(|file| task.files.contains(file) && !is_run(file)) {
        bail!("no scene runs {file}, so any work would pass; add one that does to the answers");
    }
    Ok(Mark {
        status: Status::Passed,
        scene: None,
        message: format!("{} scenes match", scenes.len()),
        ..mark
    })
}

/// The scenes that lie with the answers. A student's own are never used.
fn own_scenes(against: Option<&Path>, small: &[Edit]) -> Result<Vec<(String, Document)>> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let is_scene = |path: &PathBuf| {
        io::extension(path).as_deref() == Some("toml") && !name(path).eq_ignore_ascii_case(LABEL)
    };
    let paths = against.into_iter().flat_map(entries).filter(is_scene);
    paths.map(|path| Ok((name(&path), scene::load(&path, small)?))).collect()
}
