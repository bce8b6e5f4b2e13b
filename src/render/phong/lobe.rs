//! The highlight in every direction, from the real lighting functions.

use anyhow::Result;

use crate::core::{Vec3, tangent_away_from};
use crate::gpu::{Draw, Format, Framebuffer, Rect, Uniforms};
use crate::render::resources::GpuResources;
use crate::render::world;
use crate::scene::Scene;

/// One value each quarter degree, from -90 to 90 off the normal.
pub fn lobe(
    resources: &GpuResources,
    scene: &Scene,
    normal: Vec3,
    to_light: Vec3,
    shininess: f64,
) -> Result<Vec<f32>> {
    let target = Framebuffer::new(&resources.gpu, [721, 1], &[Format::Float])?;
    let uniforms = Uniforms::default()
        .with("normal", normal)
        .with("towards_light", to_light)
        .with("away_from_light", tangent_away_from(normal, to_light))
        .with("shininess", shininess);
    Draw::new(
        &*resources.programs.get(&world::key("lobe.frag", scene, &[]))?,
        &uniforms,
        target.canvas(),
    )
    .run()?;
    Ok(target.read_floats(Rect::all(target.size))?.into_iter().map(|texel| texel[0]).collect())
}
