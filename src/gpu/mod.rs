//! The GL layer: contexts, programs, textures, draws and fences. It holds all of raywave's `unsafe`.
//!
//! Every call into GL is sound for one reason: a context is made current when it is wrapped, a thread
//! has at most one, it cannot leave its thread, and each GL object holds an `Rc` to it. So the
//! context is current for every call, and outlives everything made in it.
#![allow(unsafe_code)]

mod context;
mod data_texture;
mod draw;
mod framebuffer;
mod glsl;
mod headless;
mod program;
mod solid;
mod texture;
mod window;

pub use context::{CONTEXT_LOST, Gpu, INSTALL_ADVICE};
pub use data_texture::DataTexture;
pub use draw::{Blend, Canvas, Draw, Primitive, Rect, Uniforms};
pub use framebuffer::Framebuffer;
pub use glsl::{
    EndlessLoop, Files, ProgramKey, Shaders, Source, functions, in_use, nesting, tokens,
    without_comments,
};
pub use program::{Program, Programs};
pub use solid::solid;
pub use texture::{Format, Texture};
pub use window::GlWindow;
