//! Places a grid, of wave cells or of big pixels, in a picture of another size.

use super::vector::Size;

/// A grid of square cells, as large as fits and centred. Grid coordinates count cells from the
/// grid's top left corner, as pixel coordinates do pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    pub grid: Size,
    /// The pixel at the grid's top left corner.
    pub corner: [f64; 2],
    /// Pixels along a cell's side.
    pub scale: f64,
}

impl Fit {
    pub fn new(grid: Size, picture: Size) -> Self {
        Self::within(grid, [0.0; 2], picture.map(f64::from))
    }

    /// In the part of a picture that starts at `start` and has the size `space`.
    pub fn within(grid: Size, start: [f64; 2], space: [f64; 2]) -> Self {
        let scale = (space[0] / f64::from(grid[0])).min(space[1] / f64::from(grid[1]));
        Self {
            grid,
            corner: [0, 1]
                .map(|axis| start[axis] + (space[axis] - f64::from(grid[axis]) * scale) / 2.0),
            scale,
        }
    }

    pub fn to_grid(&self, pixel: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (pixel[axis] - self.corner[axis]) / self.scale)
    }

    pub fn to_picture(&self, place: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.corner[axis] + place[axis] * self.scale)
    }

    /// The cell under a place in the picture, if there is one.
    pub fn cell_at(&self, pixel: [f64; 2]) -> Option<[u32; 2]> {
        let place = self.to_grid(pixel);
        let inside = |axis: usize| (0.0..f64::from(self.grid[axis])).contains(&place[axis]);
        (inside(0) && inside(1)).then(|| place.map(|along| along as u32))
    }
}
