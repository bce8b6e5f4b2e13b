//! Naming, adding, copying and removing a scene's items. Sliders and side B go on meaning the same item.

use cgmath::Matrix;
use serde::Serialize;
use toml::{Table, Value};

use super::document::Document;
use super::edit::Edit;
use super::item_id::{ItemId, ItemKind};
use super::slide::Slider;
use super::typed_key::Key;
use super::world::Object;
use crate::core::fold;
use crate::scene::key;

fn name_in(entry: &Value) -> Option<&str> {
    entry.get("name")?.as_str()
}

impl Document {
    pub fn entries(&self, kind: ItemKind) -> &[Value] {
        self.get(&kind.list()).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    /// Those that can be picked in its view.
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        let ids = |&kind| (0..self.entries(kind).len()).map(move |index| ItemId { kind, index });
        ItemKind::of(self.scene().view).iter().flat_map(ids)
    }

    pub fn has(&self, item: ItemId) -> bool {
        ItemKind::of(self.scene().view).contains(&item.kind)
            && item.index < self.entries(item.kind).len()
    }

    pub fn name_of(&self, item: ItemId) -> Option<&str> {
        name_in(self.entries(item.kind).get(item.index)?)
    }

    /// Its name, or else what it is, with its number if there are several.
    pub fn label_of(&self, item: ItemId) -> String {
        match (self.name_of(item), self.entries(item.kind).len()) {
            (Some(name), _) => name.into(),
            (None, 1) if item.kind != ItemKind::Probe => item.noun(self.scene()),
            (None, _) => format!("{} {}", item.noun(self.scene()), item.index),
        }
    }

    /// The item that a key lies in, by number or by name, and the rest of the key.
    pub fn item_at<'a>(&self, key: &'a str) -> Option<(ItemId, &'a str)> {
        ItemKind::ALL.into_iter().find_map(|kind| {
            let within = key.strip_prefix(&*kind.list())?.strip_prefix('.')?;
            let (entry, rest) = within.split_once('.').unwrap_or((within, ""));
            let entries = self.entries(kind);
            let named =
                || entries.iter().position(|other| name_in(other).map(fold) == Some(fold(entry)));
            let index = entry.parse().ok().or_else(named).filter(|&index| index < entries.len())?;
            Some((ItemId { kind, index }, rest))
        })
    }

    /// The value that a key had in `earlier`, though its item may have moved in its list since.
    pub fn value_in<'a>(&self, earlier: &'a Self, key: &str) -> Option<&'a Value> {
        let Some((item, rest)) = self.item_at(key) else { return earlier.get(key) };
        let (now, then) = (self.entries(item.kind), earlier.entries(item.kind));
        let entry = &now[item.index];
        let named =
            then.iter().position(|old| name_in(old).is_some() && name_in(old) == name_in(entry));
        let in_place = then.get(item.index).is_some_and(|old| {
            let has_moved =
                name_in(old).is_some() && now.iter().any(|new| name_in(new) == name_in(old));
            now.len() >= then.len() && old.get("shape") == entry.get("shape") && !has_moved
        });
        let index = named.or(in_place.then_some(item.index))?;
        earlier.get(&ItemId { index, ..item }.key::<Value>().child::<Value>(rest))
    }

    /// `wanted`, with a number after it if that name is taken.
    pub fn free_name(&self, kind: ItemKind, wanted: &str) -> String {
        let taken: std::collections::HashSet<_> =
            self.entries(kind).iter().filter_map(name_in).map(fold).collect();
        let stem = wanted.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
        let numbered =
            (2..).map(|number| format!("{}-{number}", stem.map_or(wanted, |(stem, _)| stem)));
        [wanted.into()]
            .into_iter()
            .chain(numbered)
            .find(|name| !taken.contains(&fold(name)))
            .expect("some number is free")
    }

    pub fn add(&self, kind: ItemKind, entry: impl Serialize) -> (ItemId, Edit) {
        let item = ItemId { kind, index: self.entries(kind).len() };
        (item, item.key().to(entry))
    }

    /// The copy stands where the item does.
    pub fn duplicate(&self, item: ItemId) -> (ItemId, Edit) {
        let mut entry = self.entries(item.kind)[item.index].clone();
        if let Some(name) = self.name_of(item) {
            entry["name"] = self.free_name(item.kind, name).into();
        }
        self.add(item.kind, entry)
    }

    fn children_of(&self, item: ItemId) -> impl Iterator<Item = usize> {
        let name = self.name_of(item).filter(|_| item.kind == ItemKind::Object).map(fold);
        let is_child =
            move |object: &Object| name.is_some() && object.parent.as_deref().map(fold) == name;
        self.scene()
            .objects
            .iter()
            .enumerate()
            .filter(move |(_, object)| is_child(object))
            .map(|(index, _)| index)
    }

    /// Makes one object the child of another, which gets a name if it has none.
    pub fn set_parent(&self, child: usize, parent: Option<usize>) -> Vec<Edit> {
        let Some(index) = parent else { return vec![key!(objects[child].parent).to(None)] };
        let object = &self.scene().objects[index];
        let name = object
            .name
            .clone()
            .unwrap_or_else(|| self.free_name(ItemKind::Object, object.shape.word()));
        vec![
            key!(objects[index].name).to(Some(name.clone())),
            key!(objects[child].parent).to(Some(name)),
        ]
    }

    pub fn remove(&self, item: ItemId) -> Vec<Edit> {
        let mut entries = self.entries(item.kind).to_vec();
        for child in self.children_of(item) {
            // It takes over its parent's matrix, and so stays where it is.
            let (parent, own) = (&self.scene().objects[item.index], &self.scene().objects[child]);
            let matrix = Some((parent.local_matrix() * own.outer_matrix()).transpose().into());
            let orphan = Object {
                matrix,
                transforms: Vec::new(),
                parent: parent.parent.clone(),
                ..own.clone()
            };
            entries[child] = Value::try_from(orphan).expect("an object is TOML");
        }
        entries.remove(item.index);
        let after = |other: ItemId| match other.index {
            _ if other == item => None,
            index if other.kind == item.kind && index > item.index => Some(index - 1),
            index => Some(index),
        };
        let place =
            |other: ItemId| Some(self.name_of(other).map_or(after(other)?.to_string(), fold));
        let followed =
            self.scene().inspect.object.filter(|_| item.kind == ItemKind::Object).map(|index| {
                let index = after(ItemId { index: index as usize, ..item });
                key!(inspect.object).to(index.map(|index| index as u32))
            });
        [item.kind.list().to(entries)]
            .into_iter()
            .chain(followed)
            .chain(self.rekeyed(place))
            .collect()
    }

    /// An empty name takes its name away, unless it has children.
    pub fn rename(&self, item: ItemId, name: &str) -> Vec<Edit> {
        let kept = self.children_of(item).next().and(self.name_of(item));
        let name = Some(name.trim()).filter(|name| !name.is_empty()).or(kept);
        let place = |other: ItemId| {
            let name = if other == item { name } else { self.name_of(other) };
            Some(name.map_or(other.index.to_string(), fold))
        };
        let keys = self.children_of(item).map(|child| key!(objects[child].parent));
        let keys = keys.chain([item.key::<Object>().name()]);
        keys.map(|key| key.to(name.map(Into::into))).chain(self.rekeyed(place)).collect()
    }

    /// Rewrites the keys that the scene itself holds. `place` gives an item's new number or name, if it stays.
    fn rekeyed(&self, place: impl Fn(ItemId) -> Option<String>) -> Vec<Edit> {
        let rekey = |key: &str| match self.item_at(&fold(key)) {
            Some((item, rest)) => {
                let entry: Key = item.kind.list().child(place(item)?);
                Some(entry.child::<Value>(rest).trim_end_matches('.').to_owned())
            }
            None => Some(key.to_owned()),
        };
        let scene = self.scene();
        let sliders = scene
            .sliders
            .iter()
            .filter_map(|old| Some(Slider { key: rekey(&old.key)?, ..old.clone() }));
        let side_b = scene
            .compare
            .set
            .iter()
            .filter_map(|(key, value)| Some(Edit::new(rekey(key)?, value.clone()).on_side_b()));
        [key!(sliders).to(sliders.collect()), key!(compare.set).to(Table::new())]
            .into_iter()
            .chain(side_b)
            .collect()
    }
}
