//! The scene for a model that is opened by itself: framed and lit, in any units. Physically based materials
//! get a studio to reflect, and others a floor and two lights.

use cgmath::{InnerSpace, Zero};
use toml::{Table, toml};

use super::instance::Instance;
use super::world::{Light, Object, Shape};
use crate::core::{Vec3, tangent_away_from};
use crate::io;
use crate::io::Model;

pub fn scene_for(model: &std::sync::Arc<Model>) -> Table {
    // STL comes from CAD and printing, where Z is up.
    let z_is_up = io::extension(&model.path).as_deref() == Some("stl");
    let object = Object {
        shape: Shape::Model,
        rotation: [if z_is_up { -90.0 } else { 0.0 }, 0.0, 0.0],
        ..Object::default()
    };
    let instance = Instance::alone(&object, Some(model));
    let corners = model
        .triangles
        .iter()
        .flat_map(|triangle| [0, 1, 2].map(|corner| triangle.position(corner)));
    let (centre, radius) = (
        instance.centre(),
        model.unit * corners.map(|corner| corner.magnitude()).fold(0.0, f64::max),
    );
    let [low, _] = instance.bounds().unwrap_or([Vec3::zero(); 2]);

    // A sheet or an open room is seen from its front, and a solid from the usual three quarters.
    let facing =
        (instance.to_world(Vec3::zero()) * model.facts.facing.extend(0.0)).truncate() / model.unit;
    let facing = Vec3::new(facing.x, facing.y.max(0.0), facing.z);
    let is_open = facing.magnitude() > 0.08 * model.facts.area;
    let lean = if facing.y > 0.7 * facing.magnitude() {
        Vec3::new(0.25, 0.0, 0.75)
    } else {
        Vec3::new(0.08, 0.1, 0.0)
    };
    let back =
        if is_open { facing.normalize() + lean } else { Vec3::new(0.55, 0.42, 1.0) }.normalize();
    let up = -tangent_away_from(back, Vec3::unit_y());
    let right = up.cross(back);

    let list = |vector: Vec3| vec![vector.x, vector.y, vector.z];
    let (eye, target) = (list(centre + back * 3.5 * radius), list(centre));
    let (key, fill) =
        (list(back + up * 0.75 - right * 0.65), list(centre + (back * 3.0 + right * 0.6) * radius));
    // Only a light near the eye reaches into a room.
    let (key_color, fill_color) = if is_open {
        (vec![0.42, 0.4, 0.37], vec![0.55, 0.55, 0.57])
    } else {
        (vec![0.8, 0.76, 0.7], vec![0.2, 0.23, 0.29])
    };
    let (floor, square) = (vec![centre.x, low.y - 0.002 * radius, centre.z], radius / 2.0);
    let (file, rotation) = (model.path.to_string_lossy().into_owned(), object.rotation.to_vec());
    if model.materials.iter().any(|material| material.microfacets.is_some()) {
        // Files give their lights in candela and lux, whose numbers run into the thousands.
        let at_centre = |light: &Light| {
            let distance = light
                .position
                .map_or(1.0, |at| (Vec3::from(at) - centre).magnitude().max(radius / 2.0));
            light.color.iter().sum::<f64>() / 3.0 / (distance * distance)
        };
        let brightness = instance.file_lights().iter().map(at_centre).sum::<f64>().clamp(1.0, 1e6);
        let (exposure, strength) =
            (0.0 - brightness.log2(), brightness * if model.lights.is_empty() { 1.0 } else { 0.3 });
        // The soft boxes keep their places beside the eye.
        let turn = back.x.atan2(back.z).to_degrees().round();
        return toml! {
            camera = { eye = eye, target = target, fov = 36 }
            sky = { show = true, preset = "studio", rotation = turn, strength = strength, blur = 0.6 }
            display = { tone_map = "neutral", exposure = exposure }
            objects = [{ name = "model", shape = "model", file = file, color = "#e2c9a2", ambient = 0 }]
        };
    }
    toml! {
        camera = { eye = eye, target = target, fov = 36 }
        sky = { show = true, zenith = "#141b30", horizon = "#4c566e", ground = "#1b2033" }
        lights = [
            { name = "key", direction = key, color = key_color },
            { name = "fill", position = fill, color = fill_color },
        ]

        [[objects]]
        name = "model"
        shape = "model"
        file = file
        rotation = rotation
        color = "#e2c9a2"
        ambient = 0.16

        [[objects]]
        name = "floor"
        shape = "plane"
        position = floor
        scale = square
        color = "#5c6680"
        checker = 1
        checker_color = "#4d566d"
        checker_fade = 14
        ambient = 0.3
        specular = 0
    }
}
