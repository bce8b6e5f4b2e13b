//! A scene as the tracer's shaders take it: objects sorted by shape, their trees, and the lamps.

use anyhow::{Result, ensure};

use super::area_lights::AreaLights;
use super::glass;
use crate::core::{Node, Pinhole};
use crate::gpu::{DataTexture, ProgramKey, Uniforms};
use crate::render::resources::GpuResources;
use crate::render::world;
use crate::scene::{Instance, ResolvedScene, Shape, View, object_tree};

const MAX_TREE_DEPTH: usize = 256;

pub struct SceneData<'a> {
    pub instances: Vec<Instance<'a>>,
    pub key: ProgramKey,
    pub uniforms: Uniforms,
}

impl<'a> SceneData<'a> {
    pub fn of(
        resources: &GpuResources,
        resolved: &'a ResolvedScene,
        pinhole: &Pinhole,
    ) -> Result<Self> {
        let (scene, models) = (&resolved.scene, resources.models(resolved)?);

        let mut instances: Vec<Instance> = resolved.instances().collect();
        instances.sort_by_key(|instance| instance.object.shape);
        let first =
            |shape: Shape| instances.partition_point(|instance| instance.object.shape < shape);
        let tree = object_tree(&instances, pinhole.eye);
        let deepest_model =
            models.models.iter().map(|model| model.bvh().depth()).max().unwrap_or(0);
        let depth = tree.as_ref().map_or(0, |tree| tree.depth()) + deepest_model;
        ensure!(
            depth <= MAX_TREE_DEPTH,
            "too many objects or triangles lie in one place to sort into boxes; remove the doubles"
        );
        let area_lights = AreaLights::of(resolved, pinhole.eye);
        let fragment = match scene.view {
            View::Pool => "pool.frag",
            _ if scene.is_path_traced() => "path.frag",
            _ => "trace.frag",
        };
        // Counts are rounded up, so that a slider or an orbit does not compile at every notch.
        let key = world::key(fragment, scene, &instances)
            .define("FIRST_QUAD", first(Shape::Quad))
            .define("FIRST_BOX", first(Shape::Box))
            .define("FIRST_MODEL", first(Shape::Knot))
            .define("FIRST_PLANE", first(Shape::Plane))
            .define("OBJECT_TREE", tree.is_some())
            .define("BVH_STACK", depth.max(1).next_multiple_of(64))
            .define("SHADOWS", scene.trace.shadows || scene.is_path_traced())
            .define("STACK", scene.trace.bounces.max(1).next_multiple_of(5))
            .define(
                "WORK_A_RAY",
                4 + scene.lights.len() / 4 + instances.len()
                    - if tree.is_some() { first(Shape::Plane) } else { 0 },
            )
            .define("LAMPS", area_lights.count() > 0)
            .define("LAMP_BITS", area_lights.count().next_power_of_two().ilog2());

        let packed: Vec<_> = instances
            .iter()
            .flat_map(|instance| {
                world::packed(instance, pinhole, &models, area_lights.is_listed[instance.index])
            })
            .collect();
        let mut uniforms = (world::uniforms(scene, pinhole).and(&models.uniforms))
            .with("model_trees", models.trees(&resources.gpu)?)
            .with("bounces", scene.trace.bounces as i32)
            .with("two", 2)
            .with("work_limit", i32::MAX)
            .with("seed", scene.trace.seed as i32)
            .with("aperture", scene.camera.aperture)
            .with(
                "focus",
                if scene.camera.focus > 0.0 { scene.camera.focus } else { pinhole.distance },
            )
            .with("lamps", &DataTexture::new(&resources.gpu, &area_lights.packed())?)
            .with("lamp_count", area_lights.count() as i32)
            .with("lamp_power", area_lights.power());
        if let Some(tree) = &tree {
            uniforms = uniforms.with(
                "object_tree",
                &DataTexture::new(
                    &resources.gpu,
                    bytemuck::cast_slice::<Node, [f32; 4]>(&tree.nodes),
                )?,
            );
        }
        uniforms = match instances.len() {
            0..=world::FEW_OBJECTS => uniforms.with("objects", packed),
            _ => uniforms.with("objects", &DataTexture::new(&resources.gpu, &packed)?),
        };
        let (key, uniforms) = glass::describe(
            resources,
            &instances,
            &models,
            scene.view == View::Pool,
            key,
            uniforms,
        )?;
        Ok(Self { instances, key, uniforms })
    }
}
