//! How the instruments look on the tank.

use egui::{Align2, Color32, Rect, RichText, Shape, Stroke, vec2};

use super::plot::{simplified, ticks};
use super::readouts::{Readouts, predicted, probe_color, screen_color, screen_name};
use super::tank_marks::TankAnnotator;
use crate::core::{short, snapped};
use crate::gpu::solid;
use crate::render::IntensityProfile;
use crate::scene::{Edit, LineSegment, Protractor, ResolvedScene, Wave, key};
use crate::ui::icons::{
    Icon, IconButton, {self},
};
use crate::ui::theme;
use crate::ui::theme::{DIM, TEXT};

const PROTRACTOR: Color32 = Color32::from_rgb(255, 244, 130);

impl TankAnnotator<'_> {
    pub(super) fn instruments(&self, resolved: &ResolvedScene, readouts: &Readouts) {
        let wave = &resolved.scene.wave;
        for (index, (screen, profile)) in wave.screens.iter().zip(&readouts.profiles).enumerate() {
            let theory = readouts
                .theory_check
                .as_ref()
                .filter(|_| index == 0)
                .map(|theory_check| predicted(theory_check, profile));
            self.screen(
                resolved,
                screen,
                profile,
                &theory.unwrap_or_default(),
                screen_color(index),
            );
            if let Some(at) = self.at(screen.position).filter(|_| wave.screens.len() > 1) {
                theme::tag(self.painter, at, &screen_name(wave, index), screen_color(index));
            }
        }
        wave.rulers.iter().for_each(|ruler| self.ruler(wave, ruler));
        wave.protractors.iter().for_each(|protractor| self.protractor(wave, protractor));
        for (index, probe) in wave.probes.iter().enumerate() {
            if let Some(at) = self.dot(probe.position, 5.5, probe_color(index)) {
                for way in [vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, -1.0)] {
                    self.stroke(
                        vec![at + way * 6.0, at + way * 11.0],
                        (1.6, probe_color(index)),
                        false,
                    );
                }
                theme::tag(
                    self.painter,
                    at - vec2(0.0, 21.0),
                    &wave.probe_name(index),
                    probe_color(index),
                );
            }
        }
    }

    /// The intensity stands on the screen's own line, so each peak lies by its fringe.
    fn screen(
        &self,
        resolved: &ResolvedScene,
        screen: &LineSegment,
        profile: &IntensityProfile,
        theory: &[f64],
        color: Color32,
    ) {
        let wave = &resolved.scene.wave;
        let top = profile
            .intensity
            .iter()
            .chain(theory)
            .fold(0.01 * wave.color_range(&resolved.arrays).powi(2), |top, &value| top.max(value));
        let reach = 0.115 * f64::from(wave.size[0].max(wave.size[1])) * wave.dx;
        // By the tank's edge, it leans inwards.
        let reach = if wave.contains(screen.pose().to_tank([reach, 0.0])) { reach } else { -reach };
        let curve = |values: &[f64]| -> Vec<_> {
            let points = values.iter().zip(&profile.along).filter(|(value, _)| value.is_finite());
            points
                .map(|(value, &across)| screen.pose().to_tank([reach * value / top, across]))
                .collect()
        };
        let Some((&first, &last)) = profile.along.first().zip(profile.along.last()) else { return };
        let plate = [[0.0, first], [1.06, first], [1.06, last], [0.0, last]]
            .map(|[along, across]| self.at(screen.pose().to_tank([along * reach, across])));
        // Dashes along a line that runs far off the screen would be without number.
        let plate = plate.map(|corner| corner.filter(|corner| corner.to_vec2().length() < 2e4));
        let Some(corners) = plate.into_iter().collect::<Option<Vec<_>>>() else { return };
        let (bounds, dark) = (Rect::from_points(&corners), Color32::from_rgb(14, 18, 26));
        let is_upright = corners.iter().all(|corner| {
            [bounds.left(), bounds.right()].iter().any(|x| (x - corner.x).abs() < 0.1)
        });
        self.painter.add(if is_upright {
            solid(bounds, dark)
        } else {
            Shape::convex_polygon(corners, dark, Stroke::NONE)
        });
        self.line(&screen.ends(), (1.5, DIM), false);
        // On their plate they need no dark rim.
        let points = |values| {
            simplified(curve(values).into_iter().filter_map(|point| self.at(point)).collect())
        };
        let width = |width| theme::thick(self.painter.ctx(), width);
        self.painter.line(points(&profile.intensity), (width(2.2), color));
        self.painter.extend(Shape::dashed_line(&points(theory), (width(1.2), TEXT), 7.0, 5.0));
    }

    fn ruler(&self, wave: &Wave, ruler: &LineSegment) {
        let color = theme::WARNING;
        self.line(&ruler.ends(), (2.0, color), false);
        let size = f64::from(wave.size[0].max(wave.size[1])) * wave.dx / 100.0;
        for (mark, size) in ticks(0.0, ruler.length, 10.0)
            .into_iter()
            .map(|mark| (mark, 0.5 * size))
            .chain([(0.0, size), (ruler.length, size)])
        {
            self.line(
                &[-size, size]
                    .map(|along| ruler.pose().to_tank([along, ruler.length / 2.0 - mark])),
                (1.5, color),
                false,
            );
        }
        if let Some(at) = self.at(ruler.pose().to_tank([3.0 * size, 0.0])) {
            theme::tag(
                self.painter,
                at,
                &format!("{} {}", short(ruler.length), wave.length_unit),
                color,
            );
        }
    }

    fn protractor(&self, wave: &Wave, protractor: &Protractor) {
        let radius = (0.6 * protractor.length)
            .min(0.25 * f64::from(wave.size[0].min(wave.size[1])) * wave.dx);
        let arc = |from: f64, to: f64, radius: f64| {
            Vec::from_iter((0..=36).map(|piece| {
                protractor.point(from + (to - from) * f64::from(piece) / 36.0, radius)
            }))
        };
        // The scale is the half circle that holds the angle, with a mark every ten degrees.
        let first = if protractor.opening.abs() <= 90.0 {
            -90.0
        } else {
            protractor.opening.signum().min(0.0) * 180.0
        };
        self.line(&arc(first, first + 180.0, radius), (1.2, PROTRACTOR), false);
        for mark in 0..=18 {
            let ends = [if mark % 3 == 0 { 0.86 } else { 0.93 }, 1.0];
            self.line(
                &ends.map(|share| protractor.point(first + 10.0 * f64::from(mark), share * radius)),
                (1.2, PROTRACTOR),
                false,
            );
        }
        self.line(&arc(0.0, protractor.opening, radius), (3.5, PROTRACTOR), false);
        let [base, arm] = protractor.ends();
        self.line(&[base, protractor.position, arm], (2.0, PROTRACTOR), false);
        if let Some(at) = self
            .at(protractor
                .point(protractor.opening / 2.0, radius + 0.4 * (protractor.length - radius)))
        {
            theme::tag(self.painter, at, &format!("{:.1}°", protractor.opening.abs()), PROTRACTOR);
        }
    }

    /// Each is a small card, with buttons if it is `live`. Returns what those change.
    pub fn stopwatches(&self, wave: &Wave, time: f64, live: bool) -> Vec<Edit> {
        let (ctx, mut edits) = (self.painter.ctx(), Vec::new());
        for (index, watch) in wave.stopwatches.iter().enumerate() {
            let Some(at) = self.dot(watch.position, 15.0, theme::plate(ctx)) else { continue };
            self.painter.text(
                at,
                Align2::CENTER_CENTER,
                char::from(Icon::Timer),
                icons::font(19.0),
                theme::ink(ctx, TEXT),
            );
            let (space, key) = (
                Rect::from_min_size(at + vec2(18.0, -21.0), vec2(300.0, 90.0)),
                key!(wave.stopwatches[index]),
            );
            theme::card_at(ctx, &key, space, Align2::LEFT_TOP, live, |ui| {
                ui.horizontal(|ui| {
                    let decimals = (-wave.dt.log10()).ceil().clamp(0.0, 18.0) as usize;
                    let (reading, is_running) = (watch.reading(time), watch.is_running(time));
                    ui.add(
                        egui::Label::new(
                            RichText::new(format!("{reading:.decimals$} {}", wave.time_unit))
                                .monospace()
                                .size(16.0),
                        )
                        .extend(),
                    );
                    let (icon, name) =
                        if is_running { (Icon::Square, "Stop") } else { (Icon::Play, "Start") };
                    let tidy = |time: f64| Some(snapped(time, wave.dt));
                    if live && ui.add(IconButton::new(icon, name).named(true)).clicked() {
                        edits.extend(match is_running {
                            true => vec![key.stop().to(tidy(time))],
                            false => {
                                vec![key.start().to(tidy(time - reading)), key.stop().to(None)]
                            }
                        });
                    }
                    if live
                        && ui
                            .add(IconButton::new(Icon::TimerReset, "Zero"))
                            .on_hover_text("Zero")
                            .clicked()
                    {
                        edits.extend([key.start().to(None), key.stop().to(None)]);
                    }
                });
            });
        }
        edits
    }
}
