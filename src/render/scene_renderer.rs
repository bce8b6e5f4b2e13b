//! The live state of one scene, and the one path from it to pixels. The window and the files both
//! come through here: `set` a scene, `advance` its water, `accumulate` samples, and `display` them.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::film::{Film, FilmKey, Quality};
use super::progressive::ProgressiveImage;
use super::resources::GpuResources;
use super::view::{Replay, ViewInput};
use super::views::prepare;
use super::wave::{Experiment, HeightField, Instruments, Tank};
use crate::core::{BatchSize, Size};
use crate::gpu::Framebuffer;
use crate::scene::{
    Channel, Document, Inspect, ResolvedScene, Scene, SpaceView, Stage, TankMapping, WaterDrop,
    WaveView, observer,
};

/// What a still picture in the window gets at least.
const WINDOW_SAMPLES: u32 = 16;
const WINDOW_PATHS: u32 = 256;

/// The error is measured on a picture whose sides are so many times shorter, with at least so many samples.
const MEASURED_SHRINK: u32 = 8;
const MEASURED_SAMPLES: u32 = 256;

/// The size and smoothness of the picture wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImageSpec {
    pub size: Size,
    /// Whether `display.antialias` applies, as it does in the window.
    pub antialias: bool,
}

impl ImageSpec {
    /// What the scene's `[render]` table asks for.
    pub fn of(scene: &Scene) -> Self {
        Self { size: scene.render.size, antialias: false }
    }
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
    /// Whether the scene has been `set` since it was opened or restarted.
    is_edited: bool,
}

pub struct Side {
    pub resolved: Arc<ResolvedScene>,
    pub tank: Option<Tank>,
    pub instruments: Instruments,
    pub image: ProgressiveImage,
    /// A small copy, for `trace.error_plot`.
    measured: ProgressiveImage,
}

impl Side {
    fn water(&self) -> Result<Option<HeightField>> {
        let water = |tank: &Tank| tank.water(self.instruments.mean(tank).map(Framebuffer::texture));
        self.tank.as_ref().map(water).transpose()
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
            is_edited: false,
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
        self.commit(document, restart)?;
        self.is_edited = true;
        Ok(())
    }

    /// Changes the scene, and puts the water back to step 0.
    pub fn restart(&mut self, document: Rc<Document>) -> Result<()> {
        self.is_edited = false;
        self.commit(document, true)
    }

    /// All that can fail comes first, so that a failure leaves the renderer as it was.
    fn commit(&mut self, document: Rc<Document>, restart: bool) -> Result<()> {
        let (resources, restart) = match document.scene().shaders == self.scene().shaders {
            true => (self.resources.clone(), restart),
            false => (self.home.for_scene(document.scene())?, true),
        };
        let mut new_tanks = Vec::new();
        for (index, resolved) in document.sides().iter().enumerate() {
            let old = self.sides.get(index).filter(|_| !restart);
            new_tanks.push(match old.and_then(|old| old.tank.as_ref()) {
                _ if !resolved.scene.has_water() => None,
                Some(tank) if tank.suits(resolved) => None,
                Some(tank) => Some(tank.with_settings(resolved)?),
                None => Some(Tank::new(&resources, resolved)?),
            });
        }
        let mut old_sides = std::mem::take(&mut self.sides).into_iter();
        for (resolved, new_tank) in document.sides().iter().zip(new_tanks) {
            let (old_tank, instruments, image, measured) = old_sides
                .next()
                .map(|old| (old.tank, old.instruments, old.image, old.measured))
                .unwrap_or_default();
            let kept = old_tank.filter(|_| resolved.scene.has_water());
            let tank = new_tank.or_else(|| Some(kept?.in_scene(resolved)));
            self.sides.push(Side {
                resolved: resolved.clone(),
                tank,
                instruments: if restart { Instruments::default() } else { instruments },
                image,
                measured,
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
            (side.image, side.measured) = Default::default();
        }
        (self.pane, self.is_edited) = (ProgressiveImage::default(), false);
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

    /// Takes on another renderer's water and its record as they are now, for the same tank in another view.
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

    /// Runs the water towards step `goal` until `budget` is spent. Says whether it got there.
    pub async fn advance(&mut self, goal: u64, budget: Duration) -> Result<bool> {
        let (gpu, start) = (&self.resources.gpu, self.resources.gpu.waiting.now());
        let mut tanks: Vec<_> = (self.sides.iter_mut())
            .filter_map(|side| Some((side.tank.as_mut()?, &mut side.instruments)))
            .collect();
        for (tank, instruments) in &mut tanks {
            instruments.observe(tank).await?;
        }
        while tanks.iter().any(|(tank, _)| tank.step() < goal) {
            let (began, mut done) = (gpu.waiting.now(), 0);
            while done < self.batches.pieces() {
                let behind = tanks.iter_mut().filter(|(tank, _)| tank.step() < goal);
                let Some((tank, instruments)) = behind.min_by_key(|(tank, _)| tank.step()) else {
                    break;
                };
                tank.take_substep()?;
                instruments.observe(tank).await?;
                done += 1;
            }
            gpu.finish().await?;
            self.batches.note_done(done, gpu.waiting.now() - began);
            if gpu.waiting.now() - start >= budget {
                break;
            }
        }
        for (_, instruments) in &mut tanks {
            instruments.collect(gpu).await?;
        }
        Ok(tanks.iter().all(|(tank, _)| tank.step() >= goal))
    }

    /// The samples a pixel in the picture that shows.
    pub fn samples(&self) -> u32 {
        self.sides[0].image.shown().map_or(0, |film| film.samples_done())
    }

    /// The columns and rows that the picture that shows was worked out on.
    pub fn resolution(&self) -> Size {
        self.sides[0].image.shown().map_or([0; 2], Film::size)
    }

    /// Drops something in the water, on both sides of a comparison.
    pub fn add_drop(&mut self, drop: &WaterDrop) -> Result<()> {
        self.sides.iter_mut().filter_map(|side| side.tank.as_mut()).try_for_each(|tank| {
            tank.is_disturbed = true;
            tank.splash(drop)
        })
    }

    /// Pulls an end of the string to a height, on both sides of a comparison.
    pub fn hold_end(&mut self, end: usize, height: f64) {
        for tank in self.sides.iter_mut().filter_map(|side| side.tank.as_mut()) {
            tank.is_disturbed = true;
            tank.hold_end(end, height);
        }
    }

    /// Works on the full picture for about `budget`, and says how far it has got, from 0 to 1.
    pub async fn accumulate(&mut self, spec: ImageSpec, budget: Duration) -> Result<f64> {
        let (images, mut least) = (self.images(spec)?, 1.0);
        let share = budget / images.len() as u32;
        for (image, key) in images {
            least = image.accumulate(key, share).await?.min(least);
        }
        Ok(least)
    }

    /// Gets a rough picture ready in about the time `budget`. If anything had changed, returns the
    /// time spent on pixels.
    pub async fn draft(&mut self, spec: ImageSpec, budget: Duration) -> Result<Option<Duration>> {
        let (mut images, mut spent) = (self.images(spec)?, None);
        images.retain(|(image, key)| key.quality == Quality::Full && image.needs_draft(key));
        let share = budget / images.len().max(1) as u32;
        for (image, key) in images {
            *spent.get_or_insert_default() += image.draft(key, share).await?;
        }
        Ok(spent)
    }

    /// Says whether anything had to be compiled.
    pub async fn prepare_for_sliders(&self) -> Result<bool> {
        let mut has_compiled = false;
        for film in self.sides.iter().filter_map(|side| side.image.shown()) {
            has_compiled |= film.view.prepare_for_sliders().await?;
        }
        Ok(has_compiled)
    }

    /// Has one side's view explain a pixel of a picture of `size`, or a cell.
    pub async fn replay(
        &self,
        side: usize,
        size: Size,
        place: [u32; 2],
        inspect: &Inspect,
    ) -> Result<Replay> {
        let side = &self.sides[side];
        let mut view = prepare(self.input(side.resolved.clone(), size, side.water()?))?;
        view.explain(place, inspect, side.tank.as_ref()).await
    }

    fn input(
        &self,
        resolved: Arc<ResolvedScene>,
        size: Size,
        water: Option<HeightField>,
    ) -> ViewInput {
        let size = resolved.scene.show.pixels.unwrap_or(size);
        ViewInput {
            resources: self.resources.clone(),
            resolved,
            size,
            water,
            is_live_edit: self.is_edited,
        }
    }

    /// What smoothing asks of a pixel. It is the same for A and B, so that a PNG can state it.
    pub(super) fn least_samples(&self, spec: ImageSpec) -> u32 {
        // The marks on big pixels must be where their samples are.
        let Scene { show, inspect, outside, .. } = self.scene();
        if show.pixels.is_some()
            && !outside.show
            && (show.sample_points || inspect.show && inspect.stage == Stage::Triangle)
        {
            return 1;
        }
        let least = |scene: &Scene| match scene.view {
            _ if !spec.antialias || !scene.display.antialias => 1,
            _ if scene.is_path_traced() => WINDOW_PATHS,
            view if view.shows_cells() && scene.wave.view != WaveView::Surface => {
                // A pixel that spans several cells needs a sample for each.
                (TankMapping::new(scene, spec.size).fit.scale.recip().ceil() as u32)
                    .clamp(1, 16)
                    .pow(2)
            }
            _ => WINDOW_SAMPLES,
        };
        self.sides.iter().map(|side| least(&side.resolved.scene)).max().unwrap_or(1)
    }

    /// Every image that the picture is made of, with what it should show.
    fn images(&mut self, spec: ImageSpec) -> Result<Vec<(&mut ProgressiveImage, FilmKey)>> {
        let (scene, least, mut keys) = (self.scene(), self.least_samples(spec), Vec::new());
        let observer = scene.is_seen_from_outside().then(|| observer(scene));
        for side in &self.sides {
            let resolved = match (
                SpaceView::of(scene, &side.resolved, pane_size(scene, spec.size)),
                &observer,
            ) {
                (Some(view), _) => view.scene_of(scene, &side.resolved).into(),
                (None, Some(camera)) => side.resolved.seen_from(camera.clone()).into(),
                (None, None) => side.resolved.clone(),
            };
            // The mean of two depths, normals or counts is none of them.
            let averages = matches!(resolved.scene.show.channel, Channel::Color | Channel::Mask);
            let samples = if averages { resolved.scene.render.samples.max(least) } else { 1 };
            keys.push(FilmKey {
                input: self.input(resolved, spec.size, side.water()?),
                samples,
                quality: Quality::Full,
            });
        }
        let measured = Vec::from_iter(keys.iter().map(|FilmKey { input, samples, .. }| {
            let size = input.size.map(|side| side.div_ceil(MEASURED_SHRINK));
            let key = FilmKey {
                input: ViewInput { size, ..input.clone() },
                samples: MEASURED_SAMPLES.max(*samples),
                quality: Quality::Measured,
            };
            (scene.trace.error_plot && input.resolved.scene.is_path_traced()).then_some(key)
        }));
        let mut pane = None;
        if observer.is_some() {
            // Big pixels each show one ray; a fine picture of random paths needs many.
            let samples =
                if scene.is_path_traced() && scene.show.pixels.is_none() { 32 } else { 1 };
            let input =
                self.input(self.sides[0].resolved.clone(), pane_size(scene, spec.size), None);
            pane = Some(FilmKey { input, samples, quality: Quality::Full });
        }
        let mut images = Vec::new();
        for (side, (key, measured)) in self.sides.iter_mut().zip(keys.into_iter().zip(measured)) {
            images.push((&mut side.image, key));
            images.extend(measured.map(|key| (&mut side.measured, key)));
        }
        images.extend(pane.map(|key| (&mut self.pane, key)));
        Ok(images)
    }

    /// For `trace.error_plot`: each side's error at each power of two of samples so far.
    pub fn errors(&self) -> Vec<&[[f64; 2]]> {
        let of_side = |side| {
            let Side { measured, resolved, .. }: &Side = side;
            let is_current =
                |film: &&Film| resolved.scene.trace == film.key.input.resolved.scene.trace;
            measured.shown().filter(is_current).map_or(&[][..], |film| &film.errors)
        };
        self.sides.iter().map(of_side).collect()
    }
}

/// The size of the picture on the image plane, when the whole picture has `size`.
pub fn pane_size(scene: &Scene, [width, height]: Size) -> Size {
    scene.show.pixels.unwrap_or([width.div_ceil(3), height.div_ceil(3)])
}
