//! Finds where a scene's outputs differ from the right ones, and what is to blame.

use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::blame::{
    Blame, {self},
};
use super::outputs::{Outputs, at_last_step};
use super::test_scenes::TestScene;
use crate::io::Array;
use crate::render::{Detail, GpuResources, SceneRenderer, explain, figures};
use crate::scene::{View, key};

/// A ray that just grazes an edge may hit in one right answer and miss in another.
const STRAY_PIXELS: usize = 8;
/// As a share of the tallest wave.
const HEIGHT_TOLERANCE: f64 = 1e-4;

/// Where and how a scene came out wrong.
pub struct Fault {
    pub pixel: [u32; 2],
    /// Such as "pixel 3,4".
    pub place: String,
    pub blame: Blame,
    pub more: String,
    is_of_water: bool,
}

fn wrong_cell(scene: &TestScene, right: &Array, theirs: &Array, step: u64) -> Option<Fault> {
    let allowed = (scene.tolerance.unwrap_or(HEIGHT_TOLERANCE) * right.peak()) as f32;
    let is_near = |(a, b): (&f32, &f32)| (a - b).abs() <= allowed;
    let index = right.values().iter().zip(theirs.values()).position(|pair| !is_near(pair))?;
    let columns = scene.document.scene().wave.size[0];
    let cell = [index as u32 % columns, index as u32 / columns];
    let [expected, found] = [right, theirs].map(|heights| figures(heights.values()[index].into()));
    Some(Fault {
        pixel: cell,
        place: format!("cell {},{} at step {step}", cell[0], cell[1]),
        blame: Blame { what: "the height".into(), expected, found },
        more: String::new(),
        is_of_water: true,
    })
}

pub fn find_fault(
    scene: &TestScene,
    right: &Outputs,
    theirs: &Outputs,
    is_lenient: bool,
) -> Option<Fault> {
    let (settings, size) = (scene.document.scene(), right.picture.size);
    let heights = right.heights.as_ref().zip(theirs.heights.as_ref());
    if let Some(fault) =
        heights.and_then(|(a, b)| wrong_cell(scene, a, b, settings.render.steps.into()))
    {
        return Some(fault);
    }
    let tolerance = scene.tolerance.unwrap_or(blame::TOLERANCE);
    let light = |drawn: &Outputs, index: usize| {
        drawn.light.as_ref().map_or([0.0; 3], |light| {
            [0, 1, 2].map(|part| f64::from(light.values()[3 * index + part]))
        })
    };
    let is_wrong = |&index: &usize| {
        let mut levels = right.picture.pixels[index].into_iter().zip(theirs.picture.pixels[index]);
        levels.any(|(a, b)| f64::from(a.abs_diff(b)) > (1000.0 * tolerance).max(2.0))
            || light(right, index)
                .into_iter()
                .zip(light(theirs, index))
                .any(|(a, b)| blame::differ(a, b, tolerance))
    };
    let wrong = Vec::from_iter((0..right.picture.pixels.len()).filter(is_wrong));
    // One random path that turns another way changes its whole pixel.
    let usual = STRAY_PIXELS * if settings.is_path_traced() { 20 } else { 1 };
    if wrong.len()
        <= scene.allow.unwrap_or(usual).max(if is_lenient { 50 * STRAY_PIXELS } else { 0 })
    {
        return None;
    }
    // A stray pixel would say nothing of the fault, so the worst with a wrong neighbour is named.
    let levels_apart = |&index: &usize| -> u32 {
        let levels = right.picture.pixels[index].into_iter().zip(theirs.picture.pixels[index]);
        levels.map(|(a, b)| u32::from(a.abs_diff(b))).sum()
    };
    let paired = wrong.windows(2).filter(|pair| pair[0] + 1 == pair[1]).map(|pair| pair[0]);
    let index = paired.rev().max_by_key(levels_apart).unwrap_or(wrong[0]);
    let pixel = [index as u32 % size[0], index as u32 / size[0]];
    let [expected, found] = [right, theirs].map(|drawn| {
        let [r, g, b, _] = drawn.picture.pixels[index];
        format!("{r} {g} {b}")
    });
    let (what, place, more) = match scene.is_table {
        true => (
            "what the function returns",
            format!("call {}", index + 1),
            format!(" ({} of {} calls differ)", wrong.len(), right.picture.pixels.len()),
        ),
        false => (
            "the light",
            format!("pixel {},{} of {}x{}", pixel[0], pixel[1], size[0], size[1]),
            format!(" ({} pixels differ)", wrong.len()),
        ),
    };
    Some(Fault {
        pixel,
        place,
        blame: match expected == found || scene.is_table {
            true => Blame::of_numbers(
                what,
                &blame::recorded(light(right, index)),
                &blame::recorded(light(theirs, index)),
            ),
            false => Blame { what: "the colour shown".into(), expected, found },
        },
        more,
        is_of_water: false,
    })
}

impl Fault {
    /// Looks for its cause: the first wrong term, ray or step. Stored outputs have no `right` shaders to ask.
    pub async fn trace_back(
        &mut self,
        scene: &TestScene,
        right: Option<&Rc<GpuResources>>,
        theirs: &SceneRenderer,
    ) -> Result<()> {
        if self.is_of_water {
            return match right {
                Some(right) => self.first_wrong_step(scene, right, &theirs.resources).await,
                None => Ok(()),
            };
        }
        let size = theirs.scene().render.size;
        if right.is_none() && !scene.is_table {
            return Ok(());
        }
        let Ok(found) = explain::explain(theirs, size, self.pixel).await else { return Ok(()) };
        self.more += &blame::given(&found);
        if let Some(right) = right {
            let told =
                explain::explain(&at_last_step(right, &scene.document).await?, size, self.pixel)
                    .await;
            if let Some(blame) = told.ok().and_then(|told| blame::blame(&told, &found)) {
                self.blame = blame;
            }
        }
        Ok(())
    }

    /// Runs both waters again side by side, as an error soon spreads to cells that are not to blame.
    async fn first_wrong_step(
        &mut self,
        scene: &TestScene,
        right: &Rc<GpuResources>,
        theirs: &Rc<GpuResources>,
    ) -> Result<()> {
        let start = |resources, edits: &[_]| {
            SceneRenderer::new(resources, scene.document.with(edits)?.into())
        };
        let (mut renderers, render) =
            ([start(right, &[])?, start(theirs, &[])?], &scene.document.scene().render);
        let run_to = async |renderer: &mut SceneRenderer, step: u64| {
            renderer.advance(step, Duration::MAX).await?;
            renderer.tanks().next().context("there is no water")?.heights().await
        };
        for step in 0..=render.steps.into() {
            let (a, b) =
                (run_to(&mut renderers[0], step).await?, run_to(&mut renderers[1], step).await?);
            let Some(fault) = wrong_cell(scene, &a, &b, step) else { continue };
            *self = fault;
            let mut before = start(
                right,
                &[key!(view).to(View::Wave), key!(inspect.cell).to(Some(self.pixel))],
            )?;
            run_to(&mut before, step.saturating_sub(1)).await?;
            if let Detail::Wave(stencil) =
                explain::explain_inspected(&before, render.size).await?.detail
                && step > 0
            {
                self.more = format!("\nthe step was given {}", blame::stencil(&stencil));
            }
            break;
        }
        Ok(())
    }
}
