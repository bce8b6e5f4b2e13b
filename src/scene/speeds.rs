//! Paints the tank's picture, media and walls into its maps of speeds and of boundaries.

use std::path::PathBuf;
use std::sync::Arc;

use super::edges::{Boundary, Sides};
use super::periodic::middle_of;
use super::tank_items::{Medium, MediumShape, Wall, WallShape};
use super::wave::{TankPicture, Wave};
use crate::core::{Pose, Size};
use crate::io::{Array, Image};

/// What marks a wall in a map of boundaries (see `glsl/engine/walls.glsl`).
pub const FREE_WALL: f32 = -1.0;
pub const ABSORBING_WALL: f32 = -2.0;

/// All that the painted maps depend on.
#[derive(Clone, Debug, PartialEq)]
pub struct Paint(Size, f64, Sides, Option<PathBuf>, TankPicture, Vec<Medium>, Vec<Wall>);

impl Paint {
    pub fn of(wave: &Wave) -> Option<Self> {
        let is_blank =
            wave.walls.is_empty() && wave.media.is_empty() && wave.picture.file.is_none();
        (!is_blank).then(|| {
            let (media, walls) = (wave.media.clone(), wave.walls.clone());
            Self(
                wave.size,
                wave.dx,
                wave.edges,
                wave.speed_map.clone(),
                wave.picture.clone(),
                media,
                walls,
            )
        })
    }
}

/// Each is shaped (rows, columns).
#[derive(Clone, Debug, PartialEq)]
pub struct Maps {
    /// 0 in a wall of any kind.
    pub speeds: Arc<Array>,
    /// If any wall is free or absorbing. In the water beside an absorbing one, it holds the square of
    /// the x part of that wall's normal.
    pub boundaries: Option<Arc<Array>>,
}

/// The cells that are being painted.
struct Canvas<'a> {
    wave: &'a Wave,
    speeds: Vec<f32>,
    boundaries: Vec<f32>,
}

impl Maps {
    /// `wave.speed_map` with the picture laid over it, if the scene has either.
    pub fn of_files(
        wave: &Wave,
        speeds: Option<Arc<Array>>,
        picture: Option<&Image>,
    ) -> Option<Self> {
        let maps = speeds.map(|speeds| Self { speeds, boundaries: None });
        let Some(picture) = picture else { return maps };
        let mut canvas = Canvas::over(wave, maps.as_ref());
        canvas.paint_picture(picture);
        Some(canvas.finish())
    }

    /// `under` with the media, and then the walls that stand still, laid over it.
    pub fn painted(wave: &Wave, under: Option<&Self>) -> Self {
        let mut canvas = Canvas::over(wave, under);
        wave.media.iter().for_each(|medium| canvas.paint_medium(medium));
        wave.walls.iter().filter(|wall| !wall.moves()).for_each(|wall| canvas.paint_wall(wall));
        canvas.finish()
    }

    pub fn with_walls(&self, wave: &Wave, walls: &[Wall]) -> Self {
        let mut canvas = Canvas::over(wave, Some(self));
        walls.iter().for_each(|wall| canvas.paint_wall(wall));
        canvas.finish()
    }
}

/// How many cells painting looks at.
pub fn work_of_painting(wave: &Wave) -> f64 {
    let cells = |points: &[[f64; 2]], margin, middle| {
        wave.spans_near(points, margin, middle)
            .map(|span| span.end.saturating_sub(span.start).max(0) as f64)
            .iter()
            .product::<f64>()
    };
    let of_wall = |wall: &Wall| {
        let (outlines, half) = (wall.outlines(), wall.half_thickness(wave.dx));
        let middle = middle_of(&outlines);
        outlines
            .iter()
            .flat_map(|outline| outline.windows(2))
            .map(|piece| cells(piece, half, middle))
            .sum::<f64>()
    };
    let of_medium = |medium: &Medium| {
        let sides = if medium.shape == MediumShape::Path { medium.points.len() } else { 1 };
        cells(&medium.outline(), wave.dx, medium.position) * sides as f64
    };
    wave.walls.iter().map(of_wall).chain(wave.media.iter().map(of_medium)).sum()
}

/// The unit vector from a cell towards the middle of the cells nearby that `is_wall` picks. Over a few
/// cells, the steps of a slanted wall even out.
pub fn towards_wall(size: Size, cell: [i64; 2], is_wall: impl Fn(usize) -> bool) -> [f64; 2] {
    const REACH: i64 = 3;
    let mut sum = [0.0; 2];
    for (x, y) in (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| (x, y))) {
        let [column, row] = [(0, x), (1, y)]
            .map(|(axis, by)| (cell[axis] + by).clamp(0, i64::from(size[axis]) - 1));
        if is_wall((row * i64::from(size[0]) + column) as usize) {
            let weight = (-((x * x + y * y) as f64) / 4.5).exp();
            sum = [sum[0] + weight * x as f64, sum[1] + weight * y as f64];
        }
    }
    Pose::along([0.0; 2], sum).0.ahead
}

impl<'a> Canvas<'a> {
    fn over(wave: &'a Wave, under: Option<&Maps>) -> Self {
        let copy = |map: Option<&Arc<Array>>, blank: f32, cells: usize| {
            map.map_or_else(|| vec![blank; cells], |map| map.values().into())
        };
        let cells = wave.size[0] as usize * wave.size[1] as usize;
        let is_needed = wave.boundaries().any(|boundary| boundary != Boundary::Fixed);
        Self {
            wave,
            speeds: copy(under.map(|maps| &maps.speeds), 1.0, cells),
            boundaries: copy(
                under.and_then(|maps| maps.boundaries.as_ref()),
                0.0,
                if is_needed { cells } else { 0 },
            ),
        }
    }

    fn finish(mut self) -> Maps {
        let (size, columns) = (self.wave.size, self.wave.size[0] as usize);
        let absorbs =
            |boundaries: &[f32], index: usize| boundaries.get(index) == Some(&ABSORBING_WALL);
        for index in 0..self.boundaries.len() {
            let beside =
                [index.wrapping_sub(1), index + 1, index.wrapping_sub(columns), index + columns];
            if self.speeds[index] > 0.0
                && beside.iter().any(|&other| absorbs(&self.boundaries, other))
            {
                let cell = [index % columns, index / columns].map(|along| along as i64);
                let [x, _] = towards_wall(size, cell, |other| absorbs(&self.boundaries, other));
                self.boundaries[index] = (x * x) as f32;
            }
        }
        let array =
            |values: Vec<f32>| Arc::new(Array::new(vec![size[1] as usize, columns], values));
        Maps {
            speeds: array(self.speeds),
            boundaries: Some(self.boundaries).filter(|values| !values.is_empty()).map(array),
        }
    }

    fn set_wall(&mut self, index: usize, boundary: Boundary) {
        self.speeds[index] = 0.0;
        if let Some(cell) = self.boundaries.get_mut(index) {
            *cell = [0.0, FREE_WALL, ABSORBING_WALL][boundary as usize];
        }
    }

    /// One dark pixel makes its cell a wall, so that a thin line does not leak.
    fn paint_picture(&mut self, image: &Image) {
        let (size, pixels, picture) = (self.wave.size, &image.levels[0], &self.wave.picture);
        let span = |cell: u32, axis: usize| {
            let [from, to] = [cell, cell + 1].map(|edge| {
                (u64::from(edge) * u64::from(image.size()[axis]) / u64::from(size[axis])) as u32
            });
            from..to.max(from + 1)
        };
        for index in 0..self.speeds.len() {
            let (columns, rows) =
                (span(index as u32 % size[0], 0), span(index as u32 / size[0], 1));
            let (mut saturation, mut is_dark) = (0.0, false);
            for (x, y) in rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y))) {
                let [r, g, b, _] = pixels[(x, y)].0;
                let (most, least) = (r.max(g).max(b), r.min(g).min(b));
                is_dark |= most < 128;
                saturation += f64::from(most - least) / 255.0 / (rows.len() * columns.len()) as f64;
            }
            self.speeds[index] *= (1.0 + (picture.speed - 1.0) * saturation) as f32;
            if is_dark {
                self.set_wall(index, picture.boundary);
            }
        }
    }

    /// A cell on the border takes the mean of 1 / speed^2 over its square. That is what the equation
    /// itself averages, so a slanted face bends waves as a smooth one would.
    fn paint_medium(&mut self, medium: &Medium) {
        const SPOTS: [[f64; 2]; 4] =
            [[-0.375, 0.125], [-0.125, -0.375], [0.125, 0.375], [0.375, -0.125]];
        let (wave, pose) = (self.wave, medium.pose());
        for (index, [x, y]) in wave.cells_near(&medium.outline(), wave.dx, medium.position, 1) {
            let under = f64::from(self.speeds[index]);
            let at = |[dx, dy]: [f64; 2]| {
                medium.speed_at(pose.to_own([x + dx * wave.dx, y + dy * wave.dx])).unwrap_or(under)
            };
            if under > 0.0 {
                self.speeds[index] = (SPOTS.map(|spot| at(spot).powi(-2)).iter().sum::<f64>() / 4.0)
                    .powf(-0.5) as f32;
            }
        }
    }

    fn paint_wall(&mut self, wall: &Wall) {
        let (wave, outlines) = (self.wave, wall.outlines());
        let (half, middle) = (wall.half_thickness(wave.dx), middle_of(&outlines));
        // Square ends keep a slit as wide as it says; round ones close a curve's joints.
        let square_ends =
            matches!(wall.shape, WallShape::Line | WallShape::Slits | WallShape::Zones);
        for piece in outlines.iter().flat_map(|outline| outline.windows(2)) {
            let (pose, length) = Pose::along(piece[0], piece[1]);
            for (index, place) in wave.cells_near(piece, half, middle, 1) {
                let [along, across] = pose.to_own(place);
                let past_end = (-along).max(along - length).max(0.0);
                if past_end.hypot(across) <= half && (!square_ends || past_end < 1e-6 * wave.dx) {
                    self.set_wall(index, wall.boundary);
                }
            }
        }
    }
}
