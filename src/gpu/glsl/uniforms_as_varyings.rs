//! Hands a fragment shader its uniforms by way of the vertex shader.
//!
//! Mesa 22's llvmpipe fetches each number of a uniform anew for each of eight pixels, and again at
//! each turn of a loop. That was most of the ray tracer's work, while a `flat` input costs next to
//! nothing. So `uniform float x;` is compiled as a plain global `x`, filled before `main` from such an
//! input. No result changes, and the shader files stay plain.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::program_key::ProgramKey;
use super::source::ShaderSource;

/// The real uniform behind `x` is `x_given`.
pub const GIVEN: &str = "_given";
/// The numbers that llvmpipe can pass between the stages, with room for it to keep floats and ints apart.
const MAX_VARYINGS: usize = 116;

/// One number of a uniform.
struct Number {
    /// Such as `objects` and `[3][1]`.
    uniform: String,
    part: String,
    is_int: bool,
    /// The real uniform's declaration.
    given: String,
    /// A macro that is defined unless the uniform lies in an #if that is false.
    flag: String,
}

pub struct UniformsAsVaryings {
    /// The fragment shader with globals for its uniforms, and nothing yet to fill them.
    body: ShaderSource,
    numbers: Vec<Number>,
}

impl UniformsAsVaryings {
    pub fn new(fragment: &ShaderSource, key: &ProgramKey) -> Self {
        static UNIFORM: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^uniform (float|int|i?vec([234])) (\w+)(\[([^\]]*)\])?;\s*$")
                .expect("valid")
        });
        let mut numbers = Vec::new();
        let body = fragment.with_lines(|line| {
            let found = line.starts_with("uniform").then(|| UNIFORM.captures(line))??;
            let (kind, name) = (&found[1], &found[3]);
            let entries =
                found.get(5).map_or(Some(None), |sum| length(sum.as_str(), key).map(Some))?;
            // As a number, since the vertex shader has only the defines that it names.
            let brackets = entries.map_or(String::new(), |count| format!("[{count}]"));
            let width = found.get(2).and_then(|width| width.as_str().parse().ok());
            let flag = format!("DECLARED_{}", numbers.len());
            for part in indices(entries)
                .flat_map(|entry| indices(width).map(move |axis| entry.clone() + &axis))
            {
                let given = format!("uniform {kind} {name}{GIVEN}{brackets};");
                numbers.push(Number {
                    uniform: name.into(),
                    part,
                    is_int: kind.starts_with('i'),
                    given,
                    flag: flag.clone(),
                });
            }

            Some(format!("{kind} {name}{brackets};\n#define {flag}"))
        });
        Self { body, numbers }
    }

    /// The shader with a uniform for each number, so that the driver tells which it really reads.
    pub fn trial(&self) -> ShaderSource {
        let (mut head, mut fill) = (String::new(), String::new());
        for (index, number @ Number { uniform, part, flag, .. }) in self.numbers.iter().enumerate()
        {
            head += &format!("uniform {} varying_{index};\n", number.kind());
            fill += &format!("#ifdef {flag}\n{uniform}{part} = varying_{index};\n#endif\n");
        }
        self.body.with_main(&head, &(fill + "own_main();\n"))
    }

    /// Both stages, given the uniforms that the trial has. Numbers that do not fit are fetched, but once only.
    pub fn stages(
        &self,
        vertex: &ShaderSource,
        is_read: impl Fn(&str) -> bool,
    ) -> [ShaderSource; 2] {
        let read = self
            .numbers
            .iter()
            .enumerate()
            .filter(|(index, _)| is_read(&format!("varying_{index}")));
        let [mut given, mut outputs, mut send, mut inputs, mut fill] = [const { String::new() }; 5];
        for (count, (index, number)) in read.enumerate() {
            let (Number { uniform, part, is_int, .. }, kind) = (number, number.kind());
            if !given.contains(&number.given) {
                given += &format!("{}\n", number.given);
            }
            // A plain copy would be optimised back into the uniform.
            let mut value = format!(
                "max({uniform}{GIVEN}{part}, {})",
                if *is_int { "-2147483647 - 1" } else { "-3e38" }
            );
            if count < MAX_VARYINGS {
                outputs += &format!("flat out {kind} varying_{index};\n");
                inputs += &format!("flat in {kind} varying_{index};\n");
                send += &format!("varying_{index} = {value};\n");
                value = format!("varying_{index}");
            }
            fill += &format!("{uniform}{part} = {value};\n");
        }
        [
            vertex.with_main(&(given.clone() + &outputs), &(send + "own_main();\n")),
            self.body.with_main(&(given + &inputs), &(fill + "own_main();\n")),
        ]
    }
}

impl Number {
    fn kind(&self) -> &'static str {
        if self.is_int { "int" } else { "float" }
    }
}

/// `[0]`, `[1]` and so on, or one empty text for what is no list.
fn indices(count: Option<i64>) -> impl Iterator<Item = String> {
    (0..count.unwrap_or(1)).map(move |index| count.map_or(String::new(), |_| format!("[{index}]")))
}

/// The value of a text such as `LIGHTS + 1`, if it is a moderate one.
fn length(sum: &str, key: &ProgramKey) -> Option<i64> {
    let factor = |word: &str| {
        let defined = key.defines.iter().find(|(name, _)| *name == word.trim());
        defined.map_or(word, |(_, value)| value).trim().parse::<f64>().ok()
    };
    let length: f64 = sum
        .split('+')
        .map(|term| term.split('*').map(factor).product::<Option<f64>>())
        .sum::<Option<_>>()?;
    (length <= 256.0).then_some(length as i64)
}
