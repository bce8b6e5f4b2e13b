//! The values and textures that a draw hands its shaders.

use cgmath::{Matrix4, Vector4};

use super::data_texture::DataTexture;
use super::texture::Texture;
use crate::core::{Size, Vec3, narrow};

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
    Vector4<f64> => |value: Vector4<f64>| Self::Float4s(vec![narrow(value)]),
    Vec<[f32; 4]> => Self::Float4s,
    Matrix4<f64> => |value| Self::Matrix(Into::<[[f64; 4]; 4]>::into(value).map(|column| column.map(|part| part as f32))),
    &Texture => |value: &Texture| Self::Texture(value.clone()),
    &DataTexture => |value: &DataTexture| Self::DataTexture(value.clone()),
}

/// Values by name. One that the shader lacks, or that was optimised out, is passed over.
#[derive(Clone, Default)]
pub struct Uniforms(pub(super) Vec<(&'static str, Uniform)>);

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
