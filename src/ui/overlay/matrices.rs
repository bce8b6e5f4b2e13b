//! An object's model matrix and its factors, written beside it, with its axes.

use cgmath::{Matrix4, SquareMatrix};
use egui::{Align2, Context, FontId, Painter, Pos2, Rect, Sense, Vec2, pos2, vec2};

use super::marks::{Annotator, arrow};
use crate::core::{Vec3, short};
use crate::scene::{Instance, ResolvedScene};
use crate::ui::theme::{self, GAP};

/// More cards than this would hide the picture.
const MOST_CARDS: usize = 4;

/// A longer product is named, and only its result is written out.
const MOST_FACTORS: usize = 6;

const FONT: FontId = FontId::monospace(13.5);
const DIGIT: f32 = 8.15;
const LINE: f32 = 15.5;

/// A matrix's numbers as text, column by column.
struct Written {
    name: String,
    columns: [[String; 4]; 4],
}

impl Written {
    fn new(name: &str, matrix: Matrix4<f64>) -> Self {
        let column = |numbers: [f64; 4]| {
            let largest =
                numbers[..3].iter().fold(0.0, |largest: f64, part| largest.max(part.abs()));
            numbers.map(|number| match number.abs() {
                size if size <= 1e-9 * largest => "0".into(),
                _ if (0.02..1e4).contains(&largest) => {
                    ((number * 100.0).round() / 100.0 + 0.0).to_string()
                }
                _ => short(number),
            })
        };
        Self { name: name.into(), columns: [0, 1, 2, 3].map(|index| column(matrix[index].into())) }
    }

    fn widths(&self) -> [f32; 4] {
        self.columns
            .each_ref()
            .map(|column| DIGIT * column.iter().map(String::len).max().unwrap_or(0) as f32 + 8.0)
    }

    fn size(&self) -> Vec2 {
        vec2(self.widths().iter().sum::<f32>() + 9.0, 5.0 * LINE + 6.0)
    }

    /// The first three columns are where the axes go, and have their colours.
    fn paint(&self, painter: &Painter, corner: Pos2) {
        let (rect, ink) =
            (Rect::from_min_size(corner, self.size()), |color| theme::ink(painter.ctx(), color));
        painter.text(
            rect.center_top(),
            Align2::CENTER_TOP,
            &self.name,
            FontId::proportional(13.0),
            ink(theme::HEADING),
        );
        let (top, mut right) = (rect.top() + LINE + 3.0, rect.left() + 1.0);
        for (index, (column, width)) in self.columns.iter().zip(self.widths()).enumerate() {
            right += width;
            for (row, number) in column.iter().enumerate() {
                let color = if row == 3 {
                    theme::DIM
                } else if index < 3 {
                    theme::axis(index).1
                } else {
                    theme::TEXT
                };
                painter.text(
                    pos2(right, top + LINE * row as f32),
                    Align2::RIGHT_TOP,
                    number,
                    FONT,
                    ink(color),
                );
            }
        }
        for (x, way) in [(rect.left(), 4.0), (rect.right(), -4.0)] {
            let bracket = [
                pos2(x + way, top),
                pos2(x, top),
                pos2(x, rect.bottom()),
                pos2(x + way, rect.bottom()),
            ];
            painter.line(bracket.into(), (1.2, ink(theme::DIM)));
        }
    }
}

/// The product and then its factors from left to right, so that the one that acts first comes last.
fn equation(instance: &Instance) -> (String, Vec<Written>) {
    let (object, whole) = (instance.object, instance.model_matrix());
    let parent =
        object.parent.as_ref().and(object.local_matrix().invert()).map(|back| ("P", whole * back));
    let mut factors = Vec::from_iter(object.factors().chain(parent));
    factors.reverse();
    let letters = Vec::from_iter(factors.iter().map(|(letter, _)| *letter)).join(" ");
    let title = format!("M = {}", if factors.is_empty() { "I" } else { &letters });
    factors.truncate(if (2..=MOST_FACTORS).contains(&factors.len()) { MOST_FACTORS } else { 0 });
    let written =
        [("M", whole)].into_iter().chain(factors).map(|(name, matrix)| Written::new(name, matrix));
    (title, written.collect())
}

/// Where each goes when they are set in lines of at most `width`, and the size of the whole.
fn lay_out(matrices: &[Written], width: f32) -> (Vec<Vec2>, Vec2) {
    let (mut next, mut size) = (vec2(0.0, 20.0), vec2(130.0, 0.0));
    let place = |(index, matrix): (usize, &Written)| {
        next.x += if index == 1 { 18.0 } else { 0.0 };
        if index > 0 && next.x + matrix.size().x > width {
            next = vec2(18.0, next.y + matrix.size().y + 4.0);
        }
        let corner = next;
        size = size.max(corner + matrix.size());
        next.x += matrix.size().x + 6.0;
        corner
    };
    (matrices.iter().enumerate().map(place).collect(), size)
}

impl Annotator<'_> {
    pub fn matrices(
        &self,
        ctx: &Context,
        world: &ResolvedScene,
        space: Rect,
        taken: &mut Vec<Rect>,
    ) {
        let shown = Vec::from_iter(
            world.instances().filter(|one| one.object.show_matrices).take(MOST_CARDS),
        );
        let outline = |instance: &Instance| {
            let corners =
                instance.corners().into_iter().flatten().chain(tips(instance.model_matrix()));
            Rect::from_points(&Vec::from_iter(corners.filter_map(|corner| self.project(corner))))
        };
        let outlines = Vec::from_iter(shown.iter().map(outline));
        for (instance, &outline) in shown.iter().zip(&outlines) {
            self.axes(instance.model_matrix());
            let (title, matrices) = equation(instance);
            let (corners, size) = lay_out(
                &matrices,
                space.width().min(if shown.len() > 2 { 380.0 } else { 640.0 }) - 22.0,
            );
            let object = if outline.is_finite() {
                outline.intersect(space)
            } else {
                Rect::from_pos(space.center())
            };
            let avoided = Vec::from_iter(taken.iter().chain(&outlines).copied());
            let place =
                beside(object, size + vec2(22.0, 18.0), space, &avoided).with_max_y(space.bottom());
            taken.push(theme::card_at(
                ctx,
                &format!("matrices {}", instance.index),
                place,
                Align2::LEFT_TOP,
                false,
                |ui| {
                    let (response, painter) = ui.allocate_painter(size, Sense::hover());
                    let (origin, ink) = (response.rect.min, theme::ink(ctx, theme::TEXT));
                    let heading = format!("{}:  {title}", self.scene.object_name(instance.index));
                    painter.text(
                        origin,
                        Align2::LEFT_TOP,
                        &heading,
                        FontId::proportional(15.0),
                        ink,
                    );
                    response.widget_info(|| {
                        egui::WidgetInfo::labeled(egui::accesskit::Role::Label, true, &heading)
                    });
                    matrices
                        .iter()
                        .zip(&corners)
                        .for_each(|(matrix, corner)| matrix.paint(&painter, origin + *corner));
                    if let Some(second) = corners.get(1) {
                        painter.text(
                            origin + *second + vec2(-12.0, 3.0 * LINE + 3.0),
                            Align2::CENTER_CENTER,
                            "=",
                            FONT,
                            ink,
                        );
                    }
                },
            ));
        }
    }

    /// The columns of a matrix as arrows.
    fn axes(&self, matrix: Matrix4<f64>) {
        let origin: Vec3 = matrix.w.truncate();
        for (axis, tip) in tips(matrix).into_iter().enumerate() {
            let ends = self.project(origin).zip(self.project(tip));
            if let Some((from, tip)) =
                ends.filter(|(from, tip)| (12.0..1e4).contains(&from.distance(*tip)))
            {
                let (letter, color) = theme::axis(axis);
                arrow(&self.painter, from, tip, color, theme::thick(self.painter.ctx(), 0.8));
                theme::tag(
                    &self.painter,
                    tip + (tip - from).normalized() * 13.0,
                    &letter.to_lowercase(),
                    color,
                );
            }
        }
    }
}

/// Of the arrows for a matrix's columns, which reach a little past a shape of size 1.
fn tips(matrix: Matrix4<f64>) -> [Vec3; 3] {
    [0, 1, 2].map(|axis| (matrix.w + 1.5 * matrix[axis]).truncate())
}

/// The place for a card next to `object` that covers the least of what is to be `avoided`.
fn beside(object: Rect, size: Vec2, space: Rect, avoided: &[Rect]) -> Rect {
    let reach = (object.size() + size) / 2.0 + Vec2::splat(3.0 * GAP);
    let ways = [
        (0.0, -1.0),
        (1.0, 0.0),
        (-1.0, 0.0),
        (0.0, 1.0),
        (1.0, -1.0),
        (-1.0, -1.0),
        (1.0, 1.0),
        (-1.0, 1.0),
    ];
    let places = ways.map(|(x, y)| {
        let corner = object.center() + vec2(x, y) * reach - size / 2.0;
        Rect::from_min_size(corner.min(space.max - size).max(space.min).round(), size)
    });
    let covered = |place: &Rect| {
        avoided
            .iter()
            .filter(|other| other.intersects(*place))
            .map(|other| other.intersect(*place).area())
            .sum::<f32>()
    };
    places.into_iter().min_by(|a, b| covered(a).total_cmp(&covered(b))).expect("there are eight")
}
