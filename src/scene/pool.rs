//! The pool's settings: the tank's water in a tiled basin, under a sun.

use super::schema::{Kind, between};
use super::world::POINT;
use crate::core::Rgb;
use crate::scene::schema::settings;

settings! {
    pub struct Pool {
        /// From the level water, y = 0, down to the floor. The pool's longer side is 4.
        depth: f64 = 0.8 => between(0.01, 20.0).slider(0.1, 2.5),
        /// The water's refractive index.
        ior as "Refractive index": f64 = 1.333 => between(1.0, 3.0).slider(1.0, 2.0),
        /// How tall the colour map's `range` stands, in hundredths of the longer side. 0 picks the
        /// height at which the scene's main waves focus the sun about 0.5 down.
        lift as "Wave height": f64 = 0.0 => between(0.0, 10.0).slider(0.0, 1.0).named("%"),
        /// Points towards the sun.
        sun as "Towards the sun": [f64; 3] = [0.25, 1.0, -0.3] => POINT,
        /// The sun's colour and strength.
        sun_color: Rgb = [1.0, 0.95, 0.85] => Kind::Color(1e6),
        /// The light from the whole sky, as a share of its colour.
        ambient as "Sky light": f64 = 0.55 => between(0.0, 100.0).slider(0.0, 1.0),
        /// Red, green and blue fade as exp(-absorption * distance) under water.
        absorption: Rgb = [0.75, 0.16, 0.08] => Kind::Color(100.0),
        /// The side of a tile. 0 is plain plaster.
        tile as "Tile size": f64 = 0.125 => between(0.0, 4.0).slider(0.0, 0.5),
        /// The tiles' colour.
        tile_color: Rgb = [0.56, 0.74, 0.8] => Kind::Color(10.0),
    }
}
