//! Text with TeX between dollar signs.

use std::sync::LazyLock;

use ratex_parser::ParseNode;
use regex_lite::{Captures, Regex};

/// No caption needs more, and a longer formula could hold up a frame.
const MAX_FORMULA: usize = 2000;

#[derive(Clone, Debug, PartialEq)]
pub enum Span<'a> {
    Text(&'a str),
    Formula(Formula<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Formula<'a> {
    /// With its dollar signs.
    pub typed: &'a str,
}

impl<'a> Formula<'a> {
    /// Between double signs, fractions and sums are set at their full size.
    pub fn is_display(&self) -> bool {
        self.typed.starts_with("$$")
    }

    pub fn tex(&self) -> &'a str {
        let signs = 1 + usize::from(self.is_display());
        &self.typed[signs..self.typed.len() - signs]
    }

    /// The error says what is wrong with it.
    pub fn parse(&self) -> Result<Vec<ParseNode>, String> {
        static EATEN: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"[\t\r\x08\x0c][a-z]|\n(abla|u|eq)\b").expect("it is valid")
        });
        match self.tex() {
            tex if tex.len() > MAX_FORMULA => Err(format!("it is longer than the limit of {MAX_FORMULA} bytes")),
            tex if EATEN.is_match(tex) => Err("within double quotes, TOML has taken one of its backslashes; put the text in single quotes".into()),
            // A typed dot is a product, and not punctuation.
 tex => ratex_parser::parse(&tex.replace('·', r"\cdot ")).map_err(|error| error.message),
        }
    }
}

/// By Pandoc's rule, a formula starts at a `$` with no space after it, and ends at the next `$`, which must have
/// no space before it and no digit after. So "$5 and $6" is text. `\$` is a plain sign.
pub fn spans(text: &str) -> Vec<Span<'_>> {
    static MARKS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?s)^(?:\$\$(?:\\.|[^\\$])+\$\$|\$(?:\\.|[^\\$ \n])(?:(?:\\.|[^\\$])*(?:\\.|[^\\$ \n]))?\$)").expect("it is valid")
    });
    let (mut spans, mut start, mut next) = (Vec::new(), 0, 0);
    while let Some(sign) = text[next..].find('$').map(|offset| next + offset) {
        next = sign + 1;
        let is_closed = |end: &usize| {
            text[sign..].starts_with("$$")
                || !text[*end..].starts_with(|c: char| c.is_ascii_digit())
        };
        if text[start..sign].ends_with('\\') {
            spans.push(Span::Text(&text[start..sign - 1]));
            start = sign;
        } else if let Some(end) =
            MARKS.find(&text[sign..]).map(|found| sign + found.end()).filter(is_closed)
        {
            spans.extend([
                Span::Text(&text[start..sign]),
                Span::Formula(Formula { typed: &text[sign..end] }),
            ]);
            (start, next) = (end, end);
        }
    }
    spans.push(Span::Text(&text[start..]));
    spans.retain(|span| *span != Span::Text(""));
    spans
}

/// A sentence for each formula that cannot be typeset.
pub fn faults(text: &str) -> Vec<String> {
    let fault = |span| match span {
        Span::Formula(formula) => formula.parse().err().map(|cause| {
            let typed = formula.typed.replace(char::is_control, "?");
            format!("the formula {typed:.60} is shown as typed: {cause}")
        }),
        Span::Text(_) => None,
    };
    spans(text).into_iter().filter_map(fault).collect()
}

/// A user's name for something, as upright text within a formula.
pub fn name(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '{' | '}' | '$' | '&' | '#' | '_' | '%' => format!("\\{c}"),
        '\\' | '^' | '~' => "-".into(),
        c => c.into(),
    });
    format!(r"\text{{{}}}", String::from_iter(escaped))
}

/// For where nothing can be typeset, as in a terminal. It knows only the TeX of a simple formula.
pub fn plain(text: &str) -> String {
    const PART: &str = r"\{((?:\\.|[^\\{}])*)\}";
    static RULES: LazyLock<[(Regex, &str); 9]> = LazyLock::new(|| {
        let rules = [
            (format!(r"\\(?:text|mathbf){PART}"), "$1"),
            (r"\\tfrac12".into(), "½"),
            (r"\^2".into(), "²"),
            (format!(r"([_^]){PART}"), "$1$2"),
            (format!(r"\\sqrt{PART}"), "√($1)"),
            (format!(r"\\t?frac{PART}{PART}"), "$1/$2"),
            (r"\\[, ]".into(), " "),
            (r"\\([^a-zA-Z])".into(), "$1"),
            (r"[{}]{2}".into(), ""),
        ];
        rules.map(|(pattern, with)| (Regex::new(&pattern).expect("it is valid"), with))
    });
    static COMMAND: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\([a-zA-Z]+)").expect("it is valid"));
    let letter = |found: &Captures| {
        let symbol = ratex_font::get_math_symbol(&found[0]).and_then(|symbol| symbol.codepoint);
        symbol.map_or(found[1].into(), String::from)
    };
    let unwrapped = |span| match span {
        Span::Text(text) => text.into(),
        Span::Formula(formula) => {
            let simpler = RULES.iter().fold(formula.tex().to_owned(), |tex, (rule, with)| {
                rule.replace_all(&tex, *with).into()
            });
            COMMAND.replace_all(&simpler, letter).into_owned()
        }
    };
    spans(text).into_iter().map(unwrapped).collect::<Vec<String>>().concat()
}
