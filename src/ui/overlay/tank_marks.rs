//! What is drawn on the tank: its axes, its items, and where theory says to look.

use std::f32::consts::PI;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::plot::{simplified, ticks};
use super::polar_plot::PolarPlot;
use super::readouts::Readouts;
use crate::core::short;
use crate::scene::{
    Edges, Layout, MediumShape, ResolvedScene, Source, SourceShape, TankMapping, Wave,
};
use crate::ui::theme;
use crate::ui::theme::{DIM, TEXT};

pub(super) const SOURCE: Color32 = Color32::from_rgb(255, 110, 215);
pub(super) const WALL: Color32 = Color32::from_gray(200);

/// Fixed, free and absorbing.
const WALLS: [Color32; 3] =
    [WALL, Color32::from_rgb(225, 185, 120), Color32::from_rgb(120, 95, 160)];
const MEDIUM: Color32 = Color32::from_rgb(150, 245, 235);

pub struct TankAnnotator<'a> {
    pub painter: &'a Painter,
    pub mapping: TankMapping,
}

impl TankAnnotator<'_> {
    pub fn at(&self, point: [f64; 2]) -> Option<Pos2> {
        self.mapping.to_picture(point).map(|pixel| self.point(pixel))
    }

    pub(super) fn point(&self, pixel: [f64; 2]) -> Pos2 {
        Pos2::from(pixel.map(|along| along as f32)) / self.painter.pixels_per_point()
    }

    pub(super) fn rect(&self) -> Rect {
        let fit = self.mapping.fit;
        Rect::from_min_max(
            self.point(fit.corner),
            self.point(fit.to_picture(fit.grid.map(f64::from))),
        )
    }

    /// With a dark rim, so that it shows on any colour map.
    pub fn line(&self, outline: &[[f64; 2]], stroke: impl Into<Stroke> + Copy, dashed: bool) {
        let pieces = outline.windows(2).filter_map(|piece| self.mapping.clip([piece[0], piece[1]]));
        let mut points = Vec::new();
        for [from, to] in pieces.filter_map(|[from, to]| Some([self.at(from)?, self.at(to)?])) {
            if points.last() != Some(&from) {
                self.stroke(std::mem::replace(&mut points, vec![from]), stroke, dashed);
            }
            points.push(to);
        }
        self.stroke(points, stroke, dashed);
    }

    pub(super) fn stroke(&self, points: Vec<Pos2>, stroke: impl Into<Stroke>, dashed: bool) {
        let (painter, points) = (self.painter, simplified(points));
        let mut stroke: Stroke = stroke.into();
        stroke.width = theme::thick(painter.ctx(), stroke.width);
        for stroke in [
            Stroke::new(stroke.width + 1.6, Color32::from_black_alpha(stroke.color.a() / 2)),
            stroke,
        ] {
            // Dashes along a line that runs far off the screen would be without number.
            if dashed && points.iter().all(|point| point.to_vec2().length() < 2e4) {
                painter.extend(Shape::dashed_line(&points, stroke, 7.0, 5.0));
            } else {
                painter.line(points.clone(), stroke);
            }
        }
    }

    pub(super) fn dot(&self, point: [f64; 2], radius: f32, color: Color32) -> Option<Pos2> {
        let at = self
            .at(point)
            .filter(|&at| self.mapping.pinhole.is_some() || self.rect().expand(3.0).contains(at))?;
        self.painter.circle(at, radius, color, (1.5, Color32::BLACK));
        Some(at)
    }

    pub fn axes(&self, resolved: &ResolvedScene) {
        let (wave, rect) = (&resolved.scene.wave, self.rect());
        if !wave.axes || self.mapping.pinhole.is_some() || rect.width() < 100.0 {
            return;
        }
        let outside = wave.layout == Layout::Framed;
        // Over the water, each label needs a plate of its own.
        let label = |edge: Pos2, out: Vec2, anchor: Align2, text: String| {
            let way = if outside { out } else { -out };
            self.painter.line_segment([edge, edge + way * 5.0], (1.0, DIM));
            match outside {
                true => {
                    _ = self.painter.text(
                        edge + way * 7.0,
                        anchor,
                        text,
                        FontId::proportional(12.5),
                        theme::ink(self.painter.ctx(), DIM),
                    )
                }
                false => theme::tag(
                    self.painter,
                    edge + way * vec2(12.0 + 4.0 * text.len() as f32, 16.0),
                    &text,
                    DIM,
                ),
            }
        };
        let named = |values: Vec<f64>| {
            let last = values.last().copied();
            values.into_iter().map(move |value| {
                (
                    value,
                    if Some(value) == last {
                        format!("{} {}", short(value), wave.length_unit)
                    } else {
                        short(value)
                    },
                )
            })
        };
        let [width, height] = wave.size.map(|side| f64::from(side - 1) * wave.dx);
        let along = |value: f64, side: u32| ((value / wave.dx + 0.5) / f64::from(side)) as f32;
        for (x, text) in named(ticks(0.0, 0.97 * width, f64::from(rect.width()) / 110.0))
            .filter(|(x, _)| outside || *x > 0.0)
        {
            label(
                rect.lerp_inside(vec2(along(x, wave.size[0]), 0.0)),
                Vec2::UP,
                Align2::CENTER_BOTTOM,
                text,
            );
        }
        let (top, count) =
            (2.0 * wave.color_range(&resolved.arrays), f64::from(rect.height()) / 110.0);
        let cut = self.mapping.cut.is_some();
        for (y, text) in named(if cut {
            ticks(-0.95 * top, 0.95 * top, count)
        } else {
            ticks(0.0, 0.97 * height, count)
        })
        .filter(|(y, _)| cut || *y > 0.0)
        {
            let share = if cut { (0.5 - 0.5 * y / top) as f32 } else { along(y, wave.size[1]) };
            let edge = rect.lerp_inside(vec2(if outside { 0.0 } else { 1.0 }, share));
            match outside {
                // The cards leave no room for a long height.
                true if cut && y != 0.0 => label(edge, Vec2::RIGHT, Align2::LEFT_CENTER, text),
                true => label(edge, Vec2::LEFT, Align2::RIGHT_CENTER, text.replace(' ', "\n")),
                false => label(edge, Vec2::RIGHT, Align2::RIGHT_CENTER, text),
            }
        }
        if cut {
            self.painter.hline(
                rect.x_range(),
                rect.center().y,
                (1.0, Color32::from_white_alpha(50)),
            );
        }
        self.painter.rect_stroke(
            rect,
            0.0,
            (1.0, Color32::from_white_alpha(60)),
            StrokeKind::Outside,
        );
    }

    /// Edges of different kinds are told apart as walls are.
    fn edges(&self, wave: &Wave) {
        for (rim, edge) in wave.rims() {
            if wave.edges != edge && matches!(edge, Edges::Fixed | Edges::Free) {
                self.line(&rim, (5.5, WALLS[usize::from(edge == Edges::Free)]), false);
            }
        }
    }

    pub fn items(&self, resolved: &ResolvedScene, readouts: &Readouts, pointer: Option<Pos2>) {
        let wave = &resolved.scene.wave;
        if wave.is_string() {
            self.string(resolved, readouts)
        } else {
            self.edges(wave)
        }
        for medium in wave.media.iter().filter(|_| !wave.is_string()) {
            wave.with_copies(vec![medium.outline()])
                .iter()
                .for_each(|outline| self.line(outline, (1.8, MEDIUM), false));
        }
        // A wall one cell thin would be lost among bright waves.
        for wall in wave.walls.iter().filter(|wall| wall.is_thin(wave.dx)) {
            for outline in wave.with_copies(wall.at_time(readouts.time).outlines()) {
                self.line(&outline, (8.0, Color32::BLACK), false);
                self.line(&outline, (5.5, WALLS[wall.boundary as usize]), false);
            }
        }
        self.rays(&readouts.rays.bundles, &wave.length_unit, pointer);
        for medium in wave.media.iter().filter(|_| !wave.is_string()) {
            // Its index stands inside its top corner, clear of a beam through its middle.
            let middle = [0, 1].map(|axis| {
                medium.points.iter().map(|point| point[axis]).sum::<f64>()
                    / medium.points.len() as f64
            });
            let place = [0.36, -0.36, 0.0]
                .map(|across| {
                    if medium.shape == MediumShape::Path {
                        middle
                    } else {
                        [0.0, across * medium.length]
                    }
                })
                .map(|point| medium.pose().to_tank(point))
                .into_iter()
                .filter(|&point| wave.contains(point));
            if let Some(at) = place
                .filter_map(|point| self.at(point))
                .min_by(|a, b| a.y.total_cmp(&b.y))
                .filter(|_| wave.media.len() <= 8)
            {
                let from = if medium.shape == MediumShape::Gradient { "1 to " } else { "" };
                theme::tag(
                    self.painter,
                    at,
                    &format!("n = {from}{}", short(1.0 / medium.speed)),
                    MEDIUM,
                );
            }
        }
        readouts
            .polar_plot
            .iter()
            .for_each(|plot| self.line(&plot.circle, (1.2, PolarPlot::COLOR), true));
        for focus in wave
            .walls
            .iter()
            .flat_map(|wall| wall.foci())
            .filter_map(|focus| self.at(wave.wrapped(focus)))
        {
            [vec2(5.0, 5.0), vec2(5.0, -5.0)].into_iter().for_each(|arm| {
                _ = self.painter.line_segment([focus - arm, focus + arm], (1.5, TEXT))
            });
        }
        for line in readouts.theory_check.iter().flat_map(|theory_check| &theory_check.lines) {
            self.line(line, (1.3, Color32::from_white_alpha(210)), true);
        }
        let shows = |(_, source): &(usize, &Source)| {
            wave.show_waves && !(wave.is_string() && source.shape == SourceShape::Edge)
        };
        for (index, source) in wave.sources.iter().enumerate().filter(shows) {
            let moved = |point: [f64; 2]| {
                [0, 1].map(|axis| point[axis] + source.moved(readouts.source_times[index])[axis])
            };
            if source.shape == SourceShape::Line {
                wave.with_copies(vec![source.ends().map(moved).into()])
                    .iter()
                    .for_each(|line| self.line(line, (3.5, SOURCE), false));
            }
            // Rings stand for the waves that it sends.
            if let Some(at) = (!source.is_of_points())
                .then(|| self.dot(wave.wrapped(moved(source.position)), 4.5, SOURCE))
                .flatten()
            {
                for (radius, side) in [(9.0, 0.0), (9.0, PI), (14.0, 0.0), (14.0, PI)] {
                    let ahead = side + source.angle.to_radians() as f32;
                    let arc = (-4..=4)
                        .map(|piece| at + radius * Vec2::angled(ahead + 0.19 * piece as f32));
                    self.stroke(arc.collect(), (1.8, SOURCE), false);
                }
            }
            for (point, _) in source.points().into_iter().filter(|_| source.is_of_points()) {
                self.dot(wave.wrapped(moved(point)), 3.5, SOURCE);
            }
        }
        self.instruments(resolved, readouts);
    }
}
