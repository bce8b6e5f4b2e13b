//! A table of a TOML file that is no scene itself, such as an exercise's. Its keys match in any letter
//! case, and its errors name their line.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use toml::{Table, Value};

use super::assign::as_number;
use super::document::Document;
use super::edit::Edit;
use super::file_cache::FileCache;
use super::layer::{Layer, take};
use super::layered::Layered;
use crate::core::{fold, nearest, tex};

#[derive(Clone)]
pub struct Section {
    layer: Rc<Layer>,
    trail: Vec<String>,
    pub table: Table,
}

impl Section {
    pub fn read(path: &Path) -> Result<Self> {
        Self::of(Layer::find(path, Path::new(""))?)
    }

    pub fn built_in(name: &str, text: &str) -> Result<Self> {
        Self::of(Layer::of_text(name, text, None))
    }

    /// As if `text` stood in the file at `path`.
    pub fn of_text(path: &Path, text: &str) -> Result<Self> {
        Self::of(Layer::of_text(&path.display().to_string(), text, Some(path)))
    }

    fn of(layer: Layer) -> Result<Self> {
        Ok(Self { table: layer.parse()?, layer: layer.into(), trail: Vec::new() })
    }

    pub fn error(&self, key: &str, message: &str) -> anyhow::Error {
        self.layer.error(&[&self.trail[..], &[key.into()]].concat(), message)
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.table.iter().find(|(own, _)| fold(own) == fold(key)).map(|(_, value)| value)
    }

    pub fn without(&self, keys: &[&str]) -> Self {
        let mut rest = self.clone();
        keys.iter().for_each(|key| drop(take(&mut rest.table, key)));
        rest
    }

    pub fn allow_only(&self, known: &[&str]) -> Result<()> {
        let Some(key) = self.table.keys().find(|key| !known.contains(&&*fold(key))) else {
            return Ok(());
        };
        let near = nearest(key, known.iter().copied()).unwrap_or_default();
        Err(self.error(key, &format!("unknown key `{key}`; did you mean `{near}`?")))
    }

    /// `form` says what the value must be, for when `read` refuses it.
    pub fn value<T>(
        &self,
        key: &str,
        form: &str,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Result<Option<T>> {
        let wrong = || self.error(key, &format!("{key} must be {form}"));
        self.get(key).map(|value| read(value).ok_or_else(wrong)).transpose()
    }

    pub fn text(&self, key: &str) -> Result<Option<String>> {
        self.value(key, "text in quotes", |value| Some(value.as_str()?.trim().into()))
    }

    pub fn needed_text(&self, key: &str) -> Result<String> {
        let missing = || self.error(key, &format!("there is no {key}; add {key} = \"...\""));
        self.text(key)?.filter(|text| !text.is_empty()).ok_or_else(missing)
    }

    /// One text counts as a list of one.
    pub fn texts(&self, key: &str) -> Result<Vec<String>> {
        let texts = self.value(key, "text in quotes, or a list of such", |value| {
            let list = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            list.iter().map(|text| Some(text.as_str()?.trim().into())).collect()
        });
        Ok(texts?.unwrap_or_default())
    }

    pub fn number(&self, key: &str, [least, most]: [f64; 2]) -> Result<Option<f64>> {
        self.value(key, &format!("a number from {least} to {most}"), |value| {
            as_number(value).filter(|number| (least..=most).contains(number))
        })
    }

    /// It is empty if the key is missing.
    pub fn section(&self, key: &str) -> Result<Self> {
        let table = self.value(key, "a table, with a heading in single brackets", |value| {
            value.as_table().cloned()
        })?;
        let trail = [&self.trail[..], &[key.into()]].concat();
        Ok(Self { layer: self.layer.clone(), trail, table: table.unwrap_or_default() })
    }

    /// The tables under a key, as in `[scenes.NAME]`, with their names.
    pub fn sections(&self, key: &str) -> Result<Vec<(String, Self)>> {
        let outer = self.section(key)?;
        outer.table.keys().map(|name| Ok((name.trim().into(), outer.section(name)?))).collect()
    }

    /// The formulas under `key` that cannot be typeset.
    pub fn formula_faults(&self, key: &str, text: &str) -> Vec<String> {
        tex::faults(text).iter().map(|fault| self.error(key, fault).to_string()).collect()
    }

    /// The table as a scene: its `base`, then `defaults`, then its own keys, then those under `set`.
    pub fn scene(&self, defaults: &[Edit]) -> Result<Document> {
        let (mut layered, mut cache) =
            (Layered::new(self.layer.name.as_ref()), FileCache::default());
        let trail = |more: &[&'static str]| {
            Vec::from_iter(self.trail.iter().map(String::as_str).chain(more.iter().copied()))
        };
        if let Some(base) = self.get("base") {
            layered.read_base(&self.layer, &trail(&["base"]), base, &mut cache, &mut Vec::new())?;
        }
        layered = layered.with(defaults)?;
        layered.merge(&self.layer, &trail(&[]), &self.without(&["base", "set"]).table.into())?;
        if let Some(changes) = self.get("set") {
            layered.merge(&self.layer, &trail(&["set"]), changes)?;
        }
        layered.finish(&cache)
    }
}
