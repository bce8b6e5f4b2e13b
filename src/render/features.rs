//! What a scene has, as the defines that its programs are specialised by.

use super::layouts::{DepthRule, Layer, PackedObject};
use crate::core::Packed;
use crate::gpu::ProgramKey;
use crate::io::{Alpha, Material};
use crate::scene::{Camera, Instance, LightingModel, Object, Projection, Sampling, Scene, View};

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

/// Whether it has glass with an inside.
pub fn is_glass(instance: &Instance) -> bool {
    instance.object.glass > 0.0 && !instance.object.thin
        || file_materials(instance).iter().any(Material::is_glass)
}

fn transmits(instance: &Instance) -> bool {
    instance.object.glass > 0.0 || file_materials(instance).iter().any(Material::transmits)
}

pub fn has_microfacets(instance: &Instance) -> bool {
    instance.object.roughness.is_some()
        || file_materials(instance).iter().any(|material| material.microfacets.is_some())
}

fn has_phong_surfaces(instance: &Instance) -> bool {
    let is_of_file = instance.object.glass == 0.0 && !file_materials(instance).is_empty();
    instance.object.roughness.is_none()
        && !(is_of_file && instance.model.is_some_and(|model| model.is_all_microfacets))
}

pub fn has_layer(instance: &Instance, layer: Layer) -> bool {
    file_materials(instance).iter().any(|material| Layer::of(material) == layer)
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
    let key = ProgramKey { mistakes, ..ProgramKey::new(fragment) };
    let key = with_lighting(with_camera(key, &scene.camera), scene, variant);
    with_textures(with_materials(key, scene, instances), scene, instances)
        .define("GENERAL", variant == Variant::General)
        .define("SHINY", any(|object| object.specular > 0.0))
        .define(
            "MIRRORS",
            any(|object| object.mirror > 0.0)
                || instances
                    .iter()
                    .flat_map(file_materials)
                    .any(|material| material.finish.is_some_and(|[mirror, ..]| mirror > 0.0)),
        )
        .define("GLASS", mask(instances, variant, transmits) != 0)
        .define("EMISSION", any(|object| object.emission != [0.0; 3]))
        .define("CHECKERS", any(|object| object.checker > 0.0))
        .define("FADES", any(|object| object.checker_fade > 0.0))
        .define("ROTATED", mask(instances, variant, |instance| instance.is_rotated()))
        .define("OBJECTS", instances.len())
        .define("OBJECT_UNIFORMS", uniforms)
        .define("CHANNEL", scene.show.channel as i32)
}

pub fn with_camera(key: ProgramKey, camera: &Camera) -> ProgramKey {
    key.define("ORTHOGRAPHIC", camera.projection == Projection::Orthographic)
        .define(
            "CLIPS",
            camera.near.or(camera.far).is_some() || camera.projection == Projection::Orthographic,
        )
        .define("SPACES", false)
        .define("DEPTH_RULE", DepthRule::Window as i32)
}

fn with_textures(key: ProgramKey, scene: &Scene, instances: &[Instance]) -> ProgramKey {
    let textured = || instances.iter().filter(|one| one.texture.is_some());
    let has_images = textured().next().is_some()
        || instances.iter().any(|one| one.model.is_some_and(|model| !model.images.is_empty()));
    // The path tracer's many samples do their own filtering.
    let filters = !scene.is_path_traced();
    let filters_checkers = filters && instances.iter().any(|one| one.object.checker_filter);
    key.define("TEXTURES", textured().next().is_some())
        .define("TEXTURED_MESHES", textured().any(|one| one.model.is_some()))
        .define("FILTERED_CHECKERS", filters_checkers)
        .define("FOOTPRINTS", filters && has_images || filters_checkers)
        .define("SHOWN_TEXTURES", if has_images { scene.show.textures as i32 } else { 0 })
}

fn with_lighting(key: ProgramKey, scene: &Scene, variant: Variant) -> ProgramKey {
    let (lights, sampling) = (
        &scene.lights,
        if scene.is_path_traced() { scene.trace.sampling } else { Sampling::Multiple },
    );
    key.define("SKY", scene.sky.show)
        .define("SKY_IMAGE", scene.sky.shows_image())
        .define(
            "SKY_BLUR",
            scene.sky.shows_image() && (scene.sky.blur > 0.0 || variant == Variant::General),
        )
        .define("LIGHTS", lights.len())
        .define("POINT_LIGHTS", lights.iter().any(|light| light.position.is_some()))
        .define("FALLOFF", lights.iter().any(|light| light.falloff))
        .define("SPOTS", lights.iter().any(|light| light.aim.is_some() || light.range > 0.0))
        .define("BLINN", scene.phong.model == LightingModel::Blinn)
        .define("FACTOR", scene.show.factor as i32)
        .define("TRACED", scene.view.is_traced())
        .define("PATHS", scene.is_path_traced())
        .define("SAMPLING", sampling as i32)
}

/// Even the general program leaves these out where it can, so that they cost other scenes nothing.
fn with_materials(key: ProgramKey, scene: &Scene, instances: &[Instance]) -> ProgramKey {
    // Thousands of objects may share one model.
    let mut models = Vec::from_iter(instances.iter().map(file_materials));
    models.sort_by_key(|materials| materials.as_ptr());
    models.dedup_by_key(|materials| materials.as_ptr());
    let materials = || models.iter().copied().flatten();
    let (maps, objects) = (
        || materials().flat_map(|material| &material.maps),
        || instances.iter().map(|instance| instance.object),
    );
    let absorbs = objects().any(|object| object.attenuation_color.is_some() && !object.thin)
        || materials().any(|material| material.absorption != [0.0; 3]);
    key.define("MODEL_MATERIALS", materials().next().is_some())
        .define("MICROFACETS", instances.iter().any(has_microfacets))
        .define(
            "PHONG_SURFACES",
            scene.view == View::Pool || instances.iter().any(has_phong_surfaces),
        )
        .define(
            "THIN_GLASS",
            objects().any(|object| object.thin) || materials().any(|material| material.is_thin),
        )
        .define("ABSORPTION", absorbs)
        .define("MAPS", maps().fold(0, |bits, (&map, _)| bits | 1 << map as u32))
        .define("UV_SETS", maps().map(|(_, texturing)| texturing.set + 1).max().unwrap_or(1))
        .define(
            "ATTRIBUTES",
            instances.iter().any(|one| one.model.is_some_and(|model| !model.attributes.is_empty())),
        )
        .define("ALPHA", materials().any(|material| material.alpha != Alpha::Opaque))
        .define("BLENDING", materials().any(|material| Layer::of(material) == Layer::Blended))
        .define("SINGLE_SIDED", materials().any(Material::is_single_sided))
}

pub fn sky_key(scene: &Scene) -> ProgramKey {
    program_key("passes/sky.frag", scene, &[], Variant::General)
}
