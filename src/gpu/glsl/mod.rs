//! From shader files to the text that a driver compiles. No GL here.

mod built_in;
pub mod es;
mod exact_maths;
mod expansion;
mod include;
pub mod loop_guard;
mod preprocess;
mod program_key;
mod records;
pub mod shaders;
mod source;
mod tokens;
mod uniforms_as_varyings;

pub use built_in::{
    Migration, built_in_shaders, built_in_text, current_name, fingerprint, is_known_shader,
    is_shader, is_unedited, nearest_shader, rightful_name,
};
pub use expansion::functions;
pub use loop_guard::{EndlessLoop, MAX_TURNS, ShaderStage};
pub use preprocess::preprocess;
pub use program_key::{Environment, FULL_SCREEN, ProgramKey};
pub use records::is_built_in_record;
pub use shaders::{Files, Shaders, check_replaced_names, in_use};
pub use source::ShaderSource;
pub use tokens::{nesting, tokens, without_comments};
pub use uniforms_as_varyings::{GIVEN, UniformsAsVaryings};
