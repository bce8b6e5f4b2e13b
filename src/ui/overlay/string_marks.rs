//! What is drawn on a string: its ends, and its travelling parts.

use egui::{Color32, Pos2, vec2};

use super::plot::simplified;
use super::readouts::Readouts;
use super::tank_marks::{SOURCE, TankAnnotator, WALL};
use crate::scene::{Edges, ResolvedScene};
use crate::ui::theme;

const PARTS: [(&str, Color32); 2] = [
    ("moving right", Color32::from_rgb(255, 180, 70)),
    ("moving left", Color32::from_rgb(90, 190, 255)),
];

impl TankAnnotator<'_> {
    pub(super) fn string(&self, resolved: &ResolvedScene, readouts: &Readouts) {
        let (wave, rect) = (&resolved.scene.wave, self.rect());
        let range = wave.color_range(&resolved.arrays);
        let at = |x: f64, height: f64| {
            self.point(self.mapping.on_curve(x, (height / range).clamp(-2.0, 2.0)))
        };
        for (part, (name, color)) in PARTS.into_iter().enumerate().filter(|_| wave.parts) {
            for stretch in &readouts.parts {
                let points = stretch
                    .iter()
                    .map(|point| at(point[0], point[1 + part]))
                    .filter(|point| point.is_finite());
                self.painter.line(
                    simplified(points.collect()),
                    (theme::thick(self.painter.ctx(), 1.6), color),
                );
            }
            theme::tag(
                self.painter,
                rect.center_bottom() + vec2(60.0 - 120.0 * part as f32, -18.0),
                name,
                color,
            );
        }
        for (side, (edge, height)) in
            wave.edges.by_axis()[0].into_iter().zip(readouts.end_heights).enumerate()
        {
            let end = at(side as f64 * f64::from(wave.size[0] - 1) * wave.dx, height);
            let post = |middle: f32, reach: f32| {
                [-reach, reach].map(|down| Pos2::new(end.x, middle + down)).to_vec()
            };
            let name = if wave.is_shaken(side) { "shaken" } else { edge.word() };
            match edge {
                _ if !end.is_finite() => {}
                _ if wave.is_shaken(side) => {
                    _ = self.painter.circle(end, 7.0, SOURCE, (1.5, Color32::BLACK))
                }
                Edges::Fixed => self.stroke(post(end.y, 22.0), (7.0, WALL), false),
                // A ring slides on a rod.
                Edges::Free => {
                    self.stroke(post(rect.center().y, rect.height() / 2.0), (2.0, WALL), false);
                    self.painter.circle_stroke(end, 7.0, (2.5, theme::TEXT));
                }
                Edges::Periodic | Edges::Absorbing => {}
            }
            let inwards = (1.0 - 2.0 * side as f32) * (18.0 + 3.5 * name.len() as f32);
            theme::tag(
                self.painter,
                Pos2::new(end.x + inwards, rect.bottom() - 18.0),
                name,
                theme::DIM,
            );
        }
    }
}
