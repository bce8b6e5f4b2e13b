//! The Phong view: rasterises each object's triangles against a depth buffer.

use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;
use async_trait::async_trait;
use cgmath::InnerSpace;

use super::explanation::Fragment;
use super::lobe::lobe;
use super::tessellation::tessellate;
use crate::core::{Pinhole, texels_of};
use crate::gpu::{Draw, Framebuffer, Occlusion, ProgramKey, Rect, Uniforms};
use crate::render::explain::{Detail, Records, replay_uniforms};
use crate::render::view::{Drawn, Replay, Sample, ViewInput, ViewRenderer};
use crate::render::wave::Tank;
use crate::render::world;
use crate::render::world::Variant;
use crate::scene::{Inspect, Instance, ResolvedScene, Shape};

pub struct Rasteriser {
    input: ViewInput,
    pinhole: Pinhole,
    near: f64,
    /// The sky, then each object.
    pieces: Vec<Piece>,
}

/// A big model is drawn so many triangles at a time.
const PIECE: u32 = 20_000;

/// Or fewer, if so many could cover its outline more often than this.
const LAYERS_A_PIECE: f64 = 8.0;

#[derive(Clone)]
struct Piece {
    key: Rc<ProgramKey>,
    uniforms: Rc<Uniforms>,
    vertices: Range<u32>,
    /// About the most fragments that it shades, with a vertex counted as one.
    pixels: f64,
}

impl Rasteriser {
    pub fn new(input: ViewInput) -> Result<Self> {
        let (resources, scene) = (&input.resources, &input.resolved.scene);
        let (pinhole, models) =
            (scene.camera.pinhole(input.size), resources.models(&input.resolved)?);
        let area = f64::from(Rect::all(input.size).area());
        let shared =
            world::uniforms(scene, &pinhole).with("line_weight", scene.display.line_weight());
        let sky = Piece {
            key: world::sky_key(scene).into(),
            uniforms: shared.clone().into(),
            vertices: 0..3,
            pixels: area,
        };
        let mut pieces = vec![sky];

        // One program for all objects saves more in compiling than a special one would in drawing.
        let key_for = |fragment, instance: Instance| {
            world::program_key(fragment, scene, &[instance], Variant::General)
                .define("SHADING", scene.phong.shading as i32)
                .define("WIREFRAME", scene.show.wireframe)
        };
        for instance in input.resolved.instances() {
            let (shape, packed) =
                (instance.object.shape, world::pack(&instance, &pinhole, &models, false));
            let mut uniforms = shared
                .clone()
                .and(&models.uniforms)
                .with("objects", texels_of(&[packed]).to_vec())
                .with("model", instance.to_world(pinhole.eye));
            let mut key = ProgramKey {
                vertex: "passes/phong.vert",
                ..key_for("passes/phong.frag", instance)
            };
            let triangles = if let Some(model) = instance.model {
                let first = models.offsets(model).triangle as u32;
                first..first + model.triangles.len() as u32
            } else if shape == Shape::Plane {
                key = key_for("passes/phong_plane.frag", instance);
                0..1
            } else {
                let detail = [scene.phong.segments, scene.phong.subdivisions];
                let mesh = resources.mesh(shape, detail, || tessellate(shape, &scene.phong))?;
                uniforms = uniforms.with("mesh", &mesh.data);
                0..mesh.triangles
            };

            let ((outline, layers), count) =
                (coverage(&instance, &pinhole), triangles.len() as f64);
            let most = ((count * LAYERS_A_PIECE / layers) as u32).clamp(1, PIECE);
            let pixels =
                (f64::from(most) / count).min(1.0) * (3.0 * count + layers * outline * area);
            let whole =
                Piece { key: key.into(), uniforms: uniforms.into(), vertices: 0..0, pixels };
            let part = |first: u32| Piece {
                vertices: 3 * first..3 * triangles.end.min(first + most),
                ..whole.clone()
            };
            pieces.extend(triangles.clone().step_by(most as usize).map(part));
        }
        Ok(Self { near: near_plane(&input.resolved, &pinhole), input, pinhole, pieces })
    }

    fn draw_of(
        &self,
        piece: usize,
        key: &ProgramKey,
        offset: [f64; 2],
        target: &Framebuffer,
    ) -> Result<Draw> {
        let Piece { uniforms, vertices, .. } = &self.pieces[piece];
        let uniforms =
            Uniforms::clone(uniforms).and(&world::matrices(&self.pinhole, self.near, offset));
        Ok(Draw {
            vertices: vertices.clone(),
            depth_test: piece > 0,
            ..self.input.resources.pass(key, uniforms, target)?
        })
    }

    /// Rasterises the real triangles again with the viewport shifted to put `pixel` on a 1x1 framebuffer.
    /// A fragment gives one record, so the triangle that won is drawn once for each.
    async fn replay(&self, pixel: [u32; 2]) -> Result<Records> {
        let gpu = &self.input.resources.gpu;
        let (target, all) = (gpu.framebuffer([1, 1], self.formats())?, Rect::all([1, 1]));
        let viewport = Rect { corner: pixel.map(|along| -(along as i32)), size: self.input.size };
        let recording = |piece: usize, record: usize| {
            let draw =
                self.draw_of(piece, &self.pieces[piece].key.recording(), [0.0; 2], &target)?;
            anyhow::Ok(Draw {
                viewport,
                uniforms: replay_uniforms(draw.uniforms, pixel, record),
                ..draw
            })
        };

        // The last piece to pass the depth test is the nearest.
        let tests: Vec<_> = self.pieces.iter().map(|_| Occlusion::default()).collect();
        for (piece, test) in tests.iter().enumerate().skip(1) {
            gpu.draw_and_query(recording(piece, 0)?, test);
        }
        gpu.finish().await?;
        let nearest = tests.iter().rposition(Occlusion::any_passed).unwrap_or(0);

        let mut records = Records::default();
        loop {
            let mut draw = recording(nearest, records.0.len())?;
            if let Some(triangle) = records.first("triangle") {
                draw.vertices = 3 * triangle.x as u32..3 * triangle.x as u32 + 3;
            }
            let program = draw.program.clone();
            gpu.clear(&target, all, Some([0.0; 3]));
            gpu.draw(draw);
            if !records.take(&program, &gpu.read(&target, 0, all).await?)? {
                return Ok(records);
            }
        }
    }
}

#[async_trait(?Send)]
impl ViewRenderer for Rasteriser {
    fn pieces(&self) -> u32 {
        self.pieces.len() as u32
    }

    fn pixels(&self, pieces: Range<u32>) -> f64 {
        pieces.map(|index| self.pieces[index as usize].pixels).sum()
    }

    async fn draw(
        &mut self,
        target: &Framebuffer,
        pieces: Range<u32>,
        sample: Sample,
    ) -> Result<Drawn> {
        let gpu = &self.input.resources.gpu;
        if pieces.start == 0 {
            gpu.clear(target, Rect::all(target.size), None);
        }
        for piece in pieces.start as usize..pieces.end as usize {
            gpu.draw(self.draw_of(piece, &self.pieces[piece].key, sample.offset, target)?);
        }
        Ok(Drawn::Pieces(pieces.len() as u32))
    }

    async fn explain(
        &mut self,
        pixel: [u32; 2],
        inspect: &Inspect,
        _: Option<&Tank>,
    ) -> Result<Replay> {
        let (records, scene) = (self.replay(pixel).await?, &self.input.resolved.scene);
        let (value, mut fragment) = (records.pixel()?, Fragment::read(&records, scene));
        if let Some(shading) = &fragment.shading
            && let Some(light) = shading.chosen_light(inspect.light)
        {
            let (normal, to_light) = (shading.n.into(), light.l.into());
            fragment.lobe =
                lobe(&self.input.resources, scene, normal, to_light, shading.shininess).await?;
        }
        Ok(Replay { detail: Detail::Phong(fragment.into()), records, value })
    }
}

/// The share of the picture that a body may cover, and how many of its faces lie over one another there.
fn coverage(instance: &Instance, pinhole: &Pinhole) -> (f64, f64) {
    let clear = |radius: f64| (pinhole.depth(instance.centre()) - radius).max(0.0);
    let across =
        instance.radius().map_or(f64::MAX, |radius| 2.0 * radius * pinhole.focal / clear(radius));
    let layers = instance.model.map_or(2.0, |model| model.facts.area / (2.0 * model.unit).powi(2));
    (pinhole.size.map(|side| (across / f64::from(side)).min(1.0)).iter().product(), layers.max(1.0))
}

/// The farthest near plane that cuts nothing. Depth is the more precise for it, in any units.
fn near_plane(resolved: &ResolvedScene, pinhole: &Pinhole) -> f64 {
    let nearest = |instance: Instance| {
        let reach =
            (instance.centre() - pinhole.eye).magnitude() + instance.radius().unwrap_or(0.0);
        // With the eye on a surface, or somewhere within a model, some cut is unavoidable.
        let least = if instance.model.is_some() { 1e-3 } else { 1e-5 } * reach;
        instance.clearance(pinhole.eye).max(least).max(1e-6 * pinhole.distance)
    };
    let distance = resolved.instances().map(nearest).reduce(f64::min).unwrap_or(1.0);
    // At the picture's corner, depth is least for a given distance.
    0.9 * distance * pinhole.focal
        / pinhole.focal.hypot(pinhole.centre()[0].hypot(pinhole.centre()[1]) + 1.0)
}
