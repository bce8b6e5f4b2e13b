//! What `glsl/engine/medium.glsl` needs to tell which glass fills a place where several overlap.

use crate::gpu::ProgramKey;
use crate::render::features;
use crate::render::features::{Variant, is_glass};
use crate::render::layouts::PackedGlass;
use crate::render::model_buffers::ModelBuffers;
use crate::scene::Instance;

fn has_several_shells(instance: &Instance) -> bool {
    is_glass(instance)
        && instance.model.is_some_and(|model| model.has_several_shells(instance.object.glass > 0.0))
}

/// The smaller fills an overlap. What lies behind a quad or a plane has no end. The rest of the key
/// only keeps the order of the scene's list from deciding a tie.
fn priority(instance: &Instance) -> [f64; 5] {
    let size = instance
        .bounds()
        .filter(|_| !instance.object.shape.is_open())
        .map(|[low, high]| high - low);
    let [x, y, z] = instance.model_matrix().w.truncate().into();
    [size.map_or(f64::MAX, |size| size.x * size.y * size.z), instance.object.ior, x, y, z]
}

/// `instances` are in the tracer's order. In the pool, even one glass overlaps the water.
pub fn with_glass_defines(
    key: ProgramKey,
    instances: &[Instance],
    variant: Variant,
    is_in_pool: bool,
) -> ProgramKey {
    let may_be_glass =
        || instances.iter().filter(|instance| variant == Variant::General || is_glass(instance));
    let may_overlap = may_be_glass().count() + usize::from(is_in_pool) > 1
        || may_be_glass().any(|instance| match variant {
            Variant::General => instance.model.is_some(),
            Variant::Specialised => has_several_shells(instance),
        });
    let is_surface =
        |instance: &Instance| instance.model.is_some() || instance.object.shape.is_open();
    key.define("GLASS_OBJECTS", features::mask(instances, variant, is_glass))
        .define("OVERLAPS", may_overlap)
        .define("GLASS_SURFACES", may_be_glass().any(is_surface))
}

/// One entry for each instance, and then one for each material of the models.
pub fn glass_ranks(instances: &[Instance], models: &ModelBuffers) -> Vec<PackedGlass> {
    let mut glass: Vec<_> = instances
        .iter()
        .enumerate()
        .filter(|(_, instance)| is_glass(instance))
        .map(|(index, instance)| (priority(instance), index))
        .collect();
    glass.sort_by(|a, b| a.partial_cmp(b).expect("no setting is NaN"));
    let mut ranks = vec![PackedGlass::default(); instances.len()];
    for (rank, &(_, index)) in glass.iter().enumerate() {
        (ranks[index].rank, ranks[index].has_several_shells) =
            (rank as f32, has_several_shells(&instances[index]).into());
    }
    let of_materials = if glass.is_empty() { Default::default() } else { models.glass_ranks() };
    ranks.extend(
        of_materials
            .iter()
            .map(|&rank| PackedGlass { rank: rank as f32, ..PackedGlass::default() }),
    );
    ranks
}
