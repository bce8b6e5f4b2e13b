//! Writes a value into a scene's tree, checked against the schema. Files, `--set` and live edits
//! all come through here, so they accept the same things and give the same messages.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::schema;
use super::schema::{COORDINATE, Field, Kind, LENGTH, MAX_POINTS, Range, between};
use super::settings::Scene;
use crate::core::{color, fold, host, nearest};
use crate::io;

/// Within double quotes, TOML reads the `\t` of `models\teapot.obj` as a tab.
pub const BACKSLASHES: &str = "; in a path, write / for each \\, or put it in single quotes";

/// A value that was refused.
#[derive(Debug)]
pub struct InvalidValue {
    /// The keys that lead to it, spelled as the user did.
    pub trail: Vec<String>,
    pub message: String,
}

pub struct Assigner<'a> {
    /// File names count from here.
    folder: &'a Path,
    /// But these files, which a PNG carries, go by their bare names.
    pub carried: Vec<PathBuf>,
    trail: Vec<String>,
    /// Every key that was written, in its proper spelling, with the trail that led to it.
    pub written: Vec<(String, Vec<String>)>,
}

type Outcome<T = ()> = Result<T, InvalidValue>;

impl<'a> Assigner<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, carried: Vec::new(), trail: Vec::new(), written: Vec::new() }
    }

    /// Merges `changes`, which the user wrote under the keys `within`, into a scene.
    pub fn merge(&mut self, scene: &mut Value, within: &[&str], changes: &Table) -> Outcome {
        self.trail = within.iter().map(|key| key.to_string()).collect();
        self.each_key(scene, &Kind::Table(Scene::fields()), "", changes)
    }

    fn refuse<T>(&self, message: String) -> Outcome<T> {
        Err(InvalidValue { trail: self.trail.clone(), message })
    }

    fn each_key(&mut self, slot: &mut Value, kind: &Kind, key: &str, changes: &Table) -> Outcome {
        let mut seen = std::collections::HashMap::new();
        for (name, value) in changes {
            self.trail.push(name.clone());
            if let Some(twin) = seen.insert(fold(name), name) {
                return self.refuse(format!("`{name}` and `{twin}` are the same key; remove one"));
            }
            if seen.contains_key("position")
                && seen.contains_key("direction")
                && key.starts_with("lights.")
            {
                return self
                    .refuse(format!("{key} has both a position and a direction; remove one"));
            }
            self.assign(slot, kind, key, &name.split('.').collect::<Vec<_>>(), value)?;
            self.trail.pop();
        }
        Ok(())
    }

    /// Writes `value` at `path` below `slot`, which is called `key` and holds a `kind`.
    fn assign(
        &mut self,
        slot: &mut Value,
        kind: &Kind,
        key: &str,
        path: &[&str],
        value: &Value,
    ) -> Outcome {
        match (kind, path, value) {
            (Kind::OneOrEach(fields), _, _) if !path.is_empty() || value.is_table() => {
                if !slot.is_table() {
                    *slot = Table::from_iter(
                        fields.iter().map(|field| (field.name.into(), slot.clone())),
                    )
                    .into();
                }
                self.assign(slot, &Kind::Table(fields), key, path, value)
            }
            (Kind::Table(fields), [name, rest @ ..], _) => {
                self.field(slot, fields, key, name, rest, value)
            }
            (Kind::List(fields), [name, rest @ ..], _) => {
                let entries = slot.as_array_mut().expect("a list's slot holds a list");
                let index = self.entry(entries, fields, key, name)?;
                self.assign(
                    &mut entries[index],
                    &Kind::Table(fields),
                    &join(key, index),
                    rest,
                    value,
                )
            }
            (Kind::List(fields), [], Value::Array(entries)) => {
                *slot = Value::Array(vec![Table::new().into(); entries.len()]);
                self.written.push((key.into(), self.trail.clone()));
                for (index, entry) in entries.iter().enumerate() {
                    self.trail.push(index.to_string());
                    self.written.push((join(key, index), self.trail.clone()));
                    self.assign(
                        &mut slot[index],
                        &Kind::Table(fields),
                        &join(key, index),
                        &[],
                        entry,
                    )?;
                    self.trail.pop();
                }
                Ok(())
            }
            (Kind::Table(fields), [], Value::String(_)) if fields[0].name == "key" => {
                self.field(slot, fields, key, "key", &[], value)
            }
            (Kind::Changes, _, _) => self.change(slot, key, &path.join("."), value),
            (Kind::Table(_) | Kind::List(_), [], Value::Table(changes)) => {
                self.each_key(slot, kind, key, changes)
            }
            (_, [], _) => {
                let Some(checked) = self.checked(kind, value) else {
                    return self.refuse(format!(
                        "{key} must be {kind}, not {}{}",
                        brief(value),
                        hint(kind, value)
                    ));
                };
                *slot = checked;
                self.written.push((key.into(), self.trail.clone()));
                Ok(())
            }
            // One number of a vector, as in `camera.eye.1`.
            (_, parts, _) => {
                let mut whole = slot.clone();
                let mut part = Some(&mut whole);
                for index in parts {
                    part = part
                        .zip(index.parse::<usize>().ok())
                        .and_then(|(list, index)| list.get_mut(index));
                }
                let Some(part) = part else {
                    let part = parts.join(".");
                    return self
                        .refuse(format!("{key} has no part `{part}`; set all of it, to {kind}"));
                };
                *part = value.clone();
                self.assign(slot, kind, key, &[], &whole)
            }
        }
    }

    fn field(
        &mut self,
        slot: &mut Value,
        fields: &[Field],
        key: &str,
        name: &str,
        rest: &[&str],
        value: &Value,
    ) -> Outcome {
        let Some(field) = fields.iter().find(|field| field.name == fold(name)) else {
            return self.refuse(unknown_key(fields, key, name));
        };
        let table = slot.as_table_mut().expect("a table's slot holds a table");
        if field.default.is_none() && rest.is_empty() && value.as_str() == Some("") {
            table.remove(field.name);
            return Ok(());
        }
        match field.name {
            "position" => drop(table.remove("direction")),
            "direction" => drop(table.remove("position")),
            _ => {}
        }
        let unset = || field.default.clone().unwrap_or_else(|| "".into());
        let slot = table.entry(field.name).or_insert_with(unset);
        self.assign(slot, &field.kind, &join(key, field.name), rest, value)
    }

    /// Finds a list's entry by number or name. The number just past the end adds one.
    fn entry(
        &self,
        entries: &mut Vec<Value>,
        fields: &[Field],
        key: &str,
        name: &str,
    ) -> Outcome<usize> {
        let name_of = |entry: &Value| entry.get("name").and_then(Value::as_str).map(fold);
        let named = || entries.iter().position(|entry| name_of(entry) == Some(fold(name)));
        match name.trim().parse().ok().or_else(named) {
            Some(index) if index <= entries.len() => {
                entries.resize(entries.len().max(index + 1), Table::new().into());
                Ok(index)
            }
            _ if fields.iter().any(|field| field.name == fold(name)) => self.refuse(format!(
                "{key} is a list: start each entry with [[{key}]], or pick one as in {key}.0.{name}"
            )),
            _ => {
                let names: Vec<_> = entries.iter().filter_map(name_of).collect();
                let mend = nearest(name, names.iter().map(String::as_str))
                    .filter(|_| name.parse::<usize>().is_err())
                    .map_or(String::new(), |near| format!("; did you mean `{near}`?"));
                self.refuse(format!(
                    "{key} has no entry `{name}`: it has {}, counted from 0{mend}",
                    entries.len()
                ))
            }
        }
    }

    /// Keeps changes as flat dotted keys. They are checked when the changed scene is made.
    fn change(&mut self, slot: &mut Value, key: &str, path: &str, value: &Value) -> Outcome {
        let changes = slot.as_table_mut().expect("changes are a table");
        match value {
            Value::Table(table) if table.is_empty() && path.is_empty() => changes.clear(),
            Value::Table(table) => {
                for (name, value) in table {
                    self.trail.push(name.clone());
                    self.change(slot, key, &join(path, name), value)?;
                    self.trail.pop();
                }
            }
            _ if path.is_empty() => return self.refuse(format!("{key} must be {}", Kind::Changes)),
            _ => {
                let path = fold(path);
                let file = schema::field_at(Scene::fields(), &path)
                    .filter(|field| {
                        matches!(field.kind, Kind::File(_)) && value.as_str() != Some("")
                    })
                    .and_then(|field| self.checked(&field.kind, value));
                self.written.push((join(key, &path), self.trail.clone()));
                changes.insert(path, file.unwrap_or_else(|| value.clone()));
            }
        }
        Ok(())
    }

    /// The value in its one stored form, if it is a right one for `kind`.
    fn checked(&self, kind: &Kind, value: &Value) -> Option<Value> {
        match (kind, value) {
            (Kind::Number(range), _) => number(range, value),
            (Kind::OneOrEach(_), _) => self.checked(kind.as_one(), value),
            (Kind::Series(most, range), Value::Array(parts)) if !parts.is_empty() => {
                vector(parts.len().min(*most), range, value)
            }
            (Kind::Vector(count, range), _) => vector(*count, range, value),
            (Kind::Color(_), Value::String(hex)) => {
                Some(color::from_hex(hex.trim())?.to_vec().into())
            }
            (Kind::Color(max), _) => vector(3, &between(0.0, *max), value),
            (Kind::Points, Value::Array(points)) if points.len() <= MAX_POINTS => points
                .iter()
                .map(|point| vector(2, &COORDINATE, point))
                .collect::<Option<_>>()
                .map(Value::Array),
            (Kind::Scale, Value::Array(parts)) => {
                let sized = |part| as_number(part).is_some_and(|x| LENGTH.contains(x.abs()));
                vector(3, &between(f64::MIN, f64::MAX), value).filter(|_| parts.iter().all(sized))
            }
            (Kind::Scale, _) => self.checked(kind, &vec![value.clone(); 3].into()),
            (Kind::Switch, Value::Boolean(_)) | (Kind::Text, Value::String(_)) => {
                Some(value.clone())
            }
            (Kind::Switch, Value::String(word)) => fold(word).parse::<bool>().ok().map(Value::from),
            (Kind::Several(count, kind), Value::Array(parts)) if parts.len() == *count => parts
                .iter()
                .map(|part| self.checked(kind, part))
                .collect::<Option<_>>()
                .map(Value::Array),
            (Kind::File(built_in), Value::String(name)) if built_in.contains(&&*fold(name)) => {
                Some(fold(name).into())
            }
            (Kind::File(_), Value::String(name)) if !name.contains(char::is_control) => {
                let carried =
                    self.carried.iter().find(|path| path.file_name() == Some(name.as_ref()));
                let path = carried.cloned().unwrap_or_else(|| io::locate(self.folder, name));
                Some(host().absolute(path.as_ref()).ok()?.to_str()?.into())
            }
            (Kind::Choice(words), Value::String(word)) => {
                words.iter().find(|&&known| known == fold(word)).map(|&known| known.into())
            }
            _ => None,
        }
    }
}

pub fn as_number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

fn number(range: &Range, value: &Value) -> Option<Value> {
    let number = as_number(value).filter(|&number| range.contains(number))?;
    Some(if range.whole { Value::Integer(number as i64) } else { number.into() })
}

fn vector(count: usize, range: &Range, value: &Value) -> Option<Value> {
    let parts = value.as_array().filter(|parts| parts.len() == count)?;
    parts.iter().map(|part| number(range, part)).collect::<Option<_>>().map(Value::Array)
}

fn join(key: &str, part: impl std::fmt::Display) -> String {
    if key.is_empty() { part.to_string() } else { format!("{key}.{part}") }
}

fn brief(value: &Value) -> String {
    let text = value.to_string();
    text.char_indices().nth(60).map_or(text.clone(), |(end, _)| format!("{}...", &text[..end]))
}

fn hint(kind: &Kind, value: &Value) -> String {
    match (kind.as_one(), value) {
        (Kind::Choice(words), Value::String(word)) => nearest(word, words.iter().copied())
            .filter(|near| strsim::damerau_levenshtein(near, &fold(word)) <= 2)
            .map_or(String::new(), |near| format!("; did you mean \"{near}\"?")),
        (Kind::File(_), Value::String(_)) => BACKSLASHES.into(),
        (Kind::Table(_), Value::Array(_)) => "; its heading takes single brackets".into(),
        _ => String::new(),
    }
}

fn unknown_key(fields: &[Field], key: &str, name: &str) -> String {
    let top = ["base", "format", "set", "steps"].into_iter().filter(|_| key.is_empty());
    // Words from other programs, which no spelling check would lead to ours.
    let meant = [
        ("radius", "scale"),
        ("size", "scale"),
        ("type", "shape"),
        ("center", "position"),
        ("centre", "position"),
        ("intensity", "color"),
        ("reflectivity", "mirror"),
        ("translation", "translate"),
        ("position", "translate"),
        ("rotation", "rotate"),
    ];
    let meant = meant.iter().find(|(theirs, ours)| {
        *theirs == fold(name) && fields.iter().any(|field| field.name == *ours)
    });
    if let Some((_, ours)) = meant {
        return format!("unknown key `{}`; did you mean `{ours}`?", join(key, name));
    }
    let near = nearest(name, fields.iter().map(|field| field.name).chain(top)).unwrap_or_default();
    let home = Scene::fields().iter().find_map(|outer| match outer.kind {
        _ if outer.name == fold(name) => {
            Some("at the top of the file, above the first [table]".into())
        }
        Kind::Table(inner) if inner.iter().any(|field| field.name == fold(name)) => {
            Some(format!("under [{}]", outer.name))
        }
        Kind::List(inner) if inner.iter().any(|field| field.name == fold(name)) => {
            Some(format!("under [[{}]]", outer.name))
        }
        _ => None,
    });
    let unknown = format!("unknown key `{}`", join(key, name));
    match home {
        _ if ["base", "format"].contains(&fold(name).as_str()) => {
            format!("{unknown}; `{name}` goes at the top of a file, above the first [table]")
        }
        Some(home) => {
            format!("{unknown}; `{name}` goes {home}, and the nearest key here is `{near}`")
        }
        None => format!("{unknown}; did you mean `{near}`?"),
    }
}
