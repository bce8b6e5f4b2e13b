//! Long lists for shaders, which read them as a `samplerBuffer`.

use std::rc::Rc;

use anyhow::{Result, ensure};
use glow::HasContext;

use super::context::Gpu;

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

/// Clones share one table, which is deleted with the last of them.
#[derive(Clone)]
pub struct DataTexture(Rc<Owned>);

struct Owned {
    gpu: Rc<Gpu>,
    buffer: glow::Buffer,
    texture: glow::Texture,
}

impl DataTexture {
    pub fn new<T: Texel>(gpu: &Rc<Gpu>, texels: &[T]) -> Result<Self> {
        let (gl, count, limit) = (&gpu.gl, texels.len(), gpu.driver.max_table);
        ensure!(
            count <= limit as usize,
            "{count} entries are past this driver's limit of {limit} a table"
        );
        let buffer = unsafe { gl.create_buffer() }.map_err(anyhow::Error::msg)?;
        let texture = unsafe { gl.create_texture() }.map_err(anyhow::Error::msg)?;
        let table = Self(Rc::new(Owned { gpu: gpu.clone(), buffer, texture }));
        // Some drivers refuse a buffer with nothing in it.
        let blank = [T::zeroed()];
        let bytes = bytemuck::cast_slice(if texels.is_empty() { &blank } else { texels });
        unsafe {
            gl.bind_buffer(glow::TEXTURE_BUFFER, Some(buffer));
            gl.buffer_data_u8_slice(glow::TEXTURE_BUFFER, bytes, glow::STATIC_DRAW);
            gl.bind_texture(glow::TEXTURE_BUFFER, Some(texture));
            gl.tex_buffer(glow::TEXTURE_BUFFER, T::STORED, Some(buffer));
        }
        gpu.check(|| format!("filling a table of {count} entries"))?;
        Ok(table)
    }

    pub(crate) fn handle(&self) -> glow::Texture {
        self.0.texture
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        unsafe {
            self.gpu.gl.delete_texture(self.texture);
            self.gpu.gl.delete_buffer(self.buffer);
        }
    }
}
