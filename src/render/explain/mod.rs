//! Why a pixel has its value. Every number is read from the shader that drew it, so an explanation
//! stays true when that shader is edited.

mod explanation;
mod lines;
mod microfacets;
mod pixel;
mod records;
mod replay;
pub mod report;
mod shading;
mod texture;

pub use explanation::{Detail, Explanation};
pub use lines::{
    Line, Section, color_line, figures, fixed, number_line, numbers_line, section, vector_line,
};
pub use microfacets::Microfacets;
pub use pixel::{explain, explain_inspected};
pub use records::{Records, Triple};
pub use replay::{ROW, replay_pixel, replay_uniforms};
pub use shading::{LightTerm, LightingTerms, Terms, beyond_rounding};
pub use texture::TextureLookup;
