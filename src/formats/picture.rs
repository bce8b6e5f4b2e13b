//! 8-bit pictures, and PNG files.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use png::{ColorType, Transformations};

use crate::scene::MAX_SIDE;

/// RGBA pixels in row order, from the top left.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.size[0] + x) as usize]
    }

    /// Reads a PNG of any colour type. Sixteen-bit levels are cut to eight.
    pub fn read(path: &Path) -> Result<Self> {
        Self::decode(path).with_context(|| super::cannot("read", path))
    }

    fn decode(path: &Path) -> Result<Self> {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
        decoder
            .set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        let mut reader = decoder.read_info().context("it is not a PNG file")?;
        let size: [u32; 2] = reader.info().size().into();
        ensure!(
            size.iter().all(|&side| side <= MAX_SIDE),
            "{}x{} is past the limit of {MAX_SIDE} a side",
            size[0],
            size[1]
        );
        let mut bytes = vec![0; reader.output_buffer_size().context("it is too large")?];
        let frame = reader.next_frame(&mut bytes).context("it is damaged or cut short")?;
        let rgba = |pixel: &[u8]| match *pixel {
            [r, g, b, a] => [r, g, b, a],
            [r, g, b] => [r, g, b, 255],
            [grey, a] => [grey, grey, grey, a],
            _ => [pixel[0], pixel[0], pixel[0], 255],
        };
        let pixels: Vec<_> =
            bytes[..frame.buffer_size()].chunks(frame.color_type.samples()).map(rgba).collect();
        Ok(Self { size: [frame.width, frame.height], pixels })
    }

    pub(super) fn rgb(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect()
    }

    /// Writes an opaque PNG.
    pub fn write(&self, path: &Path) -> Result<()> {
        super::write_atomically(path, |file| {
            let mut encoder = png::Encoder::new(file, self.size[0], self.size[1]);
            encoder.set_color(ColorType::Rgb);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(&self.rgb())?;
            Ok(writer.finish()?)
        })
    }
}
