//! What `glsl/lib/medium.glsl` needs to tell which glass fills a place where several overlap.

use anyhow::Result;

use crate::gpu::{DataTexture, ProgramKey, Uniforms};
use crate::io::Material;
use crate::render::model_buffers::ModelBuffers;
use crate::render::resources::GpuResources;
use crate::render::world;
use crate::scene::{Instance, Shape};

fn is_glass(instance: &Instance) -> bool {
    instance.object.glass > 0.0 || world::file_materials(instance).iter().any(Material::is_glass)
}

fn has_several_shells(instance: &Instance) -> bool {
    is_glass(instance)
        && instance.model.is_some_and(|model| model.has_several_shells(instance.object.glass > 0.0))
}

/// The smaller fills an overlap. What lies behind a quad or a plane has no end. The rest of the key
/// only keeps the order of the scene's list from deciding a tie.
fn priority(instance: &Instance) -> [f64; 5] {
    let size = instance
        .bounds()
        .filter(|_| instance.object.shape != Shape::Quad)
        .map(|[low, high]| high - low);
    let [x, y, z] = instance.object.position;
    [size.map_or(f64::MAX, |size| size.x * size.y * size.z), instance.object.ior, x, y, z]
}

/// `instances` are in the tracer's order. In the pool, even one glass overlaps the water.
pub fn describe(
    resources: &GpuResources,
    instances: &[Instance],
    models: &ModelBuffers,
    is_in_pool: bool,
    key: ProgramKey,
    uniforms: Uniforms,
) -> Result<(ProgramKey, Uniforms)> {
    let mut glass: Vec<usize> =
        (0..instances.len()).filter(|&index| is_glass(&instances[index])).collect();
    let may_overlap =
        glass.len() + usize::from(is_in_pool) > 1 || instances.iter().any(has_several_shells);
    let mask = match instances.len() {
        0..=world::FEW_OBJECTS => glass.iter().map(|index| 1 << index).sum(),
        _ => -i64::from(!glass.is_empty()),
    };
    let looks_back = glass.iter().any(|&index| {
        instances[index].model.is_some() || instances[index].object.shape == Shape::Quad
    });
    let key = (key.define("GLASS_OBJECTS", mask).define("OVERLAPS", may_overlap))
        .define("GLASS_SURFACES", looks_back);
    if !may_overlap {
        return Ok((key, uniforms));
    }

    let priorities: Vec<_> = instances.iter().map(priority).collect();
    glass.sort_by(|&a, &b| priorities[a].partial_cmp(&priorities[b]).expect("no setting is NaN"));
    let mut ranks = vec![[0.0; 4]; instances.len()];
    for (rank, &index) in glass.iter().enumerate() {
        ranks[index] = [rank as f32, has_several_shells(&instances[index]).into(), 0.0, 0.0];
    }
    ranks.extend(models.glass_ranks().iter().map(|&rank| [rank as f32, 0.0, 0.0, 0.0]));
    Ok((key, uniforms.with("glass_ranks", &DataTexture::new(&resources.gpu, &ranks)?)))
}
