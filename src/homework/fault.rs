//! Draws one scene with two sets of shaders, and finds where they first differ.

use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::blame::{
    Blame, {self},
};
use crate::capture;
use crate::io::{
    Picture, {self},
};
use crate::render::{Detail, GpuResources, ImageSpec, SceneRenderer, explain, figures};
use crate::scene::{Document, View, key};

/// A ray that just grazes an edge may hit in one right answer and miss in another.
const STRAY_PIXELS: usize = 8;
const LEVELS_ALLOWED: u8 = 2;
/// As a share of the tallest wave.
const HEIGHT_TOLERANCE: f32 = 1e-4;

/// Where and how a scene came out wrong.
pub struct Fault {
    pub pixel: [u32; 2],
    /// Such as "pixel 3,4".
    pub place: String,
    pub blame: Blame,
    pub more: String,
    /// The right picture, theirs, and their difference, side by side.
    pub picture: Picture,
}

/// A scene at its last step.
pub struct Rendered {
    renderer: SceneRenderer,
    picture: Picture,
    /// Linear RGB, or the heights.
    values: io::Array,
}

impl Rendered {
    pub async fn new(resources: &Rc<GpuResources>, document: &Document) -> Result<Self> {
        let mut renderer = SceneRenderer::new(resources, document.with(&[])?.into())?;
        let (spec, quiet) = (ImageSpec::of(renderer.scene()), &mut |_, _| ());
        capture::run_steps(&mut renderer, quiet).await?;
        let picture = capture::picture(&mut renderer, spec, quiet).await?;
        Ok(Self { values: capture::array(&mut renderer, spec, quiet).await?, picture, renderer })
    }
}

pub async fn find_fault(
    right: Rendered,
    resources: &Rc<GpuResources>,
    is_lenient: bool,
) -> Result<Option<Fault>> {
    let theirs = Rendered::new(resources, right.renderer.document()).await?;
    let picture = right.picture.beside_difference(&theirs.picture);
    if let Some(fault) = first_wrong_cell(&right.renderer, resources, &picture).await? {
        return Ok(Some(fault));
    }
    let (size, is_tank) = (right.picture.size, right.renderer.scene().view.shows_cells());
    let light = |drawn: &Rendered, index: usize| {
        [0, 1, 2].map(|part| f64::from(drawn.values.values()[3 * index + part]))
    };
    let is_wrong = |index: usize| {
        let mut levels = right.picture.pixels[index].into_iter().zip(theirs.picture.pixels[index]);
        levels.any(|(a, b)| a.abs_diff(b) > LEVELS_ALLOWED)
            || !is_tank
                && light(&right, index)
                    .into_iter()
                    .zip(light(&theirs, index))
                    .any(|(a, b)| blame::differ(a, b))
    };
    let wrong: Vec<usize> =
        (0..right.picture.pixels.len()).filter(|&index| is_wrong(index)).collect();
    // One random path that turns another way changes its whole pixel.
    let allowed = STRAY_PIXELS
        * if is_lenient {
            50
        } else if right.renderer.scene().is_path_traced() {
            20
        } else {
            1
        };
    if wrong.len() <= allowed {
        return Ok(None);
    }
    // A stray pixel would say nothing of the fault, so the first with a wrong neighbour is named.
    let index =
        wrong.windows(2).find(|pair| pair[0] + 1 == pair[1]).map_or(wrong[0], |pair| pair[0]);
    let pixel = [index as u32 % size[0], index as u32 / size[0]];
    let told = explain::explain(&right.renderer, size, pixel).await.ok();
    let found = explain::explain(&theirs.renderer, size, pixel).await.ok();
    let given = told.as_ref().map(blame::given).unwrap_or_default();
    let blame = told
        .zip(found)
        .and_then(|(told, found)| blame::blame(&told, &found))
        .unwrap_or_else(|| {
            let [expected, found] = [&right, &theirs].map(|drawn| {
                let [r, g, b, _] = drawn.picture.pixels[index];
                format!("{r} {g} {b}")
            });
            match expected == found {
                true => {
                    Blame::of_numbers("the light", &light(&right, index), &light(&theirs, index))
                }
                false => Blame { what: "the colour shown".into(), expected, found },
            }
        });
    let place = format!("pixel {},{} of {}x{}", pixel[0], pixel[1], size[0], size[1]);
    Ok(Some(Fault {
        pixel,
        place,
        blame,
        more: format!(" ({} pixels differ){given}", wrong.len()),
        picture,
    }))
}

/// Runs both waters again side by side, as an error soon spreads to cells that are not to blame.
async fn first_wrong_cell(
    right: &SceneRenderer,
    resources: &Rc<GpuResources>,
    picture: &Picture,
) -> Result<Option<Fault>> {
    if !right.scene().has_water() {
        return Ok(None);
    }
    let (document, columns) = (right.document(), right.scene().wave.size[0]);
    let mut renderers = [
        SceneRenderer::new(&right.resources, document.clone())?,
        SceneRenderer::new(resources, document.clone())?,
    ];
    let run_to = async |renderer: &mut SceneRenderer, step: u64| {
        renderer.advance(step, Duration::MAX).await?;
        renderer.tanks().next().context("there is no water")?.heights().await
    };
    for step in 0..=right.step() {
        let (a, b) =
            (run_to(&mut renderers[0], step).await?, run_to(&mut renderers[1], step).await?);
        let is_near = |(x, y): (&f32, &f32)| (x - y).abs() <= HEIGHT_TOLERANCE * a.peak() as f32;
        let Some(index) = a.values().iter().zip(b.values()).position(|pair| !is_near(pair)) else {
            continue;
        };
        let cell = [index as u32 % columns, index as u32 / columns];
        let [expected, found] = [a, b].map(|heights| figures(heights.values()[index].into()));
        let inspected = [key!(view).to(View::Wave), key!(inspect.cell).to(Some(cell))];
        let mut before = SceneRenderer::new(&right.resources, document.with(&inspected)?.into())?;
        run_to(&mut before, step.saturating_sub(1)).await?;
        let more =
            match explain::explain_inspected(&before, right.scene().render.size).await?.detail {
                Detail::Wave(stencil) if step > 0 => {
                    format!("\nthe step was given {}", blame::stencil(&stencil))
                }
                _ => String::new(),
            };
        let place = format!("cell {},{} at step {step}", cell[0], cell[1]);
        return Ok(Some(Fault {
            pixel: cell,
            place,
            blame: Blame { what: "the height".into(), expected, found },
            more,
            picture: picture.clone(),
        }));
    }
    Ok(None)
}
