//! The mouse's gestures. They follow each event, not each frame, so a quick flick is not lost on a
//! slow machine.

use std::f64::consts::PI;

use egui::{Context, CursorIcon, Event, MouseWheelUnit, PointerButton, Pos2};

use super::command::Command;
use super::surface::{Grip, Surface, pixel_at};
use crate::geometry::{orbit, pan, zoom};
use crate::overlay::{TankEasel, theme};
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
    /// While the button is down and has not moved: what letting go would do.
    click: Option<Option<Command>>,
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
        let command = match *event {
            Event::PointerButton { pos, button, pressed: true, modifiers }
                if surface.is_bare(pos) =>
            {
                return self.press(
                    pos,
                    button == PointerButton::Primary && !modifiers.shift,
                    surface,
                );
            }
            Event::PointerButton { pressed: false, .. } | Event::WindowFocused(false) => {
                self.gesture = None;
                self.click.take().flatten()
            }
            Event::PointerMoved(pos) => {
                self.hover = Some(pos);
                self.click.take_if(|_| pos.distance(self.last) > CLICK_SLACK);
                return if self.click.is_some() { Vec::new() } else { self.drag_to(pos, surface) };
            }
            Event::PointerGone => {
                self.hover = None;
                None
            }
            Event::MouseWheel { unit, delta, .. }
                if surface.is_in_space() && self.hover.is_some_and(|pos| surface.is_bare(pos)) =>
            {
                let notches =
                    f64::from(delta.y) / if unit == MouseWheelUnit::Point { 50.0 } else { 1.0 };
                Some(
                    surface.move_camera(|camera| {
                        zoom(camera, 0.9f64.powf(notches.clamp(-20.0, 20.0)))
                    }),
                )
            }
            _ => None,
        };
        command.into_iter().collect()
    }

    /// `main` is the first button with no Shift.
    fn press(&mut self, pos: Pos2, main: bool, surface: &Surface) -> Vec<Command> {
        let (scene, room) = (surface.scene(), surface.room);
        let on_water = surface.in_tank(pos).filter(|&at| main && scene.wave.contains(at));
        // Running water is rippled. Paused or under the inspector, a click inspects it.
        let splash = surface
            .drop_at(pos, 4.0)
            .filter(|_| main && !room.desk().paused && !scene.inspect.show);
        let (gesture, now, click) =
            match (room.tool.zip(on_water), surface.grip_under(pos).filter(|_| main)) {
                (Some((tool, at)), _) => {
                    let (edit, which, hold) =
                        tool.place(&room.desk().sheet.document.setups()[0], at);
                    (
                        Gesture::Hold(Grip::Thing(which, hold)),
                        vec![Command::Select(Some(which)), Command::Edit(vec![edit])],
                        None,
                    )
                }
                (_, Some(grip @ Grip::Thing(which, _))) => {
                    (Gesture::Hold(grip), vec![Command::Select(Some(which))], None)
                }
                (_, Some(grip @ (Grip::Light(_) | Grip::Wipe))) => {
                    (Gesture::Hold(grip), Vec::new(), None)
                }
                (_, Some(grip)) => (Gesture::Hold(grip), Vec::new(), surface.inspect(pos)),
                // From above, the pool's water is for touching, and its deck for orbiting by.
                _ if scene.view == View::Pool && splash.is_some() && surface.lens().eye.y > 0.0 => {
                    (Gesture::Stir, splash.into_iter().collect(), None)
                }
                _ if surface.is_in_space() => (
                    if main { Gesture::Orbit } else { Gesture::Pan },
                    Vec::new(),
                    splash.or_else(|| surface.inspect(pos)),
                ),
                _ if !main => (Gesture::Hold(Grip::Spot), Vec::new(), surface.inspect(pos)),
                _ if splash.is_some() => (
                    Gesture::Stir,
                    [Command::Select(None)].into_iter().chain(splash).collect(),
                    None,
                ),
                _ => (Gesture::Stir, Vec::new(), surface.inspect(pos)),
            };
        (self.gesture, self.click, self.last) = (Some(gesture), Some(click), pos);
        now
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
            Some(Gesture::Hold(Grip::Ball(index, offset))) => {
                return surface.drag_ball(index, offset, pos).unwrap_or_default();
            }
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

    /// Draws the handles of the lights and of the selected thing, and picks the cursor.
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
        if let Some(thing) = surface
            .room
            .selected
            .and_then(|which| which.thing(&surface.scene().wave))
            .filter(|_| surface.scene().view == View::Wave)
        {
            let easel = TankEasel { painter: &painter, chart: surface.chart() };
            thing
                .outlines
                .iter()
                .for_each(|outline| easel.line(outline, (2.0, theme::HEADING), false));
            for handle in thing
                .ends
                .into_iter()
                .flatten()
                .chain([thing.position])
                .filter_map(|point| easel.at(point))
            {
                painter.circle_stroke(handle, 8.0, (2.5, theme::HEADING));
            }
        }
        match grip {
            _ if surface.room.tool.is_some() => surface.ctx.set_cursor_icon(CursorIcon::Crosshair),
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
