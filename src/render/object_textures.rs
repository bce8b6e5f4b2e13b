//! The objects' own textures, as `glsl/engine/object_texture.glsl` takes them.

use anyhow::Result;

use super::layouts::PackedPlacedImage;
use super::model_buffers::ModelBuffers;
use crate::core::{narrow, texels_of};
use crate::gpu::{Gpu, Uniforms};
use crate::io::Wrap;
use crate::scene::{Filter, Object, ResolvedScene, Shape, Wrapping};

const MOST_TAPS: f32 = 8.0;

/// Those of the models too.
pub fn mesh_and_image_uniforms(
    gpu: &Gpu,
    resolved: &ResolvedScene,
    models: &ModelBuffers,
) -> Result<Uniforms> {
    let mut entries = Vec::new();
    for instance in resolved.instances() {
        let (Some(image), object) = (instance.texture, instance.object) else { continue };
        entries.resize(instance.index, PackedPlacedImage::default());
        entries.push(PackedPlacedImage {
            size: image.size().map(|side| side as f32),
            start: models.start_of(image) as f32,
            shape: f32::from(object.shape as u8),
            scale: narrow(object.texture_scale),
            offset: narrow(object.texture_offset),
            wrap: [0, 1].map(|axis| f32::from(wrap_of(object, axis) as u8)),
            last_level: if object.filter >= Filter::Trilinear {
                image.levels.len() as f32 - 1.0
            } else {
                0.0
            },
            most_taps: if object.filter == Filter::Anisotropic { MOST_TAPS } else { 1.0 },
            is_nearest: (object.filter == Filter::Nearest).into(),
            padding: [0.0; 3],
        });
    }
    Ok(match entries.is_empty() {
        true => models.uniforms.clone(),
        false => models.uniforms.clone().with("object_textures", &gpu.data(texels_of(&entries))?),
    })
}

/// Where an image shows just once, repeating it would blend each edge with the opposite one.
fn wrap_of(object: &Object, axis: usize) -> Wrap {
    let has_edges = matches!(
        (object.shape, axis),
        (Shape::Quad | Shape::Box | Shape::Triangle, _) | (Shape::Sphere, 1)
    );
    let ends = [0.0, object.texture_scale[axis]].map(|end| end + object.texture_offset[axis]);
    match object.wrap {
        Wrapping::Auto if has_edges && ends.iter().all(|end| (0.0..=1.0).contains(end)) => {
            Wrap::Clamp
        }
        Wrapping::Auto | Wrapping::Repeat => Wrap::Repeat,
        Wrapping::Clamp => Wrap::Clamp,
        Wrapping::Mirror => Wrap::Mirror,
    }
}
