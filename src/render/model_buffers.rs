//! A scene's models on the GPU. One shader must reach them all, so they share four tables.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::core::Node;
use crate::gpu::{DataTexture, Gpu, Uniforms};
use crate::io::{Material, Model, Texturing};
use crate::scene::Object;

/// Each image starts at a multiple of this, so that a float can say where.
const IMAGE_STEP: usize = 4096;

/// Where one model's entries start in each table.
#[derive(Clone, Copy, Default)]
pub struct ModelOffsets {
    pub triangle: usize,
    pub node: usize,
    pub material: usize,
}

pub struct ModelBuffers {
    pub models: Vec<Arc<Model>>,
    offsets: Vec<ModelOffsets>,
    pub uniforms: Uniforms,
    /// Made only once the ray tracer asks.
    trees: OnceCell<DataTexture>,
    glass_ranks: OnceCell<Vec<usize>>,
}

impl ModelBuffers {
    pub fn new(gpu: &Rc<Gpu>, models: Vec<Arc<Model>>) -> Result<Self> {
        let (mut offsets, mut next) = (Vec::new(), ModelOffsets::default());
        let (mut materials, mut images) = (Vec::new(), Vec::<[u8; 4]>::new());
        for model in &models {
            offsets.push(next);
            let mut places = Vec::new();
            for image in &model.images {
                places.push([
                    images.len() / IMAGE_STEP,
                    image.width() as usize,
                    image.height() as usize,
                ]);
                images.extend(image.pixels().map(|pixel| pixel.0));
                images.resize(images.len().next_multiple_of(IMAGE_STEP), [0; 4]);
            }
            materials.extend(model.materials.iter().flat_map(|material| packed(material, &places)));
            // A tree over n triangles has 2n - 1 boxes, and its root's twin.
            next = ModelOffsets {
                triangle: next.triangle + model.triangles.len(),
                node: next.node + 2 * model.triangles.len(),
                material: materials.len() / 5,
            };
        }
        let triangles = match &models[..] {
            [only] => Cow::Borrowed(&only.triangles[..]),
            _ => models.iter().flat_map(|model| model.triangles.iter().copied()).collect(),
        };
        let mesh = DataTexture::new(gpu, bytemuck::cast_slice::<_, [f32; 4]>(&triangles));
        let uniforms = Uniforms::default()
            .with(
                "mesh",
                &mesh.with_context(|| {
                    format!("this driver cannot hold {} triangles", triangles.len())
                })?,
            )
            .with("materials", &DataTexture::new(gpu, &materials)?)
            .with(
                "images",
                &DataTexture::new(gpu, &images)
                    .context("this driver cannot hold the models' textures")?,
            );
        Ok(Self { models, offsets, uniforms, trees: OnceCell::new(), glass_ranks: OnceCell::new() })
    }

    pub fn offsets(&self, model: &Arc<Model>) -> ModelOffsets {
        self.offsets[self
            .models
            .iter()
            .position(|known| known == model)
            .expect("the catalog has every model of its scene")]
    }

    /// For each material of each model in turn.
    pub fn glass_ranks(&self) -> &[usize] {
        self.glass_ranks
            .get_or_init(|| self.models.iter().flat_map(|model| model.glass_ranks()).collect())
    }

    pub fn trees(&self, gpu: &Rc<Gpu>) -> Result<&DataTexture> {
        if self.trees.get().is_none() {
            let shifted = self.models.iter().zip(&self.offsets).flat_map(|(model, offsets)| {
                model.bvh().nodes.iter().map(|node| node.shifted(offsets.node, offsets.triangle))
            });
            let _ = self.trees.set(DataTexture::new(
                gpu,
                bytemuck::cast_slice::<Node, [f32; 4]>(&shifted.collect::<Vec<_>>()),
            )?);
        }
        Ok(self.trees.get().expect("set above"))
    }
}

/// A material as `glsl/lib/model_material.glsl` reads it. The file's highlight scales the object's,
/// so it comes out as the file says at the defaults, and the object's sliders still work.
fn packed(material: &Material, images: &[[usize; 3]]) -> [[f32; 4]; 5] {
    let usual = Object::default();
    let texel = |[x, y, z]: [f32; 3], w: f32| [x, y, z, w];
    let image = |texturing: Option<Texturing>| {
        texturing.map_or([0.0; 4], |Texturing { image, wrap: [s, t] }| {
            texel(images[image].map(|part| part as f32), f32::from(s as u8 + 4 * t as u8))
        })
    };
    [
        texel(
            material.color.unwrap_or([1.0; 3]),
            f32::from(material.color.is_some() || material.color_texture.is_some()),
        ),
        texel(
            material.emission,
            material.specular.map_or(1.0, |specular| specular / usual.specular as f32),
        ),
        texel(
            material.finish.unwrap_or_default(),
            material.shininess.map_or(1.0, |exponent| exponent / usual.shininess as f32),
        ),
        image(material.color_texture),
        image(material.emission_texture),
    ]
}
