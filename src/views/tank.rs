//! The wave tank's state: a ping-pong pair of float32 targets. Each holds the heights at one time
//! and one substep earlier; a substep reads one and writes the other, and then they swap roles.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;

use super::Studio;
use super::replay::{self, Records};
use crate::formats::Array;
use crate::geometry::Size;
use crate::gpu::{Blend, Draw, Format, Program, Recipe, Rect, Target, Texture, Uniforms};
use crate::scene::{Drop, Setup};

/// Cells in a texel (see `glsl/lib/grid.glsl`).
const LANES: u32 = 4;

/// The tank unpacked for drawing.
#[derive(Clone)]
pub struct Water {
    pub surface: Texture,
    /// Differs whenever the heights do.
    pub version: u64,
}

pub struct Tank {
    studio: Rc<Studio>,
    setup: Arc<Setup>,
    pair: [Target; 2],
    /// Which of the pair holds the newest heights.
    newest: usize,
    speed_map: Option<Texture>,
    stepper: Rc<Program>,
    step: u64,
    /// Substeps already taken towards the next step.
    substep: u32,
    version: u64,
    unpacked: Option<(Target, u64)>,
}

impl Tank {
    /// The tank at step 0.
    pub fn new(studio: &Rc<Studio>, setup: &Arc<Setup>) -> Result<Self> {
        let mut tank = Self::flat(studio, setup)?;
        if let Some(initial) = &setup.arrays.initial {
            let heights = pack(studio, initial)?;
            tank.refill([&heights, &heights], 1.0)?;
        }
        setup.scene.wave.drops.iter().try_for_each(|drop| tank.add(drop))?;
        Ok(tank)
    }

    fn flat(studio: &Rc<Studio>, setup: &Arc<Setup>) -> Result<Self> {
        let [columns, rows] = setup.scene.wave.size;
        let half =
            || Target::new(&studio.gpu, [columns.div_ceil(LANES), rows], &[Format::Float; 2]);
        Ok(Self {
            studio: studio.clone(),
            setup: setup.clone(),
            pair: [half()?, half()?],
            newest: 0,
            speed_map: setup.arrays.speed_map.as_ref().map(|map| pack(studio, map)).transpose()?,
            stepper: studio.programs.get(&recipe("wave_step.frag", setup))?,
            step: 0,
            substep: 0,
            version: new_version(),
            unpacked: None,
        })
    }

    /// Whether water that ran under `old` can go on under `new`. If not, it starts again.
    pub fn can_carry_on(old: &Setup, new: &Setup) -> bool {
        let (was, now) = (&old.scene.wave, &new.scene.wave);
        let mended = old.scene.mistakes.no_substeps && !new.scene.mistakes.no_substeps;
        was.size == now.size
            && was.drops == now.drops
            && old.arrays.initial == new.arrays.initial
            && !mended
    }

    /// A tank with the same heights, velocities and step count under other settings.
    pub fn carried_over(&self, setup: &Arc<Setup>) -> Result<Self> {
        let mut tank =
            Self { step: self.step, newest: 1 - self.newest, ..Self::flat(&self.studio, setup)? };
        tank.substep = self.substep * setup.substeps() / self.setup.substeps();
        let layers = &self.pair[self.newest].layers;
        tank.refill([&layers[0], &layers[1]], substep_dt(setup) / substep_dt(&self.setup))?;
        Ok(tank)
    }

    fn refill(&mut self, [heights, previous]: [&Texture; 2], dt_ratio: f64) -> Result<()> {
        let program = self.studio.programs.get(&recipe("wave_retime.frag", &self.setup))?;
        let uniforms = self
            .grid()
            .with("heights", heights)
            .with("previous_heights", previous)
            .with("dt_ratio", dt_ratio);
        self.write_other(&program, &uniforms)
    }

    fn write_other(&mut self, program: &Program, uniforms: &Uniforms) -> Result<()> {
        Draw::new(program, uniforms, self.pair[1 - self.newest].canvas()).run()?;
        self.newest = 1 - self.newest;
        self.version = new_version();
        Ok(())
    }

    fn grid(&self) -> Uniforms {
        let uniforms = Uniforms::default().with("grid_size", self.setup.scene.wave.size);
        self.speed_map.iter().fold(uniforms, |uniforms, map| uniforms.with("speed_map", map))
    }

    /// Whole steps taken so far.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// How far the tank has got, with the part of a step that is under way.
    pub fn progress(&self) -> f64 {
        self.step as f64 + f64::from(self.substep) / f64::from(self.substeps_in_step())
    }

    /// The water is at rest half a step before step 0, so that step n is at (n + 1/2) dt. Split
    /// steps keep that by making the first one half as long again, less the half substep that
    /// `previous = h` already stands for when the count is odd.
    fn substeps_in_step(&self) -> u32 {
        let substeps = self.setup.substeps();
        if self.step == 0 { 3 * substeps / 2 } else { substeps }
    }

    fn substep_uniforms(&self) -> Uniforms {
        let (wave, dt) = (&self.setup.scene.wave, substep_dt(&self.setup));
        // With an even count the first substep starts from true rest, which halves its push.
        let from_rest =
            self.step == 0 && self.substep == 0 && self.setup.substeps().is_multiple_of(2);
        let layers = &self.pair[self.newest].layers;
        (self.grid().with("heights", &layers[0]).with("previous_heights", &layers[1]))
            .with(
                "courant2",
                (wave.speed * dt / wave.dx).powi(2) * if from_rest { 0.5 } else { 1.0 },
            )
            .with("drag", wave.damping * dt / 2.0)
    }

    pub fn take_substep(&mut self) -> Result<()> {
        self.write_other(&self.stepper.clone(), &self.substep_uniforms())?;
        self.substep += 1;
        if self.substep >= self.substeps_in_step() {
            (self.step, self.substep) = (self.step + 1, 0);
            self.setup
                .clone()
                .scene
                .wave
                .raindrops(self.step)
                .try_for_each(|drop| self.add(&drop))?;
        }
        Ok(())
    }

    /// Adds a drop, at rest, to the water as it is now.
    pub fn add(&mut self, drop: &Drop) -> Result<()> {
        let wave = &self.setup.scene.wave;
        let (centre, radius) = (drop.position.map(|along| along / wave.dx), drop.radius / wave.dx);
        let program = self.studio.programs.get(&recipe("wave_drop.frag", &self.setup))?;
        let uniforms = (self.grid().with("centre", centre).with("radius", radius))
            .with("height", drop.height)
            .with("profile", drop.profile as i32);
        let cell =
            |axis: usize, reach: f64| ((centre[axis] + reach) as u32).min(wave.size[axis] - 1);
        let scissor = texels_over(
            [cell(0, -radius), cell(1, -radius)],
            [cell(0, radius + 1.0), cell(1, radius + 1.0)],
        );
        let draw = Draw::new(&program, &uniforms, self.pair[self.newest].canvas());
        self.version = new_version();
        Draw { scissor, blend: Blend::Add, ..draw }.run()
    }

    pub fn water(&mut self) -> Result<Water> {
        let (target, version) = match self.unpacked.take() {
            Some(unpacked) => unpacked,
            None => {
                (Target::new(&self.studio.gpu, self.setup.scene.wave.size, &[Format::Float])?, 0)
            }
        };
        if version != self.version {
            let program = self.studio.programs.get(&recipe("wave_surface.frag", &self.setup))?;
            let uniforms = self.grid().with("heights", self.pair[self.newest].texture());
            Draw::new(&program, &uniforms, target.canvas()).run()?;
        }
        let water = Water { surface: target.texture().clone(), version: self.version };
        self.unpacked = Some((target, self.version));
        Ok(water)
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    /// Which of the pair, 0 or 1, the next substep reads.
    pub fn newest(&self) -> usize {
        self.newest
    }

    /// The heights now, shaped (rows, columns).
    pub fn heights(&self) -> Result<Array> {
        self.heights_in(self.newest, [0, 0], self.setup.scene.wave.size)
    }

    /// The heights that one half of the pair holds, in a block of cells.
    pub fn heights_in(&self, half: usize, first: [u32; 2], [columns, rows]: Size) -> Result<Array> {
        let block = texels_over(first, [first[0] + columns - 1, first[1] + rows - 1]);
        let texels = self.pair[half].read_floats(block)?;
        let skip = (first[0] % LANES) as usize;
        let cells = texels
            .chunks(block.size[0] as usize)
            .flat_map(|row| &row.as_flattened()[skip..][..columns as usize]);
        Ok(Array::new(vec![rows as usize, columns as usize], cells.copied().collect()))
    }

    /// Replays the next substep of one cell.
    pub fn replay(&self, [column, row]: [u32; 2]) -> Result<Records> {
        let uniforms = self.substep_uniforms().with("replayed_column", column as i32);
        replay::full_screen(
            &self.studio,
            &recipe("wave_step.frag", &self.setup),
            &uniforms,
            [column / LANES, row],
        )
    }

    /// A copy that has taken one more whole step.
    pub fn one_step_on(&self) -> Result<Self> {
        let mut copy = self.carried_over(&self.setup)?;
        while copy.step == self.step {
            copy.take_substep()?;
        }
        Ok(copy)
    }
}

fn substep_dt(setup: &Setup) -> f64 {
    setup.scene.wave.dt / f64::from(setup.substeps())
}

fn new_version() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

fn recipe(fragment: &'static str, setup: &Setup) -> Recipe {
    Recipe::new(fragment)
        .define("EDGES", setup.scene.wave.edges as i32)
        .define("SPEED_MAP", setup.arrays.speed_map.is_some())
}

/// The texels that hold the cells from `first` to `last`.
fn texels_over(first: [u32; 2], last: [u32; 2]) -> Rect {
    let corner = [first[0] / LANES, first[1]];
    Rect {
        corner: corner.map(|along| along as i32),
        size: [last[0] / LANES - corner[0] + 1, last[1] - corner[1] + 1],
    }
}

fn pack(studio: &Studio, cells: &Array) -> Result<Texture> {
    let (rows, columns) = (cells.shape()[0], cells.shape()[1]);
    let texel = |four: &[f32]| std::array::from_fn(|lane| four.get(lane).copied().unwrap_or(0.0));
    let texels: Vec<[f32; 4]> = cells
        .values()
        .chunks(columns)
        .flat_map(|row| row.chunks(LANES as usize).map(texel))
        .collect();
    Texture::from_texels(&studio.gpu, [(columns as u32).div_ceil(LANES), rows as u32], &texels)
}
