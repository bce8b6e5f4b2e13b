//! Small line plots, and the round numbers that axes are ticked at.

use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Shape, Ui, pos2, vec2};

use crate::core::{short, straightened};
use crate::ui::theme;
use crate::ui::theme::{DIM, TEXT};

const FONT: FontId = FontId::proportional(12.0);

/// About `count` round numbers from `low` to `high`.
pub fn ticks(low: f64, high: f64, count: f64) -> Vec<f64> {
    let rough = (high - low) / count.max(1.0);
    let decade = 10f64.powf(rough.log10().floor());
    let Some(step) = [1.0, 2.0, 5.0, 10.0]
        .map(|times| times * decade)
        .into_iter()
        .find(|&step| step >= rough && step.is_normal())
    else {
        return Vec::new();
    };
    (0..50)
        .map(|tick| ((low / step).ceil() + f64::from(tick)) * step)
        .take_while(|&value| value <= high + 1e-9 * step)
        .collect()
}

/// The same line to within a fifth of a point. Each piece left out saves a dozen triangles.
pub fn simplified(points: Vec<Pos2>) -> Vec<Pos2> {
    let points: Vec<[f64; 2]> =
        points.iter().map(|point| [point.x.into(), point.y.into()]).collect();
    straightened(&points, 0.2, 16).into_iter().map(|[x, y]| pos2(x as f32, y as f32)).collect()
}

pub struct Curve {
    pub points: Vec<[f64; 2]>,
    pub color: Color32,
    pub dashed: bool,
}

pub struct Plot {
    /// What the y axis shows, and what the x axis does, with their units.
    pub title: String,
    pub along: String,
    pub curves: Vec<Curve>,
    /// Upright lines, such as the frequencies that theory gives.
    pub marks: Vec<f64>,
    /// The y axis reaches at least this far, both ways if `signed`.
    pub least: f64,
    pub signed: bool,
}

impl Plot {
    pub fn show(&self, ui: &mut Ui, height: f32) {
        let (response, painter) =
            ui.allocate_painter(vec2(ui.available_width(), height), Sense::hover());
        let (whole, [text, dim]) = (response.rect, [TEXT, DIM].map(|color| theme::ink(ui, color)));
        let frame = Rect::from_min_max(whole.min + vec2(38.0, 22.0), whole.max - vec2(6.0, 16.0));
        painter.text(
            whole.left_top(),
            Align2::LEFT_TOP,
            &self.title,
            FontId::proportional(13.0),
            text,
        );
        painter.text(whole.right_top() + vec2(0.0, 1.0), Align2::RIGHT_TOP, &self.along, FONT, dim);
        painter.rect_filled(frame, 2.0, ui.visuals().extreme_bg_color);

        let finite = || {
            self.curves.iter().flat_map(|curve| &curve.points).filter(|point| point[1].is_finite())
        };
        let (left, right) = finite().fold((f64::MAX, f64::MIN), |(left, right), point| {
            (left.min(point[0]), right.max(point[0]))
        });
        let top = 1.08 * finite().fold(self.least, |top, point| top.max(point[1].abs()));
        if !(left < right && top > 0.0) {
            return;
        }
        let bottom = if self.signed { -top } else { 0.0 };
        let at = |[x, y]: [f64; 2]| {
            frame.lerp_inside(vec2(
                ((x - left) / (right - left)) as f32,
                ((top - y) / (top - bottom)).clamp(0.0, 1.0) as f32,
            ))
        };
        for x in ticks(left, right, f64::from(frame.width()) / 60.0) {
            painter.vline(at([x, 0.0]).x, frame.y_range(), (1.0, text.gamma_multiply(0.08)));
            painter.text(
                pos2(at([x, 0.0]).x, frame.bottom() + 2.0),
                Align2::CENTER_TOP,
                short(x),
                FONT,
                dim,
            );
        }
        for y in ticks(bottom, top, f64::from(frame.height()) / 20.0) {
            painter.hline(frame.x_range(), at([left, y]).y, (1.0, text.gamma_multiply(0.08)));
            let label = if y.abs() >= 1e4 { format!("{:e}", y as f32) } else { short(y) };
            painter.text(
                pos2(frame.left() - 3.0, at([left, y]).y),
                Align2::RIGHT_CENTER,
                label,
                FONT,
                dim,
            );
        }
        for &x in &self.marks {
            painter.extend(Shape::dashed_line(
                &[at([x, bottom]), at([x, top])],
                (1.0, text),
                3.0,
                3.0,
            ));
        }
        for curve in &self.curves {
            let points: Vec<Pos2> = curve
                .points
                .iter()
                .filter(|point| point[1].is_finite())
                .map(|&point| at(point))
                .collect();
            let points = simplified(points);
            let stroke = |width| (theme::thick(ui, width), theme::ink(ui, curve.color));
            if curve.dashed {
                painter.extend(Shape::dashed_line(&points, stroke(1.2), 4.0, 3.0));
            } else {
                painter.line(points, stroke(1.6));
            }
        }
    }
}
