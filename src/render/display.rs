//! The display pass: from the sides' linear films to one finished picture.

use anyhow::Result;
use cgmath::InnerSpace;

use super::bvh_boxes;
use super::film::{Film, FilmKey};
use super::progressive::ProgressiveImage;
use super::scene_renderer::SceneRenderer;
use crate::core::{Fit, Size};
use crate::gpu::{Draw, Format, Framebuffer, ProgramKey, Rect, Uniforms};
use crate::scene::{Channel, ColorMap, CompareMode, Encoding, ResolvedScene, ToneMap, View};

const ANTIALIAS: &str = "passes/antialias.frag";

/// What a displayed picture holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    /// Levels for a screen or a PNG.
    Encoded,
    /// The film's own numbers, for an NPY file.
    Linear,
}

impl SceneRenderer {
    /// Draws the picture as far as it has got. On `target`, row 0 is the bottom.
    pub async fn display(&self, target: &Framebuffer, output: Output) -> Result<()> {
        let scene = self.scene();
        self.display_sides(target, output)?;
        if output == Output::Encoded && scene.is_seen_from_outside() {
            self.display_outside(target).await?;
        }
        if let Some(level) = scene.show.bvh_level
            && output == Output::Encoded
            && !scene.view.shows_cells()
            && scene.shown_space().is_none()
        {
            self.draw_lines(target, &bvh_boxes::lines(&self.sides[0].resolved, level as usize))?;
        }
        Ok(())
    }

    /// The size that a picture for a window of `size` must have. A draft with nothing drawn over it can keep
    /// its own, as the window enlarges it anyway.
    pub fn display_size(&self, size: Size) -> Size {
        let (scene, image) = (self.scene(), &self.sides[0].image);
        let is_bare = self.sides.len() == 1
            && !(scene.is_seen_from_outside() || scene.inspect.show || scene.inspect.magnifier)
            && scene.show.bvh_level.is_none()
            && image.key().is_some_and(|key| key.input.size == size);
        image.shown().filter(|_| is_bare).map_or(size, Film::size)
    }

    /// Compiles what only a draft uses, so that the first drag need not wait for it.
    pub fn prepare_for_drafts(&self) -> Result<()> {
        let gpu = &self.resources.gpu;
        let pixel = || gpu.framebuffer([1, 1], &[gpu.picture_format()]);
        self.resources.filter(ANTIALIAS, pixel()?.texture(), &pixel()?).map(|draw| gpu.draw(draw))
    }

    fn display_sides(&self, target: &Framebuffer, output: Output) -> Result<()> {
        let (compare, all, [width, height]) =
            (&self.scene().compare, Rect::all(target.size), target.size);
        match (compare.mode, &self.sides[..]) {
            (CompareMode::Wipe, [a, b]) => {
                let split = compare.first_column_of_b(width);
                self.display_image(&a.image, target, Rect::all([split, height]), output)?;
                self.display_image(
                    &b.image,
                    target,
                    Rect { corner: [split as i32, 0], size: [width - split, height] },
                    output,
                )
            }
            (CompareMode::Difference, [a, b]) => {
                let mut uniforms = Uniforms::default().with("gain", compare.gain);
                for (name, side) in [("side_a", a), ("side_b", b)] {
                    let alone = self.resources.gpu.framebuffer(target.size, &[Format::Float])?;
                    self.display_image(&side.image, &alone, all, output)?;
                    uniforms = uniforms.with(name, alone.texture());
                }
                self.resources.run(&ProgramKey::new("passes/difference.frag"), uniforms, target)
            }
            (_, sides) => self.display_image(&sides[0].image, target, all, output),
        }
    }

    pub(super) fn display_image(
        &self,
        image: &ProgressiveImage,
        target: &Framebuffer,
        scissor: Rect,
        output: Output,
    ) -> Result<()> {
        let gpu = &self.resources.gpu;
        let (Some(film), Some(FilmKey { input: wanted, .. })) = (image.shown(), image.key()) else {
            gpu.clear(target, scissor, Some([0.0; 3]));
            return Ok(());
        };
        let fit = Fit::new(wanted.size, target.size);
        if film.size() == wanted.size {
            gpu.draw(Draw { scissor, ..self.encode(film, fit, target, output)? });
            return Ok(());
        }

        // A draft is encoded and antialiased at its own small size, and then enlarged, which is much less work.
        let [encoded, small] = image.scratch(gpu, film.size())?;
        let is_enlarged = target.size != film.size();
        let small = if is_enlarged { &small } else { target };
        let encode = |target| self.encode(film, Fit::new(small.size, small.size), target, output);
        if wanted.resolved.scene.view.shows_cells() {
            gpu.draw(encode(small)?);
        } else {
            gpu.draw(encode(&encoded)?);
            gpu.draw(self.resources.filter(ANTIALIAS, encoded.texture(), small)?);
        }
        if !is_enlarged {
            return Ok(());
        }
        let viewport = Rect {
            corner: fit.corner.map(|along| along.round() as i32),
            size: fit.grid.map(|side| (f64::from(side) * fit.scale).round() as u32),
        };
        if viewport != Rect::all(target.size) {
            gpu.clear(target, scissor, Some([0.0; 3]));
        }
        gpu.draw(Draw { viewport, scissor, ..self.resources.stretch(small.texture(), target)? });
        Ok(())
    }

    /// Exposure, tone mapping and sRGB, for a film that lies on `target` as `fit` says.
    fn encode(&self, film: &Film, fit: Fit, target: &Framebuffer, output: Output) -> Result<Draw> {
        let resolved = &film.key.input.resolved;
        let scene = &resolved.scene;
        // The tank's colours come from a colour map, and are not light.
        let is_mapped = scene.view.shows_cells();
        let is_light = !is_mapped && scene.show.channel == Channel::Color;
        let mistakes = Vec::from_iter(scene.mistakes_made().iter().map(|mistake| mistake.key));
        let key = ProgramKey { mistakes, ..ProgramKey::new("passes/display.frag") }
            .define("CHANNEL", scene.show.channel as i32)
            .define("SRGB", scene.display.encoding == Encoding::Srgb || is_mapped)
            .define(
                "TONE_MAP",
                if is_light { scene.display.tone_map } else { ToneMap::None } as i32,
            )
            .define("LINEAR", output == Output::Linear)
            .define("FITS", film.size() == target.size);
        let mut uniforms = Uniforms::default()
            .with("film", film.texture())
            .with("exposure", if is_light { scene.display.exposure.exp2() } else { 1.0 })
            .with("film_corner", fit.corner)
            .with("film_scale", fit.scale)
            .with("target_height", f64::from(target.size[1]));
        if let Some((map, range)) = channel_scale(resolved) {
            uniforms = uniforms
                .with("color_map", &self.resources.color_map(map)?)
                .with("channel_range", range);
        }
        self.resources.pass(&key, uniforms, target)
    }
}

/// For a channel that is shown through a colour map: the map, and the values at its two ends.
pub fn channel_scale(resolved: &ResolvedScene) -> Option<(ColorMap, [f64; 2])> {
    let scene = &resolved.scene;
    match scene.show.channel {
        Channel::Depth => {
            let pinhole = scene.camera.pinhole([1, 1]);
            let spans = resolved.instances().filter_map(|instance| {
                let (distance, radius) =
                    ((instance.centre() - pinhole.eye).magnitude(), instance.radius()?);
                Some([(distance - radius).max(0.0), distance + radius])
            });
            let near_to_far = spans.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
            Some((ColorMap::Viridis, near_to_far.unwrap_or([0.0, 2.0 * pinhole.distance])))
        }
        Channel::RawDepth => Some((ColorMap::Grey, [0.0, 1.0])),
        Channel::LinearDepth => {
            let pinhole = scene.camera.pinhole([1, 1]);
            let (near, far) = (
                scene.camera.near.unwrap_or(0.0),
                resolved.farthest_depth(&pinhole).max(2.0 * pinhole.distance),
            );
            Some((ColorMap::Grey, [near, scene.camera.far.unwrap_or(far.max(2.0 * near))]))
        }
        Channel::Overdraw => Some((ColorMap::Viridis, [0.0, 8.0])),
        Channel::Rays => {
            // Enough for a ray that enters a glass ball and splits at each bounce inside it.
            let hits = if scene.view == View::Trace { 2 * scene.trace.bounces + 1 } else { 1 };
            Some((
                ColorMap::Viridis,
                [0.0, f64::from(hits) * (1.0 + scene.lights.len() as f64 / 2.0).ceil()],
            ))
        }
        Channel::Boxes => {
            Some((ColorMap::Viridis, [0.0, 100.0 * (1.0 + scene.lights.len() as f64)]))
        }
        _ => None,
    }
}
