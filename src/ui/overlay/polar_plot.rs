//! The intensity round the sources, against direction.

use egui::{Align2, Color32, FontId, Sense, Ui, Vec2, vec2};

use super::plot::simplified;
use crate::core::Pose;
use crate::scene::{DECIBEL_SPAN, Outline, Wave};
use crate::ui::theme::{self, DIM, TEXT};

const DIRECTIONS: u32 = 240;

pub struct PolarPlot {
    /// The closed circle on which it is read, clockwise from +x.
    pub circle: Outline,
    /// At each of its points. It is not a number outside the tank.
    pub intensity: Vec<f64>,
    pub in_decibels: bool,
}

impl PolarPlot {
    pub const COLOR: Color32 = Color32::from_rgb(120, 240, 170);

    pub fn circle_in(wave: &Wave) -> Option<Outline> {
        let count = Some(wave.sources.len() as f64).filter(|&count| count * wave.pattern > 0.0)?;
        let middle = [0, 1].map(|axis| {
            wave.sources.iter().map(|source| source.position[axis]).sum::<f64>() / count
        });
        let point = |index: u32| {
            Pose::new(middle, f64::from(360 * index) / f64::from(DIRECTIONS))
                .to_tank([wave.pattern, 0.0])
        };
        Some((0..=DIRECTIONS).map(point).collect())
    }

    pub fn show(&self, ui: &mut Ui, height: f32) {
        ui.label(if self.in_decibels {
            "Intensity by direction, 10 dB a ring"
        } else {
            "Intensity by direction"
        });
        let (response, painter) =
            ui.allocate_painter(vec2(ui.available_width(), height + 60.0), Sense::hover());
        let (centre, radius) = (response.rect.center(), response.rect.height() / 2.0 - 2.0);
        let (grid, top) = (
            (1.0, theme::ink(ui, TEXT).gamma_multiply(0.18)),
            self.intensity.iter().copied().fold(0.0, f64::max),
        );
        for quarter in 0..4 {
            let way = Vec2::angled(quarter as f32 * std::f32::consts::FRAC_PI_2);
            painter.circle_stroke(centre, radius * (quarter + 1) as f32 / 4.0, grid);
            painter.line_segment([centre, centre + way * radius], grid);
        }
        for (way, anchor, name) in
            [(1.0, Align2::LEFT_CENTER, "0°"), (-1.0, Align2::RIGHT_CENTER, "180°")]
        {
            painter.text(
                centre + vec2(way * (radius + 4.0), 0.0),
                anchor,
                name,
                FontId::proportional(12.5),
                theme::ink(ui, DIM),
            );
        }
        let point = |(index, intensity): (usize, &f64)| {
            let share = if self.in_decibels {
                1.0 + 10.0 * (intensity / top).log10() / DECIBEL_SPAN
            } else {
                intensity / top
            };
            let way = Vec2::angled(index as f32 * std::f32::consts::TAU / DIRECTIONS as f32);
            centre + way * radius * share.clamp(0.0, 1.0) as f32
        };
        let points = Vec::from_iter(self.intensity.iter().enumerate().map(point));
        for run in points.split(|point| !point.is_finite()) {
            painter
                .line(simplified(run.into()), (theme::thick(ui, 1.8), theme::ink(ui, Self::COLOR)));
        }
    }
}
