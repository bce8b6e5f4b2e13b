//! The wave tank's state: a ping-pong pair of float32 targets. Each holds the heights at one time
//! and one substep earlier; a substep reads one and writes the other, and then they swap roles.

use std::cell::{Cell, RefCell};
use std::f64::consts::TAU;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;

use super::grid;
use super::grid::{Grid, Margins};
use super::sources::SourceDriver;
use crate::core::{snapped, texels_of};
use crate::gpu::{Blend, Draw, Framebuffer, Program, ProgramKey, Rect, Texture, Uniforms};
use crate::render::layouts::MAX_SPLATS;
use crate::render::resources::GpuResources;
use crate::scene::rays::{RayTracer, TracedRays};
use crate::scene::{Maps, RaySource, ResolvedScene, Wall, WaterDrop, Wave};

/// The absorbing layer's greatest drag, over c dt / dx. More makes the layer itself reflect, and
/// less lets a wave come back from its far side.
const LAYER_DRAG: f64 = 1.0;

/// A part of the grid, whether it has an auxiliary field to write, and the program for it.
type Part = (Rect, bool, Rc<Program>);

/// Water to go on from, with how its grid held it.
#[derive(Default)]
pub(super) struct OldWater {
    pub state: Vec<Texture>,
    pub layer: Margins,
    pub stores_rises: bool,
    pub boundary_map: Option<Texture>,
}

pub struct Tank {
    pub(super) resources: Rc<GpuResources>,
    pub(super) resolved: Arc<ResolvedScene>,
    pub(super) grid: Grid,
    pub(super) pair: [Framebuffer; 2],
    /// The same without the absorbing layer's auxiliary field, which stay 0 within the tank itself.
    pub(super) bare: [Framebuffer; 2],
    /// Their heights alone.
    heights: [Framebuffer; 2],
    /// Which of the pair holds the newest heights.
    pub(super) newest: usize,
    steppers: Vec<Part>,
    pub(super) drive: SourceDriver,
    /// The walls that move, where they were last painted.
    pub(super) moving_walls: Vec<Wall>,
    pub(super) step: u64,
    /// Substeps already taken towards the next step.
    pub(super) substep: u32,
    /// The step at which `dt` last changed, and the time then.
    pub(super) epoch: (u64, f64),
    /// Whether it has been stirred or changed on the way, so that its scene alone no longer gives it.
    pub is_disturbed: bool,
    pub(super) version: u64,
    pub(super) unpacked: Cell<Option<(Framebuffer, u64)>>,
    traced_rays: RefCell<Vec<Rc<TracedRays>>>,
}

impl Tank {
    /// The tank at step 0.
    pub fn new(resources: &Rc<GpuResources>, resolved: &Arc<ResolvedScene>) -> Result<Self> {
        let mut tank = Self::flat(resources, resolved, 0.0)?;
        if resources.gpu.waiting.is_interactive {
            // These two change nothing, but compile what a slider or a touch will need.
            tank.refill(&tank.water_in(tank.newest), 1.0)?;
            tank.add(&WaterDrop { height: 0.0, ..WaterDrop::default() })?;
        }
        if let Some(initial) = &resolved.arrays.initial {
            let heights = grid::pack(resources, initial, Margins::default())?;
            tank.refill(&OldWater { state: vec![heights; 2], ..OldWater::default() }, 1.0)?;
        }
        resolved.scene.wave.drops.iter().try_for_each(|drop| tank.add(drop))?;
        Ok(tank)
    }

    fn flat(
        resources: &Rc<GpuResources>,
        resolved: &Arc<ResolvedScene>,
        time: f64,
    ) -> Result<Self> {
        let mut grid = Grid::new(resources, resolved)?;
        let moving_walls = moving_walls(&resolved.scene.wave, time);
        maps_with(resolved, &moving_walls)
            .map_or(Ok(()), |maps| grid.set_maps(resources, &maps))?;
        let pair = [grid.state(resources)?, grid.state(resources)?];
        let stepper = |(part, in_layer)| {
            Ok((part, in_layer, resources.programs.get(&grid.step_key(in_layer))?))
        };
        Ok(Self {
            resources: resources.clone(),
            resolved: resolved.clone(),
            heights: [pair[0].first_layers(1)?, pair[1].first_layers(1)?],
            bare: [pair[0].first_layers(2)?, pair[1].first_layers(2)?],
            pair,
            newest: 0,
            steppers: grid.parts().into_iter().map(stepper).collect::<Result<_>>()?,
            grid,
            drive: SourceDriver::default(),
            moving_walls,
            step: 0,
            substep: 0,
            epoch: (0, 0.0),
            is_disturbed: false,
            version: new_version(),
            unpacked: Cell::new(None),
            traced_rays: RefCell::default(),
        })
    }

    /// Whether water that ran under `old` can go on under `new`. If not, it starts again.
    pub fn can_continue(old: &ResolvedScene, new: &ResolvedScene) -> bool {
        let (was, now) = (&old.scene.wave, &new.scene.wave);
        let mended = old.scene.mistakes.no_substeps && !new.scene.mistakes.no_substeps;
        was.size == now.size
            && was.drops == now.drops
            && old.arrays.initial == new.arrays.initial
            && !mended
    }

    /// Whether `resolved` differs from its own scene only in what the water does not depend on, such as a camera.
    pub fn suits(&self, resolved: &ResolvedScene) -> bool {
        let (was, now) = (&self.resolved.scene, &resolved.scene);
        same_but_for_camera(&was.wave, &now.wave)
            && (was.view, &was.mistakes) == (now.view, &now.mistakes)
            && self.resolved.arrays == resolved.arrays
    }

    /// The same tank, in a scene that it [suits](Self::suits).
    pub fn in_scene(self, resolved: &Arc<ResolvedScene>) -> Self {
        Self { resolved: resolved.clone(), ..self }
    }

    /// A tank with the same heights, velocities and clock under other settings.
    pub fn with_settings(&self, resolved: &Arc<ResolvedScene>) -> Result<Self> {
        let (was, now) = (&self.resolved.scene.wave, &resolved.scene.wave);
        let is_same_water =
            same_but_for_camera(was, now) && self.resolved.substeps() == resolved.substeps();
        let mut tank = Self {
            step: self.step,
            substep: self.substep * resolved.substeps() / self.resolved.substeps(),
            epoch: if was.dt == now.dt { self.epoch } else { (self.step, self.time()) },
            newest: self.newest,
            is_disturbed: self.is_disturbed || self.progress() > 0.0 && !is_same_water,
            drive: self.drive.with_settings(&was.sources, &now.sources, self.time()),
            ..Self::flat(&self.resources, resolved, self.time())?
        };
        // No step reads the older of the pair, but the inspector shows it.
        for target in [1 - self.newest, self.newest] {
            tank.refill(
                &self.water_in(target),
                resolved.substep_time() / self.resolved.substep_time(),
            )?;
        }
        tank.shake_edges()?;
        Ok(tank)
    }

    pub(super) fn water_in(&self, half: usize) -> OldWater {
        OldWater {
            state: self.pair[half].layers().to_vec(),
            layer: self.grid.layer,
            stores_rises: self.grid.stores_rises,
            boundary_map: self.grid.boundary_map().cloned(),
        }
    }

    /// Paints the walls that move where they now are, and says whether any had moved.
    pub(super) fn move_walls(&mut self) -> Result<bool> {
        let walls = moving_walls(&self.resolved.scene.wave, self.time());
        let has_moved = walls != self.moving_walls;
        if let Some(maps) = has_moved.then(|| maps_with(&self.resolved, &walls)).flatten() {
            self.grid.set_maps(&self.resources, &maps)?;
        }
        self.moving_walls = walls;
        Ok(has_moved)
    }

    pub(super) fn refill(&mut self, old: &OldWater, dt_ratio: f64) -> Result<()> {
        let program = self.resources.programs.get(&self.grid.key("passes/wave_retime.frag"))?;
        let uniforms = (self.reading(&old.state).with("dt_ratio", dt_ratio))
            .with("old_layer", old.layer[0])
            .with("old_rises", old.stores_rises)
            .with("had_auxiliary", old.state.len() > 2)
            .with("had_boundaries", old.boundary_map.is_some())
            .with("old_boundary_map", old.boundary_map.as_ref().unwrap_or(&old.state[0]));
        self.write_other(&[(Rect::all(self.grid.texels()), true, program)], &uniforms)
    }

    /// The uniforms of a pass that reads `state`, as `glsl/engine/tank_state.glsl` names its layers.
    pub(super) fn reading(&self, state: &[Texture]) -> Uniforms {
        let names = ["heights", "previous_heights", "auxiliary_x", "auxiliary_y"];
        names
            .into_iter()
            // A layer that the state lacks is never used, but its sampler must have some texture.
            .zip(state.iter().cycle())
            .fold(self.grid.uniforms(), |uniforms, (name, layer)| uniforms.with(name, layer))
    }

    fn write_other(&mut self, parts: &[Part], uniforms: &Uniforms) -> Result<()> {
        let (gpu, other) = (&self.resources.gpu, 1 - self.newest);
        for (scissor, in_layer, program) in parts {
            let is_copied = !in_layer && self.grid.copies_previous_heights(gpu, *scissor);
            if is_copied {
                gpu.copy(&self.heights[self.newest], *scissor, &self.pair[other].layers()[1]);
            }
            let pair = if *in_layer {
                &self.pair
            } else if is_copied {
                &self.heights
            } else {
                &self.bare
            };
            gpu.draw(Draw {
                scissor: *scissor,
                ..Draw::new(program, uniforms.clone(), &pair[other])
            });
        }
        self.newest = 1 - self.newest;
        self.version = new_version();
        Ok(())
    }

    pub fn resolved(&self) -> &ResolvedScene {
        &self.resolved
    }

    /// They are traced only once, unless a wall moves.
    pub fn rays(&self, sources: &[RaySource]) -> Rc<TracedRays> {
        if sources.is_empty() {
            return Rc::default();
        }
        let mut kept = self.traced_rays.borrow_mut();
        if let Some(known) = kept.iter().find(|known| known.sources == sources) {
            return known.clone();
        }
        let traced = Rc::new(TracedRays::of(RayTracer::new(&self.resolved, self.time()), sources));
        kept.extend(self.moving_walls.is_empty().then(|| traced.clone()));
        traced
    }

    /// Whole steps taken so far.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// The clock: the sum of those steps' `dt`.
    pub fn time(&self) -> f64 {
        self.epoch.1 + (self.step - self.epoch.0) as f64 * self.resolved.scene.wave.dt
    }

    /// The time since a source was put in the water.
    pub fn source_time(&self, source: usize) -> f64 {
        self.time() - self.drive.born(source)
    }

    /// How far the tank has got, with the part of a step that is under way.
    pub fn progress(&self) -> f64 {
        self.step as f64 + f64::from(self.substep) / f64::from(self.substeps_in_step())
    }

    /// The water is at rest half a step before step 0, so that step n is at (n + 1/2) dt. Split
    /// steps keep that by making the first one half as long again, less the half substep that
    /// `previous = h` already stands for when the count is odd.
    pub(super) fn substeps_in_step(&self) -> u32 {
        let substeps = self.resolved.substeps();
        if self.step == 0 { 3 * substeps / 2 } else { substeps }
    }

    /// c dt / dx for one substep, where the speed map is 1.
    pub(super) fn courant(&self) -> f64 {
        self.resolved.scene.wave.courant() * self.resolved.stride() as f64
            / f64::from(self.resolved.substeps())
    }

    /// The angle that the cutoff frequency turns through in one substep.
    pub(super) fn cutoff(&self) -> f64 {
        TAU * self.resolved.scene.wave.cutoff * self.resolved.substep_time()
    }

    pub(super) fn substep_uniforms(&self) -> Uniforms {
        // With an even count the first substep starts from true rest, which halves its push.
        let from_rest =
            self.step == 0 && self.substep == 0 && self.resolved.substeps().is_multiple_of(2);
        let push = if from_rest { 0.5 } else { 1.0 };
        (self.reading(self.pair[self.newest].layers()))
            .with("courant2", push * self.courant().powi(2))
            .with("cutoff2", push * self.cutoff().powi(2))
            .with("drag", self.resolved.scene.wave.damping * self.resolved.substep_time() / 2.0)
            .with("layer_drag", LAYER_DRAG * self.courant())
    }

    /// Says whether that ended a step.
    pub fn take_substep(&mut self) -> Result<bool> {
        let is_due = (self.step + 1).is_multiple_of(self.resolved.stride());
        if is_due {
            self.write_other(&self.steppers.clone(), &self.substep_uniforms())?;
        }
        self.substep += 1;
        if is_due {
            self.add_sources()?;
        }
        if self.substep >= self.substeps_in_step() {
            (self.step, self.substep) = (self.step + 1, 0);
            self.version = new_version();
            self.resolved
                .clone()
                .scene
                .wave
                .raindrops(self.step)
                .try_for_each(|drop| self.splash(&drop))?;
            if !self.moving_walls.is_empty() {
                let before = self.water_in(self.newest);
                if self.move_walls()? {
                    self.refill(&before, 1.0)?;
                    self.shake_edges()?;
                }
            }
        }
        Ok(self.substep == 0)
    }

    fn add_sources(&mut self) -> Result<()> {
        let (wave, dt) = (&self.resolved.scene.wave, self.resolved.substep_time());
        let time = self.time() + wave.dt
            - (f64::from(self.substeps_in_step()) - f64::from(self.substep) + 0.5) * dt;
        let splats = self.drive.next(wave, &self.grid, time.max(0.0), dt);
        self.shake_edges()?;
        let is_uniform = self.resolved.arrays.speed_map.is_none();
        let key = ProgramKey {
            vertex: "passes/wave_source.vert",
            ..self.grid.key("passes/wave_source.frag")
        };
        for splats in splats
            .chunk_by(|a, b| is_uniform || a.1 == b.1)
            .flat_map(|alike| alike.chunks(MAX_SPLATS))
        {
            let (packed, response) =
                (Vec::from_iter(splats.iter().map(|splat| splat.0)), splats[0].1);
            let uniforms = self
                .grid
                .uniforms()
                .with("splats", texels_of(&packed).to_vec())
                .with("speed_power", response.speed_power)
                .with("blur_phase", response.blur_phase)
                .with("layer_drag", LAYER_DRAG * self.courant());
            let draw = self.resources.pass(&key, uniforms, &self.bare[self.newest])?;
            self.resources.gpu.draw(Draw {
                vertices: 0..6 * splats.len() as u32,
                blend: Blend::Add,
                ..draw
            });
        }
        Ok(())
    }

    /// Every pass leaves a fixed edge at 0, so this gives a shaken one its height afresh.
    pub(super) fn shake_edges(&self) -> Result<()> {
        for &(side, height) in self.drive.shaken_edges() {
            let (axis, last) = (side / 2, self.grid.size.map(|cells| cells - 1));
            let [mut first, mut end] = [[0, 0], last];
            (first[axis], end[axis]) =
                if side % 2 == 0 { (0, 0) } else { (last[axis], last[axis]) };
            let uniforms =
                Uniforms::default().with("columns", [first[0], end[0]]).with("height", height);
            let key = ProgramKey::new("passes/wave_shake.frag");
            let draw = self.resources.pass(&key, uniforms, &self.bare[self.newest])?;
            self.resources.gpu.draw(Draw {
                scissor: grid::texels_over(first, end),
                blend: Blend::Add,
                ..draw
            });
        }
        Ok(())
    }

    /// A copy that has taken one more whole step.
    pub fn one_step_on(&self) -> Result<Self> {
        let mut copy = self.with_settings(&self.resolved)?;
        while !copy.take_substep()? {}
        Ok(copy)
    }
}

fn same_but_for_camera(was: &Wave, now: &Wave) -> bool {
    *was == Wave { camera: was.camera.clone(), ..now.clone() }
}

/// They move by quarters of a cell, so that the maps need not be painted at every step.
fn moving_walls(wave: &Wave, time: f64) -> Vec<Wall> {
    let moved = wave.walls.iter().filter(|wall| wall.moves()).map(|wall| wall.at_time(time));
    let on_grid = |along: f64| snapped(along, wave.dx / 4.0);
    moved.map(|wall| Wall { position: wall.position.map(on_grid), ..wall }).collect()
}

fn maps_with(resolved: &ResolvedScene, moving_walls: &[Wall]) -> Option<Maps> {
    let arrays = &resolved.arrays;
    let still = Maps { speeds: arrays.speed_map.clone()?, boundaries: arrays.boundary_map.clone() };
    Some(if moving_walls.is_empty() {
        still
    } else {
        still.with_walls(&resolved.scene.wave, moving_walls)
    })
}

pub fn new_version() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}
