//! The part of a picture in which the camera's rays can hit anything. The rest is sky, which is
//! far less work.

use cgmath::InnerSpace;

use crate::geometry::{Body, Lens, Vec3};
use crate::gpu::Rect;

const BAND: u32 = 16;
/// A sample lies within a pixel of its centre, and the rest is for rounding.
const MARGIN: f64 = 2.0;
const EVERYWHERE: Span = [f64::MIN, f64::MAX];

/// From one x or y of the picture to another.
type Span = [f64; 2];

/// Rectangles that cover the picture once between them.
#[derive(Default)]
pub struct Reach {
    pub bodies: Vec<Rect>,
    pub sky: Vec<Rect>,
}

impl Reach {
    pub fn everywhere(lens: &Lens) -> Self {
        Self { bodies: vec![Rect::all(lens.size)], sky: Vec::new() }
    }

    pub fn of(bodies: &[Body], lens: &Lens) -> Self {
        let (planes, solids): (Vec<&Body>, Vec<&Body>) =
            bodies.iter().partition(|body| body.bounds().is_none());
        let boxes: Vec<_> =
            solids.iter().map(|body| box_round(body, lens).unwrap_or([EVERYWHERE; 2])).collect();
        let ([width, height], mut reach) = (lens.size, Self::default());
        for top in (0..height).step_by(BAND as usize) {
            let bottom = height.min(top + BAND);
            let rows = [f64::from(top) - MARGIN, f64::from(bottom) + MARGIN];
            let of_solids = boxes
                .iter()
                .filter(|[x, y]| x[0] <= x[1] && y[0] < rows[1] && y[1] > rows[0])
                .map(|[x, _]| *x);
            let of_planes =
                planes.iter().filter(|plane| shows_in(plane, lens, rows)).map(|_| EVERYWHERE);
            let span = of_solids.chain(of_planes).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
            let [left, right] = span.map_or([0; 2], |[left, right]| {
                [left - MARGIN, right + MARGIN + 1.0].map(|x| (x as u32).min(width))
            });
            let part = |from: u32, to: u32| Rect {
                corner: [from as i32, top as i32],
                size: [to - from, bottom - top],
            };
            add(&mut reach.bodies, part(left, right));
            add(&mut reach.sky, part(0, left));
            add(&mut reach.sky, part(right, width));
        }
        reach
    }
}

/// Lengthens the rectangle above, if this one goes on from it.
fn add(rects: &mut Vec<Rect>, rect: Rect) {
    let is_above = |above: &&mut Rect| {
        [above.corner[0], above.end()[1]] == rect.corner && above.size[0] == rect.size[0]
    };
    match rects.iter_mut().find(is_above) {
        Some(above) => above.size[1] += rect.size[1],
        None => rects.extend((rect.size[0] > 0).then_some(rect)),
    }
}

/// Whether the ray of any corner of some rows heads for a plane. No ray between them does otherwise.
fn shows_in(plane: &Body, lens: &Lens, rows: Span) -> bool {
    let to_own = plane.to_object(lens.eye);
    let mut corners =
        [-MARGIN, f64::from(lens.size[0]) + MARGIN].into_iter().flat_map(|x| rows.map(|y| [x, y]));
    corners.any(|corner| {
        (to_own * (lens.unproject(corner, lens.distance) - lens.eye).extend(0.0)).y * to_own.w.y
            <= 0.0
    })
}

/// Its span in x and in y: that of its box, or of its ball where that is less. `None` if part of it
/// lies behind the eye.
fn box_round(body: &Body, lens: &Lens) -> Option<[Span; 2]> {
    let bounds = body.bounds()?;
    let corner = |bits: usize| Vec3::from([0, 1, 2].map(|axis| bounds[bits >> axis & 1][axis]));
    let corners: Vec<_> = (0..8).map(|bits| lens.project(corner(bits))).collect::<Option<_>>()?;
    let (radius, depth) = (body.radius()?, lens.depth(body.centre()));
    Some([(0, lens.right), (1, -lens.up)].map(|(axis, way)| {
        let along = corners.iter().map(|corner| corner[axis]);
        let (low, high) = (along.clone().fold(f64::MAX, f64::min), along.fold(f64::MIN, f64::max));
        if depth <= radius {
            return [low, high];
        }
        let aside = (body.centre() - lens.eye).dot(way);
        let (middle, half) = (aside.atan2(depth), (radius / aside.hypot(depth)).asin());
        let at = |angle: f64| lens.centre()[axis] + lens.focal * angle.tan();
        [low.max(at(middle - half)), high.min(at(middle + half))]
    }))
}
