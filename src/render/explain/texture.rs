//! One filtered read of a texture, as `glsl/lib/mipmapping.glsl` made it.

use std::sync::Arc;

use cgmath::InnerSpace;
use serde::Serialize;

use super::lines::{Line, Section, color_line, fixed, numbers_line, section};
use super::records::{Records, Triple};
use crate::core::{Size, Vec3, color, short};
use crate::io::Image;
use crate::render::model_buffers::ModelBuffers;

/// The card lists so many of the heaviest texels.
const LISTED: usize = 4;

#[derive(Clone, Debug, Serialize)]
pub struct TextureLookup {
    pub uv: [f64; 2],
    /// How uv changes from this pixel to the next, across and down.
    pub footprint: [[f64; 2]; 2],
    pub size: Size,
    pub level: f64,
    /// How many places along the footprint are read.
    pub taps: u32,
    pub color: Triple,
    /// The heaviest first. Their weights add up to 1.
    pub texels: Vec<Texel>,
    #[serde(skip)]
    pub image: Arc<Image>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Texel {
    pub level: usize,
    /// The column and row that were asked for, and those that wrapping made of them.
    pub asked: [i32; 2],
    pub at: [u32; 2],
    pub weight: f64,
    pub color: Triple,
}

impl TextureLookup {
    /// The last that the surface made, which is of the object's own texture if it has one.
    pub fn read(records: &Records, models: &ModelBuffers) -> Option<Self> {
        let records = records.split("image_start").1.pop()?;
        let image = models.image_at(records.number("image_start") as usize)?.clone();
        let ([u, v, _], [taps, level, _]) =
            (records.triple("image_uv"), records.triple("image_filter"));
        let steps = *records.vec4s("image_steps").first()?;
        let mut texels: Vec<Texel> = Vec::new();
        for (number, tap) in records.split("image_tap").1.iter().enumerate() {
            // Each tap reads the finer level and then the coarser.
            let ([x, y, of_level], share) =
                (tap.triple("image_tap"), [1.0 - level.fract(), level.fract()][number % 2]);
            for read in tap.vec4s("texel_read") {
                let tent = |place: f64, index: f64| (1.0 - (place - index - 0.5).abs()).max(0.0);
                let weight = share / taps * tent(x, read.x) * tent(y, read.y);
                let (level, asked, at) = (
                    of_level as usize,
                    [read.x as i32, read.y as i32],
                    [read.z as u32, read.w as u32],
                );
                match texels.iter_mut().find(|texel| (texel.level, texel.asked) == (level, asked)) {
                    Some(known) => known.weight += weight,
                    None => {
                        let levels = image.levels.get(level)?.get_pixel_checked(at[0], at[1])?;
                        let color =
                            [0, 1, 2].map(|part| color::decode(f64::from(levels[part]) / 255.0));
                        texels.push(Texel { level, asked, at, weight, color });
                    }
                }
            }
        }
        texels.retain(|texel| texel.weight > 0.0);
        texels.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        Some(Self {
            uv: [u, v],
            footprint: [[steps.x, steps.y], [steps.z, steps.w]],
            size: image.size(),
            level,
            taps: taps as u32,
            color: records.triple("image_color"),
            texels,
            image,
        })
    }

    pub fn sections(&self, lists_all: bool) -> [Section; 2] {
        let [across, down] = self
            .footprint
            .map(|[u, v]| (u * f64::from(self.size[0])).hypot(v * f64::from(self.size[1])));
        let taps = if self.taps > 1 { format!(", {} taps", self.taps) } else { String::new() };
        let plain =
            |label: &str, value: String| Line { label: label.into(), value, ..Line::default() };
        let place = [
            numbers_line("$u, v$", &self.uv, ""),
            plain("footprint", format!("{} × {} texels", short(across), short(down))),
            plain("mipmap level", format!("{:.2}{taps}", self.level)),
        ];
        let (listed, rest) = self.texels.split_at(self.texels.len().min(if lists_all {
            usize::MAX
        } else {
            LISTED
        }));
        let sum = |texels: &[Texel]| {
            texels.iter().map(|texel| Vec3::from(texel.color) * texel.weight).sum::<Vec3>()
        };
        let line = |Texel { level, at: [x, y], weight, color, .. }: &Texel| {
            let level = if self.level > 0.0 { format!(" of {level}") } else { String::new() };
            color_line(&format!("{} × {x},{y}{level}", fixed(*weight)), *color, "")
        };
        let others = (!rest.is_empty())
            .then(|| color_line(&format!("{} more", rest.len()), sum(rest).into(), ""));
        // An edited shader may weigh them otherwise.
        let holds = (sum(&self.texels) - Vec3::from(self.color)).magnitude() < 2e-3;
        let total = color_line(
            "texture",
            self.color,
            if holds { "" } else { "by the shader's own formula" },
        );
        [
            section("The pixel's footprint on the texture", place),
            section(
                "The texels, each with its weight",
                listed.iter().map(line).chain(others).chain([total]),
            ),
        ]
    }
}
