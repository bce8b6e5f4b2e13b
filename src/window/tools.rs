//! Placing things in the tank with the mouse, and taking hold of them.

use toml::{Table, Value, toml};

use crate::geometry::{Pose, distance};
use crate::scene::{Edit, Setup, Thing, Wave};

/// What a press on the water puts there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tool {
    pub name: &'static str,
    list: &'static str,
    shape: &'static str,
    slits: u32,
}

const fn tool(name: &'static str, list: &'static str, shape: &'static str) -> Tool {
    Tool { name, list, shape, slits: 2 }
}

pub const TOOLS: [Tool; 21] = [
    tool("Point source", "sources", "point"),
    tool("Line source", "sources", "line"),
    tool("Phased array", "sources", "array"),
    tool("Moving source", "sources", "moving"),
    tool("Wall", "walls", "line"),
    tool("Free-hand wall", "walls", "path"),
    Tool { slits: 1, ..tool("Single slit", "walls", "slits") },
    tool("Double slit", "walls", "slits"),
    Tool { slits: 7, ..tool("Grating", "walls", "slits") },
    tool("Zone plate", "walls", "zones"),
    tool("Parabolic mirror", "walls", "parabola"),
    tool("Circular mirror", "walls", "arc"),
    tool("Ellipse", "walls", "ellipse"),
    tool("Slow box", "media", "box"),
    tool("Prism", "media", "prism"),
    tool("Lens", "media", "lens"),
    tool("Slow disc", "media", "disc"),
    tool("Gradient", "media", "gradient"),
    tool("Probe", "probes", ""),
    tool("Screen", "screens", ""),
    tool("Ruler", "rulers", ""),
];

/// One entry of one of the tank's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Which {
    pub list: &'static str,
    pub index: usize,
}

/// What dragging does to a thing.
#[derive(Clone, Copy)]
pub enum Hold {
    /// Moves it, keeping its centre this far from the pointer.
    Body([f64; 2]),
    /// Stretches and turns it, between the pointer and a fixed end. The fixed end is its first or not.
    Span([f64; 2], bool),
    /// Adds to its path.
    Pen,
}

impl Tool {
    /// Adds the thing at `point`, sized to suit the tank, and says how a drag from there shapes it.
    pub fn place(&self, setup: &Setup, point: [f64; 2]) -> (Edit, Which, Hold) {
        let wave = &setup.scene.wave;
        let side = f64::from(wave.size[0].min(wave.size[1])) * wave.dx;
        let steady = wave
            .sources
            .iter()
            .map(|source| source.frequency)
            .find(|&frequency| frequency > 0.0 && wave.speed > 0.0);
        let wavelength = steady.map_or(16.0 * wave.dx, |frequency| wave.speed / frequency);
        let (position, length, frequency, amplitude) =
            (point.to_vec(), 0.45 * side, wave.speed / wavelength, wave.color_range(&setup.arrays));
        let (shape, slits, focus, depth) = (
            self.shape,
            self.slits,
            0.25 * side,
            if self.shape == "lens" { 0.12 * side } else { 0.3 * side },
        );
        let (width, spacing) = if slits == 1 {
            (2.5 * wavelength, side)
        } else {
            (wavelength, if slits == 2 { 3.5 } else { 2.2 } * wavelength)
        };
        let (across, velocity, repeat) =
            (2.5 * side, vec![wave.speed / 2.0, 0.0], 2.0 * side / wave.speed.max(1e-9));

        let mut entry: Table = match (self.list, shape) {
            ("sources", "moving") => {
                toml! { frequency = frequency amplitude = amplitude velocity = velocity repeat = repeat }
            }
            ("sources", _) => {
                toml! { shape = shape frequency = frequency amplitude = amplitude length = length }
            }
            ("walls", "slits" | "zones") => {
                toml! { shape = shape length = across slits = slits width = width spacing = spacing focus = focus wavelength = wavelength }
            }
            ("walls", _) => toml! { shape = shape length = length focus = focus points = [[0, 0]] },
            ("media", _) => toml! { shape = shape length = length depth = depth },
            ("probes", _) => Table::new(),
            ("rulers", _) => toml! { length = length angle = 90 },
            _ => toml! { length = length },
        };
        entry.insert("position".into(), position.into());
        let which = Which {
            list: self.list,
            index: wave.things().filter(|thing| thing.list == self.list).count(),
        };
        let hold = match shape {
            "path" => Hold::Pen,
            "point" | "moving" | "slits" | "zones" => Hold::Body([0.0; 2]),
            _ if self.list == "probes" => Hold::Body([0.0; 2]),
            _ => Hold::Span(point, true),
        };
        (Edit::new(which.key(), entry), which, hold)
    }
}

impl Which {
    pub fn key(&self) -> String {
        format!("wave.{}.{}", self.list, self.index)
    }

    pub fn thing(&self, wave: &Wave) -> Option<Thing> {
        wave.things().filter(|thing| thing.list == self.list).nth(self.index)
    }

    /// What is within `reach` of `point`: the selected thing's ends first, and then the nearest thing.
    pub fn under(
        wave: &Wave,
        selected: Option<Self>,
        point: [f64; 2],
        reach: f64,
    ) -> Option<(Self, Hold)> {
        let end_of = |which: Self| {
            let ends = which.thing(wave)?.ends?;
            (0..2)
                .find(|&end| distance(ends[end], point) <= reach)
                .map(|end| (which, Hold::Span(ends[1 - end], end == 1)))
        };
        let gap = |thing: &Thing| {
            let to_piece = |piece: &[[f64; 2]]| {
                let (pose, length) = Pose::along(piece[0], piece[1]);
                pose.distance_to_piece(length, point)
            };
            // A centre wins over a line that passes by it.
            thing
                .outlines
                .iter()
                .flat_map(|outline| outline.windows(2))
                .map(|piece| 1.5 * to_piece(piece))
                .fold(distance(thing.position, point), f64::min)
        };
        selected.and_then(end_of).or_else(|| {
            let (_, thing) = wave
                .things()
                .map(|thing| (gap(&thing), thing))
                .filter(|(gap, _)| *gap <= reach)
                .min_by(|a, b| a.0.total_cmp(&b.0))?;
            Some((
                Self { list: thing.list, index: thing.index },
                Hold::Body([0, 1].map(|axis| thing.position[axis] - point[axis])),
            ))
        })
    }

    pub fn dragged_to(&self, wave: &Wave, hold: Hold, point: [f64; 2]) -> Vec<Edit> {
        // Whole cells keep a slit's width from flickering as it moves.
        let snapped =
            |point: [f64; 2]| point.map(|along| (along / wave.dx).round() * wave.dx).to_vec();
        let set = |field: &str, value: Value| Edit::new(format!("{}.{field}", self.key()), value);
        match hold {
            Hold::Body(offset) => {
                vec![set("position", snapped([point[0] + offset[0], point[1] + offset[1]]).into())]
            }
            Hold::Span(fixed, fixed_is_first) => {
                let (pose, length) = Pose::along(fixed, point);
                let angle = (pose.degrees() + if fixed_is_first { 90.0 } else { 270.0 })
                    .round()
                    .rem_euclid(360.0)
                    - 180.0;
                let edits = [
                    set("position", pose.to_tank([length / 2.0, 0.0]).to_vec().into()),
                    set("length", length.into()),
                    set("angle", angle.into()),
                ];
                if length >= 2.0 * wave.dx { edits.into() } else { Vec::new() }
            }
            Hold::Pen => (wave.walls.get(self.index).map(|wall| (wall, wall.pose().to_own(point))))
                .filter(|(wall, next)| {
                    wall.points.last().is_none_or(|&last| distance(last, *next) >= 2.0 * wave.dx)
                })
                .map(|(wall, next)| {
                    set(
                        "points",
                        wall.points
                            .iter()
                            .chain([&next])
                            .map(|point| point.to_vec())
                            .collect::<Vec<_>>()
                            .into(),
                    )
                })
                .into_iter()
                .collect(),
        }
    }
}
