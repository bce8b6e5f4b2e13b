//! The textures that are made in code.

use std::f64::consts::{PI, TAU};
use std::sync::{Arc, OnceLock};

use image::{Rgba, RgbaImage};

use super::model::{Image, bricks};
use crate::core::{Rgb, color};

pub const TEST_IMAGES: [&str; 5] = ["grid", "checker", "texels", "rings", "bricks"];

/// The letters A to H and the digits 1 to 8. Each octal digit is a row of three dots.
const LETTERS: [u32; 8] = [0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755];
const DIGITS: [u32; 8] = [0o26227, 0o61247, 0o61216, 0o55711, 0o74616, 0o34757, 0o71222, 0o75757];

pub fn test_image(name: &str) -> Option<Arc<Image>> {
    static MADE: [OnceLock<Arc<Image>>; TEST_IMAGES.len()] = [const { OnceLock::new() }; _];
    let makers: [fn() -> Arc<Image>; _] = [
        || drawn(512, grid),
        || drawn(256, |x, y| [f64::from((x / 32 + y / 32 + 1) % 2); 3]),
        || drawn(8, letter_f),
        || drawn(512, rings),
        || bricks().images[0].clone(),
    ];
    let place = TEST_IMAGES.iter().position(|&known| known == name)?;
    Some(MADE[place].get_or_init(makers[place]).clone())
}

fn drawn(side: u32, light_at: impl Fn(u32, u32) -> Rgb) -> Arc<Image> {
    let finest = RgbaImage::from_fn(side, side, |x, y| {
        let [r, g, b] = light_at(x, y).map(color::level);
        Rgba([r, g, b, 255])
    });
    Image::new(finest, true).into()
}

/// Eight by eight cells, named as on a map, so that any turn or mirroring shows.
fn grid(x: u32, y: u32) -> Rgb {
    let ([column, row], [across, down]) = ([x / 64, y / 64], [x % 64, y % 64]);
    let is_inked = |glyph: u32, left: u32| {
        let [dot, line] = [across.wrapping_sub(left) / 6, down.wrapping_sub(17) / 6];
        dot < 3 && line < 5 && glyph >> (14 - 3 * line - dot) & 1 == 1
    };
    let is_border = [across, down].iter().any(|&along| along == 0 || along == 63);
    if is_border || is_inked(LETTERS[column as usize], 11) || is_inked(DIGITS[row as usize], 35) {
        return [0.015, 0.02, 0.035];
    }
    let paleness = if (column + row) % 2 == 0 { 0.08 } else { 0.62 };
    let hue = (f64::from(column) + 0.5 * f64::from(row)) / 13.0;
    [0.0, 1.0, 2.0].map(|part| {
        let pure = (0.62 + 0.36 * (TAU * (hue - part / 3.0)).cos()).powi(2);
        pure + paleness * (1.0 - pure)
    })
}

/// So few texels that each can be seen.
fn letter_f(x: u32, y: u32) -> Rgb {
    let rows = [0x00, 0x3c, 0x20, 0x38, 0x20, 0x20, 0x20, 0x00];
    match (rows[y as usize] >> (7 - x) & 1 == 1, (x + y).is_multiple_of(2)) {
        (true, _) => [1.0, 0.85, 0.3],
        _ if x >= 6 && y >= 6 => [0.85, 0.1, 0.06],
        (false, true) => [0.02, 0.12, 0.45],
        (false, false) => [0.06, 0.3, 0.75],
    }
}

/// A zone plate, whose rings grow finer outwards until each is three texels wide.
fn rings(x: u32, y: u32) -> Rgb {
    let radius = (f64::from(x) - 255.5).hypot(f64::from(y) - 255.5);
    [0.5 + 0.5 * (PI * radius * radius / 1536.0).cos(); 3]
}
