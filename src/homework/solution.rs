//! Takes the marked lines out of a lecturer's shaders.

use std::path::Path;

use anyhow::{Result, bail};
use regex_lite::Regex;

use crate::gpu::{Files, in_use, is_unedited, without_comments};

/// What stands where lines were taken out.
pub const GAP: &str = "// Your code goes here.";

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("it is valid")
}

/// A line that lets a function compile while its body is missing. `before` is the code up to that place.
fn placeholder_return(before: &str) -> Option<String> {
    let code = without_comments(before);
    let head = pattern(
        r"\b(void|float|u?int|bool|[biu]?vec[234]|mat[234]|[A-Z]\w*)\s+\w+\s*\([^()]*\)\s*\{",
    )
    .captures_iter(&code)
    .last()?;
    (&head[1] != "void" && head[1].starts_with(char::is_lowercase))
        .then(|| format!("return {}(0);", &head[1]))
}

/// The file as it is handed out, or `None` if nothing in it is marked. `path` is what errors call it.
pub fn without_solution(path: &Path, text: &str) -> Result<Option<String>> {
    let marker = pattern(r"(?i)^\s*/[/*]+\s*(begin|end)[\s_-]*solution[\s*/]*$");
    let (near_miss, starter) = (
        pattern(r"(?i)\b(begin|start|end)[\s_-]*solution|\bsolution[\s_-]*(begin|start|end)"),
        pattern(r"(?i)^(\s*)//+\s*starter\s*: ?(.*)"),
    );
    let (mut kept, mut is_marked) = (String::new(), false);
    let mut open: Option<(usize, Vec<&str>)> = None;
    for (number, line) in (1..).zip(text.lines()) {
        let place = format!("{}:{number}", path.display());
        let begins = marker.captures(line).map(|found| found[1].eq_ignore_ascii_case("begin"));
        match (begins, &mut open) {
            (None, _) if near_miss.is_match(line) => {
                bail!("{place}: write // BEGIN SOLUTION or // END SOLUTION, on a line of its own")
            }
            (None, Some((_, taken))) => taken.push(line),
            (None, None) => kept.extend([&starter.replace(line, "$1$2"), "\n"]),
            (Some(true), None) => open = Some((number, Vec::new())),
            (Some(false), Some((_, taken))) => {
                let indent = &line[..line.len() - line.trim_start().len()];
                let mut lines = Vec::from_iter(
                    taken.iter().filter_map(|line| Some(starter.captures(line)?[2].to_owned())),
                );
                let is_inside = without_comments(&kept).matches('{').count()
                    > without_comments(&kept).matches('}').count();
                if !lines.iter().any(|line| pattern(r"\breturn\b").is_match(line))
                    && is_inside
                    && pattern(r"\breturn\b[^;]*;\s*$")
                        .is_match(&without_comments(&taken.join("\n")))
                {
                    lines.extend(placeholder_return(&kept));
                }
                kept.extend(
                    [GAP.into()].iter().chain(&lines).map(|line| format!("{indent}{line}\n")),
                );
                (open, is_marked) = (None, true);
            }
            (Some(true), Some((first, _))) => bail!(
                "{place}: the solution that begins on line {first} has not ended; add // END SOLUTION"
            ),
            (Some(false), None) => {
                bail!("{place}: no solution has begun; add // BEGIN SOLUTION above its first line")
            }
        }
    }
    if let Some((first, _)) = open {
        bail!("{}:{first}: this solution never ends; add // END SOLUTION", path.display());
    }
    Ok(is_marked.then_some(kept))
}

/// What a student gets of the shaders in a lecturer's folder.
pub struct Starter {
    /// The files that had marked lines, without them.
    pub stubs: Files,
    /// The others that were changed. One that only the solution includes is not among them.
    pub given: Files,
}

impl Starter {
    pub fn of(folder: &Path, answers: &Files) -> Result<Self> {
        let (mut stubs, mut given) = (Files::new(), Files::new());
        for (name, text) in answers.iter().filter(|(name, text)| !is_unedited(name, text)) {
            match without_solution(&folder.join(name), text)? {
                Some(stub) => stubs.insert(name.clone(), stub),
                None => given.insert(name.clone(), text.clone()),
            };
        }
        // Leaving out one helper may leave another unused.
        for _ in 0..given.len() {
            let used = in_use(&stubs.clone().into_iter().chain(given.clone()).collect());
            given.retain(|name, _| used.contains_key(name));
        }
        Ok(Self { stubs, given })
    }
}
