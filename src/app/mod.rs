//! Open scenes, commands, undo, lessons and autosave. No winit, egui, GL or clock.

mod autosave;
mod bindings;
mod command;
mod execute;
mod files;
mod lecture;
mod lecture_controls;
mod link;
mod loading;
mod open_scene;
mod request;
pub mod save_paths;
mod state;
mod study;
mod tools;
mod view_state;

pub use autosave::{Autosave, Unsaved, resume};
pub use bindings::{BINDINGS, Binding};
pub use command::{Command, Purpose};
pub use link::Link;
pub use loading::{LoadedScene, Waker};
pub use open_scene::OpenScene;
pub use request::{RenderRequest, Request};
pub use state::{AppState, FilePrompt, Notice, ONE_GESTURE, Page, Start};
pub use study::{clear_mistakes, comparisons, lighting_terms, show_terms, views_of};
pub use tools::{DragMode, TOOLS};
