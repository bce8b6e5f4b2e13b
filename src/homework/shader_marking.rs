//! Marks shaders: draws each scene with them, and compares it with the right outputs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail};

use super::blame::Blame;
use super::fault::{Fault, find_fault};
use super::marks::{Mark, Status};
use super::outputs::{Outputs, at_last_step};
use super::test_scenes::{Part, TestScene};
use crate::gpu::{Gpu, Shaders, is_known_shader};
use crate::render::{GpuResources, SceneRenderer};

/// Each set of shaders has a queue of its own, so that a fault in one is never blamed on the other.
pub fn resources_for(mut shaders: Shaders) -> Result<Rc<GpuResources>> {
    shaders.has_exact_maths = true;
    Ok(GpuResources::new(Gpu::for_small_pictures()?, shaders))
}

/// Where the right outputs come from: the solution, a folder that stores them, or a folder that the solution
/// fills for a whole class.
#[derive(Clone, Default)]
pub struct Reference {
    pub solution: Option<Rc<GpuResources>>,
    pub folder: Option<PathBuf>,
    /// The driver that drew them, if that may be another than this one.
    pub drawn_by: Option<String>,
}

impl Reference {
    pub async fn outputs(&self, scene: &TestScene) -> Result<Outputs> {
        let stored = self
            .folder
            .as_ref()
            .map(|folder| Outputs::read(folder, &scene.id, scene.document.scene()));
        let solution = match (stored, &self.solution) {
            (Some(Err(_)) | None, Some(solution)) => solution,
            (stored, _) => return stored.context("there is nothing to compare with")?,
        };
        let draw = async || Outputs::of(&mut at_last_step(solution, &scene.document).await?).await;
        let outputs =
            draw().await.with_context(|| format!("the answers fail on \"{}\"", scene.name))?;
        self.folder.iter().try_for_each(|folder| outputs.write(folder, &scene.id))?;
        Ok(outputs)
    }

    /// Fails if no scene runs one of `files` that the solution has changed.
    pub async fn ensure_runs(&self, parts: &[Part], files: &[String]) -> Result<()> {
        let Some(solution) = &self.solution else { return Ok(()) };
        let changed = solution.programs.shaders().applied();
        let not_run = || {
            let programs = solution.programs.compiled();
            let is_run = |file: &str| {
                programs
                    .iter()
                    .any(|program| program.vertex.uses(file) || program.fragment.uses(file))
            };
            files.iter().find(|file| changed.contains_key(*file) && !is_run(file))
        };
        let afresh = Self { solution: Some(solution.clone()), ..Self::default() };
        for scene in parts.iter().flat_map(|part| &part.scenes).take_while(|_| not_run().is_some())
        {
            afresh.outputs(scene).await?;
        }
        match not_run() {
            Some(file) => bail!(
                "no scene runs {file}, so any work would pass; add one that does to the answers"
            ),
            None => Ok(()),
        }
    }
}

pub struct ShaderMarking<'a> {
    pub reference: &'a Reference,
    pub theirs: Rc<GpuResources>,
    /// Where the picture of the first wrong scene goes.
    pub difference: Option<&'a Path>,
    /// It is told of each scene before that is drawn.
    pub starting: &'a mut dyn FnMut(&Mark),
}

async fn drawn(
    resources: &Rc<GpuResources>,
    scene: &TestScene,
) -> Result<(Outputs, SceneRenderer)> {
    let mut renderer = at_last_step(resources, &scene.document).await?;
    Ok((Outputs::of(&mut renderer).await?, renderer))
}

impl ShaderMarking<'_> {
    fn start(&mut self, scene: &TestScene, mark: &Mark) {
        (self.starting)(&Mark { scene: Some(scene.name.clone()), ..mark.clone() });
    }

    /// The tables of those of the `written` files that come out wrong by themselves, and whether all the others
    /// are known to be right. A function that is may still round differently, and ten bounces enlarge that.
    async fn try_alone(
        &mut self,
        written: &BTreeSet<String>,
        mark: &Mark,
    ) -> Result<(Vec<TestScene>, bool)> {
        let applied = |resources: &Rc<GpuResources>| resources.programs.shaders().applied();
        let (right, theirs) =
            (self.reference.solution.as_ref().map(applied), applied(&self.theirs));
        let (mut wrong, mut are_right) = (Vec::new(), true);
        for file in written.iter().filter(|file| is_known_shader(file)) {
            let mut is_right =
                right.as_ref().is_some_and(|right| right.get(file) == theirs.get(file));
            // A lecturer's version may take other arguments.
            if let Some(table) = TestScene::function_alone(file)?.filter(|_| !is_right)
                && let Ok(answer) = self.reference.outputs(&table).await
            {
                self.start(&table, mark);
                match drawn(&self.theirs, &table)
                    .await
                    .map(|(outputs, _)| find_fault(&table, &answer, &outputs, false))
                {
                    Ok(None) => is_right = file != "lib/next_height.glsl",
                    _ => wrong.push(table),
                }
            }
            are_right &= is_right;
        }
        Ok((wrong, are_right))
    }

    /// `written` are the files that the student had to write, or has changed. With `adds_tables`, the last part
    /// also needs each of their functions to be right by itself. An error is the marker's own.
    pub async fn run(
        &mut self,
        parts: &[Part],
        written: &BTreeSet<String>,
        adds_tables: bool,
        mark: &mut Mark,
    ) -> Result<()> {
        let (wrong_alone, are_right) = self.try_alone(written, mark).await?;
        // Two drivers differ on the pixels at edges, and in what is seen after many bounces.
        let driver = &self.theirs.gpu.context.driver.renderer;
        let is_lenient =
            are_right || self.reference.drawn_by.as_ref().is_some_and(|other| other != driver);
        for (index, part) in parts.iter().enumerate() {
            // A scene names a fault better than a table does, so the tables come last.
            let tables = wrong_alone.iter().filter(|_| adds_tables && index + 1 == parts.len());
            let mut outcome = (Status::Passed, "it matches".to_owned(), None);
            for scene in part.scenes.iter().chain(tables) {
                self.start(scene, mark);
                let right = self.reference.outputs(scene).await?;
                match self.compare(scene, &right, is_lenient && !scene.is_table, mark).await {
                    Ok(None) => continue,
                    Ok(Some((message, mistake))) => outcome = (Status::Wrong, message, mistake),
                    Err(error) => {
                        mark.scene.get_or_insert(scene.name.clone());
                        mark.stop(Status::of_error(&error), format!("{error:#}"));
                        return Ok(());
                    }
                }
                break;
            }
            let (status, message, mistake) = outcome;
            mark.record(index, status, message).mistake = mistake;
        }
        if mark.message.is_empty() {
            let count = parts.iter().map(|part| part.scenes.len()).sum::<usize>();
            mark.message = if count == 1 {
                "the scene matches".into()
            } else {
                format!("{count} scenes match")
            };
        }
        Ok(())
    }

    /// What is wrong, if anything is. Only the first wrong scene is traced to its cause, which takes another compile.
    async fn compare(
        &self,
        scene: &TestScene,
        right: &Outputs,
        is_lenient: bool,
        mark: &mut Mark,
    ) -> Result<Option<(String, Option<String>)>> {
        let (theirs, renderer) = drawn(&self.theirs, scene).await?;
        let Some(mut fault) = find_fault(scene, right, &theirs, is_lenient) else {
            return Ok(None);
        };
        let difference = self.difference.filter(|_| mark.scene.is_none());
        if difference.is_some() {
            fault.trace_back(scene, self.reference.solution.as_ref(), &renderer).await?;
        } else if scene.is_table {
            fault.trace_back(scene, None, &renderer).await?;
        }
        let Fault { pixel, place, blame: Blame { what, expected, found }, more, .. } = fault;
        let mistake = format!("at {place}, {what} is {found}, and should be {expected}");
        let mut message = format!(
            "in \"{}\", {place}: {what} is {found}, and should be {expected}{more}",
            scene.name
        );
        let Some(path) = difference else { return Ok(Some((message, None))) };
        match right.picture.beside_difference(&theirs.picture).write(path) {
            Ok(()) => mark.difference = Some(path.display().to_string()),
            Err(error) => message += &format!("\n{error:#}; --diff DIR puts it elsewhere"),
        }
        [mark.scene, mark.what, mark.expected, mark.found] =
            [scene.name.clone(), what, expected, found].map(Some);
        mark.pixel = Some(pixel);
        Ok(Some((message, Some(mistake))))
    }
}
