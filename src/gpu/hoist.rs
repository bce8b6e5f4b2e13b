//! Reads a shader's uniforms once, before its `main`.
//!
//! Within a loop or an `if`, Mesa 22's llvmpipe fetches a uniform anew for each of eight pixels,
//! which was half of all the ray tracer's work. So `uniform float x;` is compiled as a plain global
//! `x`, filled from a uniform `x_given`. No result changes, and the shader files stay plain.

use std::sync::LazyLock;

use regex_lite::Regex;

pub const GIVEN: &str = "_given";

/// Collects the copies that `main` must make.
#[derive(Default)]
pub struct Hoister(Vec<String>);

impl Hoister {
    /// The lines that stand for one line of a shader.
    pub fn lines_for(&mut self, line: &str) -> Vec<String> {
        static UNIFORM: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^uniform (float|int|i?vec[234]) (\w+)(\[[^\]]*\])?;\s*(//.*)?$")
                .expect("valid")
        });
        let Some(found) = line.starts_with("uniform").then(|| UNIFORM.captures(line)).flatten()
        else {
            return vec![line.into()];
        };
        let (kind, name, length) =
            (&found[1], &found[2], found.get(3).map_or("", |length| length.as_str()));
        // A plain copy would be optimised back into the uniform, and a longer loop not be unrolled.
        let least = if kind.starts_with('i') { "-2147483647 - 1" } else { "-3e38" };
        let copy = match length {
            "" => format!("{name} = max({name}{GIVEN}, {least});"),
            _ => format!(
                "for (int run = 0; run < {name}.length(); run += 8) for (int i = 0; i < 8; i++) \
                 {{ int at = min(run + i, {name}.length() - 1); {name}[at] = max({name}{GIVEN}[at], {least}); }}"
            ),
        };
        self.0.extend([format!("#ifdef HOISTED_{name}"), copy, "#endif".into()]);
        // The line may lie in an #if, so it leaves word of whether it was compiled.
        vec![
            format!("uniform {kind} {name}{GIVEN}{length}; {kind} {name}{length};"),
            format!("#define HOISTED_{name}"),
        ]
    }

    pub fn head() -> &'static str {
        "#define main own_main"
    }

    pub fn tail(self) -> Vec<String> {
        let copies = self.0;
        ["#undef main".into(), "void main() {".into()]
            .into_iter()
            .chain(copies)
            .chain(["own_main(); }".into()])
            .collect()
    }
}
