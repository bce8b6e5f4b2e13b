//! Model, image, array and video files.

mod array;
mod bundle;
mod compare;
mod file_kind;
mod input;
pub mod model;
mod movie;
mod output;
mod paths;
mod picture;
mod sky;
mod test_images;
mod texture;

pub use array::Array;
pub use bundle::Bundle;
pub use compare::{Comparison, compare};
pub use file_kind::FileKind;
pub use input::{Inputs, check_toml_size, locate, open, read_bytes, read_text};
pub use model::{Alpha, Image, MAX_TRIANGLES, Map, Material, Model, Sides, Texturing, Wrap};
pub use movie::Movie;
pub use output::{as_csv_text, check_writable, write_atomically, write_bytes, write_new};
pub use paths::{cannot, entries, extension, folder_of, make_folder, relative, sha256};
pub use picture::Picture;
pub use sky::{SKY_EXTENSIONS, is_sky, read_sky, write_exr};
pub use test_images::{TEST_IMAGES, test_image};
pub use texture::{IMAGE_EXTENSIONS, TextureFile, is_image};
