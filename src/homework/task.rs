//! What a submission is marked on: the scenes, and the files that the student must write.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use toml::{Table, Value};

use super::exercise::{Exercise, LABEL, exercise_names};
use crate::core::HostPath;
use crate::gpu::{Files, is_known_shader, is_unedited, nearest_shader};
use crate::io;

/// What an `exercise.toml` says.
#[derive(Clone, Default)]
pub struct Label {
    exercise: Option<String>,
    files: Option<Vec<String>>,
}

impl Label {
    pub fn of_folder(folder: &Path) -> Result<Option<Self>> {
        let path = io::locate(folder, LABEL);
        if !path.is_present() {
            return Ok(None);
        }
        let names = exercise_names().collect::<Vec<_>>().join(", ");
        let wrong = || {
            anyhow!(
                "{} must say exercise = \"NAME\", with one of {names}; or files = [\"lib/NAME.glsl\"]",
                path.display()
            )
        };
        let text = io::read_text(&path)?;
        io::check_toml_size(&text).with_context(wrong)?;
        let table: Table = text.parse().map_err(|_| wrong())?;
        let get = |name: &str| {
            table.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
        };
        let exercise = |name: &Value| Some(Exercise::named(name.as_str()?)?.name?.into());
        let file = |name: &Value| {
            Some(name.as_str()?.trim().replace('\\', "/").trim_start_matches("./").to_lowercase())
        };
        let files = |list: &Value| {
            list.as_array()
                .filter(|list| !list.is_empty())?
                .iter()
                .map(file)
                .collect::<Option<Vec<_>>>()
        };
        let label = Self {
            exercise: get("exercise").map(|name| exercise(name).ok_or_else(wrong)).transpose()?,
            files: get("files").map(|list| files(list).ok_or_else(wrong)).transpose()?,
        };
        ensure!(label.exercise.is_some() || label.files.is_some(), wrong());
        for name in label.files.iter().flatten() {
            ensure!(
                is_known_shader(name),
                "{} lists the file \"{name}\", which replaces no shader; did you mean \"{}\"?",
                path.display(),
                nearest_shader(name)
            );
        }
        Ok(Some(label))
    }

    /// For a loose shader with no label: the built-in exercise whose file it is named like.
    pub fn for_shader(path: &Path) -> Option<Self> {
        let is_it = |name: &&str| {
            Exercise::named(name)
                .and_then(|exercise| exercise.file)
                .is_some_and(|file| is_named_like(path, &file))
        };
        exercise_names().find(is_it).map(|name| Self { exercise: Some(name.into()), files: None })
    }
}

/// Course sites put the student's name before a file's, and a count after it.
pub fn is_named_like(path: &Path, file: &str) -> bool {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let (theirs, ours) = (stem(path), stem(file.as_ref()));
    let theirs = theirs.trim_end_matches(|c: char| c.is_ascii_digit() || " -_()".contains(c));
    let is_own_word = |before: &str| !before.ends_with(char::is_alphabetic);
    theirs.strip_suffix(&ours).is_some_and(is_own_word)
        && io::extension(path) == io::extension(file.as_ref())
}

pub struct Task {
    pub exercise: Exercise,
    /// No other shader ever stands in for one of these.
    pub files: Vec<String>,
}

impl Task {
    /// `answers` are all the shader files of `--against`, and `is_lecturers` says who wrote `label`.
    pub fn new(label: Option<Label>, is_lecturers: bool, answers: Option<&Files>) -> Self {
        let Label { exercise, files } = label.unwrap_or_default();
        // With answers, a student's own label must not choose what is looked at.
        let is_trusted = is_lecturers || answers.is_none();
        let of_answers = answers.map(|answers| {
            let known = || answers.iter().filter(|(name, _)| is_known_shader(name));
            let edited: Vec<_> = known().filter(|(name, text)| !is_unedited(name, text)).collect();
            let files = if edited.is_empty() { known().collect() } else { edited };
            files.into_iter().map(|(name, _)| name.clone()).collect::<Vec<_>>()
        });
        let exercise = exercise.as_deref().and_then(Exercise::named);
        let is_about_answers =
            |exercise: &Exercise| of_answers.as_deref() == Some(exercise.file.as_slice());
        let exercise = exercise
            .filter(|exercise| is_trusted || is_about_answers(exercise))
            .unwrap_or_else(Exercise::all_shaders);
        let files = files
            .filter(|_| is_trusted)
            .or(of_answers)
            .unwrap_or_else(|| exercise.file.iter().cloned().collect());
        Self { exercise, files }
    }
}
