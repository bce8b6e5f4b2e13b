//! The wave view: the simulation, its pictures and its instruments.

mod explanation;
mod low_pass;
pub mod measure;
mod report;
mod surface_view;
mod tank;

pub use explanation::CellStep;
pub use low_pass::least_draft_share;
pub use measure::{
    Experiment, Finding, IntensityProfile, Table, TheoryCheck, grid_warning, last_cycles, peaks,
    signal,
};
pub use report::describe_step;
pub use surface_view::SurfaceView;
pub use tank::{HeightField, Instruments, MAX_RECORDED_STEPS, SavedTank, Tank};
