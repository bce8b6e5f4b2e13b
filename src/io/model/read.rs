//! Picks the reader for a model file.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::builder::Builder;
use super::mesh::Model;
use super::{obj, ply, stl};
use crate::io;

pub const EXTENSIONS: [&str; 5] = ["obj", "gltf", "glb", "stl", "ply"];

impl Model {
    pub fn read(path: &Path) -> Result<Arc<Self>> {
        let read = || {
            let kind = io::extension(path).filter(|kind| EXTENSIONS.contains(&&**kind));
            let kind = kind.with_context(|| {
                format!("a model's name must end in .{}", EXTENSIONS.join(", ."))
            })?;
            let (mut builder, bytes) = (Builder::new(path), io::read_bytes(path)?);
            builder.hash = io::sha256(&bytes);
            match &*kind {
                "obj" => obj::read(&bytes, &mut builder)?,
                "stl" => stl::read(bytes, &mut builder)?,
                "ply" => ply::read(&bytes, &mut builder)?,
                _ => super::gltf::read(&bytes, &mut builder)?,
            }
            builder.finish()
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }
}
