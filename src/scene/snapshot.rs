//! What a PNG carries, so that it opens again as the same picture. `docs/png.md` is the format.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::document::{Document, FORMAT};
use super::file_cache::FileCache;
use crate::core::{HostPath, host};
use crate::io::{
    Array, Model, Picture, {self},
};

/// The moment that a PNG shows.
#[derive(Debug)]
pub struct Snapshot {
    /// Its scene before any `--set`.
    pub document: Document,
    /// Each side's water, where it is kept and not worked out again. The tank knows its form.
    pub water: Vec<Value>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PngPayload {
    format: i64,
    /// The text of a scene file.
    pub scene: String,
    /// The SHA-256 of each model file, by its path from the PNG.
    #[serde(default)]
    models: BTreeMap<String, String>,
    /// For each of those, the same for its buffers, MTL files and textures. The first release left this out.
    #[serde(default)]
    companions: BTreeMap<String, BTreeMap<String, String>>,
    /// The same for each sky and texture.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    images: BTreeMap<String, String>,
    #[serde(default)]
    arrays: BTreeMap<String, Array>,
    #[serde(default)]
    pub water: Vec<Value>,
}

impl PngPayload {
    pub fn read(png: &Path) -> Result<Self> {
        let text = Picture::read_payload(png)?.with_context(|| {
            format!(
                "{} carries no scene: raywave did not save it as the picture of one, or another program has saved it since",
                png.display()
            )
        })?;
        let damaged = || format!("the scene in {} is damaged", png.display());
        io::check_toml_size(&text).with_context(damaged)?;
        let table: Table = text.parse().map_err(brief).with_context(damaged)?;
        drop(text);
        let format = table.get("format").and_then(Value::as_integer).with_context(damaged)?;
        ensure!(
            format <= FORMAT,
            "{} has format {format}, which is newer than this raywave's format {FORMAT}; upgrade raywave",
            png.display()
        );
        table.try_into().map_err(brief).with_context(damaged)
    }

    /// Puts the arrays where the scene will look for them: at paths below the PNG's own.
    pub fn add_arrays_to(&self, png: &Path, cache: &mut FileCache) -> Result<()> {
        for (name, array) in &self.arrays {
            cache.arrays.push((host().absolute(png.as_ref())?.join(name), Arc::new(array.clone())));
        }
        Ok(())
    }

    pub fn array_names(&self) -> Vec<String> {
        self.arrays.keys().cloned().collect()
    }

    /// Fails if a file that the model was read from is not as it was when `png` was saved.
    pub fn check_model(&self, png: &Path, model: &Model) -> Result<()> {
        let folder = io::folder_of(png);
        let Some(saved) = saved_name(&self.models, folder, &model.path)? else { return Ok(()) };
        let now = companions_from(folder, model)?;
        let then = self.companions.get(saved).unwrap_or(&now);
        // A file that has only been renamed, as to another letter case, gives the same picture.
        let lacking = |these: &BTreeMap<String, String>, those: &BTreeMap<String, String>| {
            let is_kept = |name: &String, hash: &String| match those.get(name) {
                Some(other) => other == hash,
                None => those.values().any(|other| other == hash),
            };
            these.iter().find(|(name, hash)| !is_kept(name, hash)).map(|(name, _)| name.clone())
        };
        let changed = (self.models[saved] != model.hash).then(|| saved.clone());
        if let Some(file) = changed.or(lacking(then, &now)).or(lacking(&now, then)) {
            let how = if folder.join(&file).is_present() { "changed" } else { "gone" };
            bail!(
                "{file} has {how} since {} was saved; put the old one back, \
                     or take the model as it is with --set objects.NUMBER.file=PATH",
                png.display()
            );
        }
        Ok(())
    }

    /// The same for the sky or the texture at `path`, which now has that hash, and which `key` names.
    pub fn check_image(&self, png: &Path, path: &Path, hash: &str, key: &str) -> Result<()> {
        let Some(saved) = saved_name(&self.images, io::folder_of(png), path)? else {
            return Ok(());
        };
        ensure!(
            self.images[saved] == hash,
            "{saved} has changed since {} was saved; put the old one back, or take the image as it is with --set {key}=PATH",
            png.display()
        );
        Ok(())
    }
}

/// What a PNG in `folder` calls the file at `path`, among its `hashes`.
fn saved_name<'a>(
    hashes: &'a BTreeMap<String, String>,
    folder: &Path,
    path: &Path,
) -> Result<Option<&'a String>> {
    let name = name_from(folder, path)?;
    let is_it = |saved: &&String| {
        **saved == name || io::locate(folder, saved).canonical().ok() == path.canonical().ok()
    };
    Ok(hashes.keys().find(is_it))
}

/// From another drive there is no relative path, and the bare name is all that is kept.
fn name_from(folder: &Path, path: &Path) -> Result<String> {
    let name = io::relative(path, folder)?;
    Ok(match Path::new(&name).has_root() {
        true => path.file_name().unwrap_or_default().to_string_lossy().into(),
        false => name,
    })
}

fn companions_from(folder: &Path, model: &Model) -> Result<BTreeMap<String, String>> {
    model
        .companions
        .iter()
        .map(|(path, hash)| Ok((name_from(folder, path)?, hash.clone())))
        .collect()
}

/// The whole error would quote a line of megabytes.
fn brief(error: toml::de::Error) -> anyhow::Error {
    anyhow::anyhow!("{}", error.message())
}

impl Document {
    /// The text for a PNG that will lie in `folder`.
    pub fn to_payload(&self, folder: &Path, water: Vec<Value>) -> Result<String> {
        let (mut models, mut companions, mut images, mut arrays) =
            (BTreeMap::new(), BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        let scene = self.text_with(|path| {
            if let Some(array) = self.array(path) {
                let name = format!("array-{}.npy", arrays.len());
                arrays.insert(name.clone(), Array::clone(array));
                return Ok(name);
            }
            let name = name_from(folder, path)?;
            if let Some(model) = self.models().find(|model| model.path == path) {
                models.insert(name.clone(), model.hash.clone());
                companions.insert(name.clone(), companions_from(folder, model)?);
            }
            if let Some((_, hash)) = self.cache().image_hashes().find(|(known, _)| *known == path) {
                images.insert(name.clone(), hash.into());
            }
            Ok(name)
        })?;
        Ok(toml::to_string(&PngPayload {
            format: FORMAT,
            scene,
            models,
            companions,
            images,
            arrays,
            water,
        })?)
    }
}
