//! The tree as `glsl/engine/bvh.glsl` walks it. Each node has four children in place of two, so a ray
//! takes half as many steps, and tests four boxes side by side in each.

use super::bvh::{Bvh, Node};
use crate::core::packed;

packed! {
    /// Four boxes, one in each lane of a texel. Fetching is most of the cost of a step, so their corners are
    /// rounded outwards to a grid, and take ten bits for each axis.
    pub struct WideNode {
        grid_origin: [f32; 3],
        grid_step: f32,
        /// The bits of each float are x, y and z.
        lows: [f32; 4],
        highs: [f32; 4],
        /// The place of another such node from the root, or -1 less the number of an item. Nodes come first, and lie side by side.
        links: [f32; 4],
    }
}

/// The lines of the grid that are used. With a lower x, the bits would be those of a denormal float, which a GPU may flush to 0.
const LINES: [f64; 2] = [12.0, 1020.0];

fn bits_of(corner: [f64; 3]) -> f32 {
    f32::from_bits(corner.iter().fold(0, |bits, &line| bits << 10 | line.clamp(8.0, 1023.0) as u32))
}

impl WideNode {
    /// A lane with no child holds a box that is inside out. Only a ray from so far that the node is lost in
    /// rounding can enter that, and it then tests item 0 once more.
    fn of(parent: &Node, children: &[Node], links: [f32; 4]) -> Self {
        let side = |axis: usize| f64::from(parent.high[axis]) - f64::from(parent.low[axis]);
        let grid_step =
            (side(0).max(side(1)).max(side(2)) / (LINES[1] - LINES[0])).max(1e-12) as f32;
        let step = f64::from(grid_step);
        let grid_origin = parent.low.map(|along| (f64::from(along) - LINES[0] * step) as f32);
        let line = |corner: [f32; 3], axis: usize| {
            (f64::from(corner[axis]) - f64::from(grid_origin[axis])) / step
        };
        let lanes = |empty: f64, rounded: &dyn Fn(&Node, usize) -> f64| {
            [0, 1, 2, 3].map(|lane| {
                bits_of(
                    [0, 1, 2]
                        .map(|axis| children.get(lane).map_or(empty, |child| rounded(child, axis))),
                )
            })
        };
        // A quarter of a step more is for the shader's rounding.
        let lows = lanes(1023.0, &|child, axis| (line(child.low, axis) - 0.25).floor());
        let highs = lanes(0.0, &|child, axis| (line(child.high, axis) + 0.25).ceil());
        Self { grid_origin, grid_step, lows, highs, links }
    }

    /// The same node, where its tree's items start at `first`.
    pub fn shifted(self, first: usize) -> Self {
        let shift = |link: f32| if link < 0.0 { link - first as f32 } else { link };
        Self { links: self.links.map(shift), ..self }
    }
}

/// A ray is as likely to enter a box as its surface is large.
fn area(node: &Node) -> f32 {
    let [x, y, z] = [0, 1, 2].map(|axis| node.high[axis] - node.low[axis]);
    x * y + y * z + z * x
}

/// Ylitie, Karras and Laine's choice of the boxes that stay. A ray takes one step for each node that it enters,
/// so the best tree has the least area of nodes.
struct Collapse<'a> {
    nodes: &'a [Node],
    /// The least area of the nodes under each box, if it may be replaced by up to one, two or three boxes.
    costs: Vec<[f32; 3]>,
}

impl<'a> Collapse<'a> {
    fn of(nodes: &'a [Node]) -> Self {
        let mut collapse = Self { nodes, costs: vec![[0.0; 3]; nodes.len()] };
        for index in (0..nodes.len()).rev().filter(|&index| nodes[index].link >= 0) {
            let [two, three, four] = [2, 3, 4].map(|lanes| collapse.best_share(index, lanes).0);
            let kept = area(&nodes[index]) + four;
            collapse.costs[index] = [kept, kept.min(two), kept.min(three)];
        }
        collapse
    }

    /// The cost of giving some lanes to a box's two children, and how many the first gets.
    fn best_share(&self, index: usize, lanes: usize) -> (f32, usize) {
        let first = self.nodes[index].link as usize;
        let cost = |share: usize| {
            (self.costs[first][share - 1] + self.costs[first + 1][lanes - share - 1], share)
        };
        (1..lanes)
            .map(cost)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .expect("there are two lanes or more")
    }

    /// The boxes that stand for one in so many lanes.
    fn boxes(&self, index: usize, lanes: usize) -> Vec<usize> {
        let is_kept =
            lanes == 1 || lanes < 4 && self.costs[index][lanes - 1] == self.costs[index][0];
        let Some(first) = usize::try_from(self.nodes[index].link).ok().filter(|_| !is_kept) else {
            return vec![index];
        };
        let (_, share) = self.best_share(index, lanes);
        [self.boxes(first, share), self.boxes(first + 1, lanes - share)].concat()
    }
}

impl Bvh {
    /// From the root on. There are never more of them than of items.
    pub fn wide_nodes(&self) -> Vec<WideNode> {
        let (collapse, mut wide, mut parents) = (Collapse::of(&self.nodes), Vec::new(), vec![0]);
        while let Some(&parent) = parents.get(wide.len()) {
            let mut places = collapse.boxes(parent, 4);
            places.sort_by_key(|&place| self.nodes[place].link < 0);
            let (children, mut links) =
                (Vec::from_iter(places.iter().map(|&place| self.nodes[place])), [-1.0; 4]);
            for (lane, child) in children.iter().enumerate() {
                links[lane] = if child.link < 0 { child.link as f32 } else { parents.len() as f32 };
                parents.extend((child.link >= 0).then_some(places[lane]));
            }
            wide.push(WideNode::of(&self.nodes[parent], &children, links));
        }
        wide
    }
}
