//! A glTF file's bytes. The `gltf` crate trusts lengths and types, so they are checked here first.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::View;
use gltf::{Accessor, Document, Gltf, Primitive, Semantic};

use crate::model::MAX_TRIANGLES;
use crate::model::builder::Builder;

pub fn parse(bytes: &[u8]) -> Result<Gltf> {
    if let Some(header) = bytes.strip_prefix(b"glTF") {
        let claimed = header
            .get(4..)
            .and_then(|rest| rest.first_chunk())
            .map_or(u32::MAX, |&length| u32::from_le_bytes(length));
        ensure!(
            (20..=bytes.len()).contains(&(claimed as usize)),
            "it is cut short: it has {} of its {claimed} bytes",
            bytes.len()
        );
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes)
        .context("it is not glTF 2, or is damaged or cut short")?;
    let mut json = document.into_json();
    for extension in std::mem::take(&mut json.extensions_required) {
        match &*extension {
            "KHR_draco_mesh_compression" => bail!(
                "it is compressed with Draco, which raywave does not read; export it without compression"
            ),
            // Without these a model only looks plainer.
            name if ["KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_"]
                .iter()
                .any(|kind| name.starts_with(kind)) => {}
            name => bail!(
                "it needs the extension {name}, which raywave does not read; export it without that"
            ),
        }
    }
    let accessors = json
        .meshes
        .iter()
        .flat_map(|mesh| &mesh.primitives)
        .flat_map(|primitive| primitive.attributes.values());
    ensure!(
        accessors.into_iter().all(|accessor| accessor.value() < json.accessors.len()),
        "a mesh names data that is not there"
    );
    let has_data = |image: &gltf::json::Image| {
        if image.buffer_view.is_some() { image.mime_type.is_some() } else { image.uri.is_some() }
    };
    ensure!(json.images.iter().all(has_data), "an image has no data or no type");
    Ok(Gltf { document: Document::from_json(json).context("it is not valid glTF")?, blob })
}

/// The bytes that a `data:` URI holds, or the file that any other names.
pub fn fetch(uri: &str, folder: &Path) -> Result<Vec<u8>> {
    match uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
        Some((_, encoded)) => Ok(base64::engine::general_purpose::STANDARD.decode(encoded)?),
        None => Builder::read_beside(
            folder,
            &percent_encoding::percent_decode_str(uri).decode_utf8_lossy(),
        ),
    }
}

/// A URI, short enough for a message.
pub fn name_of(uri: &str) -> &str {
    if uri.starts_with("data:") { "inside the file" } else { uri }
}

pub fn buffers(
    document: &Document,
    mut blob: Option<Vec<u8>>,
    folder: &Path,
) -> Result<Vec<Vec<u8>>> {
    let read = |buffer: gltf::Buffer| {
        let (name, bytes) = match buffer.source() {
            gltf::buffer::Source::Bin => ("inside the file", blob.take().context("it is missing")),
            gltf::buffer::Source::Uri(uri) => (name_of(uri), fetch(uri, folder)),
        };
        let bytes = bytes.with_context(|| format!("its buffer {name}"))?;
        ensure!(
            bytes.len() >= buffer.length(),
            "its buffer {name} is cut short: it has {} of its {} bytes",
            bytes.len(),
            buffer.length()
        );
        Ok(bytes)
    };
    document.buffers().map(read).collect()
}

pub fn view_bytes<'a>(view: &View, buffers: &'a [Vec<u8>]) -> Result<&'a [u8]> {
    let bytes = buffers
        .get(view.buffer().index())
        .and_then(|buffer| buffer.get(view.offset()..)?.get(..view.length()));
    bytes.context("a buffer view reaches past the end of its buffer")
}

pub fn check_accessors(primitive: &Primitive, buffers: &[Vec<u8>]) -> Result<()> {
    use DataType::{F32, U8, U16, U32};
    use Dimensions::{Scalar, Vec2, Vec3, Vec4};
    for (semantic, accessor) in primitive.attributes() {
        match semantic {
            Semantic::Positions | Semantic::Normals => check(&accessor, &[Vec3], &[F32], buffers)?,
            Semantic::TexCoords(_) => check(&accessor, &[Vec2], &[U8, U16, F32], buffers)?,
            Semantic::Colors(_) => check(&accessor, &[Vec3, Vec4], &[U8, U16, F32], buffers)?,
            _ => {}
        }
    }
    primitive
        .indices()
        .map_or(Ok(()), |indices| check(&indices, &[Scalar], &[U8, U16, U32], buffers))
}

fn check(
    accessor: &Accessor,
    shapes: &[Dimensions],
    types: &[DataType],
    buffers: &[Vec<u8>],
) -> Result<()> {
    let number = accessor.index();
    ensure!(
        shapes.contains(&accessor.dimensions()) && types.contains(&accessor.data_type()),
        "accessor {number} has the wrong type for its use"
    );
    let fits = |view: Option<View>, offset: usize, count: usize, size: usize| {
        ensure!(
            (1..=3 * MAX_TRIANGLES).contains(&count),
            "accessor {number} claims {count} values; the limit is 5 million triangles"
        );
        let Some(view) = view else { return Ok(()) };
        let stride = view.stride().unwrap_or(size);
        let end = offset.saturating_add(stride * (count - 1) + size);
        ensure!(
            stride >= size && end <= view_bytes(&view, buffers)?.len(),
            "accessor {number} claims more data than its buffer holds"
        );
        Ok(())
    };
    if let Some(sparse) = accessor.sparse() {
        let (indices, values) = (sparse.indices(), sparse.values());
        fits(Some(indices.view()), indices.offset(), sparse.count(), indices.index_type().size())?;
        fits(Some(values.view()), values.offset(), sparse.count(), accessor.size())?;
    }
    fits(accessor.view(), accessor.offset(), accessor.count(), accessor.size())
}
