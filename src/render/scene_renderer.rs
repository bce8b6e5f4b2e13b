//! The live state of one scene, and the one path from it to pixels. The window and the files both
//! come through here: `set` a scene, `advance` its water, `accumulate` its film, and `display` that.

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::film::{FilmKey, Quality};
use super::outside;
use super::progressive::ProgressiveImage;
use super::resources::GpuResources;
use super::wave::{Experiment, Instruments, Tank};
use crate::core::{BatchSize, Size};
use crate::scene::{
    Camera, Channel, Document, ResolvedScene, Scene, TankMapping, View, WaterDrop, WaveView,
    observer,
};

/// What a still picture in the window gets at least.
const WINDOW_SAMPLES: u32 = 16;
const WINDOW_PATHS: u32 = 256;

/// The size and smoothness of the picture wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImageSpec {
    pub size: Size,
    /// Whether `display.antialias` applies, as it does in the window.
    pub antialias: bool,
}

pub struct SceneRenderer {
    /// The one that draws: `home`, unless the scene has shaders of its own.
    pub resources: Rc<GpuResources>,
    home: Rc<GpuResources>,
    pub(super) document: Rc<Document>,
    /// A, and then B while comparing.
    pub(super) sides: Vec<Side>,
    /// The frozen camera's own picture, in the outside view.
    pub(super) pane: ProgressiveImage,
    /// For the wave steps.
    batches: BatchSize,
}

pub struct Side {
    pub resolved: Arc<ResolvedScene>,
    pub tank: Option<Tank>,
    pub instruments: Instruments,
    pub image: ProgressiveImage,
}

impl Side {
    fn key(&self, size: Size, least: u32, observer: Option<Camera>) -> Result<FilmKey> {
        let resolved =
            observer.map_or(self.resolved.clone(), |camera| self.resolved.seen_from(camera).into());
        let scene = &resolved.scene;
        // The mean of two depths, normals or counts is none of them.
        let averages = matches!(scene.show.channel, Channel::Color | Channel::Mask);
        Ok(FilmKey {
            size: scene.show.pixels.unwrap_or(size),
            samples: if averages { scene.render.samples.max(least) } else { 1 },
            quality: Quality::Full,
            water: self.tank.as_ref().map(|tank| tank.water(&self.instruments)).transpose()?,
            resolved,
        })
    }
}

impl SceneRenderer {
    pub fn new(resources: &Rc<GpuResources>, document: Rc<Document>) -> Result<Self> {
        let mut renderer = Self {
            resources: resources.for_scene(document.scene())?,
            home: resources.clone(),
            document: document.clone(),
            sides: Vec::new(),
            pane: ProgressiveImage::default(),
            batches: BatchSize::default(),
        };
        renderer.commit(document, true)?;
        Ok(renderer)
    }

    pub fn document(&self) -> &Rc<Document> {
        &self.document
    }

    pub fn scene(&self) -> &Scene {
        self.document.scene()
    }

    /// Changes the scene. Running water carries on unless its start has changed.
    pub fn set(&mut self, document: Rc<Document>) -> Result<()> {
        // A and B share a clock, so if one must start again, both do.
        let continues = |(index, new): (usize, &Arc<ResolvedScene>)| {
            self.sides
                .get(index)
                .is_some_and(|old| old.tank.is_some() && Tank::can_continue(&old.resolved, new))
        };
        let restart = !document.sides().iter().enumerate().all(continues);
        self.commit(document, restart)
    }

    /// Changes the scene, and puts the water back to step 0.
    pub fn restart(&mut self, document: Rc<Document>) -> Result<()> {
        self.commit(document, true)
    }

    /// All that can fail comes first, so that a failure leaves the stage as it was.
    fn commit(&mut self, document: Rc<Document>, restart: bool) -> Result<()> {
        let (resources, restart) = match document.scene().shaders == self.scene().shaders {
            true => (self.resources.clone(), restart),
            false => (self.home.for_scene(document.scene())?, true),
        };
        let mut new_tanks = Vec::new();
        for (index, resolved) in document.sides().iter().enumerate() {
            let old = self.sides.get(index).filter(|_| !restart);
            new_tanks.push(match old.and_then(|old| Some((&old.resolved, old.tank.as_ref()?))) {
                _ if !resolved.scene.has_water() => None,
                Some((old_resolved, _)) if old_resolved == resolved => None,
                Some((_, tank)) => Some(tank.with_settings(resolved)?),
                None => Some(Tank::new(&resources, resolved)?),
            });
        }
        let mut old_sides = std::mem::take(&mut self.sides).into_iter();
        for (resolved, new_tank) in document.sides().iter().zip(new_tanks) {
            let (old_tank, instruments, image) = old_sides
                .next()
                .map(|old| (old.tank, old.instruments, old.image))
                .unwrap_or_default();
            let tank = new_tank.or(old_tank).filter(|_| resolved.scene.has_water());
            self.sides.push(Side {
                resolved: resolved.clone(),
                tank,
                instruments: if restart { Instruments::default() } else { instruments },
                image,
            });
        }
        (self.resources, self.document, self.batches) = (resources, document, BatchSize::default());
        Ok(())
    }

    /// Lets go of everything that was made with shaders that have since changed.
    pub fn take_new_shaders(&mut self) -> Result<()> {
        for side in &mut self.sides {
            side.tank =
                side.tank.as_ref().map(|tank| tank.with_settings(&side.resolved)).transpose()?;
            side.tank.iter_mut().for_each(|tank| tank.is_disturbed = true);
            side.image = ProgressiveImage::default();
        }
        // A new document makes the inspector look again.
        (self.pane, self.document) = (ProgressiveImage::default(), self.document.with(&[])?.into());
        Ok(())
    }

    /// Has every picture drawn afresh, as a change of the camera would.
    pub fn invalidate(&mut self) {
        self.sides
            .iter_mut()
            .map(|side| &mut side.image)
            .chain([&mut self.pane])
            .for_each(ProgressiveImage::forget);
    }

    /// Takes on another stage's water and its record as they are now, for the same tank in another view.
    pub fn copy_tanks_from(&mut self, other: &Self) -> Result<()> {
        for (side, experiment) in self.sides.iter_mut().zip(other.experiments()) {
            side.tank = Some(experiment.tank.with_settings(&side.resolved)?);
            side.instruments = experiment.instruments.with_settings(experiment.tank)?;
        }
        Ok(())
    }

    /// Side A's tank, then side B's; none in a view without water.
    pub fn tanks(&self) -> impl Iterator<Item = &Tank> {
        self.sides.iter().filter_map(|side| side.tank.as_ref())
    }

    /// The same tanks, with their instruments.
    pub fn experiments(&self) -> impl Iterator<Item = Experiment<'_>> {
        self.sides.iter().filter_map(|side| {
            Some(Experiment { tank: side.tank.as_ref()?, instruments: &side.instruments })
        })
    }

    /// Whole wave steps taken so far.
    pub fn step(&self) -> u64 {
        self.tanks().map(Tank::step).min().unwrap_or(0)
    }

    /// Runs the water towards step `goal` until the deadline. Says whether it got there.
    pub fn advance(&mut self, goal: u64, deadline: Instant) -> Result<bool> {
        let mut experiments: Vec<_> = self
            .sides
            .iter_mut()
            .filter_map(|side| Some((side.tank.as_mut()?, &mut side.instruments)))
            .collect();
        experiments.iter_mut().try_for_each(|(tank, instruments)| instruments.observe(tank))?;
        while experiments.iter().any(|(tank, _)| tank.step() < goal) {
            let (began, mut done) = (Instant::now(), 0);
            while done < self.batches.pieces() {
                let behind = experiments.iter_mut().filter(|(tank, _)| tank.step() < goal);
                let Some((tank, instruments)) = behind.min_by_key(|(tank, _)| tank.step()) else {
                    break;
                };
                tank.take_substep()?;
                instruments.observe(tank)?;
                done += 1;
            }
            self.resources.gpu.finish();
            self.batches.note_done(done, began.elapsed());
            if Instant::now() >= deadline {
                break;
            }
        }
        experiments.iter_mut().try_for_each(|(_, instruments)| instruments.collect())?;
        Ok(experiments.iter().all(|(tank, _)| tank.step() >= goal))
    }

    /// The samples a pixel in the picture that shows.
    pub fn samples(&self) -> u32 {
        self.sides[0].image.shown().map_or(0, |film| film.samples_done())
    }

    /// The columns and rows that the picture that shows was worked out on.
    pub fn resolution(&self) -> Size {
        self.sides[0].image.shown().map_or([0; 2], |film| film.key.size)
    }

    /// Drops something in the water, on both sides of a comparison.
    pub fn add_drop(&mut self, drop: &WaterDrop) -> Result<()> {
        self.sides.iter_mut().filter_map(|side| side.tank.as_mut()).try_for_each(|tank| {
            tank.is_disturbed = true;
            tank.splash(drop)
        })
    }

    /// Works on the full picture until the deadline, and says how far it has got, from 0 to 1.
    pub fn accumulate(&mut self, frame: ImageSpec, deadline: Instant) -> Result<f64> {
        let resources = self.resources.clone();
        self.images(frame)?.into_iter().try_fold(1.0, |least: f64, (image, key)| {
            Ok(least.min(image.accumulate(&resources, key, deadline)?))
        })
    }

    /// Gets a rough picture ready in about the time `budget`. If anything had changed, returns the
    /// time spent on pixels.
    pub fn draft(&mut self, frame: ImageSpec, budget: Duration) -> Result<Option<Duration>> {
        let (resources, mut images) = (self.resources.clone(), self.images(frame)?);
        images.retain(|(image, key)| image.needs_draft(key));
        let share = budget / images.len().max(1) as u32;
        let spent = images.into_iter().map(|(image, key)| image.draft(&resources, key, share));
        Ok(spent.collect::<Result<Vec<_>>>()?.into_iter().reduce(|a, b| a + b))
    }

    /// What smoothing asks of a pixel. It is the same for A and B, so that a PNG can state it.
    pub(super) fn least_samples(&self, frame: ImageSpec) -> u32 {
        let least = |scene: &Scene| match scene.view {
            _ if !frame.antialias || !scene.display.antialias => 1,
            _ if scene.is_path_traced() => WINDOW_PATHS,
            View::Wave if scene.wave.view != WaveView::Surface => {
                // A pixel that spans several cells needs a sample for each.
                (TankMapping::new(scene, frame.size).fit.scale.recip().ceil() as u32)
                    .clamp(1, 16)
                    .pow(2)
            }
            _ => WINDOW_SAMPLES,
        };
        self.sides.iter().map(|side| least(&side.resolved.scene)).max().unwrap_or(1)
    }

    /// Every reel that this frame needs, with what it should show.
    fn images(&mut self, frame: ImageSpec) -> Result<Vec<(&mut ProgressiveImage, FilmKey)>> {
        let (scene, least, mut images) =
            (self.document.scene(), self.least_samples(frame), Vec::new());
        let observer = scene.is_seen_from_outside().then(|| observer(scene));
        if observer.is_some() {
            // Big pixels each show one ray; a fine picture of random paths needs many.
            let samples =
                if scene.is_path_traced() && scene.show.pixels.is_none() { 32 } else { 1 };
            let (resolved, size) =
                (self.sides[0].resolved.clone(), outside::pane_size(scene, frame.size));
            images.push((
                &mut self.pane,
                FilmKey { resolved, size, samples, quality: Quality::Full, water: None },
            ));
        }
        for side in &mut self.sides {
            let key = side.key(frame.size, least, observer.clone())?;
            images.push((&mut side.image, key));
        }
        Ok(images)
    }
}
