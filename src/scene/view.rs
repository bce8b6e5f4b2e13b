//! The four views, and what each has. Other code asks these questions, and seldom for a view by name.

use crate::scene::schema::choice;

choice! {
    pub enum View {
        Phong = "phong",
        Trace = "trace",
        Wave = "wave",
        Pool = "pool",
    }
}

impl View {
    /// The name that the window shows.
    pub fn title(self) -> &'static str {
        match self {
            Self::Phong => "Phong",
            Self::Trace => "Ray tracer",
            Self::Wave => "Waves",
            Self::Pool => "Pool",
        }
    }

    /// Whether its picture is the tank's cells in false colour. The others show light, pixel by pixel.
    pub fn shows_cells(self) -> bool {
        self == Self::Wave
    }

    pub fn has_water(self) -> bool {
        matches!(self, Self::Wave | Self::Pool)
    }

    /// Whether its picture is made by following rays.
    pub fn is_traced(self) -> bool {
        matches!(self, Self::Trace | Self::Pool)
    }

    /// The built-in lecture that starts in this view.
    pub fn lecture(self) -> &'static str {
        match self {
            Self::Phong => "light",
            Self::Trace => "rays",
            Self::Wave | Self::Pool => "waves",
        }
    }

    /// The other view that draws the same scenes.
    pub fn twin(self) -> Self {
        match self {
            Self::Phong => Self::Trace,
            Self::Trace => Self::Phong,
            Self::Wave => Self::Pool,
            Self::Pool => Self::Wave,
        }
    }
}
