//! What is written and drawn over a picture. The window always shows it, and files do when
//! `display.overlays` is on. It uses egui, but no window.

mod legend;
mod notes;
mod offscreen;
pub mod theme;

use anyhow::Result;
use egui::{Context, Rect};

pub use offscreen::draw_offscreen;

use crate::scene::{CompareMode, Edit, View};
use crate::stage::{Frame, Stage};
use legend::Legend;
use theme::GAP;

#[derive(Default)]
pub struct Overlay {}

impl Overlay {
    /// Does the GPU work that [`Self::show`] needs.
    pub fn update(&mut self, _stage: &mut Stage, _frame: Frame) -> Result<()> {
        Ok(())
    }

    /// Cards keep within `space`. Returns what the user changed through them.
    pub fn show(&mut self, ctx: &Context, stage: &Stage, mut space: Rect) -> Vec<Edit> {
        let (document, scene) = (stage.document(), stage.scene());
        let legend = match scene.compare.mode {
            CompareMode::Difference => Some(Legend::of_difference(scene.compare.gain)),
            _ => document.setups().iter().find_map(|setup| Legend::of(setup)),
        };
        notes::mistakes(ctx, space, document, false);
        if let Some(legend) = legend {
            let timed = scene.view == View::Wave && scene.compare.mode != CompareMode::Difference;
            let detail = if timed { format!("step {}", stage.step()) } else { String::new() };
            space.max.x = legend.show(ctx, space, &detail).left() - GAP;
        }
        notes::caption(ctx, space, &scene.description);
        Vec::new()
    }
}
