//! Model, image, array and video files.

mod array;
mod compare;
mod input;
pub mod model;
mod movie;
mod paths;
mod pending;
mod picture;

pub use array::Array;
pub use compare::{Comparison, compare};
pub use input::{Inputs, check_toml_size, locate, open, read_text};
pub use model::{MAX_TRIANGLES, Material, Model, Texturing};
pub use movie::Movie;
pub use paths::{entries, extension, folder_of, make_folder, relative, sha256};
pub use pending::{
    abandon_files_and_exit, check_writable, write_atomically, write_bytes, write_new,
};
pub use picture::Picture;
