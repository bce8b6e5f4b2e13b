//! The colour bar.

use egui::{Align2, Color32, Context, FontId, Mesh, Rect, Sense, vec2};

use crate::core::short;
use crate::render::{LEVEL_TINTS, channel_scale};
use crate::scene::{Channel, ColorMap, ResolvedScene, WaveView};
use crate::ui::theme;
use crate::ui::theme::TEXT;

pub struct Legend {
    title: String,
    map: ColorMap,
    /// The values at the bar's left and right ends.
    ends: [f64; 2],
}

impl Legend {
    pub fn of(resolved: &ResolvedScene) -> Option<Self> {
        let (scene, wave) = (&resolved.scene, &resolved.scene.wave);
        if scene.view.shows_cells() {
            let (map, ends) = wave.color_scale(&resolved.arrays);
            let unit = &wave.length_unit;
            let title = if wave.view == WaveView::Intensity && wave.decibels {
                "Intensity (dB)".into()
            } else if wave.view == WaveView::Intensity {
                format!("Mean height² ({unit}²)")
            } else {
                format!("Height ({unit})")
            };
            return wave.show_waves.then_some(Self { title, map, ends });
        }
        let title = match scene.show.channel {
            Channel::Depth => "Distance from the eye",
            Channel::RawDepth => "The depth buffer's value",
            Channel::LinearDepth => "Depth along the camera's axis",
            Channel::Overdraw => "Fragments a pixel",
            Channel::Boxes => "Box tests a pixel",
            _ => "Rays a pixel",
        };
        channel_scale(resolved).map(|(map, ends)| Self { title: title.into(), map, ends })
    }

    /// The difference of two pictures, in shares of a colour's full range.
    pub fn of_difference(gain: f64) -> Self {
        Self {
            title: "Difference in 8-bit levels".into(),
            map: ColorMap::Grey,
            ends: [0.0, 255.0 / gain],
        }
    }

    /// `detail` stands beside the title, such as the time. Returns the space taken.
    pub fn show(&self, ctx: &Context, space: Rect, corner: Align2, detail: Option<String>) -> Rect {
        theme::card_at(ctx, "legend", space, corner, false, |ui| {
            ui.set_width(if detail.is_some() { theme::column(ctx) } else { 226.0 });
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 14.0;
            ui.horizontal_wrapped(|ui| {
                ui.label(&self.title);
                detail.map(|detail| {
                    ui.add(egui::Label::new(egui::RichText::new(detail).small().weak()).extend())
                });
            });
            let (rect, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), 25.0), Sense::hover());
            let mut bar = Mesh::default();
            for stop in 0..=48 {
                let x = stop as f32 / 48.0;
                let color = color32(self.map.at(x.into()));
                bar.colored_vertex(rect.lerp_inside(vec2(x, 0.0)), color);
                bar.colored_vertex(rect.lerp_inside(vec2(x, 0.42)), color);
                if stop > 0 {
                    bar.add_triangle(2 * stop - 2, 2 * stop - 1, 2 * stop);
                    bar.add_triangle(2 * stop - 1, 2 * stop, 2 * stop + 1);
                }
            }
            ui.painter().add(bar);
            let [left, right] = self.ends;
            for (corner, value) in [
                (Align2::LEFT_BOTTOM, left),
                (Align2::CENTER_BOTTOM, (left + right) / 2.0),
                (Align2::RIGHT_BOTTOM, right),
            ] {
                ui.painter().text(
                    corner.pos_in_rect(&rect),
                    corner,
                    short(value),
                    FontId::proportional(12.5),
                    theme::ink(ctx, TEXT),
                );
            }
        })
    }
}

pub fn mipmap_levels(ctx: &Context, space: Rect) -> Rect {
    theme::card_at(ctx, "mipmap levels", space, Align2::RIGHT_BOTTOM, false, |ui| {
        ui.set_width(226.0);
        ui.label("Mipmap level");
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
        let width = rect.width() / LEVEL_TINTS.len() as f32;
        for (level, [r, g, b]) in LEVEL_TINTS.into_iter().enumerate() {
            let cell = Rect::from_min_size(
                rect.min + vec2(width * level as f32, 0.0),
                vec2(width, rect.height()),
            );
            let (name, ink) = if level + 1 < LEVEL_TINTS.len() {
                (level.to_string(), Color32::BLACK)
            } else {
                (format!("{level}+"), Color32::WHITE)
            };
            ui.painter().rect_filled(cell, 0.0, Color32::from_rgb(r, g, b));
            ui.painter().text(
                cell.center(),
                Align2::CENTER_CENTER,
                name,
                FontId::proportional(13.0),
                ink,
            );
        }
    })
}

/// From sRGB parts in 0..1.
pub fn color32(srgb: [f64; 3]) -> Color32 {
    let [r, g, b] = srgb.map(|part| (part * 255.0).round() as u8);
    Color32::from_rgb(r, g, b)
}
