//! Places the overlay's cards.

use egui::{Align2, Context, LayerId, Pos2, Rect};

use super::annotations::Overlay;
use super::inspector::InspectorCard;
use super::legend::Legend;
use super::marks::Annotator;
use super::tank_marks::TankAnnotator;
use super::{inspector, legend, notes, pictures, slide};
use crate::render::{Explanation, pane_size};
use crate::scene;
use crate::scene::{CompareMode, Edit, Layout, SpaceView, TankMapping, TextureView};
use crate::ui::theme;
use crate::ui::theme::GAP;

impl Overlay {
    fn annotator(&self, ctx: &Context) -> Annotator<'_> {
        Annotator {
            painter: ctx.layer_painter(LayerId::background()),
            scene: self.document.scene(),
            size: self.size,
        }
    }

    /// Where the inspected pixel shows, while the inspector is open.
    pub fn inspected_point(&self, ctx: &Context) -> Option<Pos2> {
        self.explanation().and(self.annotator(ctx).inspected([0.5; 2]))
    }

    /// The card stands on the right, unless it would cover its own pixel there.
    fn card_is_left(&self, ctx: &Context, space: Rect) -> bool {
        let covered_from = (space.right() - inspector::WIDTH - 60.0).max(space.center().x);
        self.inspected_point(ctx).is_some_and(|point| point.x > covered_from)
    }

    /// The corner where a panel is out of the way. In a small window it gives way to the inspector.
    pub fn free_corner(&self, ctx: &Context, space: Rect) -> Option<Align2> {
        match self.inspected_point(ctx) {
            Some(_) if space.width() < 2.0 * inspector::WIDTH => None,
            Some(point) if self.card_is_left(ctx, space) => {
                let corner = if point.y < space.center().y {
                    Align2::RIGHT_BOTTOM
                } else {
                    Align2::RIGHT_TOP
                };
                ((point.y - corner.pos_in_rect(&space).y).abs() > 480.0).then_some(corner)
            }
            _ => Some(Align2::LEFT_TOP),
        }
    }

    /// Lays cards out within `space`, clear of `panel`. Returns what the user changed through them,
    /// which nobody can unless they are `live`.
    pub fn show(&self, ctx: &Context, space: Rect, panel: Option<Rect>, live: bool) -> Vec<Edit> {
        let (document, scene, annotator) =
            (&self.document, self.document.scene(), self.annotator(ctx));
        let mut taken: Vec<Rect> = panel.into_iter().collect();
        let (mut edits, is_slide) = (Vec::new(), !scene.slide.title.is_empty());

        if let Some(readouts) = &self.readouts {
            let annotator = TankAnnotator {
                painter: &annotator.painter,
                mapping: TankMapping::new(scene, self.size),
            };
            annotator.axes(&document.sides()[0]);
            // Under a wipe, each side has its own walls, rays and ends.
            let screen = ctx.content_rect();
            let wipe = self.other_readouts.as_ref().map_or(1.0, |_| scene.compare.position as f32);
            let parts: [Rect; 2] = screen.split_left_right_at_fraction(wipe).into();
            let sides =
                document.sides().iter().zip([readouts].into_iter().chain(&self.other_readouts));
            for ((side, readouts), part) in sides.zip(parts) {
                let painter = &annotator.painter.with_clip_rect(part);
                let mapping = TankMapping::new(&side.scene, self.size);
                TankAnnotator { painter, mapping }.items(
                    side,
                    readouts,
                    ctx.pointer_hover_pos().filter(|_| live),
                );
            }
            edits.extend(annotator.stopwatches(&scene.wave, readouts.time, live));
        }
        annotator.pixel_grid();
        if scene.show.sample_points && !scene.view.shows_cells() {
            annotator.sample_points(document);
        }
        let view = SpaceView::of(scene, &document.sides()[0], pane_size(scene, self.size));
        match &view {
            Some(view) => annotator.label_space(view),
            None if scene.is_seen_from_outside() => annotator.label_camera(),
            None => {}
        }
        let fragment = self.explanation().and_then(Explanation::fragment);
        let vertex = fragment.and_then(|fragment| fragment.vertex.as_ref());
        fragment
            .and_then(|fragment| fragment.coverage.as_ref())
            .inspect(|test| annotator.coverage(test));
        vertex.inspect(|path| annotator.vertex(path, view.as_ref()));
        if let Some(explanation) = self.explanation() {
            annotator.explanation(explanation);
            let corner =
                if self.card_is_left(ctx, space) { Align2::LEFT_TOP } else { Align2::RIGHT_TOP };
            let resolved = &document.sides()[explanation.side.unwrap_or(0)];
            let mut card =
                InspectorCard { explanation, resolved, inspect: &scene.inspect, edits: &mut edits };
            // On a phone the card is as wide as the picture, so it ends above its pixel and scrolls.
            let is_narrow = live && space.width() < 1.5 * inspector::WIDTH;
            let above = self
                .inspected_point(ctx)
                .filter(|_| is_narrow)
                .map(|point| (point.y - space.top() - 70.0).max(200.0));
            taken.push(theme::card_at(ctx, "inspector", space, corner, true, |ui| {
                card.show(ui, space.height().min(above.unwrap_or(f32::MAX)))
            }));
        }
        let marked = self
            .magnified
            .as_ref()
            .is_some_and(|magnified| magnified.pixel == scene::inspected_pixel(scene, self.size));
        if self.explanation().is_some() && vertex.and(scene.inspect.vertex).is_none() || marked {
            annotator.mark_pixel();
        }

        let top = |taken: &[Rect]| clear_of(space, taken, space.top()..=space.top() + 120.0);
        let bottom = |taken: &[Rect], height: f32| {
            clear_of(space, taken, space.bottom() - height..=space.bottom())
        };
        taken.extend(notes::not_applied(ctx, top(&taken), &self.not_applied));
        taken.extend(slide::code(ctx, top(&taken), scene, live.then_some(&mut edits)));
        self.readout_cards(ctx, space, &mut taken, live);
        if let Some(picture) = &self.camera_picture {
            // It goes at the right, under the inspector if there is room.
            let on_the_right = taken.iter().filter(|card| card.right() > space.right() - GAP);
            let below =
                on_the_right.map(|card| card.bottom() + GAP / 2.0).fold(space.top(), f32::max);
            let (free, corner) = match space.bottom() - below > 148.0 {
                true => (space.with_min_y(below), Align2::RIGHT_TOP),
                false => (top(&taken), Align2::LEFT_TOP),
            };
            taken.push(theme::card_at(ctx, "camera", free, corner, false, |ui| {
                pictures::camera_picture(ui, picture)
            }));
        }
        // With the inspector open, the mistakes go under whatever is on the left.
        let under = taken
            .iter()
            .filter(|card| card.left() < space.left() + GAP)
            .map(|card| card.bottom() + GAP)
            .fold(space.top(), f32::max);
        let (free, corner) = match self.explanation() {
            Some(_) if space.bottom() - under > 150.0 => {
                (space.with_min_y(under), Align2::LEFT_TOP)
            }
            _ => (top(&taken), Align2::RIGHT_TOP),
        };
        taken.extend(notes::mistakes(ctx, free, corner, document));
        notes::what_is_shown(ctx, top(&taken), scene, self.samples);
        let legend = match scene.compare.mode {
            CompareMode::Difference => Some(Legend::of_difference(scene.compare.gain)),
            _ => document.sides().iter().find_map(|resolved| Legend::of(resolved)),
        };
        if let Some(legend) = legend {
            // Above a slide's band, the right corner would lie on the water.
            let is_framed =
                is_slide && scene.view.shows_cells() && scene.wave.layout == Layout::Framed;
            let corner = if is_framed { Align2::LEFT_BOTTOM } else { Align2::RIGHT_BOTTOM };
            taken.push(legend.show(ctx, bottom(&taken, 90.0), corner, self.clock.clone()));
        }
        if !scene.view.shows_cells()
            && document.sides().iter().any(|side| side.scene.show.textures == TextureView::Levels)
        {
            taken.push(legend::mipmap_levels(ctx, bottom(&taken, 90.0)));
        }
        if let Some(magnified) = &self.magnified {
            let space = bottom(&taken, 220.0);
            let on_the_left =
                (magnified.pixel[0] as f32) < (space.left() + 280.0) * ctx.pixels_per_point();
            let corner = if on_the_left { Align2::RIGHT_BOTTOM } else { Align2::LEFT_BOTTOM };
            taken.push(theme::card_at(ctx, "magnifier", space, corner, false, |ui| {
                magnified.show(ui)
            }));
        }
        let caption = notes::caption(
            ctx,
            bottom(&taken, 80.0),
            if is_slide { "" } else { &scene.description },
        );
        if view.is_none() && !scene.view.shows_cells() {
            taken.extend(caption);
            annotator.matrices(ctx, &document.sides()[0], space, &mut taken);
        }
        if scene.compare.mode == CompareMode::Wipe {
            notes::wipe(
                &annotator.painter,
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
