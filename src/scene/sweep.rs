//! A key of the scene that moves from one value to another.

use toml::Value;

use super::assign::as_number;
use super::edit::Edit;
use super::schema::{Kind, field_at};
use super::settings::Scene;
use crate::core::fold;

#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub key: String,
    /// One number each, or the parts of a vector.
    from: Vec<f64>,
    to: Vec<f64>,
    /// Whether it goes by equal factors, and not by equal steps.
    geometric: bool,
}

fn numbers(value: &Value) -> Option<Vec<f64>> {
    let parts = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    parts.iter().map(|part| as_number(part).filter(|number| number.is_finite())).collect()
}

impl Sweep {
    pub fn new(key: &str, from: &Value, to: &Value, geometric: bool) -> Result<Self, &'static str> {
        let (from, to) = numbers(from)
            .zip(numbers(to))
            .filter(|(from, to)| from.len() == to.len() && !from.is_empty())
            .ok_or("a sweep's two ends must be numbers, or lists of equally many")?;
        if geometric && from.iter().chain(&to).any(|&number| number <= 0.0) {
            return Err("a geometric sweep's ends must be above 0");
        }
        Ok(Self { key: key.trim().into(), from, to, geometric })
    }

    /// The change for `share` of the way, from 0 to 1.
    pub fn at(&self, share: f64) -> Edit {
        let is_whole = field_at(Scene::fields(), &fold(&self.key)).is_some_and(
            |field| matches!(field.kind, Kind::Number(range) | Kind::Vector(_, range) if range.whole),
        );
        let part = |(&from, &to): (&f64, &f64)| {
            let value = match self.geometric {
                true => from.powf(1.0 - share) * to.powf(share),
                false => from * (1.0 - share) + to * share,
            };
            // Rounding must not carry it past an end, which may be the key's limit.
            if is_whole { value.round() } else { value.clamp(from.min(to), from.max(to)) }
        };
        match self.from.iter().zip(&self.to).map(part).collect::<Vec<_>>()[..] {
            [number] => Edit::new(&self.key, number),
            ref parts => Edit::new(&self.key, parts.to_vec()),
        }
    }
}

impl std::str::FromStr for Sweep {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let end = |text: &str| Some(format!("end={text}").parse::<Edit>().ok()?.value);
        let parts = text.split_once('=').and_then(|(key, range)| {
            let (from, to) = range.split_once("..")?;
            Some((key, end(from)?, end(to)?))
        });
        let (key, from, to) =
            parts.ok_or("write KEY=FROM..TO, as in objects.0.shininess=1..256")?;
        Self::new(key, &from, &to, false)
    }
}
