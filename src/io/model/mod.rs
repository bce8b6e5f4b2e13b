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
mod read;
mod shells;
mod stl;

pub use images::Wrap;
pub use knot::knot;
pub use mesh::{MAX_TRIANGLES, Material, Model, Texturing};
pub use read::EXTENSIONS;
