//! The keys: one table, which both dispatch and the help read.

use winit::keyboard::{Key, KeyCode, ModifiersState, PhysicalKey};

use super::command::{Command, Purpose};
use crate::scene::View;

pub struct Binding {
    /// Named as the help prints them. `Ctrl` is Cmd on macOS.
    pub keys: &'static [&'static str],
    pub does: &'static str,
    pub command: Command,
}

const fn bind(keys: &'static [&'static str], does: &'static str, command: Command) -> Binding {
    Binding { keys, does, command }
}

pub static BINDINGS: &[Binding] = &[
    bind(&["1"], "Phong", Command::Show(View::Phong)),
    bind(&["2"], "Ray tracer", Command::Show(View::Trace)),
    bind(&["3"], "Waves", Command::Show(View::Wave)),
    bind(&["4"], "Pool", Command::Show(View::Pool)),
    bind(&["["], "Previous preset", Command::Browse(-1)),
    bind(&["]"], "Next preset", Command::Browse(1)),
    bind(&["PageDown", "Right"], "Next slide; starts a lecture", Command::Turn(1)),
    bind(&["PageUp", "Left"], "Previous slide", Command::Turn(-1)),
    bind(&["T"], "Same scene, other view", Command::Twin),
    bind(&["Space"], "Pause", Command::Pause),
    bind(&["N"], "One step, or the next path", Command::Step),
    bind(&["R"], "Reset", Command::Reset),
    bind(&["I"], "Inspector", Command::Cycle("inspect.show")),
    bind(&["U"], "Unfold the ray tree", Command::Unfold),
    bind(&["M"], "Magnifier", Command::Cycle("inspect.magnifier")),
    bind(&["O"], "Outside view", Command::Cycle("outside.show")),
    bind(&["A"], "Add the terms in turn", Command::NextTerm),
    bind(&["V"], "Channel", Command::Cycle("show.channel")),
    bind(&["W"], "Wireframe", Command::Cycle("show.wireframe")),
    bind(&["C"], "Compare A and B", Command::NextComparison),
    bind(&["K"], "Next level of the BVH", Command::NextBoxes),
    bind(&["J"], "Whitted or path tracing", Command::Cycle("trace.method")),
    bind(&["G"], "Shading", Command::Cycle("phong.shading")),
    bind(&["L"], "Lighting model", Command::Cycle("phong.model")),
    bind(&["E"], "Edges of the tank", Command::Cycle("wave.edges")),
    bind(&["D"], "Display of the tank", Command::Cycle("wave.view")),
    bind(&["Delete", "Backspace"], "Delete the selected thing", Command::Delete),
    bind(&["X"], "Mend all mistakes", Command::MendMistakes),
    bind(&["H", "F1", "?"], "Help", Command::Help),
    bind(&["P"], "Panel", Command::Panel),
    bind(&["Z"], "Projector mode", Command::Projector),
    bind(&["F", "F11", "F5"], "Full screen", Command::FullScreen),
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

/// What a key press asks for: by what the key types, or failing that by where it lies.
pub fn command_for(logical: &Key, physical: PhysicalKey, held: ModifiersState) -> Option<Command> {
    let (control, other) = if cfg!(target_os = "macos") {
        (held.super_key(), held.control_key())
    } else {
        (held.control_key(), held.super_key() || held.alt_key())
    };
    let prefix = match (control, held.shift_key()) {
        _ if other => return None,
        (true, true) => "Ctrl+Shift+",
        (true, false) => "Ctrl+",
        (false, _) => "",
    };
    let typed = match logical {
        Key::Character(text) => text.to_uppercase(),
        Key::Named(name) => format!("{name:?}").replace("Arrow", ""),
        _ => String::new(),
    };
    let find = |name: &str| {
        BINDINGS.iter().find(|binding| binding.keys.contains(&&*format!("{prefix}{name}")))
    };
    find(&typed)
        .or_else(|| find(&by_place(physical, &typed)?))
        .map(|binding| binding.command.clone())
}

/// What this key types on a US keyboard, where that is a fair guess at what was meant.
fn by_place(physical: PhysicalKey, typed: &str) -> Option<String> {
    let PhysicalKey::Code(code) = physical else { return None };
    let name = format!("{code:?}");
    match code {
        // A Latin letter means itself: Ctrl+A on a French keyboard lies on Ctrl+Q, and must not quit.
        _ if typed.len() == 1 && typed.chars().all(|c| c.is_ascii_alphabetic()) => None,
        KeyCode::BracketLeft => Some("[".into()),
        KeyCode::BracketRight => Some("]".into()),
        _ if name.starts_with("Digit") => Some(name["Digit".len()..].into()),
        _ if typed.is_ascii() => None,
        KeyCode::Period => Some(".".into()),
        _ => name.strip_prefix("Key").map(String::from),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(typed: &str, place: KeyCode, held: ModifiersState) -> Option<Command> {
        command_for(&Key::Character(typed.into()), PhysicalKey::Code(place), held)
    }

    const NONE: ModifiersState = ModifiersState::empty();
    const CONTROL: ModifiersState =
        if cfg!(target_os = "macos") { ModifiersState::SUPER } else { ModifiersState::CONTROL };

    #[test]
    fn keys_work_on_french_russian_and_dvorak_layouts() {
        assert_eq!(press("é", KeyCode::Digit2, NONE), Some(Command::Show(View::Trace)));
        assert_eq!(press("&", KeyCode::Digit1, NONE), Some(Command::Show(View::Phong)));
        assert_eq!(press("z", KeyCode::KeyW, CONTROL), Some(Command::Undo));
        assert_eq!(press("ы", KeyCode::KeyS, CONTROL), Some(Command::Save));
        assert_eq!(press("ъ", KeyCode::BracketRight, NONE), Some(Command::Browse(1)));
        assert_eq!(press("P", KeyCode::KeyR, NONE), Some(Command::Panel));
    }

    #[test]
    fn a_key_that_only_lies_where_q_does_never_quits() {
        assert_eq!(press("a", KeyCode::KeyQ, CONTROL), None);
        assert_eq!(press("'", KeyCode::KeyQ, CONTROL), None);
    }

    #[test]
    fn no_key_is_bound_twice() {
        let keys: Vec<_> = BINDINGS.iter().flat_map(|binding| binding.keys).collect();
        assert_eq!(keys.iter().collect::<std::collections::HashSet<_>>().len(), keys.len());
    }
}
