//! Keys of the scene that the compiler checks. `key!(objects[2].color).to([1.0, 0.0, 0.0])` is an edit,
//! and a misspelled name or a value of the wrong type does not build.

use std::marker::PhantomData;

use serde::Serialize;
use toml::Value;

use super::edit::Edit;

/// The dotted path to a setting that holds a `T`. The `settings!` macro adds a method for each field.
#[derive(Clone, Debug, PartialEq)]
pub struct Key<T = Value>(String, PhantomData<fn() -> T>);

/// Names a setting as its field is named, as in `key!(camera.fov)` or `key!(lights[index].color)`.
macro_rules! key {
    ($($name:ident $([$index:expr])?).+) => {
        $crate::scene::Key::<$crate::scene::Scene>::ROOT$(.$name()$(.entry($index))?)+
    };
}

pub(crate) use key;

impl<T> Key<T> {
    pub const ROOT: Self = Self(String::new(), PhantomData);

    /// For code that walks the schema, and so learns a field's name as it runs.
    pub fn child<U>(&self, name: impl std::fmt::Display) -> Key<U> {
        let dot = if self.0.is_empty() { "" } else { "." };
        Key(format!("{self}{dot}{name}"), PhantomData)
    }

    /// The same path, for code that treats settings of several types alike.
    pub fn cast<U>(&self) -> Key<U> {
        Key(self.0.clone(), PhantomData)
    }

    /// The same setting on side B of a comparison.
    pub fn on_side_b(&self) -> Self {
        Self(format!("{SIDE_B}{self}"), PhantomData)
    }

    /// Whether `other` is this key, or lies in its table or list.
    pub fn covers(&self, other: &str) -> bool {
        is_within(other, self)
    }
}

pub fn is_within(key: &str, outer: &str) -> bool {
    key.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

const SIDE_B: &str = "compare.set.";

impl<T: Serialize> Key<T> {
    /// The edit that gives this setting a value. `None` unsets it.
    pub fn to(&self, value: T) -> Edit {
        Edit::new(&self.0, Value::try_from(value).unwrap_or("".into()))
    }
}

impl<T> Key<Vec<T>> {
    /// The index just past the end adds an entry.
    pub fn entry(&self, index: usize) -> Key<T> {
        self.child(index)
    }
}

impl Edit {
    /// The same change, made to side B of a comparison alone.
    pub fn on_side_b(self) -> Self {
        Self { key: format!("{SIDE_B}{}", self.key), ..self }
    }
}

impl<T> std::ops::Deref for Key<T> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<T> std::fmt::Display for Key<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}
