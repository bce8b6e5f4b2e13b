//! The keys: one table, which dispatch, the menu, the search, the tooltips and the help all read.

use std::sync::LazyLock;

use super::command::{Command, Dialog, Purpose};
use super::tools::Tool;
use crate::core::IN_BROWSER;
use crate::scene::{View, key};

pub struct Binding {
    /// Named as the help prints them. `Ctrl` is Cmd on macOS.
    pub keys: &'static [&'static str],
    pub does: &'static str,
    pub command: Command,
    pub task: Task,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Find,
    Build,
    Study,
    Render,
    Water,
    Present,
    File,
}

impl Task {
    pub const ALL: [(Self, &str); 7] = [
        (Self::Find, "Find a scene"),
        (Self::Build, "Build a scene"),
        (Self::Study, "Study the picture"),
        (Self::Render, "Change how it is drawn"),
        (Self::Water, "Run the water"),
        (Self::Present, "Give a lecture"),
        (Self::File, "Open and save"),
    ];

    pub fn bindings(self) -> impl Iterator<Item = &'static Binding> {
        BINDINGS.iter().filter(move |binding| binding.task == self)
    }
}

impl Binding {
    pub fn of(command: &Command) -> Option<&'static Self> {
        BINDINGS.iter().find(|binding| binding.command == *command)
    }

    /// Its first so many keys, as this system names them.
    pub fn key_names(&self, count: usize) -> String {
        let control = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
        self.keys[..count.min(self.keys.len())].join("  ").replace("Ctrl", control)
    }
}

pub static BINDINGS: LazyLock<Vec<Binding>> = LazyLock::new(|| {
    let mut bindings = Vec::new();
    let mut bind = |task, keys, does, command| bindings.push(Binding { keys, does, command, task });
    bind(Task::Find, &["0"][..], "Gallery", Command::Toggle(Dialog::Gallery));
    bind(Task::Find, &["/"], "Search", Command::Toggle(Dialog::Search));
    bind(Task::Find, &["1"], "Phong", Command::Show(View::Phong));
    bind(Task::Find, &["2"], "Ray tracer", Command::Show(View::Trace));
    bind(Task::Find, &["3"], "Waves", Command::Show(View::Wave));
    bind(Task::Find, &["4"], "Pool", Command::Show(View::Pool));
    bind(Task::Find, &["["], "Previous preset", Command::Browse(-1));
    bind(Task::Find, &["]"], "Next preset", Command::Browse(1));
    bind(Task::Find, &["T"], "Same scene, other view", Command::SwitchView);
    bind(Task::Find, &["H", "F1", "?"], "Help", Command::Toggle(Dialog::Help));
    bind(Task::Build, &["6"], "Move tool", Command::Take(Tool::Move));
    bind(Task::Build, &["7"], "Turn tool", Command::Take(Tool::Turn));
    bind(Task::Build, &["8"], "Scale tool", Command::Take(Tool::Scale));
    bind(Task::Build, &["9"], "Snapping", Command::Snap);
    bind(Task::Build, &["Y"], "Frame the selection", Command::Frame);
    bind(Task::Build, &["Ctrl+D"], "Duplicate the selection", Command::Duplicate);
    bind(Task::Build, &["Delete", "Backspace"], "Delete the selection", Command::Delete);
    bind(Task::Build, &["Ctrl+Z"], "Undo", Command::Undo);
    bind(Task::Build, &["Ctrl+Y", "Ctrl+Shift+Z"], "Redo", Command::Redo);
    bind(Task::Study, &["5"], "Inspect tool", Command::Take(Tool::Inspect));
    bind(Task::Study, &["I"], "Inspector", Command::Cycle(key!(inspect.show).cast()));
    bind(Task::Study, &["U"], "Next bounce, or pipeline stage", Command::Unfold);
    bind(Task::Study, &["M"], "Magnifier", Command::Cycle(key!(inspect.magnifier).cast()));
    bind(Task::Study, &["O"], "Outside view", Command::Cycle(key!(outside.show).cast()));
    bind(Task::Study, &["A"], "Add the terms in turn", Command::NextTerm);
    bind(Task::Study, &["C"], "Compare A and B", Command::NextComparison);
    bind(Task::Study, &["K"], "Next level of the BVH", Command::NextBoxes);
    bind(Task::Render, &["G"], "Shading", Command::Cycle(key!(phong.shading).cast()));
    bind(Task::Render, &["L"], "Lighting model", Command::Cycle(key!(phong.model).cast()));
    bind(
        Task::Render,
        &["J"],
        "Whitted or path tracing",
        Command::Cycle(key!(trace.method).cast()),
    );
    bind(Task::Render, &["V"], "Channel", Command::Cycle(key!(show.channel).cast()));
    bind(Task::Render, &["W"], "Wireframe", Command::Cycle(key!(show.wireframe).cast()));
    bind(Task::Render, &["X"], "Mend all mistakes", Command::ClearMistakes);
    bind(Task::Water, &["Q"], "Touch tool", Command::Take(Tool::Touch));
    bind(Task::Water, &["Space"], "Pause or play", Command::Pause);
    bind(Task::Water, &["N"], "One step, or the next path", Command::Step);
    bind(Task::Water, &["R"], "Reset", Command::Reset);
    bind(Task::Water, &["E"], "Edges of the tank", Command::Cycle(key!(wave.edges).cast()));
    bind(Task::Water, &[","], "The first probe's sound, as WAV", Command::Listen);
    bind(Task::Water, &["D"], "Display of the tank", Command::Cycle(key!(wave.view).cast()));
    bind(Task::Present, &["PageDown", "Right"], "Next slide; starts a lecture", Command::Turn(1));
    bind(Task::Present, &["PageUp", "Left"], "Previous slide", Command::Turn(-1));
    bind(Task::Present, &["Ctrl+E"], "Write a lesson", Command::WriteLesson);
    bind(Task::Present, &["P"], "Panel", Command::Panel);
    bind(Task::Present, &["Z"], "Projector mode", Command::Projector);
    bind(
        Task::Present,
        if IN_BROWSER { &["F"] } else { &["F", "F11", "F5"] },
        "Full screen",
        Command::FullScreen,
    );
    bind(Task::Present, &["B", "."], "Blank the screen", Command::Blank);
    bind(Task::Present, &["Escape"], "Close an overlay", Command::Escape);
    bind(Task::File, &["Ctrl+O"], "Open", Command::Ask(Purpose::Open));
    bind(Task::File, &["Ctrl+S"], "Save", Command::Save);
    bind(Task::File, &["Ctrl+Shift+S"], "Save as", Command::Ask(Purpose::Save));
    bind(
        Task::File,
        &["Ctrl+Shift+O"],
        "Recent and unsaved work",
        Command::Toggle(Dialog::OwnWork),
    );
    bind(Task::File, &["S"], "Screenshot", Command::Screenshot);
    // A browser keeps these keys for itself.
    if IN_BROWSER {
        bind(Task::File, &[], "Copy link", Command::CopyLink);
    } else {
        bind(Task::File, &["Ctrl+R"], "Record a video", Command::Record);
        bind(Task::File, &["Ctrl+Q"], "Quit", Command::Quit);
    }
    bindings
});
