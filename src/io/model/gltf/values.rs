//! What an accessor holds, in any of glTF's number types. A value is read when it is asked for, so
//! the work follows the triangles that are drawn and not the size of the buffer.

use anyhow::{Context, Result, ensure};
use gltf::Accessor;
use gltf::accessor::DataType;
use gltf::accessor::sparse::IndexType;

use super::buffers::Buffers;
use crate::io::model::files::Bytes;
use crate::io::model::mesh::MAX_TRIANGLES;

#[derive(Clone)]
pub struct Values {
    pub count: usize,
    /// With none, every value is 0.
    bytes: Option<Bytes>,
    stride: usize,
    number: DataType,
    /// Whether whole numbers stand for shares of their type's largest.
    is_normalized: bool,
    /// Rising places, and the values that replace those there.
    sparse: Option<Box<[Self; 2]>>,
}

impl Values {
    /// `count` values of `number`s, `stride` bytes apart.
    pub fn over(
        bytes: Bytes,
        count: usize,
        stride: usize,
        number: DataType,
        is_normalized: bool,
    ) -> Self {
        Self { count, bytes: Some(bytes), stride, number, is_normalized, sparse: None }
    }

    /// Each value must have at least `width` numbers.
    pub fn of(accessor: &Accessor, width: usize, buffers: &mut Buffers) -> Result<Self> {
        let index = accessor.index();
        ensure!(
            accessor.dimensions().multiplicity() >= width,
            "accessor {index} has the wrong type for its use"
        );
        let mut read = |view: Option<gltf::buffer::View>,
                        offset,
                        count,
                        size: usize,
                        number,
                        is_normalized| {
            ensure!(
                (1..=3 * MAX_TRIANGLES).contains(&count),
                "accessor {index} claims {count} values; the limit is 5 million triangles"
            );
            let stride = view.as_ref().and_then(|view| view.stride()).unwrap_or(size);
            let part = |view| {
                let bytes = buffers.view(&view)?.part(offset, stride * (count - 1) + size);
                bytes.filter(|_| stride >= size).with_context(|| {
                    format!("accessor {index} claims more data than its buffer holds")
                })
            };
            Ok(Self {
                count,
                bytes: view.map(part).transpose()?,
                stride,
                number,
                is_normalized,
                sparse: None,
            })
        };
        let (size, number, is_normalized) =
            (accessor.size(), accessor.data_type(), accessor.normalized());
        let mut values = read(
            accessor.view(),
            accessor.offset(),
            accessor.count(),
            size,
            number,
            is_normalized,
        )?;
        if let Some(sparse) = accessor.sparse() {
            let (places, others) = (sparse.indices(), sparse.values());
            let place_type = match places.index_type() {
                IndexType::U8 => DataType::U8,
                IndexType::U16 => DataType::U16,
                IndexType::U32 => DataType::U32,
            };
            values.sparse = Some(Box::new([
                read(
                    Some(places.view()),
                    places.offset(),
                    sparse.count(),
                    place_type.size(),
                    place_type,
                    false,
                )?,
                read(
                    Some(others.view()),
                    others.offset(),
                    sparse.count(),
                    size,
                    number,
                    is_normalized,
                )?,
            ]));
        }
        Ok(values)
    }

    /// Colours and weights are shares even where an exporter forgot to say so.
    pub fn normalized(self) -> Self {
        Self { is_normalized: true, ..self }
    }

    /// The first `N` numbers of a value.
    pub fn get<const N: usize>(&self, index: usize) -> Option<[f64; N]> {
        if index >= self.count {
            return None;
        }
        if let Some([places, others]) = self.sparse.as_deref()
            && let Some(place) = places.find(index as f64)
        {
            return others.get(place);
        }
        let Some(bytes) = &self.bytes else { return Some([0.0; N]) };
        let size = self.number.size();
        let bytes = bytes.get(index * self.stride..)?.get(..N * size)?;
        Some(std::array::from_fn(|part| self.number_at(&bytes[part * size..])))
    }

    fn number_at(&self, b: &[u8]) -> f64 {
        let (whole, largest) = match self.number {
            DataType::F32 => return f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            DataType::U32 => return u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            DataType::I8 => (f64::from(b[0] as i8), 127.0),
            DataType::U8 => (b[0].into(), 255.0),
            DataType::I16 => (i16::from_le_bytes([b[0], b[1]]).into(), 32767.0),
            DataType::U16 => (u16::from_le_bytes([b[0], b[1]]).into(), 65535.0),
        };
        if self.is_normalized { (whole / largest).max(-1.0) } else { whole }
    }

    /// Where `wanted` stands among rising numbers.
    fn find(&self, wanted: f64) -> Option<usize> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = (low + high) / 2;
            match self.get::<1>(middle)?[0].total_cmp(&wanted) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
                std::cmp::Ordering::Equal => return Some(middle),
            }
        }
        None
    }
}
