//! `raywave new`.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::args::Changes;
use super::output::print_result;
use crate::homework::{
    Exercise, {self},
};

pub fn run(
    source: &Path,
    folder: &Path,
    all_shaders: bool,
    changes: &Changes,
    json: bool,
) -> Result<()> {
    let files =
        homework::write_starter(source, &changes.set, &changes.shaders()?, all_shaders, folder)?;
    let names: Vec<_> = files.iter().map(|path| path.to_string_lossy()).collect();
    print_result(json, &json!({"files": names}), || {
        let (place, task) = (
            quoted(folder),
            Exercise::named(&source.to_string_lossy()).and_then(|exercise| exercise.file),
        );
        let mut lines = vec![format!("Wrote {} files to {}.", files.len(), folder.display())];
        lines.extend(task.iter().map(|file| {
            format!(
                "The task is in {}.",
                folder.join(file).components().collect::<std::path::PathBuf>().display()
            )
        }));
        let water = files.iter().find(|path| path.ends_with(homework::WATER));
        lines.extend(water.map(|png| {
            format!("The scene starts its water afresh; {} has it as it was.", png.display())
        }));
        lines.push(format!(
            "See each save at once:  raywave {} --shaders {place}",
            quoted(&files[0])
        ));
        lines.extend(task.map(|_| format!("Mark it:                raywave check {place}")));
        lines.join("\n")
    })
}

/// A path as it can be pasted into a shell.
fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    match text
        .chars()
        .all(|c| c.is_alphanumeric() || "-_./:".contains(c) || std::path::is_separator(c))
    {
        true => text.into(),
        false if cfg!(windows) => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', "'\\''")),
    }
}
