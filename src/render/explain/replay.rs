//! Runs a shader again for one pixel, and collects its records.

use anyhow::{Result, ensure};

use super::records::{MAX_RECORDS, Records, TOO_MANY};
use crate::gpu::{Draw, Format, ProgramKey, Rect, Uniforms};
use crate::render::resources::GpuResources;

pub const ROW: u32 = 32;
const PAGE: [u32; 2] = [ROW, 16];

pub fn replay_uniforms(uniforms: Uniforms, pixel: [u32; 2], first_record: usize) -> Uniforms {
    uniforms
        .with("replayed_pixel", pixel.map(|along| f64::from(along) + 0.5))
        .with("first_record", first_record as i32)
        .with("records_a_row", ROW as i32)
}

/// For a shader that runs over the whole framebuffer. It is read a page of records at a time.
pub async fn replay_pixel(
    resources: &GpuResources,
    key: &ProgramKey,
    shared: &Uniforms,
    pixel: [u32; 2],
) -> Result<Records> {
    let (gpu, program) = (&resources.gpu, resources.programs.get(&key.recording())?);
    let (page, all) = (gpu.framebuffer(PAGE, &[Format::Float])?, Rect::all(PAGE));
    let read_page = async |first_record: usize| {
        // No record is this, so it shows where the shader gave up.
        const UNTOUCHED: [f32; 4] = [1.0, 0.0, 0.0, 0.0];
        gpu.clear(&page, all, Some([1.0, 0.0, 0.0]));
        gpu.draw(Draw::new(&program, replay_uniforms(shared.clone(), pixel, first_record), &page));
        let texels = gpu.read(&page, 0, all).await?;
        ensure!(
            !texels.contains(&UNTOUCHED),
            "this pixel takes too long a loop to replay; lower trace.bounces"
        );
        Ok(texels)
    };
    let mut records = Records::default();
    while records.take(&program, &read_page(records.0.len()).await?)? {
        // Far better to learn that now than after two hundred slow pages.
        if records.0.len() == all.area() as usize {
            ensure!(read_page(MAX_RECORDS).await?[0][3] == 0.0, TOO_MANY);
        }
    }
    Ok(records)
}
