//! The Phong view: rasterises each object's triangles against a depth buffer.

use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;
use cgmath::InnerSpace;

use super::replay::{self, Records};
use super::{Painter, Studio, world};
use crate::geometry::{Lens, Size, Vec3, bounding_radius, clearance, placement};
use crate::gpu::{Draw, Format, Program, Recipe, Rect, Target, Uniforms};
use crate::scene::{Object, Scene, Shape};

pub struct Rasteriser {
    /// The sky, then each object.
    pieces: Vec<Piece>,
    size: Size,
}

struct Piece {
    recipe: Recipe,
    program: Rc<Program>,
    uniforms: Uniforms,
    vertices: Range<u32>,
}

impl Rasteriser {
    pub fn new(studio: &Studio, scene: &Scene, size: Size) -> Result<Self> {
        let lens = Lens::new(&scene.camera, size);
        let shared = world::uniforms(scene, &lens).with("near", near_plane(scene, &lens));
        let piece = |vertex, fragment, uniforms, triangles: u32| -> Result<Piece> {
            let recipe = Recipe { vertex, ..world::recipe(fragment, scene, 1) }
                .define("SHADING", scene.phong.shading as i32)
                .define("WIREFRAME", scene.show.wireframe);
            Ok(Piece {
                program: studio.programs.get(&recipe)?,
                recipe,
                uniforms,
                vertices: 0..3 * triangles,
            })
        };
        let mut pieces = vec![piece("screen.vert", "phong_sky.frag", shared.clone(), 1)?];
        for (index, object) in scene.objects.iter().enumerate() {
            let uniforms =
                shared.clone().with("objects", world::packed(object, index, &lens).to_vec());
            pieces.push(if object.shape == Shape::Plane {
                piece("screen.vert", "phong_plane.frag", uniforms, 1)?
            } else {
                let mesh = studio.mesh(object.shape, &scene.phong)?;
                let uniforms = uniforms
                    .with("mesh", &mesh.corners)
                    .with("object_to_world", placement(object, lens.eye).0);
                piece("phong.vert", "phong.frag", uniforms, mesh.triangles)?
            });
        }
        Ok(Self { pieces, size })
    }

    /// Rasterises the real triangles again with the viewport shifted to put `pixel` on a 1x1 target.
    /// A fragment gives one record, so the triangle that won is drawn once for each.
    pub fn replay(&self, studio: &Studio, pixel: [u32; 2]) -> Result<Records> {
        let target = Target::new(&studio.gpu, [1, 1], self.formats())?;
        let viewport = Rect { corner: pixel.map(|along| -(along as i32)), size: self.size };
        let recorder = |piece: usize| {
            studio.programs.get(&Recipe { recording: true, ..self.pieces[piece].recipe.clone() })
        };
        let draw = |piece: usize, vertices: Range<u32>, record: u32| {
            let uniforms = replay::uniforms(self.pieces[piece].uniforms.clone(), pixel, record);
            Draw {
                viewport,
                vertices,
                depth_test: piece > 0,
                ..Draw::new(&*recorder(piece)?, &uniforms, target.canvas())
            }
            .run_counted()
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

impl Painter for Rasteriser {
    fn formats(&self) -> &'static [Format] {
        &[Format::Float, Format::Depth]
    }

    fn pieces(&self) -> u32 {
        self.pieces.len() as u32
    }

    fn paint(&self, target: &Target, pieces: Range<u32>, offset: [f64; 2]) -> Result<()> {
        if pieces.start == 0 {
            target.clear();
        }
        for index in pieces {
            let piece = &self.pieces[index as usize];
            let uniforms = piece.uniforms.clone().with("sample_offset", offset);
            let draw = Draw::new(&piece.program, &uniforms, target.canvas());
            Draw { vertices: piece.vertices.clone(), depth_test: index > 0, ..draw }.run()?;
        }
        Ok(())
    }
}

/// The farthest near plane that cuts nothing. Depth is the more precise for it, in any units.
fn near_plane(scene: &Scene, lens: &Lens) -> f64 {
    let nearest = |object: &Object| {
        let reach = (Vec3::from(object.position) - lens.eye).magnitude()
            + bounding_radius(object).unwrap_or(0.0);
        // With the eye on a surface, some cut is unavoidable.
        clearance(object, lens.eye).max(1e-5 * reach).max(1e-6 * lens.distance)
    };
    let distance = scene.objects.iter().map(nearest).reduce(f64::min).unwrap_or(1.0);
    // At the picture's corner, depth is least for a given distance.
    0.9 * distance * lens.focal / lens.focal.hypot(lens.centre()[0].hypot(lens.centre()[1]) + 1.0)
}
