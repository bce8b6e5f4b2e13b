//! The boxes of one level of the ray tracer's trees, as lines.

use cgmath::{Matrix4, SquareMatrix, Zero};

use super::Stroke;
use crate::formats::color;
use crate::geometry::{Bvh, Vec3, object_tree};
use crate::scene::{ColorMap, Setup};

/// More than this would hide the picture.
const MAX_BOXES: usize = 4096;

pub fn strokes(setup: &Setup, level: usize) -> Vec<Stroke> {
    let bodies: Vec<_> = setup.bodies().collect();
    let of_objects = object_tree(&bodies, Vec3::zero());
    let of_models =
        bodies.iter().filter_map(|body| Some((body.model?.bvh(), body.to_world(Vec3::zero()))));
    let trees = of_objects.iter().map(|tree| (tree, Matrix4::identity())).chain(of_models);
    let boxes = trees.flat_map(|(tree, to_world): (&Bvh, _)| {
        tree.level(level).iter().map(move |node| (node, to_world))
    });

    let mut strokes = Vec::new();
    for (number, (node, to_world)) in boxes.take(MAX_BOXES).enumerate() {
        // Each bit of a corner's number picks the low or high side along one axis.
        let corner = |bits: usize| {
            let own = Vec3::from(
                [0, 1, 2].map(|axis| f64::from([node.low, node.high][bits >> axis & 1][axis])),
            );
            (to_world * own.extend(1.0)).truncate()
        };
        let [r, g, b] =
            color::mapped(ColorMap::Viridis, 1.0 - 0.55 * (number as f64 * 0.618).fract())
                .map(|part| (part * 255.0) as u8);
        let edges = (0..8)
            .flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit)))
            .filter(|(from, to)| from != to);
        let width = if level < 5 { 2.0 } else { 1.2 };
        strokes.extend(edges.map(|(from, to)| Stroke {
            from: corner(from),
            to: corner(to),
            color: [r, g, b, 230],
            width,
        }));
    }
    strokes
}
