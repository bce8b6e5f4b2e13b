//! Settings for studying a picture: its parts, A/B comparison, the inspector and the outside view.

use super::rendering::MAX_BOUNCES;
use super::schema::{Kind, between, whole};
use super::world::{MAX_LIGHTS, MAX_OBJECTS, POINT};
use crate::core::MAX_SIDE;
use crate::scene::schema::{choice, settings};

choice! {
    pub enum Channel {
        Color = "color",
        Mask = "mask",
        Normals = "normals",
        Depth = "depth",
        Rays = "rays",
        Boxes = "boxes",
        RawDepth = "raw_depth",
        LinearDepth = "linear_depth",
        Overdraw = "overdraw",
    }
}

choice! {
    pub enum Factor {
        All = "all",
        Distribution = "distribution",
        Fresnel = "fresnel",
        Geometry = "geometry",
    }
}

choice! {
    pub enum TextureView {
        Image = "image",
        Levels = "levels",
        Coordinates = "coordinates",
    }
}

settings! {
    pub struct Show {
        /// What each pixel shows: its colour; 1 for a hit and 0 for a miss; the normal; the distance
        /// from the eye; the depth buffer's value; the depth along the camera's axis; how many fragments lie on it; or how many rays or box tests it took. An NPY file holds the plain numbers.
        channel as "Channel": Channel = Channel::Color => Channel::KIND,
        /// Adds the light that surfaces give off.
        emission: bool = true => Kind::Switch,
        /// Adds the ambient term.
        ambient: bool = true => Kind::Switch,
        /// Adds the diffuse term.
        diffuse: bool = true => Kind::Switch,
        /// Adds the specular term.
        specular: bool = true => Kind::Switch,
        /// Adds the background or sky.
        background: bool = true => Kind::Switch,
        /// When off, every object's `mirror` is taken as 0.
        mirror: bool = true => Kind::Switch,
        /// When off, every object's `glass` is taken as 0.
        glass: bool = true => Kind::Switch,
        /// When off, models' normal maps are left out.
        normal_maps: bool = true => Kind::Switch,
        /// Shows D, F or G alone on microfacet surfaces, under the first light, in the rasteriser and in Whitted's tracer.
        factor as "Lobe's factor": Factor = Factor::All => Factor::KIND,
        /// Textures as they are; tinted by the mipmap level that is read; or u as red and v as green.
        textures: TextureView = TextureView::Image => TextureView::KIND,
        /// Marks where the samples lie in the big pixels of `pixels`.
        sample_points: bool = false => Kind::Switch,
        /// Draws the edges of the Phong view's triangles.
        wireframe: bool = false => Kind::Switch,
        /// Draws the boxes of the ray tracer's trees, so many splits below their roots.
        bvh_level as "BVH level": Option<u32> = None => whole(0, 12),
        /// Takes the picture with only so many columns and rows, and enlarges it to fit.
        pixels: Option<[u32; 2]> = None => Kind::Vector(2, whole(1, MAX_SIDE)),
    }
}

choice! {
    pub enum CompareMode {
        Off = "off",
        Wipe = "wipe",
        Difference = "difference",
    }
}

settings! {
    pub struct Compare {
        /// A wipe shows A on the left and B on the right; a difference shows |A - B|.
        mode: CompareMode = CompareMode::Off => CompareMode::KIND,
        /// Where the wipe stands, from the left edge (0) to the right (1).
        position as "Wipe position": f64 = 0.5 => between(0.0, 1.0),
        /// Multiplies the difference.
        gain: f64 = 1.0 => between(0.001, 1e6).slider(1.0, 64.0),
        /// What B changes, as in `set = { "phong.model" = "blinn" }`.
        set: toml::Table = toml::Table::new() => Kind::Changes,
    }
}

impl Compare {
    /// Where the wipe stands in a picture so many columns wide.
    pub fn first_column_of_b(&self, columns: u32) -> u32 {
        (self.position * f64::from(columns)).round() as u32
    }
}

choice! {
    pub enum Stage {
        Vertex = "vertex",
        Triangle = "triangle",
        Depth = "depth",
        Texture = "texture",
        Shadow = "shadow",
        Lighting = "lighting",
        All = "all",
    }
}

impl Stage {
    pub fn covers(self, other: Self) -> bool {
        self == other || self == Self::All
    }
}

settings! {
    pub struct Inspect {
        /// Whether the inspector is open.
        show as "Inspector": bool = false => Kind::Switch,
        /// The inspected spot of a Phong or traced picture: [0, 0] is the centre, y is 1 at the top,
        /// and x counts to the right in the same unit.
        at as "Inspected spot": [f64; 2] = [0.0, 0.0] => Kind::Vector(2, between(-1e4, 1e4)),
        /// The stage of the pipeline that the card tells of. A ray has only its texture and its lighting.
        stage: Stage = Stage::Lighting => Stage::KIND,
        /// The object whose vertex is followed, and whose model space the outside view shows, counted from 0.
        object: Option<u32> = None => whole(0, MAX_OBJECTS as u32 - 1),
        /// Follows that object's vertex that is nearest to this point of its model space. If unset, it is the one nearest to the spot.
        vertex: Option<[f64; 3]> = None => POINT,
        /// The inspected column and row of a wave tank; the middle cell if unset.
        cell: Option<[u32; 2]> = None => Kind::Vector(2, whole(0, MAX_SIDE - 1)),
        /// The light whose arrows and lobe are drawn, counted from 0.
        light: u32 = 0 => whole(0, MAX_LIGHTS as u32 - 1),
        /// In the path tracer: which of the pixel's random paths is shown.
        sample: u32 = 0 => whole(0, 65_535),
        /// The ray whose quadratic or microfacets are shown, by its number in the tree.
        ray: u32 = 0 => whole(0, 100_000),
        /// The ray tree is unfolded this far.
        bounces as "Bounces unfolded": u32 = MAX_BOUNCES => whole(0, MAX_BOUNCES).slider(0.0, 10.0),
        /// Shows the pixels round the spot enlarged.
        magnifier: bool = false => Kind::Switch,
    }
}

choice! {
    pub enum Space {
        Model = "model",
        World = "world",
        View = "view",
        Clip = "clip",
        Ndc = "ndc",
        Window = "window",
    }
}

impl Space {
    pub fn title(self) -> &'static str {
        [
            "Model space",
            "World space",
            "View space",
            "Clip space",
            "Normalised device coordinates",
            "Window space",
        ][self as usize]
    }
}

settings! {
    pub struct Outside {
        /// Freezes the camera and looks at it from outside.
        show as "Outside view": bool = false => Kind::Switch,
        /// Where the onlooker stands; beside the camera if unset.
        eye: Option<[f64; 3]> = None => POINT,
        /// What the onlooker looks at; between the camera and its target if unset.
        target: Option<[f64; 3]> = None => POINT,
        /// Shows the rasterised scene in this space of the pipeline, with the frustum and what is clipped, in place of the rays.
        space: Option<Space> = None => Space::KIND,
        /// Moves it this far towards the next space.
        morph as "To the next space": f64 = 0.0 => between(0.0, 1.0),
        /// Draws a ray through every pixel, where `show.pixels` has at most 600.
        rays: bool = true => Kind::Switch,
    }
}
