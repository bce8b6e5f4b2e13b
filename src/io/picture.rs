//! 8-bit pictures, and PNG files.

use std::io::{BufReader, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use png::text_metadata::ITXtChunk;
use png::{ColorType, Transformations};

use super::input::open;
use super::output::write_atomically;
use super::paths::cannot;
use crate::core::MAX_SIDE;

/// The keyword of the text chunk that holds a scene, and the most that it may hold.
const PAYLOAD: &str = "raywave";
const MAX_PAYLOAD_BYTES: usize = 512 << 20;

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
        Self::decode(path).with_context(|| cannot("read", path))
    }

    fn decode(path: &Path) -> Result<Self> {
        let mut decoder = png::Decoder::new(BufReader::new(open(path)?));
        decoder
            .set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        decoder.set_ignore_text_chunk(true);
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

    /// This picture, another of its size, and where they differ, enlarged and side by side.
    pub fn beside_difference(&self, other: &Self) -> Self {
        let [width, height] = self.size;
        let zoom = (400 / width).max(1);
        let difference = self.differences(other).picture(2.0);
        let pixel =
            |x: u32, y: u32| [self, other, &difference][(x / width) as usize].at(x % width, y);
        let size = [3 * width * zoom, height * zoom];
        let pixels =
            (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| pixel(x / zoom, y / zoom)));
        Self { size, pixels: pixels.collect() }
    }

    pub(crate) fn rgb(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect()
    }

    /// The text that [`Self::write_with`] put in a PNG, if there is one.
    pub fn read_payload(path: &Path) -> Result<Option<String>> {
        let read = || {
            let limits = png::Limits { bytes: 2 * MAX_PAYLOAD_BYTES };
            let decoder = png::Decoder::new_with_limits(BufReader::new(open(path)?), limits);
            let mut reader = decoder.read_info().context("it is not a PNG file, or is damaged")?;
            // Programs that shrink PNGs may move the text behind the pixels.
            reader.finish().context("it is damaged or cut short")?;
            let chunk = reader.info().utf8_text.iter().find(|chunk| chunk.keyword == PAYLOAD);
            let Some(mut chunk) = chunk.cloned() else { return Ok(None) };
            drop(reader);
            chunk
                .decompress_text_with_limit(MAX_PAYLOAD_BYTES)
                .context("its scene is damaged, or past the limit of 512 MiB")?;
            anyhow::Ok(Some(chunk.get_text()?))
        };
        read().with_context(|| cannot("read", path))
    }

    /// Writes an opaque PNG that carries nothing, for a picture that is not of a scene.
    pub fn write(&self, path: &Path) -> Result<()> {
        write_atomically(path, |file| self.encode(file, None))
    }

    pub fn write_with(&self, path: &Path, payload: &str) -> Result<()> {
        write_atomically(path, |file| self.encode(file, Some(payload)))
    }

    pub fn encode(&self, file: &mut dyn Write, payload: Option<&str>) -> Result<()> {
        let mut encoder = png::Encoder::new(file, self.size[0], self.size[1]);
        encoder.set_color(ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        if let Some(payload) = payload {
            ensure!(
                payload.len() <= MAX_PAYLOAD_BYTES,
                "its arrays and water are past the 512 MiB that a PNG may carry; write an .npy, or use a smaller grid"
            );
            let mut chunk = ITXtChunk::new(PAYLOAD, payload);
            chunk.compressed = true;
            writer.write_text_chunk(&chunk)?;
        }
        writer.write_image_data(&self.rgb())?;
        Ok(writer.finish()?)
    }
}
