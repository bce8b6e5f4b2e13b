//! Just enough reading of GLSL to find its comments, words and brackets.

/// The text with a space for each comment. Every line keeps its number.
pub fn without_comments(text: &str) -> String {
    let (mut code, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(slash) = rest.find('/') {
        code += &rest[..slash];
        rest = &rest[slash..];
        let length = match rest.as_bytes().get(1) {
            Some(b'/') => rest.find('\n').unwrap_or(rest.len()),
            // One that never closes is left for the driver to report.
            Some(b'*') => match rest[2..].find("*/") {
                Some(end) => end + 4,
                None => break,
            },
            _ => {
                code.push('/');
                rest = &rest[1..];
                continue;
            }
        };
        code.push(' ');
        code.extend(rest[..length].matches('\n'));
        rest = &rest[length..];
    }
    code + rest
}

/// Each name, number and sign of some code, with the place where it starts.
pub fn tokens(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + code[end..].find(|c: char| !c.is_whitespace())?;
        let (rest, first) = (&code[start..], code[start..].chars().next()?);
        let length = if is_word(first) {
            rest.find(|c| !is_word(c)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        end = start + length;
        Some((start, &rest[..length]))
    })
}

/// How a token changes the depth of brackets.
pub fn nesting(token: &str) -> i32 {
    match token {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// How many tokens on the bracket that `tokens` starts with is closed.
pub fn closing<'a>(tokens: impl IntoIterator<Item = &'a str>) -> Option<usize> {
    let mut depth = 0;
    tokens.into_iter().position(|token| {
        depth += nesting(token);
        depth <= 0
    })
}

/// The code with each text put in at its place.
pub fn with_insertions(code: &str, mut insertions: Vec<(usize, &str)>) -> String {
    insertions.sort_by_key(|&(place, _)| place);
    let (mut whole, mut done) = (String::new(), 0);
    for (place, text) in insertions {
        whole += &code[std::mem::replace(&mut done, place)..place];
        whole += text;
    }
    whole + &code[done..]
}
