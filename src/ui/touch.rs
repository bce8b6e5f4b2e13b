//! Two fingers on a touch screen. One finger acts as the mouse does.

use egui::{Pos2, TouchId, TouchPhase};

use super::viewport::Viewport;
use crate::app::Command;
use crate::scene::{pan, zoom};

/// The fingers that came down on the picture, with where each is now.
#[derive(Default)]
pub struct Fingers(Vec<(TouchId, Pos2)>);

impl Fingers {
    pub fn are_several(&self) -> bool {
        self.0.len() > 1
    }

    /// The picture follows the point between two fingers, and grows with their distance.
    pub fn follow(
        &mut self,
        id: TouchId,
        phase: TouchPhase,
        pos: Pos2,
        viewport: &Viewport,
    ) -> Option<Command> {
        match phase {
            TouchPhase::Start => self.0.extend(viewport.is_bare(pos).then_some((id, pos))),
            TouchPhase::End | TouchPhase::Cancel => self.0.retain(|(known, _)| *known != id),
            TouchPhase::Move => {
                let moved = self.0.iter().position(|(known, _)| *known == id)?;
                let from = std::mem::replace(&mut self.0[moved].1, pos);
                let (_, other) =
                    *self.0.get(moved ^ 1).filter(|_| moved < 2 && viewport.is_in_space())?;
                let by = (pos - from) * viewport.ctx.pixels_per_point() / 2.0;
                let factor = from.distance(other).max(10.0) / pos.distance(other).max(10.0);
                return Some(viewport.move_camera(|camera| {
                    zoom(&pan(camera, viewport.size, [by.x.into(), by.y.into()]), factor.into())
                }));
            }
        }
        None
    }
}
