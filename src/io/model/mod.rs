//! Triangle models: read from OBJ, glTF, STL or PLY files, or made in code.

mod bricks;
mod builder;
mod files;
mod gltf;
mod images;
mod knot;
mod material;
mod mesh;
mod mipmaps;
mod mtl;
mod normals;
mod obj;
mod one_triangle;
mod ply;
mod read;
mod shells;
mod stl;
mod tangents;

pub use bricks::bricks;
pub use images::{Content, Wrap, fitted};
pub use knot::knot;
pub use material::{Alpha, Map, Material, Sides, Texturing};
pub use mesh::{FileLight, MAX_TRIANGLES, Model};
pub use mipmaps::{Image, reduced};
pub use one_triangle::one_triangle;
pub use read::EXTENSIONS;
