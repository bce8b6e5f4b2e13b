//! Compares two PNG or two NPY files, pixel by pixel.

use std::path::Path;

use anyhow::{Result, bail};

use super::array::Array;
use super::paths::extension;
use super::picture::Picture;

pub enum Comparison {
    /// The two sizes, as text.
    OtherSize(String, String),
    Compared(Differences),
}

pub struct Differences {
    /// Each pixel's largest difference in any channel, shaped (rows, columns). Where either file
    /// has a NaN, so does this.
    pub by_pixel: Array<f64>,
}

pub fn compare(a: &Path, b: &Path) -> Result<Comparison> {
    match (extension(a).as_deref(), extension(b).as_deref()) {
        (Some("png"), Some("png")) => {
            let (a, b) = (Picture::read(a)?, Picture::read(b)?);
            let size = |picture: &Picture| format!("{}x{}", picture.size[0], picture.size[1]);
            if a.size != b.size {
                return Ok(Comparison::OtherSize(size(&a), size(&b)));
            }
            Ok(Comparison::Compared(a.differences(&b)))
        }
        (Some("npy"), Some("npy")) => {
            let (a, b) = (Array::<f64>::read(a)?, Array::<f64>::read(b)?);
            if a.shape() != b.shape() {
                return Ok(Comparison::OtherSize(a.shape_text(), b.shape_text()));
            }
            let (columns, channels) = match a.shape() {
                [_, columns, channels @ ..] => (*columns, channels.iter().product()),
                _ => (a.values().len(), 1),
            };
            Ok(Comparison::Compared(differences(
                columns.max(1),
                channels.max(1),
                a.values(),
                b.values(),
            )))
        }
        _ => bail!(
            "compare takes two .png files or two .npy files, not {} and {}",
            a.display(),
            b.display()
        ),
    }
}

fn differences<T: Copy + Into<f64>>(
    columns: usize,
    channels: usize,
    a: &[T],
    b: &[T],
) -> Differences {
    let largest = |(a, b): (&[T], &[T])| {
        let apart = |(&a, &b): (&T, &T)| {
            if a.into() == b.into() { 0.0 } else { (a.into() - b.into()).abs() }
        };
        // `total_cmp` puts a positive NaN above every number.
        a.iter().zip(b).map(apart).max_by(f64::total_cmp).unwrap_or(0.0)
    };
    let values: Vec<f64> = a.chunks(channels).zip(b.chunks(channels)).map(largest).collect();
    Differences { by_pixel: Array::new(vec![values.len() / columns, columns], values) }
}

impl Picture {
    pub(crate) fn differences(&self, other: &Self) -> Differences {
        differences(
            self.size[0] as usize,
            4,
            self.pixels.as_flattened(),
            other.pixels.as_flattened(),
        )
    }
}

impl Differences {
    pub fn count_past(&self, tolerance: f64) -> usize {
        self.by_pixel.values().iter().filter(|&&apart| apart > tolerance).count()
    }

    pub fn count_nan(&self) -> usize {
        self.by_pixel.values().iter().filter(|apart| apart.is_nan()).count()
    }

    /// The largest difference, and the X,Y of the first pixel that has it.
    pub fn worst(&self) -> Option<(f64, [usize; 2])> {
        let columns = self.by_pixel.shape()[1];
        let (index, &apart) =
            self.by_pixel.values().iter().enumerate().rev().max_by(|a, b| a.1.total_cmp(b.1))?;
        Some((apart, [index % columns, index / columns]))
    }

    /// Black where equal, grey within the tolerance, red to yellow past it, and magenta for NaN.
    pub fn picture(&self, tolerance: f64) -> Picture {
        let values = self.by_pixel.values();
        let worst = values.iter().copied().fold(0.0, f64::max);
        let color = |&apart: &f64| match apart {
            _ if apart.is_nan() => [255, 0, 255, 255],
            _ if apart > tolerance => [255, (apart / worst * 255.0) as u8, 0, 255],
            0.0 => [0, 0, 0, 255],
            _ => [64, 64, 64, 255],
        };
        let shape = self.by_pixel.shape();
        Picture {
            size: [shape[1] as u32, shape[0] as u32],
            pixels: values.iter().map(color).collect(),
        }
    }
}
