//! `raywave doctor`'s short test of a driver: one known number from each view.

use std::rc::Rc;

use anyhow::Result;

use crate::scene::{self, Edit};
use crate::stage::{Frame, Stage};
use crate::views::Studio;

#[derive(serde::Serialize)]
pub struct Check {
    pub name: &'static str,
    pub passed: bool,
    pub detail: String,
}

pub fn self_test(studio: &Rc<Studio>) -> Vec<Check> {
    // Head on, N.L and R.V are 1, so a default sphere gives 0.8 * (0.2 + 1) + 0.5.
    let sphere = ["objects=[{}]", "lights=[{}]"];
    // Glass reflects ((1.5 - 1) / (1.5 + 1))^2 head on, and one bounce lets only that ray out.
    let glass = ["objects=[{glass=1}]", "lights=[]", "background=[1,1,1]", "trace.bounces=1"];
    // One raised cell loses 4 (c dt / dx)^2 of its height in the first step.
    let cell = [
        "wave.size=[5,5]",
        "wave.drops=[{position=[2,2],radius=0.5,height=1}]",
        "wave.dt=0.25",
        "render.steps=1",
    ];
    let cases: [(_, _, &[&str], _); 3] = [
        ("Phong lighting", "phong", &sphere, 1.46),
        ("Fresnel reflection", "trace", &glass, 0.04),
        ("Wave step", "wave", &cell, 0.75),
    ];
    let check =
        |(name, view, edits, expected): (_, _, _, f32)| match centre_value(studio, view, edits) {
            Ok(value) => Check {
                name,
                passed: (value - expected).abs() < 1e-3,
                detail: format!("{value:.4}, and theory gives {expected}"),
            },
            Err(error) => Check { name, passed: false, detail: format!("{error:#}") },
        };
    cases.map(check).into()
}

fn centre_value(studio: &Rc<Studio>, view: &str, edits: &[&str]) -> Result<f32> {
    let edits = edits
        .iter()
        .map(|edit| edit.parse().map_err(anyhow::Error::msg))
        .chain([Ok(Edit::new("view", view))]);
    let document = scene::Document::empty().with(&edits.collect::<Result<Vec<_>>>()?)?;
    let mut stage = Stage::new(studio, document.into())?;
    super::run_steps(&mut stage, &mut |_, _| ())?;
    let array = super::array(&mut stage, Frame { size: [5, 5], antialias: false }, &mut |_, _| ())?;
    Ok(array.values()[array.values().len() / 2])
}
