//! Stops a user's loop that never ends, which would freeze the window or make the system reset the GPU.
//!
//! Each loop in a user's file counts its turns, and ends when they run out. Before a real draw, a
//! probe that writes nothing counts the vertices or fragments that ran out. It allows each as many
//! turns as keeps the whole draw short. If some need more, a smaller part is probed with more.

use std::ops::Range;

use anyhow::Result;

use super::source::Source;
use super::tokens::{closing, nesting, tokens, with_insertions};
use crate::gpu::draw::{Draw, Primitive, Rect};

/// Well below the 65,535 at which llvmpipe would end the loop unseen.
const MAX_TURNS: u32 = 30_000;

/// A turn of a loop, in the units of [`Driver::work_a_batch`].
const WORK_A_TURN: f64 = 3.0;

#[derive(Clone, Copy)]
enum Stage {
    Vertex = 1,
    Fragment = 2,
}

/// The error for a loop that ran out of turns, with the file and line of each that it may be.
#[derive(Debug)]
pub struct EndlessLoop(Vec<String>);

impl std::fmt::Display for EndlessLoop {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let places = self.0[..self.0.len().min(6)].join(", ");
        write!(
            f,
            "a shader's loop never ends, or turns more than {MAX_TURNS} times for one pixel; look at {places}"
        )
    }
}

impl std::error::Error for EndlessLoop {}

/// What stands in a guarded loop's condition.
pub const GUARD: &str = "raywave_may_loop((";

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
pub fn with_probes([vertex, fragment]: [Source; 2]) -> [Source; 2] {
    let prelude = |stage: Stage| {
        format!("#define RAYWAVE_STAGE {}\n{}", stage as i32, include_str!("loop_guard.glsl"))
    };
    // A fragment that the shader discards must still tell whether it ran out.
    let fragment = fragment.with_lines(|line| {
        let places = tokens(line).filter(|&(_, token)| token == "discard");
        let spared = "if (raywave_probed_stage != 0) raywave_is_discarded = true; else ";
        Some(with_insertions(line, places.map(|(place, _)| (place, spared)).collect()))
    });
    [
        vertex.with_declarations(&prelude(Stage::Vertex)).with_main(
            "",
            "own_main();\nif (raywave_probed_stage == 1) {\ngl_PointSize = 1.0;\n\
             gl_Position = vec4(vec3(raywave_ran_out() ? 0.0 : 9.0), 1.0);\n}\n",
        ),
        fragment.with_declarations(&prelude(Stage::Fragment)).with_main(
            "",
            "if (raywave_probed_stage != 1) own_main();\n\
             if (raywave_probed_stage == 2 && !raywave_ran_out()) discard;\n",
        ),
    ]
}

/// Four runs that make up `whole`.
fn quarters(whole: Range<u32>) -> impl Iterator<Item = Range<u32>> {
    let step = (whole.len() as u32).div_ceil(4).max(1);
    whole.clone().step_by(step as usize).map(move |start| start..whole.end.min(start + step))
}

impl Draw<'_> {
    /// Hands `draw` the real draw in parts, each of which has been shown to end in good time.
    pub fn in_safe_parts(&self, draw: &mut dyn FnMut(&Draw) -> Result<()>) -> Result<()> {
        let [in_vertex, in_fragment] = &self.program.user_loops;
        if in_vertex.is_empty() && in_fragment.is_empty() {
            return draw(self);
        }
        if !in_vertex.is_empty() {
            self.probe_vertices(self.vertices.clone())?;
        }
        let uniforms = (self.uniforms.clone().with("raywave_probed_stage", 0))
            .with("raywave_turns_allowed", [MAX_TURNS; 2]);
        let mut waiting = vec![self.scissor];
        while let Some(scissor) = waiting.pop() {
            let (part, [width, height]) = (Draw { scissor, ..self.clone() }, scissor.size);
            if in_fragment.is_empty() || part.ends(Stage::Fragment, scissor.area().into())? {
                draw(&Draw { uniforms: &uniforms, ..part })?;
                continue;
            }
            let axis = usize::from(height > width);
            waiting.extend(quarters(0..scissor.size[axis]).map(|run| {
                let mut part = scissor;
                (part.corner[axis], part.size[axis]) =
                    (part.corner[axis] + run.start as i32, run.len() as u32);
                part
            }));
        }
        Ok(())
    }

    fn probe_vertices(&self, vertices: Range<u32>) -> Result<()> {
        let all = Rect::all(self.canvas.size);
        let points = Draw {
            vertices: vertices.clone(),
            primitive: Primitive::Points,
            viewport: all,
            scissor: all,
            depth_test: false,
            ..self.clone()
        };
        if points.ends(Stage::Vertex, vertices.len() as f64)? {
            return Ok(());
        }
        quarters(vertices).try_for_each(|part| self.probe_vertices(part))
    }

    /// Whether a stage's loops end within the turns that so many runs of it can be allowed.
    fn ends(&self, stage: Stage, runs: f64) -> Result<bool> {
        let gpu = &self.program.linked.gpu;
        let turns = ((gpu.driver.work_a_batch() / WORK_A_TURN / runs) as u32).clamp(4, MAX_TURNS);
        let mut allowed = [MAX_TURNS; 2];
        allowed[stage as usize - 1] = turns;
        let uniforms = (self.uniforms.clone().with("raywave_probed_stage", stage as i32))
            .with("raywave_turns_allowed", allowed);
        let probe = Draw { uniforms: &uniforms, ..self.clone() };
        match gpu.count(|| gpu.without_writing(|| probe.submit()))? {
            0 => Ok(true),
            _ if turns < MAX_TURNS => Ok(false),
            _ => Err(EndlessLoop(self.program.user_loops[stage as usize - 1].clone()).into()),
        }
    }
}
