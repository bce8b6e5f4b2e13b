//! GLSL ES 3.00, the dialect of WebGL 2.

use super::source::ShaderSource;

const HEADER: &str = "#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;";

/// No texture has mipmaps. Saying so spares the derivatives, which Direct3D is slow to compile in a loop.
const NO_MIPMAPS: &str = "#define texture(image, place) textureLod(image, place, 0.0)";

/// The text that the driver is given.
pub fn adapted(source: &ShaderSource, is_es: bool, filters_by_hand: bool) -> ShaderSource {
    let filter = if filters_by_hand {
        include_str!("bilinear.glsl")
    } else if is_es {
        NO_MIPMAPS
    } else {
        return source.clone();
    };
    source.with_lines(|line| {
        line.starts_with("#version")
            .then(|| format!("{}\n{filter}", if is_es { HEADER } else { line }))
    })
}

const WRITE_FLOATS: &str = "A browser never turns an int into a float by itself. Write 2.0 for 2, and float(i) for an int i.";

/// Words from the messages of ANGLE, which every browser checks shaders with, and what to do about them.
const ADVICE: [(&[&str], &str); 7] = [
    (&["wrong operand types", " int"], WRITE_FLOATS),
    (&["cannot convert from", " int"], WRITE_FLOATS),
    (&["function return is not matching type"], WRITE_FLOATS),
    (&["no matching overloaded function"], WRITE_FLOATS),
    (
        &["ternary operator is not allowed"],
        "A browser refuses ?: between structs or arrays. Use if and else.",
    ),
    (
        &["global variable initializers must be constant"],
        "A browser gives a global only a constant value. Work this one out in a function.",
    ),
    (
        &["Illegal use of reserved word"],
        "A browser reserves more words than a desktop does. Choose another name.",
    ),
];

/// Adds to a compiler's log what to change, where a desktop would have let the code pass.
pub fn with_advice(log: String) -> String {
    let advice_for =
        |line: &str| ADVICE.iter().find(|(words, _)| words.iter().all(|word| line.contains(word)));
    match log.lines().find_map(advice_for) {
        Some((_, advice)) => format!("{advice}\n{log}"),
        None => log,
    }
}
