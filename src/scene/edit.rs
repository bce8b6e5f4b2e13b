//! A change to a scene.

use toml::Value;

use crate::core::fold;

/// A new value for a dotted key such as `objects.ball.color`.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub key: String,
    pub value: Value,
}

impl Edit {
    /// For a key that a user typed. Code uses a typed `Key`.
    pub fn new(key: impl Into<String>, value: impl Into<Value>) -> Self {
        Self { key: key.into(), value: value.into() }
    }
}

impl std::str::FromStr for Edit {
    type Err = String;

    /// Reads `KEY=VALUE`. A value that is not TOML is text, so `view=trace` needs no quotes.
    fn from_str(text: &str) -> Result<Self, String> {
        let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, as in camera.fov=30")?;
        let value = value.trim();
        let value = (value.parse::<Value>().ok())
            .or_else(|| value.parse::<f64>().ok().map(Value::from))
            .unwrap_or_else(|| value.into());
        Ok(Self::new(key.trim(), value))
    }
}

/// Follows the parts of a dotted key down from `table`. An entry of a list goes by its number or its name.
pub fn value_at<'a, 'b>(
    table: &'a Value,
    mut parts: impl Iterator<Item = &'b str>,
) -> Option<&'a Value> {
    let is_named = |entry: &Value, name| {
        entry.get("name").and_then(Value::as_str).is_some_and(|own| fold(own) == name)
    };
    parts.try_fold(table, |value, part| match (value, part.parse::<usize>()) {
        (_, Ok(index)) => value.get(index),
        (Value::Array(entries), _) => entries.iter().find(|entry| is_named(entry, part)),
        _ => value.get(part),
    })
}
