//! What every view shares: the queue, compiled programs, models, skies and colour maps.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::generated::generate;
use super::layouts::COLOR_MAP_SIZE;
use super::model_buffers::ModelBuffers;
use super::shadow_atlases::ShadowAtlases;
use super::sky::SkyBuffers;
use crate::core::{Triangle, color, narrow, texels_of};
use crate::gpu::{
    DataTexture, Draw, Framebuffer, Gpu, ProgramCache, ProgramKey, Shaders, Texture, Uniforms,
};
use crate::scene::{ColorMap, ResolvedScene, Scene, Shape};

pub struct GpuResources {
    pub gpu: Rc<Gpu>,
    pub programs: ProgramCache,
    pub skies: SkyBuffers,
    pub shadows: ShadowAtlases,
    meshes: RefCell<HashMap<(Shape, [u32; 2]), Mesh>>,
    color_maps: RefCell<HashMap<ColorMap, DataTexture>>,
    /// The latest few: enough for both sides of a comparison, and for switching views.
    models: RefCell<Vec<Rc<ModelBuffers>>>,
}

#[derive(Clone)]
pub struct Mesh {
    pub data: DataTexture,
    pub triangles: u32,
}

impl GpuResources {
    pub fn new(gpu: Rc<Gpu>, shaders: Shaders) -> Rc<Self> {
        Self::with_programs(gpu.clone(), ProgramCache::new(&gpu, shaders, generate))
    }

    /// Those that draw with a scene's own shaders. The window names a file that is not applied, but a
    /// file that is written would just be wrong.
    pub fn for_scene(self: &Rc<Self>, scene: &Scene) -> Result<Rc<Self>> {
        let own = scene.shaders.iter().map(|shader| (shader.replaces.clone(), shader.code.clone()));
        let programs = self.programs.with_own(own.collect())?;
        let not_applied = programs.shaders().not_applied();
        if !not_applied.is_empty() && !self.gpu.waiting.is_interactive {
            bail!(not_applied.join("\n"));
        }
        Ok(if scene.shaders.is_empty() {
            self.clone()
        } else {
            Self::with_programs(self.gpu.clone(), programs)
        })
    }

    pub fn with_programs(gpu: Rc<Gpu>, programs: ProgramCache) -> Rc<Self> {
        Rc::new(Self {
            gpu,
            programs,
            skies: SkyBuffers::default(),
            shadows: ShadowAtlases::default(),
            meshes: RefCell::default(),
            color_maps: RefCell::default(),
            models: RefCell::default(),
        })
    }

    /// A draw over the whole of `target`, to be changed or queued.
    pub fn pass(&self, key: &ProgramKey, uniforms: Uniforms, target: &Framebuffer) -> Result<Draw> {
        Ok(Draw::new(&self.programs.get(key)?, uniforms, target))
    }

    /// Queues such a draw as it is.
    pub fn run(&self, key: &ProgramKey, uniforms: Uniforms, target: &Framebuffer) -> Result<()> {
        self.pass(key, uniforms, target).map(|draw| self.gpu.draw(draw))
    }

    pub fn copy(&self, source: &Texture, target: &Framebuffer) -> Result<Draw> {
        self.pass(
            &ProgramKey::new("passes/copy.frag"),
            Uniforms::default().with("source", source),
            target,
        )
    }

    /// Lays a displayed picture over the viewport.
    pub fn stretch(&self, source: &Texture, target: &Framebuffer) -> Result<Draw> {
        self.filter("passes/stretch.frag", source, target)
    }

    /// The same, by way of a fragment shader.
    pub fn filter(
        &self,
        fragment: &'static str,
        source: &Texture,
        target: &Framebuffer,
    ) -> Result<Draw> {
        let key = ProgramKey { vertex: "passes/stretch.vert", ..ProgramKey::new(fragment) };
        Ok(Draw {
            vertices: 0..6,
            ..self.pass(&key, Uniforms::default().with("source", source), target)?
        })
    }

    /// `detail` is all that `tessellate` depends on.
    pub fn mesh(
        &self,
        shape: Shape,
        detail: [u32; 2],
        tessellate: impl FnOnce() -> Vec<Triangle>,
    ) -> Result<Mesh> {
        let mut meshes = self.meshes.borrow_mut();
        if let Some(mesh) = meshes.get(&(shape, detail)) {
            return Ok(mesh.clone());
        }
        // A slider leaves a mesh behind at every value it passes.
        if meshes.len() >= 12 {
            meshes.clear();
        }
        let triangles = tessellate();
        let mesh =
            Mesh { data: self.gpu.data(texels_of(&triangles))?, triangles: triangles.len() as u32 };
        meshes.insert((shape, detail), mesh.clone());
        Ok(mesh)
    }

    pub fn models(&self, resolved: &ResolvedScene) -> Result<Rc<ModelBuffers>> {
        let (models, textures) = (
            distinct(resolved.instances().filter_map(|one| one.model)),
            distinct(resolved.instances().filter_map(|one| one.texture)),
        );
        let mut kept = self.models.borrow_mut();
        let buffers = match kept
            .iter()
            .position(|known| known.models == models && known.textures == textures)
        {
            Some(index) => kept.remove(index),
            None => ModelBuffers::new(&self.gpu, models, textures)?.into(),
        };
        kept.insert(0, buffers.clone());
        kept.truncate(3);
        Ok(buffers)
    }

    /// After an error, an upload that was queued may never have been made.
    pub fn forget_models(&self) {
        self.models.take();
        self.skies.forget();
        self.shadows.forget();
    }

    /// Linear colours for `glsl/engine/color_map.glsl`.
    pub fn color_map(&self, map: ColorMap) -> Result<DataTexture> {
        if let Some(data) = self.color_maps.borrow().get(&map) {
            return Ok(data.clone());
        }
        let texels = (0..COLOR_MAP_SIZE).map(|index| {
            let [r, g, b] =
                narrow(map.at(index as f64 / (COLOR_MAP_SIZE - 1) as f64).map(color::decode));
            [r, g, b, 1.0]
        });
        let data = self.gpu.data(&texels.collect::<Vec<_>>())?;
        self.color_maps.borrow_mut().insert(map, data.clone());
        Ok(data)
    }
}

fn distinct<'a, T: 'a>(all: impl Iterator<Item = &'a Arc<T>>) -> Vec<Arc<T>> {
    let mut seen = HashSet::new();
    all.filter(|one| seen.insert(Arc::as_ptr(one))).cloned().collect()
}
