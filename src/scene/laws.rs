//! A scene's own laws.

use super::schema::{Kind, choice, settings};

choice! {
    pub enum LawPlot {
        None = "none",
        Screen = "screen",
        Probes = "probes",
        Energy = "energy",
    }
}

settings! {
    pub struct Law {
        /// Its words in the table or in the plot's key. TeX may stand between dollar signs.
        name: Option<String> = None => Kind::Text,
        /// The formula for what theory gives.
        theory: String = String::new() => Kind::Text,
        /// The formula for what is measured. The table shows both, and the error.
        measured: Option<String> = None => Kind::Text,
        /// The unit of both. With "°" they are angles in radians, and are shown in degrees.
        unit: String = String::new() => Kind::Text,
        /// Draws `theory` on a plot: of the screen, as a formula of `x`, or of the probes or the energy, as one of `t`.
        plot: LawPlot = LawPlot::None => LawPlot::KIND,
        /// Scales that curve to hold as much as the measured one.
        fit: bool = false => Kind::Switch,
    }
}

impl Law {
    /// The name that runs along its plot.
    pub fn variable(&self) -> Option<&'static str> {
        match self.plot {
            LawPlot::None => None,
            LawPlot::Screen => Some("x"),
            LawPlot::Probes | LawPlot::Energy => Some("t"),
        }
    }
}
