//! A string is a tank of one row, so the same step, sources and instruments serve it.

use super::edges::Edges;
use super::tank_items::{MediumShape, Source, SourceShape, WallShape};
use super::wave::{Wave, WaveView};
use crate::core::Size;

impl Wave {
    pub fn is_string(&self) -> bool {
        self.dimensions == 1
    }

    /// The columns and rows that are stepped.
    pub fn cells(&self) -> Size {
        if self.is_string() { [self.size[0], 1] } else { self.size }
    }

    /// The edge that is nearest to a source, counted left, right, top and bottom, if it is fixed.
    pub fn edge_shaken_by(&self, source: &Source) -> Option<usize> {
        let gap = |side: usize| {
            let edge = (side % 2) as f64 * f64::from(self.size[side / 2] - 1) * self.dx;
            (source.position[side / 2] - edge).abs()
        };
        let nearest = (0..2 * self.dimensions as usize).min_by(|&a, &b| gap(a).total_cmp(&gap(b)));
        nearest.filter(|&side| self.edges.by_axis().as_flattened()[side] == Edges::Fixed)
    }

    /// Whether a source shakes that edge.
    pub fn is_shaken(&self, side: usize) -> bool {
        self.sources.iter().any(|source| {
            source.shape == SourceShape::Edge && self.edge_shaken_by(source) == Some(side)
        })
    }

    /// Of a string: moves every item onto its one row, and turns each to lie across that.
    pub(super) fn flatten(&mut self) {
        if !self.is_string() {
            return;
        }
        (self.size, self.view, self.section) = (self.cells(), WaveView::Section, None);
        // A free edge adds nothing to the Laplacian.
        (self.edges.top, self.edges.bottom) = (Edges::Free, Edges::Free);
        let across = 40.0 * self.dx;
        for source in &mut self.sources {
            if source.shape != SourceShape::Edge {
                source.shape = SourceShape::Line;
            }
            (source.position[1], source.velocity[1], source.orbit) = (0.0, 0.0, 0.0);
            (source.angle, source.length) = (0.0, across);
        }
        for wall in &mut self.walls {
            (wall.position[1], wall.velocity[1]) = (0.0, 0.0);
            (wall.shape, wall.angle, wall.length) = (WallShape::Line, 0.0, across);
        }
        for medium in &mut self.media {
            if medium.shape != MediumShape::Gradient {
                medium.shape = MediumShape::Box;
            }
            medium.angle = if medium.pose().ahead[0] < 0.0 { 180.0 } else { 0.0 };
            (medium.position[1], medium.length) = (0.0, across);
        }
        self.drops.iter_mut().for_each(|drop| drop.position[1] = 0.0);
        self.probes.iter_mut().for_each(|probe| probe.position[1] = 0.0);
        self.screens.iter_mut().for_each(|screen| (screen.position[1], screen.angle) = (0.0, 90.0));
        self.rulers.iter_mut().for_each(|ruler| (ruler.position[1], ruler.angle) = (0.0, 90.0));
        self.stopwatches.iter_mut().for_each(|watch| watch.position[1] = 0.0);
        (self.rays, self.protractors, self.pattern) = (Vec::new(), Vec::new(), 0.0);
    }
}
