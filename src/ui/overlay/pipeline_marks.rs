//! What is drawn on the picture for the stages of the pipeline: samples, a triangle's edges, a vertex and a space's axes.

use egui::{Color32, Mesh, Pos2, Shape, Stroke, Vec2, vec2};

use super::marks::Annotator;
use crate::core::{Vec3, sample_offsets, short};
use crate::render::{Coverage, VertexPath};
use crate::scene::{self, CompareMode, Document, Space, SpaceView};
use crate::ui::theme;

/// Smaller pixels than this, on the screen, get no marks.
const LEAST_PIXEL: f64 = 10.0;

const MOST_SAMPLES: u32 = 64;

const INK: Color32 = Color32::from_black_alpha(200);

impl Annotator<'_> {
    /// Each big pixel with its column and row, and where a place on the grid shows.
    fn big_pixels(&self) -> (impl Iterator<Item = [u32; 2]>, impl Fn([f64; 2]) -> Pos2) {
        let fit = scene::grid_of(self.scene, self.size);
        let [columns, rows] =
            if fit.scale < LEAST_PIXEL || self.scene.outside.show { [0; 2] } else { fit.grid };
        (
            (0..rows).flat_map(move |row| (0..columns).map(move |column| [column, row])),
            move |place| self.point(fit.to_picture(place)),
        )
    }

    pub fn sample_points(&self, document: &Document) {
        let counts = Vec::from_iter(document.sides().iter().map(|side| side.scene.render.samples));
        let offsets =
            Vec::from_iter(counts.iter().map(|&count| sample_offsets(count.min(MOST_SAMPLES))));
        let (compare, (pixels, shown)) = (&self.scene.compare, self.big_pixels());
        let wipe = self.point([compare.first_column_of_b(self.size[0]).into(), 0.0]).x;
        let (side, mut dots) = (shown([1.0, 0.0]).x - shown([0.0, 0.0]).x, Mesh::default());
        for [x, y] in pixels.map(|pixel| pixel.map(|along| f64::from(along) + 0.5)) {
            let of = usize::from(compare.mode == CompareMode::Wipe && shown([x, y]).x >= wipe);
            let size = (0.3 * side / (offsets[of].len() as f32).sqrt()).clamp(1.5, 5.0);
            for [across, down] in &offsets[of] {
                for (size, color) in [(size, INK), (0.55 * size, Color32::WHITE)] {
                    dots.add_colored_rect(
                        egui::Rect::from_center_size(
                            shown([x + across, y + down]),
                            Vec2::splat(size),
                        ),
                        color,
                    );
                }
            }
        }
        self.painter.add(dots);
    }

    /// A top or left edge is solid, since the samples on it are the triangle's. The others are dashed.
    pub fn coverage(&self, test: &Coverage) {
        if self.scene.outside.show {
            return;
        }
        let ((pixels, shown), painter) = (self.big_pixels(), &self.painter);
        let screen = painter.clip_rect();
        let (corners, sample) = (test.vertices.map(&shown), shown(test.sample));
        // Dashes along a line that reaches far off the screen would never end.
        if corners.iter().any(|corner| !screen.expand(20.0 * screen.width()).contains(*corner)) {
            return;
        }
        for opposite in 0..3 {
            let ([from, to], color) =
                ([1, 2].map(|next| corners[(opposite + next) % 3]), theme::axis(opposite).1);
            let along = (to - from).normalized();
            let inward = along.rot90() * along.rot90().dot(corners[opposite] - from).signum();
            let far = along * 2.0 * screen.width();
            painter.line_segment([from - far, to + far], (1.0, color.gamma_multiply(0.55)));
            painter.line_segment([from, to], (5.0, INK));
            let stroke = Stroke::new(theme::thick(painter.ctx(), 2.2), color);
            match inward.x > 1e-4 || inward.x.abs() <= 1e-4 && inward.y > 0.0 {
                true => _ = painter.line_segment([from, to], stroke),
                false => painter.extend(Shape::dashed_line(&[from, to], stroke, 9.0, 7.0)),
            }
            painter
                .line_segment([sample, corners[opposite]], (1.2, Color32::from_white_alpha(190)));
        }
        for (pixel, &is_covered) in pixels.zip(&test.covered) {
            let centre = pixel.map(|along| f64::from(along) + 0.5);
            match is_covered {
                true => painter.circle(shown(centre), 3.2, Color32::WHITE, (1.0, INK)),
                false => painter.circle_stroke(shown(centre), 2.2, (1.0, Color32::from_gray(150))),
            };
            if test.is_on_edge(centre) {
                painter.circle_stroke(shown(centre), 7.0, (2.0, theme::WARNING));
            }
        }
        let middle = corners.iter().fold(Pos2::ZERO, |sum, corner| sum + corner.to_vec2() / 3.0);
        for (index, (corner, name)) in corners.into_iter().zip(["A", "B", "C"]).enumerate() {
            theme::tag(
                painter,
                corner + (corner - middle).normalized() * 24.0,
                name,
                theme::axis(index).1,
            );
        }
    }

    /// With its numbers in the space that shows.
    pub fn vertex(&self, path: &VertexPath, view: Option<&SpaceView>) {
        let world = Vec3::from(path.world);
        let Some(at) =
            view.map_or(Some(world), |view| view.show(world)).and_then(|point| self.project(point))
        else {
            return;
        };
        let numbers: &[f64] = match view.map_or(Space::World, |view| view.space) {
            Space::Model => &path.model,
            Space::World => &path.world,
            Space::View => &path.view,
            Space::Clip => &path.clip,
            Space::Ndc => &path.ndc,
            Space::Window => &path.window,
        };
        self.painter.circle(at, 6.5, theme::WARNING, (2.0, Color32::BLACK));
        let largest = numbers.iter().fold(0.0, |largest: f64, part| largest.max(part.abs()));
        let parts = Vec::from_iter(
            numbers.iter().map(|&part| short(if part.abs() < 1e-6 * largest { 0.0 } else { part })),
        );
        theme::tag(
            &self.painter,
            at - vec2(0.0, 24.0),
            &format!("({})", parts.join(", ")),
            theme::WARNING,
        );
    }

    pub fn label_space(&self, view: &SpaceView) {
        let tag = |point: Option<Vec3>, offset: Vec2, text: &str, color| {
            point
                .and_then(|point| self.project(point))
                .map(|at| theme::tag(&self.painter, at + offset, text, color))
        };
        for axis in 0..3 {
            let (letter, color) = theme::axis(axis);
            tag(Some(view.axes[axis + 1]), Vec2::ZERO, &letter.to_lowercase(), color);
        }
        let [width, height] = scene::grid_of(self.scene, self.size).grid;
        let [near, far] = match view.space {
            Space::Ndc => ["(-1, -1, -1)".into(), "(1, 1, 1)".into()],
            Space::Window => [format!("(0, {height}, 0)"), format!("({width}, 0, 1)")],
            _ if view.planes.far.is_finite() => ["near".into(), "far".into()],
            _ => ["near".into(), "no far plane".into()],
        };
        tag(Some(view.frustum[0]), vec2(0.0, 18.0), &near, theme::TEXT);
        tag(Some(view.frustum[6]), vec2(0.0, -18.0), &far, theme::TEXT);
        if let Some(eye) = view.shown_eye().and_then(|eye| self.project(eye)) {
            self.painter.circle(eye, 5.0, Color32::WHITE, (1.5, Color32::BLACK));
            theme::tag(&self.painter, eye + vec2(-28.0, -12.0), "eye", theme::TEXT);
        }
    }
}
