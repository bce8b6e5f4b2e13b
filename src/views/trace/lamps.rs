//! The glowing surfaces that the path tracer aims at, as `glsl/lib/lamps.glsl` reads them.
//!
//! One left out, such as an endless plane or a textured glow, is still found by scattering. That is
//! just as right, only noisier.

use cgmath::{InnerSpace, Matrix, Matrix3, SquareMatrix, Zero};

use crate::geometry::{Body, Vec3};
use crate::scene::{Setup, Shape};
use crate::views::world::texel;

/// The list is made again whenever the camera moves, so it must stay short.
const MAX_LAMPS: usize = 20_000;

#[derive(Clone, Copy)]
enum Kind {
    Parallelogram,
    Triangle,
    Ball,
}

struct Lamp {
    kind: Kind,
    corner: Vec3,
    axes: Matrix3<f64>,
    emission: Vec3,
    area: f64,
}

pub struct Lamps {
    list: Vec<Lamp>,
    /// For each of the scene's objects, whether its glow is in the list.
    pub is_listed: Vec<bool>,
}

impl Lamps {
    pub fn of(setup: &Setup, eye: Vec3) -> Self {
        let mut lamps = Self { list: Vec::new(), is_listed: Vec::new() };
        let (aims, glows) = (setup.scene.is_path_traced(), setup.scene.show.emission);
        for body in setup.bodies() {
            let own = if aims { lamps_of(body, eye, glows) } else { Vec::new() };
            let fits = !own.is_empty() && lamps.list.len() + own.len() <= MAX_LAMPS;
            lamps.is_listed.push(fits);
            lamps.list.extend(own.into_iter().filter(|_| fits));
        }
        lamps
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn power(&self) -> f64 {
        self.list.iter().map(Lamp::power).sum()
    }

    pub fn packed(&self) -> Vec<[f32; 4]> {
        let (total, mut before) = (self.power(), 0.0);
        let pack = |lamp: &Lamp| {
            before += lamp.power();
            let columns = [lamp.corner, lamp.axes.x, lamp.axes.y, lamp.axes.z, lamp.emission];
            columns
                .into_iter()
                .zip([(before - lamp.power()) / total, f64::from(lamp.kind as u8), 0.0, 0.0, 0.0])
                .map(|(xyz, w)| texel(xyz.into(), w))
        };
        self.list.iter().flat_map(pack).collect()
    }
}

impl Lamp {
    fn power(&self) -> f64 {
        (self.emission.x + self.emission.y + self.emission.z) * self.area
    }
}

fn lamps_of(body: Body, eye: Vec3, shows_emission: bool) -> Vec<Lamp> {
    let own = Vec3::from(body.object.emission);
    let materials = body
        .model
        .filter(|_| body.object.materials && shows_emission)
        .map_or(&[][..], |model| &model.materials);
    if own.is_zero() && materials.iter().all(|material| material.emission == [0.0; 3]) {
        return Vec::new();
    }
    let to_world = body.to_world(eye);
    let linear =
        Matrix3::from_cols(to_world.x.truncate(), to_world.y.truncate(), to_world.z.truncate());
    let for_normals = linear.invert().unwrap_or(linear).transpose();
    let flat = |kind, corner: Vec3, across: Vec3, up: Vec3, emission| Lamp {
        kind,
        corner: (to_world * corner.extend(1.0)).truncate(),
        axes: Matrix3::from_cols(
            linear * across,
            linear * up,
            (for_normals * across.cross(up)).normalize(),
        ),
        emission,
        area: (linear * across).cross(linear * up).magnitude()
            / if matches!(kind, Kind::Triangle) { 2.0 } else { 1.0 },
    };
    let face = |across: Vec3, up: Vec3, lift: f64| {
        flat(
            Kind::Parallelogram,
            across.cross(up) * lift - across - up,
            across * 2.0,
            up * 2.0,
            own,
        )
    };
    match (body.object.shape, body.model) {
        (_, Some(model)) => (model.triangles.iter())
            .filter_map(|triangle| {
                let material =
                    body.object.materials.then(|| &model.materials[triangle.material as usize]);
                let glow = material
                    .filter(|_| shows_emission)
                    .map_or([0.0; 3], |material| material.emission);
                let ([a, b, c], emission) = (
                    [0, 1, 2].map(|corner| triangle.position(corner)),
                    own + Vec3::from(glow.map(f64::from)),
                );
                let even = material.is_none_or(|material| material.emission_texture.is_none());
                (even && !emission.is_zero())
                    .then(|| flat(Kind::Triangle, a, b - a, c - a, emission))
            })
            .take(MAX_LAMPS + 1)
            .collect(),
        (Shape::Sphere, _) => {
            let area = 4.0 * std::f64::consts::PI * linear.determinant().abs().powf(2.0 / 3.0);
            vec![Lamp {
                kind: Kind::Ball,
                corner: to_world.w.truncate(),
                axes: linear,
                emission: own,
                area,
            }]
        }
        (Shape::Quad, _) => vec![face(Vec3::unit_x(), Vec3::unit_y(), 0.0)],
        (Shape::Box, _) => {
            crate::geometry::box_faces().map(|(across, up)| face(across, up, 1.0)).into()
        }
        _ => Vec::new(),
    }
}
