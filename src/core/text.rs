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

/// The largest of 1, 2 and 5 times a power of ten that is at most `size`.
pub fn round_step(size: f64) -> f64 {
    let decade = 10f64.powf(size.log10().floor());
    [5.0, 2.0].map(|times| times * decade).into_iter().find(|&step| step <= size).unwrap_or(decade)
}

/// The nearest multiple of `step`, free of the stray digits that binary fractions would show in a file.
pub fn snapped(number: f64, step: f64) -> f64 {
    let multiple = (number / step).round() * step;
    format!("{multiple:.12e}").parse::<f64>().ok().filter(|tidy| tidy.is_finite()).unwrap_or(number)
        + 0.0
}

/// The number with no digit finer than about `fineness`.
pub fn rounded(number: f64, fineness: f64) -> f64 {
    snapped(number, 10f64.powf(fineness.log10().floor()))
}

/// Whether `text` has every word of `query`, in the singular or the plural, and spelled either way.
pub fn matches_words(text: &str, query: &str) -> bool {
    let plain = |text: &str| fold(text).replace("colour", "color").replace("iz", "is");
    let text = plain(text);
    plain(query).split_whitespace().all(|word| {
        text.contains(word.strip_suffix('s').filter(|stem| stem.len() > 3).unwrap_or(word))
    })
}
