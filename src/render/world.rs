//! Hands the camera, sky, lights and objects to the shaders, for both Phong and the ray tracer.

use cgmath::{InnerSpace, Matrix};

use super::model_buffers::ModelBuffers;
use crate::core::{Pinhole, Vec3};
use crate::gpu::{ProgramKey, Uniforms};
use crate::io::Material;
use crate::scene::{Instance, LightingModel, Object, Place, Scene, View};

/// `glsl/lib/objects.glsl` takes this many objects as uniforms, and more as a texture.
pub const FEW_OBJECTS: usize = 16;

/// The materials that an object takes from its model's file; none if the file colours nothing.
pub fn file_materials<'a>(instance: &Instance<'a>) -> &'a [Material] {
    instance
        .model
        .filter(|model| instance.object.materials && model.is_colored)
        .map_or(&[], |model| &model.materials)
}

pub fn key(fragment: &'static str, scene: &Scene, instances: &[Instance]) -> ProgramKey {
    let mistakes = scene.mistakes_made().iter().map(|mistake| mistake.key).collect();
    // What no object has is compiled out. That is most of the work in a plain scene.
    let any = |has: fn(&Object) -> bool| instances.iter().any(|instance| has(instance.object));
    let finishes =
        || instances.iter().flat_map(file_materials).filter_map(|material| material.finish);
    let turned = instances
        .iter()
        .take(FEW_OBJECTS)
        .enumerate()
        .map(|(index, instance)| u32::from(instance.object.rotation != [0.0; 3]) << index);
    ProgramKey { mistakes, ..ProgramKey::new(fragment) }
        .define("SHINY", any(|object| object.specular > 0.0))
        .define("MIRRORS", any(|object| object.mirror > 0.0))
        .define(
            "GLASS",
            any(|object| object.glass > 0.0) || finishes().any(|[_, glass, _]| glass > 0.0),
        )
        .define("GLOWS", any(|object| object.emission != [0.0; 3]))
        .define("SKY", scene.sky.show)
        .define("POINT_LIGHTS", scene.lights.iter().any(|light| light.position.is_some()))
        .define("FALLOFF", scene.lights.iter().any(|light| light.falloff))
        .define("CHECKERS", any(|object| object.checker > 0.0))
        .define("TURNED", turned.sum::<u32>())
        .define("OBJECTS", instances.len())
        .define(
            "MODEL_MATERIALS",
            instances.iter().any(|instance| !file_materials(instance).is_empty()),
        )
        .define(
            "IMAGES",
            instances
                .iter()
                .any(|instance| instance.model.is_some_and(|model| !model.images.is_empty())),
        )
        .define("LIGHTS", scene.lights.len())
        .define("BLINN", scene.phong.model == LightingModel::Blinn)
        .define("CHANNEL", scene.show.channel as i32)
}

/// What `glsl/lib/camera.glsl` needs, but for the sample's offset.
pub fn camera_uniforms(pinhole: &Pinhole) -> Uniforms {
    Uniforms::default()
        .with("camera_right", pinhole.right)
        .with("camera_up", pinhole.up)
        .with("camera_forward", pinhole.forward)
        .with("focal_length", pinhole.focal)
        .with("picture_centre", pinhole.centre())
        .with("eye_in_world", pinhole.eye)
}

pub fn uniforms(scene: &Scene, pinhole: &Pinhole) -> Uniforms {
    let sky = &scene.sky;
    let [zenith, horizon, ground] =
        if sky.show { [sky.zenith, sky.horizon, sky.ground] } else { [scene.background; 3] };
    let (places, colors): (Vec<_>, Vec<_>) = (scene.lights.iter())
        .map(|light| match light.place() {
            Place::At(at) => (
                texel((Vec3::from(at) - pinhole.eye).into(), 1.0),
                texel(light.color, light.falloff.into()),
            ),
            Place::Towards(way) => {
                (texel(Vec3::from(way).normalize().into(), 0.0), texel(light.color, 0.0))
            }
        })
        .unzip();
    let (show, traced) = (&scene.show, scene.view != View::Phong);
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

/// An object as `glsl/lib/objects.glsl` and `material.glsl` unpack it.
pub fn packed(
    instance: &Instance,
    pinhole: &Pinhole,
    models: &ModelBuffers,
    is_area_light: bool,
) -> [[f32; 4]; 9] {
    let (object, world_to_object) = (instance.object, instance.to_object(pinhole.eye));
    let offsets = instance.model.map(|model| models.offsets(model)).unwrap_or_default();
    let first_material =
        if file_materials(instance).is_empty() { -1.0 } else { offsets.material as f64 };
    let row =
        |row: usize| texel(world_to_object.row(row).truncate().into(), world_to_object.w[row]);
    [
        row(0),
        row(1),
        row(2),
        texel(
            [
                instance.touching_distance(),
                object.checker / instance.unit(),
                object.checker_fade / instance.unit(),
            ],
            object.ior,
        ),
        texel(object.color, object.ambient),
        texel(object.checker_color, object.diffuse),
        texel(object.emission, object.specular),
        texel([object.shininess, object.mirror, object.glass], instance.index as f64),
        texel([offsets.node as f64, first_material, is_area_light.into()], offsets.triangle as f64),
    ]
}

pub fn texel([x, y, z]: [f64; 3], w: f64) -> [f32; 4] {
    [x, y, z, w].map(|part| part as f32)
}
