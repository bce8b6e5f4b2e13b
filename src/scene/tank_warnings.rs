//! A tank's items that will not do what they seem to ask for.

use super::edges::{Boundary, Edges};
use super::ray_source::RayShape;
use super::rays::Imaging;
use super::tank_items::SourceShape;
use super::wave::{ModeShape, Wave};
use crate::scene::key;

impl Wave {
    pub(super) fn warnings(&self) -> Vec<String> {
        let is_flat = |order: [u32; 2]| {
            (0..self.dimensions as usize)
                .any(|axis| order[axis] == 0 && self.edges.by_axis()[axis][0] == Edges::Fixed)
        };
        let is_closed = !self.edges.any(Edges::Fixed)
            && !self.edges.any(Edges::Absorbing)
            && self.damping + self.cutoff == 0.0;
        let (sources, rays) = (&self.sources, &self.rays);
        let found = [
            (
                key!(wave.sources).to_string(),
                sources.iter().position(|one| {
                    one.shape == SourceShape::Edge && self.edge_shaken_by(one).is_none()
                }),
                "shakes the nearest edge, which must be fixed; set that in wave.edges",
            ),
            (
                key!(wave.rays).to_string(),
                rays.iter().position(|one| !self.contains(one.position)),
                "starts outside the tank, where rays are not traced; move it in",
            ),
            (
                key!(wave.rays).to_string(),
                rays.iter().position(|one| {
                    one.shape == RayShape::Principal && Imaging::of(self, one.position).is_none()
                }),
                "is drawn as a fan until it stands in front of a lens or a curved mirror",
            ),
            (
                key!(wave.modes).to_string(),
                self.modes
                    .iter()
                    .position(|one| one.shape == ModeShape::Rectangle && is_flat(one.order)),
                "is level, since orders start at 1 along an axis with a fixed edge",
            ),
            (
                key!(wave.walls).to_string(),
                self.walls
                    .iter()
                    .position(|one| is_closed && one.moves() && one.boundary == Boundary::Free),
                "is free and moves in a closed tank, so the level will drift; make an edge fixed or absorbing",
            ),
        ];
        found
            .into_iter()
            .filter_map(|(list, index, what)| Some(format!("{list}.{} {what}", index?)))
            .collect()
    }
}
