//! Everything that keys, buttons and the mouse can ask for.

use std::path::PathBuf;

use super::placing::Addition;
use super::tools::Tool;
use crate::scene::{Edit, ItemId, Key, StepWords, View, WaterDrop};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Show(View),
    /// The same scene in the other view.
    SwitchView,
    /// So many presets on, or back.
    Browse(isize),
    /// So many slides of a lesson on, or back.
    Turn(isize),
    /// To this slide of the lesson, counted from 0.
    GoTo(usize),
    /// Opens the lesson editor, or closes it.
    WriteLesson,
    Lesson(LessonEdit),
    Open(PathBuf),
    /// A built-in lecture, at a step counted from 1.
    OpenAt(&'static str, usize),
    /// A file that was being read in the background is ready.
    Loaded,
    /// Something in a watched folder was saved.
    FilesChanged,
    /// Changes that belong with the drag or scroll under way, for undo.
    Edit(Vec<Edit>),
    /// Flips a switch of the scene, or moves a choice on to its next word.
    Cycle(Key),
    NextTerm,
    NextComparison,
    /// The next level of the BVH.
    NextBoxes,
    /// One more bounce of the inspected ray tree.
    Unfold,
    ClearMistakes,
    AddDrop(WaterDrop),
    /// Pulls the left end of a string (0) or its right end (1) to a height.
    HoldEnd(usize, f64),
    Take(Tool),
    Snap,
    Add(Addition),
    AddModel(PathBuf),
    AddTexture(PathBuf),
    Select(Option<ItemId>),
    /// These three act on the selected item.
    Delete,
    Duplicate,
    Frame,
    /// Shows one setting on the picture, by its key, or no longer.
    Pin(Option<String>),
    /// Writes the instruments' readings as CSV files.
    Export,
    /// Writes the first probe as a WAV file. A page plays it too.
    Listen,
    Undo,
    Redo,
    Pause,
    Step,
    Reset,
    Screenshot,
    Record,
    Projector,
    Save,
    SaveAs(PathBuf),
    /// Opens a dialog, or closes it if it is open.
    Toggle(Dialog),
    /// Opens the scene at this place among those whose edits were never saved.
    Recover(usize),
    /// Asks which file to open or save.
    Ask(Purpose),
    /// The system's file dialog closed with no file; `shown` is false if it never appeared.
    NoAnswer {
        purpose: Purpose,
        shown: bool,
    },
    /// This is offered only in a web page.
    CopyLink,
    Exercise(&'static str),
    /// Starts the exercise that shows again, with the numbers for this name.
    Seed(String),
    /// Marks the work on the exercise that shows.
    Check,
    Checked(Verdict),
    DismissHint,
    CloseNotice,
    Panel,
    FullScreen,
    Blank,
    Escape,
    Quit,
}

/// What the lesson editor does. All but the first two act on the step in hand.
#[derive(Clone, Debug, PartialEq)]
pub enum LessonEdit {
    New,
    Title(String),
    /// After it, with the scene that shows.
    AddStep,
    /// Gives it the scene that shows.
    KeepScene,
    Words(StepWords),
    /// One place on, or back.
    Move(isize),
    Remove,
    Preview,
}

/// What can stand over the whole window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialog {
    Gallery,
    /// The gallery, at its page of recent files and unsaved edits.
    OwnWork,
    Search,
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Open,
    Save,
    AddModel,
    AddTexture,
}

impl Purpose {
    pub fn with(self, path: PathBuf) -> Command {
        match self {
            Self::Open => Command::Open(path),
            Self::Save => Command::SaveAs(path),
            Self::AddModel => Command::AddModel(path),
            Self::AddTexture => Command::AddTexture(path),
        }
    }
}

/// What a student's own check has found.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Pending,
    Done { is_failure: bool, points: String, message: String },
}
