//! The built-in exercises: the folders of `assets/exercises`.

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use toml::Table;

use crate::app::{CatalogEntry, EXERCISES};
use crate::scene::{
    Document, Edit, FORMAT, View, key, {self},
};

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/exercises");

static FUNCTIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/functions");

/// The file by which a folder names its exercise.
pub const LABEL: &str = "exercise.toml";

pub fn exercise_names() -> impl Iterator<Item = &'static str> {
    FOLDERS.dirs().filter_map(|folder| folder.path().to_str())
}

pub fn exercise_catalog() -> Vec<CatalogEntry> {
    let entry = |name| {
        let Exercise { title, description, .. } = Exercise::named(name)?;
        Some(CatalogEntry { name, title, topic: EXERCISES.into(), description, steps: Vec::new() })
    };
    exercise_names().filter_map(entry).collect()
}

#[derive(Deserialize)]
pub struct Exercise {
    #[serde(skip)]
    pub name: Option<&'static str>,
    #[serde(default)]
    pub title: String,
    pub description: String,
    /// The shader that is left to write.
    pub file: Option<String>,
    /// By name, each a `base` and changes to it.
    scenes: Table,
}

impl Exercise {
    pub fn named(name: &str) -> Option<Self> {
        let name = exercise_names().find(|known| known.eq_ignore_ascii_case(name.trim()))?;
        let text = FOLDERS.get_file(format!("{name}/{LABEL}"))?.contents_utf8()?;
        Some(Self { name: Some(name), ..toml::from_str(text).expect("exercises are valid") })
    }

    /// What a folder that names none is compared on.
    pub fn all_shaders() -> Self {
        toml::from_str(include_str!("../../assets/check.toml")).expect("it is valid")
    }

    pub fn label(&self) -> String {
        let name = self.name.unwrap_or_default();
        format!(
            "# {}\n# `raywave check` reads this file to know what to mark.\nformat = {FORMAT}\nexercise = \"{name}\"\n",
            self.description
        )
    }

    /// The shader as it is handed out, with its task.
    pub fn stub(&self) -> Option<&'static str> {
        FOLDERS.get_file(format!("{}/{}", self.name?, self.file.as_ref()?))?.contents_utf8()
    }

    /// The one that a student works with.
    pub fn first_scene(&self) -> Result<Document> {
        let first = self.scenes.values().next().context("the exercise has no scenes")?;
        load(
            first,
            &[
                key!(title).to(self.title.clone()),
                key!(topic).to(EXERCISES.into()),
                key!(description).to(self.description.clone()),
            ],
        )
    }

    /// Each scene by name, with `defaults` set before its own changes.
    pub fn scenes(&self, defaults: &[Edit]) -> Result<Vec<(String, Document)>> {
        self.scenes.iter().map(|(name, scene)| Ok((name.clone(), load(scene, defaults)?))).collect()
    }
}

/// A scene whose picture is a table of the results of the function in `file`, if there is one for it.
pub fn function_alone(file: &str, defaults: &[Edit]) -> Result<Option<Document>> {
    let name = file.strip_prefix("lib/").and_then(|name| name.strip_suffix(".glsl"));
    let Some(code) =
        name.and_then(|name| FUNCTIONS.get_file(format!("{name}.frag"))?.contents_utf8())
    else {
        return Ok(None);
    };
    let table = [
        key!(view).to(View::Trace),
        key!(shaders[0].replaces).to("passes/trace.frag".into()),
        key!(shaders[0].code).to(code.into()),
    ];
    Document::empty().with(&[defaults, &table].concat()).map(Some)
}

fn load(scene: &toml::Value, defaults: &[Edit]) -> Result<Document> {
    let mut changes = scene.as_table().cloned().unwrap_or_default();
    let base = changes.remove("base");
    let base = base.as_ref().and_then(|base| base.as_str()).context("a scene has no base")?;
    let changes = changes.into_iter().map(|(key, value)| Edit::new(key, value));
    scene::load(base.as_ref(), &defaults.iter().cloned().chain(changes).collect::<Vec<_>>())
}

/// The picture that `check` leaves in a folder whose work is wrong.
pub const DIFFERENCE: &str = "check-difference.png";
