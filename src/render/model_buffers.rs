//! A scene's models on the GPU. One shader must reach them all, so they share four lists.

use std::cell::OnceCell;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::layouts::{IMAGE_STEP, PackedMaterial};
use crate::core::{Node, Packed, Triangle, texels_of};
use crate::gpu::{DataTexture, Gpu, Uniforms};
use crate::io::{Material, Model, Texturing};
use crate::scene::Object;

/// So many triangles, nodes or texels are uploaded at a time.
const PART: usize = 1 << 15;

/// Where one model's entries start in each list.
#[derive(Clone, Copy, Default)]
pub struct ModelOffsets {
    pub triangle: usize,
    pub node: usize,
    pub material: usize,
}

pub struct ModelBuffers {
    pub models: Vec<Arc<Model>>,
    /// One for each model, and one more for the lists' ends.
    offsets: Vec<ModelOffsets>,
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
    pub fn new(gpu: &Gpu, models: Vec<Arc<Model>>) -> Result<Self> {
        let (mut offsets, mut materials, mut texels) =
            (vec![ModelOffsets::default()], Vec::new(), 0);
        for model in &models {
            let mut places = Vec::new();
            for image in &model.images {
                places.push([texels / IMAGE_STEP, image.width() as usize, image.height() as usize]);
                texels += (image.len() / 4).next_multiple_of(IMAGE_STEP);
            }
            materials.extend(model.materials.iter().map(|material| packed(material, &places)));
            // A tree over n triangles has 2n - 1 boxes, and its root has a twin.
            let triangle = offsets[offsets.len() - 1].triangle + model.triangles.len();
            offsets.push(ModelOffsets { triangle, node: 2 * triangle, material: materials.len() });
        }

        let triangles = models.clone().into_iter().flat_map(|model| {
            parts(model.triangles.len()).map(move |part| texels_of(&model.triangles[part]).to_vec())
        });
        let images = models.clone().into_iter().flat_map(|model| {
            (0..model.images.len()).map(move |image| {
                let mut texels: Vec<[u8; 4]> = model.images[image].as_chunks().0.into();
                texels.resize(texels.len().next_multiple_of(IMAGE_STEP), [0; 4]);
                texels
            })
        });
        let count = offsets[models.len()].triangle;
        let mesh = gpu
            .stream(count * Triangle::TEXELS, triangles)
            .with_context(|| format!("this driver cannot hold {count} triangles"))?;
        let images =
            gpu.stream(texels, images).context("this driver cannot hold the models' textures")?;
        let uniforms = Uniforms::default()
            .with("mesh", &mesh)
            .with("materials", &gpu.data(texels_of(&materials))?)
            .with("images", &images);
        Ok(Self { models, offsets, uniforms, trees: OnceCell::new(), glass_ranks: OnceCell::new() })
    }

    pub fn offsets(&self, model: &Arc<Model>) -> ModelOffsets {
        let index = self.models.iter().position(|known| known == model);
        self.offsets[index.expect("the buffers have every model of their scene")]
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
                parts(model.bvh().nodes.len()).map(move |part| {
                    let shifted = model.bvh().nodes[part]
                        .iter()
                        .map(|node| node.shifted(first.node, first.triangle));
                    texels_of(&shifted.collect::<Vec<_>>()).to_vec()
                })
            });
        let trees = gpu.stream(self.offsets[self.models.len()].node * Node::TEXELS, nodes)?;
        Ok(self.trees.get_or_init(|| trees))
    }
}

/// The file's highlight scales the object's, so it comes out as the file says at the defaults, and the
/// object's sliders still work.
fn packed(material: &Material, images: &[[usize; 3]]) -> PackedMaterial {
    let (usual, [mirror, glass, ior]) = (Object::default(), material.finish.unwrap_or_default());
    let image = |texturing: Option<Texturing>| {
        texturing.map_or([0.0; 4], |Texturing { image, wrap: [s, t] }| {
            let [start, width, height] = images[image].map(|part| part as f32);
            [start, width, height, f32::from(s as u8 + 4 * t as u8)]
        })
    };
    PackedMaterial {
        color: material.color.unwrap_or([1.0; 3]),
        has_color: (material.color.is_some() || material.color_texture.is_some()).into(),
        emission: material.emission,
        specular: material.specular.map_or(1.0, |specular| specular / usual.specular as f32),
        mirror,
        glass,
        ior,
        shininess: material.shininess.map_or(1.0, |exponent| exponent / usual.shininess as f32),
        color_image: image(material.color_texture),
        emission_image: image(material.emission_texture),
    }
}
