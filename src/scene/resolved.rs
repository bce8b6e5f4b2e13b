//! A scene as the views draw it: with its files read, its mistakes made and its hidden terms zeroed.

use std::sync::Arc;

use cgmath::Matrix4;

use super::file_cache::{FileCache, borrow, unreadable};
use super::hierarchy::{Frame, frames_of};
use super::instance::Instance;
use super::rules::{
    RuleViolation, {self},
};
use super::settings::Scene;
use super::study::Channel;
use super::tank_mapping::TankMapping;
use super::view::View;
use super::wave::WaveArrays;
use super::world::{Camera, Light, MAX_LIGHTS, Sky};
use crate::core::sky::Environment;
use crate::core::{Pinhole, Vec3};
use crate::io;
use crate::io::{Image, Model};
use crate::scene::key;

const LEAST_COURANT: f64 = 1e-3;

/// The border round a tank on a projector.
const PAPER: [f64; 3] = [0.79, 0.82, 0.86];

#[derive(Clone, Debug, PartialEq)]
pub struct ResolvedScene {
    pub scene: Scene,
    pub arrays: WaveArrays,
    /// The image that the sky shows, if it shows one.
    pub sky: Option<Arc<Environment>>,
    /// How many of the models' lights are past the limit.
    pub lights_left_out: usize,
    /// Set for the onlooker, while the outside view shows a space of the pipeline.
    pub space: Option<InSpace>,
    /// One for each object.
    parts: Vec<Parts>,
}

#[derive(Clone, Debug, PartialEq)]
struct Parts {
    model: Option<Arc<Model>>,
    texture: Option<Arc<Image>>,
    frame: Frame,
}

/// As `spaces.rs` has it, in a world that is shifted to put the onlooker at zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InSpace {
    /// The scene's own.
    pub camera: Pinhole,
    pub from_world: Matrix4<f64>,
    pub to_clip: Matrix4<f64>,
    pub ball: (Vec3, f64),
    pub clipped_share: f64,
    pub reach: f64,
}

impl ResolvedScene {
    pub(crate) fn new(
        mut scene: Scene,
        known: &FileCache,
        used: &mut FileCache,
    ) -> Result<Arc<Self>, RuleViolation> {
        rules::check_scene(&scene)?;
        scene.make_wrong_settings();
        scene.wave.flatten();
        let arrays = WaveArrays::of(&scene, known, used)?;

        if scene.view == View::Pool {
            scene.objects.extend(scene.wall_objects());
            (scene.sky.show, scene.lights) = (true, Vec::new());
        }
        let mut parts = Vec::new();
        for ((index, object), frame) in
            scene.objects.iter().enumerate().zip(frames_of(&scene.objects)?)
        {
            let model = used.model_of(index, object, known)?;
            parts.push(Parts { model, texture: used.texture_of(index, object, known)?, frame });
        }
        if scene.view.shows_cells()
            && scene.display.projector
            && TankMapping::camera(&scene).is_none()
        {
            scene.background = PAPER;
        }
        let file = scene
            .sky
            .file
            .as_deref()
            .map(|path| borrow(path, &known.skies, &mut used.skies, || io::read_sky(path)));
        let file = file.transpose().map_err(|error| unreadable(&key!(sky.file), error))?;
        hide_terms(&mut scene);
        switch_off_hidden_lights(&mut scene);
        let sky =
            scene.sky.shows_image().then(|| file.unwrap_or_else(|| scene.sky.preset.environment()));
        scene.trace.stratified &= !scene.trace.error_plot;
        (scene.trace.error_plot, scene.show.sample_points) = (false, false);
        // These change no pixel of a film, so moving the inspector or the wipe redraws nothing.
        (scene.inspect, scene.compare, scene.outside, scene.show.bvh_level) = Default::default();
        (scene.description, scene.slide, scene.display.overlays) = Default::default();
        (scene.title, scene.topic, scene.sliders) = Default::default();
        let mut resolved = Self { scene, arrays, sky, parts, space: None, lights_left_out: 0 };
        resolved.add_file_lights();
        Ok(Arc::new(resolved))
    }

    /// The brightest that fit under the limit. The pool has only its sun.
    fn add_file_lights(&mut self) {
        let lit = self.instances().filter(|_| !self.scene.has_water());
        let mut lights = Vec::from_iter(lit.flat_map(|instance| instance.file_lights()));
        let power = |light: &Light| light.color.iter().sum::<f64>();
        lights.sort_by(|a, b| power(b).total_cmp(&power(a)));
        let room = MAX_LIGHTS - self.scene.lights.len();
        self.lights_left_out = lights.len().saturating_sub(room);
        self.scene.lights.extend(lights.into_iter().take(room));
    }

    /// The objects that are not hidden.
    pub fn instances(&self) -> impl Iterator<Item = Instance<'_>> {
        let all = self.scene.objects.iter().zip(&self.parts).enumerate();
        all.filter(|(_, (object, _))| !object.hidden).map(|(index, (object, parts))| Instance {
            index,
            object,
            model: parts.model.as_ref(),
            texture: parts.texture.as_ref(),
            outer: parts.frame.outer,
        })
    }

    /// Unless it is hidden.
    pub fn instance(&self, index: usize) -> Option<Instance<'_>> {
        self.instances().find(|one| one.index == index)
    }

    /// Whether one object is the other, or has it among its parents.
    pub fn moves_with(&self, index: usize, other: usize) -> bool {
        std::iter::successors(Some(index), |&child| self.parts[child].frame.parent)
            .any(|one| one == other)
    }

    /// Whether the two have the same objects, with the same models.
    pub fn has_objects_of(&self, other: &Self) -> bool {
        self.scene.objects == other.scene.objects && self.parts == other.parts
    }

    /// The same world through another camera, at full resolution.
    pub fn seen_from(&self, camera: Camera) -> Self {
        let mut resolved = self.clone();
        (resolved.scene.camera, resolved.scene.show.pixels) = (camera, None);
        resolved
    }

    /// The time that one run of the step shader covers.
    pub fn substep_time(&self) -> f64 {
        self.scene.wave.dt * self.stride() as f64 / f64::from(self.substeps())
    }

    /// How many steps are taken as one. Even its rise would lose a step far smaller than `LEAST_COURANT`.
    pub fn stride(&self) -> u64 {
        let wave = &self.scene.wave;
        let courant = wave.peak_courant(&self.arrays).max(wave.cutoff * wave.dt);
        if courant > 0.0 { ((LEAST_COURANT / courant) as u64).max(1) } else { 1 }
    }

    /// How many parts a wave step is split into.
    pub fn substeps(&self) -> u32 {
        if self.scene.mistakes.no_substeps { 1 } else { self.scene.wave.substeps(&self.arrays) }
    }
}

fn switch_off_hidden_lights(scene: &mut Scene) {
    if scene.lights.iter().any(|light| light.hidden) {
        // The inspector goes on calling the others by their places in the whole list.
        (0..scene.lights.len())
            .for_each(|index| scene.lights[index].name = Some(scene.light_name(index)));
        scene.lights.retain(|light| !light.hidden);
    }
}

/// The picture is linear in each term, so zeroing its strength takes exactly that term out.
fn hide_terms(scene: &mut Scene) {
    if scene.view.shows_cells() {
        (scene.show.channel, scene.show.pixels) = (Channel::Color, None);
        return;
    }
    let (show, traced) = (&scene.show, scene.view.is_traced());
    for object in &mut scene.objects {
        object.emission = object.emission.map(|x| x * f64::from(show.emission));
        object.ambient *= f64::from(show.ambient);
        object.diffuse *= f64::from(show.diffuse);
        object.specular *= f64::from(show.specular);
        object.mirror *= f64::from(show.mirror && traced);
        object.glass *= f64::from(show.glass && traced);
    }
    if !show.background {
        (scene.background, scene.sky) = ([0.0; 3], Sky::default());
    }
}
