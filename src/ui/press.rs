//! What a press on the picture starts, by the tool in hand and by what lies under it.

use egui::Pos2;

use super::gizmo::{Gizmo, transform_of};
use super::viewport::{DragTarget, Viewport};
use crate::app::{Command, Grip, Tool, Transform};
use crate::scene::{ItemId, ItemKind, Shape, View};

/// What a drag does.
pub enum Gesture {
    Orbit,
    Pan,
    AddDrop,
    Drag(DragTarget),
    /// From the pixel where it began.
    Transform(Box<Transform>, Grip, [f64; 2]),
}

pub struct Press {
    pub gesture: Gesture,
    /// What happens at once.
    pub now: Vec<Command>,
    /// What letting go does, if the pointer has not moved.
    pub click: Option<Command>,
}

impl Press {
    fn new(gesture: Gesture, click: Option<Command>) -> Self {
        Self { gesture, now: Vec::new(), click }
    }

    fn selecting(item: ItemId, gesture: Gesture) -> Self {
        Self { gesture, now: vec![Command::Select(Some(item))], click: None }
    }

    /// With Shift or another button, a click inspects whatever the tool.
    pub fn other(pos: Pos2, viewport: &Viewport) -> Self {
        Self::new(
            if viewport.is_in_space() { Gesture::Pan } else { Gesture::Drag(DragTarget::Spot) },
            viewport.inspect(pos),
        )
    }

    pub fn main(pos: Pos2, viewport: &Viewport) -> Self {
        let (scene, tool) = (viewport.scene(), viewport.app.tool());
        if let (Tool::Place(tool), Some(at)) =
            (tool, viewport.in_tank(pos).filter(|&at| scene.wave.contains(at)))
        {
            let (edit, item, mode) = tool.place(viewport.world(), at);
            let now = vec![Command::Select(Some(item)), Command::Edit(vec![edit])];
            return Self {
                gesture: Gesture::Drag(DragTarget::TankItem(item, mode)),
                now,
                click: None,
            };
        }
        if let Some((grip, gizmo)) =
            Gizmo::of(viewport).and_then(|gizmo| Some((gizmo.grip_under(pos)?, gizmo)))
        {
            return Self::new(
                Gesture::Transform(gizmo.transform.into(), grip, viewport.pixel(pos)),
                None,
            );
        }
        match viewport.target_under(pos) {
            Some(target @ DragTarget::TankItem(item, _)) => {
                Self::selecting(item, Gesture::Drag(target))
            }
            Some(target @ DragTarget::Light(handle)) if scene.view != View::Pool => {
                let item = ItemId { kind: ItemKind::Light, index: handle.light };
                match tool.transforms() {
                    true => Self::selecting(item, Gesture::Drag(target)),
                    false => Self::new(Gesture::Drag(target), Some(Command::Select(Some(item)))),
                }
            }
            Some(target @ (DragTarget::Light(_) | DragTarget::Vertex(_) | DragTarget::Wipe)) => {
                Self::new(Gesture::Drag(target), None)
            }
            Some(target) => Self::new(Gesture::Drag(target), viewport.inspect(pos)),
            None if tool.transforms() => Self::on_object(pos, viewport),
            None if tool == Tool::Touch => Self::on_water(pos, viewport),
            None if viewport.is_in_space() => Self::new(Gesture::Orbit, viewport.inspect(pos)),
            None => Self::other(pos, viewport),
        }
    }

    fn on_object(pos: Pos2, viewport: &Viewport) -> Self {
        let item = viewport.object_under(pos);
        // A floor fills half the picture, and is what one orbits by.
        let held = item.filter(|item| viewport.scene().objects[item.index].shape != Shape::Plane);
        let Some(transform) = held.and_then(|item| transform_of(viewport, item)) else {
            return Self::new(Gesture::Orbit, Some(Command::Select(item)));
        };
        let grip = match viewport.app.tool() {
            Tool::Turn => Grip::About(1),
            Tool::Scale => Grip::Resize,
            _ => Grip::Body,
        };
        Self::selecting(
            transform.item,
            Gesture::Transform(transform.into(), grip, viewport.pixel(pos)),
        )
    }

    fn on_water(pos: Pos2, viewport: &Viewport) -> Self {
        let (scene, app) = (viewport.scene(), viewport.app);
        // Running water is rippled. Paused or under the inspector, a click inspects it.
        let splash =
            viewport.drop_at(pos, 4.0).filter(|_| !app.current().paused && !scene.inspect.show);
        // From above, the pool's water is for touching, and its deck for orbiting by.
        let is_from_above = scene.view == View::Pool && viewport.pinhole().eye.y > 0.0;
        match splash {
            // A click that only puts the selection down must not spoil an experiment.
            Some(_) if app.selected().is_some() && !viewport.is_in_space() => {
                Self::new(Gesture::AddDrop, Some(Command::Select(None)))
            }
            Some(splash) if is_from_above || !viewport.is_in_space() => {
                Self { gesture: Gesture::AddDrop, now: vec![splash], click: None }
            }
            _ if viewport.is_in_space() => {
                Self::new(Gesture::Orbit, splash.or_else(|| viewport.inspect(pos)))
            }
            _ => Self::new(Gesture::AddDrop, viewport.inspect(pos)),
        }
    }
}
