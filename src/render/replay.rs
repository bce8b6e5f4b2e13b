//! Collects the values that shaders mark with `RECORD` (see `glsl/lib/record.glsl`).

use anyhow::{Result, ensure};

use super::resources::GpuResources;
use crate::core::Vec3;
use crate::gpu::{Draw, Format, Framebuffer, Program, ProgramKey, Rect, Uniforms};

const ROW: u32 = 32;
const PAGE: [u32; 2] = [ROW, 16];
const MAX_RECORDS: usize = 100_000;
const TOO_MANY: &str = "this pixel is made of too many rays to list; lower trace.bounces";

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
            let Some(name) = (tag as usize)
                .checked_sub(1)
                .and_then(|tag| program.fragment.record_names.get(tag))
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

    pub fn number(&self, name: &str) -> f64 {
        self.triple(name)[0]
    }

    /// The records before the first one called `name`, and a group starting at each such one.
    pub fn split(&self, name: &str) -> (Self, Vec<Self>) {
        let start = self.0.iter().position(|record| record.name == name).unwrap_or(self.0.len());
        let groups = self.0[start..].chunk_by(|_, next| next.name != name);
        (Self(self.0[..start].to_vec()), groups.map(|group| Self(group.to_vec())).collect())
    }
}

pub fn uniforms(uniforms: Uniforms, pixel: [u32; 2], first_record: u32) -> Uniforms {
    uniforms
        .with("replayed_pixel", pixel.map(|along| f64::from(along) + 0.5))
        .with("first_record", first_record as i32)
        .with("records_a_row", ROW as i32)
}

/// Replays one pixel of a shader that runs over the whole canvas, a page of records at a time.
pub fn full_screen(
    resources: &GpuResources,
    key: &ProgramKey,
    shared: &Uniforms,
    pixel: [u32; 2],
) -> Result<Records> {
    let program = resources.programs.get(&ProgramKey { recording: true, ..key.clone() })?;
    let page = Framebuffer::new(&resources.gpu, PAGE, &[Format::Float])?;
    let read_page = |first_record: usize| {
        let (uniforms, all) =
            (uniforms(shared.clone(), pixel, first_record as u32), Rect::all(PAGE));
        let drawn = Draw::new(&program, &uniforms, page.canvas()).run_counted(&[all])?;
        ensure!(
            drawn >= all.area(),
            "this pixel takes too long a loop to replay; lower trace.bounces"
        );
        page.read_floats(all)
    };
    let mut records = Records::default();
    while records.take(&program, &read_page(records.0.len())?)? {
        // Far better to learn that now than after two hundred slow pages.
        if records.0.len() == (PAGE[0] * PAGE[1]) as usize {
            ensure!(read_page(MAX_RECORDS)?[0][3] == 0.0, TOO_MANY);
        }
    }
    Ok(records)
}
