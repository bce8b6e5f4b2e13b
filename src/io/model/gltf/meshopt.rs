//! Buffer views that are compressed by `EXT_meshopt_compression` or its Khronos successor.

use anyhow::{Context, Result};
use bytemuck::cast_slice_mut;
use optimesh::{indexcodec, vertexcodec, vertexfilter};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Compressed {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

impl Compressed {
    pub fn of(view: &gltf::buffer::View) -> Result<Option<Self>> {
        let names = ["KHR_meshopt_compression", "EXT_meshopt_compression"];
        let json = names.into_iter().find_map(|name| view.extension_value(name));
        json.map(Self::deserialize).transpose().context("a meshopt view is described wrongly")
    }

    pub fn unpacked_length(&self) -> usize {
        self.count.saturating_mul(self.byte_stride)
    }

    pub fn decode(&self, compressed: &[u8]) -> Option<Vec<u8>> {
        let (count, stride, length) = (self.count, self.byte_stride, self.unpacked_length());
        // The decoders take the bytes as numbers of up to four, which must be aligned.
        let mut words = vec![0u32; length.div_ceil(4)];
        let bytes = &mut cast_slice_mut::<u32, u8>(&mut words)[..length];
        match (&*self.mode, stride) {
            ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => {
                vertexcodec::decode_vertex_buffer(bytes, count, stride, compressed).ok()?
            }
            ("TRIANGLES", 2) if count % 3 == 0 => {
                indexcodec::decode_index_buffer::<u16>(cast_slice_mut(bytes), compressed).ok()?
            }
            ("TRIANGLES", 4) if count % 3 == 0 => {
                indexcodec::decode_index_buffer::<u32>(cast_slice_mut(bytes), compressed).ok()?
            }
            ("INDICES", 2) => {
                indexcodec::decode_index_sequence::<u16>(cast_slice_mut(bytes), compressed).ok()?
            }
            ("INDICES", 4) => {
                indexcodec::decode_index_sequence::<u32>(cast_slice_mut(bytes), compressed).ok()?
            }
            _ => return None,
        }
        match (self.filter.as_deref().unwrap_or("NONE"), stride) {
            ("NONE", _) => {}
            ("OCTAHEDRAL", 4) => vertexfilter::decode_filter_oct8(cast_slice_mut(bytes)),
            ("OCTAHEDRAL", 8) => vertexfilter::decode_filter_oct16(cast_slice_mut(bytes)),
            ("QUATERNION", 8) => vertexfilter::decode_filter_quat(cast_slice_mut(bytes)),
            ("EXPONENTIAL", 4..) => vertexfilter::decode_filter_exp(cast_slice_mut(bytes)),
            ("COLOR", 4) => vertexfilter::decode_filter_color8(cast_slice_mut(bytes)),
            ("COLOR", 8) => vertexfilter::decode_filter_color16(cast_slice_mut(bytes)),
            _ => return None,
        }
        Some(bytes.to_vec())
    }
}
