//! The live state of one scene, and the one path from it to pixels. The window and the files both
//! come through here: `set` a scene, `advance` its water, `expose` its film, and `develop` that.

mod boxes;
mod develop;
mod film;
mod outside;
mod reel;
mod sketch;
mod still;

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

pub use develop::{Look, channel_scale};
pub use sketch::Stroke;

use crate::geometry::{Chart, Size, onlooker};
use crate::measure::Bench;
use crate::pacing::BatchSize;
use crate::scene::{Camera, Channel, Document, Drop, Scene, Setup, View, WaveView};
use crate::views::{Meters, Studio, Tank};
use film::{Quality, Subject};

use reel::Reel;

/// What a still picture in the window gets at least.
const WINDOW_SAMPLES: u32 = 16;
const WINDOW_PATHS: u32 = 256;

/// The size and smoothness of the picture wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub size: Size,
    /// Whether `display.antialias` applies, as it does in the window.
    pub antialias: bool,
}

pub struct Stage {
    /// The one that draws: `home`, unless the scene has shaders of its own.
    pub studio: Rc<Studio>,
    home: Rc<Studio>,
    document: Rc<Document>,
    /// A, and then B while comparing.
    sides: Vec<Side>,
    /// The frozen camera's own picture, in the outside view.
    pane: Reel,
    /// For the wave steps.
    batches: BatchSize,
}

struct Side {
    setup: Arc<Setup>,
    tank: Option<Tank>,
    meters: Meters,
    reel: Reel,
}

impl Side {
    fn subject(&self, size: Size, least: u32, onlooker: Option<Camera>) -> Result<Subject> {
        let setup =
            onlooker.map_or(self.setup.clone(), |camera| self.setup.seen_from(camera).into());
        let scene = &setup.scene;
        // The mean of two depths, normals or counts is none of them.
        let averages = matches!(scene.show.channel, Channel::Color | Channel::Mask);
        Ok(Subject {
            size: scene.show.pixels.unwrap_or(size),
            samples: if averages { scene.render.samples.max(least) } else { 1 },
            quality: Quality::Full,
            water: self.tank.as_ref().map(|tank| tank.water(&self.meters)).transpose()?,
            setup,
        })
    }
}

impl Stage {
    pub fn new(studio: &Rc<Studio>, document: Rc<Document>) -> Result<Self> {
        let mut stage = Self {
            studio: studio.for_scene(document.scene())?,
            home: studio.clone(),
            document: document.clone(),
            sides: Vec::new(),
            pane: Reel::default(),
            batches: BatchSize::default(),
        };
        stage.commit(document, true)?;
        Ok(stage)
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
        let carries_on = |(index, new): (usize, &Arc<Setup>)| {
            self.sides
                .get(index)
                .is_some_and(|old| old.tank.is_some() && Tank::can_carry_on(&old.setup, new))
        };
        let restart = !document.setups().iter().enumerate().all(carries_on);
        self.commit(document, restart)
    }

    /// Changes the scene, and puts the water back to step 0.
    pub fn restart(&mut self, document: Rc<Document>) -> Result<()> {
        self.commit(document, true)
    }

    /// All that can fail comes first, so that a failure leaves the stage as it was.
    fn commit(&mut self, document: Rc<Document>, restart: bool) -> Result<()> {
        let (studio, restart) = match document.scene().shaders == self.scene().shaders {
            true => (self.studio.clone(), restart),
            false => (self.home.for_scene(document.scene())?, true),
        };
        let mut new_tanks = Vec::new();
        for (index, setup) in document.setups().iter().enumerate() {
            let old = self.sides.get(index).filter(|_| !restart);
            new_tanks.push(match old.and_then(|old| Some((&old.setup, old.tank.as_ref()?))) {
                _ if !setup.scene.has_water() => None,
                Some((old_setup, _)) if old_setup == setup => None,
                Some((_, tank)) => Some(tank.carried_over(setup)?),
                None => Some(Tank::new(&studio, setup)?),
            });
        }
        let mut old_sides = std::mem::take(&mut self.sides).into_iter();
        for (setup, new_tank) in document.setups().iter().zip(new_tanks) {
            let (old_tank, meters, reel) =
                old_sides.next().map(|old| (old.tank, old.meters, old.reel)).unwrap_or_default();
            let tank = new_tank.or(old_tank).filter(|_| setup.scene.has_water());
            self.sides.push(Side {
                setup: setup.clone(),
                tank,
                meters: if restart { Meters::default() } else { meters },
                reel,
            });
        }
        (self.studio, self.document, self.batches) = (studio, document, BatchSize::default());
        Ok(())
    }

    /// Lets go of everything that was made with shaders that have since changed.
    pub fn take_new_shaders(&mut self) -> Result<()> {
        for side in &mut self.sides {
            side.tank =
                side.tank.as_ref().map(|tank| tank.carried_over(&side.setup)).transpose()?;
            side.tank.iter_mut().for_each(|tank| tank.is_disturbed = true);
            side.reel = Reel::default();
        }
        // A new document makes the inspector look again.
        (self.pane, self.document) = (Reel::default(), self.document.with(&[])?.into());
        Ok(())
    }

    /// Has every picture drawn afresh, as a change of the camera would.
    pub fn forget_pictures(&mut self) {
        self.sides
            .iter_mut()
            .map(|side| &mut side.reel)
            .chain([&mut self.pane])
            .for_each(Reel::forget);
    }

    /// Takes on another stage's water and its record as they are now, for the same tank in another view.
    pub fn take_water_of(&mut self, other: &Self) -> Result<()> {
        for (side, bench) in self.sides.iter_mut().zip(other.benches()) {
            side.tank = Some(bench.tank.carried_over(&side.setup)?);
            side.meters = bench.meters.carried_over(bench.tank)?;
        }
        Ok(())
    }

    /// Side A's tank, then side B's; none in a view without water.
    pub fn tanks(&self) -> impl Iterator<Item = &Tank> {
        self.sides.iter().filter_map(|side| side.tank.as_ref())
    }

    /// The same tanks, with their instruments.
    pub fn benches(&self) -> impl Iterator<Item = Bench<'_>> {
        self.sides
            .iter()
            .filter_map(|side| Some(Bench { tank: side.tank.as_ref()?, meters: &side.meters }))
    }

    /// Whole wave steps taken so far.
    pub fn step(&self) -> u64 {
        self.tanks().map(Tank::step).min().unwrap_or(0)
    }

    /// Runs the water towards step `goal` until the deadline. Says whether it got there.
    pub fn advance(&mut self, goal: u64, deadline: Instant) -> Result<bool> {
        let mut benches: Vec<_> = self
            .sides
            .iter_mut()
            .filter_map(|side| Some((side.tank.as_mut()?, &mut side.meters)))
            .collect();
        benches.iter_mut().try_for_each(|(tank, meters)| meters.observe(tank))?;
        while benches.iter().any(|(tank, _)| tank.step() < goal) {
            let (began, mut done) = (Instant::now(), 0);
            while done < self.batches.pieces() {
                let behind = benches.iter_mut().filter(|(tank, _)| tank.step() < goal);
                let Some((tank, meters)) = behind.min_by_key(|(tank, _)| tank.step()) else {
                    break;
                };
                tank.take_substep()?;
                meters.observe(tank)?;
                done += 1;
            }
            self.studio.gpu.finish();
            self.batches.note_done(done, began.elapsed());
            if Instant::now() >= deadline {
                break;
            }
        }
        benches.iter_mut().try_for_each(|(_, meters)| meters.collect())?;
        Ok(benches.iter().all(|(tank, _)| tank.step() >= goal))
    }

    /// The samples a pixel in the picture that shows.
    pub fn samples(&self) -> u32 {
        self.sides[0].reel.shown().map_or(0, |film| film.samples_done())
    }

    /// The columns and rows that the picture that shows was worked out on.
    pub fn resolution(&self) -> Size {
        self.sides[0].reel.shown().map_or([0; 2], |film| film.subject.size)
    }

    /// Drops something in the water, on both sides of a comparison.
    pub fn stir(&mut self, drop: &Drop) -> Result<()> {
        self.sides.iter_mut().filter_map(|side| side.tank.as_mut()).try_for_each(|tank| {
            tank.is_disturbed = true;
            tank.splash(drop)
        })
    }

    /// Works on the full picture until the deadline, and says how far it has got, from 0 to 1.
    pub fn expose(&mut self, frame: Frame, deadline: Instant) -> Result<f64> {
        let studio = self.studio.clone();
        self.reels(frame)?.into_iter().try_fold(1.0, |least: f64, (reel, subject)| {
            Ok(least.min(reel.expose(&studio, subject, deadline)?))
        })
    }

    /// Gets a rough picture ready in about the time `budget`. If anything had changed, returns the
    /// time spent on pixels.
    pub fn draft(&mut self, frame: Frame, budget: Duration) -> Result<Option<Duration>> {
        let (studio, mut reels) = (self.studio.clone(), self.reels(frame)?);
        reels.retain(|(reel, subject)| reel.needs_draft(subject));
        let share = budget / reels.len().max(1) as u32;
        let spent = reels.into_iter().map(|(reel, subject)| reel.draft(&studio, subject, share));
        Ok(spent.collect::<Result<Vec<_>>>()?.into_iter().reduce(|a, b| a + b))
    }

    /// What smoothing asks of a pixel. It is the same for A and B, so that a PNG can state it.
    fn least_samples(&self, frame: Frame) -> u32 {
        let least = |scene: &Scene| match scene.view {
            _ if !frame.antialias || !scene.display.antialias => 1,
            _ if scene.is_path_traced() => WINDOW_PATHS,
            View::Wave if scene.wave.view != WaveView::Surface => {
                // A pixel that spans several cells needs a sample for each.
                (Chart::new(scene, frame.size).fit.scale.recip().ceil() as u32).clamp(1, 16).pow(2)
            }
            _ => WINDOW_SAMPLES,
        };
        self.sides.iter().map(|side| least(&side.setup.scene)).max().unwrap_or(1)
    }

    /// Every reel that this frame needs, with what it should show.
    fn reels(&mut self, frame: Frame) -> Result<Vec<(&mut Reel, Subject)>> {
        let (scene, least, mut reels) =
            (self.document.scene(), self.least_samples(frame), Vec::new());
        let onlooker = scene.is_seen_from_outside().then(|| onlooker(scene));
        if onlooker.is_some() {
            // Big pixels each show one ray; a fine picture of random paths needs many.
            let samples =
                if scene.is_path_traced() && scene.show.pixels.is_none() { 32 } else { 1 };
            let (setup, size) =
                (self.sides[0].setup.clone(), outside::pane_size(scene, frame.size));
            reels.push((
                &mut self.pane,
                Subject { setup, size, samples, quality: Quality::Full, water: None },
            ));
        }
        for side in &mut self.sides {
            let subject = side.subject(frame.size, least, onlooker.clone())?;
            reels.push((&mut side.reel, subject));
        }
        Ok(reels)
    }
}
