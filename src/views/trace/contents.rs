//! A scene as the tracer's shaders take it: objects sorted by shape, their trees, and the lamps.

use anyhow::{Result, ensure};

use super::glass;
use super::lamps::Lamps;
use crate::geometry::{Body, Lens, Node, object_tree};
use crate::gpu::{Recipe, Table, Uniforms};
use crate::scene::{Setup, Shape, View};
use crate::views::{Studio, world};

const MAX_TREE_DEPTH: usize = 256;

pub struct Contents<'a> {
    pub bodies: Vec<Body<'a>>,
    pub recipe: Recipe,
    pub uniforms: Uniforms,
}

impl<'a> Contents<'a> {
    pub fn of(studio: &Studio, setup: &'a Setup, lens: &Lens) -> Result<Self> {
        let (scene, catalog) = (&setup.scene, studio.catalog(setup)?);

        let mut bodies: Vec<Body> = setup.bodies().collect();
        bodies.sort_by_key(|body| body.object.shape);
        let first = |shape: Shape| bodies.partition_point(|body| body.object.shape < shape);
        let tree = object_tree(&bodies, lens.eye);
        let deepest_model =
            catalog.models.iter().map(|model| model.bvh().depth()).max().unwrap_or(0);
        let depth = tree.as_ref().map_or(0, |tree| tree.depth()) + deepest_model;
        ensure!(
            depth <= MAX_TREE_DEPTH,
            "too many objects or triangles lie in one place to sort into boxes; remove the doubles"
        );
        let lamps = Lamps::of(setup, lens.eye);
        let fragment = match scene.view {
            View::Pool => "pool.frag",
            _ if scene.is_path_traced() => "path.frag",
            _ => "trace.frag",
        };
        // Counts are rounded up, so that a slider or an orbit does not compile at every notch.
        let recipe = world::recipe(fragment, scene, &bodies)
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
                4 + scene.lights.len() / 4 + bodies.len()
                    - if tree.is_some() { first(Shape::Plane) } else { 0 },
            )
            .define("LAMPS", lamps.count() > 0)
            .define("LAMP_BITS", lamps.count().next_power_of_two().ilog2());

        let packed: Vec<_> = bodies
            .iter()
            .flat_map(|body| world::packed(body, lens, &catalog, lamps.is_listed[body.index]))
            .collect();
        let mut uniforms = (world::uniforms(scene, lens).and(&catalog.uniforms))
            .with("model_trees", catalog.trees(&studio.gpu)?)
            .with("bounces", scene.trace.bounces as i32)
            .with("two", 2)
            .with("work_limit", i32::MAX)
            .with("seed", scene.trace.seed as i32)
            .with("aperture", scene.camera.aperture)
            .with(
                "focus",
                if scene.camera.focus > 0.0 { scene.camera.focus } else { lens.distance },
            )
            .with("lamps", &Table::new(&studio.gpu, &lamps.packed())?)
            .with("lamp_count", lamps.count() as i32)
            .with("lamp_power", lamps.power());
        if let Some(tree) = &tree {
            uniforms = uniforms.with(
                "object_tree",
                &Table::new(&studio.gpu, bytemuck::cast_slice::<Node, [f32; 4]>(&tree.nodes))?,
            );
        }
        uniforms = match bodies.len() {
            0..=world::FEW_OBJECTS => uniforms.with("objects", packed),
            _ => uniforms.with("objects", &Table::new(&studio.gpu, &packed)?),
        };
        let (recipe, uniforms) =
            glass::describe(studio, &bodies, &catalog, scene.view == View::Pool, recipe, uniforms)?;
        Ok(Self { bodies, recipe, uniforms })
    }
}
