//! The handles by which lights are dragged.

use cgmath::InnerSpace;
use egui::{Color32, Painter, Pos2, Rgba, Stroke, Vec2};

use crate::core::{Pinhole, Vec3, rounded};
use crate::scene::{Edit, Light, Place, Scene, View, key};

/// How near the pointer must be, in points.
const PICK_RADIUS: f32 = 16.0;

/// A light in view has its handle where it shows. A distant light, or one out of view, has it on a
/// dome round the picture's centre, on the side that the light comes from.
#[derive(Clone, Copy)]
pub struct Handle {
    pub light: usize,
    pub pixel: [f64; 2],
    on_dome: bool,
}

fn dome_radius(pinhole: &Pinhole) -> f64 {
    0.86 * pinhole.centre()[0].min(pinhole.centre()[1])
}

/// From the camera's target to the light.
fn bearing(light: &Light, pinhole: &Pinhole) -> Vec3 {
    match light.place() {
        Place::At(position) => {
            Vec3::from(position) - pinhole.unproject(pinhole.centre(), pinhole.distance)
        }
        Place::Towards(direction) => direction.into(),
    }
}

/// The lights that have handles. The pool has just its sun.
fn lights_of(scene: &Scene) -> Vec<Light> {
    match scene.view {
        View::Pool => vec![Light {
            direction: Some(scene.pool.sun),
            color: scene.pool.sun_color,
            ..Light::default()
        }],
        View::Wave => Vec::new(),
        _ => scene.lights.clone(),
    }
}

pub fn handles(scene: &Scene, pinhole: &Pinhole) -> Vec<Handle> {
    let in_view = |pixel: &[f64; 2]| {
        (0..2).all(|axis| (0.0..f64::from(pinhole.size[axis])).contains(&pixel[axis]))
    };
    let handle = |(index, light): (usize, &Light)| {
        let shown =
            light.position.and_then(|position| pinhole.project(position.into())).filter(in_view);
        let (way, [x, y]) =
            (bearing(light, pinhole).normalize_to(dome_radius(pinhole)), pinhole.centre());
        Handle {
            light: index,
            pixel: shown.unwrap_or([x + way.dot(pinhole.right), y - way.dot(pinhole.up)]),
            on_dome: shown.is_none(),
        }
    };
    lights_of(scene).iter().enumerate().filter(|(_, light)| !light.hidden).map(handle).collect()
}

impl Handle {
    fn point(&self, scale: f32) -> Pos2 {
        Pos2::new(self.pixel[0] as f32, self.pixel[1] as f32) / scale
    }

    pub fn at(self, pixel: [f64; 2]) -> Self {
        Self { pixel, ..self }
    }

    /// `scale` is pixels a point.
    pub fn is_under(&self, pointer: Pos2, scale: f32) -> bool {
        self.point(scale).distance(pointer) <= PICK_RADIUS
    }

    /// Moves the light so that its handle is at `pixel`, keeping its depth or its distance.
    pub fn moved_to(&self, scene: &Scene, pinhole: &Pinhole, pixel: [f64; 2]) -> Option<Edit> {
        let light = &lights_of(scene).into_iter().nth(self.light)?;
        let old = bearing(light, pinhole);
        let [x, y] =
            [0, 1].map(|axis| (pixel[axis] - pinhole.centre()[axis]) / dome_radius(pinhole));
        let depth = (1.0 - x * x - y * y).max(1e-4).sqrt() * old.dot(pinhole.forward).signum();
        let new = (pinhole.right * x - pinhole.up * y + pinhole.forward * depth)
            .normalize_to(old.magnitude());
        if scene.view == View::Pool {
            return Some(
                key!(pool.sun).to([new.x, new.y.max(0.08 * new.magnitude()), new.z]
                    .map(|along| rounded(along, new.magnitude() / 300.0))),
            );
        }
        let key = key!(lights[self.light]);
        let (key, value) = match light.place() {
            Place::Towards(_) => (key.direction(), new),
            Place::At(at) if self.on_dome => (key.position(), Vec3::from(at) - old + new),
            Place::At(at) => (key.position(), pinhole.unproject(pixel, pinhole.depth(at.into()))),
        };
        let fineness = match light.direction {
            Some(_) => new.magnitude() / pinhole.focal,
            None => pinhole.pixel_size(pinhole.depth(value).abs().max(pinhole.distance / 10.0)),
        };
        Some(key.to(Some(value.map(|along| rounded(along, fineness)).into())))
    }

    pub fn draw(
        &self,
        painter: &Painter,
        scene: &Scene,
        pinhole: &Pinhole,
        scale: f32,
        active: bool,
    ) {
        let at = self.point(scale);
        let Some(&Light { color, .. }) = lights_of(scene).get(self.light) else { return };
        let [r, g, b] = color.map(|part| (part / color.into_iter().fold(1e-9, f64::max)) as f32);
        let color = Color32::from(Rgba::from_rgb(r, g, b));
        if active && self.on_dome {
            let [x, y] = pinhole.centre().map(|along| along as f32 / scale);
            painter.circle_stroke(
                Pos2::new(x, y),
                dome_radius(pinhole) as f32 / scale,
                Stroke::new(1.0, Color32::from_white_alpha(110)),
            );
        }
        let size = if active { 1.2 } else { 1.0 };
        painter.circle_filled(at, 15.0 * size, Color32::from_black_alpha(190));
        painter.circle_filled(at, 5.5 * size, color);
        for spoke in 0..8 {
            let way = Vec2::angled(spoke as f32 * std::f32::consts::FRAC_PI_4) * size;
            painter.line_segment([at + way * 8.0, at + way * 12.0], Stroke::new(1.5, color));
        }
    }
}
