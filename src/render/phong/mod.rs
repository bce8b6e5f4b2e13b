//! The Phong view: a rasteriser with a depth buffer.

mod explanation;
mod geometry;
mod lobe;
mod pieces;
mod rasteriser;
mod replay;
mod report;
mod shadow_maps;
mod stage_report;
mod stages;
mod view;

pub use explanation::Fragment;
pub use report::describe_fragment;
pub use stages::{Coverage, ShadowTest, VertexPath};
pub use view::PhongView;
