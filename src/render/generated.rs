//! The GLSL side of the enums, sizes and layouts that Rust defines. A shader gets one with
//! `#include "generated/NAME.glsl"`.

use std::fmt::Debug;

use super::layouts::{
    COLOR_MAP_SIZE, ENERGY_RUN, IMAGE_STEP, LOBE_STEPS_A_DEGREE, LightShape, MAX_SPLATS,
    PackedAreaLight, PackedGlass, PackedLine, PackedMaterial, PackedObject, PackedSplat, PoolPart,
    RayKind,
};
use crate::core::{Corner, Node, Packed, Triangle};
use crate::io::Wrap;
use crate::scene::{Channel, Edges, Profile, Shading, Shape, ToneMap};

pub fn generate(name: &str) -> Option<String> {
    Some(match name {
        "channel" => constants("", Channel::ALL),
        "edges" => constants("", Edges::ALL),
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
        "tone_map" => constants("", ToneMap::ALL),
        "wrap" => constants("", &Wrap::ALL),

        "area_light" => fields::<PackedAreaLight>(name, "int"),
        "corner" => fields::<Corner>(name, "ivec2"),
        "glass" => fields::<PackedGlass>(name, "int"),
        "line" => fields::<PackedLine>(name, "int"),
        "material" => fields::<PackedMaterial>(name, "int"),
        "object" => fields::<PackedObject>(name, "int"),
        "splat" => fields::<PackedSplat>(name, "int"),
        "triangle" => fields::<Triangle>(name, "int"),
        // Nodes lie in either of two lists.
        "node" => accessors::<Node>(name, "samplerData tree, int i", |texel| {
            format!("data_at(tree, NODE_TEXELS * i + {texel})")
        }),

        "sizes" => [
            ("IMAGE_STEP", IMAGE_STEP),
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
    variants
        .iter()
        .enumerate()
        .map(|(value, variant)| constant(&format!("{prefix}{variant:?}"), value))
        .collect()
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
