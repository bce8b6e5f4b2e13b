//! The mouse's gestures. They follow each event, not each frame, so a quick flick is not lost on a
//! slow machine.

use std::f64::consts::PI;

use egui::{Context, CursorIcon, Event, MouseWheelUnit, PointerButton, Pos2};

use super::overlay::TankAnnotator;
use super::theme;
use super::touch::Fingers;
use super::viewport::{DragTarget, Viewport, pixel_at};
use crate::app::Command;
use crate::scene::{View, orbit, pan, zoom};

/// A press that moves no farther than this, in points, is a click.
const CLICK_SLACK: f32 = 4.0;

/// What a drag does.
#[derive(Clone, Copy)]
enum Gesture {
    Orbit,
    Pan,
    AddDrop,
    DragMode(DragTarget),
}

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
                self.gesture = None;
                self.click.take().flatten()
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
        let (scene, app) = (viewport.scene(), viewport.app);
        let on_water = viewport.in_tank(pos).filter(|&at| main && scene.wave.contains(at));
        // Running water is rippled. Paused or under the inspector, a click inspects it.
        let splash = viewport
            .drop_at(pos, 4.0)
            .filter(|_| main && !app.current().paused && !scene.inspect.show);
        let (gesture, now, click) =
            match (app.chrome.tool.zip(on_water), viewport.target_under(pos).filter(|_| main)) {
                (Some((tool, at)), _) => {
                    let (edit, which, hold) =
                        tool.place(&app.current().open_scene.document.sides()[0], at);
                    (
                        Gesture::DragMode(DragTarget::TankItem(which, hold)),
                        vec![Command::Select(Some(which)), Command::Edit(vec![edit])],
                        None,
                    )
                }
                (_, Some(target @ DragTarget::TankItem(which, _))) => {
                    (Gesture::DragMode(target), vec![Command::Select(Some(which))], None)
                }
                (_, Some(target @ (DragTarget::Light(_) | DragTarget::Wipe))) => {
                    (Gesture::DragMode(target), Vec::new(), None)
                }
                (_, Some(target)) => (Gesture::DragMode(target), Vec::new(), viewport.inspect(pos)),
                // From above, the pool's water is for touching, and its deck for orbiting by.
                _ if scene.view == View::Pool
                    && splash.is_some()
                    && viewport.pinhole().eye.y > 0.0 =>
                {
                    (Gesture::AddDrop, splash.into_iter().collect(), None)
                }
                _ if viewport.is_in_space() => (
                    if main { Gesture::Orbit } else { Gesture::Pan },
                    Vec::new(),
                    splash.or_else(|| viewport.inspect(pos)),
                ),
                _ if !main => {
                    (Gesture::DragMode(DragTarget::Spot), Vec::new(), viewport.inspect(pos))
                }
                _ if splash.is_some() => (
                    Gesture::AddDrop,
                    [Command::Select(None)].into_iter().chain(splash).collect(),
                    None,
                ),
                _ => (Gesture::AddDrop, Vec::new(), viewport.inspect(pos)),
            };
        (self.gesture, self.click, self.last) = (Some(gesture), Some(click), pos);
        now
    }

    fn drag_to(&mut self, pos: Pos2, viewport: &Viewport) -> Vec<Command> {
        let (from, to) = (viewport.pixel(self.last), viewport.pixel(pos));
        let by = [to[0] - from[0], to[1] - from[1]];
        // The picture's height is half a turn.
        let [yaw, pitch] = by.map(|pixels| pixels / f64::from(viewport.size[1]) * PI);
        let command = match self.gesture {
            None => None,
            Some(Gesture::AddDrop) => return self.wake_to(pos, viewport),
            Some(Gesture::Orbit) => Some(viewport.move_camera(|camera| orbit(camera, -yaw, pitch))),
            Some(Gesture::Pan) => {
                Some(viewport.move_camera(|camera| pan(camera, viewport.size, by)))
            }
            Some(Gesture::DragMode(DragTarget::Ball(index, offset))) => {
                return viewport.drag_ball(index, offset, pos).unwrap_or_default();
            }
            Some(Gesture::DragMode(target)) => viewport.drag(target, pos),
        };
        self.last = pos;
        command.into_iter().collect()
    }

    /// Leaves drops at even distances, so the wake does not depend on how often the mouse reports.
    fn wake_to(&mut self, pos: Pos2, viewport: &Viewport) -> Vec<Command> {
        let (spacing, mut drops) = (viewport.wake_spacing(), Vec::new());
        while self.last.distance(pos) >= spacing {
            self.last += (pos - self.last).normalized() * spacing;
            drops.extend(viewport.drop_at(self.last, 0.6));
        }
        drops
    }

    /// Draws the handles of the lights and of the selected item, and picks the cursor.
    pub fn draw(&self, viewport: &Viewport) {
        let target = match self.gesture {
            Some(Gesture::DragMode(target)) => Some(target),
            Some(_) => None,
            None => self
                .hover
                .filter(|&pos| viewport.is_bare(pos))
                .and_then(|pos| viewport.target_under(pos)),
        };
        let painter = viewport.ctx.layer_painter(egui::LayerId::background());
        for handle in viewport.light_handles() {
            let (shown, active) = match target {
                Some(DragTarget::Light(held)) if held.light == handle.light && self.is_busy() => {
                    (held.at(viewport.pixel(self.last)), true)
                }
                Some(DragTarget::Light(near)) => (handle, near.light == handle.light),
                _ => (handle, false),
            };
            shown.draw(
                &painter,
                viewport.scene(),
                &viewport.pinhole(),
                viewport.ctx.pixels_per_point(),
                active,
            );
        }
        if let Some(item) = viewport
            .app
            .chrome
            .selected
            .and_then(|which| which.item(&viewport.scene().wave))
            .filter(|_| viewport.scene().view.shows_cells())
        {
            let annotator = TankAnnotator { painter: &painter, mapping: viewport.mapping() };
            item.outlines
                .iter()
                .for_each(|outline| annotator.line(outline, (2.0, theme::HEADING), false));
            for handle in item
                .ends
                .into_iter()
                .flatten()
                .chain([item.position])
                .filter_map(|point| annotator.at(point))
            {
                painter.circle_stroke(handle, 8.0, (2.5, theme::HEADING));
            }
        }
        match target {
            _ if viewport.app.chrome.tool.is_some() => {
                viewport.ctx.set_cursor_icon(CursorIcon::Crosshair)
            }
            Some(DragTarget::Wipe) => viewport.ctx.set_cursor_icon(CursorIcon::ResizeHorizontal),
            Some(_) => viewport.ctx.set_cursor_icon(if self.is_busy() {
                CursorIcon::Grabbing
            } else {
                CursorIcon::Grab
            }),
            None => {}
        }
    }
}
