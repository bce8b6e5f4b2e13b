//! From winit's key presses to commands.

use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use crate::app::{BINDINGS, Command};
use crate::core::IN_BROWSER;

/// Whether a key goes to egui. A control that Tab has reached takes only the keys that work it, so that it
/// swallows no others, and a clicker turns the slides even while text is typed.
pub fn is_for_controls(key: &Key, ctx: &egui::Context) -> bool {
    use NamedKey::*;
    match key {
        Key::Named(PageUp | PageDown) => false,
        Key::Named(Tab) => true,
        Key::Named(Space | Enter | Escape | ArrowLeft | ArrowRight | ArrowUp | ArrowDown) => {
            ctx.memory(|memory| memory.focused()).is_some()
        }
        _ => ctx.text_edit_focused(),
    }
}

/// What a key press asks for: by what the key types, or failing that by where it lies.
pub fn command_for(logical: &Key, physical: PhysicalKey, held: ModifiersState) -> Option<Command> {
    let (control, other) = if cfg!(target_os = "macos") {
        (held.super_key(), held.control_key())
    } else if IN_BROWSER {
        (held.control_key() || held.super_key(), held.alt_key())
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
