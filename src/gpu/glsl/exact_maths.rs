//! For marking: has a user's code call the functions of `exact_maths.glsl`, so that a mark depends
//! on the formula and not on the driver.

use super::tokens::{tokens, with_insertions};

pub const FUNCTIONS: &str = include_str!("exact_maths.glsl");

/// A constant may call only GLSL's own functions, so those and all outside a function keep them.
pub fn calling_them(code: &str) -> String {
    let (mut depth, mut is_constant, mut insertions) = (0, false, Vec::new());
    let all: Vec<_> = tokens(code).collect();
    for pair in all.windows(2) {
        match (pair[0].1, pair[1].1) {
            ("{", _) => (depth, is_constant) = (depth + 1, false),
            ("}", _) => depth -= 1,
            (";", _) => is_constant = false,
            ("const", _) => is_constant = true,
            ("asin" | "acos" | "atan" | "pow", "(") if depth > 0 && !is_constant => {
                insertions.push((pair[0].0, "raywave_"))
            }
            _ => {}
        }
    }
    with_insertions(code, insertions)
}
