//! Textures.

use std::rc::Rc;

use anyhow::{Result, ensure};
use glow::{HasContext, PixelUnpackData};

use super::context::GlContext;
use crate::core::Size;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// Four 32-bit floats a texel.
    Float,
    /// The same, never blended, for a tank's four cells.
    Cells,
    /// Four 16-bit floats, which every device can blend.
    Half,
    /// Four 8-bit levels a texel.
    Bytes,
    /// The same in another order, for `Quirks::bgra_pictures`.
    Bgra,
    Depth,
}

/// Clones share one texture, which is deleted with the last of them.
#[derive(Clone)]
pub struct Texture(Rc<Owned>);

struct Owned {
    context: Rc<GlContext>,
    handle: glow::Texture,
    format: Format,
}

impl Texture {
    pub(crate) fn handle(&self) -> glow::Texture {
        self.0.handle
    }

    pub(super) fn is_float(&self) -> bool {
        matches!(self.0.format, Format::Float | Format::Cells)
    }

    /// A texture with undefined contents.
    pub fn blank(context: &Rc<GlContext>, size: Size, format: Format) -> Result<Self> {
        Self::new(context, size, format, None)
    }

    /// A tank's cells from `texels`, row by row from row 0.
    pub fn from_texels(context: &Rc<GlContext>, size: Size, texels: &[[f32; 4]]) -> Result<Self> {
        assert_eq!(
            texels.len(),
            size[0] as usize * size[1] as usize,
            "GL would read past the slice"
        );
        Self::new(context, size, Format::Cells, Some(bytemuck::cast_slice(texels)))
    }

    fn new(
        context: &Rc<GlContext>,
        size: Size,
        format: Format,
        bytes: Option<&[u8]>,
    ) -> Result<Self> {
        let ([width, height], limit) = (size, context.driver.max_side);
        ensure!(
            width.max(height) <= limit,
            "{width}x{height} is past this driver's limit of {limit} a side; try a smaller size"
        );
        let (stored, layout, number) = match format {
            Format::Float | Format::Cells => (glow::RGBA32F, glow::RGBA, glow::FLOAT),
            Format::Half => (glow::RGBA16F, glow::RGBA, glow::FLOAT),
            Format::Bytes => (glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE),
            Format::Bgra => (glow::RGBA, glow::BGRA, glow::UNSIGNED_BYTE),
            Format::Depth => (glow::DEPTH_COMPONENT32F, glow::DEPTH_COMPONENT, glow::FLOAT),
        };
        let gl = &context.gl;
        let handle = unsafe { gl.create_texture() }.map_err(anyhow::Error::msg)?;
        let texture = Self(Rc::new(Owned { context: context.clone(), handle, format }));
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
            let is_filtered = matches!(format, Format::Bytes | Format::Bgra)
                || format == Format::Float && context.driver.filters_floats;
            let filter = if is_filtered { glow::LINEAR } else { glow::NEAREST };
            for (setting, value) in [
                (glow::TEXTURE_MIN_FILTER, filter),
                (glow::TEXTURE_MAG_FILTER, filter),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
            ] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, setting, value as i32);
            }
        }
        context.check(|| format!("making a {width}x{height} texture"))?;
        Ok(texture)
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        unsafe { self.context.gl.delete_texture(self.handle) }
    }
}

/// Four floats or four bytes.
pub trait Texel: bytemuck::Pod {
    const STORED: u32;
    const NUMBER: u32;
}

impl Texel for [f32; 4] {
    const STORED: u32 = glow::RGBA32F;
    const NUMBER: u32 = glow::FLOAT;
}

impl Texel for [u8; 4] {
    const STORED: u32 = glow::RGBA8;
    const NUMBER: u32 = glow::UNSIGNED_BYTE;
}
