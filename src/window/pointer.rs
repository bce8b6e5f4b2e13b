//! The mouse's gestures. They follow each event, not each frame, so a quick flick is not lost on a
//! slow machine.

use std::f64::consts::PI;

use egui::{Context, CursorIcon, Event, MouseWheelUnit, PointerButton, Pos2};

use super::command::Command;
use super::surface::{Grip, Surface, pixel_at};
use crate::geometry::{orbit, pan, zoom};
use crate::scene::View;

/// A press that moves no farther than this, in points, is a click.
const CLICK_SLACK: f32 = 4.0;

/// What a drag does.
#[derive(Clone, Copy)]
enum Gesture {
    Orbit,
    Pan,
    Stir,
    Hold(Grip),
}

#[derive(Default)]
pub struct Pointer {
    gesture: Option<Gesture>,
    /// The button is down, and letting go now would be a click that inspects.
    clicking: bool,
    /// Where the gesture last took effect.
    last: Pos2,
    hover: Option<Pos2>,
}

impl Pointer {
    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn hover_pixel(&self, ctx: &Context) -> Option<[u32; 2]> {
        self.hover.map(|point| pixel_at(ctx, point).map(|along| along as u32))
    }

    pub fn handle(&mut self, event: &Event, surface: &Surface) -> Vec<Command> {
        let in_water = surface.scene().view == View::Wave;
        let command =
            match *event {
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if surface.is_bare(pos) =>
                {
                    let main = button == PointerButton::Primary && !modifiers.shift;
                    let gesture = match surface.grip_under(pos).filter(|_| main) {
                        Some(grip) => Gesture::Hold(grip),
                        None if in_water && main => Gesture::Stir,
                        None if in_water => Gesture::Hold(Grip::Spot),
                        None if main => Gesture::Orbit,
                        None => Gesture::Pan,
                    };
                    // Running water answers a press at once. Paused or under the inspector, a click inspects.
                    let splashes = matches!(gesture, Gesture::Stir)
                        && !surface.room.desk().paused
                        && !surface.scene().inspect.show;
                    (self.gesture, self.last) = (Some(gesture), pos);
                    self.clicking =
                        !splashes && !matches!(gesture, Gesture::Hold(Grip::Light(_) | Grip::Wipe));
                    splashes.then(|| surface.drop_at(pos, 4.0)).flatten()
                }
                Event::PointerButton { pressed: false, .. } | Event::WindowFocused(false) => {
                    self.gesture = None;
                    std::mem::take(&mut self.clicking).then(|| surface.inspect(self.last)).flatten()
                }
                Event::PointerMoved(pos) => {
                    self.hover = Some(pos);
                    self.clicking &= pos.distance(self.last) <= CLICK_SLACK;
                    return if self.clicking { Vec::new() } else { self.drag_to(pos, surface) };
                }
                Event::PointerGone => {
                    self.hover = None;
                    None
                }
                Event::MouseWheel { unit, delta, .. }
                    if !in_water && self.hover.is_some_and(|pos| surface.is_bare(pos)) =>
                {
                    let notches =
                        f64::from(delta.y) / if unit == MouseWheelUnit::Point { 50.0 } else { 1.0 };
                    Some(surface.move_camera(|camera| {
                        zoom(camera, 0.9f64.powf(notches.clamp(-20.0, 20.0)))
                    }))
                }
                _ => None,
            };
        command.into_iter().collect()
    }

    fn drag_to(&mut self, pos: Pos2, surface: &Surface) -> Vec<Command> {
        let (from, to) = (surface.pixel(self.last), surface.pixel(pos));
        let by = [to[0] - from[0], to[1] - from[1]];
        // The picture's height is half a turn.
        let [yaw, pitch] = by.map(|pixels| pixels / f64::from(surface.size[1]) * PI);
        let command = match self.gesture {
            None => None,
            Some(Gesture::Stir) => return self.wake_to(pos, surface),
            Some(Gesture::Orbit) => Some(surface.move_camera(|camera| orbit(camera, -yaw, pitch))),
            Some(Gesture::Pan) => Some(surface.move_camera(|camera| pan(camera, surface.size, by))),
            Some(Gesture::Hold(grip)) => surface.drag(grip, pos),
        };
        self.last = pos;
        command.into_iter().collect()
    }

    /// Leaves drops at even distances, so the wake does not depend on how often the mouse reports.
    fn wake_to(&mut self, pos: Pos2, surface: &Surface) -> Vec<Command> {
        let (spacing, mut drops) = (surface.wake_spacing(), Vec::new());
        while self.last.distance(pos) >= spacing {
            self.last += (pos - self.last).normalized() * spacing;
            drops.extend(surface.drop_at(self.last, 0.6));
        }
        drops
    }

    /// Draws the lights' handles and picks the cursor.
    pub fn draw(&self, surface: &Surface) {
        let grip = match self.gesture {
            Some(Gesture::Hold(grip)) => Some(grip),
            Some(_) => None,
            None => self
                .hover
                .filter(|&pos| surface.is_bare(pos))
                .and_then(|pos| surface.grip_under(pos)),
        };
        let painter = surface.ctx.layer_painter(egui::LayerId::background());
        for handle in surface.light_handles() {
            let (shown, active) = match grip {
                Some(Grip::Light(held)) if held.light == handle.light && self.is_busy() => {
                    (held.at(surface.pixel(self.last)), true)
                }
                Some(Grip::Light(near)) => (handle, near.light == handle.light),
                _ => (handle, false),
            };
            shown.draw(
                &painter,
                surface.scene(),
                &surface.lens(),
                surface.ctx.pixels_per_point(),
                active,
            );
        }
        match grip {
            Some(Grip::Wipe) => surface.ctx.set_cursor_icon(CursorIcon::ResizeHorizontal),
            Some(_) => surface.ctx.set_cursor_icon(if self.is_busy() {
                CursorIcon::Grabbing
            } else {
                CursorIcon::Grab
            }),
            None => {}
        }
    }
}
