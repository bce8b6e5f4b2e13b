//! An object's triangles, as the rasteriser's shaders take them.

use std::ops::Range;

use anyhow::Result;
use cgmath::InnerSpace;

use crate::core::{Pinhole, Triangle, Vec3, texels_of};
use crate::gpu::Uniforms;
use crate::render::model_buffers::ModelBuffers;
use crate::render::view::ViewInput;
use crate::render::world;
use crate::scene::{Instance, Shape, tessellate};

/// A big model is drawn so many triangles at a time.
const PIECE: u32 = 20_000;

/// Or fewer, if so many could cover its outline more often than this.
const LAYERS_A_PIECE: f64 = 8.0;

pub struct Geometry {
    pub uniforms: Uniforms,
    /// `None` for an endless plane, which each pixel finds for itself.
    pub triangles: Option<Range<u32>>,
    /// About how many of its faces lie over one another.
    layers: f64,
}

impl Geometry {
    pub fn of(
        input: &ViewInput,
        instance: &Instance,
        pinhole: &Pinhole,
        models: &ModelBuffers,
    ) -> Result<Self> {
        let (resources, shape, phong) =
            (&input.resources, instance.object.shape, &input.resolved.scene.phong);
        let mut uniforms = Uniforms::default()
            .with("objects", texels_of(&[world::pack(instance, pinhole, models, false)]).to_vec())
            .with("model", instance.to_world(pinhole.eye));
        let triangles = match (instance.model, input.resolved.space) {
            (Some(model), _) => {
                let first = models.offsets(model).triangle as u32;
                Some(first..first + model.triangles.len() as u32)
            }
            (None, None) if shape == Shape::Plane => None,
            (None, Some(space)) if shape == Shape::Plane => {
                let square = part_of_plane(instance, space.camera.eye, space.reach);
                uniforms = uniforms.with("mesh", &resources.gpu.data(texels_of(&square))?);
                Some(0..2)
            }
            (None, _) => {
                let mesh = resources.mesh(shape, [phong.segments, phong.subdivisions], || {
                    tessellate(shape, phong)
                })?;
                uniforms = uniforms.with("mesh", &mesh.data);
                Some(0..mesh.triangles)
            }
        };
        let layers = instance.model.map_or(2.0, |model| {
            let [_, half] = model.extent().map(|part| part * model.unit);
            model.facts.area / (2.0 * half.x.max(half.y).max(half.z)).powi(2)
        });
        Ok(Self { uniforms, triangles, layers: layers.max(1.0) })
    }

    /// Cuts `triangles` into short runs of vertices, for an outline of so many `pixels`. With each comes about
    /// the most fragments that it shades, with a vertex counted as one.
    pub fn runs(
        &self,
        triangles: Range<u32>,
        pixels: f64,
    ) -> impl Iterator<Item = (Range<u32>, f64)> + use<> {
        let count = triangles.len() as f64;
        let most = ((count * LAYERS_A_PIECE / self.layers) as u32).clamp(1, PIECE);
        let work = (f64::from(most) / count).min(1.0) * (3.0 * count + self.layers * pixels);
        let end = triangles.end;
        triangles
            .step_by(most as usize)
            .map(move |first| (3 * first..3 * end.min(first + most), work))
    }
}

/// A square that reaches so far from under `eye`.
fn part_of_plane(plane: &Instance, eye: Vec3, reach: f64) -> [Triangle; 2] {
    let (middle, to_world) = (plane.to_object(eye).w, plane.to_world(eye));
    let corner = |[x, z]: [f64; 2]| {
        Vec3::new(
            middle.x + x * reach / to_world.x.magnitude(),
            0.0,
            middle.z + z * reach / to_world.z.magnitude(),
        )
    };
    [[[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]], [[-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]]].map(
        |corners| {
            let mut triangle = Triangle::default();
            (0..3).for_each(|index| {
                triangle.set_corner(index, corner(corners[index]), Vec3::unit_y(), [0.0; 2], None)
            });
            triangle
        },
    )
}
