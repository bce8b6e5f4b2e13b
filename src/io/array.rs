//! Arrays of floats, and NumPy's NPY files.

use std::io::{BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use npyz::{DType, NpyFile, Order, TypeChar, WriterBuilder};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::input::open;
use super::output::write_atomically;
use super::paths::cannot;

/// The largest picture, in RGB.
const MAX_VALUES: u64 = 8192 * 8192 * 3;

/// Floats in row order: the last axis runs fastest, and row 0 is the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Array<T = f32> {
    shape: Vec<usize>,
    values: Vec<T>,
    /// The least and greatest value, kept because every edit of a scene asks for them.
    bounds: [f64; 2],
    least_positive: f64,
}

/// The two precisions that an [`Array`] comes in.
pub trait Float: Copy + Into<f64> {
    fn from_f64(value: f64) -> Self;
}

impl Float for f32 {
    fn from_f64(value: f64) -> Self {
        value as f32
    }
}

impl Float for f64 {
    fn from_f64(value: f64) -> Self {
        value
    }
}

impl<T: Float> Array<T> {
    pub fn new(shape: Vec<usize>, values: Vec<T>) -> Self {
        assert_eq!(shape.iter().product::<usize>(), values.len());
        let bounds =
            values.iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[min, max], &value| {
                let value: f64 = value.into();
                if value.is_nan() {
                    [f64::NEG_INFINITY, f64::INFINITY]
                } else {
                    [min.min(value), max.max(value)]
                }
            });
        let positive = values.iter().map(|&value| value.into()).filter(|&value| value > 0.0);
        Self { least_positive: positive.reduce(f64::min).unwrap_or(1.0), shape, values, bounds }
    }

    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The shape as NumPy prints it.
    pub fn shape_text(&self) -> String {
        let sides: Vec<_> = self.shape.iter().map(usize::to_string).collect();
        format!("({})", sides.join(", "))
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The largest size of any value; infinite if one is NaN.
    pub fn peak(&self) -> f64 {
        self.bounds[1].max(-self.bounds[0]).max(0.0)
    }

    /// The least value above 0, or 1 if there is none.
    pub fn least_positive(&self) -> f64 {
        self.least_positive
    }

    /// The index of the first value that is NaN or not within `min..=max`.
    pub fn first_outside(&self, min: f64, max: f64) -> Option<usize> {
        if min <= self.bounds[0] && self.bounds[1] <= max {
            return None;
        }
        self.values.iter().position(|&value| !(min..=max).contains(&value.into()))
    }

    /// Reads floats, integers or booleans, in either byte order and either axis order.
    pub fn read(path: &Path) -> Result<Self> {
        let parse = || Self::parse(BufReader::new(open(path)?));
        parse().with_context(|| cannot("read", path))
    }

    fn parse(bytes: impl Read) -> Result<Self> {
        let file = NpyFile::new(bytes).context("it is not an NPY file; save it with numpy.save")?;
        let count = file.shape().iter().try_fold(1u64, |count, &side| count.checked_mul(side));
        ensure!(
            count.is_some_and(|count| count <= MAX_VALUES),
            "its shape {:?} is past the limit of 8192 a side",
            file.shape()
        );
        let shape: Vec<usize> = file.shape().iter().map(|&side| side as usize).collect();
        let (order, dtype) = (file.order(), file.dtype());

        macro_rules! values {
            ($type:ty, $widen:expr) => {
                file.data::<$type>()?
                    .map(|value| value.map($widen).map(T::from_f64))
                    .collect::<Result<Vec<T>, _>>()
            };
        }
        let kind = match &dtype {
            DType::Plain(plain) => Some((plain.type_char(), plain.size_field())),
            _ => None,
        };
        let values = match kind {
            Some((TypeChar::Float, 2)) => values!(half::f16, f64::from),
            Some((TypeChar::Float, 4)) => values!(f32, f64::from),
            Some((TypeChar::Float, 8)) => values!(f64, f64::from),
            Some((TypeChar::Int, 4)) => values!(i32, f64::from),
            Some((TypeChar::Int, 8)) => values!(i64, |whole| whole as f64),
            Some((TypeChar::Uint, 1)) => values!(u8, f64::from),
            Some((TypeChar::Bool, 1)) => values!(bool, f64::from),
            _ => bail!(
                "its type {} is not one raywave reads; convert it with .astype(float)",
                dtype.descr()
            ),
        };
        let values = values.context("it ends before its last value; save it again")?;
        Ok(match order {
            Order::C => Self::new(shape, values),
            Order::Fortran => Self::new(shape.clone(), to_row_order(&shape, &values)),
        })
    }
}

/// NumPy saves a transposed array with its first axis running fastest.
fn to_row_order<T: Copy>(shape: &[usize], values: &[T]) -> Vec<T> {
    let source = |index: usize| {
        let place = |(source, rest): (usize, usize), side: &usize| {
            (source * side + rest % side, rest / side)
        };
        shape.iter().rev().fold((0, index), place).0
    };
    (0..values.len()).map(|index| values[source(index)]).collect()
}

impl Array {
    pub fn write(&self, path: &Path) -> Result<()> {
        write_atomically(path, |file| self.encode(file))
    }

    pub fn to_npy(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.encode(&mut bytes)?;
        Ok(bytes)
    }

    fn encode(&self, file: &mut dyn Write) -> Result<()> {
        let shape: Vec<u64> = self.shape.iter().map(|&side| side as u64).collect();
        let mut writer =
            npyz::WriteOptions::new().default_dtype().shape(&shape).writer(file).begin_nd()?;
        writer.extend(self.values.iter().copied())?;
        Ok(writer.finish()?)
    }
}

/// Within a text, an array is its NPY file in Base64.
impl Serialize for Array {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .serialize_str(&BASE64_STANDARD.encode(self.to_npy().map_err(ser::Error::custom)?))
    }
}

impl<'de> Deserialize<'de> for Array {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = BASE64_STANDARD.decode(String::deserialize(deserializer)?);
        Self::parse(&bytes.map_err(de::Error::custom)?[..]).map_err(de::Error::custom)
    }
}
