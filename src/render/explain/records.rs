//! The values that shaders mark with `RECORD` (see `glsl/engine/record.glsl`).

use anyhow::{Context, Result, ensure};

use cgmath::Vector4;

use crate::core::Vec3;
use crate::gpu::Program;

pub const MAX_RECORDS: usize = 100_000;
pub const TOO_MANY: &str = "this pixel is made of too many rays to list; lower trace.bounces";

/// A marked value. One number is held three times over.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub name: String,
    pub value: Vec3,
}

/// Records in the order the shader made them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Records(pub Vec<Record>);

impl Records {
    /// Appends the records in `texels`, and says whether there may be more.
    pub(crate) fn take(&mut self, program: &Program, texels: &[[f32; 4]]) -> Result<bool> {
        ensure!(self.0.len() < MAX_RECORDS, TOO_MANY);
        for &[x, y, z, tag] in texels {
            let Some(name) =
                (tag as usize).checked_sub(1).and_then(|tag| program.record_names().nth(tag))
            else {
                return Ok(false);
            };
            self.0.push(Record {
                name: name.clone(),
                value: Vec3::new(x.into(), y.into(), z.into()),
            });
        }
        Ok(true)
    }

    pub fn first(&self, name: &str) -> Option<Vec3> {
        self.0.iter().find(|record| record.name == name).map(|record| record.value)
    }

    /// The first value called `name`, or zeros if an edited shader no longer marks one.
    pub fn triple(&self, name: &str) -> [f64; 3] {
        self.first(name).map_or([0.0; 3], Into::into)
    }

    /// What the shader wrote for the pixel.
    pub fn pixel(&self) -> Result<Vec3> {
        self.first("pixel")
            .context("the shader kept no records; it must end with `result = OUTPUT(...)`")
    }

    pub fn number(&self, name: &str) -> f64 {
        self.triple(name)[0]
    }

    /// Every `vec4` called `name`, or every column of a `mat4`. Each takes two records.
    pub fn vec4s(&self, name: &str) -> Vec<Vector4<f64>> {
        let parts = Vec::from_iter(
            self.0.iter().filter(|record| record.name == name).map(|record| record.value),
        );
        parts.as_chunks().0.iter().map(|[xyz, w]| xyz.extend(w.x)).collect()
    }

    /// The records before the first one called `name`, and a group starting at each such one.
    pub fn split(&self, name: &str) -> (Self, Vec<Self>) {
        let start = self.0.iter().position(|record| record.name == name).unwrap_or(self.0.len());
        let groups = self.0[start..].chunk_by(|_, next| next.name != name);
        (Self(self.0[..start].to_vec()), groups.map(|group| Self(group.to_vec())).collect())
    }
}

/// A point, a direction or a linear colour.
pub type Triple = [f64; 3];
