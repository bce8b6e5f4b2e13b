//! The Phong view: a rasteriser with a depth buffer.

mod explanation;
mod lobe;
mod rasteriser;
mod tessellation;

pub use explanation::{Corner, Fragment};
pub use rasteriser::Rasteriser;
pub use tessellation::triangles;
