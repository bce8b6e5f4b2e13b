//! The cards' small pictures: a texture with its texels, a shadow map, and what the camera sees.

use std::hash::BuildHasher;

use egui::{
    Align2, Color32, ColorImage, FontId, Id, Painter, Pos2, Rect, Shape, StrokeKind, TextureHandle,
    TextureOptions, Ui, Vec2, pos2, vec2,
};

use super::diagrams::{allocate, write};
use crate::core::Size;
use crate::io::Picture;
use crate::render::{ShadowTest, TextureLookup};
use crate::ui::theme::{self, DIM};

/// Uploads the pixels only when they have changed.
fn paint(painter: &Painter, name: &str, rect: Rect, size: Size, pixels: &[[u8; 4]]) {
    let (ctx, id) = (painter.ctx(), Id::unique(("picture", name)));
    let hash = foldhash::fast::FixedState::default().hash_one((size, pixels.as_flattened()));
    let kept = ctx
        .data(|data| data.get_temp::<(u64, TextureHandle)>(id))
        .filter(|(known, _)| *known == hash);
    let (_, texture) = kept.unwrap_or_else(|| {
        let colors = pixels.iter().map(|&[r, g, b, _]| Color32::from_rgb(r, g, b));
        let image = ColorImage::new(size.map(|side| side as usize), colors.collect());
        let options = if size[0] as f32 * 2.0 < rect.width() {
            TextureOptions::NEAREST
        } else {
            TextureOptions::LINEAR
        };
        (hash, ctx.load_texture(name, image, options))
    });
    painter.image(
        texture.id(),
        rect,
        Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
        Color32::WHITE,
    );
    painter.rect_stroke(rect, 0.0, (1.0, DIM), StrokeKind::Inside);
    ctx.data_mut(|data| data.insert_temp(id, (hash, texture)));
}

fn ring(painter: &Painter, at: Pos2) {
    painter.circle_stroke(at, 5.0, (4.0, Color32::BLACK));
    painter.circle_stroke(at, 5.0, (2.0, theme::WARNING));
}

pub fn camera_picture(ui: &mut Ui, picture: &Picture) {
    let [width, height] = picture.size.map(|side| side as f32);
    let size = vec2(width, height) * (192.0 / width).min(108.0 / height);
    ui.set_width(size.x.max(130.0));
    ui.weak("The camera's picture");
    let (rect, painter) = allocate(ui, size.y);
    paint(
        &painter,
        "camera",
        Rect::from_center_size(rect.center(), size),
        picture.size,
        &picture.pixels,
    );
}

/// `side` is the most room that there is.
pub fn shadow_map(ui: &mut Ui, test: &ShadowTest, side: f32) {
    let Some(picture) = &test.picture else { return };
    let (rect, painter) = allocate(ui, side.clamp(100.0, ui.available_width().max(100.0)));
    let square = Rect::from_center_size(rect.center(), Vec2::splat(rect.height()));
    paint(&painter, "shadow map", square, picture.size, &picture.pixels);
    if let Some(map) = &test.map {
        ring(&painter, square.lerp_inside(map.place.map(|along| along as f32 / map.side as f32)));
    }
}

/// The whole image, and then the texels that were read of each level, with the footprint over them.
pub fn texture(ui: &mut Ui, lookup: &TextureLookup) {
    ui.add_space(4.0);
    let mut levels = Vec::from_iter(lookup.texels.iter().map(|texel| texel.level));
    levels.sort_unstable();
    levels.dedup();
    let count = 1.0 + levels.len().min(2) as f32;
    let side = ((ui.available_width() + 6.0) / count - 6.0).min(140.0);
    let (rect, painter) = allocate(ui, side + 17.0);
    let square = |index: usize| {
        Rect::from_min_size(rect.min + vec2((side + 6.0) * index as f32, 0.0), Vec2::splat(side))
    };
    let caption = |index: usize, text: &str| {
        write(
            &painter,
            square(index).center_bottom() + vec2(0.0, 1.0),
            Align2::CENTER_TOP,
            text,
            DIM,
        )
    };

    let small = lookup.image.levels.iter().find(|level| level.width().max(level.height()) <= 128);
    if let Some((small, heaviest)) = small.zip(lookup.texels.first()) {
        paint(&painter, "texture", square(0), small.dimensions().into(), small.as_chunks().0);
        let size: Size = lookup.image.levels[heaviest.level].dimensions().into();
        ring(
            &painter,
            square(0).lerp_inside(
                [0, 1].map(|axis| (heaviest.at[axis] as f32 + 0.5) / size[axis] as f32),
            ),
        );
    }
    caption(0, &format!("{} × {}", lookup.size[0], lookup.size[1]));
    for (index, &level) in levels.iter().take(2).enumerate() {
        texels(&painter.with_clip_rect(square(index + 1)), lookup, level);
        caption(index + 1, &format!("level {level}"));
    }
}

/// Fills the painter's clip rectangle. A weight is written out where there is room, and is otherwise a dot's area.
fn texels(painter: &Painter, lookup: &TextureLookup, level: usize) {
    let (square, size): (Rect, Size) =
        (painter.clip_rect(), lookup.image.levels[level].dimensions().into());
    let in_texels = |uv: [f64; 2]| {
        vec2((uv[0] * f64::from(size[0])) as f32, (uv[1] * f64::from(size[1])) as f32)
    };
    let from_middle = |asked: [i32; 2]| {
        Vec2::from([0, 1].map(|axis| {
            (f64::from(asked[axis]) + 0.5 - lookup.uv[axis] * f64::from(size[axis])) as f32
        }))
    };
    let own = || lookup.texels.iter().filter(|texel| texel.level == level);
    let [across, down] = lookup.footprint.map(|step| in_texels(step) / 2.0);
    let corners = [across + down, across - down, -across - down, down - across];
    let reach = own()
        .map(|texel| from_middle(texel.asked).abs().max_elem() + 0.6)
        .chain(corners.map(|corner| corner.abs().max_elem().min(40.0)));
    let scale = square.width() / 2.0 / reach.fold(1.6, f32::max);

    painter.rect_filled(square, 0.0, Color32::from_gray(70));
    for texel in own() {
        let cell = Rect::from_center_size(
            square.center() + from_middle(texel.asked) * scale,
            Vec2::splat(scale),
        );
        let [r, g, b] = texel.color.map(|part| part as f32);
        let fill = Color32::from(egui::Rgba::from_rgb(r, g, b));
        let ink = if fill.intensity() > 0.52 { Color32::BLACK } else { Color32::WHITE };
        painter.rect(cell, 0.0, fill, (0.5, Color32::from_gray(128)), StrokeKind::Inside);
        match scale >= 28.0 {
            true => {
                _ = painter.text(
                    cell.center(),
                    Align2::CENTER_CENTER,
                    format!("{:.2}", texel.weight),
                    FontId::proportional(12.0),
                    ink,
                )
            }
            false => {
                _ = painter.circle_filled(
                    cell.center(),
                    0.45 * scale * (texel.weight / lookup.texels[0].weight).sqrt() as f32 * 0.6,
                    ink,
                )
            }
        }
    }
    let outline =
        Vec::from(corners.map(|corner| {
            square.center() + corner.clamp(Vec2::splat(-1e3), Vec2::splat(1e3)) * scale
        }));
    for stroke in [(3.5, Color32::BLACK), (1.8, theme::WARNING)] {
        painter.add(Shape::closed_line(outline.clone(), stroke));
    }
    painter.circle(square.center(), 2.0, theme::WARNING, (1.0, Color32::BLACK));
}
