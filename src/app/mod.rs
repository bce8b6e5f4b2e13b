//! Open scenes, commands, undo, lessons and autosave. No winit, egui, GL or clock.

mod autosave;
mod bindings;
mod command;
mod execute;
mod files;
mod lecture;
mod loading;
pub mod save_paths;
mod state;
mod step_clock;
mod study;
mod tools;
mod view_state;

pub use autosave::{Autosave, Unsaved, resume};
pub use bindings::{BINDINGS, Binding};
pub use command::{Command, Purpose};
pub use loading::{LoadedScene, Waker};
pub use state::{AppState, Notice, Question};
pub use step_clock::Clock;
pub use study::{clear_mistakes, comparisons, lighting_terms, show_terms, views_of};
pub use tools::{DragMode, TOOLS};
pub use view_state::OpenScene;
