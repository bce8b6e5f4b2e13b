//! Paints the tank's media and walls into its map of speeds.

use super::periodic::middle_of;
use super::tank_items::{Medium, Wall, WallShape};
use super::wave::{Edges, Wave};
use crate::core::Pose;
use crate::io::Array;

/// All that a painted map depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct Paint([u32; 2], f64, bool, Option<std::path::PathBuf>, Vec<Medium>, Vec<Wall>);

impl Paint {
    pub fn of(wave: &Wave) -> Self {
        Self(
            wave.size,
            wave.dx,
            wave.edges == Edges::Periodic,
            wave.speed_map.clone(),
            wave.media.clone(),
            wave.walls.clone(),
        )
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

/// How many cells painting looks at.
pub fn work_of_painting(wave: &Wave) -> f64 {
    let cells = |points: &[[f64; 2]], margin, middle| {
        wave.spans_near(points, margin, middle)
            .map(|span| span.end.saturating_sub(span.start).max(0) as f64)
            .iter()
            .product::<f64>()
    };
    let of_wall = |wall: &Wall| {
        let (outlines, half) = (wall.outlines(), half_thickness(wave, wall));
        let middle = middle_of(&outlines);
        outlines
            .iter()
            .flat_map(|outline| outline.windows(2))
            .map(|piece| cells(piece, half, middle))
            .sum::<f64>()
    };
    let of_media =
        wave.media.iter().map(|medium| cells(&medium.outline(), wave.dx, medium.position));
    wave.walls.iter().map(of_wall).chain(of_media).sum()
}

fn half_thickness(wave: &Wave, wall: &Wall) -> f64 {
    wall.thickness.max(1.5 * wave.dx) / 2.0 + 1e-6 * wave.dx
}

/// A cell on the border takes the mean of 1 / speed^2 over its square. That is what the equation
/// itself averages, so a slanted face bends waves as a smooth one would.
fn paint_medium(wave: &Wave, medium: &Medium, speeds: &mut [f32]) {
    const SPOTS: [[f64; 2]; 4] =
        [[-0.375, 0.125], [-0.125, -0.375], [0.125, 0.375], [0.375, -0.125]];
    let pose = medium.pose();
    for (index, [x, y]) in wave.cells_near(&medium.outline(), wave.dx, medium.position, 1) {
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
    let (half, outlines) = (half_thickness(wave, wall), wall.outlines());
    let middle = middle_of(&outlines);
    // Square ends keep a slit as wide as it says; round ones close a curve's joints.
    let square_ends = matches!(wall.shape, WallShape::Line | WallShape::Slits | WallShape::Zones);
    for outline in outlines {
        for piece in outline.windows(2) {
            let (pose, length) = Pose::along(piece[0], piece[1]);
            for (index, place) in wave.cells_near(piece, half, middle, 1) {
                let [along, across] = pose.to_own(place);
                let past_end = (-along).max(along - length).max(0.0);
                if past_end.hypot(across) <= half && (!square_ends || past_end < 1e-6 * wave.dx) {
                    speeds[index] = 0.0;
                }
            }
        }
    }
}
