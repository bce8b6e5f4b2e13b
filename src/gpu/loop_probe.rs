//! Finds out whether the loops in a user's shader end, before it is drawn with.
//!
//! A probe writes nothing, and passes only the vertices or fragments that ran out of turns. It allows
//! each as many turns as keeps the whole draw short. If some need more, a smaller part is probed with more.

use std::ops::Range;

use anyhow::Result;

use super::draw::{Draw, Primitive};
use super::glsl::{EndlessLoop, MAX_TURNS, ShaderStage};
use super::program::LinkedProgram;
use super::rect::Rect;
use super::sync::OcclusionQuery;
use super::uniforms::Uniforms;
use super::waiting::Waiting;
use crate::core::poll_until;

/// Four runs that make up `whole`.
fn quarters(whole: Range<u32>) -> impl Iterator<Item = Range<u32>> {
    let step = (whole.len() as u32).div_ceil(4).max(1);
    whole.clone().step_by(step as usize).map(move |start| start..whole.end.min(start + step))
}

/// A turn of a loop, in the units of [`Driver::work_a_batch`].
const WORK_A_TURN: f64 = 3.0;

/// Hands `submit` the draw in parts, each of which has been shown to end in good time.
pub async fn submit_in_safe_parts(
    draw: &Draw,
    linked: &LinkedProgram,
    waiting: &Waiting,
    submit: &mut impl FnMut(&Draw) -> Result<()>,
) -> Result<()> {
    let [in_vertex, in_fragment] =
        draw.program.user_loops.each_ref().map(|loops| !loops.is_empty());
    if !in_vertex && !in_fragment {
        return submit(draw);
    }
    let ends = async |part: Draw, stage: ShaderStage, runs: f64| {
        let turns = ((linked.context.driver.work_a_batch() / WORK_A_TURN / runs) as u32)
            .clamp(4, MAX_TURNS);
        let mut allowed = [MAX_TURNS; 2];
        allowed[stage as usize - 1] = turns;
        let uniforms = with_guard(part.uniforms.clone(), stage as i32, allowed);
        let probe = Draw { uniforms, writes: false, ..part };
        let ran_out = OcclusionQuery::of(&linked.context, false, || probe.submit(linked))?;
        waiting.for_gpu(&linked.context).await?;
        poll_until(|| ran_out.is_ready()).await;
        match ran_out.passed() > 0 {
            true if turns == MAX_TURNS => Err(anyhow::Error::from(EndlessLoop(
                draw.program.user_loops[stage as usize - 1].clone(),
            ))),
            ran_out => Ok(!ran_out),
        }
    };

    let mut runs = Vec::from_iter(in_vertex.then(|| draw.vertices.clone()));
    while let Some(vertices) = runs.pop() {
        let all = Rect::all(draw.target.size);
        let points = Draw {
            vertices: vertices.clone(),
            primitive: Primitive::Points,
            viewport: all,
            scissor: all,
            depth_test: false,
            ..draw.clone()
        };
        if !ends(points, ShaderStage::Vertex, vertices.len() as f64).await? {
            runs.extend(quarters(vertices));
        }
    }

    let mut scissors = vec![draw.scissor];
    while let Some(scissor) = scissors.pop() {
        let part = Draw { scissor, ..draw.clone() };
        if !in_fragment || ends(part.clone(), ShaderStage::Fragment, scissor.area().into()).await? {
            submit(&Draw {
                uniforms: with_guard(part.uniforms.clone(), 0, [MAX_TURNS; 2]),
                ..part
            })?;
            continue;
        }
        let axis = usize::from(scissor.size[1] > scissor.size[0]);
        scissors.extend(quarters(0..scissor.size[axis]).map(|run| {
            let mut part = scissor;
            (part.corner[axis], part.size[axis]) =
                (part.corner[axis] + run.start as i32, run.len() as u32);
            part
        }));
    }
    Ok(())
}

/// What `glsl/loop_guard.glsl` reads.
fn with_guard(uniforms: Uniforms, probed_stage: i32, turns_allowed: [u32; 2]) -> Uniforms {
    uniforms.with("raywave_probed_stage", probed_stage).with("raywave_turns_allowed", turns_allowed)
}
