//! Writes a scene as a file.

use std::path::Path;

use anyhow::Result;
use toml::{Table, Value};

use super::document::{Document, FORMAT};
use super::schema::{Field, Kind, field_at};
use super::settings::Scene;
use crate::core::{HostPath, color};
use crate::io;

impl Document {
    /// Writes it with no `base`, so that retuning a preset cannot change it.
    pub fn save(&self, path: &Path) -> Result<()> {
        let folder = io::folder_of(path);
        let text = self.to_brief_toml(folder)?;
        for (name, bytes) in self.loose_arrays()? {
            io::write_bytes(&folder.join(name), &bytes)?;
        }
        io::write_bytes(path, text.as_bytes())
    }

    /// Arrays that have no file, as they came in a PNG. Each is named by its contents, so that
    /// writing it can replace nothing else.
    pub fn loose_arrays(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let paths = self.cache().arrays.iter().map(|(path, _)| self.loose_array(path));
        paths.filter_map(Result::transpose).collect()
    }

    fn loose_array(&self, path: &Path) -> Result<Option<(String, Vec<u8>)>> {
        let bytes = self.array(path).filter(|_| !path.names_file()).map(|array| array.to_npy());
        Ok(bytes.transpose()?.map(|bytes| (format!("array-{:.12}.npy", io::sha256(&bytes)), bytes)))
    }

    /// Whether it names a model, an image or an array.
    pub fn has_files(&self) -> bool {
        self.text_with(|_| anyhow::bail!("it has")).is_err()
    }

    /// The text of a scene file that will lie in `folder`.
    pub fn to_toml(&self, folder: &Path) -> Result<String> {
        self.text_with(|path| match self.loose_array(path)? {
            Some((name, _)) => Ok(name),
            None => io::relative(path, folder),
        })
    }

    /// The same as a person would write it: without the keys that are at their defaults, and with colours
    /// and even scales in their short forms.
    pub fn to_brief_toml(&self, folder: &Path) -> Result<String> {
        Ok(toml::to_string(&self.to_brief_table(folder)?)?)
    }

    pub fn to_brief_table(&self, folder: &Path) -> Result<Table> {
        let mut table: Table = self.to_toml(folder)?.parse()?;
        prune(&mut table, Scene::fields(), None);
        Ok(table)
    }

    /// The scene's text, with each file called as `rename` says.
    pub(crate) fn text_with(
        &self,
        mut rename: impl FnMut(&Path) -> Result<String>,
    ) -> Result<String> {
        let mut scene = self.scene().clone();
        let is_file = |path: &Path| !io::TEST_IMAGES.iter().any(|name| path == *name);
        let of_objects =
            scene.objects.iter_mut().flat_map(|object| [&mut object.file, &mut object.texture]);
        let paths = of_objects.chain([
            &mut scene.sky.file,
            &mut scene.wave.initial,
            &mut scene.wave.speed_map,
            &mut scene.wave.picture.file,
        ]);
        for path in paths.flatten().filter(|path| is_file(path)) {
            *path = rename(path)?.into();
        }
        for (key, value) in scene.compare.set.iter_mut() {
            let takes_file = field_at(Scene::fields(), key)
                .is_some_and(|field| matches!(field.kind, Kind::File(_)));
            if let Some(path) = value
                .as_str()
                .filter(|path| takes_file && !path.is_empty() && is_file(path.as_ref()))
            {
                *value = rename(path.as_ref())?.into();
            }
        }
        Ok(format!("format = {FORMAT}\n{}", toml::to_string(&scene)?))
    }
}

/// `usual` is the table's default, where the table round it gives it one of its own.
fn prune(table: &mut Table, fields: &[Field], usual: Option<&Value>) {
    for field in fields {
        let usual = usual.map_or(field.default.as_ref(), |usual| usual.get(field.name));
        match (table.get_mut(field.name), &field.kind) {
            (Some(value), _) if Some(&*value) == usual => drop(table.remove(field.name)),
            (Some(Value::Table(inner)), Kind::Table(fields)) => prune(inner, fields, usual),
            (Some(value), kind) => *value = brief(value.clone(), kind),
            _ => {}
        }
    }
}

/// A value as a person would write it.
pub fn brief(mut value: Value, kind: &Kind) -> Value {
    match (&mut value, kind) {
        (Value::Table(table), Kind::Table(fields)) => prune(table, fields, None),
        (Value::Array(entries), Kind::List(fields)) => entries
            .iter_mut()
            .filter_map(Value::as_table_mut)
            .for_each(|entry| prune(entry, fields, None)),
        (Value::Array(parts), Kind::Several(_, kind)) => {
            parts.iter_mut().for_each(|part| *part = brief(part.clone(), kind))
        }
        _ => return short_form(&value, kind).unwrap_or(value),
    }
    value
}

/// Only one that reads back as the very same numbers.
fn short_form(value: &Value, kind: &Kind) -> Option<Value> {
    let parts = || value.clone().try_into::<[f64; 3]>().ok();
    match kind {
        Kind::Scale => parts().filter(|[x, y, z]| x == y && y == z).map(|[x, ..]| x.into()),
        Kind::Color(_) => {
            let (rgb, hex) = parts().map(|rgb| (rgb, color::to_hex(rgb)))?;
            (color::from_hex(&hex) == Some(rgb)).then(|| hex.into())
        }
        _ => None,
    }
}
