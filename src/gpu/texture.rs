//! Textures.

use std::rc::Rc;

use anyhow::{Result, ensure};
use glow::{HasContext, PixelUnpackData};

use super::context::Gpu;
use crate::core::Size;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// Four 32-bit floats a texel.
    Float,
    /// The same, never blended, for a tank's four cells.
    Cells,
    /// Four 8-bit levels a texel.
    Bytes,
    /// The same in the order that windows have, which llvmpipe can draw to one far faster.
    Screen,
    Depth,
}

/// Clones share one texture, which is deleted with the last of them.
#[derive(Clone)]
pub struct Texture(Rc<Owned>);

struct Owned {
    gpu: Rc<Gpu>,
    handle: glow::Texture,
}

impl Texture {
    pub(crate) fn handle(&self) -> glow::Texture {
        self.0.handle
    }

    /// A texture with undefined contents.
    pub fn blank(gpu: &Rc<Gpu>, size: Size, format: Format) -> Result<Self> {
        Self::new(gpu, size, format, None)
    }

    /// A tank's cells from `texels`, row by row from row 0.
    pub fn from_texels(gpu: &Rc<Gpu>, size: Size, texels: &[[f32; 4]]) -> Result<Self> {
        assert_eq!(
            texels.len(),
            size[0] as usize * size[1] as usize,
            "GL would read past the slice"
        );
        Self::new(gpu, size, Format::Cells, Some(bytemuck::cast_slice(texels)))
    }

    fn new(gpu: &Rc<Gpu>, size: Size, format: Format, bytes: Option<&[u8]>) -> Result<Self> {
        let ([width, height], limit) = (size, gpu.driver.max_side);
        ensure!(
            width.max(height) <= limit,
            "{width}x{height} is past this driver's limit of {limit} a side; try a smaller size"
        );
        let (stored, layout, number) = match format {
            Format::Float | Format::Cells => (glow::RGBA32F, glow::RGBA, glow::FLOAT),
            Format::Bytes => (glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE),
            Format::Screen => (glow::RGBA, glow::BGRA, glow::UNSIGNED_BYTE),
            Format::Depth => (glow::DEPTH_COMPONENT32F, glow::DEPTH_COMPONENT, glow::FLOAT),
        };
        let gl = &gpu.gl;
        let handle = unsafe { gl.create_texture() }.map_err(anyhow::Error::msg)?;
        let texture = Self(Rc::new(Owned { gpu: gpu.clone(), handle }));
        unsafe {
            gl.bind_texture(glow::TEXTURE_2D, Some(handle));
            let data = PixelUnpackData::Slice(bytes);
            gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                stored as i32,
                width as i32,
                height as i32,
                0,
                layout,
                number,
                data,
            );
            let filter = if format == Format::Cells { glow::NEAREST } else { glow::LINEAR };
            for (setting, value) in [
                (glow::TEXTURE_MIN_FILTER, filter),
                (glow::TEXTURE_MAG_FILTER, filter),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
            ] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, setting, value as i32);
            }
        }
        gpu.check(|| format!("making a {width}x{height} texture"))?;
        Ok(texture)
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        unsafe { self.gpu.gl.delete_texture(self.handle) }
    }
}
