//! A model's textures.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use image::{DynamicImage, ImageFormat, ImageReader};

use super::files::{Bytes, Companions};

/// sRGB levels, from the top left.
pub type Image = image::RgbaImage;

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
    named: Vec<(String, Origin)>,
    numbers: HashMap<String, usize>,
}

impl Images {
    /// The number of the image called `name`.
    pub fn name(&mut self, name: &str, origin: impl FnOnce() -> Origin) -> usize {
        *self.numbers.entry(name.into()).or_insert_with(|| {
            self.named.push((name.into(), origin()));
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
            let (name, origin) = &self.named[number];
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
        let fitted =
            |size: [u32; 2]| shrunk(size, f64::from(size[0].max(size[1])) / f64::from(MAX_SIDE));
        let kept: f64 = sizes.iter().map(|&(_, size)| texels(fitted(size))).sum();

        let mut images = Vec::new();
        for (number, size) in sizes {
            let stages = [fitted(size), shrunk(fitted(size), (kept / MAX_TEXELS as f64).sqrt())];
            match open(number).and_then(|reader| resized(reader.decode()?, stages)) {
                Ok(image) => images.push((number, image)),
                Err(error) => warn(number, error),
            }
        }
        Ok(images)
    }
}

fn shrunk(size: [u32; 2], by: f64) -> [u32; 2] {
    size.map(|side| ((f64::from(side) / by.max(1.0)) as u32).max(1))
}

fn resized(mut image: DynamicImage, stages: [[u32; 2]; 2]) -> Result<Image> {
    ensure!(image.width() > 0 && image.height() > 0, "it has no pixels");
    for [width, height] in stages {
        if [width, height] != [image.width(), image.height()] {
            image = image.thumbnail_exact(width, height);
        }
    }
    Ok(image.into_rgba8())
}
