//! Hands the camera, sky, lights and objects to the shaders, for both the rasteriser and the ray tracer.

use cgmath::{InnerSpace, Matrix};

use super::layouts::PackedObject;
use super::model_buffers::ModelBuffers;
use crate::core::{Packed, Pinhole, Vec3, narrow};
use crate::gpu::{ProgramKey, Uniforms};
use crate::io::Material;
use crate::scene::{Instance, LightingModel, Object, Place, Scene};

/// `glsl/engine/objects.glsl` takes this many objects as uniforms, and more as a texture.
pub const FEW_OBJECTS: usize = 16;

/// How much a program assumes of its scene.
#[derive(Clone, Copy, PartialEq)]
pub enum Variant {
    /// What no object has, such as glass, is compiled out. That is most of the work in a plain scene.
    Specialised,
    /// It is right for any value that a slider can give.
    General,
}

/// The materials that an object takes from its model's file; none if the file colours nothing.
pub fn file_materials<'a>(instance: &Instance<'a>) -> &'a [Material] {
    instance
        .model
        .filter(|model| instance.object.materials && model.is_colored)
        .map_or(&[], |model| &model.materials)
}

pub fn is_glass(instance: &Instance) -> bool {
    instance.object.glass > 0.0 || file_materials(instance).iter().any(Material::is_glass)
}

/// Bit i says whether instance i has a property. Past `FEW_OBJECTS`, all bits say whether any has.
pub fn mask(instances: &[Instance], variant: Variant, has: impl Fn(&Instance) -> bool) -> i32 {
    match variant {
        Variant::General => -1,
        _ if instances.len() > FEW_OBJECTS => -i32::from(instances.iter().any(has)),
        _ => (0..).zip(instances).map(|(index, instance)| i32::from(has(instance)) << index).sum(),
    }
}

/// `glsl/README.md` describes each define.
pub fn program_key(
    fragment: &'static str,
    scene: &Scene,
    instances: &[Instance],
    variant: Variant,
) -> ProgramKey {
    let mistakes = scene.mistakes_made().iter().map(|mistake| mistake.key).collect();
    let any =
        |has: fn(&Object) -> bool| mask(instances, variant, |instance| has(instance.object)) != 0;
    let uniforms = if instances.len() <= FEW_OBJECTS {
        (instances.len() + 1) * PackedObject::TEXELS
    } else {
        0
    };
    let has_images =
        |instance: &Instance| instance.model.is_some_and(|model| !model.images.is_empty());
    ProgramKey { mistakes, ..ProgramKey::new(fragment) }
        .define("GENERAL", variant == Variant::General)
        .define("SHINY", any(|object| object.specular > 0.0))
        .define("MIRRORS", any(|object| object.mirror > 0.0))
        .define("GLASS", mask(instances, variant, is_glass) != 0)
        .define("EMISSION", any(|object| object.emission != [0.0; 3]))
        .define("CHECKERS", any(|object| object.checker > 0.0))
        .define("FADES", any(|object| object.checker_fade > 0.0))
        .define("SKY", scene.sky.show)
        .define(
            "ROTATED",
            mask(instances, variant, |instance| instance.object.rotation != [0.0; 3]),
        )
        .define("OBJECTS", instances.len())
        .define("OBJECT_UNIFORMS", uniforms)
        .define(
            "MODEL_MATERIALS",
            instances.iter().any(|instance| !file_materials(instance).is_empty()),
        )
        .define("IMAGES", instances.iter().any(has_images))
        .define("LIGHTS", scene.lights.len())
        .define("POINT_LIGHTS", scene.lights.iter().any(|light| light.position.is_some()))
        .define("FALLOFF", scene.lights.iter().any(|light| light.falloff))
        .define("BLINN", scene.phong.model == LightingModel::Blinn)
        .define("CHANNEL", scene.show.channel as i32)
}

pub fn sky_key(scene: &Scene) -> ProgramKey {
    program_key("passes/sky.frag", scene, &[], Variant::General)
}

/// What `glsl/lib/camera.glsl` needs, for a sample at each pixel's centre.
pub fn camera_uniforms(pinhole: &Pinhole) -> Uniforms {
    Uniforms::default()
        .with("camera_right", pinhole.right)
        .with("camera_up", pinhole.up)
        .with("camera_forward", pinhole.forward)
        .with("focal_length", pinhole.focal)
        .with("picture_centre", pinhole.centre())
        .with("eye_in_world", pinhole.eye)
        .with("sample_offset", [0.0; 2])
}

/// What `glsl/engine/matrices.glsl` needs, for a sample that is `offset` from each pixel's centre.
pub fn matrices(pinhole: &Pinhole, near: f64, offset: [f64; 2]) -> Uniforms {
    Uniforms::default()
        .with("view", pinhole.view())
        .with("projection", pinhole.projection(near, offset))
        .with("sample_offset", offset)
}

pub fn uniforms(scene: &Scene, pinhole: &Pinhole) -> Uniforms {
    let sky = &scene.sky;
    let [zenith, horizon, ground] =
        if sky.show { [sky.zenith, sky.horizon, sky.ground] } else { [scene.background; 3] };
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
    camera_uniforms(pinhole)
        .with(
            "shown_parts",
            [show.emission, show.mirror && traced, show.glass && traced].map(f64::from),
        )
        .with("sky_zenith", zenith)
        .with("sky_horizon", horizon)
        .with("sky_ground", ground)
        .with("light_places", places)
        .with("light_colors", colors)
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
        first_node: first.node as f32,
        first_material: if file_materials(instance).is_empty() {
            -1.0
        } else {
            first.material as f32
        },
        is_area_light: is_area_light.into(),
        first_triangle: first.triangle as f32,
    }
}
