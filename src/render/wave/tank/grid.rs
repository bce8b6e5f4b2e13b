//! How a tank's cells lie in textures: four to a texel, inside an absorbing layer if there is one.

use anyhow::Result;

use crate::core::Size;
use crate::gpu::{Format, Framebuffer, Gpu, ProgramKey, Rect, Texture, Uniforms};
use crate::io::Array;
use crate::render::resources::GpuResources;
use crate::scene::{Edges, Maps, ResolvedScene, Sides};

/// Cells in a texel (see `glsl/engine/grid.glsl`).
pub const LANES: u32 = 4;

/// The absorbing layer's thickness, which is a whole number of texels.
const LAYER: u32 = 16;

/// Where the slowest cell's c dt / dx is under this share of the grid's side, rounding would be more
/// than a few percent of what a step adds to the longest waves.
const SMALL_STEP: f64 = 4e-4;

/// Cells outside the tank: to its left and above it, and then to its right and below it.
pub type Margins = [[u32; 2]; 2];

pub struct Grid {
    /// The absorbing layer.
    pub layer: Margins,
    /// Columns and rows, with the layer.
    pub size: Size,
    /// Whether the state holds the last rise in place of the previous heights (see `glsl/engine/rise.glsl`).
    pub stores_rises: bool,
    is_interactive: bool,
    is_dispersive: bool,
    is_damped: bool,
    edges: Sides,
    dx: f64,
    /// The speeds and the boundaries, by their names in the shaders.
    maps: Vec<(&'static str, Texture)>,
}

impl Grid {
    pub fn new(resources: &GpuResources, resolved: &ResolvedScene) -> Result<Self> {
        let wave = &resolved.scene.wave;
        let thickness = |edge: Edges| if edge == Edges::Absorbing { LAYER } else { 0 };
        let layer = [0, 1].map(|end| wave.edges.by_axis().map(|ends| thickness(ends[end])));
        let slowest = resolved.arrays.speed_map.as_ref().map_or(1.0, |map| map.least_positive());
        let is_small = wave.courant() / f64::from(resolved.substeps()) * slowest
            < SMALL_STEP * f64::from(wave.size[0].max(wave.size[1]));
        Ok(Self {
            layer,
            stores_rises: is_small,
            is_interactive: resources.gpu.waiting.is_interactive,
            is_dispersive: wave.cutoff > 0.0,
            is_damped: wave.damping > 0.0,
            size: [0, 1].map(|axis| layer[0][axis] + wave.size[axis] + layer[1][axis]),
            edges: wave.edges,
            dx: wave.dx,
            maps: Vec::new(),
        })
    }

    pub fn set_maps(&mut self, resources: &GpuResources, maps: &Maps) -> Result<()> {
        let maps = [("speed_map", Some(&maps.speeds)), ("boundary_map", maps.boundaries.as_ref())];
        let maps = maps.into_iter().filter_map(|(name, map)| Some((name, map?)));
        self.maps = maps
            .map(|(name, map)| Ok((name, pack(resources, map, self.layer)?)))
            .collect::<Result<_>>()?;
        Ok(())
    }

    /// It marks the walls that are free or absorbing.
    pub fn boundary_map(&self) -> Option<&Texture> {
        self.maps.get(1).map(|(_, map)| map)
    }

    pub fn has_layer(&self) -> bool {
        self.edges.any(Edges::Absorbing)
    }

    /// The grid's cell for one of the tank's.
    pub fn cell(&self, cell: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| cell[axis] + self.layer[0][axis])
    }

    pub fn texels(&self) -> Size {
        [self.size[0].div_ceil(LANES), self.size[1]]
    }

    /// One half of the ping-pong pair, as `glsl/engine/tank_state.glsl` writes it.
    pub fn state(&self, resources: &GpuResources) -> Result<Framebuffer> {
        resources
            .gpu
            .framebuffer(self.texels(), &[Format::Cells; 4][..if self.has_layer() { 4 } else { 2 }])
    }

    pub fn key(&self, fragment: &'static str) -> ProgramKey {
        ProgramKey::new(fragment)
            .define("LEFT_EDGE", self.edges.left as i32)
            .define("RIGHT_EDGE", self.edges.right as i32)
            .define("TOP_EDGE", self.edges.top as i32)
            .define("BOTTOM_EDGE", self.edges.bottom as i32)
            .define("LAYER_CELLS", LAYER)
            .define("GENERAL", true)
            .define("SPEED_MAP", !self.maps.is_empty())
            .define("BOUNDARY_MAP", self.boundary_map().is_some())
    }

    /// In the window, a slider must not call for another program.
    pub fn step_key(&self, in_layer: bool) -> ProgramKey {
        self.key("passes/wave_step.frag")
            .define("IN_LAYER", in_layer)
            .define("GENERAL", self.is_interactive)
            .define("CUTOFF", self.is_dispersive || self.is_interactive)
            .define("DAMPING", self.is_damped || self.is_interactive)
            .define("RISES", self.stores_rises && !self.is_interactive)
    }

    /// Whether a step of `part` writes only its heights, and the old ones are copied. A copy waits for the step
    /// before, which only a large part makes up for.
    pub fn copies_previous_heights(&self, gpu: &Gpu, part: Rect) -> bool {
        gpu.quirks.prefers_one_layer && !self.stores_rises && part.area() >= 1 << 16
    }

    /// The middle and the four strips round it, so that only those pay for the layer's sums.
    pub fn parts(&self) -> Vec<(Rect, bool)> {
        let [columns, rows] = self.texels();
        if !self.has_layer() {
            return vec![(Rect::all([columns, rows]), false)];
        }
        let [low, high] = self.layer;
        let [left, right] = [low[0], self.size[0] - high[0]].map(|column| column / LANES);
        let [top, bottom] = [low[1], rows - high[1]];
        let rect = |x: u32, y: u32, end_x: u32, end_y: u32| Rect {
            corner: [x as i32, y as i32],
            size: [end_x - x, end_y - y],
        };
        let strips = [
            rect(0, 0, columns, top),
            rect(0, bottom, columns, rows),
            rect(0, top, left, bottom),
            rect(right, top, columns, bottom),
        ];
        strips
            .map(|strip| (strip, true))
            .into_iter()
            .chain([(rect(left, top, right, bottom), false)])
            .filter(|(part, _)| !part.size.contains(&0))
            .collect()
    }

    pub fn uniforms(&self) -> Uniforms {
        self.maps.iter().fold(
            Uniforms::default()
                .with("grid_size", self.size)
                .with("stores_rises", self.stores_rises),
            |uniforms, (name, map)| uniforms.with(name, map),
        )
    }

    /// From the tank's lengths to the grid's cells.
    pub fn place(&self, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| point[axis] / self.dx + f64::from(self.layer[0][axis]))
    }

    /// Reads a block of the tank's own cells from a target's first layer, shaped (rows, columns).
    pub async fn read(
        &self,
        gpu: &Gpu,
        target: &Framebuffer,
        first: [u32; 2],
        [columns, rows]: Size,
    ) -> Result<Array> {
        let first = self.cell(first);
        let block = texels_over(first, [first[0] + columns - 1, first[1] + rows - 1]);
        let (texels, skip) = (gpu.read(target, 0, block).await?, (first[0] % LANES) as usize);
        let cells = texels
            .chunks(block.size[0] as usize)
            .flat_map(|row| &row.as_flattened()[skip..][..columns as usize]);
        Ok(Array::new(vec![rows as usize, columns as usize], cells.copied().collect()))
    }
}

/// The texels that hold the cells from `first` to `last`.
pub fn texels_over(first: [u32; 2], last: [u32; 2]) -> Rect {
    let corner = [first[0] / LANES, first[1]];
    Rect {
        corner: corner.map(|along| along as i32),
        size: [last[0] / LANES - corner[0] + 1, last[1] - corner[1] + 1],
    }
}

/// The edge cells go on through the layer, so that a wall or a medium has no end there.
pub fn pack(resources: &GpuResources, cells: &Array, [low, high]: Margins) -> Result<Texture> {
    let [rows, columns] = [0, 1].map(|axis| cells.shape()[axis] as u32);
    let size = [(low[0] + columns + high[0]).div_ceil(LANES), low[1] + rows + high[1]];
    let at = |column: u32, row: u32| {
        cells.values()[(row.saturating_sub(low[1]).min(rows - 1) * columns
            + column.saturating_sub(low[0]).min(columns - 1)) as usize]
    };
    let texels = (0..size[1]).flat_map(|row| {
        (0..size[0]).map(move |texel| [0, 1, 2, 3].map(|lane| at(texel * LANES + lane, row)))
    });
    Texture::from_texels(&resources.gpu.context, size, &texels.collect::<Vec<_>>())
}
