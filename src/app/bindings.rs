//! The keys: one table, which both dispatch and the help read.

use std::sync::LazyLock;

use super::command::{Command, Purpose};
use crate::core::IN_BROWSER;
use crate::scene::{View, key};

pub struct Binding {
    /// Named as the help prints them. `Ctrl` is Cmd on macOS.
    pub keys: &'static [&'static str],
    pub does: &'static str,
    pub command: Command,
}

fn bind(keys: &'static [&'static str], does: &'static str, command: Command) -> Binding {
    Binding { keys, does, command }
}

pub static BINDINGS: LazyLock<Vec<Binding>> = LazyLock::new(|| {
    let mut bindings = vec![
        bind(&["1"], "Phong", Command::Show(View::Phong)),
        bind(&["2"], "Ray tracer", Command::Show(View::Trace)),
        bind(&["3"], "Waves", Command::Show(View::Wave)),
        bind(&["4"], "Pool", Command::Show(View::Pool)),
        bind(&["["], "Previous preset", Command::Browse(-1)),
        bind(&["]"], "Next preset", Command::Browse(1)),
        bind(&["PageDown", "Right"], "Next slide; starts a lecture", Command::Turn(1)),
        bind(&["PageUp", "Left"], "Previous slide", Command::Turn(-1)),
        bind(&["T"], "Same scene, other view", Command::SwitchView),
        bind(&["Space"], "Pause", Command::Pause),
        bind(&["N"], "One step, or the next path", Command::Step),
        bind(&["R"], "Reset", Command::Reset),
        bind(&["I"], "Inspector", Command::Cycle(key!(inspect.show).cast())),
        bind(&["U"], "Unfold the ray tree", Command::Unfold),
        bind(&["M"], "Magnifier", Command::Cycle(key!(inspect.magnifier).cast())),
        bind(&["O"], "Outside view", Command::Cycle(key!(outside.show).cast())),
        bind(&["A"], "Add the terms in turn", Command::NextTerm),
        bind(&["V"], "Channel", Command::Cycle(key!(show.channel).cast())),
        bind(&["W"], "Wireframe", Command::Cycle(key!(show.wireframe).cast())),
        bind(&["C"], "Compare A and B", Command::NextComparison),
        bind(&["K"], "Next level of the BVH", Command::NextBoxes),
        bind(&["J"], "Whitted or path tracing", Command::Cycle(key!(trace.method).cast())),
        bind(&["G"], "Shading", Command::Cycle(key!(phong.shading).cast())),
        bind(&["L"], "Lighting model", Command::Cycle(key!(phong.model).cast())),
        bind(&["E"], "Edges of the tank", Command::Cycle(key!(wave.edges).cast())),
        bind(&["D"], "Display of the tank", Command::Cycle(key!(wave.view).cast())),
        bind(&["Delete", "Backspace"], "Delete the selection", Command::Delete),
        bind(&["X"], "Mend all mistakes", Command::ClearMistakes),
        bind(&["H", "F1", "?"], "Help", Command::Help),
        bind(&["P"], "Panel", Command::Panel),
        bind(&["Z"], "Projector mode", Command::Projector),
        bind(
            if IN_BROWSER { &["F"] } else { &["F", "F11", "F5"] },
            "Full screen",
            Command::FullScreen,
        ),
        bind(&["B", "."], "Blank the screen", Command::Blank),
        bind(&["Escape"], "Close an overlay", Command::Escape),
        bind(&["S"], "Screenshot", Command::Screenshot),
        bind(&["Ctrl+R"], "Record a video", Command::Record),
        bind(&["Ctrl+S"], "Save", Command::Save),
        bind(&["Ctrl+Shift+S"], "Save as", Command::Ask(Purpose::Save)),
        bind(&["Ctrl+O"], "Open", Command::Ask(Purpose::Open)),
        bind(&["Ctrl+Shift+O"], "Recover unsaved edits", Command::ListUnsaved),
        bind(&["Ctrl+Z"], "Undo", Command::Undo),
        bind(&["Ctrl+Y", "Ctrl+Shift+Z"], "Redo", Command::Redo),
        bind(&["Ctrl+Q"], "Quit", Command::Quit),
    ];
    // A browser keeps these keys for itself.
    bindings.retain(|binding| {
        !IN_BROWSER || !matches!(binding.command, Command::Record | Command::Quit)
    });
    bindings
});
