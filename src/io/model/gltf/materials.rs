//! glTF's materials, as far as raywave's can show them.

use gltf::texture::{Info, WrappingMode};

use super::buffers::{Buffers, embedded, file_name};
use crate::io::model::builder::Builder;
use crate::io::model::images::{Origin, Wrap};
use crate::io::model::mesh::{Material, Texturing};

fn base_color<'a>(material: &gltf::Material<'a>) -> ([f32; 4], Option<Info<'a>>) {
    let usual = material.pbr_metallic_roughness();
    match material.pbr_specular_glossiness() {
        Some(older) => (older.diffuse_factor(), older.diffuse_texture()),
        None => (usual.base_color_factor(), usual.base_color_texture()),
    }
}

pub fn convert(
    material: &gltf::Material,
    buffers: &mut Buffers,
    builder: &mut Builder,
) -> Material {
    let ([r, g, b, _], color_info) = base_color(material);
    let emission_texture =
        material.emissive_texture().map(|info| texturing(&info, buffers, builder));
    // A glow whose texture is lost would otherwise cover the whole surface.
    let strength = if emission_texture == Some(None) {
        0.0
    } else {
        material.emissive_strength().unwrap_or(1.0)
    };
    let pbr = material.pbr_metallic_roughness();
    let polished = pbr.metallic_roughness_texture().is_none()
        && pbr.metallic_factor() > 0.9
        && pbr.roughness_factor() < 0.1;
    let clear = material
        .transmission()
        .map_or(0.0, |transmission| transmission.transmission_factor().clamp(0.0, 1.0));
    let ior = material.ior().unwrap_or(1.5).clamp(0.1, 10.0);
    Material {
        name: material.name().unwrap_or_default().into(),
        color: Some([r, g, b]),
        emission: material.emissive_factor().map(|part| part * strength),
        finish: if clear > 0.0 {
            Some([0.0, clear, ior])
        } else {
            polished.then_some([r.min(g).min(b).clamp(0.3, 1.0), 0.0, ior])
        },
        color_texture: color_info.and_then(|info| texturing(&info, buffers, builder)),
        emission_texture: emission_texture.flatten(),
        ..Material::default()
    }
}

fn texturing(info: &Info, buffers: &mut Buffers, builder: &mut Builder) -> Option<Texturing> {
    let (texture, folder) = (info.texture(), builder.folder().to_owned());
    let Some(image) = texture.source() else {
        builder.warnings.push(format!(
            "texture {} is left out: it is in a format that needs an extension",
            texture.index()
        ));
        return None;
    };
    let inside = format!("number {}", image.index());
    let image = match image.source() {
        gltf::image::Source::View { view, .. } => {
            builder.images.name(&inside, || Origin::Inside(buffers.view(&view)))
        }
        gltf::image::Source::Uri { uri, .. } => {
            let name = if uri.starts_with("data:") { inside } else { file_name(uri) };
            builder
                .images
                .name(&name, || embedded(uri).map_or(Origin::File(folder), Origin::Inside))
        }
    };
    let wrap = [texture.sampler().wrap_s(), texture.sampler().wrap_t()].map(|mode| match mode {
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::ClampToEdge => Wrap::Clamp,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
    });
    Some(Texturing { image, wrap })
}

/// Which set of texture coordinates a material reads, and how it moves them.
pub struct UvMapping {
    pub set: u32,
    offset: [f32; 2],
    angle: f32,
    scale: [f32; 2],
}

impl UvMapping {
    pub fn of(material: &gltf::Material) -> Self {
        let info = base_color(material).1.or(material.emissive_texture());
        let set = info.as_ref().map_or(0, Info::tex_coord);
        match info.as_ref().and_then(Info::texture_transform) {
            Some(moved) => Self {
                set: moved.tex_coord().unwrap_or(set),
                offset: moved.offset(),
                angle: moved.rotation(),
                scale: moved.scale(),
            },
            None => Self { set, offset: [0.0; 2], angle: 0.0, scale: [1.0; 2] },
        }
    }

    pub fn apply(&self, uv: [f64; 2]) -> [f32; 2] {
        let ([u, v], (sin, cos)) =
            ([0, 1].map(|axis| uv[axis] as f32 * self.scale[axis]), self.angle.sin_cos());
        [self.offset[0] + cos * u + sin * v, self.offset[1] - sin * u + cos * v]
    }
}
