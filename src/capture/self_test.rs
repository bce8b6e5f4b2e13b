//! `raywave doctor`'s test of a driver: scenes whose middle pixel or cell theory gives.

use std::rc::Rc;

use anyhow::{Result, anyhow};
use pollster::FutureExt;

use super::files::{array, run_steps};
use crate::render::{GpuResources, ImageSpec, SceneRenderer};
use crate::scene::{Document, Edit, Scene};

#[derive(serde::Serialize)]
pub struct Check {
    pub name: &'static str,
    pub passed: bool,
    pub detail: String,
}

/// A name, the settings of a scene as `--set` takes them, and the value that is wanted within a tolerance.
type Case = (&'static str, &'static [&'static str], f32, f32);

const QUICK: [Case; 3] = [
    // Head on, N.L and R.V are 1, so a default sphere gives 0.8 * (0.2 + 1) + 0.5.
    ("Phong lighting", &["view=phong", "objects=[{}]", "lights=[{}]"], 1.46, 1e-3),
    // Glass reflects ((1.5 - 1) / (1.5 + 1))^2 head on, and one bounce lets only that ray out.
    (
        "Fresnel reflection",
        &["view=trace", "background=[1,1,1]", "objects=[{glass=1}]", "trace.bounces=1"],
        0.04,
        1e-3,
    ),
    // One raised cell loses 4 (c dt / dx)^2 of its height in the first step.
    (
        "Wave step",
        &[
            "view=wave",
            "wave={size=[5,5],dt=0.25,drops=[{position=[2,2],radius=0.5,height=1}]}",
            "render.steps=1",
        ],
        0.75,
        1e-3,
    ),
];

const THOROUGH: [Case; 6] = [
    // The ray finds one of 13,440 triangles by the BVH, and is mirrored into the even light.
    (
        "A mirror mesh",
        &[
            "view=trace",
            "background=[1,1,1]",
            "camera={eye=[0,0,5],target=[0,0,0]}",
            "objects=[{shape='knot',mirror=0.5,color=[0,0,0],position=[0,0.4,0]}]",
        ],
        0.5,
        1e-3,
    ),
    // A convex surface sees only the even light round it, and reflects its albedo of that.
    (
        "Path-traced albedo",
        &[
            "view=trace",
            "background=[1,1,1]",
            "objects=[{color=[0.5,0.5,0.5],specular=0}]",
            "trace.method=path",
            "render.samples=16",
        ],
        0.5,
        1e-3,
    ),
    // A sphere of radius r at the distance d gives the irradiance pi Le (r / d)^2.
    (
        "An area light",
        &[
            "view=trace",
            "background=[0,0,0]",
            "camera={eye=[0,1,3],target=[0,0,0],fov=1}",
            "objects=[{shape='plane',color=[1,1,1],specular=0},{position=[0,2,0],color=[0,0,0],specular=0,emission=[4,4,4]}]",
            "trace.method=path",
            "render.samples=256",
        ],
        1.0,
        1e-2,
    ),
    // Under an overhead sun, level water lets in 1 - ((1.333 - 1) / (1.333 + 1))^2 of the light.
    (
        "The pool's caustic maps",
        &[
            "view=pool",
            "pool={depth=1,sun=[0,1,0],sun_color=[1,1,1],ambient=0,absorption=[0,0,0],tile=0,tile_color=[1,1,1]}",
            "camera={eye=[0,-0.25,0],target=[0,-1,0],up=[0,0,-1]}",
        ],
        0.9796,
        2e-3,
    ),
    // The lowest mode of a square of side 64 has the period 64 sqrt(2) / c. This is ten periods and a half.
    (
        "A drum's period",
        &["view=wave", "wave={size=[65,65],dt=0.5,modes=[{order=[1,1]}]}", "render.steps=1900"],
        -1.0,
        2e-3,
    ),
    // The pulse has left, and the edges have sent nothing back.
    (
        "Absorbing edges",
        &[
            "view=wave",
            "wave={size=[65,65],dt=0.5,edges='absorbing',drops=[{position=[32,32],radius=8,height=1}]}",
            "render.steps=600",
        ],
        0.0,
        1e-3,
    ),
];

pub fn self_test(resources: &Rc<GpuResources>, is_thorough: bool) -> Vec<Check> {
    let check =
        |&(name, settings, wanted, tolerance): &Case| match centre_value(resources, settings)
            .block_on()
        {
            Ok(value) => Check {
                name,
                passed: (value - wanted).abs() < tolerance,
                detail: format!("{value:.4}, and theory gives {wanted}"),
            },
            Err(error) => Check { name, passed: false, detail: format!("{error:#}") },
        };
    QUICK.iter().chain(THOROUGH.iter().filter(|_| is_thorough)).map(check).collect()
}

pub(super) fn edits(settings: &[&str]) -> Result<Vec<Edit>> {
    settings.iter().map(|setting| setting.parse().map_err(|error: String| anyhow!(error))).collect()
}

async fn centre_value(resources: &Rc<GpuResources>, settings: &[&str]) -> Result<f32> {
    let document = Document::from_scene(&Scene::default())?.with(&edits(settings)?)?;
    let spec = ImageSpec { size: [5, 5], ..ImageSpec::of(document.scene()) };
    let mut renderer = SceneRenderer::new(resources, document.into())?;
    run_steps(&mut renderer, &mut |_, _| ()).await?;
    let array = array(&mut renderer, spec, &mut |_, _| ()).await?;
    Ok(array.values()[array.values().len() / 2])
}
