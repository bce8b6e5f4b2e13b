//! A scene as the tracer's shaders take it: objects sorted by shape, their trees, and the area lights.

use anyhow::{Result, ensure};

use super::area_lights::{AreaLights, MAX_AREA_LIGHTS};
use super::glass::{glass_ranks, with_glass_defines};
use crate::core::{Bvh, texels_of};
use crate::gpu::{ProgramKey, Uniform, Uniforms};
use crate::render::features::Variant;
use crate::render::layouts::Layer;
use crate::render::object_textures::mesh_and_image_uniforms;
use crate::render::view::ViewInput;
use crate::render::{features, world};
use crate::scene::{Instance, Scene, Shape, View, object_tree};

const MAX_TREE_DEPTH: usize = 256;

/// The slider for `trace.bounces` ends here.
const GENERAL_BOUNCES: u32 = 10;

pub struct SceneData<'a> {
    scene: &'a Scene,
    pub instances: Vec<Instance<'a>>,
    pub uniforms: Uniforms,
    has_object_tree: bool,
    tree_depth: usize,
    area_lights: usize,
}

/// As `glsl/engine/shape_ranges.glsl` needs them.
fn order(shape: Shape) -> (bool, bool, Shape) {
    (shape == Shape::Plane, shape.is_mesh(), shape)
}

impl<'a> SceneData<'a> {
    pub fn of(input: &'a ViewInput) -> Result<Self> {
        let (gpu, scene) = (&input.resources.gpu, &input.resolved.scene);
        let (pinhole, models) =
            (scene.camera.pinhole(input.size), input.resources.models(&input.resolved)?);
        let mut instances: Vec<Instance> = input.resolved.instances().collect();
        instances.sort_by_key(|instance| order(instance.object.shape));
        let tree = object_tree(&instances, pinhole.eye);
        let deepest_model = models.models.iter().map(|model| model.bvh().depth()).max();
        let tree_depth = tree.as_ref().map_or(0, Bvh::depth) + deepest_model.unwrap_or(0);
        ensure!(
            tree_depth <= MAX_TREE_DEPTH,
            "too many objects or triangles lie in one place to sort into boxes; remove the doubles"
        );

        let lights = AreaLights::of(&input.resolved, pinhole.eye);
        let pack = |instance: &Instance| {
            world::pack(instance, &pinhole, &models, lights.is_listed[instance.index])
        };
        let objects: Vec<_> = instances.iter().map(pack).collect();
        let objects = match objects.len() {
            0..=features::FEW_OBJECTS => Uniform::from(texels_of(&objects).to_vec()),
            _ => Uniform::from(&gpu.data(texels_of(&objects))?),
        };
        let uniforms = (world::uniforms(
            &input.resources,
            &input.resolved,
            &pinhole,
            input.resolved.clip_planes(&pinhole),
        )?
        .and(&mesh_and_image_uniforms(gpu, &input.resolved, &models)?))
        .with("objects", objects)
        .with(
            "object_tree",
            &gpu.data(texels_of(&tree.as_ref().map(Bvh::wide_nodes).unwrap_or_default()))?,
        )
        .with("model_trees", models.trees(gpu)?)
        .with("glass_ranks", &gpu.data(texels_of(&glass_ranks(&instances, &models)))?)
        .with("area_lights", &gpu.data(texels_of(&lights.packed()))?)
        .with("area_light_count", lights.count() as i32)
        .with("total_power", lights.power())
        .with("gloss_in_scene", scene.objects.iter().any(|object| object.specular > 0.0))
        .with("aperture", scene.camera.aperture)
        .with("focus", if scene.camera.focus > 0.0 { scene.camera.focus } else { pinhole.distance })
        .with("two", 2)
        .with("work_limit", i32::MAX);
        Ok(Self {
            scene,
            instances,
            uniforms,
            has_object_tree: tree.is_some(),
            tree_depth,
            area_lights: lights.count(),
        })
    }

    /// Counts are rounded up, so that a slider or an orbit does not compile at every notch.
    pub fn program_key(&self, fragment: &'static str, variant: Variant) -> ProgramKey {
        let (scene, instances, is_general) =
            (self.scene, &self.instances, variant == Variant::General);
        let count = |is_before: &dyn Fn(Shape) -> bool| {
            instances.partition_point(|instance| is_before(instance.object.shape))
        };
        let range = |&shape: &Shape| {
            format!(
                "ivec2({}, {})",
                count(&|other| order(other) < order(shape)),
                count(&|other| order(other) <= order(shape))
            )
        };
        let first_plane = count(&|shape| shape != Shape::Plane);
        let tested_in_turn = instances.len() - if self.has_object_tree { first_plane } else { 0 };
        let (bounces, lights) = match variant {
            Variant::General => (scene.trace.bounces.max(GENERAL_BOUNCES), MAX_AREA_LIGHTS),
            Variant::Specialised => (scene.trace.bounces.max(1), self.area_lights),
        };
        let waiting_a_bounce =
            1 + u32::from(instances.iter().any(|one| features::has_layer(one, Layer::Blended)));
        let is_pool = scene.view == View::Pool;
        let key = features::program_key(fragment, scene, instances, variant)
            .define_as("SHAPE_RANGES", Vec::from_iter(Shape::ALL.iter().map(range)).join(", "))
            .define("FIRST_MESH", count(&|shape| shape != Shape::Plane && !shape.is_mesh()))
            .define("FIRST_PLANE", first_plane)
            .define("OBJECT_TREE", self.has_object_tree)
            .define("BVH_STACK", (self.tree_depth + 1).next_multiple_of(64))
            .define("SHADOWS", scene.trace.shadows || scene.is_path_traced())
            .define("STACK", (waiting_a_bounce * bounces).next_multiple_of(5))
            .define("SUBTREES", false)
            .define("POOL", is_pool)
            .define("POOL_MEDIA", is_pool && scene.wave.has_media())
            .define("WORK_A_RAY", 4 + scene.lights.len() / 4 + tested_in_turn)
            .define("AREA_LIGHTS", is_general || lights > 0)
            .define("AREA_LIGHT_BITS", lights.next_power_of_two().ilog2());
        with_glass_defines(key, instances, variant, is_pool)
    }
}
