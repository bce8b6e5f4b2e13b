//! The colour maps, which turn a number into a colour.

use crate::scene::schema::choice;

choice! {
    pub enum ColorMap {
        Glow = "glow",
        Diverging = "diverging",
        Water = "water",
        Inferno = "inferno",
        Viridis = "viridis",
        Ocean = "ocean",
        Grey = "grey",
    }
}

impl ColorMap {
    /// The sRGB colour, each part in 0..1, at `x` in 0..1.
    pub fn at(self, x: f64) -> [f64; 3] {
        let x = x.clamp(0.0, 1.0);
        let from = |color: colorous::Color| color.as_array().map(|level| f64::from(level) / 255.0);
        match self {
            Self::Water => between(&WATER, x),
            Self::Glow => between(&GLOW, x),
            Self::Inferno => from(colorous::INFERNO.eval_continuous(x)),
            Self::Diverging => from(colorous::RED_BLUE.eval_continuous(1.0 - x)),
            Self::Viridis => from(colorous::VIRIDIS.eval_continuous(x)),
            // Matplotlib's `ocean`, which the ripple tutorial uses.
            Self::Ocean => [(3.0 * x - 2.0).max(0.0), (3.0 * x - 1.0).abs() / 2.0, x],
            Self::Grey => [x; 3],
        }
    }
}

/// Dark troughs to pale crests. Lightness only rises, so it reads without colour vision too.
const WATER: [[f64; 3]; 5] = [
    [0.01, 0.05, 0.18],
    [0.02, 0.22, 0.45],
    [0.04, 0.45, 0.66],
    [0.33, 0.76, 0.84],
    [0.92, 0.99, 1.0],
];

/// Blue troughs and amber crests on dark still water. Those two hues stay apart for the colour-blind.
const GLOW: [[f64; 3]; 5] = [
    [0.56, 0.84, 1.0],
    [0.1, 0.4, 0.78],
    [0.06, 0.07, 0.11],
    [0.78, 0.36, 0.08],
    [1.0, 0.85, 0.48],
];

fn between(stops: &[[f64; 3]; 5], x: f64) -> [f64; 3] {
    let below = ((x * 4.0) as usize).min(3);
    let share = x * 4.0 - below as f64;
    [0, 1, 2].map(|part| stops[below][part] * (1.0 - share) + stops[below + 1][part] * share)
}
