//! The lights in a model's file, as lights of the scene.

use std::f64::consts::PI;

use cgmath::{InnerSpace, SquareMatrix};

use super::instance::Instance;
use super::world::Light;
use crate::core::{linear_part, transformed};

impl Instance<'_> {
    /// They move and grow with the object, so that it looks the same at any scale.
    pub fn file_lights(&self) -> Vec<Light> {
        let (object, matrix) = (self.object, self.model_matrix());
        let growth = linear_part(&matrix).determinant().abs().cbrt();
        let lights =
            self.model.filter(|_| object.materials).into_iter().flat_map(|model| &model.lights);
        let lights = lights.map(|light| {
            let (aim, is_point) =
                ((linear_part(&matrix) * light.aim).normalize(), light.position.is_some());
            // One of raywave's lights gives pi times its colour as irradiance.
            let color = light.intensity / PI * if is_point { growth * growth } else { 1.0 };
            Light {
                name: Some(light.name.clone()),
                position: light.position.map(|at| transformed(&matrix, at).into()),
                direction: (!is_point).then(|| (-aim).into()),
                color: color.map(|part| part.min(1e18)).into(),
                falloff: is_point,
                aim: light.cone.map(|_| aim.into()),
                cone: light.cone.unwrap_or_default().map(f64::to_degrees),
                range: light.range.unwrap_or(0.0) * growth,
                hidden: false,
            }
        });
        lights.collect()
    }
}
