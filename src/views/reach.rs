//! The part of a picture in which the camera's rays can hit anything. Against a plain background,
//! the rest needs no rays at all.

use cgmath::InnerSpace;

use crate::geometry::{Body, Lens, Vec3};
use crate::gpu::Rect;

const BAND: u32 = 16;
/// A sample lies within a pixel of its centre, and the rest is for rounding.
const MARGIN: f64 = 2.0;

/// Rectangles that do not overlap, and cover every body. `None` if one has no bounds in the picture.
pub fn reach(bodies: &[Body], lens: &Lens) -> Option<Vec<Rect>> {
    let boxes: Vec<_> = bodies.iter().map(|body| box_round(body, lens)).collect::<Option<_>>()?;
    let mut rects: Vec<Rect> = Vec::new();
    for top in (0..lens.size[1]).step_by(BAND as usize) {
        let rows = BAND.min(lens.size[1] - top);
        let crossing =
            boxes.iter().filter(|[_, y]| y[0] < f64::from(top + rows) && y[1] > f64::from(top));
        let Some([left, right]) =
            crossing.map(|[x, _]| *x).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        else {
            continue;
        };
        let [left, right] = [left, right.ceil()].map(|x| (x as u32).min(lens.size[0]));
        let band = Rect { corner: [left as i32, top as i32], size: [right - left, rows] };
        match rects.last_mut() {
            Some(above)
                if above.corner[0] == band.corner[0]
                    && above.size[0] == band.size[0]
                    && above.end()[1] == band.corner[1] =>
            {
                above.size[1] += rows;
            }
            _ => rects.push(band),
        }
    }
    Some(rects)
}

/// Its span in x and in y: that of its box, or of its ball where that is less.
fn box_round(body: &Body, lens: &Lens) -> Option<[[f64; 2]; 2]> {
    let bounds = body.bounds()?;
    let corner = |bits: usize| Vec3::from([0, 1, 2].map(|axis| bounds[bits >> axis & 1][axis]));
    let corners: Vec<_> = (0..8).map(|bits| lens.project(corner(bits))).collect::<Option<_>>()?;
    let (radius, depth) = (body.radius()?, lens.depth(body.centre()));
    Some([(0, lens.right), (1, -lens.up)].map(|(axis, way)| {
        let along = corners.iter().map(|corner| corner[axis]);
        let (mut low, mut high) =
            (along.clone().fold(f64::MAX, f64::min), along.fold(f64::MIN, f64::max));
        if depth > radius {
            let aside = (body.centre() - lens.eye).dot(way);
            let (middle, half) = (aside.atan2(depth), (radius / aside.hypot(depth)).asin());
            let at = |angle: f64| lens.centre()[axis] + lens.focal * angle.tan();
            (low, high) = (low.max(at(middle - half)), high.min(at(middle + half)));
        }
        [low - MARGIN, high + MARGIN]
    }))
}
