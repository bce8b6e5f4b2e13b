//! The list of views.

use anyhow::Result;

use super::phong::PhongView;
use super::pool::PoolRenderer;
use super::trace::Tracer;
use super::view::{ViewInput, ViewRenderer};
use super::wave::SurfaceView;
use crate::scene::{Object, Scene, Shape, View};

pub fn prepare(input: ViewInput) -> Result<Box<dyn ViewRenderer>> {
    Ok(match input.resolved.scene.view {
        View::Phong => Box::new(PhongView::new(input)?),
        View::Trace => Box::new(Tracer::of_scene(input)?),
        View::Wave => Box::new(SurfaceView::new(input)?),
        View::Pool => Box::new(PoolRenderer::new(input)?),
    })
}

/// The files of `glsl/lib` that hold the main formulas of a scene's picture.
pub fn formulas(scene: &Scene) -> Vec<&'static str> {
    let any = |has: fn(&Object) -> bool| scene.objects.iter().any(has);
    let (is_traced, is_path) = (scene.view == View::Trace, scene.is_path_traced());
    let is_lit = !scene.has_water() && !is_path;
    let refracts = scene.view == View::Pool || is_traced && any(|object| object.glass > 0.0);
    let has_facets = any(|object| object.roughness.is_some());
    let files = [
        ("lib/microfacet.glsl", has_facets),
        ("lib/ggx.glsl", has_facets),
        ("lib/schlick.glsl", has_facets),
        ("lib/smith.glsl", has_facets),
        ("lib/microfacet_bsdf.glsl", has_facets && is_path),
        ("lib/lighting.glsl", is_lit),
        ("lib/phong.glsl", is_lit),
        ("lib/blinn.glsl", is_lit),
        ("lib/whitted.glsl", is_traced && !is_path || scene.view == View::Pool),
        ("lib/bsdf.glsl", is_path),
        ("lib/direct_light.glsl", is_path),
        ("lib/fresnel.glsl", refracts),
        ("lib/refraction.glsl", refracts),
        ("lib/checker.glsl", any(|object| object.checker > 0.0)),
        (
            "lib/barycentric.glsl",
            scene.view == View::Phong && any(|object| object.shape == Shape::Triangle),
        ),
        ("lib/bilinear.glsl", any(|object| object.texture.is_some())),
        ("lib/mipmapping.glsl", any(|object| object.texture.is_some())),
        ("lib/shadow_map.glsl", scene.view == View::Phong && scene.phong.shadows),
        ("lib/sky.glsl", scene.sky.show || scene.view == View::Pool),
        ("lib/next_height.glsl", scene.has_water()),
        ("lib/pool_light.glsl", scene.view == View::Pool),
    ];
    let of_shape = |object: &Object| match object.shape {
        Shape::Sphere => "lib/sphere.glsl",
        Shape::Box => "lib/box.glsl",
        Shape::Quad | Shape::Plane => "lib/flat_shapes.glsl",
        Shape::Triangle | Shape::Knot | Shape::Bricks | Shape::Model => "lib/triangle.glsl",
    };
    let shapes = scene.objects.iter().map(|object| (of_shape(object), is_traced));
    files.into_iter().chain(shapes).filter_map(|(file, is_used)| is_used.then_some(file)).collect()
}
