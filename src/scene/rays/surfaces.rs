//! The faces of the walls and media, as lines that a ray can meet.

use std::cell::Cell;

use cgmath::{InnerSpace, MetricSpace};

use crate::core::{encloses, straightened};
use crate::scene::edges::{Boundary, Edges};
use crate::scene::tank_items::{MediumShape, Outline, Wall, WallShape};
use crate::scene::wave::Wave;

pub type Point = cgmath::Vector2<f64>;

/// Where a curve turns by more than the angle with this cosine, it has a corner.
const SMOOTH: f64 = 0.94;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Face {
    Mirror,
    Absorber,
    /// That of the medium with this number.
    Interface(usize),
}

/// A curve's normal is blended from one end of a piece to the other, or its rays would miss their focus.
struct Piece {
    ends: [Point; 2],
    normals: [Point; 2],
}

pub struct Surface {
    pub face: Face,
    pieces: Vec<Piece>,
    /// The centre and radius of a circle round it.
    bounds: (Point, f64),
}

fn normal_of([from, to]: [Point; 2]) -> Point {
    Point::new(from.y - to.y, to.x - from.x).normalize()
}

impl Surface {
    fn new(face: Face, outline: &Outline, is_curved: bool, dx: f64) -> Option<Self> {
        let outline =
            if is_curved { outline.clone() } else { straightened(outline, 1e-6 * dx, 256) };
        let mut points = Vec::from_iter(outline.into_iter().map(Point::from));
        points.dedup_by(|a, b| a.distance(*b) < 1e-6 * dx);
        let sides = Vec::from_iter(points.windows(2).map(|pair| [pair[0], pair[1]]));
        let is_closed = points.first()?.distance(*points.last()?) < 1e-6 * dx;
        // Weights of one over the length give a circle's own normal.
        let blended = |own: [Point; 2], other: Option<&[Point; 2]>| {
            let weighted = |side: [Point; 2]| normal_of(side) / side[0].distance(side[1]);
            let smooth =
                other.filter(|&&other| is_curved && normal_of(own).dot(normal_of(other)) > SMOOTH);
            smooth.map_or(normal_of(own), |&other| (weighted(own) + weighted(other)).normalize())
        };
        let piece = |(index, &ends): (usize, &[Point; 2])| {
            let before = sides[..index].last().or(sides.last().filter(|_| is_closed));
            let after = sides.get(index + 1).or(sides.first().filter(|_| is_closed));
            Piece { ends, normals: [before, after].map(|other| blended(ends, other)) }
        };
        let centre = points.iter().sum::<Point>() / points.len() as f64;
        let radius = points.iter().map(|point| point.distance(centre)).fold(0.0, f64::max);
        Some(Self {
            face,
            pieces: sides.iter().enumerate().map(piece).collect(),
            bounds: (centre, radius),
        })
    }

    pub fn all_of(wave: &Wave, time: f64) -> Vec<Self> {
        let mut surfaces = Vec::new();
        let mut add = |face, outlines: Vec<Outline>, is_curved| {
            let new = |outline| Self::new(face, outline, is_curved, wave.dx);
            surfaces.extend(outlines.iter().filter_map(new));
        };
        for (index, medium) in wave.media.iter().enumerate() {
            use MediumShape::*;
            let is_curved = matches!(medium.shape, Lens | Disc | PlanoConvex | Concave);
            add(Face::Interface(index), vec![medium.outline()], is_curved);
        }
        for wall in wave.walls.iter().map(|wall| wall.at_time(time)) {
            use WallShape::*;
            let face =
                if wall.boundary == Boundary::Absorbing { Face::Absorber } else { Face::Mirror };
            add(face, faces_of(&wall, wave.dx), matches!(wall.shape, Parabola | Arc | Ellipse));
        }
        for (rim, edge) in wave.rims() {
            let reflects = matches!(edge, Edges::Fixed | Edges::Free);
            add(if reflects { Face::Mirror } else { Face::Absorber }, vec![rim], false);
        }
        surfaces
    }

    /// Whether a closed one has `point` inside it. Its pieces lie just within the curve that they stand
    /// for, so the medium's own shape would not agree with where a ray meets them.
    pub fn holds(&self, point: Point, work: &Cell<usize>) -> bool {
        let is_near = point.distance(self.bounds.0) <= self.bounds.1;
        work.set(work.get() + if is_near { self.pieces.len() } else { 1 });
        is_near
            && encloses(self.pieces.iter().map(|piece| piece.ends.map(Into::into)), point.into())
    }

    /// How far along a ray it is first met, within `reach`, and its normal there. `work` counts the tests.
    pub fn meet(
        &self,
        from: Point,
        heading: Point,
        reach: f64,
        work: &Cell<usize>,
    ) -> Option<(f64, Point)> {
        let (centre, radius) = self.bounds;
        let nearest = from + heading * (centre - from).dot(heading).clamp(0.0, reach);
        work.set(work.get() + 1);
        if nearest.distance(centre) > radius * 1.001 {
            return None;
        }
        work.set(work.get() + self.pieces.len());
        let meet = |Piece { ends: [a, b], normals }: &Piece| {
            let across = heading.perp_dot(b - a);
            let (t, share) =
                ((a - from).perp_dot(b - a) / across, (a - from).perp_dot(heading) / across);
            let is_met = t > 0.0 && t <= reach && (-1e-9..=1.0 + 1e-9).contains(&share);
            is_met.then(|| (t, (normals[0] * (1.0 - share) + normals[1] * share).normalize()))
        };
        self.pieces.iter().filter_map(meet).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

/// A thick wall has a face on each side of its middle line.
fn faces_of(wall: &Wall, dx: f64) -> Vec<Outline> {
    let around = |line: Outline| -> Outline {
        let points = Vec::from_iter(line.into_iter().map(Point::from));
        let shifted = |index: usize, side: f64| {
            let chord =
                [points[index.saturating_sub(1)], points[(index + 1).min(points.len() - 1)]];
            (points[index] + normal_of(chord) * side * wall.thickness / 2.0).into()
        };
        let there = (0..points.len()).map(|index| shifted(index, 1.0));
        let back = (0..points.len()).rev().map(|index| shifted(index, -1.0));
        there.clone().chain(back).chain(there.take(1)).collect()
    };
    let lines = wall.outlines().into_iter();
    lines.map(|line| if wall.is_thin(dx) { line } else { around(line) }).collect()
}
