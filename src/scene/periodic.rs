//! Where items lie in a tank whose edges may wrap round.
//!
//! In a periodic tank each cell takes the nearest copy of an item. So what crosses an edge comes in at
//! the other, and what is longer than the tank is cut to one period round its middle and never lies
//! over itself.

use super::edges::Edges;
use super::tank_items::Outline;
use super::wave::Wave;
use crate::core::clip;

/// The low and high corner of the box round some points.
fn bounds<'a>(points: impl Iterator<Item = &'a [f64; 2]>) -> [[f64; 2]; 2] {
    points.fold([[f64::MAX; 2], [f64::MIN; 2]], |[low, high], point| {
        [
            [0, 1].map(|axis| low[axis].min(point[axis])),
            [0, 1].map(|axis| high[axis].max(point[axis])),
        ]
    })
}

pub fn middle_of(outlines: &[Outline]) -> [f64; 2] {
    let [low, high] = bounds(outlines.iter().flatten());
    [0, 1].map(|axis| (low[axis] + high[axis]) / 2.0)
}

impl Wave {
    fn period(&self, axis: usize) -> Option<f64> {
        self.edges.wraps(axis).then(|| f64::from(self.size[axis]) * self.dx)
    }

    /// The tank's low and high corner. Each cell reaches half a `dx` either way.
    pub fn bounds(&self) -> [[f64; 2]; 2] {
        [[-0.5 * self.dx; 2], self.size.map(|side| (f64::from(side) - 0.5) * self.dx)]
    }

    /// Its four sides, with their kinds.
    pub fn rims(&self) -> [(Outline, Edges); 4] {
        let ([[left, top], [right, bottom]], edges) = (self.bounds(), self.edges);
        [
            (vec![[left, top], [left, bottom]], edges.left),
            (vec![[right, top], [right, bottom]], edges.right),
            (vec![[left, top], [right, top]], edges.top),
            (vec![[left, bottom], [right, bottom]], edges.bottom),
        ]
    }

    /// The copy of a point that lies in the tank, or with other edges the point itself.
    pub fn wrapped(&self, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            let turns = |period: f64| period * ((point[axis] + 0.5 * self.dx) / period).floor();
            point[axis] - self.period(axis).map_or(0.0, turns)
        })
    }

    /// One item's outlines, with every copy that can show in the tank.
    pub fn with_copies(&self, outlines: Vec<Outline>) -> Vec<Outline> {
        if !self.edges.wraps(0) && !self.edges.wraps(1) {
            return outlines;
        }
        // Along an axis that does not wrap, nothing is cut off.
        let period = [0, 1].map(|axis| self.period(axis).unwrap_or(1e12));
        let (middle, mut runs) = (middle_of(&outlines), Vec::<Outline>::new());
        let window = [-0.5, 0.5].map(|side| [0, 1].map(|axis| middle[axis] + side * period[axis]));
        let pieces = outlines.iter().flat_map(|outline| outline.windows(2));
        for [from, to] in pieces.filter_map(|piece| clip([piece[0], piece[1]], window)) {
            match runs.last_mut().filter(|run| run.last() == Some(&from)) {
                Some(run) => run.push(to),
                None => runs.push(vec![from, to]),
            }
        }
        let home = self.wrapped(middle);
        let shifts = (0..9).map(|copy| [copy % 3 - 1, copy / 3 - 1].map(f64::from));
        let shifts = shifts
            .filter(|periods| (0..2).all(|axis| periods[axis] == 0.0 || self.edges.wraps(axis)));
        let shifted = |run: &Outline, periods: [f64; 2]| {
            let shift = [0, 1].map(|axis| home[axis] - middle[axis] + periods[axis] * period[axis]);
            run.iter().map(|point| [point[0] + shift[0], point[1] + shift[1]]).collect()
        };
        shifts.flat_map(|periods| runs.iter().map(move |run| shifted(run, periods))).collect()
    }

    /// The columns and rows within `margin` of the box round `points`, which are part of an item with
    /// this `middle`. In a periodic tank they count on past its edges.
    pub(crate) fn spans_near(
        &self,
        points: &[[f64; 2]],
        margin: f64,
        middle: [f64; 2],
    ) -> [std::ops::Range<i64>; 2] {
        let [low, high] = bounds(points.iter());
        [0, 1].map(|axis| {
            let side = i64::from(self.size[axis]);
            let first = self
                .period(axis)
                .map_or(0, |_| (middle[axis] / self.dx - side as f64 / 2.0).ceil() as i64);
            let [from, to] = [
                ((low[axis] - margin) / self.dx).ceil(),
                ((high[axis] + margin) / self.dx + 1.0).floor(),
            ];
            (from as i64).max(first)..(to as i64).min(first.saturating_add(side))
        })
    }

    /// Every `stride`th of those cells each way: its index in the grid, and its place beside the item.
    pub fn cells_near(
        &self,
        points: &[[f64; 2]],
        margin: f64,
        middle: [f64; 2],
        stride: usize,
    ) -> impl Iterator<Item = (usize, [f64; 2])> + use<> {
        let ([columns, rows], [width, height], dx) =
            (self.spans_near(points, margin, middle), self.size.map(i64::from), self.dx);
        rows.step_by(stride).flat_map(move |row| {
            columns.clone().step_by(stride).map(move |column| {
                let index = row.rem_euclid(height) * width + column.rem_euclid(width);
                (index as usize, [column as f64 * dx, row as f64 * dx])
            })
        })
    }
}
