//! Puts the inspector's `RECORD` statements into the formulas, as `glsl/engine/records.txt` lists them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::built_in::built_in_shaders;
use super::source::ShaderSource;
use super::tokens::{tokens, with_insertions};

const TABLE: &str = include_str!("../../../glsl/engine/records.txt");

static RECORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(#define )?\bRECORD\s*\(\s*([A-Za-z_]\w*)\s*,").expect("valid"));

struct Rule {
    function: &'static str,
    /// Each one's type and name.
    variables: Vec<(&'static str, &'static str)>,
    statement: &'static str,
}

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let rule = |line: &'static str| {
        let mut columns = line.split('|').map(str::trim);
        let (function, variables) = (columns.next()?, columns.next()?.split(','));
        let variables =
            variables.map(|variable| variable.trim().split_once(' ')).collect::<Option<_>>()?;
        Some(Rule { function, variables, statement: columns.next()? })
    };
    TABLE
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| rule(line).expect("records.txt is valid"))
        .collect()
});

fn names_in(code: &str) -> BTreeSet<&str> {
    let uses = RECORD.captures_iter(code).filter(|found| found.get(1).is_none());
    uses.filter_map(|found| Some(found.get(2)?.as_str())).collect()
}

/// Whether raywave's own shaders record a value by this name.
pub fn is_built_in_record(name: &str) -> bool {
    static NAMES: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        built_in_shaders().map(|(_, text)| text).chain([TABLE]).flat_map(names_in).collect()
    });
    NAMES.contains(name)
}

/// One file's code with the table's statements put in. No line changes its number.
pub fn with_records(code: &str) -> String {
    let (all, own) = (Vec::from_iter(tokens(code)), names_in(code));
    let mut rules =
        Vec::from_iter(RULES.iter().filter(|rule| own.is_disjoint(&names_in(rule.statement))));
    // The variables that are in scope, each with the depth of its block; and those that will be.
    let (mut in_scope, mut declared, mut insertions) = (Vec::new(), Vec::new(), Vec::new());
    let (mut function, mut blocks, mut brackets) = ("", 0, 0);
    for (index, &(place, token)) in all.iter().enumerate() {
        let back = |count: usize| index.checked_sub(count).map_or("", |index| all[index].1);
        if ["=", ",", ")"].contains(&token) {
            declared.push((back(2), back(1), brackets > 0));
        }
        match token {
            "(" if blocks == 0 && brackets == 0 => (function, brackets) = (back(1), 1),
            "(" => brackets += 1,
            ")" => brackets -= 1,
            "{" => blocks += 1,
            "}" => {
                blocks -= 1;
                in_scope.retain(|&(_, depth)| depth <= blocks);
            }
            _ => {}
        }
        // A parameter or a loop's counter can be used from its block's start, and any other from its statement's end.
        if token == "{" || token == ";" && brackets == 0 {
            let usable = declared
                .drain(..)
                .filter(|&(.., is_in_header)| is_in_header == (token == "{") && blocks > 0);
            in_scope.extend(usable.map(|(kind, name, _)| ((kind, name), blocks)));
            let is_due = |rule: &mut &Rule| {
                rule.function == function
                    && rule
                        .variables
                        .iter()
                        .all(|wanted| in_scope.iter().any(|(variable, _)| variable == wanted))
            };
            insertions.extend(rules.extract_if(.., is_due).map(|rule| (place + 1, rule.statement)));
        }
    }
    with_insertions(code, insertions)
}

/// The source with a number in place of each record's name, and the names in that order.
pub fn numbered(source: &ShaderSource) -> (ShaderSource, Vec<String>) {
    let names = Vec::from_iter(names_in(&source.text).into_iter().map(String::from));
    let number = |found: &Captures| match names
        .iter()
        .position(|name| *name == found[2])
        .filter(|_| found.get(1).is_none())
    {
        Some(tag) => format!("RECORD({tag},{}", "\n".repeat(found[0].matches('\n').count())),
        None => found[0].into(),
    };
    let mut numbered = source.clone();
    numbered.text = RECORD.replace_all(&source.text, number).into();
    (numbered, names)
}
