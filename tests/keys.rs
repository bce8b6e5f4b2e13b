//! From key presses to commands, on any keyboard layout.

use raywave::app::{BINDINGS, Command};
use raywave::platform::command_for;
use raywave::scene::View;
use winit::keyboard::{Key, KeyCode, ModifiersState, PhysicalKey};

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
