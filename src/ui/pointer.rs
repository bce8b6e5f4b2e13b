//! The mouse's gestures. They follow each event, not each frame, so a quick flick is not lost on a
//! slow machine.

use std::f64::consts::PI;

use egui::{Color32, Context, CursorIcon, Event, MouseWheelUnit, PointerButton, Pos2};

use super::gizmo::Gizmo;
use super::press::{Gesture, Press};
use super::selection_marks;
use super::touch::Fingers;
use super::viewport::{DragTarget, Viewport, pixel_at};
use crate::app::{Command, Tool};
use crate::scene::{ItemId, ItemKind, orbit, pan, zoom};

/// A press that moves no farther than this, in points, is a click.
const CLICK_SLACK: f32 = 4.0;

#[derive(Default)]
pub struct Pointer {
    gesture: Option<Gesture>,
    /// While the button is down and has not moved: what letting go would do.
    click: Option<Option<Command>>,
    /// Where the gesture last took effect.
    last: Pos2,
    hover: Option<Pos2>,
    fingers: Fingers,
}

impl Pointer {
    pub fn is_busy(&self) -> bool {
        self.gesture.is_some() || self.fingers.are_several()
    }

    pub fn hover_pixel(&self, ctx: &Context) -> Option<[u32; 2]> {
        self.hover.map(|point| pixel_at(ctx, point).map(|along| along as u32))
    }

    pub fn handle(&mut self, event: &Event, viewport: &Viewport) -> Vec<Command> {
        let command = match *event {
            Event::Touch { id, phase, pos, .. } => {
                let command = self.fingers.follow(id, phase, pos, viewport);
                if self.fingers.are_several() {
                    (self.gesture, self.click) = (None, None);
                }
                command
            }
            Event::PointerButton { pos, button, pressed: true, modifiers }
                if viewport.is_bare(pos) =>
            {
                return self.press(
                    pos,
                    button == PointerButton::Primary && !modifiers.shift,
                    viewport,
                );
            }
            Event::PointerButton { pressed: false, .. } | Event::WindowFocused(false) => {
                let click = self.click.take().flatten();
                match self.gesture.take() {
                    Some(Gesture::Drag(DragTarget::StringEnd(end))) => {
                        Some(Command::HoldEnd(end, 0.0))
                    }
                    _ => click,
                }
            }
            Event::PointerMoved(pos) => {
                self.hover = Some(pos);
                self.click.take_if(|_| pos.distance(self.last) > CLICK_SLACK);
                return if self.click.is_some() { Vec::new() } else { self.drag_to(pos, viewport) };
            }
            Event::PointerGone => {
                self.hover = None;
                None
            }
            Event::MouseWheel { unit, delta, .. }
                if viewport.is_in_space()
                    && self.hover.is_some_and(|pos| viewport.is_bare(pos)) =>
            {
                let notches =
                    f64::from(delta.y) / if unit == MouseWheelUnit::Point { 50.0 } else { 1.0 };
                Some(
                    viewport.move_camera(|camera| {
                        zoom(camera, 0.9f64.powf(notches.clamp(-20.0, 20.0)))
                    }),
                )
            }
            _ => None,
        };
        command.into_iter().collect()
    }

    /// `main` is the first button with no Shift.
    fn press(&mut self, pos: Pos2, main: bool, viewport: &Viewport) -> Vec<Command> {
        let Press { gesture, now, click } =
            if main { Press::main(pos, viewport) } else { Press::other(pos, viewport) };
        (self.gesture, self.click, self.last) = (Some(gesture), Some(click), pos);
        now
    }

    fn drag_to(&mut self, pos: Pos2, viewport: &Viewport) -> Vec<Command> {
        let (from, to) = (viewport.pixel(self.last), viewport.pixel(pos));
        let by = [to[0] - from[0], to[1] - from[1]];
        // The picture's height is half a turn.
        let [yaw, pitch] = by.map(|pixels| pixels / f64::from(viewport.size[1]) * PI);
        let command = match &self.gesture {
            None => None,
            Some(Gesture::AddDrop) => return self.wake_to(pos, viewport),
            Some(Gesture::Orbit) => Some(viewport.move_camera(|camera| orbit(camera, -yaw, pitch))),
            Some(Gesture::Pan) => {
                Some(viewport.move_camera(|camera| pan(camera, viewport.size, by)))
            }
            Some(Gesture::Drag(DragTarget::Ball(index, offset))) => {
                return viewport.drag_ball(*index, *offset, pos).unwrap_or_default();
            }
            Some(Gesture::Drag(target)) => viewport.drag(*target, pos),
            Some(Gesture::Transform(transform, grip, start)) => {
                let snaps = !viewport.app.chrome.is_free_hand;
                let edits = transform.edits(viewport.world(), *grip, [*start, to], snaps);
                edits.filter(|_| viewport.app.selected() == Some(transform.item)).map(Command::Edit)
            }
        };
        self.last = pos;
        command.into_iter().collect()
    }

    /// Leaves drops at even distances, so the wake does not depend on how often the mouse reports.
    fn wake_to(&mut self, pos: Pos2, viewport: &Viewport) -> Vec<Command> {
        let (spacing, mut drops) = (viewport.wake_spacing(), Vec::new());
        while self.last.distance(pos) >= spacing {
            self.last += (pos - self.last).normalized() * spacing;
            drops.extend(
                viewport.drop_at(self.last, 0.6).filter(|_| !viewport.scene().wave.is_string()),
            );
        }
        drops
    }

    /// Draws the handles of the lights and of the selected item, and picks the cursor.
    pub fn draw(&self, viewport: &Viewport) {
        let (app, ctx, gizmo) = (viewport.app, viewport.ctx, Gizmo::of(viewport));
        let hover = self.hover.filter(|&pos| viewport.is_bare(pos));
        let (grip, target) = match (&self.gesture, hover) {
            (Some(Gesture::Transform(_, grip, _)), _) => (Some(*grip), None),
            (Some(Gesture::Drag(target)), _) => (None, Some(*target)),
            (None, Some(pos)) => {
                (gizmo.as_ref().and_then(|gizmo| gizmo.grip_under(pos)), viewport.target_under(pos))
            }
            _ => (None, None),
        };
        let painter = ctx.layer_painter(egui::LayerId::background());
        for handle in viewport.light_handles() {
            let is_selected =
                app.selected() == Some(ItemId { kind: ItemKind::Light, index: handle.light });
            let (shown, active) = match target {
                Some(DragTarget::Light(held)) if held.light == handle.light && self.is_busy() => {
                    (held.at(viewport.pixel(self.last)), true)
                }
                Some(DragTarget::Light(near)) => (handle, near.light == handle.light),
                _ => (handle, is_selected),
            };
            shown.draw(
                &painter,
                viewport.scene(),
                &viewport.pinhole(),
                ctx.pixels_per_point(),
                active,
            );
        }
        app.selected().into_iter().for_each(|item| selection_marks::draw(&painter, viewport, item));
        for at in
            viewport.vertex_handles().iter().filter_map(|handle| viewport.point_of(handle.place))
        {
            painter.circle(at, 6.0, Color32::WHITE, (2.0, Color32::BLACK));
        }
        gizmo.iter().for_each(|gizmo| gizmo.draw(&painter, grip));
        if let (Some(DragTarget::TankItem(item, _)), None, Some(pos)) =
            (target, &self.gesture, hover)
        {
            selection_marks::name(viewport, item, pos);
        }
        let cursor = match (target, app.tool()) {
            (Some(DragTarget::Wipe), _) => CursorIcon::ResizeHorizontal,
            (Some(DragTarget::StringEnd(_)), _) => CursorIcon::ResizeVertical,
            _ if target.is_some() || grip.is_some() => {
                if self.is_busy() {
                    CursorIcon::Grabbing
                } else {
                    CursorIcon::Grab
                }
            }
            (_, Tool::Inspect | Tool::Place(_)) => CursorIcon::Crosshair,
            (_, Tool::Touch) => CursorIcon::PointingHand,
            _ => CursorIcon::Default,
        };
        hover.inspect(|_| ctx.set_cursor_icon(cursor));
    }
}
