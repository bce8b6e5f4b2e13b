//! The GLSL side of the enums, sizes and layouts that Rust defines. A shader gets one with
//! `#include "generated/NAME.glsl"`.

use std::fmt::Debug;

use super::layouts::{
    COLOR_MAP_SIZE, DepthRule, ENERGY_RUN, IMAGE_STEP, LEVEL_TINTS, LOBE_STEPS_A_DEGREE, Layer,
    LightShape, MAX_SPLATS, PackedAreaLight, PackedGlass, PackedLine, PackedMaterial, PackedObject,
    PackedPlacedImage, PackedShadowMap, PackedSplat, PackedTexturing, PoolPart, RayKind,
};
use crate::core::sky::{ALBEDO_SIDE, SKY_LEVELS, SkyCell};
use crate::core::{Attributes, Corner, Packed, Triangle, WideNode, color};
use crate::io::model::Content;
use crate::io::{Map, Wrap};
use crate::scene::{
    ABSORBING_WALL, Channel, Edges, FREE_WALL, Factor, Profile, Sampling, Shading, Shape,
    TextureView, ToneMap,
};

pub fn generate(name: &str) -> Option<String> {
    Some(match name {
        "channel" => constants("", Channel::ALL),
        "depth_rule" => constants("DEPTH_", DepthRule::ALL),
        "edges" => {
            constants("", Edges::ALL)
                + &format!(
                    "const float FREE_WALL = {FREE_WALL:?}, ABSORBING_WALL = {ABSORBING_WALL:?};\n"
                )
        }
        "factor" => constants("FACTOR_", Factor::ALL),
        "layer" => constants("LAYER_", Layer::ALL),
        "map" => {
            let colors = Map::ALL.iter().filter(|map| map.content() == Content::Color);
            constants("MAP_", &Map::ALL)
                + &constant("COLOR_MAPS", colors.map(|&map| 1 << map as usize).sum())
        }
        "sampling" => constants("SAMPLING_", Sampling::ALL),
        "light_shape" => constants("", LightShape::ALL),
        "pool_part" => constants("", PoolPart::ALL),
        "profile" => constants("", Profile::ALL),
        "ray_kind" => constants("", RayKind::ALL),
        "shading" => constants("SHADING_", Shading::ALL),
        "shape" => {
            constants("SHAPE_", Shape::ALL)
                + &for_each("BOUNDED", |shape| !shape.is_mesh() && shape != Shape::Plane)
                + &for_each("OPEN", Shape::is_open)
        }
        "texture_view" => {
            let light = |level: u8| format!("{:.4}", color::decode(f64::from(level) / 255.0));
            let tints = LEVEL_TINTS.map(|tint| format!("vec3({})", tint.map(light).join(", ")));
            constants("TEXTURES_", TextureView::ALL)
                + &format!(
                    "const vec3 LEVEL_TINTS[{}] = vec3[]({});\n",
                    tints.len(),
                    tints.join(", ")
                )
        }
        "tone_map" => constants("", ToneMap::ALL),
        "wrap" => constants("", &Wrap::ALL),

        "area_light" => fields::<PackedAreaLight>(name, "int"),
        "attributes" => fields::<Attributes>(name, "ivec2"),
        "sky_cell" => fields::<SkyCell>(name, "int"),
        "texturing" => fields::<PackedTexturing>(name, "ivec2"),
        "corner" => fields::<Corner>(name, "ivec2"),
        "glass" => fields::<PackedGlass>(name, "int"),
        "line" => fields::<PackedLine>(name, "int"),
        "material" => fields::<PackedMaterial>(name, "int"),
        "object" => fields::<PackedObject>(name, "int"),
        "placed_image" => fields::<PackedPlacedImage>(name, "int"),
        "shadow_map" => fields::<PackedShadowMap>(name, "int"),
        "splat" => fields::<PackedSplat>(name, "int"),
        "triangle" => fields::<Triangle>(name, "int"),
        // Nodes lie in either of two lists.
        "node" => accessors::<WideNode>(name, "samplerData tree, int i", |texel| {
            format!("data_at(tree, NODE_TEXELS * i + {texel})")
        }),

        "sizes" => [
            ("IMAGE_STEP", IMAGE_STEP),
            ("SKY_LEVELS", SKY_LEVELS),
            ("ALBEDO_SIDE", ALBEDO_SIDE),
            ("COLOR_MAP_SIZE", COLOR_MAP_SIZE),
            ("MAX_SPLATS", MAX_SPLATS),
            ("ENERGY_RUN", ENERGY_RUN as usize),
            ("LOBE_STEPS_A_DEGREE", LOBE_STEPS_A_DEGREE as usize),
        ]
        .map(|(name, value)| constant(name, value))
        .concat(),
        _ => return None,
    })
}

fn constant(name: &str, value: usize) -> String {
    format!("const int {} = {value};\n", name.to_uppercase())
}

/// `Shape::Box` becomes `SHAPE_BOX`, with the value that `as i32` gives.
fn constants(prefix: &str, variants: &[impl Debug]) -> String {
    let words = |name: String| {
        name.split_inclusive(char::is_lowercase).fold(String::new(), |words, part| {
            let starts_word = !words.is_empty() && part.starts_with(char::is_uppercase);
            words + if starts_word { "_" } else { "" } + part
        })
    };
    let named =
        |(value, variant)| constant(&format!("{prefix}{}", words(format!("{variant:?}"))), value);
    variants.iter().enumerate().map(named).collect()
}

fn for_each(kind: &str, is_one: fn(Shape) -> bool) -> String {
    let shapes = Shape::ALL.iter().filter(|&&shape| is_one(shape));
    let calls: String =
        shapes.map(|shape| format!(" DO(SHAPE_{shape:?})").to_uppercase()).collect();
    format!("#define FOR_EACH_{kind}_SHAPE(DO){calls}\n")
}

/// The including file says where entries lie, with a function `vec4 NAME_texel(INDEX i, int texel)`.
fn fields<T: Packed>(name: &str, index: &str) -> String {
    accessors::<T>(name, &format!("{index} i"), |texel| format!("{name}_texel(i, {texel})"))
}

/// For each field that fits a texel, such as `vec3 object_color(int i) { return object_texel(i, 4).xyz; }`.
fn accessors<T: Packed>(name: &str, parameters: &str, read: impl Fn(usize) -> String) -> String {
    let (mut code, mut first) = (constant(&format!("{name}_texels"), T::TEXELS), 0);
    for &(field, floats) in T::FIELDS {
        if let Some(kind) = ["float", "vec2", "vec3", "vec4"].get(floats - 1) {
            let parts = "xyzw".get(first % 4..first % 4 + floats);
            let parts = parts.unwrap_or_else(|| {
                panic!("{name}'s `{field}` crosses a texel; reorder or pad the fields")
            });
            code += &format!(
                "{kind} {name}_{field}({parameters}) {{ return {}.{parts}; }}\n",
                read(first / 4)
            );
        }
        first += floats;
    }
    code
}
