//! A bounding volume hierarchy: boxes within boxes, so that a ray skips what it passes by.

use obvhs::BvhBuildParams;
use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use obvhs::bvh2::reinsertion::ReinsertionOptimizer;
use obvhs::ploc::PlocBuilder;

/// One box of the tree.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub low: [f32; 3],
    pub high: [f32; 3],
    /// A leaf holds -1 less its item's number. Any other node holds the place of its first child,
    /// and the second comes right after that.
    pub link: i32,
}

pub struct Bvh {
    /// Level by level, from the root.
    pub nodes: Vec<Node>,
    /// Where each level starts in `nodes`.
    levels: Vec<usize>,
}

impl Bvh {
    /// Over at least one box, each given by its low and high corner. A tree that `is_kept` for many frames is worth more effort.
    pub fn new(boxes: impl Iterator<Item = [[f32; 3]; 2]>, is_kept: bool) -> Self {
        // A flat box is given some thickness, or rounding would let rays slip past it.
        let padded = |[low, high]: [[f32; 3]; 2]| {
            let pad =
                2e-6 * low.iter().chain(&high).fold(0.0, |most: f32, along| most.max(along.abs()));
            Aabb::new(low.map(|along| along - pad).into(), high.map(|along| along + pad).into())
        };
        let boxes: Vec<Aabb> = boxes.map(padded).collect();
        let effort = match boxes.len() {
            ..50_000 if is_kept => BvhBuildParams::very_slow_build(),
            ..500_000 => BvhBuildParams::fast_build(),
            _ => BvhBuildParams::fastest_build(),
        };
        let built = build(&boxes, effort);

        let (mut nodes, mut levels, mut level) =
            (Vec::with_capacity(built.nodes.len()), Vec::new(), vec![0]);
        while !level.is_empty() {
            levels.push(nodes.len());
            let (next_start, mut next) = (nodes.len() + level.len(), Vec::new());
            for node in level.iter().map(|&index| &built.nodes[index]) {
                let first = node.first_index as usize;
                let link = if node.is_leaf() {
                    -1 - built.primitive_indices[first] as i32
                } else {
                    (next_start + next.len()) as i32
                };
                next.extend([first, first + 1].into_iter().filter(|_| !node.is_leaf()));
                nodes.push(Node {
                    low: node.aabb().min.into(),
                    link,
                    high: node.aabb().max.into(),
                });
            }
            level = next;
        }
        Self { nodes, levels }
    }

    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    /// The boxes so many splits below the root.
    pub fn level(&self, level: usize) -> &[Node] {
        let start = |level: usize| self.levels.get(level).copied().unwrap_or(self.nodes.len());
        &self.nodes[start(level)..start(level + 1)]
    }
}

/// The steps of obvhs's `build_bvh2`, which reads a clock that WebAssembly lacks. Each leaf holds one box.
fn build(boxes: &[Aabb], effort: BvhBuildParams) -> Bvh2 {
    let mut tree = PlocBuilder::with_capacity(boxes.len()).build(
        effort.ploc_search_distance,
        boxes,
        (0..boxes.len() as u32).collect(),
        effort.sort_precision,
        effort.search_depth_threshold,
    );
    let (mut optimiser, share) = (ReinsertionOptimizer::default(), effort.reinsertion_batch_ratio);
    for share in [share, share * effort.post_collapse_reinsertion_batch_ratio_multiplier] {
        optimiser.run(&mut tree, share, None);
    }
    tree
}
