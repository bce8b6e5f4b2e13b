//! The outside view: the frozen camera's frustum, its image plane, and a ray through each pixel; or
//! its frustum in a space of the pipeline.

use anyhow::Result;
use cgmath::InnerSpace;

use super::display::Output;
use super::features::with_camera;
use super::lines::{AXIS_COLORS, WorldLine};
use super::scene_renderer::{SceneRenderer, pane_size};
use crate::core::{Pinhole, Size, Vec3};
use crate::gpu::{Blend, Draw, Format, Framebuffer, ProgramKey, Rect};
use crate::scene::{Space, SpaceView};

/// More rays than this would be a solid wedge.
const MAX_RAYS: u32 = 600;

impl SceneRenderer {
    pub(crate) async fn display_outside(&self, target: &Framebuffer) -> Result<()> {
        let (scene, observer) = (self.scene(), self.scene().shown_pinhole(target.size));
        if let Some(view) =
            SpaceView::of(scene, &self.sides[0].resolved, pane_size(scene, target.size))
        {
            return self.draw_lines(target, &frustum_and_axes(&view));
        }
        let (Some(film), Some(over_picture)) =
            (self.pane.shown(), self.over_picture(target, &observer))
        else {
            return Ok(());
        };
        let camera = scene.camera.pinhole(pane_size(scene, target.size));
        let [width, height] = camera.size.map(f64::from);
        let corners = [[0.0, height], [width, height], [width, 0.0], [0.0, 0.0]]
            .map(|pixel| camera.on_pane(pixel));

        let edge = |from, to| WorldLine { from, to, color: [255; 4], width: 1.5 };
        let mut before_pane: Vec<_> =
            corners.map(|corner| edge(corner - camera.sight_of(corner), corner)).into();
        let mut past_pane = Vec::new();
        if scene.outside.rays
            && film.size() == camera.size
            && camera.size[0] * camera.size[1] <= MAX_RAYS
        {
            for (index, [.., nearness]) in (0..).zip(film.read().await?) {
                let through = camera.on_pane(
                    [index % camera.size[0], index / camera.size[0]]
                        .map(|along| f64::from(along) + 0.5),
                );
                let [before, past] = ray(&camera, through, nearness.into());
                before_pane.push(before);
                past_pane.push(past);
            }
        }
        // Nothing here writes depth, so what lies on the pane's far side goes first.
        let from_behind = camera.depth(observer.eye) < camera.depth(corners[0]);
        let (far, mut near) =
            if from_behind { (past_pane, before_pane) } else { (before_pane, past_pane) };
        near.extend((0..4).map(|corner| edge(corners[corner], corners[(corner + 1) % 4])));

        self.draw_lines(target, &far)?;
        let picture = self.pane_picture(target.size)?;
        let uniforms = (over_picture.with("picture", picture.texture()))
            .with("pane_corner", corners[0] - observer.eye)
            .with("pane_across", corners[1] - corners[0])
            .with("pane_up", corners[3] - corners[0]);
        let draw = self.resources.pass(
            &with_camera(ProgramKey::new("passes/image_plane.frag"), &scene.shown_camera()),
            uniforms,
            target,
        )?;
        let scissor = rect_round(corners, &observer).unwrap_or(Rect::all(target.size));
        self.resources.gpu.draw(Draw { blend: Blend::Over, scissor, ..draw });
        self.draw_lines(target, &near)
    }

    /// What the frozen camera sees, while the whole picture has `size`.
    pub fn pane_picture(&self, size: Size) -> Result<Framebuffer> {
        let picture =
            self.resources.gpu.framebuffer(pane_size(self.scene(), size), &[Format::Bytes])?;
        self.display_image(&self.pane, &picture, Rect::all(picture.size), Output::Encoded)?;
        Ok(picture)
    }
}

fn frustum_and_axes(view: &SpaceView) -> Vec<WorldLine> {
    let line = |from, to, color, width| WorldLine { from, to, color, width };
    let edges = (0..4).flat_map(|corner| {
        [[corner, (corner + 1) % 4], [corner + 4, (corner + 1) % 4 + 4], [corner, corner + 4]]
    });
    let has_far_plane = view.planes.far.is_finite() || view.space >= Space::Ndc;
    let edges = edges.filter(|[from, _]| *from < 4 || has_far_plane);
    let eye = view.shown_eye();
    let to_eye = (0..4)
        .filter_map(|corner| Some(line(eye?, view.frustum[corner], [255, 255, 255, 110], 1.0)));
    let axes = (0..3).map(|axis| line(view.axes[0], view.axes[axis + 1], AXIS_COLORS[axis], 2.2));
    edges
        .map(|[from, to]| line(view.frustum[from], view.frustum[to], [255; 4], 1.5))
        .chain(to_eye)
        .chain(axes)
        .collect()
}

/// The part of the framebuffer, whose row 0 is the bottom, that holds some points if all lie ahead.
fn rect_round(points: [Vec3; 4], pinhole: &Pinhole) -> Option<Rect> {
    let (mut low, mut high) = (pinhole.size, [0; 2]);
    for point in points {
        let [x, y] = pinhole.project(point)?;
        for (axis, along) in [x, f64::from(pinhole.size[1]) - y].into_iter().enumerate() {
            low[axis] = low[axis].min((along - 1.0) as u32);
            high[axis] = high[axis].max((along + 2.0) as u32).min(pinhole.size[axis]);
        }
    }
    Some(Rect {
        corner: low.map(|along| along as i32),
        size: [0, 1].map(|axis| high[axis].saturating_sub(low[axis])),
    })
}

/// A pixel's ray, up to the pane and past it. One that hits is drawn brighter than one that misses.
fn ray(camera: &Pinhole, through: Vec3, nearness: f64) -> [WorldLine; 2] {
    let (reach, color) = if nearness > 0.0 {
        (1.0 / nearness, [255, 214, 90, 150])
    } else {
        (f64::MAX, [200, 220, 255, 50])
    };
    let sight = camera.sight_of(through);
    let (start, reach) = (
        through - sight,
        reach.clamp(sight.magnitude(), 1.4 * camera.distance.max(sight.magnitude())),
    );
    let end = start + sight.normalize_to(reach);
    [
        WorldLine {
            from: start,
            to: through,
            color: [color[0], color[1], color[2], 40],
            width: 1.0,
        },
        WorldLine { from: through, to: end, color, width: 1.0 },
    ]
}
