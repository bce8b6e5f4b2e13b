//! The GL layer: contexts, programs, textures, draws and fences. It holds all of raywave's `unsafe`.
//!
//! Every call into GL is sound for one reason: a context is made current when it is wrapped, a thread
//! has at most one, it cannot leave its thread, and each GL object holds an `Rc` to it. So the
//! context is current for every call, and outlives everything made in it.
#![allow(unsafe_code)]

mod context;
mod data_texture;
mod draw;
mod driver;
mod framebuffer;
mod glsl;
mod headless;
mod loop_probe;
mod program;
mod program_cache;
mod queue;
mod quirks;
mod rect;
mod solid;
mod sync;
mod texture;
mod uniforms;
mod waiting;
mod window;

pub use context::{CONTEXT_LOST, INSTALL_ADVICE};
pub use data_texture::DataTexture;
pub use draw::{Blend, Draw, Primitive};
pub use driver::Driver;
pub use framebuffer::Framebuffer;
pub use glsl::{
    EndlessLoop, Environment, Files, Migration, ProgramKey, ShaderSource, Shaders,
    built_in_shaders, built_in_text, current_name, fingerprint, functions, in_use,
    is_built_in_record, is_known_shader, is_shader, is_unedited, nearest_shader, nesting,
    preprocess, rightful_name, tokens, without_comments,
};
pub use program::Program;
pub use program_cache::ProgramCache;
pub use queue::{Gpu, Occlusion};
pub use quirks::{Quirks, refuse_if_broken};
pub use rect::Rect;
pub use solid::solid;
pub use texture::{Format, Texture};
pub use uniforms::{Uniform, Uniforms};
pub use waiting::Waiting;
pub use window::GlWindow;
