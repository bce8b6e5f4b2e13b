//! What the ray tracer needs to draw the pool: its basin and water, and maps of its caustics.

use anyhow::Result;
use cgmath::InnerSpace;

use super::{Studio, Water};
use crate::geometry::{Chart, Size, TANK_SIDE, Vec3};
use crate::gpu::{Blend, Draw, Format, Primitive, Recipe, Target, Texture, Uniforms};
use crate::scene::Setup;

/// The maps reach this far past the water on each side, for light that ripples throw outwards.
const MARGIN: f64 = 0.25;

/// Adds the pool's uniforms to the tracer's, whose `recipe` the sunlight is traced with too.
pub fn uniforms(
    studio: &Studio,
    setup: &Setup,
    size: Size,
    water: &Water,
    recipe: &Recipe,
    traced: Uniforms,
) -> Result<Uniforms> {
    let (scene, pool) = (&setup.scene, &setup.scene.pool);
    let cell = Chart::cell_side(&scene.wave);
    let half = scene.wave.size.map(|side| f64::from(side) * cell / 2.0);
    let sky = &scene.sky;
    let shared = (traced
        .with("surface", &water.surface)
        .with("pool_half", half)
        .with("pool_depth", pool.depth))
    .with("lift", scene.pool_lift(&setup.arrays))
    .with("cell_side", cell)
    .with("water_ior", pool.ior)
    .with("absorption", pool.absorption)
    .with("to_sun", Vec3::from(pool.sun).normalize())
    .with("sun_color", pool.sun_color)
    .with("sky_light", (Vec3::from(sky.zenith) + Vec3::from(sky.horizon)) / 2.0 * pool.ambient)
    .with("tile_size", pool.tile)
    .with("tile_color", pool.tile_color);

    // A draft gets a coarser map. Nearer the surface the light has gathered less, and needs less detail.
    let rows = f64::from(size[1]);
    let finest = TANK_SIDE / (rows * (0.55 + rows / 1440.0).min(1.05)).clamp(80.0, 1400.0);
    let mut uniforms = shared.clone();
    for (name, share, spacing) in [
        ("caustics_high", 1.0 / 3.0, 3.0 * finest),
        ("caustics_low", 2.0 / 3.0, 2.0 * finest),
        ("caustics_floor", 1.0, finest),
    ] {
        uniforms = uniforms
            .with(name, &caustics(studio, recipe, &shared, half, share * pool.depth, spacing)?);
    }
    Ok(uniforms.with("map_margin", MARGIN))
}

/// Sends a grid of sunbeams through the surface, and sums where they cross the level `depth`.
fn caustics(
    studio: &Studio,
    recipe: &Recipe,
    shared: &Uniforms,
    half: [f64; 2],
    depth: f64,
    spacing: f64,
) -> Result<Texture> {
    let size = half.map(|half| (2.0 * (half + MARGIN) / spacing).ceil() as u32);
    let [sums, smooth] = [
        Target::new(&studio.gpu, size, &[Format::Float])?,
        Target::new(&studio.gpu, size, &[Format::Float])?,
    ];
    let program = studio.programs.get(&Recipe {
        vertex: "sunbeam.vert",
        fragment: "sunbeam.frag",
        ..recipe.clone()
    })?;
    let uniforms =
        shared.clone().with("map_size", size).with("map_margin", MARGIN).with("map_depth", depth);
    let draw = Draw::new(&program, &uniforms, sums.canvas());
    Draw {
        vertices: 0..size[0] * size[1],
        primitive: Primitive::Points,
        blend: Blend::Add,
        ..draw
    }
    .run()?;
    let blur = studio.programs.get(&Recipe::new("blur.frag"))?;
    Draw::new(&blur, &Uniforms::default().with("source", sums.texture()), smooth.canvas()).run()?;
    Ok(smooth.texture().clone())
}
