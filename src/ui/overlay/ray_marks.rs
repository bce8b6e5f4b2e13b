//! How rays, foci and wavelets look on the tank.

use egui::{Color32, Pos2, Shape, Stroke, vec2};

use super::plot::simplified;
use super::tank_marks::TankAnnotator;
use crate::core::{Pose, short};
use crate::scene::rays::{Bundle, COLORS, Imaging, Meeting, Ray};
use crate::ui::theme::{self, TEXT};

const RAY: Color32 = Color32::from_rgb(255, 255, 215);
const WAVELET: Color32 = Color32::from_rgb(130, 255, 170);
const IMAGE: Color32 = Color32::from_rgb(255, 150, 220);

/// Among more rays than this, arrowheads would only be clutter.
const MOST_ARROWS: usize = 40;

/// How near the pointer must come to where a ray meets something, in points.
const POINTER_REACH: f32 = 22.0;

impl TankAnnotator<'_> {
    pub(super) fn rays(&self, bundles: &[Bundle], unit: &str, pointer: Option<Pos2>) {
        for bundle in bundles {
            // Under wavelets, the rays only guide the eye.
            let strength = if bundle.wavefront.is_empty() { 1.0 } else { 0.3 };
            bundle.rays.iter().for_each(|ray| self.ray(ray, bundle, strength));
            bundle.wavelets.iter().for_each(|arc| self.line(arc, (1.7, WAVELET), false));
            bundle.wavefront.iter().for_each(|&point| _ = self.dot(point, 3.5, WAVELET));
            self.focus(bundle, unit);
        }
        let meetings = bundles.iter().flat_map(|bundle| &bundle.rays).filter_map(|ray| ray.end);
        let near =
            meetings.filter_map(|meeting| Some((self.at(meeting.at)?.distance(pointer?), meeting)));
        let nearest =
            near.filter(|(gap, _)| *gap < POINTER_REACH).min_by(|a, b| a.0.total_cmp(&b.0));
        match nearest {
            Some((_, meeting)) => self.angles(&meeting),
            None => bundles
                .iter()
                .filter_map(|bundle| bundle.labelled)
                .for_each(|meeting| self.angles(&meeting)),
        }
    }

    fn ray(&self, ray: &Ray, bundle: &Bundle, strength: f32) {
        let opacity = strength * (ray.power as f32).powf(0.3);
        let points = simplified(ray.points.iter().filter_map(|&point| self.at(point)).collect());
        if let Some(&(_, [r, g, b])) =
            COLORS.iter().find(|(wavelength, _)| bundle.is_white && *wavelength == ray.wavelength)
        {
            // The colours add, so they are white where they lie together.
            let [r, g, b] = [r, g, b].map(|part| (f32::from(part) * opacity * 0.75) as u8);
            self.painter.line(
                points,
                (theme::thick(self.painter.ctx(), 1.8), Color32::from_rgb_additive(r, g, b)),
            );
            return;
        }
        let color = RAY.gamma_multiply(opacity);
        let is_long =
            points.first().zip(points.last()).is_some_and(|(from, to)| from.distance(*to) > 60.0);
        if is_long && bundle.rays.len() <= MOST_ARROWS {
            let [from, to] = [1, 0].map(|back| points[points.len() / 2 - back]);
            self.arrowhead(from.lerp(to, 0.5), from, 10.0, color);
        }
        self.stroke(points, (2.0, color), false);
    }

    fn arrowhead(&self, tip: Pos2, from: Pos2, size: f32, color: Color32) {
        let back = (from - tip).normalized() * size;
        let corners = vec![tip, tip + back + back.rot90() * 0.45, tip + back - back.rot90() * 0.45];
        self.painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
    }

    fn focus(&self, bundle: &Bundle, unit: &str) {
        bundle.imaging.inspect(|imaging| self.optical_axis(imaging, unit));
        let Some(focus) = &bundle.focus else { return };
        for line in focus.lines.iter().filter(|_| focus.is_virtual) {
            let behind = line.to_tank([line.to_own(focus.at)[0].min(0.0), 0.0]);
            self.line(&[line.position, behind], (1.1, RAY.gamma_multiply(0.75)), true);
        }
        let noun = if bundle.has_object { "image" } else { "focus" };
        let name = if focus.is_virtual { format!("virtual {noun}") } else { noun.into() };
        match &bundle.imaging {
            Some(imaging) => self.upright(imaging.lens.axis, focus.at, &name, IMAGE),
            None => {
                _ = self
                    .dot(focus.at, 4.5, IMAGE)
                    .inspect(|&at| theme::tag(self.painter, at - vec2(0.0, 20.0), &name, IMAGE))
            }
        }
    }

    fn optical_axis(&self, imaging @ Imaging { lens, object }: &Imaging, unit: &str) {
        let [f, u] = [lens.focal_length, imaging.object_distance()].map(short);
        theme::tag(
            self.painter,
            self.rect().center_bottom() - vec2(0.0, 20.0),
            &format!("1/f = 1/u + 1/v, with f = {f} {unit} and u = {u} {unit}"),
            TEXT,
        );
        let far = 1e3 * lens.focal_length.abs();
        self.line(
            &[-far, far].map(|along| lens.axis.to_tank([along, 0.0])),
            (1.0, TEXT.gamma_multiply(0.5)),
            false,
        );
        for at in lens.foci().into_iter().filter_map(|focus| self.dot(focus, 3.5, TEXT)) {
            theme::tag(self.painter, at + vec2(0.0, 17.0), "F", TEXT);
        }
        self.upright(lens.axis, *object, "object", WAVELET);
    }

    /// An arrow that stands on the axis.
    fn upright(&self, axis: Pose, tip: [f64; 2], name: &str, color: Color32) {
        let foot = axis.to_tank([axis.to_own(tip)[0], 0.0]);
        self.line(&[foot, tip], (3.0, color), false);
        if let Some((tip, foot)) = self.dot(tip, 0.0, color).zip(self.at(foot)) {
            self.arrowhead(tip, foot, 12.0, color);
            theme::tag(self.painter, tip + (tip - foot).normalized() * 18.0, name, color);
        }
    }

    fn angles(&self, meeting: &Meeting) {
        let Some(at) = self.at(meeting.at) else { return };
        let out = vec2(meeting.normal[0] as f32, meeting.normal[1] as f32);
        self.stroke(vec![at + out * 60.0, at - out * 60.0], (1.2, TEXT), true);
        let (incidence, share) = (meeting.incidence, 100.0 * meeting.reflectance);
        let lines = [
            format!("incidence {incidence:.1}°, {share:.0}% reflected"),
            meeting.refraction.map_or("none transmitted".into(), |angle| {
                format!("refraction {angle:.1}°, {:.0}% transmitted", 100.0 - share)
            }),
        ];
        for (line, up) in lines.iter().zip([88.0, 66.0]) {
            theme::tag(self.painter, at - vec2(0.0, up), line, TEXT);
        }
    }
}
