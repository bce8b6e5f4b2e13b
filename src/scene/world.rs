//! What the Phong view and the ray tracer both draw: camera, sky, lights and objects.

use std::sync::{Arc, LazyLock};

use super::schema::{COORDINATE, Kind, LENGTH, between};
use super::texturing::{Filter, Wrapping};
use super::transforms::{ANGLES, TransformStep};
use crate::core::Rgb;
use crate::core::sky::{Environment, made};
use crate::io::{Model, TEST_IMAGES, model};
use crate::scene::schema::{choice, settings};

pub const MAX_LIGHTS: usize = 16;
pub const MAX_OBJECTS: usize = 10_000;

pub const POINT: Kind = Kind::Vector(3, COORDINATE);

choice! {
    pub enum Projection {
        Perspective = "perspective",
        Orthographic = "orthographic",
    }
}

settings! {
    pub struct Camera {
        /// Where the camera stands.
        eye: [f64; 3] = [0.0, 0.0, 5.0] => POINT,
        /// The point that it looks at, and orbits round.
        target: [f64; 3] = [0.0; 3] => POINT,
        /// The direction that is up in the picture.
        up as "Up direction": [f64; 3] = [0.0, 1.0, 0.0] => POINT,
        /// The vertical field of view, in degrees.
        fov as "Field of view": f64 = 45.0 => between(0.01, 179.0).slider(10.0, 120.0).named("°"),
        /// An orthographic picture is as tall as the perspective one is at `target`.
        projection: Projection = Projection::Perspective => Projection::KIND,
        /// Narrows the view by this factor and steps back from `eye` as far, so that the target keeps its size.
        dolly_zoom: f64 = 1.0 => between(1e-2, 1e3).slider(0.3, 10.0),
        /// Nothing shows that is nearer than this depth. If unset, it is chosen so that it cuts nothing.
        near as "Near plane": Option<f64> = None => LENGTH.slider(0.01, 20.0),
        /// Nothing shows that is farther than this depth. If unset, there is no such limit.
        far as "Far plane": Option<f64> = None => LENGTH.slider(1.0, 100.0),
        /// A picture whose width over height is less than this shows more above and below, and is not cut at the sides.
        least_aspect as "Least aspect": f64 = 0.0 => between(0.0, 1e3),
        /// The radius of the lens, in the path tracer. Above 0, only one depth is sharp.
        aperture: f64 = 0.0 => between(0.0, 1e9).slider(0.0, 0.4),
        /// The depth that is sharp. 0 is the target's.
        focus as "Focus depth": f64 = 0.0 => between(0.0, 1e9).slider(0.0, 20.0),
    }
}

choice! {
    pub enum SkyPreset {
        Gradient = "gradient",
        Studio = "studio",
        Noon = "noon",
        Sunset = "sunset",
        White = "white",
    }
}

settings! {
    pub struct Sky {
        /// Whether rays that hit nothing see the sky.
        show as "Show the sky": bool = false => Kind::Switch,
        /// The gradient of the three colours below, or an image that is made in code, and lights the scene as a `file` does.
        preset as "Sky": SkyPreset = SkyPreset::Gradient => SkyPreset::KIND,
        /// A latitude-longitude .hdr, .exr, PNG or JPEG image, in place of `preset`. It lights the scene.
        file: Option<std::path::PathBuf> = None => Kind::File(&[]),
        /// Turns an image about +Y, in degrees.
        rotation as "Sky's rotation": f64 = 0.0 => between(-1e6, 1e6).slider(-180.0, 180.0).named("°"),
        /// Multiplies an image's light.
        strength as "Sky's strength": f64 = 1.0 => between(0.0, 1e6).slider(0.0, 4.0),
        /// Blurs an image where it is the background, as a surface of this roughness would. Its light stays the same.
        blur as "Sky's blur": f64 = 0.0 => between(0.0, 1.0),
        /// The colour straight up.
        zenith: Rgb = [0.1, 0.25, 0.65] => Kind::Color(1e6),
        /// The colour all round.
        horizon: Rgb = [0.75, 0.82, 0.9] => Kind::Color(1e6),
        /// The colour straight down.
        ground: Rgb = [0.2, 0.19, 0.18] => Kind::Color(1e6),
    }
}

impl SkyPreset {
    /// For the gradient, that is the shares of its three colours.
    pub fn environment(self) -> Arc<Environment> {
        static MADE: LazyLock<[Arc<Environment>; 5]> = LazyLock::new(|| {
            let makers = [made::gradient, made::studio, made::noon, made::sunset, made::white];
            makers.map(|make| Environment::new(String::new(), make))
        });
        MADE[self as usize].clone()
    }
}

impl Sky {
    pub fn shows_image(&self) -> bool {
        self.show && (self.file.is_some() || self.preset != SkyPreset::Gradient)
    }
}

settings! {
    pub struct Light {
        /// A name to use in place of its number, as in `lights.sun.color`.
        name: Option<String> = None => Kind::Text,
        /// Where a point light stands; [0, 0, 3] if there is no `direction` either.
        position: Option<[f64; 3]> = None => POINT,
        /// Points towards a distant light. Setting it clears `position`, and the reverse.
        direction: Option<[f64; 3]> = None => POINT,
        /// The light's colour and strength.
        color as "Colour, strength": Rgb = [1.0; 3] => Kind::Color(1e18),
        /// Divides a point light by distance squared.
        falloff as "Inverse square": bool = false => Kind::Switch,
        /// Makes a point light a spot light, which shines this way.
        aim: Option<[f64; 3]> = None => POINT,
        /// A spot light is full within the first angle of its `aim`, and dark past the second.
        cone as "Spot's cone": [f64; 2] = [0.0, 45.0] => Kind::Vector(2, between(0.0, 180.0).named("°")),
        /// A point light fades to nothing at this distance. 0 is never.
        range: f64 = 0.0 => between(0.0, 1e9),
        /// Switches it off, and keeps its settings.
        hidden: bool = false => Kind::Switch,
    }
}

/// Where light comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    At([f64; 3]),
    Towards([f64; 3]),
}

impl Light {
    pub fn place(&self) -> Place {
        match self.direction {
            Some(direction) => Place::Towards(direction),
            None => Place::At(self.position.unwrap_or([0.0, 0.0, 3.0])),
        }
    }

    pub fn set_place(&mut self, place: Place) {
        (self.position, self.direction) = match place {
            Place::At(position) => (Some(position), None),
            Place::Towards(direction) => (None, Some(direction)),
        };
    }
}

choice! {
    pub enum Shape {
        Sphere = "sphere",
        Quad = "quad",
        Box = "box",
        Triangle = "triangle",
        Knot = "knot",
        Bricks = "bricks",
        Model = "model",
        Plane = "plane",
    }
}

impl Shape {
    /// Its triangles, if they are made in code.
    pub fn built_in_model(self) -> Option<Arc<Model>> {
        match self {
            Self::Knot => Some(model::knot()),
            Self::Bricks => Some(model::bricks()),
            _ => None,
        }
    }

    /// Whether it is made of triangles in the ray tracer too.
    pub fn is_mesh(self) -> bool {
        matches!(self, Self::Triangle | Self::Knot | Self::Bricks | Self::Model)
    }

    /// Whether it is a bounded surface with no inside. As glass, it fills all that lies behind it.
    pub fn is_open(self) -> bool {
        match self {
            Self::Quad => true,
            // A mesh's own faces say where its inside is.
            Self::Triangle | Self::Knot | Self::Bricks | Self::Model => false,
            Self::Sphere | Self::Box | Self::Plane => false,
        }
    }
}

settings! {
    pub struct Object {
        /// A name to use in place of its number, as in `objects.ball.color`.
        name: Option<String> = None => Kind::Text,
        /// A sphere of radius 1; a quad from -1 to 1 in XY, facing +Z; a box from -1 to 1; the triangle of `vertices`; a knot
        /// within radius 1; a quad with the maps of a brick wall; the model in `file`; or the endless plane y = 0, facing +Y.
        shape: Shape = Shape::Sphere => Shape::KIND,
        /// For a model: an OBJ, glTF, GLB, STL or PLY file, in its own units.
        file: Option<std::path::PathBuf> = None => Kind::File(&[]),
        /// For a model: whether the file's colours, textures and finishes replace the ones here, and its lights shine.
        materials as "File's materials": bool = true => Kind::Switch,
        /// For a triangle: its corners, anticlockwise from the front.
        vertices: [[f64; 3]; 3] = [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.0, 0.0]] => Kind::Several(3, &POINT),
        /// For a triangle: a colour for each corner, in place of `color`. They are kept as 8-bit sRGB.
        vertex_colors: Option<[Rgb; 3]> = None => Kind::Several(3, &Kind::Color(1.0)),
        /// Stretches the shape along its own axes.
        scale: [f64; 3] = [1.0; 3] => Kind::Scale,
        /// Degrees about the fixed X, Y and Z axes, in that order.
        rotation: [f64; 3] = [0.0; 3] => ANGLES,
        /// Where its centre lies.
        position: [f64; 3] = [0.0; 3] => POINT,
        /// Further transforms, which act in this order after `position`. Each has one of these keys.
        transforms: Vec<TransformStep> = Vec::new() => Kind::List(TransformStep::fields()),
        /// In place of `transforms`: the rows of an affine matrix, whose last is [0, 0, 0, 1].
        matrix: Option<[[f64; 4]; 4]> = None => Kind::Several(4, &Kind::Vector(4, COORDINATE)),
        /// The name of an object whose whole matrix acts on this one last, so that it carries it along.
        parent: Option<String> = None => Kind::Text,
        /// Writes its model matrix beside it, with the factors that make it, and draws its axes.
        show_matrices: bool = false => Kind::Switch,
        /// The surface's own colour, which tints ambient and diffuse light.
        color: Rgb = [0.8; 3] => Kind::Color(10.0),
        /// Light that is everywhere.
        ambient: f64 = 0.2 => between(0.0, 100.0).slider(0.0, 1.0),
        /// How strongly it scatters the lights.
        diffuse: f64 = 1.0 => between(0.0, 100.0).slider(0.0, 1.0),
        /// How strong its highlights are.
        specular: f64 = 0.5 => between(0.0, 100.0).slider(0.0, 1.0),
        /// The highlight's exponent: higher is smaller and sharper.
        shininess: f64 = 32.0 => between(0.0, 100_000.0).slider(1.0, 256.0),
        /// Makes the surface one of microfacets, from polished (0) to dull (1). `diffuse`, `specular` and `shininess` then play no part.
        roughness: Option<f64> = None => between(0.0, 1.0),
        /// With `roughness`: 1 is a metal, which reflects its `color` and has no diffuse light.
        metallic: f64 = 0.0 => between(0.0, 1.0),
        /// The share that is a mirror, when traced.
        mirror: f64 = 0.0 => between(0.0, 1.0),
        /// The share that is glass, when traced. `mirror + glass` is at most 1.
        glass: f64 = 0.0 => between(0.0, 1.0),
        /// The glass's own refractive index; one below 1 is relative to the medium round it. Behind a quad
        /// or plane lies glass.
        ior as "Refractive index": f64 = 1.5 => between(0.1, 10.0).slider(1.0, 2.5),
        /// The glass is a thin wall with no inside, so rays go straight through it.
        thin as "Thin glass": bool = false => Kind::Switch,
        /// Tints the glass: what is left of white light after `attenuation_distance` in the glass, or after a wall of thin glass.
        attenuation_color as "Glass's tint": Option<Rgb> = None => Kind::Color(1.0),
        /// In the world's units. By Beer's law, twice as far leaves the square of that colour.
        attenuation_distance as "Tint's distance": f64 = 1.0 => LENGTH.slider(0.05, 4.0),
        /// Light given off by the front face.
        emission: Rgb = [0.0; 3] => Kind::Color(1e6),
        /// The side of a checker square, before `scale`. 0 is no pattern.
        checker as "Checker size": f64 = 0.0 => between(0.0, 1e9).slider(0.0, 2.0),
        /// The colour of every other square.
        checker_color: Rgb = [0.1; 3] => Kind::Color(10.0),
        /// The pattern melts into its mean colour at about this distance from the centre, before
        /// `scale`, so that far squares do not shimmer. 0 is never.
        checker_fade: f64 = 0.0 => between(0.0, 1e9).slider(0.0, 50.0),
        /// Averages the pattern over each pixel's footprint, in the rasteriser and in Whitted's tracer.
        checker_filter as "Filter checker": bool = false => Kind::Switch,
        /// An image that multiplies `color`.
        texture: Option<std::path::PathBuf> = None => Kind::File(&TEST_IMAGES),
        /// Multiplies the texture coordinates, so that the image shows so many times across and down.
        texture_scale as "Repeats": [f64; 2] = [1.0; 2] => Kind::Vector(2, between(-1e6, 1e6).slider(0.25, 8.0)),
        /// Is then added to them.
        texture_offset as "Offset": [f64; 2] = [0.0; 2] => Kind::Vector(2, between(-1e6, 1e6).slider(-1.0, 1.0)),
        /// What lies past the image's edges. "auto" clamps where the shape shows the image just once, and repeats elsewhere.
        wrap as "Wrapping": Wrapping = Wrapping::Auto => Wrapping::KIND,
        /// The nearest texel; a blend of four; the same in two mipmap levels; or up to 8 of those along the pixel's footprint.
        filter: Filter = Filter::Anisotropic => Filter::KIND,
        /// Leaves it out of the picture, and keeps its settings.
        hidden: bool = false => Kind::Switch,
    }
}
