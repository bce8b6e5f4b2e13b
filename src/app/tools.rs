//! What the pointer has in hand.

use super::tank_tools::TankTool;
use crate::scene::View;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Touch,
    Inspect,
    Move,
    Turn,
    Scale,
    /// For one press, which puts an item in the tank.
    Place(TankTool),
}

impl Tool {
    /// A view starts with the first.
    pub fn all_of(view: View) -> &'static [Self] {
        use Tool::*;
        match view {
            View::Phong | View::Trace => &[Inspect, Move, Turn, Scale],
            View::Wave => &[Touch, Inspect],
            View::Pool => &[Touch, Inspect, Move, Turn, Scale],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Touch => "Touch",
            Self::Inspect => "Inspect",
            Self::Move => "Move",
            Self::Turn => "Turn",
            Self::Scale => "Scale",
            Self::Place(tool) => tool.name,
        }
    }

    /// Whether a click picks an object, where others inspect a pixel or touch the water.
    pub fn transforms(self) -> bool {
        matches!(self, Self::Move | Self::Turn | Self::Scale)
    }
}
