//! Refuses a shader that would exhaust the driver's compiler. That expands every macro and inlines
//! every function, so thirty short lines that each use the last twice make a billion terms.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::tokens::{closing, nesting, tokens};

/// In names, numbers and signs, beyond those of the built-in shader. The count takes in every
/// branch of every `#if`, so a fixed total would leave less room with each feature.
const MAX_ADDED: f64 = 400_000.0;

/// A compiler recurses once for each term of a sum, and for each bracket.
const MAX_STATEMENT: f64 = 20_000.0;
const MAX_DEPTH: i32 = 200;
const MAX_ARRAY: f64 = 65_536.0;

#[derive(Clone)]
struct Definition<'a> {
    /// Only a macro has them, since only it copies its arguments.
    parameters: Vec<&'a str>,
    body: Vec<&'a str>,
}

/// An upper bound on what some tokens expand to.
#[derive(Clone, Copy)]
struct Size {
    tokens: f64,
    /// How often it repeats the arguments that follow it.
    copies: f64,
}

const ONE: Size = Size { tokens: 1.0, copies: 1.0 };

#[derive(Default)]
struct Expander<'a> {
    /// A name may have several, in the branches of an `#if` or as overloads.
    definitions: HashMap<&'a str, Vec<Definition<'a>>>,
    sizes: HashMap<&'a str, Size>,
    depth: i32,
}

impl<'a> Expander<'a> {
    fn size_of(&mut self, name: &'a str) -> Size {
        // Taken out meanwhile, as nothing expands within itself.
        if let Some(definitions) = self.definitions.remove(name) {
            self.depth += 1;
            let is_too_deep = self.depth > MAX_DEPTH;
            let mut most = Size { tokens: if is_too_deep { f64::INFINITY } else { 1.0 }, ..ONE };
            for Definition { parameters, body } in definitions.iter().filter(|_| !is_too_deep) {
                let size = self.measure(body, parameters);
                most = Size {
                    tokens: most.tokens.max(size.tokens),
                    copies: most.copies.max(size.copies),
                };
            }
            self.depth -= 1;
            self.sizes.insert(name, most);
        }
        self.sizes.get(name).copied().unwrap_or(ONE)
    }

    fn measure(&mut self, body: &[&'a str], parameters: &[&str]) -> Size {
        let (mut tokens, mut uses) = (0.0, vec![0.0; parameters.len()]);
        // How often what stands within each open bracket is repeated.
        let (mut repeats, mut last) = (vec![1.0], ONE);
        for &token in body {
            let here = repeats.last().copied().unwrap_or(1.0);
            match token {
                "(" => repeats.push(here * last.copies),
                ")" => drop(repeats.pop()),
                _ => {}
            }
            last = self.size_of(token);
            tokens += here * last.tokens;
            parameters
                .iter()
                .zip(&mut uses)
                .filter(|(name, _)| **name == token)
                .for_each(|(_, uses)| *uses += here);
        }
        Size { tokens, copies: uses.into_iter().fold(1.0, f64::max) * last.copies }
    }

    /// The largest number that a token is, or that a macro of its name holds alone.
    fn value_of(&self, token: &str) -> f64 {
        let number = |token: &str| {
            token.trim_end_matches(['u', 'U']).parse::<u64>().map_or(1.0, |whole| whole as f64)
        };
        let instances = self
            .definitions
            .get(token)
            .into_iter()
            .flatten()
            .flat_map(|definition| &definition.body);
        instances.map(|token| number(token)).fold(number(token), f64::max)
    }
}

/// `edited` is `built_in` with a user's files in it. Neither has comments.
pub fn check_size(edited: &str, built_in: &str) -> Result<()> {
    ensure!(
        inlined_size(edited)? <= inlined_size(built_in)? + MAX_ADDED,
        "with its functions inlined it adds more than {MAX_ADDED} terms; use a loop for what repeats"
    );
    Ok(())
}

fn inlined_size(code: &str) -> Result<f64> {
    let joined = code.replace("\\\n", " ");
    let (mut macros, mut program) = (Expander::default(), Vec::new());
    for line in joined.lines() {
        let words: Vec<&str> = tokens(line).map(|(_, token)| token).collect();
        match words[..] {
            ["#", "define", name, ref rest @ ..] => {
                let length = closing(rest.iter().copied())
                    .filter(|_| rest[0] == "(" && line.contains(&format!("{name}(")));
                let (parameters, body) = rest.split_at(length.map_or(0, |length| length + 1));
                let parameters = parameters
                    .iter()
                    .copied()
                    .filter(|&word| word != "," && nesting(word) == 0)
                    .take(64)
                    .collect();
                macros
                    .definitions
                    .entry(name)
                    .or_default()
                    .push(Definition { parameters, body: body.into() });
            }
            ["#", ..] => program.extend(words.into_iter().chain([";"])),
            _ => program.extend(words),
        }
    }

    let mut depth = 0;
    let depths = program.iter().map(|token| {
        depth += nesting(token);
        depth
    });
    ensure!(
        depths.max().unwrap_or(0) <= MAX_DEPTH,
        "its brackets are nested more than {MAX_DEPTH} deep"
    );
    let lengths = program.split(|&token| token == "[").skip(1).filter_map(|rest| match rest {
        [length, "]", ..] => Some(macros.value_of(length)),
        _ => None,
    });
    ensure!(
        lengths.fold(0.0, f64::max) <= MAX_ARRAY,
        "it has an array of more than {MAX_ARRAY} entries"
    );

    let mut inliner = Expander { definitions: macros.definitions.clone(), ..Expander::default() };
    let mut total = 0.0;
    for statement in program.split(|&token| token == ";") {
        let size = macros.measure(statement, &[]).tokens;
        ensure!(
            size <= MAX_STATEMENT,
            "one statement expands to more than {MAX_STATEMENT} terms; look for macros that use each other"
        );
        total += size;
    }
    let names: Vec<_> = functions(&program)
        .map(|(name, body)| {
            inliner
                .definitions
                .entry(name)
                .or_default()
                .push(Definition { parameters: Vec::new(), body: body.into() });
            name
        })
        .collect();
    Ok(names.into_iter().map(|name| inliner.size_of(name).tokens).fold(total, f64::max))
}

/// Each function's name and body.
pub fn functions<'a, 'b>(
    mut program: &'b [&'a str],
) -> impl Iterator<Item = (&'a str, &'b [&'a str])> {
    std::iter::from_fn(move || {
        loop {
            let open = 1 + program.get(1..)?.iter().position(|&token| token == "(")?;
            let name = program[open - 1];
            program = &program[open + closing(program[open..].iter().copied())?..];
            if program.get(1) == Some(&"{") {
                let body = &program[1..=1 + closing(program[1..].iter().copied())?];
                program = &program[body.len()..];
                return Some((name, body));
            }
        }
    })
}
