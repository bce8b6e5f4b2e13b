//! Where the wave tank lies in a picture, in each of its views.

use super::settings::Scene;
use super::view::View;
use super::wave::{Layout, Wave, WaveView};
use super::world::Camera;
use crate::core::{Fit, Pinhole, Size, Vec3, clip};

/// In space, the tank lies in the plane y = 0 with its longer side this long, and its rows running
/// towards +Z.
pub const TANK_SIDE: f64 = 4.0;

/// Between a picture's pixels and the tank's lengths.
#[derive(Clone, Copy)]
pub struct TankMapping {
    /// Where the tank lies when seen from above. A cross-section fills the same box.
    pub fit: Fit,
    dx: f64,
    /// The y of a cross-section.
    pub cut: Option<f64>,
    /// The camera of a view in space.
    pub pinhole: Option<Pinhole>,
}

impl TankMapping {
    /// The camera that a scene's tank is seen through, if it is seen in space.
    pub fn camera(scene: &Scene) -> Option<&Camera> {
        match scene.view {
            View::Pool => Some(&scene.camera),
            _ => (scene.wave.view == WaveView::Surface && !scene.wave.is_string())
                .then_some(&scene.wave.camera),
        }
    }

    pub fn new(scene: &Scene, size: Size) -> Self {
        let (wave, [width, height]) = (&scene.wave, size.map(f64::from));
        // A string is drawn in a box of its own, as a cross-section is.
        let is_curve = wave.is_string() && scene.view.shows_cells();
        let grid =
            if is_curve { [wave.size[0], (wave.size[0] * 9).div_ceil(16)] } else { wave.cells() };
        let fit = match wave.layout {
            Layout::Fill => Fit::new(grid, size),
            // On a phone held upright, the cards go over the tank.
            Layout::Framed if width < wave.camera.least_aspect.min(0.8) * height => {
                Fit::within(grid, [0.11 * width, 0.43 * height], [0.86 * width, 0.34 * height])
            }
            // Cards take about 290 of every 720 rows' worth of columns, and captions the bottom.
            Layout::Framed => {
                let larger = if scene.display.projector { 1.2 } else { 1.0 };
                let left = larger * (0.33 * width).min(0.47 * height);
                Fit::within(
                    grid,
                    [left, 0.045 * height],
                    [0.985 * width - left, (1.0 - 0.205 * larger) * height],
                )
            }
        };
        let cut = (is_curve || scene.view.shows_cells() && wave.view == WaveView::Section)
            .then(|| wave.cut_row() as f64 * wave.dx);
        Self {
            fit,
            dx: wave.dx,
            cut,
            pinhole: Self::camera(scene).map(|camera| camera.pinhole(size)),
        }
    }

    /// The side of a cell, in space.
    pub fn cell_side(wave: &Wave) -> f64 {
        TANK_SIDE / f64::from(wave.size[0].max(wave.cells()[1]))
    }

    fn in_space(&self, [column, row]: [f64; 2]) -> Vec3 {
        let [columns, rows] = self.fit.grid.map(f64::from);
        Vec3::new(column - columns / 2.0, 0.0, row - rows / 2.0) * TANK_SIDE / columns.max(rows)
    }

    /// Where a point of the level water shows. A cross-section shows only the points near its cut.
    pub fn to_picture(&self, point: [f64; 2]) -> Option<[f64; 2]> {
        let place = point.map(|along| along / self.dx + 0.5);
        match (self.pinhole, self.cut) {
            (Some(pinhole), _) => pinhole.project(self.in_space(place)),
            (_, Some(cut)) => ((point[1] - cut).abs() <= 2.0 * self.dx)
                .then(|| self.fit.to_picture([place[0], f64::from(self.fit.grid[1]) / 2.0])),
            _ => Some(self.fit.to_picture(place)),
        }
    }

    /// Where a cross-section shows a height, as a multiple of the colour map's range, at some x.
    pub fn on_curve(&self, x: f64, height: f64) -> [f64; 2] {
        self.fit.to_picture([x / self.dx + 0.5, f64::from(self.fit.grid[1]) * (0.5 - height / 4.0)])
    }

    /// The height at a pixel of a cross-section, as such a multiple.
    pub fn height_at(&self, pixel: [f64; 2]) -> f64 {
        2.0 - 4.0 * self.fit.to_grid(pixel)[1] / f64::from(self.fit.grid[1])
    }

    /// The point of the level water at a pixel, within the tank or not.
    pub fn to_tank(&self, pixel: [f64; 2]) -> Option<[f64; 2]> {
        let mut place = self.fit.to_grid(pixel);
        if let Some(pinhole) = self.pinhole {
            let hit = pinhole.on_level(pixel, 0.0)?;
            let (corner, side) =
                (self.in_space([0.0; 2]), self.in_space([1.0; 2]).x - self.in_space([0.0; 2]).x);
            place = [(hit.x - corner.x) / side, (hit.z - corner.z) / side];
        }
        let [x, y] = place.map(|along| (along - 0.5) * self.dx);
        Some([x, self.cut.unwrap_or(y)])
    }

    /// The part of a straight piece that lies within the tank.
    pub fn clip(&self, ends: [[f64; 2]; 2]) -> Option<[[f64; 2]; 2]> {
        clip(
            ends,
            [[-0.5 * self.dx; 2], self.fit.grid.map(|side| (f64::from(side) - 0.5) * self.dx)],
        )
    }

    /// Where a point of the level water lies in space.
    pub fn in_world(&self, point: [f64; 2]) -> Vec3 {
        self.in_space(point.map(|along| along / self.dx + 0.5))
    }

    pub fn cell_at(&self, pixel: [f64; 2]) -> Option<[u32; 2]> {
        let cell = self.to_tank(pixel)?.map(|along| (along / self.dx + 0.5 + 1e-9).floor());
        (0..2)
            .all(|axis| (0.0..f64::from(self.fit.grid[axis])).contains(&cell[axis]))
            .then(|| cell.map(|along| along as u32))
    }
}
