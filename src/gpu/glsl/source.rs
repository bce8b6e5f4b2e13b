//! The text of one shader stage, with each line's origin.

use regex_lite::{Captures, Regex};

/// One shader stage, ready to compile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShaderSource {
    pub text: String,
    /// The file and line that each line of `text` came from.
    origins: Vec<(String, usize)>,
    /// The names that `RECORD` uses. A record's tag is an index into this.
    pub record_names: Vec<String>,
    pub has_users_code: bool,
}

impl ShaderSource {
    /// Whether it has lines from a file whose path ends in `file`.
    pub fn uses(&self, file: &str) -> bool {
        self.origins.iter().any(|(origin, _)| std::path::Path::new(origin).ends_with(file))
    }

    /// The file and line of each loop in the user's own code.
    pub(crate) fn user_loops(&self) -> Vec<String> {
        let lines = self.text.lines().zip(&self.origins);
        lines
            .filter(|(line, _)| line.contains(GUARD))
            .map(|(_, (file, number))| format!("{file}:{number}"))
            .collect()
    }

    pub(crate) fn push(&mut self, line: &str, file: &str, number: usize) {
        self.text += line;
        self.text.push('\n');
        self.origins.push((file.into(), number));
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.text += &other.text;
        self.origins.extend(other.origins);
    }

    /// With each line that `change` gives others for replaced by them.
    pub(crate) fn with_lines(&self, mut change: impl FnMut(&str) -> Option<String>) -> Self {
        let mut changed = Self::default();
        for (line, (file, number)) in self.text.lines().zip(&self.origins) {
            change(line)
                .as_deref()
                .unwrap_or(line)
                .split('\n')
                .for_each(|line| changed.push(line, file, *number));
        }
        changed
    }

    /// With more code before its own, but after the directives that must come first.
    pub(crate) fn with_declarations(&self, code: &str) -> Self {
        let is_leading = |line: &str| {
            ["#version", "#extension"].iter().any(|word| line.trim_start().starts_with(word))
        };
        let last = self
            .text
            .lines()
            .enumerate()
            .filter(|(_, line)| is_leading(line))
            .map(|(index, _)| index)
            .last();
        let mut indices = 0..;
        self.with_lines(|line| match (indices.next(), last) {
            (Some(0), None) => Some(format!("{code}\n{line}")),
            (index, _) => (index == last).then(|| format!("{line}\n{code}")),
        })
    }

    /// With more declarations at the end, and another `main`, which calls the old one as `own_main`.
    pub(crate) fn with_main(&self, declarations: &str, statements: &str) -> Self {
        let mut whole = self.with_declarations("#define main own_main");
        whole.text += &format!("#undef main\n{declarations}void main() {{\n{statements}}}\n");
        whole
    }

    /// Rewrites a driver's log so that it names our files and lines. Mesa writes `0:12(5)`, NVIDIA
    /// `0(12)`, and the rest `ERROR: 0:12`.
    pub fn locate(&self, log: &str) -> String {
        let place =
            Regex::new(r"(?m)^(?:ERROR: |WARNING: )?0[:(](\d+)(?:\(\d+\)|\) ?)?").expect("valid");
        let rename = |found: &Captures| {
            let origin = found[1]
                .parse::<usize>()
                .ok()
                .and_then(|line| self.origins.get(line.checked_sub(1)?).or(self.origins.last()));
            origin.map_or(found[0].into(), |(file, line)| format!("{file}:{line}"))
        };
        place.replace_all(log.trim(), rename).into()
    }
}

/// What stands in a guarded loop's condition.
pub const GUARD: &str = "raywave_may_loop((";
