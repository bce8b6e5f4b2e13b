//! A lesson's file, as the window edits it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::visit_mut::{
    VisitMut, {self},
};
use toml_edit::{ArrayOfTables, DocumentMut, Item, KeyMut, Table, Value};

use super::edit::Edit;
use super::file_cache::FileCache;
use super::layer::Layer;
use super::lesson::Lesson;
use super::load::open_layer;
use super::presets::is_built_in;
use super::slide::MAX_CHOICES;
use super::toml_text::{forget_places, get, keeping_comments, put, spelling, with_decor_of};
use crate::core::{HostPath, fold};
use crate::io;

/// The order in which a step's keys act.
const ORDER: [&str; 14] = [
    "title", "base", "set", "pause", "question", "choices", "answer", "reveal", "sweep", "inspect",
    "wipe", "sliders", "caption", "notes",
];

#[derive(Clone)]
pub struct LessonFile {
    /// Where it lies, or would lie. Its file names count from there.
    pub path: PathBuf,
    text: DocumentMut,
    cache: FileCache,
}

/// What is typed into a step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StepWords {
    pub title: String,
    pub question: String,
    /// One on each line.
    pub choices: String,
    /// The right one, counted from 0.
    pub answer: usize,
    pub caption: String,
    pub notes: String,
}

impl StepWords {
    /// None, unless a lesson can have them as they are.
    pub fn whole_choices(&self) -> Vec<&str> {
        let choices =
            Vec::from_iter(self.choices.lines().map(str::trim).filter(|line| !line.is_empty()));
        let is_whole =
            !self.question.trim().is_empty() && (2..=MAX_CHOICES).contains(&choices.len());
        if is_whole { choices } else { Vec::new() }
    }

    fn values(&self) -> [(&'static str, Option<Value>); 6] {
        let (text, choices) = (
            |text: &str| Some(text.trim()).filter(|text| !text.is_empty()).map(Value::from),
            self.whole_choices(),
        );
        let letter = ('A'..).take(choices.len().min(self.answer + 1)).last();
        [
            ("title", text(&self.title)),
            ("question", text(&self.question)),
            ("choices", letter.map(|_| choices.into_iter().collect())),
            ("answer", letter.map(|letter| letter.to_string().into())),
            ("caption", Some(self.caption.trim().into())),
            ("notes", text(&self.notes)),
        ]
    }
}

pub fn text_in(table: &Table, key: &str) -> String {
    get(table, key).and_then(Item::as_str).unwrap_or_default().into()
}

impl LessonFile {
    /// `lesson` is what the text has been read as. Its models are not read again.
    pub fn new(path: &Path, text: &str, lesson: Option<&Lesson>) -> Result<Self> {
        let cache = lesson.map(|lesson| lesson.cache.clone()).unwrap_or_default();
        let mut text: DocumentMut =
            text.parse().with_context(|| format!("{} is not valid TOML", path.display()))?;
        let key = spelling(text.as_table(), "steps");
        if !text.get(&key).is_some_and(Item::is_array_of_tables) {
            let steps = text.remove(&key).and_then(|steps| steps.into_array_of_tables().ok());
            text.insert(&key, steps.unwrap_or_default().into());
        }
        Ok(Self { path: path.into(), text, cache })
    }

    pub fn open(&mut self, sets: &[Edit]) -> Result<(Lesson, Vec<String>)> {
        let layer =
            Layer::of_text(&self.path.display().to_string(), &self.to_string(), Some(&self.path));
        let opened = open_layer(&self.path, layer, sets, self.cache.clone())?;
        let lesson = opened.lesson.context("the lesson has no steps")?;
        self.cache = lesson.cache.clone();
        Ok((lesson, opened.warnings))
    }

    pub fn steps(&self) -> Vec<&Table> {
        get(self.text.as_table(), "steps")
            .and_then(Item::as_array_of_tables)
            .into_iter()
            .flatten()
            .collect()
    }

    fn steps_mut(&mut self) -> &mut ArrayOfTables {
        let key = spelling(self.text.as_table(), "steps");
        self.text[&key].as_array_of_tables_mut().expect("it was made one")
    }

    /// A step takes its comments with it.
    pub fn rearrange(&mut self, change: impl FnOnce(&mut Vec<Table>)) {
        let mut steps = Vec::from_iter(self.steps().into_iter().cloned());
        change(&mut steps);
        steps.iter_mut().for_each(forget_places);
        *self.steps_mut() = steps.into_iter().collect();
    }

    /// A step whose keys are in the usual order stays so.
    pub fn change_step(&mut self, index: usize, change: impl FnOnce(&mut Table)) {
        let Some(step) = self.steps_mut().get_mut(index) else { return };
        let rank = |key: &str| ORDER.iter().position(|known| *known == fold(key));
        let is_in_order = step.iter().map(|(key, _)| rank(key)).is_sorted();
        keeping_comments(step, change);
        if is_in_order {
            step.sort_values_by(|a, _, b, _| rank(a).cmp(&rank(b)));
        }
    }

    /// The text under a key at the top of the file.
    pub fn heading(&self, key: &str) -> String {
        text_in(self.text.as_table(), key)
    }

    pub fn set_title(&mut self, title: &str) {
        put(self.text.as_table_mut(), "title", Some(title.into()));
    }

    pub fn words(&self, index: usize) -> StepWords {
        let Some(&step) = self.steps().get(index) else { return StepWords::default() };
        let [title, question, caption, notes] =
            ["title", "question", "caption", "notes"].map(|key| text_in(step, key).trim().into());
        let choices = get(step, "choices")
            .and_then(Item::as_array)
            .into_iter()
            .flatten()
            .filter_map(Value::as_str);
        let answer = ('a'..='z')
            .position(|letter| letter.to_string() == fold(&text_in(step, "answer")))
            .unwrap_or(0);
        StepWords {
            title,
            question,
            choices: Vec::from_iter(choices).join("\n"),
            answer,
            caption,
            notes,
        }
    }

    /// Words that are as they were stay as they were written.
    pub fn set_words(&mut self, index: usize, words: &StepWords) {
        let shown = |value: &Option<Value>| value.as_ref().map(Value::to_string);
        let changed = words
            .values()
            .into_iter()
            .zip(self.words(index).values())
            .filter(|((_, new), (_, old))| shown(new) != shown(old));
        self.change_step(index, |step| changed.for_each(|((key, value), _)| put(step, key, value)));
    }

    /// The same lesson for another place, from which its files have other names.
    pub fn moved_to(&self, path: &Path) -> Self {
        struct Renamer<'a>([&'a Path; 2]);
        impl VisitMut for Renamer<'_> {
            fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
                let (last, [old, new]) = (fold(key.rsplit('.').next().unwrap_or_default()), self.0);
                let is_file = |name: &&str| {
                    ["file", "initial", "speed_map"].contains(&&*last)
                        || last == "base" && !is_built_in(name.as_ref())
                };
                let name = item
                    .as_str()
                    .filter(is_file)
                    .filter(|name| !name.is_empty() && Path::new(name).is_relative());
                match name
                    .and_then(|name| io::relative(&io::locate(old, name), new).ok())
                    .zip(item.as_value_mut())
                {
                    Some((name, value)) => *value = with_decor_of(name.into(), value),
                    None => visit_mut::visit_table_like_kv_mut(self, key, item),
                }
            }
        }
        let (mut moved, folders) = (
            Self { path: path.into(), ..self.clone() },
            [self.path.as_path(), path].map(io::folder_of),
        );
        if folders[0].canonical().ok() != folders[1].canonical().ok() {
            Renamer(folders).visit_document_mut(&mut moved.text);
        }
        moved
    }
}

impl std::fmt::Display for LessonFile {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.text.fmt(f)
    }
}
