//! The model of the shape "triangle".

use std::sync::Arc;

use anyhow::Result;

use super::builder::{Builder, Vertex};
use super::mesh::Model;
use super::normals::Smoothing;

/// `colors` are in sRGB. A texture stands upright on the edge from the first vertex to the second.
pub fn one_triangle(vertices: [[f64; 3]; 3], colors: Option<[[u8; 3]; 3]>) -> Result<Arc<Model>> {
    let mut builder = Builder::keeping_numbers("triangle".as_ref());
    let corners = [0, 1, 2].map(|corner| Vertex {
        position: vertices[corner],
        color: colors.map(|colors| colors[corner]),
        uv: [[0.0, 1.0], [1.0, 1.0], [0.5, 0.0]][corner],
        ..Vertex::default()
    });
    builder.face(&corners, 0, Smoothing::Flat)?;
    builder.finish()
}
