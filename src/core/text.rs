//! Numbers and names as people read and type them.

/// A number to at least three figures, with no trailing zeros.
pub fn short(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        size if (1e-3..1e5).contains(&size) => {
            let decimals = (2.0 - size.log10().floor()).max(0.0) as usize;
            format!("{number:.decimals$}").parse::<f64>().unwrap_or(number).to_string()
        }
        _ => format!("{number:.2e}"),
    }
}

/// Keys, choices and names match whatever their letter case and the spaces round them.
pub fn fold(word: &str) -> String {
    word.trim().to_lowercase()
}

/// The candidate that is most like `word`.
pub fn nearest<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = fold(word).chars().take(64).collect();
    let likeness = |other: &str| {
        strsim::normalized_damerau_levenshtein(&word, other) + strsim::jaro_winkler(&word, other)
    };
    candidates.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
