//! A cell of the wave tank.

use anyhow::Result;
use serde::Serialize;

use super::tank::Tank;
use crate::io::Array;
use crate::render::explain::Records;

/// The side, in cells, of the block shown from each texture.
const BLOCK: u32 = 25;

#[derive(Clone, Debug, Serialize)]
pub struct CellStep {
    /// Column and row.
    pub cell: [u32; 2],
    pub step: u64,
    pub height: f64,
    /// The height one whole step later.
    pub next: f64,
    /// The rest of the stencil. `previous` is one substep ago.
    pub previous: f64,
    pub left: f64,
    pub right: f64,
    pub up: f64,
    pub down: f64,
    /// (c dt / dx)^2 and damping dt / 2, for one substep.
    pub courant2: f64,
    pub drag: f64,
    /// (2 pi cutoff dt)^2, for one substep.
    pub cutoff2: f64,
    /// How many of its neighbours are free walls, and how many absorbing ones. Each stands in the stencil
    /// at the cell's own height.
    pub free_walls: u32,
    pub absorbing_walls: u32,
    /// What the stencil gives, one substep on.
    pub stencil_result: f64,
    pub substeps: u32,
    /// On a string, `up` and `down` equal the cell itself, so they drop out.
    #[serde(skip)]
    pub is_on_string: bool,
    /// Whether a wall or a fixed edge keeps the cell at 0.
    pub held: bool,
    /// Which of the ping-pong pair, 0 or 1, the next substep reads.
    pub reads: usize,
    /// The heights round the cell in each of the pair, and the first cell of those blocks.
    #[serde(skip)]
    pub blocks: ([Array; 2], [u32; 2]),
}

impl CellStep {
    /// Each cell of the stencil: its name, its place from the middle one, and its height.
    pub fn stencil(&self) -> impl Iterator<Item = (&'static str, [i8; 2], f64)> {
        let cells = [
            ("h", [0, 0], self.height),
            ("left", [-1, 0], self.left),
            ("right", [1, 0], self.right),
            ("up", [0, -1], self.up),
            ("down", [0, 1], self.down),
        ];
        cells.into_iter().take(if self.is_on_string { 3 } else { 5 })
    }

    pub async fn read(records: &Records, tank: &Tank, cell: [u32; 2]) -> Result<Self> {
        let resolved = tank.resolved();
        let [
            [height, previous, _],
            [left, right, _],
            [up, down, _],
            [courant2, drag, cutoff2],
            [free_walls, absorbing_walls, _],
            [stencil_result, free, _],
        ] = ["centre", "across", "along", "factors", "walls", "next"]
            .map(|name| records.triple(name));
        let (grid, later) = (resolved.scene.wave.size, tank.one_step_on()?);
        let size = grid.map(|side| side.min(BLOCK));
        let first =
            [0, 1].map(|axis| cell[axis].saturating_sub(BLOCK / 2).min(grid[axis] - size[axis]));
        Ok(Self {
            cell,
            step: tank.step(),
            height,
            next: later.heights_in(later.newest(), cell, [1, 1]).await?.values()[0].into(),
            previous,
            left,
            right,
            up,
            down,
            courant2,
            drag,
            cutoff2,
            free_walls: free_walls as u32,
            absorbing_walls: absorbing_walls as u32,
            stencil_result,
            substeps: resolved.substeps(),
            is_on_string: resolved.scene.wave.is_string(),
            held: free == 0.0,
            reads: tank.newest(),
            blocks: (
                [tank.heights_in(0, first, size).await?, tank.heights_in(1, first, size).await?],
                first,
            ),
        })
    }
}
