//! The live state of one scene, and the one path from it to pixels. The window and the files both
//! come through here: `set` a scene, `advance` its water, `expose` its film, and `develop` that.

mod develop;
mod film;
mod pace;
mod reel;

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;

pub use develop::{Look, channel_scale};

use crate::geometry::Size;
use crate::scene::{Channel, Document, Drop, Scene, Setup, View};
use crate::views::{Studio, Tank};
use film::Subject;
use pace::Pace;
use reel::Reel;

/// What a still picture in the window gets at least.
const WINDOW_SAMPLES: u32 = 16;

/// The size and smoothness of the picture wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub size: Size,
    /// Whether `display.antialias` applies, as it does in the window.
    pub antialias: bool,
}

pub struct Stage {
    pub studio: Rc<Studio>,
    document: Rc<Document>,
    /// A, and then B while comparing.
    sides: Vec<Side>,
    pace: Pace,
}

struct Side {
    setup: Rc<Setup>,
    tank: Option<Tank>,
    reel: Reel,
}

impl Side {
    fn subject(&mut self, frame: Frame) -> Result<Subject> {
        let scene = &self.setup.scene;
        let least = if frame.antialias && scene.display.antialias && scene.view != View::Wave {
            WINDOW_SAMPLES
        } else {
            1
        };
        // The mean of two depths, normals or counts is none of them.
        let averages = matches!(scene.show.channel, Channel::Color | Channel::Mask);
        Ok(Subject {
            setup: self.setup.clone(),
            size: scene.show.pixels.unwrap_or(frame.size),
            samples: if averages { scene.render.samples.max(least) } else { 1 },
            water: self.tank.as_mut().map(Tank::water).transpose()?,
        })
    }
}

impl Stage {
    pub fn new(studio: &Rc<Studio>, document: Rc<Document>) -> Result<Self> {
        let mut stage = Self {
            studio: studio.clone(),
            document: document.clone(),
            sides: Vec::new(),
            pace: Pace::default(),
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
        let carries_on = |(index, new): (usize, &Rc<Setup>)| {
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
        let mut new_tanks = Vec::new();
        for (index, setup) in document.setups().iter().enumerate() {
            let old = self.sides.get(index).filter(|_| !restart);
            new_tanks.push(match old.and_then(|old| Some((&old.setup, old.tank.as_ref()?))) {
                _ if setup.scene.view != View::Wave => None,
                Some((old_setup, _)) if old_setup == setup => None,
                Some((_, tank)) => Some(tank.carried_over(setup)?),
                None => Some(Tank::new(&self.studio, setup)?),
            });
        }
        let mut old_sides = std::mem::take(&mut self.sides).into_iter();
        for (setup, new_tank) in document.setups().iter().zip(new_tanks) {
            let (old_tank, reel) =
                old_sides.next().map(|old| (old.tank, old.reel)).unwrap_or_default();
            let tank = new_tank.or(old_tank).filter(|_| setup.scene.view == View::Wave);
            self.sides.push(Side { setup: setup.clone(), tank, reel });
        }
        (self.document, self.pace) = (document, Pace::default());
        Ok(())
    }

    /// Side A's tank, then side B's; none in a view without water.
    pub fn tanks(&self) -> impl Iterator<Item = &Tank> {
        self.sides.iter().filter_map(|side| side.tank.as_ref())
    }

    /// Whole wave steps taken so far.
    pub fn step(&self) -> u64 {
        self.tanks().map(Tank::step).min().unwrap_or(0)
    }

    /// Runs the water towards step `goal` until the deadline. Says whether it got there.
    pub fn advance(&mut self, goal: u64, deadline: Instant) -> Result<bool> {
        let mut tanks: Vec<_> =
            self.sides.iter_mut().filter_map(|side| side.tank.as_mut()).collect();
        while tanks.iter().any(|tank| tank.step() < goal) {
            self.pace.batch(&self.studio.gpu, |substeps| {
                for done in 0..substeps {
                    match tanks
                        .iter_mut()
                        .filter(|tank| tank.step() < goal)
                        .min_by_key(|tank| tank.step())
                    {
                        Some(behind) => behind.take_substep()?,
                        None => return Ok(done),
                    }
                }
                Ok(substeps)
            })?;
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(tanks.iter().all(|tank| tank.step() >= goal))
    }

    /// Drops something in the water, on both sides of a comparison.
    pub fn stir(&mut self, drop: &Drop) -> Result<()> {
        self.sides
            .iter_mut()
            .filter_map(|side| side.tank.as_mut())
            .try_for_each(|tank| tank.add(drop))
    }

    /// Works on the full picture until the deadline, and says how far it has got, from 0 to 1.
    pub fn expose(&mut self, frame: Frame, deadline: Instant) -> Result<f64> {
        let mut progress = 0.0;
        for side in &mut self.sides {
            let subject = side.subject(frame)?;
            progress += side.reel.expose(&self.studio, subject, deadline)?;
        }
        Ok(progress / self.sides.len() as f64)
    }

    /// Gets a rough picture ready in about the time `budget`. Says whether anything had changed.
    pub fn draft(&mut self, frame: Frame, budget: Duration) -> Result<bool> {
        let (mut changed, share) = (false, budget / self.sides.len() as u32);
        for side in &mut self.sides {
            let subject = side.subject(frame)?;
            changed |= side.reel.draft(&self.studio, subject, share)?;
        }
        Ok(changed)
    }
}
