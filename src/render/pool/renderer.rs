//! What the ray tracer needs to draw the pool: its basin and water, and maps of its caustics.

use anyhow::Result;
use cgmath::InnerSpace;

use super::caustics::{Caustics, MARGIN};
use crate::core::{Size, Vec3};
use crate::gpu::{ProgramKey, Uniforms};
use crate::render::resources::GpuResources;
use crate::render::wave::HeightField;
use crate::scene::{ResolvedScene, TankMapping};

/// Adds the pool's uniforms to the tracer's, whose `key` the sunlight is traced with too.
pub fn pool_uniforms(
    resources: &GpuResources,
    resolved: &ResolvedScene,
    size: Size,
    water: &HeightField,
    key: &ProgramKey,
    traced: Uniforms,
) -> Result<(Uniforms, Caustics)> {
    let (scene, pool) = (&resolved.scene, &resolved.scene.pool);
    let cell = TankMapping::cell_side(&scene.wave);
    let half = scene.wave.size.map(|side| f64::from(side) * cell / 2.0);
    let sky = &scene.sky;
    let shared = (traced
        .with("surface", &water.surface)
        .with("pool_half", half)
        .with("pool_depth", pool.depth))
    .with("lift", scene.pool_lift(&resolved.arrays))
    .with("cell_side", cell * water.cells_a_texel)
    .with("water_ior", pool.ior)
    .with("absorption", pool.absorption)
    .with("to_sun", Vec3::from(pool.sun).normalize())
    .with("sun_color", pool.sun_color)
    .with("sky_light", (Vec3::from(sky.zenith) + Vec3::from(sky.horizon)) / 2.0 * pool.ambient)
    .with("map_margin", MARGIN)
    .with("tile_size", pool.tile)
    .with("tile_color", pool.tile_color);

    let caustics = Caustics::new(resources, key, &shared, half, pool.depth, size[1])?;
    Ok((shared.and(&caustics.uniforms()), caustics))
}
