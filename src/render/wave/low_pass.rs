//! Keeps a draft of the water from aliasing. With fewer pixels than cells, one sample a pixel would
//! show short waves as long ones that are not there.

use anyhow::Result;

use super::tank::HeightField;
use crate::core::{Size, distance};
use crate::gpu::{Format, ProgramKey, Uniforms};
use crate::render::resources::GpuResources;
use crate::scene::{Scene, TankMapping};

/// The least share of a picture's width and height that its draft may have. Seen from above, the
/// tank keeps a pixel for each cell.
pub fn least_draft_share(scene: &Scene, size: Size) -> f64 {
    let mapping = TankMapping::new(scene, size);
    if scene.view.shows_cells() && mapping.pinhole.is_none() {
        1.0 / mapping.fit.scale
    } else {
        0.0
    }
}

/// How many cells a pixel spans at the tank's middle, in the direction in which that is more.
fn cells_a_pixel(scene: &Scene, mapping: &TankMapping) -> Option<f64> {
    let dx = scene.wave.dx;
    let [x, y] = scene.wave.size.map(|side| f64::from(side) * dx / 2.0);
    let middle = mapping.to_picture([x, y])?;
    let pixels = [mapping.to_picture([x + dx, y])?, mapping.to_picture([x, y + dx])?]
        .map(|next| distance(middle, next));
    // Edge on, the water covers few pixels however it is filtered.
    Some(1.0 / pixels[0].min(pixels[1]).max(pixels[0].max(pixels[1]) / 2.0))
}

impl HeightField {
    /// The water without the waves that a picture of `size` cannot show.
    pub fn low_passed(&self, resources: &GpuResources, scene: &Scene, size: Size) -> Result<Self> {
        let mapping = TankMapping::new(scene, size);
        // In space, a ratio under 2 could alias only waves that are too short for the grid itself.
        let ratio = match mapping.pinhole {
            Some(_) => cells_a_pixel(scene, &mapping).filter(|&ratio| ratio > 2.0),
            None => Some(1.0 / mapping.fit.scale).filter(|&ratio| ratio > 1.01),
        };
        let Some(ratio) = ratio.filter(|_| !scene.wave.is_string()) else {
            return Ok(self.clone());
        };
        let cells_a_texel = ratio.min(64.0);
        let [columns, rows] =
            scene.wave.size.map(|side| (f64::from(side) / cells_a_texel).round().max(1.0) as u32);
        let mut surface = self.surface.clone();
        for (size, along) in
            [([columns, scene.wave.size[1]], [1.0, 0.0]), ([columns, rows], [0.0, 1.0])]
        {
            let target = resources.gpu.framebuffer(size, &[Format::Float])?;
            let uniforms = (Uniforms::default().with("source", &surface).with("along", along))
                .with("target_size", size.map(f64::from))
                .with("ratio", cells_a_texel);
            resources.run(&ProgramKey::new("passes/wave_low_pass.frag"), uniforms, &target)?;
            surface = target.texture().clone();
        }
        Ok(Self { surface, cells_a_texel, ..*self })
    }
}
