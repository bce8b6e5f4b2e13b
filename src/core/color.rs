//! sRGB on the CPU side. Pictures are encoded in `glsl/lib/srgb.glsl`.

use super::vector::Rgb;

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

/// From linear light to the nearest 8-bit sRGB level.
pub fn level(light: f64) -> u8 {
    let value =
        if light <= 0.0031308 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    (value * 255.0).round() as u8
}

/// The nearest `#rrggbb`.
pub fn to_hex(light: Rgb) -> String {
    let [r, g, b] = light.map(level);
    format!("#{r:02x}{g:02x}{b:02x}")
}
