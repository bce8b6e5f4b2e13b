//! The four views.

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
