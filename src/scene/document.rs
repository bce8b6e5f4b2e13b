//! A checked scene. It never changes: an edit patches a copy, checks it, and returns the copy.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use toml::{Table, Value};

use super::assign::Assigner;
use super::edit::{Edit, value_at};
use super::file_cache::FileCache;
use super::resolved::ResolvedScene;
use super::rules::RuleViolation;
use super::schema::{Kind, field_at};
use super::settings::Scene;
use super::study::CompareMode;
use super::tank_items::{Source, SourceShape};
use super::typed_key::is_within;
use super::view::View;
use super::wave::{WaterDrop, Wave};
use super::world::{Camera, MAX_LIGHTS, Object, Shape};
use crate::core::fold;
use crate::io::{Array, Model};
use crate::scene::key;

/// Whether A and B must agree on `key`, so that their pictures line up.
pub fn is_linked(key: &str) -> bool {
    let wave = key!(wave);
    let linked: &[&str] = &[
        &key!(shaders),
        &key!(slide),
        &key!(sliders),
        &key!(display.projector),
        &key!(camera),
        &key!(outside),
        &key!(inspect),
        &key!(compare),
        &key!(show.pixels),
        &key!(show.bvh_level),
        &key!(show.sample_points),
        &key!(render.size),
        &key!(render.steps),
        &wave.size(),
        &wave.dimensions(),
        &wave.dx(),
        &wave.camera(),
        &wave.layout(),
        &wave.section(),
        &wave.steps_per_second(),
    ];
    linked.iter().any(|outer| is_within(key, outer))
}

pub type Sections = BTreeMap<String, Arc<Value>>;

#[derive(Debug)]
pub struct Document {
    /// Each top-level key's value. An edit shares those it leaves alone, so an orbit costs the same
    /// among ten thousand objects as among two.
    sections: Sections,
    scene: Scene,
    sides: Vec<Arc<ResolvedScene>>,
    cache: FileCache,
}

impl Document {
    /// Checks a tree that an [`Assigner`] built. Files in `known` are not read again.
    pub(crate) fn new(tree: Value, known: &FileCache) -> Result<Self, RuleViolation> {
        let (scene, full) = typed(tree);
        Self::checked(
            scene,
            full.into_iter().map(|(key, value)| (key, value.into())).collect(),
            known,
        )
    }

    fn checked(
        mut scene: Scene,
        mut sections: Sections,
        known: &FileCache,
    ) -> Result<Self, RuleViolation> {
        // The default camera would see a pool edge on.
        if scene.view == View::Pool && scene.camera == Camera::default() {
            scene.camera = scene.wave.camera.clone();
            sections.insert(
                "camera".into(),
                Value::try_from(&scene.camera).expect("a camera is TOML").into(),
            );
        }
        let mut cache = FileCache::default();
        let mut sides = vec![ResolvedScene::new(scene.clone(), known, &mut cache)?];
        let mut document = Self { sections, scene, sides: Vec::new(), cache: FileCache::default() };
        let compare = &document.scene.compare;
        if compare.mode != CompareMode::Off || !compare.set.is_empty() {
            let side_b = document.side_b(known, &mut cache)?;
            sides.extend((compare.mode != CompareMode::Off).then_some(side_b));
        }
        (document.sides, document.cache) = (sides, cache);
        Ok(document)
    }

    /// The scene with some keys changed, and the sections that those lie in. A refusal names its key.
    fn patched<'a>(
        &self,
        changes: impl Iterator<Item = (&'a String, &'a Value)>,
    ) -> Result<(Scene, Table), (&'a String, String)> {
        let mut tree = Value::from(Table::new());
        for (key, value) in changes {
            let name = fold(key.split('.').next().unwrap_or_default());
            if let (Some(section), Some(touched)) = (self.sections.get(&name), tree.as_table_mut())
            {
                touched.entry(name).or_insert_with(|| Value::clone(section));
            }
            let change = Table::from_iter([(key.clone(), value.clone())]);
            Assigner::new(Path::new(""))
                .merge(&mut tree, &[], &change)
                .map_err(|invalid| (key, invalid.message))?;
        }
        let names: Vec<String> =
            tree.as_table().into_iter().flat_map(Table::keys).cloned().collect();
        let ((mut part, mut sections), mut scene) = (typed(tree), self.scene.clone());
        sections.retain(|name, _| names.iter().any(|touched| touched == name));
        names.iter().for_each(|name| scene.take_field(name, &mut part));
        Ok((scene, sections))
    }

    fn side_b(
        &self,
        known: &FileCache,
        used: &mut FileCache,
    ) -> Result<Arc<ResolvedScene>, RuleViolation> {
        let violation = |keys: &[String], message| RuleViolation {
            keys: keys
                .iter()
                .map(|key| key!(compare.set).child::<Value>(key).to_string())
                .collect(),
            message: format!("in compare.set, {message}"),
        };
        let (changes, view) = (&self.scene.compare.set, self.scene.view);
        if let Some(key) = changes.keys().find(|key| is_linked(key)) {
            return Err(violation(
                std::slice::from_ref(key),
                format!("{key} cannot differ between A and B; set it for the whole scene"),
            ));
        }
        let (changed, _) = self
            .patched(changes.iter())
            .map_err(|(key, message)| violation(std::slice::from_ref(key), message))?;
        if changed.view != view && changed.view != view.twin() {
            let (a, b) = (view.word(), changed.view.word());
            return Err(violation(
                &["view".into()],
                format!("view \"{b}\" does not draw the same things as \"{a}\"; remove the key"),
            ));
        }
        ResolvedScene::new(changed, known, used)
            .map_err(|inner| violation(&inner.keys, inner.message))
    }

    /// All that is needed to make this scene again, sharing what it can with `like`.
    pub(crate) fn sections(&self, like: Option<&Sections>) -> Sections {
        let shared = |(name, own): (&String, &Arc<Value>)| {
            let same = like.and_then(|like| like.get(name)).filter(|other| *other == own);
            (name.clone(), same.unwrap_or(own).clone())
        };
        self.sections.iter().map(shared).collect()
    }

    pub(crate) fn from_sections(sections: Sections, known: &FileCache) -> Result<Self> {
        let tree: Table =
            sections.into_iter().map(|(name, value)| (name, Value::clone(&value))).collect();
        Self::new(tree.into(), known).map_err(|violation| anyhow!(violation.message))
    }

    /// The same scene, with its models and arrays as `other` has read them.
    pub fn with_files_of(&self, other: &Self) -> Result<Self> {
        Self::from_sections(self.sections.clone(), &other.cache)
    }

    /// The same scene, which knows the files that `other` has read too, until its next edit.
    pub fn knowing_files_of(&self, other: &Self) -> Self {
        let mut cache = self.cache.clone();
        cache.add(&other.cache);
        Self {
            sections: self.sections.clone(),
            scene: self.scene.clone(),
            sides: self.sides.clone(),
            cache,
        }
    }

    pub(crate) fn cache(&self) -> &FileCache {
        &self.cache
    }

    pub(crate) fn array(&self, path: &Path) -> Option<&Arc<Array>> {
        self.cache.arrays.iter().find(|(known, _)| known == path).map(|(_, array)| array)
    }

    /// The models that were read from files.
    pub fn models(&self) -> impl Iterator<Item = &Arc<Model>> {
        self.cache.models.iter().map(|(_, model)| model)
    }

    /// What could not be read, and what is surely not meant, though the scene shows all the same.
    pub fn warnings(&self) -> Vec<String> {
        let (scene, wave) = (&self.scene, &self.scene.wave);
        let of_files = self.models().flat_map(|model| {
            model.warnings.iter().map(|warning| format!("{}: {warning}", model.path.display()))
        });
        let empty = (!scene.has_water() && scene.objects.is_empty()).then(|| match *wave == Wave::default() {
            true => "the scene has no objects; add one with [[objects]]".into(),
            false => "the scene has a [wave] table and no objects; to see the water, write view = \"wave\"".into(),
        });
        let misses = |drop: &WaterDrop| {
            (0..wave.dimensions as usize).any(|axis| {
                !(-drop.radius..f64::from(wave.size[axis]) * wave.dx + drop.radius)
                    .contains(&wave.wrapped(drop.position)[axis])
            })
        };
        let dry = wave.drops.iter().position(misses).filter(|_| scene.has_water());
        let stranded = |source: &Source| {
            let snapshot = source.shape == SourceShape::Point && !source.moves();
            snapshot && scene.has_water() && !wave.contains(wave.wrapped(source.position))
        };
        let stranded = wave.sources.iter().position(stranded);
        let outside = [
            dry.map(|index| key!(wave.drops[index]).to_string()),
            stranded.map(|index| key!(wave.sources[index]).to_string()),
        ];
        let idle = scene.has_water().then(|| self.sides[0].scene.wave.warnings());
        let lost = scene.sliders.iter().filter(|slider| self.get(&fold(&slider.key)).is_none());
        let hidden_sky = (scene.sky.file.is_some() && !scene.sky.show && !scene.has_water())
            .then(|| "sky.file is not used until sky.show = true".into());
        let dull = scene
            .objects
            .iter()
            .position(|object| object.metallic > 0.0 && object.roughness.is_none());
        let dull = dull.map(|index| {
            format!(
                "{} is not used until the object has a roughness",
                key!(objects[index].metallic)
            )
        });
        let stray = scene.objects.iter().position(|object| {
            let is_set =
                object.vertices != Object::default().vertices || object.vertex_colors.is_some();
            is_set && object.shape != Shape::Triangle
        });
        let stray = stray.map(|index| {
            format!(
                "the vertices of {} are not used until its shape is \"triangle\"",
                key!(objects[index])
            )
        });
        let unlit = Some(self.sides[0].lights_left_out).filter(|&count| count > 0);
        let unlit = unlit.map(|count| format!("the {count} dimmest of the models' lights are left out, since a scene has at most {MAX_LIGHTS}"));
        of_files
            .chain([hidden_sky, dull, stray, unlit].into_iter().flatten())
            .chain(idle.into_iter().flatten())
            .chain(lost.map(|slider| {
                format!(
                    "the slider for {} is left out, since the scene has no such value",
                    slider.key
                )
            }))
            .chain(empty)
            .chain(outside.into_iter().flatten().map(|key| {
                format!("{key} lies outside the tank; its position is a length, like dx")
            }))
            .collect()
    }

    pub fn from_scene(scene: &Scene) -> Result<Self> {
        Self::new(Value::try_from(scene)?, &FileCache::default())
            .map_err(|violation| anyhow!(violation.message))
    }

    /// Every key at its default.
    pub fn empty() -> Self {
        Self::new(Table::new().into(), &FileCache::default()).expect("the defaults are valid")
    }

    /// The scene as the user set it.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The scene as it is drawn: side A, then side B while comparing.
    pub fn sides(&self) -> &[Arc<ResolvedScene>] {
        &self.sides
    }

    /// The value of a dotted key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let mut parts = key.split('.');
        value_at(self.sections.get(parts.next()?)?, parts).or_else(|| {
            // One name may stand for a whole table.
            let outer =
                key.rsplit_once('.').filter(|_| field_at(Scene::fields(), key).is_some())?.0;
            matches!(field_at(Scene::fields(), outer)?.kind, Kind::OneOrEach(_))
                .then(|| self.get(outer))?
        })
    }

    /// A copy with these edits made, or why they cannot be.
    pub fn with(&self, edits: &[Edit]) -> Result<Self> {
        let (scene, changed) = self
            .patched(edits.iter().map(|edit| (&edit.key, &edit.value)))
            .map_err(|(_, message)| anyhow!(message))?;
        let mut sections = self.sections.clone();
        sections.extend(changed.into_iter().map(|(key, value)| (key, value.into())));
        Self::checked(scene, sections, &self.cache).map_err(|violation| anyhow!(violation.message))
    }
}

/// The scene in a tree, and the tree again with every default filled in.
fn typed(tree: Value) -> (Scene, Table) {
    let mut scene: Scene =
        tree.try_into().expect("the schema lets in only what the types can hold");
    scene.lights.iter_mut().for_each(|light| light.set_place(light.place()));
    let full = Table::try_from(&scene).expect("a scene is TOML");
    (scene, full)
}

/// The newest format of scenes, lessons and PNGs that this build reads, and the one it writes.
pub const FORMAT: i64 = 1;
