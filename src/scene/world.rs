//! What the Phong view and the ray tracer both draw: camera, sky, lights and objects.

use super::schema::{COORDINATE, Kind, between};
use crate::core::Rgb;
use crate::scene::schema::{choice, settings};

pub const MAX_LIGHTS: usize = 16;
pub const MAX_OBJECTS: usize = 10_000;

pub const POINT: Kind = Kind::Vector(3, COORDINATE);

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
        /// A picture whose width over height is less than this shows more above and below, and is not cut at the sides.
        least_aspect as "Least aspect": f64 = 0.0 => between(0.0, 1e3),
        /// The radius of the lens, in the path tracer. Above 0, only one depth is sharp.
        aperture: f64 = 0.0 => between(0.0, 1e9).slider(0.0, 0.4),
        /// The depth that is sharp. 0 is the target's.
        focus as "Focus depth": f64 = 0.0 => between(0.0, 1e9).slider(0.0, 20.0),
    }
}

settings! {
    pub struct Sky {
        /// Whether rays that hit nothing see the sky.
        show as "Show the sky": bool = false => Kind::Switch,
        /// The colour straight up.
        zenith: Rgb = [0.1, 0.25, 0.65] => Kind::Color(1e6),
        /// The colour all round.
        horizon: Rgb = [0.75, 0.82, 0.9] => Kind::Color(1e6),
        /// The colour straight down.
        ground: Rgb = [0.2, 0.19, 0.18] => Kind::Color(1e6),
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
        Knot = "knot",
        Model = "model",
        Plane = "plane",
    }
}

impl Shape {
    /// Whether it is made of triangles in the ray tracer too.
    pub fn is_mesh(self) -> bool {
        matches!(self, Self::Knot | Self::Model)
    }

    /// Whether it is a bounded surface with no inside. As glass, it fills all that lies behind it.
    pub fn is_open(self) -> bool {
        match self {
            Self::Quad => true,
            Self::Sphere | Self::Box | Self::Knot | Self::Model | Self::Plane => false,
        }
    }
}

settings! {
    pub struct Object {
        /// A name to use in place of its number, as in `objects.ball.color`.
        name: Option<String> = None => Kind::Text,
        /// A sphere of radius 1; a quad from -1 to 1 in XY, facing +Z; a box from -1 to 1; a knot
        /// within radius 1; the model in `file`; or the endless plane y = 0, facing +Y.
        shape: Shape = Shape::Sphere => Shape::KIND,
        /// For a model: an OBJ, glTF, GLB, STL or PLY file, in its own units.
        file: Option<std::path::PathBuf> = None => Kind::File,
        /// For a model: whether the file's colours, textures and finishes replace the ones here.
        materials as "File's materials": bool = true => Kind::Switch,
        /// Stretches the shape along its own axes.
        scale: [f64; 3] = [1.0; 3] => Kind::Scale,
        /// Degrees about the fixed X, Y and Z axes, in that order.
        rotation: [f64; 3] = [0.0; 3] => Kind::Vector(3, between(-1e6, 1e6).slider(-180.0, 180.0).named("°")),
        /// Where its centre lies.
        position: [f64; 3] = [0.0; 3] => POINT,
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
        /// The share that is a mirror, when traced.
        mirror: f64 = 0.0 => between(0.0, 1.0),
        /// The share that is glass, when traced. `mirror + glass` is at most 1.
        glass: f64 = 0.0 => between(0.0, 1.0),
        /// The glass's own refractive index; one below 1 is relative to the medium round it. Behind a quad
        /// or plane lies glass.
        ior as "Refractive index": f64 = 1.5 => between(0.1, 10.0).slider(1.0, 2.5),
        /// Light given off by the front face.
        emission: Rgb = [0.0; 3] => Kind::Color(1e6),
        /// The side of a checker square, before `scale`. 0 is no pattern.
        checker as "Checker size": f64 = 0.0 => between(0.0, 1e9).slider(0.0, 2.0),
        /// The colour of every other square.
        checker_color: Rgb = [0.1; 3] => Kind::Color(10.0),
        /// The pattern melts into its mean colour at about this distance from the centre, before
        /// `scale`, so that far squares do not shimmer. 0 is never.
        checker_fade: f64 = 0.0 => between(0.0, 1e9).slider(0.0, 50.0),
        /// Leaves it out of the picture, and keeps its settings.
        hidden: bool = false => Kind::Switch,
    }
}
