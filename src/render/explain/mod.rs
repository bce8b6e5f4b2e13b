//! Why a pixel has its value. Every number is read from the shader that drew it, so an explanation
//! stays true when that shader is edited.

mod pixel;
pub mod report;
mod shading;

pub use pixel::{
    Detail, Explanation, Triple, explain, explain_inspected, grid_of, inspected, inspected_pixel,
    place_at, place_in_picture,
};
pub use report::{Line, figures, fixed};
pub use shading::{LightingTerms, Terms, beyond_rounding};
