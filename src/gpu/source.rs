//! Gathers a shader's text: its includes, `#define`s and stand-ins, with each line's origin.

use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex_lite::{Captures, Regex};

use super::Shaders;

const MAX_INCLUDE_DEPTH: usize = 32;

pub(super) static BUILT_IN_RECORDS: LazyLock<Vec<String>> =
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
pub struct Recipe {
    pub vertex: &'static str,
    pub fragment: &'static str,
    pub defines: Vec<(&'static str, i64)>,
    /// Folders of `glsl/mistakes`, whose files stand in for their namesakes in `glsl/lib`.
    pub mistakes: Vec<&'static str>,
    /// Whether `RECORD` keeps values (see `glsl/lib/record.glsl`) or compiles to nothing.
    pub recording: bool,
}

impl Recipe {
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
    pub fn gather(&self, entry: &str, recipe: &Recipe) -> Result<Source> {
        let mut body = Source::default();
        self.include(entry, recipe, &mut body, &mut Vec::new(), &mut Vec::new())?;

        let mut source = Source { record_names: record_names(&body.text), ..Source::default() };
        let defines =
            recipe.defines.iter().copied().chain([("RECORDING", recipe.recording.into())]);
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

    /// Appends a file and, once each, the files that it includes.
    fn include(
        &self,
        name: &str,
        recipe: &Recipe,
        source: &mut Source,
        open: &mut Vec<String>,
        done: &mut Vec<String>,
    ) -> Result<()> {
        ensure!(
            !open.iter().any(|outer| outer == name),
            "\"{name}\" includes itself; remove one #include from the circle"
        );
        ensure!(
            open.len() < MAX_INCLUDE_DEPTH,
            "includes are nested more than {MAX_INCLUDE_DEPTH} deep"
        );
        if done.iter().any(|earlier| earlier == name) {
            return Ok(());
        }
        let (file, text) = self.read(name, recipe)?;
        open.push(name.into());
        for (line, number) in text.lines().zip(1..) {
            let code = line.split("//").next().unwrap_or_default();
            let directive = code.trim_start().strip_prefix('#').map_or("", str::trim);
            if let Some(quoted) = directive.strip_prefix("include") {
                let inner = quoted.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                inner
                    .filter(|inner| {
                        inner
                            .split(['/', '\\'])
                            .all(|part| !["", ".", ".."].contains(&part) && !part.contains(':'))
                    })
                    .context(
                        "write a name inside the shader folder, as in #include \"lib/sphere.glsl\"",
                    )
                    .and_then(|inner| self.include(inner, recipe, source, open, done))
                    .with_context(|| format!("{file}:{number}"))?;
            } else if !directive.starts_with("version") {
                // GLSL is ASCII, and some drivers hold even comments to that.
                source.push(&line.replace(|c: char| !c.is_ascii(), "?"), &file, number);
            }
        }
        done.extend(open.pop());
        Ok(())
    }
}

impl Source {
    pub fn uses(&self, file: &str) -> bool {
        self.origins.iter().any(|(origin, _)| origin == file)
    }

    fn push(&mut self, line: &str, file: &str, number: usize) {
        self.text += line;
        self.text.push('\n');
        self.origins.push((file.into(), number));
    }

    /// With each line that `change` gives others for replaced by them.
    pub(super) fn with_lines(&self, mut change: impl FnMut(&str) -> Option<String>) -> Self {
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

    /// With more declarations at the end, and some statements that run before its `main`.
    pub(super) fn with_prelude(&self, declarations: &str, statements: &str) -> Self {
        let mut whole = self.with_lines(|line| {
            line.starts_with("#version").then(|| format!("{line}\n#define main own_main"))
        });
        whole.text +=
            &format!("#undef main\n{declarations}void main() {{\n{statements}own_main();\n}}\n");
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
