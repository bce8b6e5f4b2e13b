//! The presets, lectures and exercises, as the gallery, the search and `raywave list` show them.

use toml::{Table, Value};

use super::command::Command;
use crate::core::{fold, matches_words};
use crate::scene::{Preset, presets};

const LECTURES: &str = "Lectures";
pub const EXERCISES: &str = "Exercises";

/// In the order of a course.
pub const TOPICS: [&str; 18] = [
    LECTURES,
    "Start your own",
    "The raster pipeline",
    "Lighting and shading",
    "Ray tracing",
    "Path tracing",
    "Physically based materials",
    "Strings",
    "Waves and echoes",
    "Normal modes",
    "Sound",
    "Interference and diffraction",
    "Mirrors and lenses",
    "Rays and waves",
    "Light in water",
    "Numerical methods",
    "Classic tutorials",
    EXERCISES,
];

#[derive(Clone, Debug)]
pub struct CatalogEntry {
    pub name: &'static str,
    pub title: String,
    pub topic: String,
    pub description: String,
    /// Of a lecture: each step's heading, and all of its words.
    pub steps: Vec<(String, String)>,
}

impl CatalogEntry {
    /// Topic by topic.
    pub fn all(presets: &[Preset], exercises: Vec<Self>) -> Vec<Self> {
        let of_presets = presets.iter().map(|preset| {
            let scene = preset.document.scene();
            Self {
                name: preset.name,
                title: scene.title.clone(),
                topic: scene.topic.clone(),
                description: scene.description.clone(),
                steps: Vec::new(),
            }
        });
        let mut all = Vec::from_iter(
            presets::lesson_names().map(Self::lecture).chain(of_presets).chain(exercises),
        );
        all.sort_by_key(|entry| TOPICS.iter().position(|&topic| topic == entry.topic));
        all
    }

    /// Only its words are read, since working out its slides is slow.
    fn lecture(name: &'static str) -> Self {
        let file: Table = presets::text(name)
            .and_then(|(_, text)| text.parse().ok())
            .expect("lectures are valid");
        let file = Value::from(file);
        let text = |table: &Value, key: &str| {
            table.get(key).and_then(Value::as_str).unwrap_or_default().to_owned()
        };
        let steps = file["steps"].as_array().into_iter().flatten().scan(
            text(&file, "title"),
            |heading, step| {
                *heading = Some(text(step, "title"))
                    .filter(|title| !title.is_empty())
                    .unwrap_or(heading.clone());
                Some((
                    heading.clone(),
                    ["title", "question", "caption"].map(|key| text(step, key)).join(" "),
                ))
            },
        );
        Self {
            name,
            title: text(&file, "title"),
            topic: LECTURES.into(),
            description: text(&file, "description"),
            steps: steps.collect(),
        }
    }

    /// The steps that speak of every word of `query`, counted from 1, and no heading twice.
    pub fn steps_on(&self, query: &str) -> Vec<(usize, &str)> {
        let found = (1..)
            .zip(&self.steps)
            .filter(|(_, (_, words))| !fold(query).is_empty() && matches_words(words, query));
        let mut steps = Vec::from_iter(found.map(|(step, (heading, _))| (step, heading.as_str())));
        steps.dedup_by_key(|(_, heading)| *heading);
        steps
    }

    pub fn matches(&self, query: &str) -> bool {
        let words = [self.name, &self.title, &self.topic, &self.description].join(" ");
        matches_words(&words, query) || !self.steps_on(query).is_empty()
    }

    pub fn command(&self) -> Command {
        if self.topic == EXERCISES {
            Command::Exercise(self.name)
        } else {
            Command::Open(self.name.into())
        }
    }
}
