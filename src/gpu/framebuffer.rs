//! Textures that can be drawn into and read back.

use std::rc::Rc;

use anyhow::{Result, ensure};
use glow::{HasContext, PixelPackData};

use super::context::Gpu;
use super::data_texture::Texel;
use super::draw::{Canvas, Rect};
use super::texture::{Format, Texture};
use crate::core::Size;
use crate::io::{Array, Picture};

pub struct Framebuffer {
    gpu: Rc<Gpu>,
    framebuffer: glow::Framebuffer,
    /// Fragment output i goes to `layers[i]`. A depth buffer comes last.
    pub layers: Vec<Texture>,
    pub size: Size,
}

impl Framebuffer {
    /// A target with one cleared texture for each format.
    pub fn new(gpu: &Rc<Gpu>, size: Size, formats: &[Format]) -> Result<Self> {
        let layers = formats
            .iter()
            .map(|&format| Texture::blank(gpu, size, format))
            .collect::<Result<_>>()?;
        let target = Self::over(gpu, size, layers, formats)?;
        target.clear();
        gpu.check(|| format!("making a {}x{} target", size[0], size[1]))?;
        Ok(target)
    }

    /// Another way in to the first few layers, for draws that leave the rest alone.
    pub fn first_layers(&self, count: usize) -> Result<Self> {
        Self::over(&self.gpu, self.size, self.layers[..count].to_vec(), &vec![Format::Float; count])
    }

    fn over(gpu: &Rc<Gpu>, size: Size, layers: Vec<Texture>, formats: &[Format]) -> Result<Self> {
        let gl = &gpu.gl;
        let framebuffer = unsafe { gl.create_framebuffer() }.map_err(anyhow::Error::msg)?;
        let target = Self { gpu: gpu.clone(), framebuffer, layers, size };
        let mut outputs = Vec::new();
        let complete = unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            for (layer, &format) in target.layers.iter().zip(formats) {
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

    pub fn clear(&self) {
        self.gpu.clear(self.canvas(), Rect::all(self.size));
    }

    pub fn fill(&self, color: [f64; 3]) {
        self.gpu.fill(self.canvas(), Rect::all(self.size), color);
    }

    pub fn texture(&self) -> &Texture {
        &self.layers[0]
    }

    pub fn canvas(&self) -> Canvas {
        Canvas { framebuffer: Some(self.framebuffer), size: self.size }
    }

    /// The first layer's texels within `rect`, from the lowest row number up.
    pub fn read_floats(&self, rect: Rect) -> Result<Vec<[f32; 4]>> {
        self.gpu.read(self.canvas(), rect)
    }

    /// All of any one layer.
    pub fn read_layer(&self, layer: usize) -> Result<Vec<[f32; 4]>> {
        let choose = |layer: usize| {
            self.gpu.bind(self.canvas(), Rect::all(self.size));
            unsafe { self.gpu.gl.read_buffer(glow::COLOR_ATTACHMENT0 + layer as u32) }
        };
        choose(layer);
        let texels = self.read_floats(Rect::all(self.size));
        choose(0);
        texels
    }
}

impl Gpu {
    /// A block of a developed canvas, whose row 0 is the bottom. Its corner and the result count from the top.
    pub fn read_picture(&self, canvas: Canvas, [x, y]: [u32; 2], size: Size) -> Result<Picture> {
        let texels = self.read(
            canvas,
            Rect { corner: [x as i32, (canvas.size[1] - y - size[1]) as i32], size },
        )?;
        Ok(Picture {
            size,
            pixels: texels.chunks(size[0] as usize).rev().flatten().copied().collect(),
        })
    }

    /// The same for a canvas of floats, as RGB.
    pub fn read_array(&self, canvas: Canvas) -> Result<Array> {
        let [columns, rows] = canvas.size.map(|side| side as usize);
        let texels: Vec<[f32; 4]> = self.read(canvas, Rect::all(canvas.size))?;
        let values = texels.chunks(columns).rev().flatten().flat_map(|&[r, g, b, _]| [r, g, b]);
        Ok(Array::new(vec![rows, columns, 3], values.collect()))
    }

    fn read<T: Texel>(&self, canvas: Canvas, rect: Rect) -> Result<Vec<T>> {
        let Rect { corner: [x, y], size: [width, height] } = rect;
        let mut texels = vec![T::zeroed(); width as usize * height as usize];
        self.bind(canvas, rect);
        let data = PixelPackData::Slice(Some(bytemuck::cast_slice_mut(&mut texels)));
        unsafe {
            self.gl.read_pixels(x, y, width as i32, height as i32, glow::RGBA, T::NUMBER, data)
        };
        self.ensure_alive()?;
        self.check(|| "reading a picture back".into())?;
        Ok(texels)
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        unsafe { self.gpu.gl.delete_framebuffer(self.framebuffer) }
    }
}
