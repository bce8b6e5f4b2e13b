//! Paints the tank's media and walls into its map of speeds.

use super::{Medium, Wall, WallShape, Wave};
use crate::formats::Array;
use crate::geometry::Pose;

/// All that a painted map depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct Paint([u32; 2], f64, Option<std::path::PathBuf>, Vec<Medium>, Vec<Wall>);

impl Paint {
    pub fn of(wave: &Wave) -> Self {
        Self(wave.size, wave.dx, wave.speed_map.clone(), wave.media.clone(), wave.walls.clone())
    }
}

/// `base` with the scene's media and then its walls laid over it.
pub fn painted(wave: &Wave, base: Option<&Array>) -> Array {
    let [columns, rows] = wave.size.map(|side| side as usize);
    let mut speeds = base.map_or_else(|| vec![1.0; columns * rows], |base| base.values().into());
    wave.media.iter().for_each(|medium| paint_medium(wave, medium, &mut speeds));
    wave.walls.iter().for_each(|wall| paint_wall(wave, wall, &mut speeds));
    Array::new(vec![rows, columns], speeds)
}

/// Each cell within `reach` of the box round `points`: its index and its place.
fn cells_near(
    wave: &Wave,
    points: &[[f64; 2]],
    reach: f64,
) -> impl Iterator<Item = (usize, [f64; 2])> + use<> {
    let (dx, width) = (wave.dx, wave.size[0] as usize);
    let [columns, rows] = [0, 1].map(|axis| {
        let along = || points.iter().map(|point| point[axis]);
        let (low, high) =
            (along().fold(f64::MAX, f64::min) - reach, along().fold(f64::MIN, f64::max) + reach);
        (low / dx).ceil() as usize..((high / dx + 1.0) as usize).min(wave.size[axis] as usize)
    });
    rows.flat_map(move |row| {
        columns
            .clone()
            .map(move |column| (row * width + column, [column as f64 * dx, row as f64 * dx]))
    })
}

/// A cell on the border takes the mean of 1 / speed^2 over its square. That is what the equation
/// itself averages, so a slanted face bends waves as a smooth one would.
fn paint_medium(wave: &Wave, medium: &Medium, speeds: &mut [f32]) {
    const SPOTS: [[f64; 2]; 4] =
        [[-0.375, 0.125], [-0.125, -0.375], [0.125, 0.375], [0.375, -0.125]];
    let pose = medium.pose();
    for (index, [x, y]) in cells_near(wave, &medium.outline(), wave.dx) {
        let under = f64::from(speeds[index]);
        let at = |[dx, dy]: [f64; 2]| {
            medium.speed_at(pose.to_own([x + dx * wave.dx, y + dy * wave.dx])).unwrap_or(under)
        };
        if under > 0.0 {
            speeds[index] =
                (SPOTS.map(|spot| at(spot).powi(-2)).iter().sum::<f64>() / 4.0).powf(-0.5) as f32;
        }
    }
}

fn paint_wall(wave: &Wave, wall: &Wall, speeds: &mut [f32]) {
    let half = wall.thickness.max(1.5 * wave.dx) / 2.0 + 1e-6 * wave.dx;
    // Square ends keep a slit as wide as it says; round ones close a curve's joints.
    let square_ends = matches!(wall.shape, WallShape::Line | WallShape::Slits | WallShape::Zones);
    for outline in wall.outlines() {
        for piece in outline.windows(2) {
            let (pose, length) = Pose::along(piece[0], piece[1]);
            for (index, place) in cells_near(wave, piece, half) {
                let [along, across] = pose.to_own(place);
                let past_end = (-along).max(along - length).max(0.0);
                if past_end.hypot(across) <= half && (!square_ends || past_end < 1e-6 * wave.dx) {
                    speeds[index] = 0.0;
                }
            }
        }
    }
}
