//! What happens to a wave at each side of the tank, and at a wall.

use serde::{Deserialize, Serialize};

use crate::scene::schema::{choice, settings};

choice! {
    pub enum Edges {
        Fixed = "fixed",
        Free = "free",
        Periodic = "periodic",
        Absorbing = "absorbing",
    }
}

choice! {
    pub enum Boundary {
        Fixed = "fixed",
        Free = "free",
        Absorbing = "absorbing",
    }
}

settings! {
    #[derive(Copy)]
    #[serde(from = "Written", into = "Written")]
    pub struct Sides {
        /// The edge at x = 0.
        left as "Left edge": Edges = Edges::Fixed => Edges::KIND,
        /// The edge opposite.
        right as "Right edge": Edges = Edges::Fixed => Edges::KIND,
        /// The edge at y = 0.
        top as "Top edge": Edges = Edges::Fixed => Edges::KIND,
        /// The edge opposite.
        bottom as "Bottom edge": Edges = Edges::Fixed => Edges::KIND,
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Written {
    All(Edges),
    Each { left: Edges, right: Edges, top: Edges, bottom: Edges },
}

impl From<Written> for Sides {
    fn from(written: Written) -> Self {
        match written {
            Written::All(edges) => edges.into(),
            Written::Each { left, right, top, bottom } => Self { left, right, top, bottom },
        }
    }
}

impl From<Sides> for Written {
    fn from(sides @ Sides { left, right, top, bottom }: Sides) -> Self {
        if sides == left { Self::All(left) } else { Self::Each { left, right, top, bottom } }
    }
}

impl From<Edges> for Sides {
    fn from(edges: Edges) -> Self {
        Self { left: edges, right: edges, top: edges, bottom: edges }
    }
}

/// Whether all four are of that kind.
impl PartialEq<Edges> for Sides {
    fn eq(&self, edges: &Edges) -> bool {
        *self == Self::from(*edges)
    }
}

impl Sides {
    /// The edges at the low and the high end of x, and then of y.
    pub fn by_axis(&self) -> [[Edges; 2]; 2] {
        [[self.left, self.right], [self.top, self.bottom]]
    }

    pub fn wraps(&self, axis: usize) -> bool {
        self.by_axis()[axis][0] == Edges::Periodic
    }

    pub fn any(&self, edges: Edges) -> bool {
        self.by_axis().as_flattened().contains(&edges)
    }
}
