//! A scene's models and images on the GPU. One shader must reach them all, so they share a few lists.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::layouts::IMAGE_STEP;
use super::model_materials::pack_material;
use crate::core::{Attributes, Packed, Triangle, WideNode, texels_of};
use crate::gpu::{DataTexture, Gpu, Uniforms};
use crate::io::Model;
use crate::io::model::Image;

/// So many triangles, nodes or texels are uploaded at a time.
const PART: usize = 1 << 15;

/// Where one model's entries start in each list.
#[derive(Clone, Copy, Default)]
pub struct ModelOffsets {
    /// Its tree starts at the same place, as it has no more nodes than triangles.
    pub triangle: usize,
    pub material: usize,
}

pub struct ModelBuffers {
    pub models: Vec<Arc<Model>>,
    /// The objects' own.
    pub textures: Vec<Arc<Image>>,
    /// One for each model, and one more for the lists' ends.
    offsets: Vec<ModelOffsets>,
    places: HashMap<*const Model, usize>,
    /// Every image, with its start over `IMAGE_STEP`.
    images: Vec<(Arc<Image>, usize)>,
    pub uniforms: Uniforms,
    /// Made only once the ray tracer asks.
    trees: OnceCell<DataTexture>,
    glass_ranks: OnceCell<Vec<usize>>,
}

/// The ranges that cover `count` entries.
fn parts(count: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    (0..count).step_by(PART).map(move |first| first..count.min(first + PART))
}

impl ModelBuffers {
    pub fn new(gpu: &Gpu, models: Vec<Arc<Model>>, textures: Vec<Arc<Image>>) -> Result<Self> {
        let (mut offsets, mut materials) = (vec![ModelOffsets::default()], Vec::new());
        let (mut texels, mut attributes, mut all_images) = (0, 0, Vec::new());
        let mut place = |image: &Arc<Image>| {
            let start = texels / IMAGE_STEP;
            all_images.push((image.clone(), start));
            texels += length_of(image);
            start
        };
        textures.iter().for_each(|image| _ = place(image));
        for model in &models {
            let starts = Vec::from_iter(model.images.iter().map(&mut place));
            let first_attributes = (!model.attributes.is_empty()).then_some(attributes);
            attributes += model.attributes.len();
            materials.extend(
                model
                    .materials
                    .iter()
                    .map(|material| pack_material(material, model, &starts, first_attributes)),
            );
            let triangle = offsets[offsets.len() - 1].triangle + model.triangles.len();
            offsets.push(ModelOffsets { triangle, material: materials.len() });
        }

        let triangles = models.clone().into_iter().flat_map(|model| {
            parts(model.triangles.len()).map(move |part| texels_of(&model.triangles[part]).to_vec())
        });
        let images = all_images.clone().into_iter().map(|(image, _)| with_levels(&image));
        let of_corners = models.clone().into_iter().flat_map(|model| {
            parts(model.attributes.len())
                .map(move |part| texels_of(model.attributes[part].as_flattened()).to_vec())
        });
        let count = offsets[models.len()].triangle;
        let mesh = gpu
            .stream(count * Triangle::TEXELS, triangles)
            .with_context(|| format!("this driver cannot hold {count} triangles"))?;
        let images =
            gpu.stream(texels, images).context("this driver cannot hold the scene's textures")?;
        let uniforms = Uniforms::default()
            .with("mesh", &mesh)
            .with("materials", &gpu.data(texels_of(&materials))?)
            .with("attributes", &gpu.stream(attributes * 3 * Attributes::TEXELS, of_corners)?)
            .with("images", &images);
        Ok(Self {
            places: models.iter().map(Arc::as_ptr).zip(0..).collect(),
            models,
            textures,
            images: all_images,
            offsets,
            uniforms,
            trees: OnceCell::new(),
            glass_ranks: OnceCell::new(),
        })
    }

    pub fn offsets(&self, model: &Arc<Model>) -> ModelOffsets {
        self.offsets[self.places[&Arc::as_ptr(model)]]
    }

    pub fn start_of(&self, image: &Arc<Image>) -> usize {
        self.images
            .iter()
            .find(|(known, _)| known == image)
            .expect("the buffers have every image of their scene")
            .1
    }

    pub fn image_at(&self, start: usize) -> Option<&Arc<Image>> {
        self.images.iter().find(|(_, known)| *known == start).map(|(image, _)| image)
    }

    /// For each material of each model in turn.
    pub fn glass_ranks(&self) -> &[usize] {
        self.glass_ranks
            .get_or_init(|| self.models.iter().flat_map(|model| model.glass_ranks()).collect())
    }

    pub fn trees(&self, gpu: &Gpu) -> Result<&DataTexture> {
        if let Some(trees) = self.trees.get() {
            return Ok(trees);
        }
        let nodes =
            self.models.clone().into_iter().zip(self.offsets.clone()).flat_map(|(model, first)| {
                parts(model.triangles.len()).map(move |part| {
                    let shifted = |index| {
                        model
                            .wide_nodes()
                            .get(index)
                            .map_or(WideNode::default(), |node: &WideNode| {
                                node.shifted(first.triangle)
                            })
                    };
                    texels_of(&Vec::from_iter(part.map(shifted))).to_vec()
                })
            });
        let trees =
            gpu.stream(self.offsets[self.models.len()].triangle * WideNode::TEXELS, nodes)?;
        Ok(self.trees.get_or_init(|| trees))
    }
}

/// Where a mipmap level starts, as `glsl/engine/image.glsl` works it out.
fn level_start(image: &Image, level: usize) -> usize {
    // A level is at most a quarter of the one before, or else one row of half its length.
    let (area, longer) = (image.texels(), image.size()[0].max(image.size()[1]) as usize);
    4 * (area - (area >> (2 * level))) / 3 + 2 * (longer - (longer >> level))
}

fn length_of(image: &Image) -> usize {
    level_start(image, image.levels.len()).next_multiple_of(IMAGE_STEP)
}

fn with_levels(image: &Image) -> Vec<[u8; 4]> {
    let mut texels = vec![[0; 4]; length_of(image)];
    for (number, level) in image.levels.iter().enumerate() {
        let level = level.as_chunks().0;
        texels[level_start(image, number)..][..level.len()].copy_from_slice(level);
    }
    texels
}
