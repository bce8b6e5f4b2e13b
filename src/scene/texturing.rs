//! How an object's texture is read.

use crate::scene::schema::choice;

choice! {
    pub enum Filter {
        Nearest = "nearest",
        Bilinear = "bilinear",
        Trilinear = "trilinear",
        Anisotropic = "anisotropic",
    }
}

choice! {
    pub enum Wrapping {
        Auto = "auto",
        Repeat = "repeat",
        Clamp = "clamp",
        Mirror = "mirror",
    }
}
