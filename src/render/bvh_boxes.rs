//! The boxes of one level of the ray tracer's trees, as lines.

use cgmath::{Matrix4, SquareMatrix, Zero};

use super::lines::WorldLine;
use crate::core::{Bvh, Vec3};
use crate::scene::{ColorMap, ResolvedScene, object_tree};

/// More than this would hide the picture.
const MAX_BOXES: usize = 4096;

pub fn lines(resolved: &ResolvedScene, level: usize) -> Vec<WorldLine> {
    let instances: Vec<_> = resolved.instances().collect();
    let of_objects = object_tree(&instances, Vec3::zero());
    let of_models = instances
        .iter()
        .filter_map(|instance| Some((instance.model?.bvh(), instance.to_world(Vec3::zero()))));
    let trees = of_objects.iter().map(|tree| (tree, Matrix4::identity())).chain(of_models);
    let boxes = trees.flat_map(|(tree, to_world): (&Bvh, _)| {
        tree.level(level).iter().map(move |node| (node, to_world))
    });

    let mut lines = Vec::new();
    for (number, (node, to_world)) in boxes.take(MAX_BOXES).enumerate() {
        // Each bit of a corner's number picks the low or high side along one axis.
        let corner = |bits: usize| {
            let own = Vec3::from(
                [0, 1, 2].map(|axis| f64::from([node.low, node.high][bits >> axis & 1][axis])),
            );
            (to_world * own.extend(1.0)).truncate()
        };
        let [r, g, b] = ColorMap::Viridis
            .at(1.0 - 0.55 * (number as f64 * 0.618).fract())
            .map(|part| (part * 255.0) as u8);
        let edges = (0..8)
            .flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit)))
            .filter(|(from, to)| from != to);
        let width = if level < 5 { 2.0 } else { 1.2 };
        lines.extend(edges.map(|(from, to)| WorldLine {
            from: corner(from),
            to: corner(to),
            color: [r, g, b, 230],
            width,
        }));
    }
    lines
}
