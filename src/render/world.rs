//! Hands the camera, sky, lights and objects to the shaders, for both the rasteriser and the ray tracer.

use anyhow::Result;
use cgmath::{InnerSpace, Matrix};

use super::features::{file_materials, has_microfacets};
use super::layouts::PackedObject;
use super::model_buffers::ModelBuffers;
use super::resources::GpuResources;
use super::view::Sample;
use crate::core::{ClipPlanes, Pinhole, Vec3, narrow};
use crate::gpu::Uniforms;
use crate::scene::{Instance, Light, Place, ResolvedScene};

/// What `glsl/lib/camera.glsl` needs, for a sample at each pixel's centre.
pub fn camera_uniforms(pinhole: &Pinhole) -> Uniforms {
    Uniforms::default()
        .with("camera_right", pinhole.right)
        .with("camera_up", pinhole.up)
        .with("camera_forward", pinhole.forward)
        .with("focal_length", pinhole.focal)
        .with("picture_centre", pinhole.centre())
        .with("eye_in_world", pinhole.eye)
        .with("target_depth", pinhole.distance)
        .with("sample_offset", [0.0; 2])
}

/// What `glsl/engine/matrices.glsl` needs as well. To a float, a far plane this far off is at infinity.
pub fn plane_uniforms(ClipPlanes { near, far }: ClipPlanes) -> Uniforms {
    Uniforms::default().with("clip_planes", [near, if far.is_finite() { far } else { 1e9 * near }])
}

/// What differs from one of a pixel's samples to the next. Of many samples, each stands for a
/// smaller part of the pixel, and so reads finer mipmap levels.
pub fn sample_uniforms(sample: Sample) -> Uniforms {
    Uniforms::default()
        .with("sample_index", sample.index as i32)
        .with("sample_offset", sample.offset)
        .with("sample_width", f64::from(sample.count).sqrt().recip())
}

/// The cone's edge is that of glTF's spot lights: the square of a ramp in the cosine.
fn cone_of(light: &Light) -> [f32; 4] {
    let Some(aim) = light.aim.filter(|_| light.position.is_some()) else {
        return [0.0, 0.0, 0.0, 1.0];
    };
    let [inner, outer] = light.cone.map(|angle| angle.to_radians().cos());
    let steepness = 1.0 / (inner - outer).max(1e-3);
    narrow((Vec3::from(aim).normalize() * steepness).extend(-outer * steepness))
}

pub fn uniforms(
    resources: &GpuResources,
    resolved: &ResolvedScene,
    pinhole: &Pinhole,
    planes: ClipPlanes,
) -> Result<Uniforms> {
    let scene = &resolved.scene;
    let sky = resources.skies.uniforms(
        &resources.gpu,
        resolved,
        resolved.instances().any(|one| has_microfacets(&one)),
    )?;
    let range = |light: &Light| {
        [if light.range > 0.0 && light.position.is_some() {
            light.range.recip() as f32
        } else {
            0.0
        }; 4]
    };
    let texel = |xyz: Vec3, w: f64| narrow(xyz.extend(w));
    let (places, colors): (Vec<_>, Vec<_>) = (scene.lights.iter())
        .map(|light| match light.place() {
            Place::At(at) => (
                texel(Vec3::from(at) - pinhole.eye, 1.0),
                texel(light.color.into(), light.falloff.into()),
            ),
            Place::Towards(way) => {
                (texel(Vec3::from(way).normalize(), 0.0), texel(light.color.into(), 0.0))
            }
        })
        .unzip();
    let (show, traced) = (&scene.show, scene.view.is_traced());
    Ok(camera_uniforms(pinhole)
        .and(&plane_uniforms(planes))
        .with(
            "clip_range",
            [scene.camera.near.unwrap_or(planes.near.min(0.0)), scene.camera.far.unwrap_or(1e29)],
        )
        .and(&sky)
        .with(
            "shown_parts",
            [show.emission, show.mirror && traced, show.glass && traced].map(f64::from),
        )
        .with("shown_terms", [show.diffuse, show.specular, show.glass].map(f64::from))
        .with("shown_normal_maps", f64::from(show.normal_maps))
        .with("seed", scene.trace.seed as i32)
        .with("is_stratified", scene.trace.stratified)
        .with("light_places", places)
        .with("light_colors", colors)
        .with("light_cones", Vec::from_iter(scene.lights.iter().map(cone_of)))
        .with("light_ranges", Vec::from_iter(scene.lights.iter().map(range))))
}

pub fn pack(
    instance: &Instance,
    pinhole: &Pinhole,
    models: &ModelBuffers,
    is_area_light: bool,
) -> PackedObject {
    let (object, world_to_object) = (instance.object, instance.to_object(pinhole.eye));
    let first = instance.model.map(|model| models.offsets(model)).unwrap_or_default();
    PackedObject {
        row_x: narrow(world_to_object.row(0)),
        row_y: narrow(world_to_object.row(1)),
        row_z: narrow(world_to_object.row(2)),
        touching_distance: instance.touching_distance() as f32,
        checker_size: (object.checker / instance.unit()) as f32,
        checker_fade: (object.checker_fade / instance.unit()) as f32,
        ior: object.ior as f32,
        color: narrow(object.color),
        ambient: object.ambient as f32,
        checker_color: narrow(object.checker_color),
        diffuse: object.diffuse as f32,
        emission: narrow(object.emission),
        specular: object.specular as f32,
        shininess: object.shininess as f32,
        mirror: object.mirror as f32,
        glass: object.glass as f32,
        scene_index: instance.index as f32,
        padding: 0.0,
        first_material: if file_materials(instance).is_empty() {
            -1.0
        } else {
            first.material as f32
        },
        is_area_light: is_area_light.into(),
        first_triangle: first.triangle as f32,
        attenuation: narrow(object.attenuation_color.unwrap_or([1.0; 3]).map(|left| {
            match object.thin {
                true => left,
                false => left.max(1e-30).recip().ln() / object.attenuation_distance,
            }
        })),
        is_thin: object.thin.into(),
        roughness: object.roughness.unwrap_or(-1.0) as f32,
        metallic: object.metallic as f32,
        texture: instance.texture.map_or(-1.0, |_| instance.index as f32),
        filters_checker: object.checker_filter.into(),
    }
}
