//! Textures that can be drawn into and read back.

use std::rc::Rc;

use anyhow::{Result, ensure};
use glow::{HasContext, PixelPackData};

use super::context::GlContext;
use super::rect::Rect;
use super::texture::{Format, Texel, Texture};
use crate::core::{Rgb, Size, narrow};
use crate::io::Picture;

/// Clones share one framebuffer, which is deleted with the last of them.
#[derive(Clone)]
pub struct Framebuffer {
    owned: Rc<Owned>,
    pub size: Size,
}

struct Owned {
    context: Rc<GlContext>,
    /// `None` for the window's.
    handle: Option<glow::Framebuffer>,
    /// Fragment output i goes to `layers[i]`. A depth buffer comes last.
    layers: Vec<Texture>,
}

impl Framebuffer {
    /// One with a cleared texture for each format.
    pub fn new(context: &Rc<GlContext>, size: Size, formats: &[Format]) -> Result<Self> {
        let layers = formats.iter().map(|&format| Texture::blank(context, size, format));
        let target = Self::over(context, size, layers.collect::<Result<_>>()?, formats)?;
        target.clear_now(Rect::all(size), Some([0.0; 3]));
        context.check(|| format!("making a {}x{} framebuffer", size[0], size[1]))?;
        Ok(target)
    }

    pub(super) fn of_window(context: &Rc<GlContext>, size: Size) -> Self {
        Self {
            owned: Owned { context: context.clone(), handle: None, layers: Vec::new() }.into(),
            size,
        }
    }

    /// Another way in to the first few layers, for draws that leave the rest alone.
    pub fn first_layers(&self, count: usize) -> Result<Self> {
        Self::over(
            &self.owned.context,
            self.size,
            self.layers()[..count].to_vec(),
            &vec![Format::Float; count],
        )
    }

    fn over(
        context: &Rc<GlContext>,
        size: Size,
        layers: Vec<Texture>,
        formats: &[Format],
    ) -> Result<Self> {
        let gl = &context.gl;
        let handle = Some(unsafe { gl.create_framebuffer() }.map_err(anyhow::Error::msg)?);
        let target =
            Self { owned: Owned { context: context.clone(), handle, layers }.into(), size };
        let mut outputs = Vec::new();
        let complete = unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, handle);
            for (layer, &format) in target.layers().iter().zip(formats) {
                let mut slot = glow::DEPTH_ATTACHMENT;
                if format != Format::Depth {
                    slot = glow::COLOR_ATTACHMENT0 + outputs.len() as u32;
                    outputs.push(slot);
                }
                gl.framebuffer_texture_2d(
                    glow::FRAMEBUFFER,
                    slot,
                    glow::TEXTURE_2D,
                    Some(layer.handle()),
                    0,
                );
            }
            gl.draw_buffers(&outputs);
            if outputs.is_empty() {
                // OpenGL 3.3 takes a framebuffer of depths alone as complete only then.
                gl.read_buffer(glow::NONE);
            }
            gl.check_framebuffer_status(glow::FRAMEBUFFER) == glow::FRAMEBUFFER_COMPLETE
        };
        ensure!(
            complete,
            "the driver cannot draw into a {}x{} picture; try a smaller size",
            size[0],
            size[1]
        );
        Ok(target)
    }

    pub fn layers(&self) -> &[Texture] {
        &self.owned.layers
    }

    pub fn texture(&self) -> &Texture {
        &self.layers()[0]
    }

    /// Sends what is drawn next, by us or by egui, to `rect`.
    pub fn bind(&self, Rect { corner: [x, y], size: [width, height] }: Rect) {
        let gl = &self.owned.context.gl;
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, self.owned.handle);
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(x, y, width as i32, height as i32);
            // On by default, and free to change 8-bit levels.
            gl.disable(glow::DITHER);
        }
    }

    /// Sets depths to the farthest, and colours if one is given.
    pub fn clear_now(&self, rect: Rect, color: Option<Rgb>) {
        let (gl, [r, g, b]) = (&self.owned.context.gl, narrow(color.unwrap_or_default()));
        self.bind(rect);
        unsafe {
            gl.clear_color(r, g, b, 0.0);
            gl.clear(glow::DEPTH_BUFFER_BIT | color.map_or(0, |_| glow::COLOR_BUFFER_BIT));
        }
    }

    /// Copies the first layer's `rect` to the same place in `texture`.
    pub(super) fn copy_now(&self, rect: Rect, texture: &Texture) {
        let (gl, Rect { corner: [x, y], size: [width, height] }) = (&self.owned.context.gl, rect);
        self.bind(rect);
        unsafe {
            gl.bind_texture(glow::TEXTURE_2D, Some(texture.handle()));
            gl.copy_tex_sub_image_2d(glow::TEXTURE_2D, 0, x, y, x, y, width as i32, height as i32);
        }
    }

    /// From the lowest row number up. This blocks until all that has been submitted is drawn.
    pub(super) fn read_now<T: Texel>(&self, layer: u32, rect: Rect) -> Result<Vec<T>> {
        let (context, Rect { corner: [x, y], size: [width, height] }) = (&self.owned.context, rect);
        let mut texels = vec![T::zeroed(); width as usize * height as usize];
        let data = PixelPackData::Slice(Some(bytemuck::cast_slice_mut(&mut texels)));
        self.bind(rect);
        unsafe {
            if self.owned.handle.is_some() {
                context.gl.read_buffer(glow::COLOR_ATTACHMENT0 + layer);
            }
            context.gl.read_pixels(x, y, width as i32, height as i32, glow::RGBA, T::NUMBER, data);
        }
        context.ensure_alive()?;
        context.check(|| "reading a picture back".into())?;
        Ok(texels)
    }

    /// A block of a displayed picture, whose row 0 is the bottom. Its corner and the result count from the top.
    pub fn read_picture_now(&self, [x, y]: [u32; 2], size: Size) -> Result<Picture> {
        let texels = self
            .read_now(0, Rect { corner: [x as i32, (self.size[1] - y - size[1]) as i32], size })?;
        Ok(Picture {
            size,
            pixels: texels.chunks(size[0] as usize).rev().flatten().copied().collect(),
        })
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        self.handle
            .into_iter()
            .for_each(|handle| unsafe { self.context.gl.delete_framebuffer(handle) });
    }
}
