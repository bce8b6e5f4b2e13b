//! A scene as the rasteriser's list of short draws.

use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;
use cgmath::{InnerSpace, SquareMatrix, Vector4, Zero};

use super::geometry::Geometry;
use crate::core::{ClipPlanes, Pinhole, Vec3, transformed};
use crate::gpu::{ProgramKey, Rect, Uniforms};
use crate::io::Model;
use crate::render::features::{Variant, has_layer};
use crate::render::layouts::{DepthRule, Layer};
use crate::render::object_textures::mesh_and_image_uniforms;
use crate::render::view::ViewInput;
use crate::render::{features, world};
use crate::scene::{Channel, InSpace, Instance, ResolvedScene, Shape};

/// Behind a space of the pipeline.
const BACKDROP: [f64; 3] = [0.006, 0.008, 0.016];

#[derive(Clone)]
pub struct Piece {
    pub key: Rc<ProgramKey>,
    pub uniforms: Rc<Uniforms>,
    pub vertices: Range<u32>,
    /// About the most fragments that it shades, with a vertex counted as one.
    pub pixels: f64,
    pub layer: Layer,
    /// Its object's place in the scene's list. The sky has none.
    pub object: Option<usize>,
    /// The number of that object's first triangle.
    pub first_triangle: u32,
}

/// The z of window space tells two depths apart by about 1e-7 of their ratio to the near plane's.
pub fn depth_rule(resolved: &ResolvedScene, pinhole: &Pinhole, planes: ClipPlanes) -> DepthRule {
    let scene = &resolved.scene;
    // A shader that writes depths forgoes the early depth test, which a big model needs more.
    let most =
        if resolved.instances().any(|one| one.object.file.is_some()) { 4000.0 } else { 200.0 };
    let is_too_deep = || match pinhole.is_orthographic {
        true if resolved.instances().filter(|one| one.object.shape == Shape::Plane).count() > 1 => {
            true
        }
        true => planes.far - planes.near > most * pinhole.distance,
        false => resolved.farthest_depth(pinhole) > most * planes.near,
    };
    match () {
        _ if resolved.space.is_some() => DepthRule::Window,
        _ if scene.phong.painter => DepthRule::Painter,
        _ if scene.phong.depth_bits.is_some() => DepthRule::FewBits,
        _ if scene.camera.near.is_none()
            && scene.show.channel != Channel::RawDepth
            && is_too_deep() =>
        {
            DepthRule::Linear
        }
        _ => DepthRule::Window,
    }
}

fn space_uniforms(space: &InSpace, origin: Vec3) -> Uniforms {
    Uniforms::default()
        .with("to_shown", space.from_world)
        .with("to_scene_clip", space.to_clip)
        .with("onlooker", space.from_world.invert().map_or(Vector4::unit_w(), |back| back.w))
        .with("scene_eye", space.camera.centre_of_projection(origin))
        .with("shown_ball", space.ball.0.extend(space.ball.1))
        .with("clipped_share", space.clipped_share)
        .with("backdrop", BACKDROP)
}

/// The sky; each object's opaque triangles; models' glass; and their blended triangles, from far to near.
pub fn pieces_of(
    input: &ViewInput,
    pinhole: &Pinhole,
    planes: ClipPlanes,
    has_shadows: bool,
) -> Result<Vec<Piece>> {
    let (resources, resolved, scene) = (&input.resources, &input.resolved, &input.resolved.scene);
    let (models, area) = (resources.models(resolved)?, f64::from(Rect::all(input.size).area()));
    let shared = world::uniforms(resources, resolved, pinhole, planes)?
        .and(&resolved.space.map(|space| space_uniforms(&space, pinhole.eye)).unwrap_or_default())
        .with("culls_back_faces", scene.phong.cull)
        .with("depth_steps", f64::from(scene.phong.depth_bits.unwrap_or(24)).exp2() - 1.0)
        .with("line_weight", scene.display.line_weight());
    let (sky_key, sky_uniforms) = match resolved.space {
        None => (features::sky_key(scene), shared.clone()),
        Some(_) => {
            let key = ["SKY", "SKY_IMAGE", "SKY_BLUR"]
                .into_iter()
                .fold(features::sky_key(scene), |key, name| key.define(name, false));
            (key, shared.clone().with("sky_horizon", BACKDROP))
        }
    };
    let mut pieces = vec![Piece {
        key: sky_key.into(),
        uniforms: sky_uniforms.into(),
        vertices: 0..3,
        pixels: area,
        layer: Layer::Opaque,
        object: None,
        first_triangle: 0,
    }];

    let shared = shared.and(&mesh_and_image_uniforms(&resources.gpu, resolved, &models)?);
    let (rule, blends_by_hand) =
        (depth_rule(resolved, pinhole, planes), resources.gpu.quirks.blends_by_hand);
    let with = |layer| {
        resolved
            .instances()
            .filter(move |one| layer == Layer::Opaque || has_layer(one, layer))
            .map(move |one| (one, layer))
    };
    let mut blended = Vec::from_iter(with(Layer::Blended));
    let distance = |instance: &Instance| pinhole.sight_of(instance.centre()).magnitude2();
    blended.sort_by(|a, b| distance(&b.0).total_cmp(&distance(&a.0)));
    for (instance, layer) in with(Layer::Opaque).chain(with(Layer::Glass)).chain(blended) {
        let geometry = Geometry::of(input, &instance, pinhole, &models)?;
        let has_glass = has_layer(&instance, Layer::Glass);
        let has_layers = has_glass || has_layer(&instance, Layer::Blended);
        let has_own_weights =
            instance.object.shape == Shape::Triangle || scene.mistakes.affine_interpolation;
        // One program for all objects saves more in compiling than a special one would in drawing.
        let key =
            features::program_key("passes/phong_plane.frag", scene, &[instance], Variant::General)
                .define("SHADING", scene.phong.shading as i32)
                .define("WIREFRAME", scene.show.wireframe)
                .define("LAYERS", has_layers)
                .define("SEES_THROUGH", layer != Layer::Opaque && (has_glass || blends_by_hand))
                .define("BLENDS_BY_HAND", blends_by_hand)
                .define("DEPTH_RULE", rule as i32)
                .define("SHADOW_MAPS", has_shadows)
                .define("SPACES", resolved.space.is_some())
                .define("OWN_WEIGHTS", has_own_weights && resolved.space.is_none());
        let key = match geometry.triangles {
            Some(_) => {
                ProgramKey { vertex: "passes/phong.vert", fragment: "passes/phong.frag", ..key }
            }
            None => key,
        };
        let mut uniforms = shared.clone().and(&geometry.uniforms).with("layer", layer as i32);
        let mut triangles = geometry.triangles.clone().unwrap_or(0..1);
        let first_triangle = triangles.start;
        if let Some(model) = instance.model.filter(|_| has_layers) {
            let mut order = Vec::new();
            if layer == Layer::Blended {
                let to_world = instance.to_world(Vec3::zero());
                order = far_to_near(
                    model,
                    |point| pinhole.sight_of(transformed(&to_world, point)).magnitude2(),
                    first_triangle,
                );
                triangles = 0..order.len() as u32;
            }
            order.resize(order.len().next_multiple_of(4), 0.0);
            uniforms = uniforms.with("blend_order", &resources.gpu.data(order.as_chunks::<4>().0)?);
        }

        let (key, uniforms, object) = (Rc::new(key), Rc::new(uniforms), Some(instance.index));
        let outline = if resolved.space.is_some() { 1.0 } else { outline(&instance, pinhole) };
        pieces.extend(geometry.runs(triangles, outline * area).map(|(vertices, pixels)| Piece {
            key: key.clone(),
            uniforms: uniforms.clone(),
            vertices,
            pixels,
            layer,
            object,
            first_triangle,
        }));
    }
    Ok(pieces)
}

/// The numbers of a model's blended triangles, which start at `first`.
fn far_to_near(model: &Model, distance: impl Fn(Vec3) -> f64, first: u32) -> Vec<f32> {
    let triangles = model.triangles.iter().zip(first..);
    let blended = triangles.filter(|(triangle, _)| {
        Layer::of(&model.materials[triangle.material as usize]) == Layer::Blended
    });
    let mut order = Vec::from_iter(blended.map(|(triangle, number)| {
        let centre = (0..3).map(|corner| triangle.position(corner)).sum::<Vec3>() / 3.0;
        (distance(centre), number as f32)
    }));
    order.sort_by(|a, b| b.0.total_cmp(&a.0));
    order.into_iter().map(|(_, number)| number).collect()
}

/// The share of the picture that a body may cover.
fn outline(instance: &Instance, pinhole: &Pinhole) -> f64 {
    let clear = |radius: f64| (pinhole.depth(instance.centre()) - radius).max(0.0);
    let across = instance
        .radius()
        .map_or(f64::MAX, |radius| 2.0 * radius / pinhole.pixel_size(clear(radius)));
    pinhole.size.map(|side| (across / f64::from(side)).min(1.0)).iter().product()
}
