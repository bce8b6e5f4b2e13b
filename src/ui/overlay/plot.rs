//! Small line plots, and the round numbers that axes are ticked at.

use egui::{Align2, Color32, FontId, Pos2, Rect, RichText, Sense, Shape, Ui, pos2, vec2};

use crate::core::{rounded, short, straightened};
use crate::gpu::solid;
use crate::ui::theme;
use crate::ui::theme::{DIM, TEXT};

const FONT: FontId = FontId::proportional(12.5);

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
    /// It shows in the key, where there are several.
    pub name: String,
    pub points: Vec<[f64; 2]>,
    pub color: Color32,
    pub dashed: bool,
}

impl Curve {
    fn finite(&self) -> impl Iterator<Item = [f64; 2]> {
        self.points.iter().copied().filter(|point| point[1].is_finite())
    }

    fn nearest(&self, x: f64) -> Option<[f64; 2]> {
        self.finite().min_by(|a, b| (a[0] - x).abs().total_cmp(&(b[0] - x).abs()))
    }
}

/// What an axis shows.
#[derive(Clone)]
pub struct Axis {
    pub name: String,
    pub unit: String,
}

impl Axis {
    fn label(&self) -> String {
        if self.unit.is_empty() {
            self.name.clone()
        } else {
            format!("{} ({})", self.name, self.unit)
        }
    }
}

pub struct Plot {
    pub x: Axis,
    pub y: Axis,
    pub curves: Vec<Curve>,
    /// Upright lines, such as the frequencies that theory gives.
    pub marks: Vec<f64>,
    /// The y axis reaches at least this far, both ways if `signed`.
    pub least: f64,
    pub signed: bool,
    /// A line to go under it.
    pub note: String,
    /// Words to stand at some values of x.
    pub labels: Vec<(f64, String)>,
    /// The ends of each axis, where they do not follow the curves.
    pub spans: [Option<[f64; 2]>; 2],
    /// Whether each point of a solid curve is marked.
    pub has_dots: bool,
    /// Whether both axes are.
    pub is_logarithmic: bool,
}

impl Plot {
    pub fn new(x: Axis, y: Axis, curves: Vec<Curve>) -> Self {
        Self {
            x,
            y,
            curves,
            marks: Vec::new(),
            labels: Vec::new(),
            spans: [None; 2],
            least: 0.0,
            signed: false,
            note: String::new(),
            has_dots: false,
            is_logarithmic: false,
        }
    }

    /// The least and the greatest value of each axis. Every finite point lies within them.
    pub fn ranges(&self) -> [[f64; 2]; 2] {
        let span = |axis: usize| {
            let values = self.curves.iter().flat_map(Curve::finite).map(|point| point[axis]);
            values
                .fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)])
        };
        let ([left, right], [low, high]) = (span(0), span(1));
        if self.is_logarithmic {
            let [low, high] = if high > 0.0 { [low.max(1e-6 * high), high] } else { [0.01, 1.0] };
            return [[left, right], [low / 1.3, (1.3 * high).max(10.0 * low)]];
        }
        let top = 1.08 * self.least.max(high).max(-low);
        let top = if top.is_normal() { top } else { 1.0 };
        [
            self.spans[0].unwrap_or(if left < right { [left, right] } else { [0.0, 1.0] }),
            self.spans[1].unwrap_or([if self.signed || low < 0.0 { -top } else { 0.0 }, top]),
        ]
    }

    /// What each curve reads at the point nearest to `x`.
    pub fn reading(&self, x: f64) -> Option<String> {
        let ([x, _], [[left, right], _]) = (self.curves.first()?.nearest(x)?, self.ranges());
        let value = |curve: &Curve| {
            let name = if self.curves.len() > 1 { &curve.name } else { &self.y.name };
            Some(format!("\n{name}: {} {}", short(curve.nearest(x)?[1]), self.y.unit))
        };
        Some(format!(
            "{}: {} {}{}",
            self.x.name,
            rounded(x, (right - left) / 300.0),
            self.x.unit,
            String::from_iter(self.curves.iter().filter_map(value))
        ))
    }

    /// `height` is that of the frame round the curves.
    pub fn show(&self, ui: &mut Ui, height: f32) {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 14.0;
        ui.horizontal_wrapped(|ui| {
            ui.label(self.y.label());
            for curve in self.curves.iter().filter(|_| self.curves.len() > 1) {
                let sample = if curve.dashed { "- -" } else { "—" };
                let key = RichText::new(format!("{sample} {:.12}", curve.name))
                    .small()
                    .color(theme::ink(ui, curve.color));
                ui.add(egui::Label::new(key).extend());
            }
        });
        let (response, painter) =
            ui.allocate_painter(vec2(ui.available_width(), height + 38.0), Sense::hover());
        let (whole, [text, dim]) = (response.rect, [TEXT, DIM].map(|color| theme::ink(ui, color)));
        let [[left, right], [bottom, top]] = self.ranges();
        let write = |value: f64| painter.layout_no_wrap(tick_label(value), FONT, dim);
        let scaled =
            |value: f64| if self.is_logarithmic { value.max(1e-300).log10() } else { value };
        let ticks = |low: f64, high: f64, count: f64| match self.is_logarithmic {
            true => {
                let decades = (scaled(low).floor() as i32..=scaled(high) as i32)
                    .map(|power| 10f64.powi(power));
                let steps = &[1.0, 3.0][..if high < 100.0 * low { 2 } else { 1 }];
                let values = decades.flat_map(|decade| steps.iter().map(move |step| step * decade));
                Vec::from_iter(values.filter(|value| (low..=high).contains(value)))
            }
            false => ticks(low, high, count),
        };
        let rows = Vec::from_iter(
            ticks(
                bottom,
                top,
                (f64::from(height) / 17.0).max(if bottom < 0.0 { 5.0 } else { 3.0 }),
            )
            .into_iter()
            .map(|y| (y, write(y))),
        );
        let margin = rows.iter().map(|(_, label)| label.size().x + 4.0).fold(34.0, f32::max);
        let frame = Rect::from_min_size(
            whole.min + vec2(margin, 7.0),
            vec2(whole.width() - margin - 2.0, height),
        );
        let at = |[x, y]: [f64; 2]| {
            frame.lerp_inside(vec2(
                ((scaled(x) - scaled(left)) / (scaled(right) - scaled(left))) as f32,
                ((scaled(top) - scaled(y.max(bottom))) / (scaled(top) - scaled(bottom))) as f32,
            ))
        };
        painter.add(solid(frame, ui.visuals().extreme_bg_color));
        painter.text(
            pos2(frame.center().x, whole.bottom()),
            Align2::CENTER_BOTTOM,
            self.x.label(),
            FONT,
            dim,
        );

        let grid = (1.0, text.gamma_multiply(0.12));
        for x in ticks(left, right, f64::from(frame.width()) / 52.0) {
            let (label, along) = (write(x), at([x, 0.0]).x);
            painter.vline(along, frame.y_range(), grid);
            painter.galley(
                pos2(
                    (along - label.size().x / 2.0).min(whole.right() - label.size().x),
                    frame.bottom() + 2.0,
                ),
                label,
                dim,
            );
        }
        for (y, label) in rows {
            painter.hline(frame.x_range(), at([left, y]).y, grid);
            painter.galley(
                at([left, y]) - vec2(3.0 + label.size().x, label.size().y / 2.0),
                label,
                dim,
            );
        }
        for &x in self.marks.iter().filter(|x| (left..=right).contains(x)) {
            painter.extend(Shape::dashed_line(
                &[at([x, bottom]), at([x, top])],
                (1.0, text),
                3.0,
                3.0,
            ));
        }
        for curve in &self.curves {
            let points = simplified(curve.finite().map(at).collect());
            let stroke = |width| (theme::thick(ui, width), theme::ink(ui, curve.color));
            if curve.dashed {
                painter.extend(Shape::dashed_line(&points, stroke(1.2), 4.0, 3.0));
            } else {
                painter.line(points, stroke(1.6));
                curve
                    .finite()
                    .filter(|_| self.has_dots)
                    .for_each(|point| _ = painter.circle_filled(at(point), 3.0, stroke(0.0).1));
            }
        }
        for (x, label) in &self.labels {
            let peak = at(self.curves[0].nearest(*x).unwrap_or([*x, 0.0]));
            painter.text(
                pos2(peak.x + 2.0, peak.y.max(frame.top() + 13.0)),
                Align2::LEFT_BOTTOM,
                label,
                FONT,
                text,
            );
        }
        ui.ctx().accesskit_node_builder(response.id, |node| {
            node.set_role(egui::accesskit::Role::Figure);
            let [x0, y0, x1, y1] =
                [frame.left(), frame.top(), frame.right(), frame.bottom()].map(f64::from);
            node.set_bounds(egui::accesskit::Rect { x0, y0, x1, y1 });
        });
        let pointer = response
            .accessible_name(format!("{} against {}", self.y.label(), self.x.label()))
            .hover_pos();
        // A finger has no hover, so its last touch counts.
        let pointer = pointer
            .or(ui.input(|input| input.pointer.interact_pos()))
            .filter(|&at| frame.expand(4.0).contains(at));
        let x = pointer.map(|pointer| {
            let share = f64::from((pointer.x - frame.left()) / frame.width());
            if self.is_logarithmic {
                left * (right / left).powf(share)
            } else {
                left + (right - left) * share
            }
        });
        if let Some((x, reading)) = x.and_then(|x| Some((x, self.reading(x)?))) {
            for (curve, point) in
                self.curves.iter().filter_map(|curve| Some((curve, curve.nearest(x)?)))
            {
                painter.vline(at(point).x, frame.y_range(), (1.0, dim));
                painter.circle_filled(at(point), 3.5, theme::ink(ui, curve.color));
            }
            let area = egui::Area::new(egui::Id::unique("reading"))
                .order(egui::Order::Tooltip)
                .interactable(false);
            area.fixed_pos(frame.right_top() + vec2(18.0, 0.0)).show(ui.ctx(), |ui| {
                theme::card(ui).show(ui, |ui| ui.add(egui::Label::new(reading).extend()))
            });
        }
        (!self.note.is_empty()).then(|| ui.small(&self.note));
    }
}

/// With every digit that tells one tick from the next, as late in a long run.
fn tick_label(value: f64) -> String {
    match value.abs() {
        0.0 | 1e-3..1e5 => (value as f32).to_string(),
        _ => format!("{:e}", value as f32),
    }
}
