//! An object's texture, from an image file.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgba, RgbaImage};

use super::input::read_bytes;
use super::model::{Image, fitted, reduced};
use super::paths::{extension, sha256};
use crate::core::color;

pub const IMAGE_EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "bmp", "tga"];

const MAX_TEXELS: u64 = 8192 * 8192;

#[derive(Debug)]
pub struct TextureFile {
    /// The SHA-256 of the file.
    pub hash: String,
    pub image: Arc<Image>,
}

pub fn is_image(path: &Path) -> bool {
    IMAGE_EXTENSIONS.contains(&&*extension(path).unwrap_or_default())
}

impl TextureFile {
    pub fn read(path: &Path) -> Result<Arc<Self>> {
        let unreadable = || format!("cannot read the image {}", path.display());
        let bytes = read_bytes(path).with_context(unreadable)?;
        let finest = decode(path, &bytes).with_context(unreadable)?;
        Ok(Arc::new(Self { hash: sha256(&bytes), image: Image::new(finest, true).into() }))
    }
}

fn decode(path: &Path, bytes: &[u8]) -> Result<RgbaImage> {
    let mut reader = ImageReader::new(Cursor::new(bytes));
    // TGA has no signature, so the name has a say.
    ImageFormat::from_path(path).into_iter().for_each(|format| reader.set_format(format));
    let reader = reader.with_guessed_format()?;
    ensure!(
        reader
            .format()
            .is_some_and(|format| ![ImageFormat::Hdr, ImageFormat::OpenExr].contains(&format)),
        "it is no PNG, JPEG, WebP, BMP or TGA image; save it as one"
    );
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    ensure!(
        (1..=MAX_TEXELS).contains(&(u64::from(width) * u64::from(height))),
        "it is {width}x{height}, and the limit is 8192x8192; scale it down"
    );
    // A camera that was held on its side says so in the file.
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?.into_rgba8();
    image.pixels_mut().filter(|texel| texel[3] < 255).for_each(|texel| *texel = over_white(*texel));
    let size = fitted([width, height]);
    let mut image = DynamicImage::from(if size == [width, height] {
        image
    } else {
        reduced(&image, size, true)
    });
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

/// Where the image is transparent, the object's own colour shows.
fn over_white(Rgba([r, g, b, alpha]): Rgba<u8>) -> Rgba<u8> {
    let cover = f64::from(alpha) / 255.0;
    let mixed =
        |level: u8| color::level(1.0 + cover * (color::decode(f64::from(level) / 255.0) - 1.0));
    let [r, g, b] = if alpha == 0 { [255; 3] } else { [r, g, b].map(mixed) };
    Rgba([r, g, b, 255])
}
