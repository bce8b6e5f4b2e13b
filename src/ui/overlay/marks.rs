//! What the inspector draws on the picture itself: arrows, rays, and the mark on the pixel.

use cgmath::InnerSpace;
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use crate::core::{Pinhole, Size, Vec3};
use crate::render::{Detail, Explanation, Fragment, RayKind, RayTree, TracedRay, WorldLine, fixed};
use crate::scene;
use crate::scene::{Scene, Stage};
use crate::ui::theme;

/// Okabe and Ito's colours, which stay apart without full colour vision. The card uses them too.
pub fn vector_color(label: &str) -> Option<Color32> {
    Some(match label {
        "N" => Color32::WHITE,
        "L" => Color32::from_rgb(240, 228, 66),
        "V" => Color32::from_rgb(86, 180, 233),
        "R" => Color32::from_rgb(236, 140, 200),
        "H" => Color32::from_rgb(40, 210, 160),
        _ => return None,
    })
}

pub fn ray_color(kind: RayKind) -> Color32 {
    let like = match kind {
        RayKind::Camera => "N",
        RayKind::Shadow => "L",
        RayKind::Reflect => "R",
        RayKind::Refract => "H",
        RayKind::Scatter => "V",
    };
    vector_color(like).expect("listed above")
}

/// Where a ray is drawn to: its hit, its light, or a fair way off.
fn end_of(ray: &TracedRay, scene: &Scene) -> Vec3 {
    let (origin, far) = (Vec3::from(ray.origin), scene.camera.pinhole([1, 1]).distance);
    let open = if ray.kind == RayKind::Camera { 1.6 * far } else { 0.3 * far };
    origin + Vec3::from(ray.direction) * ray.t.or(ray.t_max).unwrap_or(open)
}

fn unfolded<'a>(tree: &'a RayTree, scene: &'a Scene) -> impl Iterator<Item = &'a TracedRay> {
    // From the camera itself, its own ray is a point.
    let outside = scene.outside.show;
    tree.rays.iter().filter(move |ray| {
        ray.is_unfolded(&scene.inspect) && (outside || ray.kind != RayKind::Camera)
    })
}

/// The lines that run through the scene, which objects can hide.
pub fn world_lines(explanation: &Explanation, scene: &Scene) -> Vec<WorldLine> {
    match &explanation.detail {
        _ if scene.shown_space().is_some() => Vec::new(),
        Detail::Trace(tree) => unfolded(tree, scene)
            .map(|ray| WorldLine {
                from: ray.origin.into(),
                to: end_of(ray, scene),
                color: ray_color(ray.kind).to_array(),
                width: 1.3 + 2.0 * ray.weight.clamp(0.0, 1.0).sqrt(),
            })
            .collect(),
        Detail::Phong(surface) if scene.outside.show => (surface.position.iter())
            .map(|&to| WorldLine {
                from: Vec3::from(to) - scene.camera.pinhole([1, 1]).sight_of(to.into()),
                to: to.into(),
                color: [255; 4],
                width: 2.0,
            })
            .collect(),
        _ => Vec::new(),
    }
}

/// Draws in a picture's pixels, on a painter that counts in points.
pub struct Annotator<'a> {
    pub painter: Painter,
    pub scene: &'a Scene,
    pub size: Size,
}

impl Annotator<'_> {
    pub(super) fn point(&self, pixel: [f64; 2]) -> Pos2 {
        Pos2::from(pixel.map(|along| along as f32)) / self.painter.pixels_per_point()
    }

    pub(super) fn pinhole(&self) -> Pinhole {
        self.scene.shown_pinhole(self.size)
    }

    pub(super) fn project(&self, point: Vec3) -> Option<Pos2> {
        self.pinhole().project(point).map(|pixel| self.point(pixel))
    }

    /// Where a corner of the inspected pixel or cell shows; `[0.5, 0.5]` is its centre.
    pub fn inspected(&self, within: [f64; 2]) -> Option<Pos2> {
        let place = scene::inspected(self.scene, self.size);
        if self.scene.shown_space().is_some() {
            None
        } else if self.scene.is_seen_from_outside() {
            let camera = self.scene.camera.pinhole(scene::grid_of(self.scene, self.size).grid);
            self.project(camera.on_pane([0, 1].map(|axis| f64::from(place[axis]) + within[axis])))
        } else {
            scene::place_in_picture(self.scene, self.size, place, within)
                .map(|pixel| self.point(pixel))
        }
    }

    /// A frame round the pixel where that is big enough to see, and otherwise a ring.
    pub fn mark_pixel(&self) {
        let corners: Option<Vec<Pos2>> = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
            .map(|corner| self.inspected(corner))
            .into_iter()
            .collect();
        let Some(corners) = corners else { return };
        for stroke in [Stroke::new(4.0, Color32::BLACK), Stroke::new(2.0, Color32::WHITE)] {
            if corners[0].distance(corners[2]) > 12.0 {
                self.painter.add(Shape::closed_line(corners.clone(), stroke));
            } else {
                self.painter.circle_stroke(
                    corners[0].lerp(corners[2], 0.5),
                    7.0 - stroke.width / 2.0,
                    stroke,
                );
            }
        }
    }

    /// The lines between big pixels.
    pub fn pixel_grid(&self) {
        let fit = scene::grid_of(self.scene, self.size);
        if self.scene.view.shows_cells() || self.scene.outside.show || fit.scale < 12.0 {
            return;
        }
        for row in 0..fit.grid[1] {
            for column in 0..fit.grid[0] {
                let corner =
                    |by: u32| self.point(fit.to_picture([column + by, row + by].map(f64::from)));
                self.painter.rect_stroke(
                    Rect::from_min_max(corner(0), corner(1)),
                    0.0,
                    (0.5, Color32::from_black_alpha(110)),
                    StrokeKind::Inside,
                );
            }
        }
    }

    pub fn label_camera(&self) {
        let camera = self.scene.camera.pinhole(scene::grid_of(self.scene, self.size).grid);
        if let Some(eye) = self.project(camera.eye).filter(|_| !camera.is_orthographic) {
            self.painter.circle(eye, 5.0, Color32::WHITE, (1.5, Color32::BLACK));
            theme::tag(&self.painter, eye + vec2(0.0, 22.0), "eye", theme::TEXT);
        }
        if let Some(top) = self.project(camera.on_pane([camera.centre()[0], 0.0])) {
            theme::tag(&self.painter, top - vec2(0.0, 34.0), "image plane", theme::TEXT);
        }
    }

    pub fn explanation(&self, explanation: &Explanation) {
        match &explanation.detail {
            _ if self.scene.shown_space().is_some() => {}
            Detail::Phong(surface) if self.scene.inspect.stage.covers(Stage::Lighting) => {
                self.surface(surface)
            }
            Detail::Phong(_) => {}
            Detail::Trace(tree) => self.ray_numbers(tree),
            Detail::Wave(_) => {}
        }
    }

    fn ray_numbers(&self, tree: &RayTree) {
        let mut taken: Vec<Pos2> = self.inspected([0.5; 2]).into_iter().collect();
        for ray in unfolded(tree, self.scene).take(40) {
            let (from, to) = (Vec3::from(ray.origin), end_of(ray, self.scene));
            let places = [0.6, 0.85, 0.35]
                .into_iter()
                .filter_map(|share| self.project(from + (to - from) * share));
            let mut free = places.filter(|at| {
                self.painter.clip_rect().contains(*at)
                    && taken.iter().all(|other| other.distance(*at) > 24.0)
            });
            if let Some(at) = free.next() {
                theme::tag(&self.painter, at, &ray.id.to_string(), ray_color(ray.kind));
                taken.push(at);
            }
        }
    }

    fn surface(&self, surface: &Fragment) {
        let lights_vertices = surface.corners.iter().any(|corner| corner.color.is_some());
        let corners: Option<Vec<Pos2>> =
            surface.corners.iter().map(|corner| self.project(corner.position.into())).collect();
        if let Some(corners) = corners.filter(|_| lights_vertices) {
            self.painter
                .add(Shape::closed_line(corners.clone(), (3.5, Color32::from_black_alpha(160))));
            self.painter.add(Shape::closed_line(corners.clone(), (1.5, Color32::WHITE)));
            let centre =
                corners.iter().fold(Pos2::ZERO, |sum, corner| sum + corner.to_vec2() / 3.0);
            for ((number, corner), &at) in
                (1..).zip(&surface.corners).zip(&corners).filter(|_| surface.is_blended())
            {
                self.painter.circle(
                    at,
                    7.0,
                    theme::swatch(corner.color.unwrap_or_default(), self.scene),
                    (1.5, Color32::WHITE),
                );
                let label = format!("{number}: {}", fixed(corner.weight));
                theme::tag(
                    &self.painter,
                    at + (at - centre).normalized() * vec2(48.0, 26.0),
                    &label,
                    theme::TEXT,
                );
            }
        }
        // The vertices' labels tell Gouraud's story; arrows there would bury them.
        let Some(shading) = surface.shading.as_ref().filter(|_| !surface.is_blended()) else {
            return;
        };
        let light = shading.chosen_light(self.scene.inspect.light);
        let vectors = [
            ("N", Some(shading.n)),
            ("L", light.map(|light| light.l)),
            ("R", light.and_then(|light| light.r)),
            ("H", light.and_then(|light| light.h)),
            ("V", Some(shading.v)),
        ];
        self.arrows(
            shading.at.into(),
            vectors.into_iter().filter_map(|(label, vector)| Some((label, vector?.into()))),
        );
    }

    /// Unit arrows from one point, all the same length in space.
    fn arrows<'a>(&self, foot: Vec3, vectors: impl Iterator<Item = (&'a str, Vec3)>) {
        let pinhole = self.pinhole();
        let Some(from) = self.project(foot) else { return };
        let length = (0.23 * f64::from(self.size[1]) / pinhole.focal).min(0.4)
            * pinhole.focal
            * pinhole.pixel_size(pinhole.depth(foot));
        let mut labels = vec![from];
        for (label, vector) in vectors {
            let Some(tip) =
                self.project(foot + vector.normalize_to(length)).filter(|tip| tip.is_finite())
            else {
                continue;
            };
            let (color, end_on) =
                (vector_color(label).unwrap_or(theme::TEXT), tip.distance(from) < 12.0);
            if end_on {
                // An arrow seen end on is a dot in a ring, as in a physics book.
                self.painter.circle(tip, 11.0, Color32::TRANSPARENT, (2.0, color));
                self.painter.circle_filled(tip, 2.5, color);
            } else {
                arrow(&self.painter, from, tip, color, theme::thick(self.painter.ctx(), 1.0));
            }
            let away = if end_on {
                (from - labels.iter().fold(from, |sum, at| sum + (*at - from))).normalized()
            } else {
                (tip - from).normalized()
            };
            // From the eye H lines up with L, so its label steps off L's shaft.
            let away = if label == "H" { -away.rot90() } else { away };
            let away = if away == Vec2::ZERO { Vec2::DOWN } else { away };
            let spots = (0..12).map(|turn| {
                tip + Vec2::angled(
                    away.angle() + (turn % 2 * 2 - 1) as f32 * ((turn + 1) / 2) as f32 * 0.6,
                ) * if end_on { 27.0 } else { 16.0 }
            });
            let at = spots
                .clone()
                .find(|spot| labels.iter().all(|other| other.distance(*spot) > 21.0))
                .unwrap_or(tip + away * 40.0);
            theme::tag(&self.painter, at, label, color);
            labels.push(at);
        }
    }
}

pub fn arrow(painter: &Painter, from: Pos2, tip: Pos2, color: Color32, weight: f32) {
    let along = (tip - from).normalized();
    let neck = tip - along * 11.0;
    for (width, color) in [(4.5, Color32::from_black_alpha(190)), (2.5, color)] {
        let width = weight * width;
        painter.line_segment([from, neck], (width, color));
        painter.add(Shape::convex_polygon(
            vec![tip, neck + along.rot90() * 4.0, neck - along.rot90() * 4.0],
            color,
            (width - 2.0, color),
        ));
    }
}
