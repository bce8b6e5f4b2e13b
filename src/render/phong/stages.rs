//! What the stages of the pipeline before the lighting did for a pixel.

use std::rc::Rc;

use cgmath::{Matrix, Matrix4, SquareMatrix, Zero};
use serde::Serialize;

use crate::core::{Pinhole, Vec3, distance};
use crate::io::Picture;
use crate::render::explain::{Records, Triple};
use crate::render::layouts::DepthRule;
use crate::scene::Instance;

/// A GPU snaps vertices to at least a sixteenth of a pixel, and most to a 256th. A sample this near to an edge is on it.
const ON_EDGE: f64 = 1.0 / 512.0;

type Rows = [[f64; 4]; 4];

/// One vertex in each space, as the vertex shader has it.
#[derive(Clone, Debug, Serialize)]
pub struct VertexPath {
    pub object: usize,
    pub model: Triple,
    pub world: Triple,
    pub view: Triple,
    pub clip: [f64; 4],
    pub ndc: Triple,
    /// Pixels from the picture's top left corner, and a depth from 0 to 1.
    pub window: Triple,
    pub is_clipped: bool,
    pub model_matrix: Rows,
    pub view_matrix: Rows,
    pub projection_matrix: Rows,
}

impl VertexPath {
    /// The shader has the world shifted to put the eye at zero, and a model fitted into a box. Both are undone.
    pub fn read(records: &Records, instance: &Instance, pinhole: &Pinhole) -> Option<Self> {
        let matrix = |name| match records.vec4s(name)[..] {
            [x, y, z, w] => Some(Matrix4::from_cols(x, y, z, w)),
            _ => None,
        };
        let shift = Matrix4::from_translation;
        let unfit = (shift(instance.as_given(Vec3::zero())) * Matrix4::from_scale(instance.unit()))
            .invert()?;
        let rows = |matrix: Matrix4<f64>| matrix.transpose().into();
        let clip = *records.vec4s("in_clip").first()?;
        let (ndc, [x, y]) = (clip.truncate() / clip.w, pinhole.centre());
        Some(Self {
            object: instance.index,
            model: instance.as_given(records.first("in_model")?).into(),
            world: (records.first("in_world")? + pinhole.eye).into(),
            view: records.first("in_view")?.into(),
            clip: clip.into(),
            ndc: ndc.into(),
            window: [x * (1.0 + ndc.x), y * (1.0 - ndc.y), (1.0 + ndc.z) / 2.0],
            is_clipped: (0..3).any(|axis| clip[axis].abs() > clip.w),
            model_matrix: rows(shift(pinhole.eye) * matrix("model_columns")? * unfit),
            view_matrix: rows(matrix("view_columns")? * shift(-pinhole.eye)),
            projection_matrix: rows(matrix("projection_columns")?),
        })
    }
}

/// The test of a pixel's sample against one triangle.
#[derive(Clone, Debug, Serialize)]
pub struct Coverage {
    pub object: usize,
    pub triangle: u32,
    /// A, B and C in window space.
    pub vertices: [[f64; 2]; 3],
    pub w: Triple,
    pub sample: [f64; 2],
    /// Of the edges opposite A, B and C. Their signs are turned so that all are positive inside.
    pub edge_functions: Triple,
    pub screen_weights: Triple,
    pub is_front: bool,
    /// What the GPU made of it.
    pub is_covered: bool,
    /// The same for every pixel, if they are few.
    #[serde(skip)]
    pub covered: Vec<bool>,
}

impl Coverage {
    /// `None` if a vertex lies behind the eye, where it has no place in the window.
    pub fn of(paths: &[VertexPath], triangle: u32, pixel: [u32; 2]) -> Option<Self> {
        let paths: &[VertexPath; 3] = paths.try_into().ok()?;
        let (vertices, w) = (
            paths.each_ref().map(|path| [path.window[0], path.window[1]]),
            paths.each_ref().map(|path| path.clip[3]),
        );
        let sample = pixel.map(|along| f64::from(along) + 0.5);
        let signed = edge_functions(vertices, sample);
        let area: f64 = signed.iter().sum();
        (w.iter().all(|&w| w > 0.0) && area != 0.0).then(|| Self {
            object: paths[0].object,
            triangle,
            vertices,
            w,
            sample,
            edge_functions: signed.map(|value| value * area.signum()),
            screen_weights: signed.map(|value| value / area),
            // Rows count downwards, so anticlockwise has the negative area.
            is_front: area < 0.0,
            is_covered: false,
            covered: Vec::new(),
        })
    }

    /// Whether only the fill rule can say if a sample is inside.
    pub fn is_on_edge(&self, sample: [f64; 2]) -> bool {
        let (values, sign) =
            (edge_functions(self.vertices, sample), if self.is_front { -1.0 } else { 1.0 });
        let inward = |edge: usize| {
            sign * values[edge]
                / distance(self.vertices[(edge + 1) % 3], self.vertices[(edge + 2) % 3])
        };
        (0..3).map(inward).fold(f64::MAX, f64::min).abs() < ON_EDGE
    }
}

fn edge_functions(vertices: [[f64; 2]; 3], [x, y]: [f64; 2]) -> Triple {
    [0, 1, 2].map(|opposite| {
        let ([ax, ay], [bx, by]) = (vertices[(opposite + 1) % 3], vertices[(opposite + 2) % 3]);
        (bx - ax) * (y - ay) - (by - ay) * (x - ax)
    })
}

/// The fragments that competed for a pixel.
#[derive(Clone, Debug, Serialize)]
pub struct DepthTests {
    pub rule: DepthRule,
    pub near: f64,
    /// `None` if there is no far plane.
    pub far: Option<f64>,
    /// In the order of drawing.
    pub fragments: Vec<TestedFragment>,
}

#[derive(Clone, Debug, Serialize)]
pub struct TestedFragment {
    pub object: usize,
    /// Along the camera's axis.
    pub depth: f64,
    /// What the depth buffer compares.
    pub stored: f64,
    pub is_front: bool,
    /// Whether it was nearer than what the buffer held by then.
    pub passes: bool,
    pub wins: bool,
}

/// A point against one light's shadow maps.
#[derive(Clone, Debug, Serialize)]
pub struct ShadowTest {
    pub light: usize,
    /// The share of the light that reaches it.
    pub share: f64,
    /// `None` where it lies in none of them.
    pub map: Option<MapTest>,
    /// The map that it lies in, or else the light's widest.
    #[serde(skip)]
    pub picture: Option<Rc<Picture>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct MapTest {
    /// Among the light's maps, counted from 0.
    pub number: usize,
    pub maps: usize,
    pub side: u32,
    /// In texels from the map's top left corner.
    pub place: [f64; 2],
    /// How far it was lifted off its surface.
    pub lift: f64,
    /// Along the light's axis, from a point light or from the world's origin.
    pub depth: f64,
    /// `None` where the light sees nothing.
    pub nearest: Option<f64>,
}
