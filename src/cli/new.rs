//! `raywave new`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;

use super::args::Changes;
use super::output::{print_result, quoted};
use crate::homework::{
    Exercise, {self},
};

pub fn run(
    source: &Path,
    folder: &Path,
    all_shaders: bool,
    seed: Option<&str>,
    changes: &Changes,
    json: bool,
) -> Result<()> {
    let handout = || Exercise::in_folder(source).ok().filter(|exercise| exercise.problem.is_some());
    let exercise = Exercise::named(&source.to_string_lossy()).or_else(handout);
    let problem = exercise.as_ref().and_then(|exercise| exercise.problem.as_ref());
    let has_parameters = problem.is_some_and(|problem| problem.has_parameters());
    ensure!(
        seed.is_none() || has_parameters,
        "--seed is for a physics exercise whose numbers differ by student"
    );
    let files = match exercise.as_ref().filter(|exercise| exercise.folder.is_some()) {
        Some(handout) => homework::write_files(&homework::physics_files(handout, seed)?, folder)?,
        None => homework::write_starter(
            source,
            seed,
            &changes.set,
            &changes.shaders()?,
            all_shaders,
            folder,
        )?,
    };
    let names: Vec<_> = files.iter().map(|path| path.to_string_lossy()).collect();
    print_result(json, &json!({"files": names}), || {
        let (place, first) = (quoted(folder), quoted(&files[0]));
        let mut lines = vec![format!("Wrote {} files to {}.", files.len(), folder.display())];
        let tasks = exercise.iter().flat_map(|exercise| &exercise.files);
        lines.extend(tasks.map(|file| {
            format!(
                "The task is in {}.",
                folder.join(file).components().collect::<PathBuf>().display()
            )
        }));
        let water = files.iter().find(|path| path.ends_with(homework::WATER));
        lines.extend(water.map(|png| {
            format!("The scene starts its water afresh; {} has it as it was.", png.display())
        }));
        lines.extend((has_parameters && seed.is_none()).then(|| {
            "For numbers of your own, type your name in the window, or give it with --seed.".into()
        }));
        lines.push(match problem {
            Some(_) => format!("Do it, and save it:     raywave {first}"),
            None if exercise.is_some() => format!("See each save at once:  raywave {first}"),
            None => format!("See each save at once:  raywave {first} --shaders {place}"),
        });
        lines.extend(
            exercise.as_ref().map(|_| format!("Mark it:                raywave check {place}")),
        );
        lines.join("\n")
    })
}
