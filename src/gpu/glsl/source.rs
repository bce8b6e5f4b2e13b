//! Gathers a shader's text: its includes, `#define`s and stand-ins, with each line's origin.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex_lite::{Captures, Regex};

use super::include::Includer;
use super::shaders::Shaders;
use super::{exact_maths, expansion, loop_guard};

pub static BUILT_IN_RECORDS: LazyLock<Vec<String>> =
    LazyLock::new(|| Shaders::built_in().flat_map(|(_, text)| record_names(text)).collect());

fn record_names(text: &str) -> Vec<String> {
    static RECORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\bRECORD\s*\(\s*([A-Za-z_]\w*)\s*,").expect("valid"));
    let names: std::collections::BTreeSet<String> =
        RECORD.captures_iter(text).map(|found| found[1].into()).collect();
    names.into_iter().collect()
}

/// All that decides a program's text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ProgramKey {
    pub vertex: &'static str,
    pub fragment: &'static str,
    pub defines: Vec<(&'static str, i64)>,
    /// Folders of `glsl/mistakes`, whose files stand in for their namesakes in `glsl/lib`.
    pub mistakes: Vec<&'static str>,
    /// Whether `RECORD` keeps values (see `glsl/lib/record.glsl`) or compiles to nothing.
    pub recording: bool,
}

impl ProgramKey {
    /// A fragment shader that runs over the whole canvas.
    pub fn new(fragment: &'static str) -> Self {
        Self {
            vertex: "screen.vert",
            fragment,
            defines: Vec::new(),
            mistakes: Vec::new(),
            recording: false,
        }
    }

    pub fn define(mut self, name: &'static str, value: impl TryInto<i64>) -> Self {
        self.defines.push((name, value.try_into().unwrap_or(i64::MAX)));
        self
    }
}

/// One shader stage, ready to compile.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub text: String,
    /// The file and line that each line of `text` came from.
    origins: Vec<(String, usize)>,
    /// The names that `RECORD` uses. A record's tag is an index into this.
    pub record_names: Vec<String>,
}

impl Shaders {
    pub fn gather(&self, entry: &str, key: &ProgramKey) -> Result<Source> {
        let mut includer = Includer::new(self, key);
        includer.include(entry)?;
        let Includer { source: mut body, user_files, .. } = includer;
        if !user_files.is_empty() {
            let too_large = || {
                format!(
                    "{} would be too much for the driver to compile",
                    Vec::from_iter(user_files).join(" or ")
                )
            };
            expansion::check_size(&body.text).with_context(too_large)?;
        }
        if self.has_exact_maths {
            body = body.with_declarations(exact_maths::FUNCTIONS);
        }

        let mut source = Source { record_names: record_names(&body.text), ..Source::default() };
        let defines = key.defines.iter().copied().chain([("RECORDING", key.recording.into())]);
        let mut head = vec!["#version 330 core".to_owned()];
        head.extend(defines.map(|(name, value)| format!("#define {name} {value}")));
        head.extend(
            source
                .record_names
                .iter()
                .enumerate()
                .map(|(tag, name)| format!("#define TAG_{name} {tag}")),
        );
        head.iter().for_each(|line| source.push(line, entry, 1));
        source.text += &body.text;
        source.origins.extend(body.origins);
        Ok(source)
    }
}

impl Source {
    /// Whether it has lines from a file whose path ends in `file`.
    pub fn uses(&self, file: &str) -> bool {
        self.origins.iter().any(|(origin, _)| std::path::Path::new(origin).ends_with(file))
    }

    /// The file and line of each loop in the user's own code.
    pub(crate) fn user_loops(&self) -> Vec<String> {
        let lines = self.text.lines().zip(&self.origins);
        lines
            .filter(|(line, _)| line.contains(loop_guard::GUARD))
            .map(|(_, (file, number))| format!("{file}:{number}"))
            .collect()
    }

    pub(crate) fn push(&mut self, line: &str, file: &str, number: usize) {
        self.text += line;
        self.text.push('\n');
        self.origins.push((file.into(), number));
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
