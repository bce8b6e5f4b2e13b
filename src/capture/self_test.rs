//! `raywave doctor`'s short test of a driver: one known number from each view.

use std::rc::Rc;

use anyhow::Result;
use pollster::FutureExt;

use super::files::{array, run_steps};
use crate::render::{GpuResources, ImageSpec, SceneRenderer};
use crate::scene::{Document, Light, Object, Scene, View, WaterDrop};

#[derive(serde::Serialize)]
pub struct Check {
    pub name: &'static str,
    pub passed: bool,
    pub detail: String,
}

pub fn self_test(resources: &Rc<GpuResources>) -> Vec<Check> {
    let scene = |view| Scene { view, ..Scene::default() };
    // Head on, N.L and R.V are 1, so a default sphere gives 0.8 * (0.2 + 1) + 0.5.
    let sphere = Scene {
        objects: vec![Object::default()],
        lights: vec![Light::default()],
        ..scene(View::Phong)
    };
    // Glass reflects ((1.5 - 1) / (1.5 + 1))^2 head on, and one bounce lets only that ray out.
    let mut glass = Scene { background: [1.0; 3], ..scene(View::Trace) };
    glass.objects.push(Object { glass: 1.0, ..Object::default() });
    glass.trace.bounces = 1;
    // One raised cell loses 4 (c dt / dx)^2 of its height in the first step.
    let mut cell = scene(View::Wave);
    (cell.wave.size, cell.wave.dt, cell.render.steps) = ([5, 5], 0.25, 1);
    cell.wave.drops.push(WaterDrop {
        position: [2.0; 2],
        radius: 0.5,
        height: 1.0,
        ..WaterDrop::default()
    });
    let cases = [
        ("Phong lighting", sphere, 1.46),
        ("Fresnel reflection", glass, 0.04),
        ("Wave step", cell, 0.75),
    ];
    let check =
        |(name, scene, expected): (_, _, f32)| match centre_value(resources, scene).block_on() {
            Ok(value) => Check {
                name,
                passed: (value - expected).abs() < 1e-3,
                detail: format!("{value:.4}, and theory gives {expected}"),
            },
            Err(error) => Check { name, passed: false, detail: format!("{error:#}") },
        };
    cases.map(check).into()
}

async fn centre_value(resources: &Rc<GpuResources>, scene: Scene) -> Result<f32> {
    let document = Document::from_scene(&scene)?;
    let mut renderer = SceneRenderer::new(resources, document.into())?;
    run_steps(&mut renderer, &mut |_, _| ()).await?;
    let array =
        array(&mut renderer, ImageSpec { size: [5, 5], antialias: false }, &mut |_, _| ()).await?;
    Ok(array.values()[array.values().len() / 2])
}
