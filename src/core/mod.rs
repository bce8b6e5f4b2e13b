//! Geometry, colour, pacing and text, and what raywave asks of the system that it runs on.

mod bvh;
pub mod color;
mod fit;
mod pacing;
mod pinhole;
mod pose;
mod samples;
mod text;
mod triangle;
mod vector;

pub use bvh::{Bvh, Node};
pub use fit::Fit;
pub use pacing::{BatchSize, DraftResolution, FrameBudget, FrameTimes, MAX_WORK_A_PIXEL};
pub use pinhole::Pinhole;
pub use pose::{Pose, clip, distance, straightened};
pub use samples::sample_offsets;
pub use text::{fold, nearest, short};
pub use triangle::Triangle;
pub use vector::{MAX_SIDE, Rgb, Size, Vec3, box_faces, tangent_away_from};
