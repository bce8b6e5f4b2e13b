//! The inspector's small pictures: the polar lobe, the stencil, the two textures, the magnifier.

use cgmath::InnerSpace;
use egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, RichText, Sense, Shape, StrokeKind, Ui,
    Vec2, vec2,
};

use super::legend::color32;
use super::marks::{arrow, vector_color};
use crate::core::{Vec3, tangent_away_from};
use crate::io::Picture;
use crate::render::{CellStep, Fragment, figures};
use crate::scene::ResolvedScene;
use crate::ui::theme;
use crate::ui::theme::{DIM, TEXT};

pub fn allocate(ui: &mut Ui, height: f32) -> (Rect, Painter) {
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), height), Sense::hover());
    (response.rect, painter)
}

pub fn write(painter: &Painter, at: Pos2, anchor: Align2, text: &str, color: Color32) {
    painter.text(at, anchor, text, FontId::proportional(13.0), theme::ink(painter.ctx(), color));
}

/// Fills a polar curve round `foot`.
pub fn fan(painter: &Painter, foot: Pos2, points: Vec<Pos2>, fill: Color32) {
    let mut fan = Mesh::default();
    [foot].iter().chain(&points).for_each(|&point| fan.colored_vertex(point, fill));
    (1..points.len() as u32).for_each(|index| fan.add_triangle(0, index, index + 1));
    painter.add(fan);
    painter.add(Shape::line(points, (1.2, fill.gamma_multiply(1.7))));
}

/// How much light leaves in each direction of the plane of N and L: diffuse, with the highlight on top.
pub fn lobe(ui: &mut Ui, surface: &Fragment, light: u32, space: f32) {
    let Some((shading, light)) =
        surface.shading.as_ref().and_then(|shading| Some((shading, shading.chosen_light(light)?)))
    else {
        return;
    };
    let (normal, view) = (Vec3::from(shading.n), Vec3::from(shading.v).normalize());
    let along = tangent_away_from(normal, light.l.into());
    let off_plane = view.dot(normal.cross(along)).abs().min(1.0).asin().to_degrees();
    ui.label(
        RichText::new(format!("The lobe; V is {off_plane:.0}° off its plane"))
            .color(theme::ink(ui, theme::HEADING)),
    );

    let (rect, painter) = allocate(ui, (space - 22.0).clamp(100.0, 150.0));
    let (foot, radius) = (rect.center_bottom() - vec2(0.0, 4.0), 0.81 * f64::from(rect.height()));
    let at = |angle: f64, length: f64| {
        foot + vec2(angle.sin() as f32, -angle.cos() as f32) * (length * radius) as f32
    };
    let matte = if light.lit {
        shading.diffuse * light.n_dot_l * shading.surface_color.iter().sum::<f64>() / 3.0
    } else {
        0.0
    };
    let full = (matte + shading.specular).max(1e-6) / 0.92;
    let curve = |shine: f64| -> Vec<Pos2> {
        let angle = |index: usize| {
            (index as f64 / (surface.lobe.len() - 1) as f64 - 0.5) * std::f64::consts::PI
        };
        let length = |highlight: f32| ((matte + shine * f64::from(highlight)) / full).min(1.2);
        surface
            .lobe
            .iter()
            .enumerate()
            .map(|(index, &highlight)| at(angle(index), length(highlight)))
            .collect()
    };
    fan(&painter, foot, curve(shading.specular), Color32::from_rgb(120, 72, 104));
    fan(&painter, foot, curve(0.0), Color32::from_rgb(70, 82, 106));
    painter.hline(rect.x_range(), foot.y, (1.5, DIM));
    for (label, vector, length) in [
        ("N", Some(shading.n), 1.0),
        ("L", Some(light.l), 0.98),
        ("R", light.r, 0.98),
        ("V", Some(shading.v), 0.72),
    ] {
        let Some(vector) = vector.map(Vec3::from).filter(|vector| vector.dot(normal) > 0.0) else {
            continue;
        };
        let (angle, color) =
            (vector.dot(along).atan2(vector.dot(normal)), vector_color(label).unwrap_or(TEXT));
        arrow(&painter, foot, at(angle, length), color, 1.0);
        let beside = if label == "V" { at(angle + 0.16, length) } else { at(angle, length + 0.1) };
        write(&painter, beside, Align2::CENTER_CENTER, label, color);
    }
}

fn height_color(resolved: &ResolvedScene, height: f64) -> Color32 {
    let wave = &resolved.scene.wave;
    color32(wave.colors.at(0.5 + 0.5 * height / wave.color_range(&resolved.arrays)))
}

/// The stencil's cells, in the colours that the picture gives them.
pub fn stencil(ui: &mut Ui, cell: &CellStep, resolved: &ResolvedScene) {
    ui.add_space(6.0);
    let (rect, painter) = allocate(ui, if cell.is_on_string { 44.0 } else { 132.0 });
    for (label, [x, y], height) in cell.stencil() {
        let square = Rect::from_center_size(
            rect.center() + vec2(f32::from(x) * 100.0, f32::from(y) * 44.0),
            vec2(96.0, 40.0),
        );
        let fill = height_color(resolved, height);
        let ink = if fill.intensity() > 0.52 { Color32::BLACK } else { Color32::WHITE };
        painter.rect(
            square,
            5.0,
            fill,
            if label == "h" { (2.0, theme::ink(ui, TEXT)) } else { (1.0, DIM) },
            StrokeKind::Inside,
        );
        painter.text(
            square.center() - vec2(0.0, 9.0),
            Align2::CENTER_CENTER,
            label,
            FontId::proportional(13.0),
            ink,
        );
        painter.text(
            square.center() + vec2(0.0, 8.0),
            Align2::CENTER_CENTER,
            figures(height),
            FontId::monospace(13.5),
            ink,
        );
    }
}

/// Fills `rect` with a grid of flat colours, row by row, and frames one cell.
fn mosaic(
    painter: &Painter,
    rect: Rect,
    [columns, rows]: [u32; 2],
    colors: impl Iterator<Item = Color32>,
    framed: [u32; 2],
) {
    let side = rect.size() / vec2(columns as f32, rows as f32);
    let square = |[column, row]: [u32; 2]| {
        Rect::from_min_size(rect.min + side * vec2(column as f32, row as f32), side)
    };
    let mut mesh = Mesh::default();
    (0..).zip(colors).for_each(|(index, color)| {
        mesh.add_colored_rect(square([index % columns, index / columns]), color)
    });
    painter.add(mesh);
    painter.rect_stroke(square(framed), 0.0, (3.0, Color32::BLACK), StrokeKind::Outside);
    painter.rect_stroke(square(framed), 0.0, (1.5, Color32::WHITE), StrokeKind::Outside);
}

/// The cells round the inspected one in both textures. They keep their places, and the arrow turns.
pub fn ping_pong(ui: &mut Ui, cell: &CellStep, resolved: &ResolvedScene) {
    let (rect, painter) = allocate(ui, 164.0);
    let (blocks, first) = &cell.blocks;
    for (half, block) in blocks.iter().enumerate() {
        let corner = if half == 0 { Align2::LEFT_TOP } else { Align2::RIGHT_TOP };
        let square = corner.align_size_within_rect(Vec2::splat(125.0), rect.shrink(2.0));
        let colors = block.values().iter().map(|&height| height_color(resolved, height.into()));
        mosaic(
            &painter,
            square,
            [block.shape()[1] as u32, block.shape()[0] as u32],
            colors,
            [0, 1].map(|axis| cell.cell[axis] - first[axis]),
        );
        let (role, holds, color) = if half == cell.reads {
            ("read", "holds now", TEXT)
        } else {
            ("written", "holds the old", theme::WARNING)
        };
        painter.rect_stroke(square, 0.0, (1.5, theme::ink(ui, color)), StrokeKind::Outside);
        write(
            &painter,
            square.center_bottom() + vec2(0.0, 4.0),
            Align2::CENTER_TOP,
            &format!("{} is {role}", ["ping", "pong"][half]),
            color,
        );
        write(&painter, square.center_bottom() + vec2(0.0, 20.0), Align2::CENTER_TOP, holds, DIM);
    }
    let (middle, reach) = (
        rect.center_top() + vec2(0.0, 64.0),
        vec2(if cell.reads == 0 { 26.0 } else { -26.0 }, 0.0),
    );
    arrow(&painter, middle - reach, middle + reach, theme::WARNING, 1.0);
}

/// Pixels of the finished picture, enlarged.
#[derive(Clone)]
pub struct Magnified {
    pub block: Picture,
    /// The block's first pixel, and the one of interest, in the whole picture.
    pub first: [u32; 2],
    pub pixel: [u32; 2],
}

impl Magnified {
    pub fn show(&self, ui: &mut Ui) {
        let [columns, rows] = self.block.size;
        ui.set_width(11.0 * columns.max(17) as f32);
        let (rect, painter) = allocate(ui, 11.0 * rows as f32);
        let [x, y] = [0, 1].map(|axis| self.pixel[axis] - self.first[axis]);
        let colors = self.block.pixels.iter().map(|&[r, g, b, _]| Color32::from_rgb(r, g, b));
        mosaic(
            &painter,
            rect.with_max_x(rect.left() + 11.0 * columns as f32),
            self.block.size,
            colors,
            [x, y],
        );
        let [r, g, b, _] = self.block.at(x, y);
        ui.monospace(format!("{},{}: {r} {g} {b}", self.pixel[0], self.pixel[1]));
    }
}
