//! Reads a SOURCE: a scene, a lesson, a model or a PNG.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;

use super::document::Document;
use super::edit::{Edit, value_at};
use super::file_cache::FileCache;
use super::layer::{Layer, take};
use super::layered::{Layered, is_lesson};
use super::lesson::Lesson;
use super::snapshot::Snapshot;
use crate::core::fold;

/// All that a SOURCE holds.
#[derive(Debug)]
pub struct Opened {
    /// For a lesson, its first slide.
    pub document: Document,
    pub lesson: Option<Lesson>,
    pub snapshot: Option<Snapshot>,
    /// Of its text, with their lines. The document has its own.
    pub warnings: Vec<String>,
}

impl From<Document> for Opened {
    fn from(document: Document) -> Self {
        Self { document, lesson: None, snapshot: None, warnings: Vec::new() }
    }
}

/// Reads a preset, scene file, lesson, model or PNG, and applies `--set` options to it.
pub fn open(source: &Path, edits: &[Edit]) -> Result<Opened> {
    open_layer(source, Layer::find(source, Path::new(""))?, edits, FileCache::default())
}

/// Files in `cache` are not read again.
pub fn open_layer(
    source: &Path,
    layer: Layer,
    edits: &[Edit],
    mut cache: FileCache,
) -> Result<Opened> {
    let (mut layered, layer) = (Layered::new(source), Rc::new(layer));
    let mut table = layer.parse()?;
    if table.keys().any(|key| fold(key) == "step") {
        return Err(layer.error(&["step"], "unknown key `step`; did you mean [[steps]]?"));
    }
    if layer.payload.is_none() && is_lesson(&table) {
        let steps = take(&mut table, "steps").expect("a lesson has steps");
        let title = take(&mut table, "title");
        // The lesson is not described by its base's description.
        let description = take(&mut table, "description").unwrap_or("".into());
        table.insert("description".into(), description);
        layered.read(&layer, table, &mut cache, &mut Vec::new())?;
        let (lesson, warnings) = Lesson::read(&layer, title, steps, layered, cache, edits)?;
        return Ok(Opened {
            warnings,
            document: lesson.document(0)?,
            lesson: Some(lesson),
            snapshot: None,
        });
    }
    layered.read(&layer, table, &mut cache, &mut Vec::new())?;
    let edited = layered.clone().with(edits)?;
    let document = edited.finish(&cache)?;
    let warnings = [edited.formula_faults(), edited.law_faults(&document)].concat();
    let Some(payload) = &layer.payload else {
        return Ok(Opened { warnings, ..document.into() });
    };
    // A model or an image that has been named anew may no longer be where the PNG says.
    let was_saved = |key: &str| value_at(&layered.tree, key.split('.')).is_some();
    let named = document.scene().files().filter(|(key, _)| was_saved(key));
    let files = Vec::from_iter(named.map(|(key, file)| key.to(Some(file.into()))));
    cache.add(document.cache());
    let snapshot =
        Snapshot { document: layered.with(&files)?.finish(&cache)?, water: payload.water.clone() };
    Ok(Opened { document, lesson: None, snapshot: Some(snapshot), warnings })
}

/// The scene alone.
pub fn load(source: &Path, edits: &[Edit]) -> Result<Document> {
    Ok(open(source, edits)?.document)
}
