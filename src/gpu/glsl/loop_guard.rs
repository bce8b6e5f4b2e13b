//! Stops a user's loop that never ends, which would freeze the window or make the system reset the GPU.
//!
//! Each loop in a user's file counts its turns, and ends when they run out. `gpu/loop_probe.rs`
//! asks whether any did.

use super::source::{GUARD, ShaderSource};
use super::tokens::{closing, nesting, tokens, with_insertions};

/// Well below the 65,535 at which llvmpipe would end the loop unseen.
pub const MAX_TURNS: u32 = 30_000;

#[derive(Clone, Copy)]
pub enum ShaderStage {
    Vertex = 1,
    Fragment = 2,
}

/// The error for a loop that ran out of turns, with the file and line of each that it may be.
#[derive(Debug)]
pub struct EndlessLoop(pub Vec<String>);

impl std::fmt::Display for EndlessLoop {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let places = self.0[..self.0.len().min(6)].join(", ");
        write!(
            f,
            "a shader's loop never ends, or runs more than {MAX_TURNS} times for one pixel; look at {places}"
        )
    }
}

impl std::error::Error for EndlessLoop {}

/// `code` with each loop's condition passed through the guard. No line changes its number.
pub fn guard_loops(code: &str) -> String {
    let all: Vec<_> = tokens(code).collect();
    let mut insertions = Vec::new();
    for (index, pair) in all.windows(2).enumerate() {
        let (keyword @ ("for" | "while"), "(") = (pair[0].1, pair[1].1) else { continue };
        let header = &all[index + 1..all.len().min(index + 1000)];
        let Some(end) = closing(header.iter().map(|&(_, token)| token)) else { continue };
        let mut depth = 0;
        let mut semicolons = (0..end).filter(|&at| {
            depth += nesting(header[at].1);
            depth == 1 && header[at].1 == ";"
        });
        let (before, after) = match (keyword, semicolons.next(), semicolons.next()) {
            ("while", ..) => (0, end),
            (_, Some(first), Some(second)) => (first, second),
            _ => continue,
        };
        // A condition that declares a variable cannot be an argument.
        if header[before + 1].1 != "bool" || header[before + 2].1 == "(" {
            let close = if after == before + 1 { "true))" } else { "))" };
            insertions.extend([(header[before].0 + 1, GUARD), (header[after].0, close)]);
        }
    }
    with_insertions(code, insertions)
}

/// Both stages, able to run as probes.
pub fn with_probes([vertex, fragment]: [ShaderSource; 2]) -> [ShaderSource; 2] {
    let prelude = |stage: ShaderStage| {
        format!("#define RAYWAVE_STAGE {}\n{}", stage as i32, include_str!("loop_guard.glsl"))
    };
    // A fragment that the shader discards must still tell whether it ran out.
    let fragment = fragment.with_lines(|line| {
        let places = tokens(line).filter(|&(_, token)| token == "discard");
        let spared = "if (raywave_probed_stage != 0) raywave_is_discarded = true; else ";
        Some(with_insertions(line, places.map(|(place, _)| (place, spared)).collect()))
    });
    [
        vertex.with_declarations(&prelude(ShaderStage::Vertex)).with_main(
            "",
            "own_main();\nif (raywave_probed_stage == 1) {\ngl_PointSize = 1.0;\n\
             gl_Position = vec4(vec3(raywave_ran_out() ? 0.0 : 9.0), 1.0);\n}\n",
        ),
        fragment.with_declarations(&prelude(ShaderStage::Fragment)).with_main(
            "",
            "if (raywave_probed_stage != 1) own_main();\n\
             if (raywave_probed_stage == 2 && !raywave_ran_out()) discard;\n",
        ),
    ]
}
