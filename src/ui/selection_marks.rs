//! Shows on the picture which item is picked, and names the one under the pointer.

use cgmath::VectorSpace;
use egui::{Color32, Painter, Pos2, vec2};

use super::overlay::TankAnnotator;
use super::theme;
use super::viewport::Viewport;
use crate::scene::{ItemId, ItemKind};

pub fn draw(painter: &Painter, viewport: &Viewport, item: ItemId) {
    match item.kind {
        ItemKind::Object => _ = corners(painter, viewport, item),
        ItemKind::Light => {}
        _ => in_tank(painter, viewport, item),
    }
}

/// The corners of the box round an object.
fn corners(painter: &Painter, viewport: &Viewport, item: ItemId) -> Option<()> {
    let corners =
        viewport.world().instance(item.index).filter(|_| viewport.shows_world())?.corners()?;
    for (index, bit) in (0..8).flat_map(|index| [1, 2, 4].map(|bit| (index, bit))) {
        let inward = corners[index].lerp(corners[index ^ bit], 0.15);
        let piece = [viewport.point_of(corners[index])?, viewport.point_of(inward)?];
        painter.line_segment(piece, (3.0, Color32::from_black_alpha(110)));
        painter.line_segment(piece, (1.4, Color32::WHITE));
    }
    Some(())
}

fn in_tank(painter: &Painter, viewport: &Viewport, item: ItemId) {
    let Some(item) = item.in_tank(&viewport.world().scene.wave) else { return };
    let annotator = TankAnnotator { painter, mapping: viewport.mapping() };
    item.outlines.iter().for_each(|outline| annotator.line(outline, (2.0, theme::HEADING), false));
    let handles = item.ends.into_iter().flatten().chain([item.position]);
    for handle in handles
        .filter(|&point| viewport.scene().wave.contains(point))
        .filter_map(|point| annotator.at(point))
    {
        painter.circle_stroke(handle, 9.0, (4.5, Color32::BLACK));
        painter.circle_stroke(handle, 9.0, (2.5, theme::HEADING));
    }
}

pub fn name(viewport: &Viewport, item: ItemId, pointer: Pos2) {
    if viewport.app.document().has(item) {
        let painter = viewport
            .ctx
            .layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::unique("name")));
        theme::tag(
            &painter,
            pointer + vec2(0.0, 34.0),
            &viewport.app.document().label_of(item),
            theme::TEXT,
        );
    }
}
