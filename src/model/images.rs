//! A model's textures.

use anyhow::Result;
use image::imageops::thumbnail;
use image::{ImageFormat, ImageReader};

/// sRGB levels, from the top left.
pub type Image = image::RgbaImage;

/// Larger images are scaled down to this many texels a side, and a model's to this many in all.
const MAX_SIDE: u32 = 2048;
const MAX_TEXELS: u64 = 16 << 20;

/// In the order of `glsl/lib/image.glsl`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Wrap {
    Repeat,
    Clamp,
    Mirror,
}

pub fn decode(bytes: &[u8], name: &str) -> Result<Image> {
    let mut reader = ImageReader::new(std::io::Cursor::new(bytes));
    // TGA has no signature, so the name has a say.
    ImageFormat::from_path(name).into_iter().for_each(|format| reader.set_format(format));
    let image = reader.with_guessed_format()?.decode()?.into_rgba8();
    anyhow::ensure!(!image.is_empty(), "it has no pixels");
    let excess = f64::from(image.width().max(image.height())) / f64::from(MAX_SIDE);
    Ok(shrunk(image, excess))
}

fn shrunk(image: Image, by: f64) -> Image {
    let side = |side: u32| ((f64::from(side) / by) as u32).max(1);
    if by > 1.0 { thumbnail(&image, side(image.width()), side(image.height())) } else { image }
}

pub fn fit_budget(images: &mut [Image]) {
    let texels: u64 = images.iter().map(|image| u64::from(image.width() * image.height())).sum();
    for image in images {
        *image = shrunk(std::mem::take(image), (texels as f64 / MAX_TEXELS as f64).sqrt());
    }
}
