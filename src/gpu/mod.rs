//! The GL layer: contexts, programs, textures, draws and fences. It holds all of raywave's `unsafe`.
//!
//! Every call into GL is sound for one reason: a context is made current when it is wrapped, a thread
//! has at most one, it cannot leave its thread, and each GL object holds an `Rc` to it. So the
//! context is current for every call, and outlives everything made in it.
#![allow(unsafe_code)]

#[cfg(target_family = "wasm")]
mod canvas;
mod context;
mod data_texture;
mod draw;
mod driver;
mod float_blend;
mod framebuffer;
mod glsl;
#[cfg(not(target_family = "wasm"))]
mod glutin_context;
#[cfg(not(target_family = "wasm"))]
mod headless;
mod interface_image;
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
#[cfg(not(target_family = "wasm"))]
mod window;

#[cfg(target_family = "wasm")]
pub use canvas::GlWindow;
pub use context::CONTEXT_LOST;
pub use data_texture::DataTexture;
pub use draw::{Blend, Draw, Primitive};
pub use driver::Driver;
pub use framebuffer::Framebuffer;
pub use glsl::{
    EndlessLoop, Environment, Files, Migration, ProgramKey, ShaderSource, Shaders,
    built_in_shaders, built_in_text, current_name, es, fingerprint, functions, in_use,
    is_built_in_record, is_known_shader, is_shader, is_unedited, nearest_shader, nesting,
    preprocess, rightful_name, tokens, without_comments,
};
#[cfg(not(target_family = "wasm"))]
pub use glutin_context::{INSTALL_ADVICE, exit_at_once};
pub use interface_image::{InterfaceFrame, InterfaceImage};
pub use program::Program;
pub use program_cache::ProgramCache;
pub use queue::{Gpu, Occlusion};
pub use quirks::{QUICK_COMPILES, Quirks, refuse_if_broken};
pub use rect::Rect;
pub use solid::solid;
pub use texture::{Format, Texture};
pub use uniforms::{Uniform, Uniforms};
pub use waiting::Waiting;
#[cfg(not(target_family = "wasm"))]
pub use window::GlWindow;
