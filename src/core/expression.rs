//! A formula that a user has typed, such as `d * sin(theta) / m`.

use std::sync::LazyLock;

use exmex::{Express, FlatEx};
use regex_lite::Regex;

use super::text::{fold, nearest};

const FUNCTIONS: [&str; 17] = [
    "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp", "ln", "log10",
    "sqrt", "abs", "floor", "ceil", "round",
];

/// It also keeps brackets from nesting deep enough to overflow the stack.
const MAX_LENGTH: usize = 400;

pub struct Expression {
    parsed: FlatEx<f64>,
    /// In lower case. `pi` is not among them.
    pub names: Vec<String>,
    pub is_one_name: bool,
}

impl Expression {
    /// The error says what is wrong with it.
    pub fn parse(text: &str) -> Result<Self, String> {
        static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\*\*|[-+*/^()]|[^-+*/^()\s]+")
                .expect("it is valid")
        });
        if text.len() > MAX_LENGTH {
            return Err(format!(
                "it is longer than the limit of {MAX_LENGTH} bytes; name its parts under [quantities]"
            ));
        }
        let text = fold(text).replace('−', "-").replace(['×', '·'], "*");
        let tokens = Vec::from_iter(
            TOKEN
                .find_iter(&text)
                .map(|token| if token.as_str() == "**" { "^" } else { token.as_str() }),
        );
        let (mut names, mut written) = (Vec::<String>::new(), Vec::<String>::new());
        // For each open bracket, whether the term so far is a power.
        let mut is_power = vec![false];
        for (index, &token) in tokens.iter().enumerate() {
            let before = index.checked_sub(1).map_or("(", |before| tokens[before]);
            let was_power = is_power.pop().ok_or("it has a ) with no ( before it")?;
            match token {
                "(" => is_power.extend([was_power, false]),
                ")" => {}
                "^" if was_power => {
                    return Err("a power of a power needs brackets, as in a^(b^c)".into());
                }
                "-" if before == "^" => is_power.push(was_power),
                _ => is_power.push(token == "^" || was_power && !"+-*/".contains(token)),
            }
            let word = match token {
                // exmex would read -x^2 as (-x)^2.
                "-" if before == "/" => "(0-1)/".into(),
                "-" if "(+-*".contains(before) => "(0-1)*".into(),
                "pi" | "π" => "PI".into(),
                _ if "+-*/^()".contains(token) => token.into(),
                _ if token.starts_with(|c: char| c.is_ascii_digit() || c == '.') => token
                    .parse::<f64>()
                    .ok()
                    .filter(|number| number.is_finite())
                    .ok_or(format!("{token} is no number"))?
                    .to_string(),
                _ if tokens.get(index + 1) != Some(&"(") => {
                    names.extend((!names.iter().any(|known| known == token)).then(|| token.into()));
                    format!(
                        "{{{:04}}}",
                        names.iter().position(|known| known == token).unwrap_or_default()
                    )
                }
                _ if FUNCTIONS.contains(&token) => token.into(),
                _ => {
                    let near = nearest(token, FUNCTIONS.into_iter()).unwrap_or_default();
                    return Err(format!(
                        "there is no function `{token}`; did you mean `{near}`, or a product with *?"
                    ));
                }
            };
            written.push(word);
        }
        let parsed = exmex::parse(&written.join(" ")).map_err(
            |_| "it is not a whole formula; check its brackets, and write each product with *",
        )?;
        Ok(Self { parsed, is_one_name: tokens.len() == 1 && names.len() == 1, names })
    }

    /// `values` go with its names.
    pub fn evaluate(&self, values: &[f64]) -> f64 {
        self.parsed.eval(values).unwrap_or(f64::NAN)
    }
}
