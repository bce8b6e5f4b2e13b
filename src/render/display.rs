//! The display pass: from the sides' linear films to one finished picture.

use anyhow::Result;
use cgmath::InnerSpace;

use super::bvh_boxes;
use super::progressive::ProgressiveImage;
use super::scene_renderer::SceneRenderer;
use crate::core::Fit;
use crate::gpu::{Canvas, Draw, Format, Framebuffer, ProgramKey, Rect, Uniforms};
use crate::scene::{Channel, ColorMap, CompareMode, Encoding, ResolvedScene, ToneMap, View};

/// What a developed picture holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    /// Levels for a screen or a PNG.
    Encoded,
    /// The film's own numbers, for an NPY file.
    Linear,
}

impl SceneRenderer {
    /// Draws the picture as far as it has got. On the canvas, row 0 is the bottom.
    pub fn display(&self, canvas: Canvas, look: Output) -> Result<()> {
        self.display_sides(canvas, look)?;
        if look == Output::Encoded && self.scene().is_seen_from_outside() {
            self.display_outside(canvas)?;
        }
        if let Some(level) = self
            .scene()
            .show
            .bvh_level
            .filter(|_| look == Output::Encoded && self.scene().view != View::Wave)
        {
            self.draw_lines(canvas, &bvh_boxes::lines(&self.sides[0].resolved, level as usize))?;
        }
        Ok(())
    }

    fn display_sides(&self, canvas: Canvas, look: Output) -> Result<()> {
        let (compare, all) = (&self.scene().compare, Rect::all(canvas.size));
        match (compare.mode, &self.sides[..]) {
            (CompareMode::Wipe, [a, b]) => {
                let (split, [width, height]) =
                    (compare.first_column_of_b(canvas.size[0]), canvas.size);
                self.display_image(
                    &a.image,
                    canvas,
                    Rect { corner: [0, 0], size: [split, height] },
                    look,
                )?;
                self.display_image(
                    &b.image,
                    canvas,
                    Rect { corner: [split as i32, 0], size: [width - split, height] },
                    look,
                )
            }
            (CompareMode::Difference, [a, b]) => {
                let mut uniforms = Uniforms::default().with("gain", compare.gain);
                for (name, side) in [("side_a", a), ("side_b", b)] {
                    let target =
                        Framebuffer::new(&self.resources.gpu, canvas.size, &[Format::Float])?;
                    self.display_image(&side.image, target.canvas(), all, look)?;
                    uniforms = uniforms.with(name, target.texture());
                }
                Draw::new(
                    &*self.resources.programs.get(&ProgramKey::new("difference.frag"))?,
                    &uniforms,
                    canvas,
                )
                .run()
            }
            (_, sides) => self.display_image(&sides[0].image, canvas, all, look),
        }
    }

    pub(crate) fn display_image(
        &self,
        image: &ProgressiveImage,
        canvas: Canvas,
        scissor: Rect,
        look: Output,
    ) -> Result<()> {
        let (Some(film), Some(wanted)) = (image.shown(), image.key()) else {
            self.resources.gpu.clear(canvas, scissor);
            return Ok(());
        };
        let scene = &wanted.resolved.scene;
        let is_light = scene.view != View::Wave && scene.show.channel == Channel::Color;
        let truncates = scene.mistakes.truncation && scene.view != View::Wave;
        let mut fit = Fit::new(wanted.size, canvas.size);
        // A draft is encoded at its own small size, and then blurred up, which is much less work.
        let small = (film.key.size != wanted.size)
            .then(|| image.scratch(&self.resources.gpu, film.key.size))
            .transpose()?;
        let (whole, shown) = (
            canvas,
            Rect {
                corner: fit.corner.map(|along| along.round() as i32),
                size: fit.grid.map(|side| (f64::from(side) * fit.scale).round() as u32),
            },
        );
        let canvas = small.as_ref().map_or(canvas, |small| small.canvas());
        if small.is_some() {
            fit = Fit::new(canvas.size, canvas.size);
        }
        let key = ProgramKey {
            mistakes: truncates.then_some("truncation").into_iter().collect(),
            ..ProgramKey::new("display.frag")
        }
        .define("CHANNEL", scene.show.channel as i32)
        .define("SRGB", scene.display.encoding == Encoding::Srgb || scene.view == View::Wave)
        .define("TONE_MAP", if is_light { scene.display.tone_map } else { ToneMap::None } as i32)
        .define("LINEAR", look == Output::Linear)
        .define("FITS", film.key.size == canvas.size);
        let mut uniforms = Uniforms::default()
            .with("film", film.texture())
            .with("exposure", if is_light { scene.display.exposure.exp2() } else { 1.0 })
            .with("film_corner", fit.corner)
            .with("film_scale", fit.scale)
            .with("canvas_height", f64::from(canvas.size[1]));
        if let Some((map, range)) = channel_scale(&wanted.resolved) {
            uniforms = uniforms
                .with("color_map", &self.resources.color_map(map)?)
                .with("channel_range", range);
        }
        let program = self.resources.programs.get(&key)?;
        let Some(small) = small else {
            return Draw { scissor, ..Draw::new(&program, &uniforms, canvas) }.run();
        };
        Draw::new(&program, &uniforms, canvas).run()?;
        if shown != Rect::all(whole.size) {
            self.resources.gpu.clear(whole, scissor);
        }
        let program = self
            .resources
            .programs
            .get(&ProgramKey { vertex: "stretch.vert", ..ProgramKey::new("stretch.frag") })?;
        let uniforms = Uniforms::default().with("source", small.texture());
        Draw { vertices: 0..6, viewport: shown, scissor, ..Draw::new(&program, &uniforms, whole) }
            .run()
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
