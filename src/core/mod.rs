//! Geometry, colour, pacing and text, and what raywave asks of the system that it runs on.

mod bvh;
pub mod color;
mod expression;
mod fit;
mod host;
mod layout;
pub mod noise;
mod pacing;
mod pinhole;
mod pose;
mod samples;
pub mod sky;
mod task;
pub mod tex;
mod text;
mod triangle;
mod units;
mod vector;
mod wide_bvh;

pub use bvh::Bvh;
pub use expression::Expression;
pub use fit::Fit;
pub use host::{Host, HostPath, IN_BROWSER, Lock, Metadata, NewFile, ReadSeek, host};
pub(crate) use layout::packed;
pub use layout::{Packed, narrow, texels_of};
pub use pacing::{
    BatchSize, DraftResolution, FrameBudget, FrameTimes, MAX_WORK_A_PIXEL, StepClock,
};
pub use pinhole::{ClipPlanes, Pinhole};
pub use pose::{Pose, clip, distance, encloses, straightened};
pub use samples::sample_offsets;
pub use task::{in_background, poll_until, yield_now};
pub use text::{fold, matches_words, nearest, round_step, rounded, short, snapped};
pub use triangle::{Attributes, Corner, Triangle};
pub use units::{is_unit, measured_in};
pub use vector::{
    MAX_SIDE, Rgb, Size, Vec3, box_faces, linear_part, tangent_away_from, transformed,
};
pub use wide_bvh::WideNode;
