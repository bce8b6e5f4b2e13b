//! sRGB on the CPU side, and the colour maps. Pictures are encoded in `glsl/lib/srgb.glsl`.

use crate::scene::{ColorMap, Rgb};

/// From an sRGB value in 0..1 to linear light.
pub fn decode(value: f64) -> f64 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// Reads `#rrggbb` as linear light.
pub fn from_hex(text: &str) -> Option<Rgb> {
    let digits = text.strip_prefix('#').filter(|digits| {
        digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
    })?;
    let [_, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([r, g, b].map(|level| decode(f64::from(level) / 255.0)))
}

/// The sRGB colour, each part in 0..1, that `map` has at `x` in 0..1.
pub fn mapped(map: ColorMap, x: f64) -> [f64; 3] {
    let x = x.clamp(0.0, 1.0);
    let from = |color: colorous::Color| color.as_array().map(|level| f64::from(level) / 255.0);
    match map {
        ColorMap::Water => between(&WATER, x),
        ColorMap::Glow => between(&GLOW, x),
        ColorMap::Inferno => from(colorous::INFERNO.eval_continuous(x)),
        ColorMap::Diverging => from(colorous::RED_BLUE.eval_continuous(1.0 - x)),
        ColorMap::Viridis => from(colorous::VIRIDIS.eval_continuous(x)),
        // Matplotlib's `ocean`, which the ripple tutorial uses.
        ColorMap::Ocean => [(3.0 * x - 2.0).max(0.0), (3.0 * x - 1.0).abs() / 2.0, x],
        ColorMap::Grey => [x; 3],
    }
}

/// Dark troughs to pale crests. Lightness only rises, so it reads without colour vision too.
const WATER: [[f64; 3]; 5] = [
    [0.01, 0.05, 0.18],
    [0.02, 0.22, 0.45],
    [0.04, 0.45, 0.66],
    [0.33, 0.76, 0.84],
    [0.92, 0.99, 1.0],
];

/// Blue troughs and amber crests on dark still water. Those two hues stay apart for the colour-blind.
const GLOW: [[f64; 3]; 5] = [
    [0.56, 0.84, 1.0],
    [0.1, 0.4, 0.78],
    [0.06, 0.07, 0.11],
    [0.78, 0.36, 0.08],
    [1.0, 0.85, 0.48],
];

fn between(stops: &[[f64; 3]; 5], x: f64) -> [f64; 3] {
    let below = ((x * 4.0) as usize).min(3);
    let share = x * 4.0 - below as f64;
    [0, 1, 2].map(|part| stops[below][part] * (1.0 - share) + stops[below + 1][part] * share)
}

/// From linear light to the nearest 8-bit sRGB level.
pub fn level(light: f64) -> u8 {
    let value =
        if light <= 0.0031308 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    (value * 255.0).round() as u8
}
