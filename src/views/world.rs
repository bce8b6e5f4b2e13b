//! Hands the camera, sky, lights and objects to the shaders, for both Phong and the ray tracer.

use cgmath::{InnerSpace, Matrix};

use crate::geometry::{Lens, Vec3, placement};
use crate::gpu::{Recipe, Uniforms};
use crate::scene::{Model, Object, Place, Scene};

/// `glsl/lib/objects.glsl` takes this many objects as uniforms, and more as a texture.
pub const FEW_OBJECTS: usize = 16;

pub fn recipe(fragment: &'static str, scene: &Scene, objects: usize) -> Recipe {
    let mistakes = scene.mistakes_made().iter().map(|mistake| mistake.key).collect();
    Recipe { mistakes, ..Recipe::new(fragment) }
        .define("OBJECTS", objects)
        .define("LIGHTS", scene.lights.len())
        .define("BLINN", scene.phong.model == Model::Blinn)
        .define("CHANNEL", scene.show.channel as i32)
}

/// What `glsl/lib/camera.glsl` needs, but for the sample's offset.
pub fn camera(lens: &Lens) -> Uniforms {
    Uniforms::default()
        .with("camera_right", lens.right)
        .with("camera_up", lens.up)
        .with("camera_forward", lens.forward)
        .with("focal_length", lens.focal)
        .with("picture_centre", lens.centre())
        .with("eye_in_world", lens.eye)
}

pub fn uniforms(scene: &Scene, lens: &Lens) -> Uniforms {
    let sky = &scene.sky;
    let [zenith, horizon, ground] =
        if sky.show { [sky.zenith, sky.horizon, sky.ground] } else { [scene.background; 3] };
    let (places, colors): (Vec<_>, Vec<_>) = (scene.lights.iter())
        .map(|light| match light.place() {
            Place::At(at) => (
                texel((Vec3::from(at) - lens.eye).into(), 1.0),
                texel(light.color, light.falloff.into()),
            ),
            Place::Towards(way) => {
                (texel(Vec3::from(way).normalize().into(), 0.0), texel(light.color, 0.0))
            }
        })
        .unzip();
    camera(lens)
        .with("sky_zenith", zenith)
        .with("sky_horizon", horizon)
        .with("sky_ground", ground)
        .with("light_places", places)
        .with("light_colors", colors)
}

/// Object `index` of the scene, as `glsl/lib/objects.glsl` and `material.glsl` unpack it.
pub fn packed(object: &Object, index: usize, lens: &Lens) -> [[f32; 4]; 8] {
    let (_, world_to_object) = placement(object, lens.eye);
    let row =
        |row: usize| texel(world_to_object.row(row).truncate().into(), world_to_object.w[row]);
    [
        row(0),
        row(1),
        row(2),
        texel([f64::from(object.shape as u8), object.checker, object.checker_fade], object.ior),
        texel(object.color, object.ambient),
        texel(object.checker_color, object.diffuse),
        texel(object.emission, object.specular),
        texel([object.shininess, object.mirror, object.glass], index as f64),
    ]
}

fn texel([x, y, z]: [f64; 3], w: f64) -> [f32; 4] {
    [x, y, z, w].map(|part| part as f32)
}
