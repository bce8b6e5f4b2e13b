//! A pixel of the ray tracer: the tree of its rays.

use cgmath::{Array, ElementWise, InnerSpace, Zero};
use serde::Serialize;

use crate::core::Vec3;
use crate::render::explain::{
    LightingTerms, Microfacets, Records, TextureLookup, Triple, beyond_rounding,
};
use crate::render::layouts::{PoolPart, RayKind};
use crate::render::model_buffers::ModelBuffers;
use crate::scene::{Inspect, Scene};

#[derive(Clone, Debug, Serialize)]
pub struct RayTree {
    pub color: Triple,
    /// Each ray comes after its parent, and its `id` is its place here.
    pub rays: Vec<TracedRay>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct TracedRay {
    pub id: usize,
    pub parent: Option<usize>,
    pub kind: RayKind,
    /// Bounces on the way here. A shadow ray has its parent's.
    pub bounce: u32,
    pub origin: Triple,
    pub direction: Triple,
    /// `None` for a miss, and for a shadow ray that reaches its light.
    pub t: Option<f64>,
    /// The share of this ray's light that reaches the pixel.
    pub weight: f64,
    /// What it adds to the pixel. A shadow ray carries its light's diffuse and specular terms.
    pub contribution: Triple,
    /// What it hit, by its place in the scene's list.
    pub object: Option<usize>,
    /// The normal there, facing the ray.
    pub normal: Option<Triple>,
    /// Degrees between the ray and that normal.
    pub angle_in: Option<f64>,
    /// Degrees between the ray and the normal of the surface that it left.
    pub angle_out: Option<f64>,
    /// On glass: the index left over the index entered, and the share reflected.
    pub eta: Option<f64>,
    pub fresnel: Option<f64>,
    /// The light that a shadow ray looks for, and how far off that is. The number after the
    /// scene's last light is a glowing surface or the sky.
    pub light: Option<usize>,
    pub t_max: Option<f64>,
    /// The model's triangle that it hit.
    pub triangle: Option<usize>,
    pub sphere: Option<Quadratic>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub microfacets: Option<Microfacets>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub texture: Option<TextureLookup>,
    /// Of a surface that is partly transparent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alpha: Option<f64>,
    /// Under water or in tinted glass: the share of each colour that is left at the ray's end.
    pub transmittance: Option<Triple>,
    /// Only in the pool.
    #[serde(flatten)]
    pub pool: Option<InPool>,
}

#[derive(Clone, Debug, Serialize)]
pub struct InPool {
    /// What the ray hit, unless that is an object or nothing.
    pub part: Option<&'static str>,
    /// On the surface: its height in space.
    pub height: Option<f64>,
    /// The sunlight there, over what level water would give.
    pub caustic_gain: Option<f64>,
}

/// a t^2 + b t + c = 0 for the sphere that a ray hit or most nearly hit, in that sphere's own space.
#[derive(Clone, Debug, Serialize)]
pub struct Quadratic {
    pub object: usize,
    pub abc: Triple,
    pub discriminant: f64,
    pub roots: Option<[f64; 2]>,
}

/// Below the shaders' `MISS`.
fn distance(records: &Records, name: &str) -> Option<f64> {
    records.first(name).map(|t| t.x).filter(|&t| t < 9e29)
}

fn degrees_off(normal: Vec3, direction: Vec3) -> f64 {
    normal.cross(direction).magnitude().atan2(normal.dot(direction).abs()).to_degrees()
}

impl RayTree {
    pub(crate) fn read(records: &Records, scene: &Scene, models: &ModelBuffers) -> Self {
        let color = records.first("shaded").unwrap_or(records.triple("pixel").into());
        let mut tree = Self { color: color.into(), rays: Vec::new() };
        for records in records.split("ray").1 {
            tree.add(&records, scene.eye(), models);
        }
        // Whatever an edited shader adds outside the loop still belongs to the pixel.
        let rest = tree.rays.iter().fold(color, |rest, ray| rest - Vec3::from(ray.contribution));
        if let (Some(rest), Some(first)) = (beyond_rounding(rest, color), tree.rays.first_mut()) {
            first.contribution = (Vec3::from(first.contribution) + Vec3::from(rest)).into();
        }
        tree
    }

    pub fn deepest_bounce(&self) -> u32 {
        self.rays.iter().map(|ray| ray.bounce).max().unwrap_or(0)
    }

    /// Adds one ray of the shader's loop, and the shadow rays from where it hit.
    fn add(&mut self, records: &Records, eye: Vec3, models: &ModelBuffers) {
        let [kind, bounce, weight] = records.triple("ray");
        let (id, bounce, direction) =
            (self.rays.len(), bounce as u32, Vec3::from(records.triple("direction")));
        // The shader goes depth first, so the parent is the latest ray of the bounce before. But a ray
        // that passes a face between equal indices goes on as the same bounce.
        let earlier = || self.rays.iter().rev().filter(|ray| ray.kind != RayKind::Shadow);
        let passed = earlier().find(|ray| ray.bounce <= bounce).filter(|ray| {
            ray.bounce == bounce
                && (ray.eta == Some(1.0) || ray.alpha.is_some())
                && (Vec3::from(ray.direction) - direction).magnitude() < 1e-3
        });
        let parent = passed.or_else(|| earlier().find(|ray| ray.bounce + 1 == bounce));
        let shading = LightingTerms::read(records, eye);
        let normal = records.first("normal");
        let [_, glass, eta] = records.triple("finish");
        let ray = TracedRay {
            id,
            parent: parent.map(|parent| parent.id),
            kind: passed
                .map_or(*RayKind::ALL.get(kind as usize).unwrap_or(&RayKind::Scatter), |_| {
                    RayKind::Refract
                }),
            bounce,
            origin: (Vec3::from(records.triple("origin")) + eye).into(),
            direction: direction.into(),
            t: distance(records, "t"),
            weight,
            contribution: records.triple("contribution"),
            object: records.first("object").map(|index| index.x as usize),
            normal: normal.map(Into::into),
            angle_in: normal.map(|normal| degrees_off(normal, direction)),
            angle_out: parent
                .and_then(|parent| parent.normal)
                .map(|normal| degrees_off(normal.into(), direction)),
            eta: (glass > 0.0 && normal.is_some()).then_some(eta),
            fresnel: (glass > 0.0).then(|| records.number("fresnel")),
            light: None,
            t_max: None,
            triangle: records.first("triangle").map(|index| index.x as usize),
            sphere: Quadratic::read(records),
            microfacets: Microfacets::read(records),
            texture: TextureLookup::read(records, models),
            alpha: records.first("alpha").map(|alpha| alpha.x),
            transmittance: records.first("transmittance").map(Into::into),
            pool: records.first("pool_part").map(|part| InPool {
                part: (PoolPart::ALL.get(part.x as usize))
                    .filter(|part| ![PoolPart::Nothing, PoolPart::Object].contains(part))
                    .map(|part| part.word()),
                height: records.first("water_height").map(|height| height.x),
                caustic_gain: records
                    .first("caustic_gain")
                    .map(|gain| gain.x)
                    .filter(|_| records.first("water_height").is_none()),
            }),
        };
        self.rays.push(ray);

        let (mut carried, of_surface) = (Vec3::zero(), records);
        for (index, records) in records.split("light").1.iter().enumerate() {
            let Some(direction) = records.first("shadow_direction") else { continue };
            let t = distance(records, "shadow_t");
            let by_equation = || {
                let throughput = of_surface.first("throughput").unwrap_or(Vec3::from_value(weight));
                shading.as_ref().map(|shading| {
                    shading.lights[index].added_to(of_surface).mul_element_wise(throughput)
                })
            };
            let contribution = records
                .first("shadow_light")
                .or_else(by_equation)
                .filter(|_| t.is_none())
                .unwrap_or(Vec3::zero())
                .mul_element_wise(records.first("shadow_left").unwrap_or(Vec3::from_value(1.0)));
            carried += contribution;
            self.rays.push(TracedRay {
                id: self.rays.len(),
                parent: Some(id),
                kind: RayKind::Shadow,
                bounce,
                origin: (Vec3::from(records.triple("shadow_origin")) + eye).into(),
                direction: direction.into(),
                t,
                weight,
                contribution: contribution.into(),
                object: t.map(|_| records.number("blocker") as usize),
                angle_out: normal.map(|normal| degrees_off(normal, direction)),
                light: Some(records.number("light") as usize),
                t_max: distance(records, "shadow_reach"),
                ..TracedRay::default()
            });
        }
        self.rays[id].contribution = (Vec3::from(self.rays[id].contribution) - carried).into();
    }
}

impl TracedRay {
    /// The name of what it hit.
    pub fn target(&self, scene: &Scene) -> Option<String> {
        self.object
            .map(|object| scene.object_name(object))
            .or_else(|| Some(self.pool.as_ref()?.part?.into()))
    }

    /// Whether the inspector lists and draws it. Faint rays would bury the ones that matter.
    pub fn is_unfolded(&self, inspect: &Inspect) -> bool {
        self.bounce <= inspect.bounces && self.weight >= 0.005
    }
}

impl Quadratic {
    fn read(records: &Records) -> Option<Self> {
        Some(Self {
            object: records.first("sphere")?.x as usize,
            abc: records.first("abc")?.into(),
            discriminant: records.first("discriminant")?.x,
            roots: records.first("roots").map(|roots| [roots.x, roots.y]),
        })
    }
}
