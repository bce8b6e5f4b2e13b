//! The display pass: from the sides' linear films to one finished picture.

use anyhow::Result;
use cgmath::InnerSpace;

use super::{Reel, Stage};
use crate::geometry::{Fit, Lens};
use crate::gpu::{Canvas, Draw, Format, Recipe, Rect, Target, Uniforms};
use crate::scene::{Channel, ColorMap, CompareMode, Encoding, Setup, ToneMap, View};

/// What a developed picture holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// Levels for a screen or a PNG.
    Encoded,
    /// The film's own numbers, for an NPY file.
    Linear,
}

impl Stage {
    /// Draws the picture as far as it has got. On the canvas, row 0 is the bottom.
    pub fn develop(&self, canvas: Canvas, look: Look) -> Result<()> {
        self.develop_sides(canvas, look)?;
        if look == Look::Encoded && self.scene().is_seen_from_outside() {
            self.develop_outside(canvas)?;
        }
        if let Some(level) = self
            .scene()
            .show
            .bvh_level
            .filter(|_| look == Look::Encoded && self.scene().view != View::Wave)
        {
            self.sketch(canvas, &super::boxes::strokes(&self.sides[0].setup, level as usize))?;
        }
        Ok(())
    }

    fn develop_sides(&self, canvas: Canvas, look: Look) -> Result<()> {
        let (compare, all) = (&self.scene().compare, Rect::all(canvas.size));
        match (compare.mode, &self.sides[..]) {
            (CompareMode::Wipe, [a, b]) => {
                let (split, [width, height]) =
                    (compare.first_column_of_b(canvas.size[0]), canvas.size);
                self.develop_reel(
                    &a.reel,
                    canvas,
                    Rect { corner: [0, 0], size: [split, height] },
                    look,
                )?;
                self.develop_reel(
                    &b.reel,
                    canvas,
                    Rect { corner: [split as i32, 0], size: [width - split, height] },
                    look,
                )
            }
            (CompareMode::Difference, [a, b]) => {
                let mut uniforms = Uniforms::default().with("gain", compare.gain);
                for (name, side) in [("side_a", a), ("side_b", b)] {
                    let target = Target::new(&self.studio.gpu, canvas.size, &[Format::Float])?;
                    self.develop_reel(&side.reel, target.canvas(), all, look)?;
                    uniforms = uniforms.with(name, target.texture());
                }
                Draw::new(
                    &*self.studio.programs.get(&Recipe::new("difference.frag"))?,
                    &uniforms,
                    canvas,
                )
                .run()
            }
            (_, sides) => self.develop_reel(&sides[0].reel, canvas, all, look),
        }
    }

    pub(super) fn develop_reel(
        &self,
        reel: &Reel,
        canvas: Canvas,
        scissor: Rect,
        look: Look,
    ) -> Result<()> {
        let (Some(film), Some(wanted)) = (reel.shown(), reel.subject()) else {
            self.studio.gpu.clear(canvas, scissor);
            return Ok(());
        };
        let scene = &wanted.setup.scene;
        let is_light = scene.view != View::Wave && scene.show.channel == Channel::Color;
        let truncates = scene.mistakes.truncation && scene.view != View::Wave;
        let mut fit = Fit::new(wanted.size, canvas.size);
        // A draft is encoded at its own small size, and then blurred up, which is much less work.
        let small = (film.subject.size != wanted.size)
            .then(|| reel.scratch(&self.studio.gpu, film.subject.size))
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
        let recipe = Recipe {
            mistakes: truncates.then_some("truncation").into_iter().collect(),
            ..Recipe::new("display.frag")
        }
        .define("CHANNEL", scene.show.channel as i32)
        .define("SRGB", scene.display.encoding == Encoding::Srgb || scene.view == View::Wave)
        .define("TONE_MAP", if is_light { scene.display.tone_map } else { ToneMap::None } as i32)
        .define("LINEAR", look == Look::Linear)
        .define("FITS", film.subject.size == canvas.size);
        let mut uniforms = Uniforms::default()
            .with("film", film.texture())
            .with("exposure", if is_light { scene.display.exposure.exp2() } else { 1.0 })
            .with("film_corner", fit.corner)
            .with("film_scale", fit.scale)
            .with("canvas_height", f64::from(canvas.size[1]));
        if let Some((map, range)) = channel_scale(&wanted.setup) {
            uniforms = uniforms
                .with("color_map", &self.studio.color_map(map)?)
                .with("channel_range", range);
        }
        let program = self.studio.programs.get(&recipe)?;
        let Some(small) = small else {
            return Draw { scissor, ..Draw::new(&program, &uniforms, canvas) }.run();
        };
        Draw::new(&program, &uniforms, canvas).run()?;
        if shown != Rect::all(whole.size) {
            self.studio.gpu.clear(whole, scissor);
        }
        let program = self
            .studio
            .programs
            .get(&Recipe { vertex: "stretch.vert", ..Recipe::new("stretch.frag") })?;
        let uniforms = Uniforms::default().with("source", small.texture());
        Draw { vertices: 0..6, viewport: shown, scissor, ..Draw::new(&program, &uniforms, whole) }
            .run()
    }
}

/// For a channel that is shown through a colour map: the map, and the values at its two ends.
pub fn channel_scale(setup: &Setup) -> Option<(ColorMap, [f64; 2])> {
    let scene = &setup.scene;
    match scene.show.channel {
        Channel::Depth => {
            let lens = Lens::new(&scene.camera, [1, 1]);
            let spans = setup.bodies().filter_map(|body| {
                let (distance, radius) = ((body.centre() - lens.eye).magnitude(), body.radius()?);
                Some([(distance - radius).max(0.0), distance + radius])
            });
            let near_to_far = spans.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
            Some((ColorMap::Viridis, near_to_far.unwrap_or([0.0, 2.0 * lens.distance])))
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
