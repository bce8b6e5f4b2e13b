//! The part of a picture in which the camera's rays can hit anything. The rest is sky, which is
//! far less work.

use cgmath::InnerSpace;

use crate::core::{Pinhole, Vec3};
use crate::gpu::Rect;
use crate::scene::Instance;

const BAND: u32 = 16;
/// A sample lies within a pixel of its centre, and the rest is for rounding.
const MARGIN: f64 = 2.0;
const EVERYWHERE: Span = [f64::MIN, f64::MAX];

/// From one x or y of the picture to another.
type Span = [f64; 2];

/// Rectangles that cover the picture once between them.
#[derive(Default)]
pub struct ScreenBounds {
    pub instances: Vec<Rect>,
    pub sky: Vec<Rect>,
}

impl ScreenBounds {
    pub fn everywhere(pinhole: &Pinhole) -> Self {
        Self { instances: vec![Rect::all(pinhole.size)], sky: Vec::new() }
    }

    pub fn of(instances: &[Instance], pinhole: &Pinhole) -> Self {
        let (planes, solids): (Vec<&Instance>, Vec<&Instance>) =
            instances.iter().partition(|instance| instance.bounds().is_none());
        let boxes: Vec<_> = solids
            .iter()
            .map(|instance| box_round(instance, pinhole).unwrap_or([EVERYWHERE; 2]))
            .collect();
        let ([width, height], mut bounds) = (pinhole.size, Self::default());
        for top in (0..height).step_by(BAND as usize) {
            let bottom = height.min(top + BAND);
            let rows = [f64::from(top) - MARGIN, f64::from(bottom) + MARGIN];
            let of_solids = boxes
                .iter()
                .filter(|[x, y]| x[0] <= x[1] && y[0] < rows[1] && y[1] > rows[0])
                .map(|[x, _]| *x);
            let of_planes =
                planes.iter().filter(|plane| shows_in(plane, pinhole, rows)).map(|_| EVERYWHERE);
            let span = of_solids.chain(of_planes).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
            let [left, right] = span.map_or([0; 2], |[left, right]| {
                [left - MARGIN, right + MARGIN + 1.0].map(|x| (x as u32).min(width))
            });
            let part = |from: u32, to: u32| Rect {
                corner: [from as i32, top as i32],
                size: [to - from, bottom - top],
            };
            add(&mut bounds.instances, part(left, right));
            add(&mut bounds.sky, part(0, left));
            add(&mut bounds.sky, part(right, width));
        }
        bounds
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

/// Whether the ray of any corner of some rows heads for a plane. No ray between them does otherwise. Parallel
/// rays may start on either side of it.
fn shows_in(plane: &Instance, pinhole: &Pinhole, rows: Span) -> bool {
    let to_own = plane.to_object(pinhole.eye);
    let mut corners = [-MARGIN, f64::from(pinhole.size[0]) + MARGIN]
        .into_iter()
        .flat_map(|x| rows.map(|y| [x, y]));
    corners.any(|corner| {
        pinhole.is_orthographic
            || (to_own * pinhole.ray(corner).1.extend(0.0)).y * to_own.w.y <= 0.0
    })
}

/// Its span in x and in y: that of its box, or of its ball where that is less. `None` if part of it
/// lies behind the eye.
fn box_round(instance: &Instance, pinhole: &Pinhole) -> Option<[Span; 2]> {
    let bounds = instance.bounds()?;
    let corner = |bits: usize| Vec3::from([0, 1, 2].map(|axis| bounds[bits >> axis & 1][axis]));
    let corners: Vec<_> =
        (0..8).map(|bits| pinhole.project(corner(bits))).collect::<Option<_>>()?;
    let (radius, depth) = (instance.radius()?, pinhole.depth(instance.centre()));
    Some([(0, pinhole.right), (1, -pinhole.up)].map(|(axis, way)| {
        let along = corners.iter().map(|corner| corner[axis]);
        let (low, high) = (along.clone().fold(f64::MAX, f64::min), along.fold(f64::MIN, f64::max));
        if depth <= radius || pinhole.is_orthographic {
            return [low, high];
        }
        let aside = (instance.centre() - pinhole.eye).dot(way);
        let (middle, half) = (aside.atan2(depth), (radius / aside.hypot(depth)).asin());
        let at = |angle: f64| pinhole.centre()[axis] + pinhole.focal * angle.tan();
        [low.max(at(middle - half)), high.min(at(middle + half))]
    }))
}
