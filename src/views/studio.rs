//! What every view shares: the context, compiled programs, meshes and colour maps.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use anyhow::Result;

use crate::formats::color;
use crate::geometry::triangles;
use crate::gpu::{Gpu, Programs, Shaders, Texture};
use crate::scene::{ColorMap, Phong, Shape};

pub struct Studio {
    pub gpu: Rc<Gpu>,
    pub programs: Programs,
    meshes: RefCell<HashMap<(Shape, u32), Mesh>>,
    color_maps: RefCell<HashMap<ColorMap, Texture>>,
}

/// Triangles as `glsl/lib/mesh.glsl` reads them.
#[derive(Clone)]
pub struct Mesh {
    pub corners: Texture,
    pub triangles: u32,
}

impl Studio {
    pub fn new(gpu: Rc<Gpu>, shaders: Shaders) -> Rc<Self> {
        let programs = Programs::new(gpu.clone(), shaders);
        Rc::new(Self { gpu, programs, meshes: RefCell::default(), color_maps: RefCell::default() })
    }

    pub fn mesh(&self, shape: Shape, detail: &Phong) -> Result<Mesh> {
        let mut meshes = self.meshes.borrow_mut();
        let key =
            (shape, if shape == Shape::Sphere { detail.segments } else { detail.subdivisions });
        if let Some(mesh) = meshes.get(&key) {
            return Ok(mesh.clone());
        }
        // A slider leaves a mesh behind at every value it passes.
        if meshes.len() >= 12 {
            meshes.clear();
        }
        let triangles = triangles(shape, detail);
        let texels = (triangles.iter().flatten())
            .flat_map(|corner| [corner.position, corner.normal])
            .map(|v| [v.x as f32, v.y as f32, v.z as f32, 0.0]);
        let mesh = Mesh {
            corners: Texture::table(&self.gpu, texels.collect())?,
            triangles: triangles.len() as u32,
        };
        meshes.insert(key, mesh.clone());
        Ok(mesh)
    }

    /// A row of linear colours for `glsl/lib/color_map.glsl`.
    pub fn color_map(&self, map: ColorMap) -> Result<Texture> {
        const LAST: u32 = 2048;
        if let Some(texture) = self.color_maps.borrow().get(&map) {
            return Ok(texture.clone());
        }
        let texels = (0..=LAST).map(|index| {
            let [r, g, b] = color::mapped(map, f64::from(index) / f64::from(LAST))
                .map(|part| color::decode(part) as f32);
            [r, g, b, 1.0]
        });
        let texture = Texture::table(&self.gpu, texels.collect())?;
        self.color_maps.borrow_mut().insert(map, texture.clone());
        Ok(texture)
    }
}
