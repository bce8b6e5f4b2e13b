//! What `glsl/lib/medium.glsl` needs to tell which glass fills a place where several overlap.

use anyhow::Result;

use crate::geometry::Body;
use crate::gpu::{Recipe, Table, Uniforms};
use crate::model::Material;
use crate::scene::Shape;
use crate::views::catalog::Catalog;
use crate::views::{Studio, world};

fn is_glass(body: &Body) -> bool {
    body.object.glass > 0.0 || world::file_materials(body).iter().any(Material::is_glass)
}

fn has_several_shells(body: &Body) -> bool {
    is_glass(body)
        && body.model.is_some_and(|model| model.has_several_shells(body.object.glass > 0.0))
}

/// The smaller fills an overlap. What lies behind a quad or a plane has no end. The rest of the key
/// only keeps the order of the scene's list from deciding a tie.
fn priority(body: &Body) -> [f64; 5] {
    let size =
        body.bounds().filter(|_| body.object.shape != Shape::Quad).map(|[low, high]| high - low);
    let [x, y, z] = body.object.position;
    [size.map_or(f64::MAX, |size| size.x * size.y * size.z), body.object.ior, x, y, z]
}

/// `bodies` are in the tracer's order. In the pool, even one glass overlaps the water.
pub fn describe(
    studio: &Studio,
    bodies: &[Body],
    catalog: &Catalog,
    is_in_pool: bool,
    recipe: Recipe,
    uniforms: Uniforms,
) -> Result<(Recipe, Uniforms)> {
    let mut glass: Vec<usize> =
        (0..bodies.len()).filter(|&index| is_glass(&bodies[index])).collect();
    let may_overlap =
        glass.len() + usize::from(is_in_pool) > 1 || bodies.iter().any(has_several_shells);
    let mask = match bodies.len() {
        0..=world::FEW_OBJECTS => glass.iter().map(|index| 1 << index).sum(),
        _ => -i64::from(!glass.is_empty()),
    };
    let looks_back = glass
        .iter()
        .any(|&index| bodies[index].model.is_some() || bodies[index].object.shape == Shape::Quad);
    let recipe = (recipe.define("GLASS_OBJECTS", mask).define("OVERLAPS", may_overlap))
        .define("GLASS_SURFACES", looks_back);
    if !may_overlap {
        return Ok((recipe, uniforms));
    }

    let priorities: Vec<_> = bodies.iter().map(priority).collect();
    glass.sort_by(|&a, &b| priorities[a].partial_cmp(&priorities[b]).expect("no setting is NaN"));
    let mut ranks = vec![[0.0; 4]; bodies.len()];
    for (rank, &index) in glass.iter().enumerate() {
        ranks[index] = [rank as f32, has_several_shells(&bodies[index]).into(), 0.0, 0.0];
    }
    ranks.extend(catalog.glass_ranks().iter().map(|&rank| [rank as f32, 0.0, 0.0, 0.0]));
    Ok((recipe, uniforms.with("glass_ranks", &Table::new(&studio.gpu, &ranks)?)))
}
