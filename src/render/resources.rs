//! What every view shares: the context, compiled programs, meshes, models and colour maps.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use anyhow::Result;

use super::model_buffers::ModelBuffers;
use super::phong::triangles;
use crate::core::color;
use crate::gpu::{DataTexture, Gpu, Programs, Shaders};
use crate::scene::{ColorMap, Phong, ResolvedScene, Scene, Shape};

pub struct GpuResources {
    pub gpu: Rc<Gpu>,
    pub programs: Programs,
    meshes: RefCell<HashMap<(Shape, u32), Mesh>>,
    color_maps: RefCell<HashMap<ColorMap, DataTexture>>,
    /// The latest few: enough for both sides of a comparison, and for switching views.
    model_buffers: RefCell<Vec<Rc<ModelBuffers>>>,
}

/// Triangles as `glsl/lib/mesh.glsl` reads them.
#[derive(Clone)]
pub struct Mesh {
    pub corners: DataTexture,
    pub triangles: u32,
}

impl GpuResources {
    pub fn new(gpu: Rc<Gpu>, shaders: Shaders) -> Rc<Self> {
        Self::with_programs(gpu.clone(), Programs::new(gpu, shaders))
    }

    /// One that draws with a scene's own shaders.
    pub fn for_scene(self: &Rc<Self>, scene: &Scene) -> Result<Rc<Self>> {
        if scene.shaders.is_empty() {
            return Ok(self.clone());
        }
        let own = scene.shaders.iter().map(|shader| (shader.replaces.clone(), shader.code.clone()));
        Ok(Self::with_programs(self.gpu.clone(), self.programs.with_own(own.collect())?))
    }

    fn with_programs(gpu: Rc<Gpu>, programs: Programs) -> Rc<Self> {
        Rc::new(Self {
            gpu,
            programs,
            meshes: RefCell::default(),
            color_maps: RefCell::default(),
            model_buffers: RefCell::default(),
        })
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
        let corners = DataTexture::new(&self.gpu, bytemuck::cast_slice::<_, [f32; 4]>(&triangles))?;
        let mesh = Mesh { corners, triangles: triangles.len() as u32 };
        meshes.insert(key, mesh.clone());
        Ok(mesh)
    }

    pub(crate) fn models(&self, resolved: &ResolvedScene) -> Result<Rc<ModelBuffers>> {
        let mut models = Vec::new();
        for model in resolved.instances().filter_map(|instance| instance.model) {
            models.extend((!models.contains(model)).then(|| model.clone()));
        }
        let mut model_buffers = self.model_buffers.borrow_mut();
        let models = match model_buffers.iter().position(|known| known.models == models) {
            Some(index) => model_buffers.remove(index),
            None => ModelBuffers::new(&self.gpu, models)?.into(),
        };
        model_buffers.insert(0, models.clone());
        model_buffers.truncate(3);
        Ok(models)
    }

    /// Linear colours for `glsl/lib/color_map.glsl`.
    pub fn color_map(&self, map: ColorMap) -> Result<DataTexture> {
        const LAST: u32 = 2048;
        if let Some(table) = self.color_maps.borrow().get(&map) {
            return Ok(table.clone());
        }
        let texels = (0..=LAST).map(|index| {
            let [r, g, b] =
                map.at(f64::from(index) / f64::from(LAST)).map(|part| color::decode(part) as f32);
            [r, g, b, 1.0]
        });
        let table = DataTexture::new(&self.gpu, &texels.collect::<Vec<_>>())?;
        self.color_maps.borrow_mut().insert(map, table.clone());
        Ok(table)
    }
}
