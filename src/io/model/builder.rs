//! Collects the faces that a reader finds, and makes a model of them.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use cgmath::{InnerSpace, Zero};

use super::files::Companions;
use super::images::Images;
use super::material::{Map, Material, Sides};
use super::mesh::{FileLight, Model, ModelInfo, check_count};
use super::mipmaps::Image;
use super::normals::{
    Smoothing, {self},
};
use super::tangents;
use crate::core::{Attributes, Triangle, Vec3, tangent_away_from};
use crate::io;

/// A face's corner, as a file gives it.
#[derive(Clone, Copy, Default)]
pub struct Vertex {
    pub position: [f64; 3],
    /// Zero if the file has none.
    pub normal: [f64; 3],
    /// From the image's top left corner.
    pub uv: [f32; 2],
    /// sRGB.
    pub color: Option<[u8; 3]>,
    /// 1 less that colour's alpha.
    pub transparency: f32,
    pub more_uvs: [[f32; 2]; 2],
    /// With the bitangent's sign. Zero if the file has none.
    pub tangent: [f32; 4],
}

impl Vertex {
    fn attributes(&self) -> Attributes {
        let finite = |number: f32| if number.is_finite() { number } else { 0.0 };
        let ([x, y, z, sign], [[a, b], [c, d]]) = (self.tangent.map(finite), self.more_uvs);
        let signed_alpha = (2.0 - finite(self.transparency).clamp(0.0, 1.0)).copysign(sign);
        Attributes { tangent: [x, y, z, signed_alpha], uvs: [a, b, c, d].map(finite) }
    }
}

pub struct Builder {
    pub hash: String,
    pub path: PathBuf,
    pub materials: Vec<Material>,
    pub warnings: Vec<String>,
    pub images: Images,
    pub companions: Companions,
    pub lights: Vec<FileLight>,
    triangles: Vec<Triangle>,
    /// As far as the last triangle that needs any.
    attributes: Vec<[Attributes; 3]>,
    smoothing: Vec<Smoothing>,
    /// Until the bounds are known, positions count from the first vertex.
    anchor: Option<Vec3>,
    keeps_numbers: bool,
    facts: ModelInfo,
}

impl Builder {
    pub fn new(path: &Path) -> Self {
        Self {
            path: path.into(),
            hash: String::new(),
            materials: vec![Material::default()],
            warnings: Vec::new(),
            images: Images::default(),
            companions: Companions::default(),
            lights: Vec::new(),
            attributes: Vec::new(),
            triangles: Vec::new(),
            smoothing: Vec::new(),
            anchor: None,
            keeps_numbers: false,
            facts: ModelInfo {
                triangles: 0,
                bounds: [[f64::MAX; 3], [f64::MIN; 3]],
                area: 0.0,
                facing: Vec3::zero(),
            },
        }
    }

    /// One whose positions are neither centred nor scaled, so that two models can share an edge exactly.
    pub fn keeping_numbers(path: &Path) -> Self {
        Self { anchor: Some(Vec3::zero()), keeps_numbers: true, ..Self::new(path) }
    }

    pub fn add_material(&mut self, material: Material) -> usize {
        self.materials.push(material);
        self.materials.len() - 1
    }

    pub fn folder(&self) -> &Path {
        io::folder_of(&self.path)
    }

    /// Adds a polygon, which may be concave. Its corners run anticlockwise from the front.
    pub fn face(
        &mut self,
        corners: &[Vertex],
        material: usize,
        smoothing: Smoothing,
    ) -> Result<()> {
        self.facts.triangles += corners.len().saturating_sub(2);
        check_count(self.facts.triangles)?;
        for corner in corners.iter().filter(|_| corners.len() >= 3) {
            ensure!(
                corner.position.iter().all(|along| along.abs() <= 1e9),
                "it has a vertex at {:?}; each must be within 1e9",
                corner.position
            );
            let [low, high] = self.facts.bounds;
            self.facts.bounds = [
                [0, 1, 2].map(|axis| low[axis].min(corner.position[axis])),
                [0, 1, 2].map(|axis| high[axis].max(corner.position[axis])),
            ];
        }
        match corners {
            &[a, b, c] => self.triangle([a, b, c], material, smoothing),
            [_, _, _, _, ..] => split(corners).into_iter().for_each(|three| {
                self.triangle(three.map(|index| corners[index]), material, smoothing)
            }),
            _ => {}
        }
        Ok(())
    }

    fn triangle(&mut self, corners: [Vertex; 3], material: usize, smoothing: Smoothing) {
        let [a, b, c] = corners.map(|corner| Vec3::from(corner.position));
        let (anchor, facing) = (*self.anchor.get_or_insert(a), (b - a).cross(c - a) / 2.0);
        self.facts.area += facing.magnitude();
        self.facts.facing += facing;
        let mut triangle = Triangle { material: material as f32, ..Triangle::default() };
        for (index, corner) in corners.into_iter().enumerate() {
            // A normal on the triangle's back would light it from behind.
            let normal = Vec3::from(corner.normal).normalize();
            let usable = normal.dot(facing).abs() > 1e-3 * facing.magnitude();
            let normal = if usable { normal * normal.dot(facing).signum() } else { Vec3::zero() };
            triangle.set_corner(
                index,
                Vec3::from(corner.position) - anchor,
                normal,
                corner.uv,
                corner.color,
            );
        }
        let mut maps = self.materials[material].maps.iter();
        if maps.any(|(&map, texturing)| map == Map::Normal || texturing.set > 0)
            || corners.iter().any(|corner| corner.transparency > 0.0)
        {
            self.pad_attributes();
            self.attributes.push(corners.map(|corner| corner.attributes()));
        }
        self.triangles.push(triangle);
        self.smoothing.push(smoothing);
    }

    fn pad_attributes(&mut self) {
        self.attributes.resize(self.triangles.len(), [Vertex::default().attributes(); 3]);
    }

    fn remove(&mut self, is_removed: Vec<bool>) {
        fn remove<T>(list: &mut Vec<T>, is_removed: &[bool]) {
            let mut is_removed = is_removed.iter();
            list.retain(|_| is_removed.next() == Some(&false));
        }
        remove(&mut self.triangles, &is_removed);
        remove(&mut self.attributes, &is_removed);
    }

    pub fn finish(mut self) -> Result<Arc<Model>> {
        let Some(anchor) = self.anchor else {
            anyhow::bail!(
                "it has no faces, as in a point cloud or a file that was cut short; raywave draws triangles, so make a mesh of it first"
            )
        };
        let [low, high] = self.facts.bounds.map(Vec3::from);
        let (centre, half) = ((low + high) / 2.0, (high - low) / 2.0);
        let (centre, unit) = match self.keeps_numbers {
            true => (Vec3::zero(), 1.0),
            false => (centre, half.x.max(half.y).max(half.z)),
        };
        for corner in self.triangles.iter_mut().flat_map(|triangle| &mut triangle.corners) {
            corner.position = [0, 1, 2].map(|axis| {
                ((f64::from(corner.position[axis]) + anchor[axis] - centre[axis]) / unit) as f32
            });
        }
        normals::fill_in(&mut self.triangles, &self.smoothing);
        if !self.attributes.is_empty() {
            self.pad_attributes();
        }
        let has_area = |triangle: &Triangle| triangle.facing().magnitude() > 1e-18;
        self.remove(self.triangles.iter().map(|triangle| !has_area(triangle)).collect());
        let is_colored =
            self.materials.len() > 1 || self.triangles.iter().any(Triangle::has_colors);
        // With no materials of its own, a model is glass whenever its object is.
        self.remove(doubles(&self.triangles, |triangle| {
            let material = &self.materials[triangle.material as usize];
            !is_colored || material.is_glass() || material.sides == Sides::Single
        }));
        ensure!(!self.triangles.is_empty(), "none of its faces has any area");
        let images = self.decode_images()?;
        tangents::fill_in(&self.triangles, &mut self.attributes, &self.materials);
        Ok(Arc::new(Model {
            is_colored,
            is_all_microfacets: self
                .triangles
                .iter()
                .all(|triangle| self.materials[triangle.material as usize].microfacets.is_some()),
            companions: self.companions.0,
            path: self.path,
            hash: self.hash,
            triangles: self.triangles,
            attributes: self.attributes,
            lights: self.lights,
            centre,
            unit,
            materials: self.materials,
            images,
            facts: self.facts,
            warnings: self.warnings,
            bvh: Default::default(),
            shells: Default::default(),
        }))
    }

    /// Reads the images that some triangle shows, and numbers them anew.
    fn decode_images(&mut self) -> Result<Vec<Arc<Image>>> {
        let used: BTreeSet<usize> =
            self.triangles.iter().map(|triangle| triangle.material as usize).collect();
        let textures = used.iter().map(|&material| &self.materials[material]);
        let wanted: BTreeSet<usize> = textures
            .flat_map(|material| material.maps.values().map(|texturing| texturing.image))
            .collect();
        let decoded =
            self.images.decode(wanted.into_iter(), &mut self.companions, &mut self.warnings)?;
        let numbers: HashMap<usize, usize> = decoded.iter().map(|(old, _)| *old).zip(0..).collect();
        for (number, material) in self.materials.iter_mut().enumerate() {
            let glow = material.maps.get(&Map::Emission);
            // A glow whose texture is lost would otherwise cover the whole surface.
            if glow.is_some_and(|glow| !numbers.contains_key(&glow.image)) && used.contains(&number)
            {
                material.emission = [0.0; 3];
            }
            material.maps.retain(|_, texturing| {
                numbers.get(&texturing.image).map(|&new| texturing.image = new).is_some()
            });
        }
        Ok(decoded.into_iter().map(|(_, image)| image.into()).collect())
    }
}

/// Copies of one triangle cannot be sorted into separate boxes, and would glow twice over. But where
/// glass touches something, or single-sided faces lie back to back, the way that each faces matters.
fn doubles(triangles: &[Triangle], facing_matters: impl Fn(&Triangle) -> bool) -> Vec<bool> {
    let shape = |triangle: &Triangle| {
        let mut corners = triangle.corners.map(|corner| corner.position.map(f32::to_bits));
        let rises = (0..3).filter(|&corner| corners[corner] < corners[(corner + 1) % 3]).count();
        corners.sort_unstable();
        (corners, facing_matters(triangle).then_some(rises))
    };
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let mut order: Vec<(u64, usize)> =
        triangles.iter().map(|triangle| hasher.hash_one(shape(triangle))).zip(0..).collect();
    order.sort_unstable();
    let mut is_double = vec![false; triangles.len()];
    for pair in order.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        is_double[pair[1].1] = shape(&triangles[pair[0].1]) == shape(&triangles[pair[1].1]);
    }
    is_double
}

/// Cuts a polygon into triangles that turn the way it does.
fn split(corners: &[Vertex]) -> Vec<[usize; 3]> {
    let points: Vec<Vec3> = corners
        .iter()
        .map(|corner| Vec3::from(corner.position) - Vec3::from(corners[0].position))
        .collect();
    let normal: Vec3 = points.windows(2).map(|pair| pair[0].cross(pair[1])).sum();
    let facing =
        |[a, b, c]: [usize; 3]| (points[b] - points[a]).cross(points[c] - points[a]).dot(normal);
    let fan: Vec<_> = (2..points.len()).map(|last| [0, last - 1, last]).collect();
    // Other programs cut a convex face as a fan, and a bent one's shape depends on the cut.
    if fan.iter().all(|&three| facing(three) >= 0.0) {
        return fan;
    }
    let across = tangent_away_from(normal.normalize(), Vec3::unit_x());
    let up = normal.normalize().cross(across);
    let mut indices: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(
        points.iter().map(|point| [point.dot(across), point.dot(up)]),
        &[],
        &mut indices,
    );
    let turned = |three: &[u32]| {
        let [a, b, c] = [0, 1, 2].map(|corner| three[corner] as usize);
        if facing([a, b, c]) < 0.0 { [a, c, b] } else { [a, b, c] }
    };
    indices.chunks(3).map(turned).collect()
}
