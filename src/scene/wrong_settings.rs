//! The deliberate mistakes that are a wrong setting, and not a wrong formula.

use cgmath::{InnerSpace, Vector3};

use super::edges::Edges;
use super::mistakes::Mistake;
use super::rendering::{Encoding, Shading};
use super::settings::Scene;
use super::typed_key::Key;
use super::view::View;
use super::wave::Profile;
use super::world::Place;
use crate::scene::key;

impl Scene {
    pub(crate) fn make_wrong_settings(&mut self) {
        if self.mistakes.too_bright {
            self.objects.iter_mut().for_each(|object| object.diffuse = 1.0);
        }
        if self.mistakes.vertices_only && self.phong.shading == Shading::Pixel {
            self.phong.shading = Shading::Gouraud;
        }
        if self.mistakes.no_gamma {
            self.display.encoding = Encoding::Linear;
        }
        if self.mistakes.light_behind && self.view == View::Trace {
            let target = Vector3::from(self.camera.target);
            let depth = (target - Vector3::from(self.camera.eye)).normalize();
            let flip = |v: Vector3<f64>| v - 2.0 * v.dot(depth) * depth;
            for light in &mut self.lights {
                light.set_place(match light.place() {
                    Place::At(at) => Place::At((target + flip(Vector3::from(at) - target)).into()),
                    Place::Towards(direction) => Place::Towards(flip(direction.into()).into()),
                });
            }
        }
        if self.mistakes.hard_rim {
            self.wave.drops.iter_mut().for_each(|drop| drop.profile = Profile::Disc);
        }
        if self.mistakes.wrapped_edges {
            self.wave.edges = Edges::Periodic.into();
        }
    }
}

impl Mistake {
    pub fn switch(&self) -> Key<bool> {
        key!(mistakes).child(self.key)
    }
}
