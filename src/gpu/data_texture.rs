//! Long lists for shaders, which read them through `glsl/engine/data.glsl`. A list is a 2D texture
//! filled row by row, or with `Quirks::buffer_textures` a buffer texture.

use std::rc::Rc;

use anyhow::{Result, ensure};
use glow::{HasContext, PixelUnpackData};

use super::context::GlContext;
use super::driver::Driver;
use super::quirks::Quirks;
use super::texture::Texel;

/// Clones share one texture, which is deleted with the last of them.
#[derive(Clone)]
pub struct DataTexture(Rc<Owned>);

struct Owned {
    context: Rc<GlContext>,
    texture: glow::Texture,
    buffer: Option<glow::Buffer>,
    count: usize,
}

/// A row has 2 to this power of texels.
pub fn data_width_bits(driver: &Driver) -> u32 {
    driver.max_side.min(16_384).ilog2()
}

impl DataTexture {
    /// It has no storage until `allocate`.
    pub(super) fn reserve(context: &Rc<GlContext>, quirks: Quirks, count: usize) -> Result<Self> {
        let (gl, driver) = (&context.gl, &context.driver);
        let limit = match quirks.buffer_textures {
            true => driver.max_table as usize,
            false => (driver.max_side as usize) << data_width_bits(driver),
        };
        ensure!(count <= limit, "{count} texels are past this driver's limit of {limit} in a list");
        let texture = unsafe { gl.create_texture() }.map_err(anyhow::Error::msg)?;
        let buffer = quirks.buffer_textures.then(|| unsafe { gl.create_buffer() });
        let buffer = buffer.transpose().map_err(anyhow::Error::msg)?;
        // Some drivers refuse an empty one. llvmpipe compiles a shader anew for a size that is a power of two.
        let count = count.max(3) | 1;
        Ok(Self(Rc::new(Owned { context: context.clone(), texture, buffer, count })))
    }

    pub(super) fn allocate<T: Texel>(&self) -> Result<()> {
        let Owned { context, texture, buffer, count } = &*self.0;
        let (gl, width) = (&context.gl, self.width());
        unsafe {
            gl.bind_texture(self.kind(), Some(*texture));
            if buffer.is_some() {
                gl.bind_buffer(glow::TEXTURE_BUFFER, *buffer);
                let bytes = i32::try_from(count * size_of::<T>())?;
                gl.buffer_data_size(glow::TEXTURE_BUFFER, bytes, glow::STATIC_DRAW);
                gl.tex_buffer(glow::TEXTURE_BUFFER, T::STORED, *buffer);
            } else {
                let [columns, rows] =
                    [width.min(*count), count.div_ceil(width)].map(|side| side as i32);
                let nothing = PixelUnpackData::Slice(None);
                gl.tex_image_2d(
                    glow::TEXTURE_2D,
                    0,
                    T::STORED as i32,
                    columns,
                    rows,
                    0,
                    glow::RGBA,
                    T::NUMBER,
                    nothing,
                );
                for filter in [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER] {
                    gl.tex_parameter_i32(glow::TEXTURE_2D, filter, glow::NEAREST as i32);
                }
            }
        }
        context.check(|| format!("making a list of {count} texels"))
    }

    pub(super) fn write<T: Texel>(&self, mut first: usize, mut texels: &[T]) -> Result<()> {
        let (Owned { context, texture, buffer, .. }, width) = (&*self.0, self.width());
        let gl = &context.gl;
        unsafe {
            if buffer.is_some() {
                gl.bind_buffer(glow::TEXTURE_BUFFER, *buffer);
                let offset = (first * size_of::<T>()) as i32;
                gl.buffer_sub_data_u8_slice(
                    glow::TEXTURE_BUFFER,
                    offset,
                    bytemuck::cast_slice(texels),
                );
            } else {
                gl.bind_texture(glow::TEXTURE_2D, Some(*texture));
                while !texels.is_empty() {
                    let (row, rest) = texels.split_at(texels.len().min(width - first % width));
                    let [x, y, length] =
                        [first % width, first / width, row.len()].map(|n| n as i32);
                    let data = PixelUnpackData::Slice(Some(bytemuck::cast_slice(row)));
                    gl.tex_sub_image_2d(
                        glow::TEXTURE_2D,
                        0,
                        x,
                        y,
                        length,
                        1,
                        glow::RGBA,
                        T::NUMBER,
                        data,
                    );
                    (first, texels) = (first + row.len(), rest);
                }
            }
        }
        context.check(|| "filling a list".into())
    }

    fn width(&self) -> usize {
        1 << data_width_bits(&self.0.context.driver)
    }

    pub(super) fn kind(&self) -> u32 {
        if self.0.buffer.is_some() { glow::TEXTURE_BUFFER } else { glow::TEXTURE_2D }
    }

    pub(super) fn handle(&self) -> glow::Texture {
        self.0.texture
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        unsafe {
            self.context.gl.delete_texture(self.texture);
            self.buffer.into_iter().for_each(|buffer| self.context.gl.delete_buffer(buffer));
        }
    }
}
