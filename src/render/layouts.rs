//! The structs that shaders read. Each field becomes a GLSL function, such as `object_color(object)`.

use crate::core::packed;
use crate::io::{Alpha, Map, Material};
use crate::scene::schema::choice;

packed! {
    pub struct PackedObject {
        /// The three rows of the matrix from the world to the object's own space.
        row_x: [f32; 4],
        row_y: [f32; 4],
        row_z: [f32; 4],
        touching_distance: f32,
        checker_size: f32,
        checker_fade: f32,
        ior: f32,
        color: [f32; 3],
        ambient: f32,
        checker_color: [f32; 3],
        diffuse: f32,
        emission: [f32; 3],
        specular: f32,
        shininess: f32,
        mirror: f32,
        glass: f32,
        /// Its place in the scene's list. The tracer sorts objects by shape.
        scene_index: f32,
        /// Where a model's entries start in each list. -1 if it takes no materials from its file.
        first_triangle: f32,
first_material: f32,
is_area_light: f32,
padding: f32,
        /// The tint of thin glass, and otherwise what the glass absorbs in each unit of length.
        attenuation: [f32; 3],
        is_thin: f32,
        /// -1 if it has none.
        roughness: f32,
        metallic: f32,
        /// Its place in the list of placed images, or -1.
        texture: f32,
        filters_checker: f32,
    }
}

packed! {
    /// An object's `texture`, with the keys that say how it is read.
    pub struct PackedPlacedImage {
        size: [f32; 2],
        /// In the list of images, over `IMAGE_STEP`.
        start: f32,
        shape: f32,
        scale: [f32; 2],
        offset: [f32; 2],
        wrap: [f32; 2],
        last_level: f32,
        most_taps: f32,
        is_nearest: f32,
        padding: [f32; 3],
    }
}

packed! {
    pub struct PackedShadowMap {
        /// The rows that take a point of the world to the light's clip space, and to the depth that the map holds.
        to_x: [f32; 4],
        to_y: [f32; 4],
        to_w: [f32; 4],
        to_depth: [f32; 4],
        axis: [f32; 3],
        /// Where w is 1.
        texel_size: f32,
        /// Of its tile.
        corner: [f32; 2],
        padding: [f32; 2],
    }
}

packed! {
    /// How a material reads one image.
    pub struct PackedTexturing {
        /// Zero if it has no such map.
        size: [f32; 2],
        /// In the list of images, over `IMAGE_STEP`.
        start: f32,
        /// Two bits for each way of wrapping, and one each for nearest filtering when enlarged and when shrunk.
        flags: f32,
        to_u: [f32; 3],
        set: f32,
        to_v: [f32; 3],
        last_level: f32,
    }
}

packed! {
    /// What a model's file says of a surface.
    pub struct PackedMaterial {
        maps: [PackedTexturing; Map::ALL.len()],
        color: [f32; 3],
        has_color: f32,
        emission: [f32; 3],
        /// This and `shininess` multiply the object's own.
        specular: f32,
        mirror: f32,
        glass: f32,
        /// 0 if the file gives no mirror, glass or index.
        ior: f32,
        shininess: f32,
        /// -1 if it has none.
        roughness: f32,
        metallic: f32,
        normal_scale: f32,
        occlusion_strength: f32,
        f0: [f32; 3],
        reflectivity: f32,
        /// Both in the model's own space.
        absorption: [f32; 3],
        thickness: f32,
        alpha: f32,
        /// 0 if it is opaque, and -1 if it is blended.
        alpha_cutoff: f32,
        is_single_sided: f32,
        is_thin: f32,
        is_unlit: f32,
        glows_behind: f32,
        glows_evenly: f32,
        layer: f32,
        /// Where its model's entries start in that list, or -1.
        first_attributes: f32,
        padding: [f32; 3],
    }
}

packed! {
    pub struct PackedAreaLight {
        /// A corner of a flat one, or the centre of an ellipsoid.
        origin: [f32; 3],
        /// The share of all the power that the lights before it have.
        cdf: f32,
        axis_x: [f32; 3],
        shape: f32,
        axis_y: [f32; 3],
        padding_y: f32,
        axis_z: [f32; 3],
        padding_z: f32,
        emission: [f32; 3],
        padding: f32,
    }
}

packed! {
    pub struct PackedGlass {
        /// The lower fills an overlap.
        rank: f32,
        has_several_shells: f32,
        padding: [f32; 2],
    }
}

packed! {
    pub struct PackedLine {
        start: [f32; 3],
        width: f32,
        end: [f32; 3],
        padding: f32,
        color: [f32; 4],
    }
}

packed! {
    /// A blurred point or line of a wave source, in cells.
    pub struct PackedSplat {
        centre: [f32; 2],
        half_span: [f32; 2],
        strength: f32,
        blur: f32,
        sign: f32,
        end_blur: f32,
    }
}

/// Each image starts at a multiple of this, so that a float can say where.
pub const IMAGE_STEP: usize = 4096;
pub const COLOR_MAP_SIZE: usize = 2049;
/// In one draw.
pub const MAX_SPLATS: usize = 64;
/// The texels whose energy one fragment sums.
pub const ENERGY_RUN: u32 = 16;
pub const LOBE_STEPS_A_DEGREE: u32 = 4;

choice! {
    pub enum RayKind {
        Camera = "camera",
        Reflect = "reflect",
        Refract = "refract",
        Scatter = "scatter",
        Shadow = "shadow",
    }
}

choice! {
    /// What a ray meets in the pool.
    pub enum PoolPart {
        Nothing = "nothing",
        Water = "water",
        Floor = "floor",
        Wall = "wall",
        Deck = "deck",
        Object = "object",
    }
}

choice! {
    pub enum LightShape {
        Parallelogram = "parallelogram",
        Triangle = "triangle",
        Ellipsoid = "ellipsoid",
    }
}

/// The rasteriser draws a model's triangles in this order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layer {
    Opaque,
    Glass,
    Blended,
}

impl Layer {
    pub const ALL: &[Self] = &[Self::Opaque, Self::Glass, Self::Blended];

    pub fn of(material: &Material) -> Self {
        match material.alpha {
            Alpha::Blend { .. } => Self::Blended,
            _ if material.transmits() && material.microfacets.is_some() => Self::Glass,
            _ => Self::Opaque,
        }
    }
}

/// What the rasteriser's depth buffer holds.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DepthRule {
    /// The z of window space, which the GPU works out itself.
    Window,
    /// The depth itself, where the scene is too deep for that z.
    Linear,
    FewBits,
    Painter,
}

impl DepthRule {
    pub const ALL: &[Self] = &[Self::Window, Self::Linear, Self::FewBits, Self::Painter];
}

/// For mipmap levels 0, 1 and so on, in sRGB. They are Okabe and Ito's colours.
pub const LEVEL_TINTS: [[u8; 3]; 7] = [
    [255, 255, 255],
    [240, 228, 66],
    [213, 94, 0],
    [0, 158, 115],
    [86, 180, 233],
    [204, 121, 167],
    [0, 114, 178],
];
