//! A model's triangles, and all that goes with them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};

use super::material::Material;
use super::mipmaps::Image;
use crate::core::{Attributes, Bvh, Triangle, Vec3, WideNode};

pub const MAX_TRIANGLES: usize = 5_000_000;

/// A light in a model's file, in the file's units.
#[derive(Clone, Debug)]
pub struct FileLight {
    pub name: String,
    /// `None` for a distant light.
    pub position: Option<Vec3>,
    /// The way that it shines.
    pub aim: Vec3,
    /// In candela, or for a distant light in lux.
    pub intensity: Vec3,
    /// A spot light's inner and outer angle, in radians.
    pub cone: Option<[f64; 2]>,
    pub range: Option<f64>,
}

pub struct Model {
    pub path: PathBuf,
    /// The SHA-256 of that file.
    pub hash: String,
    /// The same for each buffer, MTL file and texture that it was read from.
    pub companions: BTreeMap<PathBuf, String>,
    /// In the model's own space: the file's, less `centre`, over `unit`. That keeps 32-bit floats
    /// precise for a model far from its origin. Doubles, and triangles with no area, are left out.
    pub triangles: Vec<Triangle>,
    /// For each triangle, or for none.
    pub attributes: Vec<[Attributes; 3]>,
    pub lights: Vec<FileLight>,
    pub centre: Vec3,
    pub unit: f64,
    /// The first is blank, for triangles that name none.
    pub materials: Vec<Material>,
    pub images: Vec<Arc<Image>>,
    /// Whether it has any material or vertex colour of its own.
    pub is_colored: bool,
    /// Whether every triangle has a material with microfacets.
    pub is_all_microfacets: bool,
    pub facts: ModelInfo,
    /// What could not be read, though the model shows without it.
    pub warnings: Vec<String>,
    pub(crate) bvh: OnceLock<(Bvh, Vec<WideNode>)>,
    pub(crate) shells: [OnceLock<bool>; 2],
}

/// Measured in the file's own units.
#[derive(Clone, Debug, serde::Serialize)]
pub struct ModelInfo {
    pub triangles: usize,
    pub bounds: [[f64; 3]; 2],
    pub area: f64,
    /// The sum of the triangles' normals, each as long as its area: zero for a closed surface, and
    /// otherwise pointing to the side from which fronts are seen.
    #[serde(skip)]
    pub facing: Vec3,
}

impl Model {
    /// The middle of its box and half the box's size, in its own space.
    pub fn extent(&self) -> [Vec3; 2] {
        let [low, high] = self.facts.bounds.map(Vec3::from);
        [(low + high) / 2.0 - self.centre, (high - low) / 2.0].map(|part| part / self.unit)
    }

    /// Whether `prepare_to_trace` has nothing left to do.
    pub fn is_ready_to_trace(&self, as_glass: Option<bool>) -> bool {
        self.bvh.get().is_some()
            && as_glass.is_none_or(|whole| self.shells[usize::from(whole)].get().is_some())
    }

    /// Does the slow work that the ray tracer would otherwise ask for. `as_glass` is set if any of it is glass,
    /// and says whether the object makes it so.
    pub fn prepare_to_trace(&self, as_glass: Option<bool>) {
        self.bvh();
        as_glass.map(|whole| self.has_several_shells(whole));
    }

    pub fn bvh(&self) -> &Bvh {
        &self.trees().0
    }

    pub fn wide_nodes(&self) -> &[WideNode] {
        &self.trees().1
    }

    /// Built when first asked for.
    fn trees(&self) -> &(Bvh, Vec<WideNode>) {
        self.bvh.get_or_init(|| {
            let bvh = Bvh::new(self.triangles.iter().map(Triangle::bounds), true);
            let nodes = bvh.wide_nodes();
            (bvh, nodes)
        })
    }
}

/// Two models are the same only if they are one reading of a file.
impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Model({})", self.path.display())
    }
}

/// Refuses a count, such as a header claims, before any memory is taken for it.
pub fn check_count(triangles: usize) -> Result<()> {
    ensure!(
        triangles <= MAX_TRIANGLES,
        "it has at least {triangles} triangles, and the limit is 5 million; decimate it first"
    );
    Ok(())
}
