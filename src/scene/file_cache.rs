//! The models, images and arrays that a scene names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::rules::{self, RuleViolation};
use super::speeds::{Maps, Paint};
use super::start::Start;
use super::world::{Object, Shape};
use crate::core::color;
use crate::core::sky::Environment;
use crate::io::{self, Array, Image, MAX_TRIANGLES, Model, TextureFile};
use crate::scene::key;

/// What all of a scene's textures may hold, once they have been scaled down.
const MAX_TEXELS: usize = 128_000_000;

/// The bits of a triangle's vertices, and its colours.
type TriangleKey = ([[u64; 3]; 3], Option<[[u8; 3]; 3]>);

/// Files that have been read, so that an edit or a second use does not read them again.
#[derive(Clone, Debug, Default)]
pub struct FileCache {
    pub(crate) arrays: Vec<(PathBuf, Arc<Array>)>,
    pub(crate) models: Vec<(PathBuf, Arc<Model>)>,
    pub(crate) skies: Vec<(PathBuf, Arc<Environment>)>,
    pub(crate) textures: Vec<(PathBuf, Arc<TextureFile>)>,
    triangles: HashMap<TriangleKey, Arc<Model>>,
    /// The maps of a tank's files alone, and those with its walls and media painted in.
    pub(super) painted: Vec<(Paint, (Option<Maps>, Maps))>,
    pub(super) starts: Vec<(Start, Arc<Array>)>,
}

impl FileCache {
    /// Each sky's and texture's file, with its SHA-256.
    pub(crate) fn image_hashes(&self) -> impl Iterator<Item = (&Path, &str)> {
        let skies = self.skies.iter().map(|(path, sky)| (&**path, &*sky.hash));
        skies.chain(self.textures.iter().map(|(path, file)| (&**path, &*file.hash)))
    }

    /// Adds the files that `other` has read.
    pub(crate) fn add(&mut self, other: &Self) {
        fn add<T>(shelf: &mut Vec<(PathBuf, Arc<T>)>, more: &[(PathBuf, Arc<T>)]) {
            for entry in more {
                if shelf.iter().all(|(path, _)| *path != entry.0) {
                    shelf.push(entry.clone());
                }
            }
        }
        add(&mut self.arrays, &other.arrays);
        add(&mut self.models, &other.models);
        add(&mut self.skies, &other.skies);
        add(&mut self.textures, &other.textures);
    }
}

/// Takes a file from `known` or else from the disk, and notes it in `used`.
pub(super) fn borrow<T>(
    path: &Path,
    known: &[(PathBuf, Arc<T>)],
    used: &mut Vec<(PathBuf, Arc<T>)>,
    read: impl FnOnce() -> anyhow::Result<Arc<T>>,
) -> anyhow::Result<Arc<T>> {
    let find = |shelf: &[(PathBuf, Arc<T>)]| {
        shelf.iter().find(|(known, _)| known == path).map(|(_, file)| file.clone())
    };
    if let Some(file) = find(used) {
        return Ok(file);
    }
    let file = find(known).map_or_else(read, Ok)?;
    used.push((path.into(), file.clone()));
    Ok(file)
}

pub(super) fn unreadable(key: &str, error: anyhow::Error) -> RuleViolation {
    RuleViolation::new(&[key], format!("{key}: {error:#}"))
}

impl FileCache {
    pub(super) fn model_of(
        &mut self,
        index: usize,
        object: &Object,
        known: &Self,
    ) -> Result<Option<Arc<Model>>, RuleViolation> {
        match (object.shape, &object.file) {
            (Shape::Model, Some(path)) => {
                let key = key!(objects[index].file);
                let model = borrow(path, &known.models, &mut self.models, || Model::read(path));
                let model = model.map_err(|error| unreadable(&key, error))?;
                let total: usize = self.models.iter().map(|(_, model)| model.triangles.len()).sum();
                rules::require(total <= MAX_TRIANGLES, &[&key], || {
                    format!(
                        "with {key}, the scene's models have {total} triangles; the limit is 5 million"
                    )
                })?;
                self.check_texels(&key).map(|()| Some(model))
            }
            (Shape::Triangle, _) => {
                let colors =
                    object.vertex_colors.map(|colors| colors.map(|light| light.map(color::level)));
                let own = (object.vertices.map(|vertex| vertex.map(f64::to_bits)), colors);
                let made = self.triangles.get(&own).or(known.triangles.get(&own)).cloned();
                let model = made
                    .map_or_else(|| io::model::one_triangle(object.vertices, colors), Ok)
                    .map_err(|_| {
                        let key = key!(objects[index].vertices);
                        RuleViolation::new(
                            &[&key],
                            format!("{key} lie on one line, so the triangle has no area; move one"),
                        )
                    })?;
                self.triangles.insert(own, model.clone());
                Ok(Some(model))
            }
            (shape, _) => Ok(shape.built_in_model()),
        }
    }

    pub(super) fn texture_of(
        &mut self,
        index: usize,
        object: &Object,
        known: &Self,
    ) -> Result<Option<Arc<Image>>, RuleViolation> {
        let Some(path) = &object.texture else { return Ok(None) };
        if let Some(image) = path.to_str().and_then(io::test_image) {
            return Ok(Some(image));
        }
        let key = key!(objects[index].texture);
        let file = borrow(path, &known.textures, &mut self.textures, || TextureFile::read(path))
            .map_err(|error| {
                let built_in =
                    format!("; the built-in images are \"{}\"", io::TEST_IMAGES.join("\", \""));
                let mend = if path.extension().is_none() { &built_in } else { "" };
                unreadable(&key, anyhow::anyhow!("{error:#}{mend}"))
            })?;
        self.check_texels(&key).map(|()| Some(file.image.clone()))
    }

    fn check_texels(&self, key: &str) -> Result<(), RuleViolation> {
        let of_models = self.models.iter().flat_map(|(_, model)| &model.images);
        let images = of_models.chain(self.textures.iter().map(|(_, file)| &file.image));
        rules::require(
            images.map(|image| image.texels()).sum::<usize>() <= MAX_TEXELS,
            &[key],
            || format!("with {key}, the scene's textures pass the limit of 128 million texels"),
        )
    }
}
