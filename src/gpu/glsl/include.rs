//! `#include`, which GLSL lacks. Each file is taken in once.
//!
//! Only the driver knows which branch of an `#if` is live. So a file that is included within one is
//! wrapped in an `#ifndef` of its own, and a fault there becomes an `#error`.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use super::built_in::current_name;
use super::program_key::{Environment, ProgramKey};
use super::shaders::{ShaderFile, Shaders};
use super::source::ShaderSource;
use super::tokens::{tokens, without_comments};
use super::{exact_maths, loop_guard, records};

const MAX_DEPTH: usize = 32;
const MAX_BYTES: usize = 16 << 20;

pub struct Includer<'a> {
    shaders: &'a Shaders,
    key: &'a ProgramKey,
    environment: &'a Environment,
    pub source: ShaderSource,
    /// The user's own files that were taken in.
    pub user_files: BTreeSet<String>,
    /// The files that are being read, the outermost first.
    open: Vec<String>,
    /// Those that are surely in the text by this line.
    done: Vec<String>,
    /// For each `#if` that this line lies within, how many were done before it.
    branches: Vec<usize>,
    /// Those that have a macro to say whether they were taken in, which their place here numbers.
    wrapped: Vec<String>,
    bytes_read: usize,
}

impl<'a> Includer<'a> {
    pub fn new(shaders: &'a Shaders, key: &'a ProgramKey, environment: &'a Environment) -> Self {
        Self {
            shaders,
            key,
            environment,
            source: ShaderSource::default(),
            user_files: BTreeSet::new(),
            open: Vec::new(),
            done: Vec::new(),
            branches: Vec::new(),
            wrapped: Vec::new(),
            bytes_read: 0,
        }
    }

    pub fn include(&mut self, name: &str) -> Result<()> {
        let name = current_name(name);
        ensure!(
            !self.open.iter().any(|outer| outer == name),
            "\"{name}\" includes itself; remove one #include from the circle"
        );
        ensure!(self.open.len() < MAX_DEPTH, "includes are nested more than {MAX_DEPTH} deep");
        if self.done.iter().any(|earlier| earlier == name) {
            return Ok(());
        }
        let generated = name.strip_prefix("generated/").and_then(|name| name.strip_suffix(".glsl"));
        let ShaderFile { origin: file, text, is_users } =
            match generated.and_then(self.environment.generate) {
                Some(text) => ShaderFile { origin: name.into(), text, is_users: false },
                None => self.shaders.read(name, &self.key.mistakes)?,
            };
        self.bytes_read += text.len();
        ensure!(
            self.bytes_read <= MAX_BYTES,
            "with its includes, the shader is past the limit of 16 MiB"
        );
        let mut code = without_comments(&text);
        if self.key.recording {
            code = records::with_records(&code);
        }
        if is_users {
            code = loop_guard::guard_loops(&code);
            code =
                if self.shaders.has_exact_maths { exact_maths::calling_them(&code) } else { code };
            self.user_files.insert(file.clone());
        }

        let known = self.wrapped.iter().position(|earlier| earlier == name);
        let wrapper = known.or_else(|| {
            (!self.branches.is_empty())
                .then(|| self.wrapped.push(name.into()))
                .map(|()| self.wrapped.len() - 1)
        });
        if let Some(number) = wrapper {
            self.source.push(&format!("#ifndef RAYWAVE_INCLUDED_{number}"), &file, 1);
            self.source.push(&format!("#define RAYWAVE_INCLUDED_{number}"), &file, 1);
        }
        self.open.push(name.into());
        for (line, number) in code.lines().zip(1..) {
            if !is_users {
                self.require_defines(line, &file, number);
            }
            self.take_line(line, &file, number).with_context(|| format!("{file}:{number}"))?;
        }
        self.done.extend(self.open.pop());
        wrapper.iter().for_each(|_| self.source.push("#endif", &file, code.lines().count()));
        Ok(())
    }

    /// Desktop drivers take a name that is not defined as 0 in an `#if`, and so hide a missing define.
    fn require_defines(&mut self, line: &str, file: &str, number: usize) {
        let words = tokens(line.strip_prefix("#if ").unwrap_or_default()).map(|(_, word)| word);
        for name in words.filter(|word| word.starts_with(char::is_alphabetic)) {
            for line in [
                &format!("#ifndef {name}"),
                &format!("#error the define {name} is missing"),
                "#endif",
            ] {
                self.source.push(line, file, number);
            }
        }
    }

    fn take_line(&mut self, line: &str, file: &str, number: usize) -> Result<()> {
        let directive = line.trim_start().strip_prefix('#').map_or("", str::trim);
        let (word, rest) = directive
            .split_at(directive.find(|c: char| !c.is_alphabetic()).unwrap_or(directive.len()));
        match word {
            "version" => return Ok(()),
            "include" => {
                let included = quoted_name(rest).and_then(|name| self.include(&name));
                // Within a branch, any deeper fault has already become an `#error`.
                return match included {
                    Err(error) if !self.branches.is_empty() && self.bytes_read <= MAX_BYTES => {
                        let words = format!("{error:#}").replace(
                            |c: char| !c.is_ascii_alphanumeric() && !"/._,;".contains(c),
                            " ",
                        );
                        self.source.push(&format!("#error {words}"), file, number);
                        Ok(())
                    }
                    other => other,
                };
            }
            "if" | "ifdef" | "ifndef" => self.branches.push(self.done.len()),
            "elif" | "else" => {
                self.done.truncate(self.branches.last().copied().unwrap_or(usize::MAX))
            }
            "endif" => self.done.truncate(self.branches.pop().unwrap_or(usize::MAX)),
            _ => {}
        }
        // GLSL is ASCII.
        self.source.push(&line.replace(|c: char| !c.is_ascii(), "?"), file, number);
        Ok(())
    }
}

fn quoted_name(text: &str) -> Result<String> {
    let name = text
        .trim()
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .map(|name| name.replace('\\', "/"));
    let is_inside = |name: &String| {
        name.split('/').all(|part| !["", ".", ".."].contains(&part) && !part.contains(':'))
    };
    name.filter(is_inside)
        .context("write a name inside the shader folder, as in #include \"lib/sphere.glsl\"")
}
