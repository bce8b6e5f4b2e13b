//! Changes to a TOML file that keep its comments and its layout.

use toml_edit::{InlineTable, Item, Table, TableLike, Value};

use super::edit::Edit;
use crate::core::fold;

/// A key as the table spells it.
pub fn spelling(table: &dyn TableLike, key: &str) -> String {
    table.iter().map(|(own, _)| own).find(|own| fold(own) == fold(key)).unwrap_or(key).into()
}

pub fn get<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a Item> {
    table.get(&spelling(table, key))
}

/// Whole numbers have no point, and the tables of a list have a line each.
pub fn written(value: &toml::Value) -> Value {
    match value {
        toml::Value::Float(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
            (*number as i64).into()
        }
        toml::Value::String(text) => text.into(),
        toml::Value::Table(table) => {
            InlineTable::from_iter(table.iter().map(|(key, value)| (key, written(value)))).into()
        }
        toml::Value::Array(entries) => {
            let mut list = toml_edit::Array::from_iter(entries.iter().map(written));
            if entries.len() > 1 && entries[0].is_table() {
                list.iter_mut().for_each(|entry| entry.decor_mut().set_prefix("\n  "));
                list.set_trailing_comma(true);
                list.set_trailing("\n");
            }
            list.into()
        }
        other => other.to_string().parse().expect("it is TOML"),
    }
}

/// The comments in a piece of TOML, each on a line of its own.
fn comments_in(text: &str) -> String {
    let tokens = toml_parser::Source::new(text).lex();
    let comments = tokens.filter(|token| token.kind() == toml_parser::lexer::TokenKind::Comment);
    comments.map(|token| format!("{}\n", &text[token.span().start()..token.span().end()])).collect()
}

fn text_of(table: &Table) -> String {
    toml_edit::DocumentMut::from(Table::from_iter([("table", Item::Table(table.clone()))]))
        .to_string()
}

/// Makes a change to a table. The comments of whatever that removes move up to the table's heading.
pub fn keeping_comments(table: &mut Table, change: impl FnOnce(&mut Table)) {
    let before = comments_in(&text_of(table));
    change(table);
    let after = comments_in(&text_of(table));
    let lost =
        String::from_iter(before.split_inclusive('\n').filter(|comment| !after.contains(comment)));
    if !lost.is_empty() {
        let above =
            table.decor().prefix().and_then(|text| text.as_str()).unwrap_or("\n").to_owned();
        table.decor_mut().set_prefix(above + &lost);
    }
}

/// With the spaces and the comment that stand round `old`.
pub fn with_decor_of(mut new: Value, old: &Value) -> Value {
    *new.decor_mut() = old.decor().clone();
    new
}

/// Sets a key in its place, or with no value removes it.
pub fn put(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    let key = spelling(table, key);
    match (table.get_mut(&key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(new)) => *old = with_decor_of(new, old),
        (_, Some(new)) => drop(table.insert(&key, new.into())),
        (_, None) => drop(table.remove(&key)),
    }
}

/// The same for a key of several parts.
fn put_dotted(table: &mut dyn TableLike, parts: &[&str], value: Value) {
    let [first, rest @ ..] = parts else { return };
    let first = spelling(table, first);
    if rest.is_empty() {
        return put(table, &first, Some(value));
    } else if !table.get(&first).is_some_and(Item::is_table_like) {
        let mut inner = Table::new();
        inner.set_dotted(true);
        table.insert(&first, inner.into());
    }
    table
        .get_mut(&first)
        .and_then(Item::as_table_like_mut)
        .into_iter()
        .for_each(|inner| put_dotted(inner, rest, value.clone()));
}

/// Adds edits to the changes under `key`, as in `set.camera.fov = 30`.
pub fn add_changes(table: &mut Table, key: &str, edits: &[Edit]) {
    // An empty table clears what was there, so it has a key of its own, which comes first.
    let (clearing, others): (Vec<_>, Vec<_>) =
        edits.iter().partition(|edit| edit.value.as_table().is_some_and(|table| table.is_empty()));
    clearing.iter().for_each(|edit| put_dotted(table, &[key, &edit.key], written(&edit.value)));
    for edit in others {
        // Split into its parts, a key would fill the very table that was to be empty.
        let is_in_cleared = edit
            .key
            .split_once('.')
            .is_some_and(|(first, _)| clearing.iter().any(|edit| edit.key == first));
        let parts = edit.key.splitn(if is_in_cleared { 1 } else { usize::MAX }, '.');
        put_dotted(table, &Vec::from_iter([key].into_iter().chain(parts)), written(&edit.value));
    }
}

/// Makes these edits the only changes under `key`. Those that were there already keep their lines.
pub fn replace_changes(table: &mut Table, key: &str, edits: &[Edit]) {
    fn retain(table: &mut dyn TableLike, name: &str, within: &str, edits: &[Edit]) {
        let name = spelling(table, name);
        let is_kept = match table.get_mut(&name).and_then(Item::as_table_like_mut) {
            Some(inner) => {
                for part in Vec::from_iter(inner.iter().map(|(part, _)| part.to_owned())) {
                    retain(inner, &part, &format!("{within}.{}", fold(&part)), edits);
                }
                !inner.is_empty()
            }
            None => {
                !name.contains('.')
                    && edits.iter().any(|edit| within.strip_prefix('.') == Some(&fold(&edit.key)))
            }
        };
        if !is_kept {
            table.remove(&name);
        }
    }
    let has_clearing =
        edits.iter().any(|edit| edit.value.as_table().is_some_and(|table| table.is_empty()));
    retain(table, key, "", if has_clearing { &[] } else { edits });
    add_changes(table, key, edits);
}

/// The tables within are then written in the order in which they lie.
pub fn forget_places(table: &mut Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => forget_places(inner),
            Item::ArrayOfTables(list) => list.iter_mut().for_each(forget_places),
            _ => {}
        }
    }
}
