//! Between places in a picture and the pixels or cells that the inspector explains.

use super::settings::Scene;
use super::tank_mapping::TankMapping;
use crate::core::{Fit, Size};

/// The pixels that a Phong or traced scene is worked out on, and where they lie in a picture: the big
/// ones of `show.pixels`, or else the picture's own.
pub fn grid_of(scene: &Scene, size: Size) -> Fit {
    Fit::new(scene.show.pixels.unwrap_or(size), size)
}

/// The pixel of that grid, or the cell of the tank, at a place in the picture.
pub fn place_at(scene: &Scene, size: Size, pixel: [f64; 2]) -> Option<[u32; 2]> {
    if scene.view.shows_cells() {
        TankMapping::new(scene, size).cell_at(pixel)
    } else {
        grid_of(scene, size).cell_at(pixel)
    }
}

/// Where a point of that pixel or cell shows; `[0.5, 0.5]` is its centre.
pub fn place_in_picture(
    scene: &Scene,
    size: Size,
    place: [u32; 2],
    within: [f64; 2],
) -> Option<[f64; 2]> {
    let place = [0, 1].map(|axis| f64::from(place[axis]) + within[axis]);
    if scene.view.shows_cells() {
        TankMapping::new(scene, size).to_picture(place.map(|along| (along - 0.5) * scene.wave.dx))
    } else {
        Some(grid_of(scene, size).to_picture(place))
    }
}

/// The pixel or cell that the scene's `[inspect]` table picks.
pub fn inspected(scene: &Scene, size: Size) -> [u32; 2] {
    if !scene.view.shows_cells() {
        return scene.camera.pinhole(grid_of(scene, size).grid).pixel_of_spot(scene.inspect.at);
    }
    let grid = scene.wave.cells();
    let cell = scene.inspect.cell.unwrap_or(grid.map(|side| side / 2));
    [0, 1].map(|axis| cell[axis].min(grid[axis] - 1))
}

/// The picture's pixel at the middle of that place, or the nearest.
pub fn inspected_pixel(scene: &Scene, size: Size) -> [u32; 2] {
    let pixel = place_in_picture(scene, size, inspected(scene, size), [0.5; 2]).unwrap_or_default();
    [0, 1].map(|axis| (pixel[axis] as u32).min(size[axis] - 1))
}
