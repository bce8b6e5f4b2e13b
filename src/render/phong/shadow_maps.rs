//! Draws the depths that each light sees, and hands them to `glsl/engine/shadow_maps.glsl`.

use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;
use cgmath::{Matrix, Matrix4, Zero};

use super::geometry::Geometry;
use crate::core::{Pinhole, Vec3, narrow, texels_of};
use crate::gpu::{Draw, Format, ProgramKey, Rect, Uniforms};
use crate::io::Picture;
use crate::render::features::{self, Variant};
use crate::render::layouts::PackedShadowMap;
use crate::render::resources::GpuResources;
use crate::render::shadow_atlases::AtlasKey;
use crate::render::view::ViewInput;
use crate::scene::{Light, LightView, SHADOW_BORDER};

/// All maps together have at most so many texels a side.
const MAX_ATLAS_SIDE: u32 = 4096;

/// A texel of a map is this much of the work of a lit pixel.
const WORK_A_TEXEL: f64 = 0.1;

const PICTURE_SIDE: u32 = 384;

struct MapDraw {
    key: Rc<ProgramKey>,
    uniforms: Rc<Uniforms>,
    vertices: Range<u32>,
    map: usize,
    pixels: f64,
}

pub struct ShadowMaps {
    resources: Rc<GpuResources>,
    key: AtlasKey,
    /// Of each map, in texels.
    pub side: u32,
    draws: Vec<MapDraw>,
    uniforms: Uniforms,
}

impl ShadowMaps {
    pub fn new(input: &ViewInput, pinhole: &Pinhole) -> Result<Self> {
        let (resources, resolved, scene) =
            (&input.resources, &input.resolved, &input.resolved.scene);
        // The fit must not follow the picture's size, or a draft would need maps of its own.
        let camera = resolved.space.map_or(scene.camera.pinhole([1, 1]), |space| space.camera);
        let views = resolved.light_views(&camera);
        let columns = (views.len() as f64).sqrt().ceil().max(1.0) as u32;
        let most = if views.is_empty() {
            1
        } else {
            MAX_ATLAS_SIDE.min(resources.gpu.context.driver.max_side) / columns
        };
        let side = scene.phong.shadow_size.min(most);
        let size =
            [columns, (views.len() as u32).div_ceil(columns).max(1)].map(|tiles| tiles * side);
        let key = AtlasKey { resolved: resolved.clone(), views, size };
        let mut maps = Self {
            resources: resources.clone(),
            key,
            side,
            draws: Vec::new(),
            uniforms: Uniforms::default(),
        };
        maps.draws = maps.draws_of(input, pinhole)?;

        let of_light = |(index, light): (usize, &Light)| {
            let own = maps.maps_of(index);
            [
                own.start as f32,
                own.end as f32,
                (!resolved.is_hidden_by_a_plane(light.place(), &camera)).into(),
                0.0,
            ]
        };
        let packed = Vec::from_iter((0..maps.views().len()).map(|map| maps.pack(map, pinhole.eye)));
        maps.uniforms = Uniforms::default()
            .with("shadow_maps", &resources.gpu.data(texels_of(&packed))?)
            .with("shadow_lights", Vec::from_iter(scene.lights.iter().enumerate().map(of_light)))
            .with("shadow_side", f64::from(side))
            .with("shadow_border", SHADOW_BORDER)
            .with("shadow_bias", scene.phong.shadow_bias)
            .with("shadow_filter", scene.phong.shadow_filter as i32);
        Ok(maps)
    }

    pub fn views(&self) -> &[LightView] {
        &self.key.views
    }

    pub fn maps_of(&self, light: usize) -> Range<usize> {
        self.views().partition_point(|view| view.light < light)
            ..self.views().partition_point(|view| view.light <= light)
    }

    fn tile(&self, map: usize) -> Rect {
        let (map, columns) = (map as u32, self.key.size[0] / self.side);
        Rect {
            corner: [map % columns, map / columns].map(|tiles| (tiles * self.side) as i32),
            size: [self.side; 2],
        }
    }

    fn pack(&self, map: usize, eye: Vec3) -> PackedShadowMap {
        let (view, unshift) = (&self.views()[map], Matrix4::from_translation(eye));
        let to_clip = view.to_clip * unshift;
        PackedShadowMap {
            to_x: narrow(to_clip.row(0)),
            to_y: narrow(to_clip.row(1)),
            to_w: narrow(to_clip.row(3)),
            to_depth: narrow(unshift.transpose() * view.to_depth()),
            axis: narrow(view.axis),
            texel_size: (view.width / f64::from(self.side)) as f32,
            corner: self.tile(map).corner.map(|along| along as f32),
            padding: [0.0; 2],
        }
    }

    fn draws_of(&self, input: &ViewInput, pinhole: &Pinhole) -> Result<Vec<MapDraw>> {
        let (scene, models, mut draws) =
            (&input.resolved.scene, input.resources.models(&input.resolved)?, Vec::new());
        for instance in input.resolved.instances() {
            let geometry = Geometry::of(input, &instance, pinhole, &models)?;
            let key = features::program_key(
                "passes/shadow_map.frag",
                scene,
                &[instance],
                Variant::General,
            );
            let key = Rc::new(ProgramKey { vertex: "passes/shadow_map.vert", ..key });
            let (to_world, to_object) =
                (instance.to_world(Vec3::zero()), instance.to_object(Vec3::zero()));
            for (map, view) in
                self.views().iter().enumerate().filter(|(_, view)| view.may_see(&instance))
            {
                let uniforms = Rc::new(
                    (models.uniforms.clone().and(&geometry.uniforms))
                        .with("to_light_clip", view.to_clip * to_world)
                        .with("to_depth", to_world.transpose() * view.to_depth())
                        .with("light_in_object", to_object * view.eye),
                );
                let runs = geometry.runs(
                    geometry.triangles.clone().unwrap_or_default(),
                    WORK_A_TEXEL * f64::from(self.side).powi(2),
                );
                draws.extend(runs.map(|(vertices, pixels)| MapDraw {
                    key: key.clone(),
                    uniforms: uniforms.clone(),
                    vertices,
                    map,
                    pixels,
                }));
            }
        }
        Ok(draws)
    }

    pub fn pieces(&self) -> usize {
        self.draws.len()
    }

    pub fn pixels(&self, piece: usize) -> f64 {
        self.draws[piece].pixels
    }

    /// Queues what is left of the first `end` pieces. Once all are done, the uniforms are good for the draws that come next.
    pub fn draw_up_to(&self, end: usize) -> Result<Uniforms> {
        let gpu = &self.resources.gpu;
        let atlas = self.resources.shadows.get(gpu, &self.key)?;
        if atlas.draws_done.get() == 0 {
            gpu.clear(&atlas.depths, Rect::all(self.key.size), None);
        }
        for MapDraw { key, uniforms, vertices, map, .. } in
            self.draws.iter().take(end).skip(atlas.draws_done.get())
        {
            let (draw, tile) = (
                self.resources.pass(key, Uniforms::clone(uniforms), &atlas.depths)?,
                self.tile(*map),
            );
            gpu.draw(Draw {
                vertices: vertices.clone(),
                viewport: tile,
                scissor: tile,
                depth_test: true,
                ..draw
            });
            atlas.draws_done.update(|done| done + 1);
        }
        Ok(self.uniforms.clone().with("shadow_depths", atlas.depths.texture()))
    }

    /// One map, for the inspector.
    pub async fn picture(&self, map: usize) -> Result<Picture> {
        let target = self.resources.gpu.framebuffer([PICTURE_SIDE; 2], &[Format::Bytes])?;
        let uniforms = (self.draw_up_to(usize::MAX)?)
            .with("tile_corner", self.tile(map).corner.map(f64::from))
            .with("target_height", f64::from(PICTURE_SIDE));
        self.resources.run(&ProgramKey::new("passes/shadow_picture.frag"), uniforms, &target)?;
        self.resources.gpu.read_picture(&target, [0, 0], target.size).await
    }
}
