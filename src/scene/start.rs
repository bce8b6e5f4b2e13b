//! Starting heights from a formula, or from the normal modes of a rectangle or a disc.

use std::f64::consts::PI;

use super::edges::{Boundary, Edges, Sides};
use super::tank_items::{Wall, WallShape};
use super::wave::{Mode, ModeShape, Wave};
use crate::core::{Expression, Size};
use crate::io::Array;

/// Cells times modes. A formula counts as four modes.
const MOST_WORK: f64 = 2e7;

/// All that the starting heights depend on.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    size: Size,
    dx: f64,
    edges: Sides,
    file: Option<std::path::PathBuf>,
    formula: Option<String>,
    modes: Vec<Mode>,
    disc: Option<Wall>,
}

type Heights<'a> = Box<dyn Fn([f64; 2]) -> f64 + 'a>;

impl Start {
    pub fn of(wave: &Wave) -> Option<Self> {
        let has_disc = wave.modes.iter().any(|mode| mode.shape == ModeShape::Disc);
        let is_round = |wall: &&Wall| wall.shape == WallShape::Ellipse && wall.focus == 0.0;
        (wave.start.is_some() || !wave.modes.is_empty()).then(|| Self {
            size: wave.size,
            dx: wave.dx,
            edges: wave.edges,
            file: wave.initial.clone(),
            formula: wave.start.clone(),
            modes: wave.modes.clone(),
            disc: wave.walls.iter().find(is_round).filter(|_| has_disc).cloned(),
        })
    }

    /// Added to those of `file`. The error says what is wrong.
    pub fn heights(&self, file: Option<&Array>) -> Result<Array, String> {
        let [columns, rows] = self.size.map(|side| side as usize);
        let terms = self.modes.len() + 4 * self.formula.iter().len();
        if (columns * rows * terms) as f64 > MOST_WORK {
            return Err("the cells times the modes pass the limit of 20 million, with a formula as 4 modes; use fewer, or give wave.initial".into());
        }
        let of_modes = self.modes.iter().map(|mode| self.mode(mode));
        let of_formula = self.formula.iter().map(|text| self.formula(text));
        let terms = of_formula.chain(of_modes).collect::<Result<Vec<_>, _>>()?;
        let height = |index: usize| {
            let [x, y] = [index % columns, index / columns].map(|cell| cell as f64 * self.dx);
            let under = file.map_or(0.0, |file| file.values()[index].into());
            let height = under + terms.iter().map(|term| term([x, y])).sum::<f64>();
            match height.abs() <= 1e9 {
                true => Ok(height as f32),
                false => Err(format!(
                    "wave.start gives {height} at x = {x}, y = {y}; each height must be a number from -1e9 to 1e9"
                )),
            }
        };
        Ok(Array::new(
            vec![rows, columns],
            (0..rows * columns).map(height).collect::<Result<_, _>>()?,
        ))
    }

    fn formula(&self, text: &str) -> Result<Heights<'_>, String> {
        const NAMES: [&str; 4] = ["x", "y", "r", "theta"];
        let fault = |why: String| format!("wave.start cannot be worked out: {why}");
        let expression = Expression::parse(text).map_err(fault)?;
        let place_of = |name: &String| {
            let place = NAMES.iter().position(|known| known == name);
            place.ok_or(fault(format!("it names `{name}`, and may name only x, y, r and theta")))
        };
        let places = expression.names.iter().map(place_of).collect::<Result<Vec<_>, _>>()?;
        let middle = self.size.map(|side| f64::from(side - 1) * self.dx / 2.0);
        Ok(Box::new(move |[x, y]| {
            let (across, down) = (x - middle[0], y - middle[1]);
            let values = [x, y, across.hypot(down), down.atan2(across)];
            expression.evaluate(&Vec::from_iter(places.iter().map(|&place| values[place])))
        }))
    }

    fn mode(&self, mode: &Mode) -> Result<Heights<'_>, String> {
        let Mode { order, height, .. } = *mode;
        if mode.shape == ModeShape::Rectangle {
            let along = move |axis: usize, x: f64| match self.size[axis] {
                1 => 1.0,
                cells => standing_wave(self.edges.by_axis()[axis], cells, order[axis], x / self.dx),
            };
            return Ok(Box::new(move |[x, y]| height * along(0, x) * along(1, y)));
        }
        let wall = self.disc.as_ref().ok_or(
            "a disc's mode needs a round wall; add one with shape = \"ellipse\" and focus = 0",
        )?;
        // A fixed wall holds the middles of its cells, which lie a third of a cell behind its face.
        let is_fixed = wall.boundary == Boundary::Fixed;
        let face = wall.length / 2.0 - wall.half_thickness(self.dx);
        let radius = face + if is_fixed { self.dx / 3.0 } else { 0.0 };
        let (m, k) = (order[0] as i32, bessel_root(order, !is_fixed) / radius);
        let samples = (0..200).map(|step| libm::jn(m, k * radius * f64::from(step) / 199.0).abs());
        let (peak, pose) = (samples.fold(1e-30, f64::max), wall.pose());
        Ok(Box::new(move |point| {
            let [x, y] = pose.to_own(point);
            match x.hypot(y) {
                r if r > radius => 0.0,
                r => height / peak * libm::jn(m, k * r) * (f64::from(m) * y.atan2(x)).cos(),
            }
        }))
    }
}

/// A fixed edge is a node at the outer cell. Any other is an antinode half a cell beyond that.
fn standing_wave([low, high]: [Edges; 2], cells: u32, order: u32, cell: f64) -> f64 {
    let beyond = |edge: Edges| if edge == Edges::Fixed { 0.0 } else { 0.5 };
    let share = (cell + beyond(low)) / (f64::from(cells - 1) + beyond(low) + beyond(high));
    let half_waves = match low {
        Edges::Periodic => 2.0 * f64::from(order),
        _ if beyond(low) != beyond(high) => (f64::from(order) - 0.5).max(0.0),
        _ => f64::from(order),
    };
    if low == Edges::Fixed {
        (PI * half_waves * share).sin()
    } else {
        (PI * half_waves * share).cos()
    }
}

/// The nth positive root of the Bessel function J_m, or of its slope.
fn bessel_root([m, n]: [u32; 2], of_slope: bool) -> f64 {
    let m = m as i32;
    let value =
        |x: f64| if of_slope { libm::jn(m - 1, x) - libm::jn(m + 1, x) } else { libm::jn(m, x) };
    // No root is less than m, and they lie about pi apart.
    let mut brackets =
        (0..).map(|step| [0.0, 0.5].map(|end| f64::from(m) + 0.1 + 0.5 * f64::from(step) + end));
    let bracket = brackets
        .by_ref()
        .filter(|&[low, high]| value(low) * value(high) <= 0.0)
        .nth(n.max(1) as usize - 1);
    let [mut low, mut high] = bracket.expect("the roots are without end");
    for _ in 0..50 {
        let middle = (low + high) / 2.0;
        *if value(low) * value(middle) <= 0.0 { &mut high } else { &mut low } = middle;
    }
    low
}
