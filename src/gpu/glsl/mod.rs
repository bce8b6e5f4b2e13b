//! From shader files to the text that a driver compiles. No GL here.

mod exact_maths;
mod expansion;
mod include;
pub mod loop_guard;
pub mod shaders;
mod source;
mod tokens;
mod uniforms_as_varyings;

pub use expansion::functions;
pub use loop_guard::EndlessLoop;
pub use shaders::{Files, Shaders, in_use};
pub use source::{BUILT_IN_RECORDS, ProgramKey, Source};
pub use tokens::{nesting, tokens, without_comments};
pub use uniforms_as_varyings::{GIVEN, UniformsAsVaryings};
