//! An image with its ever smaller copies.

use std::sync::LazyLock;

use image::{GenericImageView, Rgba, RgbaImage};

use crate::core::{Size, color};

/// Rows count from the top. Each level has half the sides of the one before, rounded down, until it is one texel.
pub struct Image {
    pub levels: Vec<RgbaImage>,
}

impl Image {
    pub fn new(finest: RgbaImage, is_srgb: bool) -> Self {
        let halved = |level: &RgbaImage| {
            let size = [level.width(), level.height()];
            (size != [1, 1]).then(|| reduced(level, size.map(|side| (side / 2).max(1)), is_srgb))
        };
        Self { levels: std::iter::successors(Some(finest), halved).collect() }
    }

    pub fn size(&self) -> Size {
        self.levels[0].dimensions().into()
    }

    /// Of the finest level.
    pub fn texels(&self) -> usize {
        self.levels[0].len() / 4
    }
}

/// Two images are the same only if they are one reading of a file.
impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Image({:?})", self.size())
    }
}

/// Each texel is the mean of those that it covers. For a colour, that is the mean of their light.
pub fn reduced(
    image: &impl GenericImageView<Pixel = Rgba<u8>>,
    [width, height]: Size,
    is_srgb: bool,
) -> RgbaImage {
    const STEPS: usize = 65_535;
    static LIGHT: LazyLock<[u32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|level| {
            (STEPS as f64 * color::decode(level as f64 / 255.0)).round() as u32
        })
    });
    static LEVEL: LazyLock<Vec<u8>> = LazyLock::new(|| {
        (0..=STEPS).map(|step| color::level(step as f64 / STEPS as f64)).collect()
    });
    let (light, level) = (&*LIGHT, &*LEVEL);
    // For each new texel, the old ones under it and how much of each, counted in `new` parts of an old one.
    let spans = |new: u32, old: u32| {
        let (new, old) = (u64::from(new), u64::from(old));
        Vec::from_iter((0..new).map(|index| {
            let (from, to) = (index * old, (index + 1) * old);
            let overlap = |under: u64| to.min((under + 1) * new) - from.max(under * new);
            Vec::from_iter(
                (from / new..to.div_ceil(new)).map(|under| (under as u32, overlap(under))),
            )
        }))
    };
    let (columns, rows) = (spans(width, image.width()), spans(height, image.height()));
    let is_encoded = [is_srgb, is_srgb, is_srgb, false];
    RgbaImage::from_fn(width, height, |x, y| {
        let (columns, rows, mut sums) = (&columns[x as usize], &rows[y as usize], [0u64; 4]);
        for &(row, down) in rows {
            for &(column, across) in columns {
                let Rgba(texel) = image.get_pixel(column, row);
                for part in 0..4 {
                    let value = texel[part];
                    sums[part] += down
                        * across
                        * u64::from(if is_encoded[part] {
                            light[usize::from(value)]
                        } else {
                            value.into()
                        });
                }
            }
        }
        let share = 1.0 / (f64::from(image.width()) * f64::from(image.height()));
        Rgba(std::array::from_fn(|part| {
            let mean = (sums[part] as f64 * share + 0.5) as usize;
            if is_encoded[part] { level[mean] } else { mean as u8 }
        }))
    })
}
