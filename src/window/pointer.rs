//! The mouse over the picture. It follows each event, not each frame, so a quick flick is not lost
//! on a slow machine.

use egui::{Context, CursorIcon, Event, MouseWheelUnit, PointerButton, Pos2};

use super::command::Command;
use super::lights::{self, Handle};
use crate::geometry::{self, Fit, Lens, Size};
use crate::scene::{Camera, Document, Drop, Edit, Profile, Scene, View};

/// A press that moves no farther than this, in points, is a click.
const CLICK_SLACK: f32 = 4.0;

#[derive(Clone, Copy)]
enum Gesture {
    /// Not yet known to be a click or a drag.
    Pressed,
    Orbit,
    Pan,
    Light(Handle),
    Stir,
}

#[derive(Default)]
pub struct Pointer {
    gesture: Option<Gesture>,
    /// Where the gesture last took effect.
    last: Pos2,
    hover: Option<Pos2>,
}

/// The picture as the pointer meets it.
pub struct Surface<'a> {
    pub ctx: &'a Context,
    pub document: &'a Document,
    pub size: Size,
    /// Whether lights have handles; they go with the panel.
    pub handles: bool,
}

impl Surface<'_> {
    fn scene(&self) -> &Scene {
        self.document.scene()
    }

    /// From egui's points to the picture's pixels.
    fn pixel(&self, point: Pos2) -> [f64; 2] {
        [point.x, point.y].map(|along| f64::from(along * self.ctx.pixels_per_point()))
    }

    fn camera(&self) -> Camera {
        self.scene().camera.clone()
    }

    fn lens(&self) -> Lens {
        Lens::new(&self.camera(), self.size)
    }

    fn moved(&self, camera: Camera) -> Command {
        Command::Edit(vec![
            Edit::new("camera.eye", camera.eye.to_vec()),
            Edit::new("camera.target", camera.target.to_vec()),
        ])
    }

    fn is_bare(&self, point: Pos2) -> bool {
        self.ctx.layer_id_at(point).is_none_or(|layer| layer.order == egui::Order::Background)
            && !self.ctx.any_popup_open()
    }

    fn light_handles(&self) -> Vec<Handle> {
        if self.handles && self.scene().view != View::Wave {
            lights::handles(self.scene(), &self.lens())
        } else {
            Vec::new()
        }
    }

    fn light_under(&self, point: Pos2) -> Option<Handle> {
        self.light_handles()
            .into_iter()
            .find(|handle| handle.is_under(point, self.ctx.pixels_per_point()))
    }

    /// A drop under `point`, sized to the tank and its colour map so that it shows in any units.
    fn drop_at(&self, point: Pos2, profile: Profile, radius: f64, height: f64) -> Option<Command> {
        let wave = &self.scene().wave;
        let fit = Fit::new(wave.size, self.size);
        fit.cell_at(self.pixel(point))?;
        Some(Command::Stir(Drop {
            name: None,
            position: fit.to_grid(self.pixel(point)).map(|along| (along - 0.5) * wave.dx),
            radius: radius * self.finger() * wave.dx,
            height: height * wave.color_range(&self.document.setups()[0].arrays),
            profile,
        }))
    }

    /// The radius of a touch, in cells: enough of them for the grid to carry it cleanly.
    fn finger(&self) -> f64 {
        let [columns, rows] = self.scene().wave.size;
        (f64::from(columns.max(rows)) / 64.0).max(6.0)
    }
}

impl Pointer {
    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn handle(&mut self, event: &Event, surface: &Surface) -> Vec<Command> {
        match *event {
            Event::PointerButton { pos, button, pressed: true, modifiers }
                if surface.is_bare(pos) =>
            {
                self.last = pos;
                let in_water = surface.scene().view == View::Wave;
                self.gesture = Some(match surface.light_under(pos) {
                    _ if in_water => Gesture::Stir,
                    _ if button != PointerButton::Primary || modifiers.shift => Gesture::Pan,
                    Some(handle) => Gesture::Light(handle),
                    None => Gesture::Pressed,
                });
                return surface
                    .drop_at(pos, Profile::Rings, 3.5, 4.0)
                    .filter(|_| in_water)
                    .into_iter()
                    .collect();
            }
            Event::PointerButton { pressed: false, .. } | Event::WindowFocused(false) => {
                self.gesture = None
            }
            Event::PointerMoved(pos) => {
                self.hover = Some(pos);
                return self.drag_to(pos, surface);
            }
            Event::PointerGone => self.hover = None,
            Event::MouseWheel { unit, delta, .. }
                if surface.scene().view != View::Wave
                    && self.hover.is_some_and(|pos| surface.is_bare(pos)) =>
            {
                let notches =
                    f64::from(delta.y) / if unit == MouseWheelUnit::Point { 50.0 } else { 1.0 };
                return vec![surface.moved(geometry::zoom(
                    &surface.camera(),
                    0.9f64.powf(notches.clamp(-20.0, 20.0)),
                ))];
            }
            _ => {}
        }
        Vec::new()
    }

    fn drag_to(&mut self, pos: Pos2, surface: &Surface) -> Vec<Command> {
        if matches!(self.gesture, Some(Gesture::Pressed)) && pos.distance(self.last) > CLICK_SLACK {
            self.gesture = Some(Gesture::Orbit);
        }
        let (from, to) = (surface.pixel(self.last), surface.pixel(pos));
        let by = [to[0] - from[0], to[1] - from[1]];
        let command = match self.gesture {
            None | Some(Gesture::Pressed) => return Vec::new(),
            Some(Gesture::Stir) => return self.wake_to(pos, surface),
            Some(Gesture::Orbit) => {
                // The picture's height is half a turn.
                let [yaw, pitch] =
                    by.map(|pixels| pixels / f64::from(surface.size[1]) * std::f64::consts::PI);
                Some(surface.moved(geometry::orbit(&surface.camera(), -yaw, pitch)))
            }
            Some(Gesture::Pan) => {
                Some(surface.moved(geometry::pan(&surface.camera(), surface.size, by)))
            }
            Some(Gesture::Light(handle)) => handle
                .moved_to(surface.scene(), &surface.lens(), to)
                .map(|edit| Command::Edit(vec![edit])),
        };
        self.last = pos;
        command.into_iter().collect()
    }

    /// Leaves drops at even distances, so the wake does not depend on how often the mouse reports.
    fn wake_to(&mut self, pos: Pos2, surface: &Surface) -> Vec<Command> {
        let cell = Fit::new(surface.scene().wave.size, surface.size).scale as f32
            / surface.ctx.pixels_per_point();
        let spacing = (0.5 * surface.finger() as f32 * cell).max(1.0);
        let mut drops = Vec::new();
        while self.last.distance(pos) >= spacing {
            self.last += (pos - self.last).normalized() * spacing;
            drops.extend(surface.drop_at(self.last, Profile::Rings, 3.0, 1.2));
        }
        drops
    }

    /// Draws the lights' handles and picks the cursor.
    pub fn draw(&self, surface: &Surface) {
        let active = match self.gesture {
            Some(Gesture::Light(handle)) => Some(handle.light),
            Some(_) => None,
            None => self
                .hover
                .filter(|&pos| surface.is_bare(pos))
                .and_then(|pos| surface.light_under(pos))
                .map(|handle| handle.light),
        };
        let painter = surface.ctx.layer_painter(egui::LayerId::background());
        for handle in surface.light_handles() {
            let shown = match self.gesture {
                Some(Gesture::Light(held)) if held.light == handle.light => {
                    held.at(surface.pixel(self.last))
                }
                _ => handle,
            };
            shown.draw(
                &painter,
                surface.scene(),
                &surface.lens(),
                surface.ctx.pixels_per_point(),
                active == Some(handle.light),
            );
        }
        if active.is_some() {
            surface.ctx.set_cursor_icon(if self.is_busy() {
                CursorIcon::Grabbing
            } else {
                CursorIcon::Grab
            });
        }
    }
}
