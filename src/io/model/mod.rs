//! Triangle models: read from OBJ, glTF, STL or PLY files, or made in code.

mod builder;
mod files;
mod gltf;
mod images;
mod knot;
mod mesh;
mod mtl;
mod normals;
mod obj;
mod ply;
mod shells;
mod stl;

pub use knot::knot;
pub use mesh::{EXTENSIONS, MAX_TRIANGLES, Material, Model, Texturing};
