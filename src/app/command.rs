//! Everything that keys, buttons and the mouse can ask for.

use std::path::PathBuf;

use super::tools::Tool;
use crate::scene::{Edit, ItemId, Key, View, WaterDrop};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Show(View),
    /// The same scene in the other view.
    SwitchView,
    /// So many presets on, or back.
    Browse(isize),
    /// So many slides of a lesson on, or back.
    Turn(isize),
    Open(PathBuf),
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
    /// Picks up a tool, which the next press on the water uses.
    Take(Tool),
    Select(Option<ItemId>),
    /// Removes the selected item.
    Delete,
    /// Writes the instruments' readings as CSV files.
    Export,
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
    /// Shows or hides the scenes whose edits were never saved.
    ListUnsaved,
    /// Opens the one at this place in that list.
    Recover(usize),
    /// Asks which file to open or save.
    Ask(Purpose),
    /// The system's file dialog closed with no file; `shown` is false if it never appeared.
    NoAnswer {
        purpose: Purpose,
        shown: bool,
    },
    /// These two are offered only in a web page.
    CopyLink,
    Exercise(&'static str),
    Help,
    Panel,
    FullScreen,
    Blank,
    Escape,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Open,
    Save,
}

impl Purpose {
    pub fn with(self, path: PathBuf) -> Command {
        match self {
            Self::Open => Command::Open(path),
            Self::Save => Command::SaveAs(path),
        }
    }
}
