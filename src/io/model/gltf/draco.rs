//! Primitives that are compressed by `KHR_draco_mesh_compression`.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use draco_core::decode_limits::DecodeLimits;
use draco_core::{DataType as Stored, DecoderBuffer, Mesh, MeshDecoder, PointIndex};
use gltf::accessor::DataType;
use gltf::{Primitive, Semantic};
use serde::Deserialize;

use super::buffers::Buffers;
use super::values::Values;
use crate::io::model::mesh::MAX_TRIANGLES;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Extension {
    buffer_view: usize,
    attributes: HashMap<String, u32>,
}

pub struct Draco {
    mesh: Mesh,
    attributes: HashMap<String, u32>,
}

impl Draco {
    pub fn of(primitive: &Primitive, buffers: &mut Buffers) -> Result<Option<Self>> {
        let Some(json) = primitive.extension_value("KHR_draco_mesh_compression") else {
            return Ok(None);
        };
        let damaged = "its Draco data is damaged, or past the limit of 5 million triangles";
        let Extension { buffer_view, attributes } =
            Extension::deserialize(json).context(damaged)?;
        let bytes = buffers.view(&buffers.document.views().nth(buffer_view).context(damaged)?)?;
        let mut limits = DecodeLimits::default();
        limits.max_faces = MAX_TRIANGLES as u64;
        limits.max_points = 3 * limits.max_faces;
        limits.max_decoded_bytes = buffers.bytes_left as u64;
        let mut mesh = Mesh::new();
        MeshDecoder::new()
            .decode(&mut DecoderBuffer::new(&bytes).with_limits(limits), &mut mesh)
            .context(damaged)?;
        Ok(Some(Self { mesh, attributes }))
    }

    /// Three for each triangle.
    pub fn indices(&self, buffers: &mut Buffers) -> Result<Values> {
        let count = 3 * self.mesh.num_faces();
        buffers.reserve(4 * count)?;
        let bytes: Vec<u8> =
            self.mesh.faces().iter().flatten().flat_map(|point| point.0.to_le_bytes()).collect();
        Ok(Values::over(bytes.into(), count, 4, DataType::U32, false))
    }

    /// `None` for an attribute that is stored uncompressed.
    pub fn attribute(
        &self,
        semantic: &Semantic,
        is_normalized: bool,
        buffers: &mut Buffers,
    ) -> Result<Option<Values>> {
        let Some(&id) = self.attributes.get(&semantic.to_string()) else { return Ok(None) };
        let attribute =
            self.mesh.attribute_by_unique_id(id).context("its Draco data lacks an attribute")?;
        let number = match attribute.data_type() {
            Stored::Int8 => DataType::I8,
            Stored::Uint8 => DataType::U8,
            Stored::Int16 => DataType::I16,
            Stored::Uint16 => DataType::U16,
            Stored::Uint32 => DataType::U32,
            Stored::Float32 => DataType::F32,
            other => bail!("its Draco data holds {other:?} numbers, which glTF does not allow"),
        };
        let (count, size) =
            (self.mesh.num_points(), number.size() * usize::from(attribute.num_components()));
        buffers.reserve(count * size)?;
        let mut bytes = Vec::with_capacity(count * size);
        for point in 0..count as u32 {
            let start = attribute.mapped_index(PointIndex(point)).0 as usize
                * attribute.byte_stride() as usize;
            let value = attribute.buffer().data().get(start..start + size);
            bytes.extend_from_slice(value.context("its Draco data is cut short")?);
        }
        Ok(Some(Values::over(bytes.into(), count, size, number, is_normalized)))
    }
}
