//! What a PNG carries, so that it opens again as the same picture. `docs/png.md` is the format.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::setup::Library;
use super::{Document, FORMAT};
use crate::formats::{self, Array, Picture};
use crate::model::Model;

/// The moment that a PNG shows.
#[derive(Debug)]
pub struct Still {
    /// Its scene before any `--set`.
    pub document: Document,
    /// Each side's water, where it is kept and not worked out again. The tank knows its form.
    pub water: Vec<Value>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cargo {
    format: i64,
    /// The text of a scene file.
    pub scene: String,
    /// The SHA-256 of each model file, by its path from the PNG.
    #[serde(default)]
    models: BTreeMap<String, String>,
    #[serde(default)]
    arrays: BTreeMap<String, Array>,
    #[serde(default)]
    pub water: Vec<Value>,
}

impl Cargo {
    pub fn read(png: &Path) -> Result<Self> {
        let text = Picture::read_cargo(png)?.with_context(|| {
            format!(
                "{} carries no scene: raywave did not save it, or another program has saved it since",
                png.display()
            )
        })?;
        let damaged = || format!("the scene in {} is damaged", png.display());
        let table: Table = text.parse().map_err(brief).with_context(damaged)?;
        let format = table.get("format").and_then(Value::as_integer).with_context(damaged)?;
        ensure!(
            format <= FORMAT,
            "{} has format {format}, which is newer than this raywave's format {FORMAT}; upgrade raywave",
            png.display()
        );
        table.try_into().map_err(brief).with_context(damaged)
    }

    /// Puts the arrays where the scene will look for them: at paths below the PNG's own.
    pub fn shelve(&self, png: &Path, library: &mut Library) -> Result<()> {
        for (name, array) in &self.arrays {
            library.arrays.push((std::path::absolute(png)?.join(name), Arc::new(array.clone())));
        }
        Ok(())
    }

    pub fn array_names(&self) -> Vec<String> {
        self.arrays.keys().cloned().collect()
    }

    pub fn check_models<'a>(
        &self,
        png: &Path,
        models: impl Iterator<Item = &'a Arc<Model>>,
    ) -> Result<()> {
        let models: Vec<_> = models.collect();
        for (name, hash) in &self.models {
            let path = std::path::absolute(formats::folder_of(png).join(name))?;
            ensure!(
                models.iter().all(|model| model.path != path || model.hash == *hash),
                "the model {name} has changed since {} was saved; put the old one back, \
                 or take the new one with --set objects.NUMBER.file=PATH",
                png.display()
            );
        }
        Ok(())
    }
}

/// The whole error would quote a line of megabytes.
fn brief(error: toml::de::Error) -> anyhow::Error {
    anyhow::anyhow!("{}", error.message())
}

impl Document {
    /// The text for a PNG that will lie in `folder`.
    pub fn to_cargo(&self, folder: &Path, water: Vec<Value>) -> Result<String> {
        let (mut models, mut arrays) = (BTreeMap::new(), BTreeMap::new());
        let scene = self.text_with(|path| {
            if let Some(array) = self.array(path) {
                let name = format!("array-{}.npy", arrays.len());
                arrays.insert(name.clone(), Array::clone(array));
                return Ok(name);
            }
            let name = formats::relative(path, folder)?;
            // From another drive there is no relative path, and the bare name is all that is kept.
            let name = match Path::new(&name).is_absolute() {
                true => path.file_name().unwrap_or_default().to_string_lossy().into(),
                false => name,
            };
            let model = self.models().find(|model| model.path == path);
            models.extend(model.map(|model| (name.clone(), model.hash.clone())));
            Ok(name)
        })?;
        Ok(toml::to_string(&Cargo { format: FORMAT, scene, models, arrays, water })?)
    }
}
