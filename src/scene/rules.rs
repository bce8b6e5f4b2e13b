//! Rules that tie several keys together. A single key's range stands with its definition.

use cgmath::{InnerSpace, Vector3};

use super::camera::observer;
use super::edges::Edges;
use super::settings::Scene;
use super::slide::MAX_CHOICES;
use super::typed_key::Key;
use super::wave::{MAX_PROBES, MAX_SUBSTEPS, Wave, WaveArrays};
use super::world::{Camera, MAX_LIGHTS, MAX_OBJECTS, Shape};
use super::{schema, speeds};
use crate::core::fold;
use crate::scene::key;

const MAX_DROPS: usize = 10_000;
const MAX_ITEMS: usize = 256;
const MAX_MODES: usize = 64;
const MAX_SLIDERS: usize = 8;
const MAX_LAWS: usize = 8;

/// A rule that a scene breaks.
#[derive(Debug)]
pub struct RuleViolation {
    /// The keys involved, so that the message can name the line that last set one.
    pub keys: Vec<String>,
    pub message: String,
}

impl RuleViolation {
    pub fn new(keys: &[&str], message: String) -> Self {
        Self { keys: keys.iter().map(|key| key.to_string()).collect(), message }
    }
}

pub fn require(
    holds: bool,
    keys: &[&str],
    message: impl FnOnce() -> String,
) -> Result<(), RuleViolation> {
    if holds { Ok(()) } else { Err(RuleViolation::new(keys, message())) }
}

fn has_length(vector: Vector3<f64>) -> bool {
    vector.magnitude() > 1e-12
}

/// All that can be checked before any file is read.
pub fn check_scene(scene: &Scene) -> Result<(), RuleViolation> {
    check_list(&key!(lights), MAX_LIGHTS, scene.lights.iter().map(|light| &light.name))?;
    check_list(&key!(objects), MAX_OBJECTS, scene.objects.iter().map(|object| &object.name))?;
    check_list(&key!(wave.drops), MAX_DROPS, scene.wave.drops.iter().map(|drop| &drop.name))?;
    check_items(&scene.wave)?;
    check_list(&key!(laws), MAX_LAWS, scene.laws.iter().map(|_| &None))?;
    check_list(&key!(slide.choices), MAX_CHOICES, scene.slide.choices.iter().map(|_| &None))?;
    check_sliders(scene)?;
    check_world(scene)
}

fn check_items(wave: &Wave) -> Result<(), RuleViolation> {
    check_list(&key!(wave.sources), MAX_ITEMS, wave.sources.iter().map(|source| &source.name))?;
    check_list(&key!(wave.walls), MAX_ITEMS, wave.walls.iter().map(|wall| &wall.name))?;
    check_list(&key!(wave.media), MAX_ITEMS, wave.media.iter().map(|medium| &medium.name))?;
    check_list(&key!(wave.probes), MAX_PROBES, wave.probes.iter().map(|probe| &probe.name))?;
    check_list(&key!(wave.screens), MAX_PROBES, wave.screens.iter().map(|screen| &screen.name))?;
    check_list(&key!(wave.rulers), MAX_PROBES, wave.rulers.iter().map(|ruler| &ruler.name))?;
    check_list(&key!(wave.protractors), MAX_PROBES, wave.protractors.iter().map(|one| &one.name))?;
    check_list(&key!(wave.stopwatches), MAX_PROBES, wave.stopwatches.iter().map(|one| &one.name))?;
    check_list(&key!(wave.rays), MAX_PROBES, wave.rays.iter().map(|rays| &rays.name))?;
    check_list(&key!(wave.modes), MAX_MODES, wave.modes.iter().map(|_| &None))?;
    let (key, pairs) = (key!(wave.edges), wave.edges.by_axis());
    for (ends, names) in
        pairs.iter().zip(["left and right", "top and bottom"]).take(wave.dimensions as usize)
    {
        let sides = [&*key, &key.left(), &key.right(), &key.top(), &key.bottom()];
        require((ends[0] == Edges::Periodic) == (ends[1] == Edges::Periodic), &sides, || {
            format!("{key} has one periodic edge of the {names}; make both periodic, or neither")
        })?;
    }
    // A probe beyond the edge would quietly read the edge.
    let Some(index) = wave.probes.iter().position(|probe| !wave.contains(probe.position)) else {
        return Ok(());
    };
    let (key, [width, height]) =
        (key!(wave.probes[index]), wave.size.map(|side| f64::from(side - 1) * wave.dx));
    let message = format!(
        "{key} lies outside the tank; put its position within [0, 0] to [{width}, {height}]"
    );
    Err(RuleViolation::new(&[&key, &key.position(), &key!(wave.size), &key!(wave.dx)], message))
}

fn check_sliders(scene: &Scene) -> Result<(), RuleViolation> {
    check_list(&key!(sliders), MAX_SLIDERS, scene.sliders.iter().map(|_| &None))?;
    for (index, slider) in scene.sliders.iter().enumerate() {
        let key = key!(sliders[index]);
        require(
            schema::setting_at(Scene::fields(), &slider.key).is_some(),
            &[&key, &key.key()],
            || {
                format!(
                    "{key} is \"{}\", which no slider can set; name a number, switch, choice or colour, as in \"camera.fov\"",
                    slider.key
                )
            },
        )?;
        require(slider.range.is_none_or(|[low, high]| low < high), &[&key.range()], || {
            format!("{key}.range must rise, as in [0, 1]")
        })?;
    }
    Ok(())
}

fn check_list<'a>(
    key: &str,
    limit: usize,
    names: impl ExactSizeIterator<Item = &'a Option<String>>,
) -> Result<(), RuleViolation> {
    let count = names.len();
    require(count <= limit, &[&format!("{key}.{limit}")], || {
        format!("{key} has {count} entries, and the limit is {limit}; remove some")
    })?;
    let mut seen = std::collections::HashSet::new();
    for (index, name) in names.enumerate() {
        let Some(name) = name else { continue };
        let key = format!("{key}.{index}.name");
        require(!name.contains('.') && name.trim().parse::<usize>().is_err(), &[&key], || {
            format!("{key} cannot be \"{name}\": a number or a dot would read as part of a key")
        })?;
        require(seen.insert(fold(name)), &[&key], || {
            format!("{key} is \"{name}\", like an earlier entry's; give each its own name")
        })?;
    }
    Ok(())
}

fn check_world(scene: &Scene) -> Result<(), RuleViolation> {
    let looks_somewhere = |key: &Key<Camera>, camera: &Camera| {
        let sight = Vector3::from(camera.target) - Vector3::from(camera.eye);
        require(has_length(sight), &[&key.eye(), &key.target()], || {
            format!("{key}.eye equals {key}.target, so there is no direction to look in; move one")
        })
    };
    for (key, camera) in [(&key!(camera), &scene.camera), (&key!(wave.camera), &scene.wave.camera)]
    {
        require(has_length(camera.up.into()), &[&key.up()], || {
            format!("{key}.up has no length; give a direction such as [0, 1, 0]")
        })?;
        looks_somewhere(key, camera)?;
        require(
            camera.near.zip(camera.far).is_none_or(|(near, far)| near < far),
            &[&key.near(), &key.far()],
            || format!("{key}.near must be less than {key}.far; move one"),
        )?;
    }
    looks_somewhere(&key!(outside).cast(), &observer(scene))?;
    let [_, height, _] = scene.pool.sun;
    require(height > 0.02 * Vector3::from(scene.pool.sun).magnitude(), &[&key!(pool.sun)], || {
        "pool.sun must point above the horizon; raise its second number".into()
    })?;
    for (index, light) in scene.lights.iter().enumerate() {
        let key = key!(lights[index].direction);
        require(
            light.direction.is_none_or(|direction| has_length(direction.into())),
            &[&key],
            || format!("{key} has no length; point it towards the light, as in [0, 1, 0]"),
        )?;
    }
    for (index, light) in scene.lights.iter().enumerate() {
        let key = key!(lights[index].aim);
        require(light.aim.is_none_or(|aim| has_length(aim.into())), &[&key], || {
            format!("{key} has no length; point it the way that the light shines, as in [0, -1, 0]")
        })?;
    }
    for (index, object) in scene.objects.iter().enumerate() {
        let key = key!(objects[index]);
        let is_model = object.shape == Shape::Model;
        require(!is_model || object.file.is_some(), &[&key.shape(), &key.file()], || {
            format!("{key} is a model with no file; add file = \"NAME.obj\"")
        })?;
        require(is_model || object.file.is_none(), &[&key.shape(), &key.file()], || {
            format!("{key} has a file but is not a model; set shape = \"model\", or file = \"\"")
        })?;
        let (mirror, glass) = (object.mirror, object.glass);
        require(mirror + glass <= 1.0 + 1e-9, &[&key.mirror(), &key.glass()], || {
            format!("{key} has mirror + glass = {mirror} + {glass}, which is above 1; lower one")
        })?;
    }
    Ok(())
}

pub fn check_arrays(scene: &Scene, arrays: &WaveArrays) -> Result<(), RuleViolation> {
    let wave = &scene.wave;
    let [columns, rows] = wave.size.map(|side| side as usize);
    for (key, array, min) in [
        (&key!(wave.initial), &arrays.initial, -1e9),
        (&key!(wave.speed_map), &arrays.speed_map, 0.0),
    ] {
        let Some(array) = array else { continue };
        require(array.shape() == [rows, columns], &[key, &key!(wave.size)], || {
            let mend = match array.shape() {
                _ if wave.is_string() => "save one row with that many columns".into(),
                [rows, columns] => format!("set wave.size = [{columns}, {rows}]"),
                _ => "save an array with two axes".into(),
            };
            format!(
                "{key} has shape {}, but the grid needs (rows, columns) = ({rows}, {columns}); {mend}",
                array.shape_text()
            )
        })?;
        let range = schema::between(min, 1e9);
        if let Some(index) = array.first_outside(range.min, range.max) {
            let (value, row, column) = (array.values()[index], index / columns, index % columns);
            return Err(RuleViolation::new(
                &[key],
                format!(
                    "{key} holds {value} at row {row}, column {column}; each value must be {range}"
                ),
            ));
        }
    }
    Ok(())
}

pub fn check_substeps(wave: &Wave, arrays: &WaveArrays) -> Result<(), RuleViolation> {
    require(
        wave.substeps(arrays) <= MAX_SUBSTEPS,
        &[
            &key!(wave.dt),
            &key!(wave.speed),
            &key!(wave.dx),
            &key!(wave.speed_map),
            &key!(wave.cutoff),
        ],
        || {
            let courant = wave.peak_courant(arrays);
            let longest = wave.dt * f64::from(MAX_SUBSTEPS) / wave.stiffness(arrays);
            let cutoff = if wave.cutoff > 0.0 { " with this cutoff" } else { "" };
            format!(
                "speed * dt / dx reaches {courant:.4e}, which{cutoff} needs more than the limit of {MAX_SUBSTEPS} substeps a step; \
             lower wave.dt to {:.2e} or less",
                longest * 0.99
            )
        },
    )
}

pub fn check_painting(wave: &Wave) -> Result<(), RuleViolation> {
    require(
        speeds::work_of_painting(wave) <= 2e9,
        &[&key!(wave.walls), &key!(wave.media), &key!(wave.size)],
        || {
            "the pieces of the walls and media span more than the limit of 2 billion cells between them; use fewer or thinner ones".into()
        },
    )
}
