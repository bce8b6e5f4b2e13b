//! What the ray tracer needs to draw the pool: its basin and water, and maps of its caustics.

use anyhow::Result;
use cgmath::InnerSpace;

use super::caustics::{Caustics, MARGIN};
use crate::geometry::{Chart, Size, Vec3};
use crate::gpu::{Recipe, Uniforms};
use crate::scene::Setup;
use crate::views::{Studio, Water};

/// Adds the pool's uniforms to the tracer's, whose `recipe` the sunlight is traced with too.
pub fn uniforms(
    studio: &Studio,
    setup: &Setup,
    size: Size,
    water: &Water,
    recipe: &Recipe,
    traced: Uniforms,
) -> Result<(Uniforms, Caustics)> {
    let (scene, pool) = (&setup.scene, &setup.scene.pool);
    let cell = Chart::cell_side(&scene.wave);
    let half = scene.wave.size.map(|side| f64::from(side) * cell / 2.0);
    let sky = &scene.sky;
    let shared = (traced
        .with("surface", &water.surface)
        .with("pool_half", half)
        .with("pool_depth", pool.depth))
    .with("lift", scene.pool_lift(&setup.arrays))
    .with("cell_side", cell * water.cells_a_texel)
    .with("water_ior", pool.ior)
    .with("absorption", pool.absorption)
    .with("to_sun", Vec3::from(pool.sun).normalize())
    .with("sun_color", pool.sun_color)
    .with("sky_light", (Vec3::from(sky.zenith) + Vec3::from(sky.horizon)) / 2.0 * pool.ambient)
    .with("map_margin", MARGIN)
    .with("tile_size", pool.tile)
    .with("tile_color", pool.tile_color);

    let caustics = Caustics::new(studio, recipe, &shared, half, pool.depth, size[1])?;
    Ok((shared.and(&caustics.uniforms()), caustics))
}
