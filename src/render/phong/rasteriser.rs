//! The Phong view: rasterises each object's triangles against a depth buffer.

use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;
use cgmath::InnerSpace;

use crate::core::{Pinhole, Size};
use crate::gpu::{Draw, Format, Framebuffer, Program, ProgramKey, Rect, Uniforms};
use crate::render::replay::Records;
use crate::render::resources::GpuResources;
use crate::render::view::{Drawn, Sample, ViewRenderer};
use crate::render::{replay, world};
use crate::scene::{Instance, ResolvedScene, Shape};

pub struct Rasteriser {
    /// The sky, then each object.
    pieces: Vec<Piece>,
    size: Size,
}

/// A big model is drawn so many triangles at a time.
const PIECE: u32 = 20_000;

/// Or fewer, if so many could cover its outline more often than this.
const LAYERS_A_PIECE: f64 = 8.0;

#[derive(Clone)]
struct Piece {
    key: Rc<ProgramKey>,
    program: Rc<Program>,
    uniforms: Rc<Uniforms>,
    vertices: Range<u32>,
    /// About the most fragments that it shades, with a vertex counted as one.
    pixels: f64,
}

impl Rasteriser {
    pub fn new(resources: &GpuResources, resolved: &ResolvedScene, size: Size) -> Result<Self> {
        let (scene, models) = (&resolved.scene, resources.models(resolved)?);
        let pinhole = scene.camera.pinhole(size);
        let shared = world::uniforms(scene, &pinhole)
            .with("near", near_plane(resolved, &pinhole))
            .with("line_weight", scene.display.line_weight());
        let mut pieces = Vec::new();
        let mut add = |vertex,
                       fragment,
                       instances: &[Instance],
                       uniforms,
                       triangles: Range<u32>|
         -> Result<()> {
            let key = ProgramKey { vertex, ..world::key(fragment, scene, instances) }
                .define("SHADING", scene.phong.shading as i32)
                .define("WIREFRAME", scene.show.wireframe);
            let (outline, layers) =
                instances.first().map_or((1.0, 1.0), |instance| coverage(instance, &pinhole));
            let count = f64::from(triangles.end - triangles.start);
            let most = ((count * LAYERS_A_PIECE / layers) as u32).clamp(1, PIECE);
            let share = (f64::from(most) / count).min(1.0);
            let whole = Piece {
                pixels: share
                    * (3.0 * count + layers * outline * f64::from(Rect::all(size).area())),
                program: resources.programs.get(&key)?,
                key: key.into(),
                uniforms: Rc::new(uniforms),
                vertices: 0..0,
            };
            let part = |first: u32| Piece {
                vertices: 3 * first..3 * triangles.end.min(first + most),
                ..whole.clone()
            };
            pieces.extend(triangles.clone().step_by(most as usize).map(part));
            Ok(())
        };
        add("screen.vert", "sky.frag", &[], shared.clone(), 0..1)?;
        for instance in resolved.instances() {
            let uniforms = (shared
                .clone()
                .with("objects", world::packed(&instance, &pinhole, &models, false).to_vec()))
            .with("object_to_world", instance.to_world(pinhole.eye));
            if let Some(model) = instance.model {
                let first = models.offsets(model).triangle as u32;
                add(
                    "phong.vert",
                    "phong.frag",
                    &[instance],
                    uniforms.and(&models.uniforms),
                    first..first + model.triangles.len() as u32,
                )?;
            } else if instance.object.shape == Shape::Plane {
                add("screen.vert", "phong_plane.frag", &[instance], uniforms, 0..1)?;
            } else {
                let mesh = resources.mesh(instance.object.shape, &scene.phong)?;
                add(
                    "phong.vert",
                    "phong.frag",
                    &[instance],
                    uniforms.with("mesh", &mesh.corners),
                    0..mesh.triangles,
                )?;
            }
        }
        Ok(Self { pieces, size })
    }

    /// Rasterises the real triangles again with the viewport shifted to put `pixel` on a 1x1 target.
    /// A fragment gives one record, so the triangle that won is drawn once for each.
    pub fn replay(&self, resources: &GpuResources, pixel: [u32; 2]) -> Result<Records> {
        let target = Framebuffer::new(&resources.gpu, [1, 1], self.formats())?;
        let viewport = Rect { corner: pixel.map(|along| -(along as i32)), size: self.size };
        let recorder = |piece: usize| {
            resources
                .programs
                .get(&ProgramKey { recording: true, ..ProgramKey::clone(&self.pieces[piece].key) })
        };
        let draw = |piece: usize, vertices: Range<u32>, record: u32| {
            let uniforms =
                replay::uniforms(Uniforms::clone(&self.pieces[piece].uniforms), pixel, record);
            Draw {
                viewport,
                vertices,
                depth_test: piece > 0,
                ..Draw::new(&*recorder(piece)?, &uniforms, target.canvas())
            }
            .run_counted(&[Rect::all(target.size)])
        };
        let all = Rect::all(target.size);

        // The last piece to pass the depth test is the nearest.
        let mut nearest = 0;
        for piece in 1..self.pieces.len() {
            if draw(piece, self.pieces[piece].vertices.clone(), 0)? > 0 {
                nearest = piece;
            }
        }
        let (program, mut vertices) = (recorder(nearest)?, self.pieces[nearest].vertices.clone());
        let mut records = Records::default();
        for record in 0.. {
            target.clear();
            draw(nearest, vertices.clone(), record)?;
            if !records.take(&program, &target.read_floats(all)?)? {
                break;
            }
            if let Some(triangle) = records.first("triangle") {
                vertices = 3 * triangle.x as u32..3 * triangle.x as u32 + 3;
            }
        }
        Ok(records)
    }
}

impl ViewRenderer for Rasteriser {
    fn formats(&self) -> &'static [Format] {
        &[Format::Float, Format::Depth]
    }

    fn pieces(&self) -> u32 {
        self.pieces.len() as u32
    }

    fn pixels(&self, pieces: Range<u32>) -> f64 {
        pieces.map(|index| self.pieces[index as usize].pixels).sum()
    }

    fn draw(
        &mut self,
        _: &GpuResources,
        target: &Framebuffer,
        pieces: Range<u32>,
        sample: Sample,
    ) -> Result<Drawn> {
        if pieces.start == 0 {
            target.clear();
        }
        for index in pieces.clone() {
            let piece = &self.pieces[index as usize];
            let uniforms = Uniforms::clone(&piece.uniforms).with("sample_offset", sample.offset);
            let draw = Draw::new(&piece.program, &uniforms, target.canvas());
            Draw { vertices: piece.vertices.clone(), depth_test: index > 0, ..draw }.run()?;
        }
        Ok(Drawn::Pieces(pieces.len() as u32))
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
