//! The emitting surfaces that the path tracer samples directly.
//!
//! One left out, such as an endless plane or a textured emitter, is still found by BSDF sampling. That is
//! just as right, only noisier.

use cgmath::{InnerSpace, Matrix, Matrix3, SquareMatrix, Zero};

use crate::core::{Vec3, box_faces, linear_part, narrow};
use crate::render::layouts::{LightShape, PackedAreaLight};
use crate::scene::{Instance, ResolvedScene, Shape};

/// The list is made again whenever the camera moves, so it must stay short.
pub const MAX_AREA_LIGHTS: usize = 20_000;

struct AreaLight {
    kind: LightShape,
    corner: Vec3,
    axes: Matrix3<f64>,
    emission: Vec3,
    area: f64,
}

pub struct AreaLights {
    list: Vec<AreaLight>,
    /// For each of the scene's objects, whether its emission is in the list.
    pub is_listed: Vec<bool>,
}

impl AreaLights {
    pub fn of(resolved: &ResolvedScene, eye: Vec3) -> Self {
        let mut area_lights =
            Self { list: Vec::new(), is_listed: vec![false; resolved.scene.objects.len()] };
        let (is_sampled, emits) = (resolved.scene.is_path_traced(), resolved.scene.show.emission);
        for instance in resolved.instances() {
            let own = if is_sampled { area_lights_of(instance, eye, emits) } else { Vec::new() };
            let fits = !own.is_empty() && area_lights.list.len() + own.len() <= MAX_AREA_LIGHTS;
            area_lights.is_listed[instance.index] = fits;
            area_lights.list.extend(own.into_iter().filter(|_| fits));
        }
        area_lights
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn power(&self) -> f64 {
        self.list.iter().map(AreaLight::power).sum()
    }

    pub fn packed(&self) -> Vec<PackedAreaLight> {
        let (total, mut before) = (self.power(), 0.0);
        let pack = |light: &AreaLight| {
            let cdf = (before / total) as f32;
            before += light.power();
            PackedAreaLight {
                origin: narrow(light.corner),
                cdf,
                axis_x: narrow(light.axes.x),
                shape: f32::from(light.kind as u8),
                axis_y: narrow(light.axes.y),
                axis_z: narrow(light.axes.z),
                emission: narrow(light.emission),
                ..PackedAreaLight::default()
            }
        };
        self.list.iter().map(pack).collect()
    }
}

impl AreaLight {
    fn power(&self) -> f64 {
        (self.emission.x + self.emission.y + self.emission.z) * self.area
    }
}

fn area_lights_of(instance: Instance, eye: Vec3, shows_emission: bool) -> Vec<AreaLight> {
    let own = Vec3::from(instance.object.emission);
    let materials = instance
        .model
        .filter(|_| instance.object.materials && shows_emission)
        .map_or(&[][..], |model| &model.materials);
    if own.is_zero() && materials.iter().all(|material| material.emission == [0.0; 3]) {
        return Vec::new();
    }
    let to_world = instance.to_world(eye);
    let linear = linear_part(&to_world);
    let for_normals = linear.invert().unwrap_or(linear).transpose();
    let flat = |kind, corner: Vec3, across: Vec3, up: Vec3, emission| AreaLight {
        kind,
        corner: (to_world * corner.extend(1.0)).truncate(),
        axes: Matrix3::from_cols(
            linear * across,
            linear * up,
            (for_normals * across.cross(up)).normalize(),
        ),
        emission,
        area: (linear * across).cross(linear * up).magnitude()
            / if matches!(kind, LightShape::Triangle) { 2.0 } else { 1.0 },
    };
    let face = |across: Vec3, up: Vec3, lift: f64| {
        flat(
            LightShape::Parallelogram,
            across.cross(up) * lift - across - up,
            across * 2.0,
            up * 2.0,
            own,
        )
    };
    match (instance.object.shape, instance.model) {
        (_, Some(model)) => (model.triangles.iter())
            .filter_map(|triangle| {
                let material =
                    instance.object.materials.then(|| &model.materials[triangle.material as usize]);
                let emission_of_file = material
                    .filter(|_| shows_emission)
                    .map_or([0.0; 3], |material| material.emission);
                let ([a, b, c], emission) = (
                    [0, 1, 2].map(|corner| triangle.position(corner)),
                    own + Vec3::from(emission_of_file.map(f64::from)),
                );
                let even = material.is_none_or(|material| material.glows_evenly());
                (even && !emission.is_zero())
                    .then(|| flat(LightShape::Triangle, a, b - a, c - a, emission))
            })
            .take(MAX_AREA_LIGHTS + 1)
            .collect(),
        (Shape::Sphere, _) => {
            let area = 4.0 * std::f64::consts::PI * linear.determinant().abs().powf(2.0 / 3.0);
            vec![AreaLight {
                kind: LightShape::Ellipsoid,
                corner: to_world.w.truncate(),
                axes: linear,
                emission: own,
                area,
            }]
        }
        (Shape::Quad, _) => vec![face(Vec3::unit_x(), Vec3::unit_y(), 0.0)],
        (Shape::Box, _) => box_faces().map(|(across, up)| face(across, up, 1.0)).into(),
        // What is not listed is found only by the BSDF's samples, which is right but noisy if it is small.
        (Shape::Plane | Shape::Triangle | Shape::Knot | Shape::Bricks | Shape::Model, None) => {
            Vec::new()
        }
    }
}
