//! One draw, with all the state it needs. Nothing is left over from the draw before, or from egui.

use std::ops::Range;

use anyhow::Result;
use cgmath::Matrix4;
use glow::HasContext;

use super::context::Gpu;
use super::data_texture::DataTexture;
use super::program::Program;
use super::texture::Texture;
use crate::core::{Size, Vec3};

/// Where a draw lands: a target or the window.
#[derive(Clone, Copy)]
pub struct Canvas {
    pub(crate) framebuffer: Option<glow::Framebuffer>,
    pub size: Size,
}

/// Whole pixels, counted as `gl_FragCoord` counts them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub corner: [i32; 2],
    pub size: Size,
}

impl Rect {
    pub fn all(size: Size) -> Self {
        Self { corner: [0, 0], size }
    }

    pub fn area(self) -> u32 {
        self.size[0] * self.size[1]
    }

    pub fn end(self) -> [i32; 2] {
        [0, 1].map(|axis| self.corner[axis] + self.size[axis] as i32)
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let corner = [0, 1].map(|axis| self.corner[axis].max(other.corner[axis]));
        let size = [0, 1]
            .map(|axis| (self.end()[axis].min(other.end()[axis]) - corner[axis]).max(0) as u32);
        (size[0] > 0 && size[1] > 0).then_some(Self { corner, size })
    }

    pub fn rows(size: Size, rows: Range<u32>) -> Self {
        Self { corner: [0, rows.start as i32], size: [size[0], rows.end - rows.start] }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Blend {
    Replace,
    Add,
    /// Takes this share of the new value and the rest of the old.
    Mix(f32),
    /// Mixes by the new value's alpha.
    Over,
}

#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub enum Primitive {
    Triangles = glow::TRIANGLES,
    /// Each vertex makes a triangle with the two before it.
    Strip = glow::TRIANGLE_STRIP,
    /// Squares of the size that the vertex shader gives.
    Points = glow::POINTS,
}

#[derive(Clone)]
pub enum Uniform {
    Int(i32),
    Int2([i32; 2]),
    Float(f32),
    Float2([f32; 2]),
    Float3([f32; 3]),
    /// One `vec4` or an array of them.
    Float4s(Vec<[f32; 4]>),
    Matrix([[f32; 4]; 4]),
    Texture(Texture),
    DataTexture(DataTexture),
}

macro_rules! uniform_from {
    ($($type:ty => $convert:expr,)+) => {
        $(impl From<$type> for Uniform {
            fn from(value: $type) -> Self {
                $convert(value)
            }
        })+
    };
}

uniform_from! {
    i32 => Self::Int,
    bool => |value: bool| Self::Int(value.into()),
    Size => |value: Size| Self::Int2(value.map(|part| part as i32)),
    f64 => |value| Self::Float(value as f32),
    [f64; 2] => |value: [f64; 2]| Self::Float2(value.map(|part| part as f32)),
    [f64; 3] => |value: [f64; 3]| Self::Float3(value.map(|part| part as f32)),
    Vec3 => |value: Vec3| Self::from([value.x, value.y, value.z]),
    Vec<[f32; 4]> => Self::Float4s,
    Matrix4<f64> => |value| Self::Matrix(Into::<[[f64; 4]; 4]>::into(value).map(|column| column.map(|part| part as f32))),
    &Texture => |value: &Texture| Self::Texture(value.clone()),
    &DataTexture => |value: &DataTexture| Self::DataTexture(value.clone()),
}

/// Values by name. One that the shader lacks, or that was optimised out, is passed over.
#[derive(Clone, Default)]
pub struct Uniforms(Vec<(&'static str, Uniform)>);

impl Uniforms {
    pub fn and(mut self, other: &Self) -> Self {
        self.0.extend(other.0.iter().cloned());
        self
    }

    pub fn with(mut self, name: &'static str, value: impl Into<Uniform>) -> Self {
        self.0.push((name, value.into()));
        self
    }
}

#[derive(Clone)]
pub struct Draw<'a> {
    pub program: &'a Program,
    pub uniforms: &'a Uniforms,
    pub canvas: Canvas,
    /// The values of `gl_VertexID`.
    pub vertices: Range<u32>,
    /// The pixels that clip space stretches over.
    pub viewport: Rect,
    /// The pixels that may change.
    pub scissor: Rect,
    pub blend: Blend,
    pub depth_test: bool,
    pub primitive: Primitive,
}

impl<'a> Draw<'a> {
    /// Runs the fragment shader once for each pixel of the canvas; change fields for anything else.
    pub fn new(program: &'a Program, uniforms: &'a Uniforms, canvas: Canvas) -> Self {
        let all = Rect::all(canvas.size);
        Self {
            program,
            uniforms,
            canvas,
            vertices: 0..3,
            viewport: all,
            scissor: all,
            blend: Blend::Replace,
            depth_test: false,
            primitive: Primitive::Triangles,
        }
    }

    pub fn run(&self) -> Result<()> {
        self.in_safe_parts(&mut |part| part.submit())
    }

    pub(crate) fn submit(&self) -> Result<()> {
        let gpu = &self.program.linked.gpu;
        let (gl, Rect { corner: [x, y], size: [width, height] }) = (&gpu.gl, self.viewport);
        gpu.bind(self.canvas, self.scissor);
        let switch =
            |feature, on| unsafe { if on { gl.enable(feature) } else { gl.disable(feature) } };
        switch(glow::DEPTH_TEST, self.depth_test);
        switch(glow::PROGRAM_POINT_SIZE, self.primitive == Primitive::Points);
        switch(glow::BLEND, self.blend != Blend::Replace);
        unsafe {
            gl.viewport(x, y, width as i32, height as i32);
            gl.blend_equation(glow::FUNC_ADD);
            match self.blend {
                Blend::Replace | Blend::Add => gl.blend_func(glow::ONE, glow::ONE),
                Blend::Over => gl.blend_func_separate(
                    glow::SRC_ALPHA,
                    glow::ONE_MINUS_SRC_ALPHA,
                    glow::ZERO,
                    glow::ONE,
                ),
                Blend::Mix(share) => {
                    gl.blend_color(0.0, 0.0, 0.0, share);
                    gl.blend_func(glow::CONSTANT_ALPHA, glow::ONE_MINUS_CONSTANT_ALPHA);
                }
            }
            gl.use_program(Some(self.program.linked.handle));
            self.set_uniforms();
            gl.bind_vertex_array(Some(gpu.no_attributes));
            gl.draw_arrays(
                self.primitive as u32,
                self.vertices.start as i32,
                self.vertices.len() as i32,
            );
        }
        gpu.check(|| {
            format!(
                "drawing with {}; a uniform of it may have another type than raywave sends",
                self.program.name
            )
        })
    }

    /// Runs the draw within each of `scissors`, and counts the fragments that the shader did not discard.
    pub fn run_counted(&self, scissors: &[Rect]) -> Result<u32> {
        let gpu = &self.program.linked.gpu;
        let mut draws = scissors.iter().map(|&scissor| Draw { scissor, ..self.clone() });
        if self.program.user_loops.iter().all(Vec::is_empty) {
            return gpu.count(|| draws.try_for_each(|draw| draw.submit()));
        }
        // Probes count too, and counts cannot be nested.
        let mut total = 0;
        draws.try_for_each(|draw| {
            draw.in_safe_parts(&mut |part| gpu.count(|| part.submit()).map(|count| total += count))
        })?;
        Ok(total)
    }

    fn set_uniforms(&self) {
        let gl = &self.program.linked.gpu.gl;

        for (name, value) in &self.uniforms.0 {
            let Some(place) = self.program.linked.uniforms.get(*name) else { continue };
            let bind = |kind, texture| unsafe {
                let unit = self.program.linked.units.get(*name).copied().unwrap_or_default();
                gl.active_texture(glow::TEXTURE0 + unit);
                gl.bind_texture(kind, Some(texture));
            };
            let place = Some(place);
            unsafe {
                match value {
                    Uniform::Int(value) => gl.uniform_1_i32(place, *value),
                    Uniform::Int2(value) => gl.uniform_2_i32_slice(place, value),
                    Uniform::Float(value) => gl.uniform_1_f32(place, *value),
                    Uniform::Float2(value) => gl.uniform_2_f32_slice(place, value),
                    Uniform::Float3(value) => gl.uniform_3_f32_slice(place, value),
                    Uniform::Float4s(values) if values.is_empty() => {}
                    Uniform::Float4s(values) => {
                        gl.uniform_4_f32_slice(place, values.as_flattened())
                    }
                    Uniform::Matrix(columns) => {
                        gl.uniform_matrix_4_f32_slice(place, false, columns.as_flattened())
                    }
                    Uniform::Texture(texture) => bind(glow::TEXTURE_2D, texture.handle()),
                    Uniform::DataTexture(table) => bind(glow::TEXTURE_BUFFER, table.handle()),
                }
            }
        }
    }
}

impl Gpu {
    /// Sends what is drawn next, by us or by egui, to `rect` of `canvas`.
    pub fn bind(&self, canvas: Canvas, Rect { corner: [x, y], size: [width, height] }: Rect) {
        unsafe {
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, canvas.framebuffer);
            self.gl.enable(glow::SCISSOR_TEST);
            self.gl.scissor(x, y, width as i32, height as i32);
            // On by default, and free to change 8-bit levels.
            self.gl.disable(glow::DITHER);
        }
    }

    /// Counts the fragments that some draws did not discard.
    pub(crate) fn count(&self, draw: impl FnOnce() -> Result<()>) -> Result<u32> {
        let gl = &self.gl;
        unsafe {
            let query = gl.create_query().map_err(anyhow::Error::msg)?;
            gl.begin_query(glow::SAMPLES_PASSED, query);
            let drawn = draw();
            gl.end_query(glow::SAMPLES_PASSED);
            let count = gl.get_query_parameter_u32(query, glow::QUERY_RESULT);
            gl.delete_query(query);
            drawn.map(|()| count)
        }
    }

    pub(crate) fn without_writing(&self, draw: impl FnOnce() -> Result<()>) -> Result<()> {
        let allow = |on| unsafe {
            self.gl.color_mask(on, on, on, on);
            self.gl.depth_mask(on);
        };
        allow(false);
        let drawn = draw();
        allow(true);
        drawn
    }

    /// Sets colours to 0 and depths to the farthest.
    pub fn clear(&self, canvas: Canvas, rect: Rect) {
        self.fill(canvas, rect, [0.0; 3]);
    }

    pub fn fill(&self, canvas: Canvas, rect: Rect, [r, g, b]: [f64; 3]) {
        self.bind(canvas, rect);
        unsafe {
            self.gl.clear_color(r as f32, g as f32, b as f32, 0.0);
            self.gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
    }
}
