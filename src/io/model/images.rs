//! A model's textures.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use image::{DynamicImage, ImageFormat, ImageReader, Rgba, RgbaImage};

use super::files::{Bytes, Companions};
use super::mipmaps::{Image, reduced};

/// White in a bump map stands this share of the image's width above black.
const BUMP_HEIGHT: f32 = 0.01;

/// What an image's levels stand for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Content {
    /// In sRGB.
    Color,
    Numbers,
    /// Its alpha, or if that is full everywhere, its grey.
    Opacity,
    /// Heights if it is grey. Otherwise it is a normal map, which exporters name as a bump map too.
    Bumps,
}

/// Larger images are scaled down to this many texels a side, and a model's to this many in all.
const MAX_SIDE: u32 = 2048;
const MAX_TEXELS: u64 = 16 << 20;

/// Decoding more than this would take minutes.
const MAX_TEXELS_DECODED: u64 = 2_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Wrap {
    Repeat,
    Clamp,
    Mirror,
}

impl Wrap {
    pub const ALL: [Self; 3] = [Self::Repeat, Self::Clamp, Self::Mirror];
}

/// Where an image's bytes are.
pub enum Origin {
    /// In a file of the image's name, counted from this folder.
    File(PathBuf),
    Inside(Result<Bytes>),
}

/// The images that a model names. None is read until it is known which are drawn.
#[derive(Default)]
pub struct Images {
    named: Vec<(String, Content, Origin)>,
    numbers: HashMap<(String, Content), usize>,
}

impl Images {
    /// The number of the image called `name`.
    pub fn name(&mut self, name: &str, content: Content, origin: impl FnOnce() -> Origin) -> usize {
        *self.numbers.entry((name.into(), content)).or_insert_with(|| {
            self.named.push((name.into(), content, origin()));
            self.named.len() - 1
        })
    }

    /// Decodes the `wanted` ones, each straight to the size that is kept. One that fails leaves a warning.
    pub fn decode(
        &self,
        wanted: impl Iterator<Item = usize>,
        files: &mut Companions,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<(usize, Image)>> {
        let mut open = |number: usize| {
            let (name, _, origin) = &self.named[number];
            let bytes = match origin {
                Origin::File(folder) => files.read(folder, name)?.into(),
                Origin::Inside(Ok(bytes)) => bytes.clone(),
                Origin::Inside(Err(error)) => return Err(anyhow!("{error:#}")),
            };
            let mut reader = ImageReader::new(Cursor::new(bytes));
            // TGA has no signature, so the name has a say.
            ImageFormat::from_path(name).into_iter().for_each(|format| reader.set_format(format));
            Ok(reader.with_guessed_format()?)
        };
        let mut warn = |number: usize, error: anyhow::Error| {
            warnings.push(format!("the texture {} is left out: {error:#}", self.named[number].0))
        };

        let mut sizes = Vec::new();
        for number in wanted {
            match open(number).and_then(|reader| Ok(reader.into_dimensions()?)) {
                Ok((width, height)) => sizes.push((number, [width, height])),
                Err(error) => warn(number, error),
            }
        }
        let texels = |[width, height]: [u32; 2]| f64::from(width) * f64::from(height);
        let decoded: f64 = sizes.iter().map(|&(_, size)| texels(size)).sum();
        ensure!(
            decoded <= MAX_TEXELS_DECODED as f64,
            "its textures have {decoded:.0} texels, and the limit is 2 billion; scale them down"
        );
        let kept: f64 = sizes.iter().map(|&(_, size)| texels(fitted(size))).sum();

        let mut images = Vec::new();
        for (number, size) in sizes {
            let size = shrunk(fitted(size), (kept / MAX_TEXELS as f64).sqrt());
            match open(number)
                .and_then(|reader| prepared(reader.decode()?, size, self.named[number].1))
            {
                Ok(image) => images.push((number, image)),
                Err(error) => warn(number, error),
            }
        }
        Ok(images)
    }
}

/// The size that an image is kept at, if it is the only one.
pub fn fitted(size: [u32; 2]) -> [u32; 2] {
    shrunk(size, f64::from(size[0].max(size[1])) / f64::from(MAX_SIDE))
}

fn shrunk(size: [u32; 2], by: f64) -> [u32; 2] {
    size.map(|side| ((f64::from(side) / by.max(1.0)) as u32).max(1))
}

fn prepared(image: DynamicImage, size: [u32; 2], content: Content) -> Result<Image> {
    ensure!(image.width() > 0 && image.height() > 0, "it has no pixels");
    let is_srgb = content == Content::Color;
    let mut image = match image {
        _ if size == [image.width(), image.height()] => image.into_rgba8(),
        DynamicImage::ImageRgba8(image) => reduced(&image, size, is_srgb),
        other => reduced(&other, size, is_srgb),
    };
    // JPEG leaves a little colour in grey.
    let is_grey = |&Rgba([r, g, b, _]): &Rgba<u8>| r.abs_diff(b).max(g.abs_diff(b)) <= 24;
    match content {
        Content::Opacity if image.pixels().all(|texel| texel[3] == 255) => {
            image.pixels_mut().for_each(|texel| texel[3] = texel[0])
        }
        Content::Bumps if image.pixels().all(is_grey) => image = normals_of(&image),
        _ => {}
    }
    Ok(Image::new(image, is_srgb))
}

fn normals_of(heights: &RgbaImage) -> RgbaImage {
    let (width, height) = heights.dimensions();
    let at = |x: u32, y: u32| {
        f32::from(heights[(x % width, y % height)][0]) / 255.0 * BUMP_HEIGHT * width as f32
    };
    RgbaImage::from_fn(width, height, |x, y| {
        let normal = [
            (at(x + width - 1, y) - at(x + 1, y)) / 2.0,
            (at(x, y + 1) - at(x, y + height - 1)) / 2.0,
            1.0,
        ];
        let length = normal.iter().map(|part| part * part).sum::<f32>().sqrt();
        let [r, g, b] = normal.map(|part| (127.5 + 127.5 * part / length).round() as u8);
        Rgba([r, g, b, 255])
    })
}
