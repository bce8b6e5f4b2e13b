//! One formula, laid out by RaTeX and drawn in KaTeX's fonts.

use std::sync::Arc;

use egui::cache::{ComputerMut, FrameCache};
use egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Mesh, Painter, Pos2, Rect,
    vec2,
};
use ratex_layout::LayoutOptions;
use ratex_types::{DisplayItem, DisplayList, MathStyle, PathCommand};

use crate::core::tex::Formula;

const FONTS: [&str; 19] = [
    "AMS-Regular",
    "Caligraphic-Regular",
    "Fraktur-Bold",
    "Fraktur-Regular",
    "Main-Bold",
    "Main-BoldItalic",
    "Main-Italic",
    "Main-Regular",
    "Math-BoldItalic",
    "Math-Italic",
    "SansSerif-Bold",
    "SansSerif-Italic",
    "SansSerif-Regular",
    "Script-Regular",
    "Size1-Regular",
    "Size2-Regular",
    "Size3-Regular",
    "Size4-Regular",
    "Typewriter-Regular",
];

/// In ems. A formula that asks for more is shown as typed.
const LARGEST: f64 = 100.0;

/// Each is a family of its own, and falls back on the text's fonts.
pub fn add_fonts(fonts: &mut FontDefinitions) {
    for name in FONTS {
        let bytes = ratex_katex_fonts::ttf_bytes(&format!("KaTeX_{name}.ttf"))
            .expect("KaTeX has that font");
        fonts.font_data.insert(name.into(), FontData::from_owned(bytes.into()).into());
        let family =
            [name.into()].into_iter().chain(fonts.families[&FontFamily::Proportional].clone());
        fonts.families.insert(FontFamily::Name(name.into()), family.collect());
    }
}

#[derive(Default)]
struct Typesetter;

impl ComputerMut<&str, Option<Arc<DisplayList>>> for Typesetter {
    fn compute(&mut self, typed: &str) -> Option<Arc<DisplayList>> {
        let formula = Formula { typed };
        let style = if formula.is_display() { MathStyle::Display } else { MathStyle::Text };
        let boxes = ratex_layout::layout(
            &formula.parse().ok()?,
            &LayoutOptions::default().with_style(style),
        );
        ratex_layout::validate_layout(&boxes).ok()?;
        let list = ratex_layout::to_display_list(&boxes);
        (list.width.abs() < LARGEST && list.total_height().abs() < LARGEST).then(|| list.into())
    }
}

/// Its lengths are in ems, from its top left corner. It is `None` for a bad formula.
pub fn layout(ctx: &Context, formula: Formula) -> Option<Arc<DisplayList>> {
    ctx.memory_mut(|memory| {
        memory
            .caches
            .cache::<FrameCache<Option<Arc<DisplayList>>, Typesetter>>()
            .get(formula.typed)
            .clone()
    })
}

/// `em` is in points.
pub fn paint(painter: &Painter, list: &DisplayList, corner: Pos2, em: f32, ink: Color32) {
    let at = |x: f64, y: f64| corner + em * vec2(x as f32, y as f32);
    let tint =
        |own: &ratex_types::Color| match [own.r, own.g, own.b].map(|part| (255.0 * part) as u8) {
            [0, 0, 0] => ink,
            [r, g, b] => Color32::from_rgb(r, g, b),
        };
    for item in &list.items {
        match item {
            DisplayItem::GlyphPath { x, y, scale, font, char_code, color } => {
                let family = if FONTS.contains(&&**font) {
                    FontFamily::Name((**font).into())
                } else {
                    FontFamily::Proportional
                };
                let id = ratex_font::FontId::parse(font).unwrap_or(ratex_font::FontId::MainRegular);
                let letter = ratex_font::katex_ttf_glyph_char(id, *char_code);
                let size = (em * *scale as f32).clamp(1.0, 200.0);
                let galley =
                    painter.layout_no_wrap(letter.into(), FontId::new(size, family), tint(color));
                let baseline = baseline_of(&galley);
                painter.galley(at(*x, *y) - vec2(0.0, baseline), galley, ink);
            }
            DisplayItem::Line { x, y, width, thickness, color, .. } => {
                painter.line_segment(
                    [at(*x, *y), at(x + width, *y)],
                    ((em * *thickness as f32).max(1.0), tint(color)),
                );
            }
            DisplayItem::Rect { x, y, width, height, color } => {
                painter.rect_filled(
                    Rect::from_min_max(at(*x, *y), at(x + width, y + height)),
                    0.0,
                    tint(color),
                );
            }
            DisplayItem::Path { x, y, commands, fill, color } => {
                for contour in
                    commands.chunk_by(|_, next| !matches!(next, PathCommand::MoveTo { .. }))
                {
                    let points = flattened(contour, |along, down| at(x + along, y + down));
                    fill.then(|| painter.add(filled(&points, tint(color))));
                    // A filled shape has no smooth edge of its own.
                    let pieces = points.windows(2).map(|piece| {
                        egui::Shape::line_segment(
                            [piece[0], piece[1]],
                            (if *fill { 0.4 } else { 1.0 }, tint(color)),
                        )
                    });
                    painter.extend(pieces);
                }
            }
        }
    }
}

/// How far below its top the letters of one line of text stand.
pub fn baseline_of(galley: &egui::Galley) -> f32 {
    galley.rows.first().and_then(|row| row.glyphs.first()).map_or(0.0, |glyph| glyph.pos.y)
}

fn flattened(contour: &[PathCommand], at: impl Fn(f64, f64) -> Pos2) -> Vec<Pos2> {
    let mut points: Vec<Pos2> = Vec::new();
    for command in contour {
        let controls = match *command {
            PathCommand::MoveTo { x, y } | PathCommand::LineTo { x, y } => vec![at(x, y)],
            PathCommand::QuadTo { x1, y1, x, y } => vec![at(x1, y1), at(x, y)],
            PathCommand::CubicTo { x1, y1, x2, y2, x, y } => vec![at(x1, y1), at(x2, y2), at(x, y)],
            PathCommand::Close => Vec::from_iter(points.first().copied()),
        };
        let steps = if controls.len() > 1 { 4 } else { controls.len() };
        let controls = Vec::from_iter(points.last().copied().into_iter().chain(controls));
        // De Casteljau's construction.
        points.extend((1..=steps).map(|step| {
            let mut row = controls.clone();
            while row.len() > 1 {
                row = row
                    .windows(2)
                    .map(|pair| pair[0].lerp(pair[1], step as f32 / steps as f32))
                    .collect();
            }
            row[0]
        }));
    }
    points
}

fn filled(points: &[Pos2], color: Color32) -> Mesh {
    let mut mesh = Mesh::default();
    points.iter().for_each(|&point| mesh.colored_vertex(point, color));
    earcut::Earcut::new().earcut(
        points.iter().map(|point| [point.x, point.y]),
        &[],
        &mut mesh.indices,
    );
    mesh
}
