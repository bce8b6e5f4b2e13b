//! STL, binary or text.

use std::io::Cursor;

use anyhow::{Context, Result, bail};

use super::builder::{Builder, Vertex};
use super::mesh::check_count;
use super::normals::Smoothing;

pub fn read(mut bytes: Vec<u8>, builder: &mut Builder) -> Result<()> {
    // A binary header may start with "solid" too, so the length decides.
    let claimed = bytes
        .get(80..)
        .and_then(|rest| rest.first_chunk())
        .map(|&count| u32::from_le_bytes(count) as usize);
    let capacity = bytes.len().saturating_sub(84) / 50;
    if claimed.is_some_and(|claimed| claimed <= capacity) {
        check_count(claimed.unwrap_or(0))?;
        bytes[0] = 0;
        return add_solid(&bytes, builder);
    }
    let text = encoding_rs::UTF_8.decode(&bytes).0.to_lowercase();
    if !text.trim_start().starts_with("solid") || text.contains('\0') {
        bail!(
            "it is cut short: its header claims {} triangles, and there is room for {capacity}",
            claimed.unwrap_or(0)
        );
    }
    // `stl_io` stops at the end of the first solid, and wants a space after "solid".
    let mut solid = String::new();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        solid += if line.starts_with("solid") { "solid " } else { line };
        solid.push('\n');
        if line.starts_with("endsolid") {
            add_solid(std::mem::take(&mut solid).as_bytes(), builder)?;
        }
    }
    anyhow::ensure!(solid.is_empty(), "it is cut short: it ends without \"endsolid\"");
    Ok(())
}

fn add_solid(bytes: &[u8], builder: &mut Builder) -> Result<()> {
    for triangle in stl_io::create_stl_reader(&mut Cursor::new(bytes))? {
        let corners = triangle.context("it is damaged")?.vertices;
        builder.face(
            &corners
                .map(|corner| Vertex { position: corner.0.map(f64::from), ..Vertex::default() }),
            0,
            Smoothing::ByAngle,
        )?;
    }
    Ok(())
}
