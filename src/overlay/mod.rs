//! What is written and drawn over a picture. The window always shows it, and files do when
//! `display.overlays` is on. It uses egui, but no window.

mod card;
mod diagrams;
mod legend;
mod marks;
mod notes;
mod offscreen;
pub mod theme;

use std::rc::Rc;

use anyhow::Result;
use egui::{Align2, Context, LayerId, Pos2, Rect};

pub use offscreen::draw_offscreen;

use crate::explain::{self, Explanation};
use crate::geometry::Size;
use crate::gpu::Canvas;
use crate::scene::{CompareMode, Document, Edit, View};
use crate::stage::Stage;
use card::Card;
use diagrams::Magnified;
use legend::Legend;
use marks::Easel;
use theme::GAP;

const MAGNIFIED: Size = [21, 15];

#[derive(Default)]
pub struct Overlay {
    /// The inspector's findings, with the scene, size and water that they are of.
    findings: Option<(Explanation, Inputs)>,
    magnified: Option<Magnified>,
    size: Size,
}

struct Inputs(Rc<Document>, Size, Vec<u64>);

impl Overlay {
    /// The GL half of the work, on a developed canvas. With the inspector closed, the magnifier
    /// follows `pointer`, a pixel.
    pub fn annotate(
        &mut self,
        stage: &Stage,
        canvas: Canvas,
        pointer: Option<[u32; 2]>,
    ) -> Result<()> {
        let (scene, size) = (stage.scene(), canvas.size);
        let waters: Vec<u64> = stage.tanks().map(|tank| tank.version()).collect();
        let is_current = |Inputs(document, old_size, old_waters): &Inputs| {
            Rc::ptr_eq(document, stage.document()) && *old_size == size && *old_waters == waters
        };
        self.size = size;
        self.findings.take_if(|(_, inputs)| !is_current(inputs));
        if scene.inspect.show && self.findings.is_none() {
            self.findings = Some((
                explain::explain_inspected(stage, size)?,
                Inputs(stage.document().clone(), size, waters),
            ));
        }
        self.magnified = None;
        if scene.inspect.magnifier {
            let pixel = pointer
                .filter(|&[x, y]| !scene.inspect.show && x < size[0] && y < size[1])
                .unwrap_or_else(|| explain::inspected_pixel(scene, size));

            let block = [0, 1].map(|axis| MAGNIFIED[axis].min(size[axis]));
            let first = [0, 1].map(|axis| {
                pixel[axis].saturating_sub(block[axis] / 2).min(size[axis] - block[axis])
            });
            self.magnified = Some(Magnified {
                block: stage.studio.gpu.read_picture(canvas, first, block)?,
                first,
                pixel,
            });
        }
        self.explanation()
            .map_or(Ok(()), |explanation| stage.sketch(canvas, &marks::strokes(explanation, scene)))
    }

    pub fn explanation(&self) -> Option<&Explanation> {
        self.findings.as_ref().map(|(explanation, _)| explanation)
    }

    fn easel<'a>(&self, ctx: &Context, stage: &'a Stage) -> Easel<'a> {
        Easel {
            painter: ctx.layer_painter(LayerId::background()),
            scene: stage.scene(),
            size: self.size,
        }
    }

    /// Where the inspected pixel shows, while the inspector is open.
    pub fn inspected_point(&self, ctx: &Context, stage: &Stage) -> Option<Pos2> {
        self.explanation().and(self.easel(ctx, stage).inspected([0.5; 2]))
    }

    /// The card stands on the right, unless it would cover its own pixel there.
    fn card_is_left(&self, ctx: &Context, stage: &Stage, space: Rect) -> bool {
        let covered_from = (space.right() - card::WIDTH - 60.0).max(space.center().x);
        self.inspected_point(ctx, stage).is_some_and(|point| point.x > covered_from)
    }

    /// The corner where a panel is out of the way.
    pub fn free_corner(&self, ctx: &Context, stage: &Stage, space: Rect) -> Align2 {
        match self.inspected_point(ctx, stage).filter(|_| self.card_is_left(ctx, stage, space)) {
            None => Align2::LEFT_TOP,
            Some(point) if point.y < space.center().y => Align2::RIGHT_BOTTOM,
            Some(_) => Align2::RIGHT_TOP,
        }
    }

    /// Lays cards out within `space`, clear of `panel`. Returns what the user changed through them.
    pub fn show(
        &self,
        ctx: &Context,
        stage: &Stage,
        space: Rect,
        panel: Option<Rect>,
    ) -> Vec<Edit> {
        let (document, scene, easel) = (stage.document(), stage.scene(), self.easel(ctx, stage));
        let mut taken: Vec<Rect> = panel.into_iter().collect();
        let mut edits = Vec::new();

        easel.pixel_grid();
        if scene.is_seen_from_outside() {
            easel.label_camera();
        }
        if let Some(explanation) = self.explanation() {
            easel.explanation(explanation);
            let corner = if self.card_is_left(ctx, stage, space) {
                Align2::LEFT_TOP
            } else {
                Align2::RIGHT_TOP
            };
            let setup = &document.setups()[explanation.side.unwrap_or(0)];
            let mut card = Card { explanation, setup, inspect: &scene.inspect, edits: &mut edits };
            taken.push(theme::card_at(ctx, "inspector", space, corner, true, |ui| {
                card.show(ui, space.height())
            }));
        }
        let marked = self
            .magnified
            .as_ref()
            .is_some_and(|magnified| magnified.pixel == explain::inspected_pixel(scene, self.size));
        if self.explanation().is_some() || marked {
            easel.mark_pixel();
        }

        let top = |taken: &[Rect]| clear_of(space, taken, space.top()..=space.top() + 120.0);
        let bottom = |taken: &[Rect], height: f32| {
            clear_of(space, taken, space.bottom() - height..=space.bottom())
        };
        taken.extend(notes::mistakes(ctx, top(&taken), document, self.explanation().is_some()));
        notes::what_is_shown(ctx, top(&taken), scene, stage.samples());
        let legend = match scene.compare.mode {
            CompareMode::Difference => Some(Legend::of_difference(scene.compare.gain)),
            _ => document.setups().iter().find_map(|setup| Legend::of(setup)),
        };
        if let Some(legend) = legend {
            let timed = scene.view == View::Wave && scene.compare.mode != CompareMode::Difference;
            taken.push(legend.show(
                ctx,
                bottom(&taken, 80.0),
                &if timed { format!("step {}", stage.step()) } else { String::new() },
            ));
        }
        if let Some(magnified) = &self.magnified {
            let room = bottom(&taken, 220.0);
            let on_the_left =
                (magnified.pixel[0] as f32) < (room.left() + 280.0) * ctx.pixels_per_point();
            let corner = if on_the_left { Align2::RIGHT_BOTTOM } else { Align2::LEFT_BOTTOM };
            taken.push(theme::card_at(ctx, "magnifier", room, corner, false, |ui| {
                magnified.show(ui)
            }));
        }
        let caption = notes::caption(ctx, bottom(&taken, 80.0), &scene.description);
        if scene.compare.mode == CompareMode::Wipe {
            notes::wipe(
                &easel.painter,
                document,
                caption.map_or(space.bottom(), |caption| caption.top()) - 2.5 * GAP,
            );
        }
        edits
    }
}

/// What is left of `space`, between the cards that reach into the band `rows`.
fn clear_of(mut space: Rect, taken: &[Rect], rows: std::ops::RangeInclusive<f32>) -> Rect {
    for card in taken.iter().filter(|card| card.y_range().intersects(rows.clone().into())) {
        if card.left() - space.left() < space.right() - card.right() {
            space.min.x = space.min.x.max(card.right() + GAP);
        } else {
            space.max.x = space.max.x.min(card.left() - GAP);
        }
    }
    space
}
