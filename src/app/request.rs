//! What the app asks of the renderer and of the window system. It never waits for either.

use std::path::PathBuf;
use std::rc::Rc;

use super::command::Purpose;
use crate::render::Table;
use crate::scene::{Document, Snapshot, View, WaterDrop};

pub enum Request {
    Render(View, RenderRequest),
    AskForFile(Purpose),
    ToggleFullScreen,
    /// Hands files that have just been saved to the user, in a web page.
    Download(Vec<PathBuf>),
    CopyLink,
    Exercise(&'static str),
    Seed(String),
    Check,
    /// Each folder, and whether its subfolders too.
    Watch(Vec<(PathBuf, bool)>),
}

pub enum RenderRequest {
    /// Running water carries on, unless it must start again or `restart` says so.
    Show {
        document: Rc<Document>,
        restart: bool,
    },
    /// The moment that a PNG shows.
    Restore {
        snapshot: Box<Snapshot>,
        document: Rc<Document>,
    },
    CopyWaterFrom(View),
    AddDrop(WaterDrop),
    HoldEnd(usize, f64),
    Step,
    ReloadShaders,
    /// It is taken once the picture is finished.
    Screenshot(PathBuf),
    /// A table as CSV, or with none the first probe as sound.
    Export(Option<Table>, PathBuf),
}
