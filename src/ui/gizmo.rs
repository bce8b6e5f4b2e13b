//! The handles that move, turn and scale the selected object. Each axis has its letter as well as its colour.

use std::f64::consts::TAU;

use cgmath::InnerSpace;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2};

use super::theme;
use super::viewport::Viewport;
use crate::app::{Grip, Tool, Transform};
use crate::core::{Pose, Vec3, tangent_away_from};
use crate::scene::{ItemId, ItemKind};

/// In points.
const LENGTH: f32 = 92.0;
const PICK_RADIUS: f64 = 13.0;

pub fn transform_of(viewport: &Viewport, item: ItemId) -> Option<Transform> {
    let length = f64::from(
        LENGTH.min(viewport.ctx.content_rect().width() / 5.5) * viewport.ctx.pixels_per_point(),
    );
    Transform::of(viewport.world(), &viewport.scene().lights, item, viewport.pinhole(), length)
}

pub struct Gizmo {
    pub transform: Transform,
    centre: Pos2,
    /// Each handle's axis, and its line on the screen, which ends at its letter.
    handles: Vec<(Grip, usize, Vec<Pos2>)>,
}

impl Gizmo {
    pub fn of(viewport: &Viewport) -> Option<Self> {
        let (item, tool) = (viewport.app.selected()?, viewport.app.tool());
        let grip = match tool {
            _ if !tool.transforms() || !viewport.shows_world() => return None,
            // A light can only be moved.
            _ if item.kind == ItemKind::Light => Grip::Along,
            Tool::Turn => Grip::About,
            Tool::Scale => Grip::Stretch,
            _ => Grip::Along,
        };
        let transform = transform_of(viewport, item)?;
        let centre = transform.instance().centre();
        let to_eye = -viewport.pinhole().sight_of(centre).normalize();
        let handle = |axis: usize| {
            let way = transform.axis(grip(axis));
            let offsets: Vec<Vec3> = match grip(axis) {
                // Only the near side of a ring shows, unless it faces the eye.
                Grip::About(_) => {
                    let (near, turns) = (
                        -tangent_away_from(way, to_eye),
                        if way.dot(to_eye).abs() > 0.9 { 1.0 } else { 0.56 },
                    );
                    let angles =
                        (0..=32).map(|piece| (f64::from(piece) / 32.0 - 0.5) * turns * TAU);
                    angles.map(|angle| near * angle.cos() + way.cross(near) * angle.sin()).collect()
                }
                // An arrow that points at the eye would fling the object about.
                _ if way.dot(to_eye).abs() > 0.985 => return None,
                _ => vec![way * 0.3, way],
            };
            let line = offsets
                .into_iter()
                .map(|offset| viewport.point_of(centre + offset * transform.reach));
            Some((grip(axis), axis, line.collect::<Option<_>>()?))
        };
        let handles = (0..3).filter_map(handle).collect();
        Some(Self { centre: viewport.point_of(centre)?, transform, handles })
    }

    pub fn grip_under(&self, point: Pos2) -> Option<Grip> {
        let wide = |point: Pos2| [point.x, point.y].map(f64::from);
        let gap = |piece: &[Pos2]| {
            let (pose, length) = Pose::along(wide(piece[0]), wide(piece[1]));
            pose.distance_to_piece(length, wide(point))
        };
        let gaps = self
            .handles
            .iter()
            .map(|(grip, _, line)| (*grip, line.windows(2).map(gap).fold(f64::MAX, f64::min)));
        // A foreshortened arrow must not keep the object itself from being taken by its middle.
        let is_middle =
            |grip| !matches!(grip, Grip::About(_)) && point.distance(self.centre) < 18.0;
        gaps.filter(|&(grip, gap)| gap <= PICK_RADIUS && !is_middle(grip))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(grip, _)| grip)
    }

    pub fn draw(&self, painter: &Painter, active: Option<Grip>) {
        for (grip, axis, line) in &self.handles {
            let (letter, color) = theme::axis(*axis);
            let (color, width) =
                if active == Some(*grip) { (Color32::WHITE, 4.0) } else { (color, 2.5) };
            painter.line(line.clone(), (width + 2.0, Color32::from_black_alpha(170)));
            painter.line(line.clone(), (width, color));
            let (tip, rim) = (line[line.len() - 1], Stroke::new(1.0, Color32::BLACK));
            let way = (tip - line[line.len() - 2]).normalized();
            match grip {
                Grip::Stretch(_) => {
                    _ = painter.rect(
                        Rect::from_center_size(tip, Vec2::splat(18.0)),
                        2.0,
                        color,
                        rim,
                        egui::StrokeKind::Outside,
                    )
                }
                Grip::About(_) => _ = painter.circle(tip, 9.0, color, rim),
                _ => {
                    let corners = [
                        way * 20.0,
                        way.rot90() * -12.0 - way * 9.0,
                        way.rot90() * 12.0 - way * 9.0,
                    ];
                    painter.add(Shape::convex_polygon(
                        corners.map(|corner| tip + corner).into(),
                        color,
                        rim,
                    ));
                }
            }
            painter.text(
                tip,
                Align2::CENTER_CENTER,
                letter,
                FontId::proportional(13.0),
                Color32::BLACK,
            );
        }
    }
}
