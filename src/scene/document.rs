//! A checked scene. It never changes: an edit patches a copy, checks it, and returns the copy.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use toml::{Table, Value};

use super::assign::{Assigner, Edit, fold};
use super::rules::{self, Broken};
use super::schema::{Kind, field_at};
use super::{Camera, Channel, CompareMode, FORMAT, Scene, Sky, View, WaveArrays};
use crate::formats::{self, Array};

/// What A and B always share, so that their pictures line up.
const LINKED: [&str; 9] = [
    "camera",
    "outside",
    "inspect",
    "compare",
    "show.pixels",
    "render.size",
    "render.steps",
    "wave.size",
    "wave.steps_per_second",
];

/// Whether A and B must agree on `key`.
pub fn is_linked(key: &str) -> bool {
    LINKED.iter().any(|linked| format!("{key}.").starts_with(&format!("{linked}.")))
}

#[derive(Debug)]
pub struct Document {
    tree: Value,
    scene: Scene,
    setups: Vec<Rc<Setup>>,
}

/// A scene as the views draw it: with its mistakes made, hidden terms zeroed and arrays read.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub scene: Scene,
    pub arrays: WaveArrays,
}

impl Document {
    /// Checks a tree that an [`Assigner`] built. Arrays that `earlier` has read are not read again.
    pub(super) fn new(tree: Value, earlier: Option<&Self>) -> Result<Self, Broken> {
        let mut scene = typed(tree);
        scene.lights.iter_mut().for_each(|light| light.set_place(light.place()));
        let tree = Value::try_from(&scene).expect("a scene is TOML");
        let known = earlier.map_or(&[][..], |earlier| &earlier.setups);
        let mut setups = vec![Setup::new(scene.clone(), known)?];
        if scene.compare.mode != CompareMode::Off || !scene.compare.set.is_empty() {
            let side_b = side_b(&tree, &scene, &[known, &setups].concat())?;
            setups.extend((scene.compare.mode != CompareMode::Off).then_some(side_b));
        }
        Ok(Self { tree, scene, setups })
    }

    /// Every key at its default.
    pub fn empty() -> Self {
        Self::new(Table::new().into(), None).expect("the defaults are valid")
    }

    /// The scene as the user set it.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The scene as it is drawn: side A, then side B while comparing.
    pub fn setups(&self) -> &[Rc<Setup>] {
        &self.setups
    }

    /// The value of a dotted key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let is_named = |entry: &Value, name| {
            entry.get("name").and_then(Value::as_str).is_some_and(|own| fold(own) == name)
        };
        key.split('.').try_fold(&self.tree, |value, part| match (value, part.parse::<usize>()) {
            (_, Ok(index)) => value.get(index),
            (Value::Array(entries), _) => entries.iter().find(|entry| is_named(entry, part)),
            _ => value.get(part),
        })
    }

    /// A copy with these edits made, or why they cannot be.
    pub fn with(&self, edits: &[Edit]) -> Result<Self> {
        let mut tree = self.tree.clone();
        for edit in edits {
            apply(&mut tree, &edit.key, &edit.value).map_err(|message| anyhow!(message))?;
        }
        Self::new(tree, Some(self)).map_err(|broken| anyhow!(broken.message))
    }

    /// Writes every key, with no `base`, so that retuning a preset or a default cannot change it.
    pub fn save(&self, path: &Path) -> Result<()> {
        let text = self.to_toml(formats::folder_of(path))?;
        formats::write_atomically(path, |file| Ok(file.write_all(text.as_bytes())?))
    }

    /// The text of a scene file that will lie in `folder`.
    pub fn to_toml(&self, folder: &Path) -> Result<String> {
        let folder = folder
            .canonicalize()
            .with_context(|| format!("cannot open the folder {}", folder.display()))?;
        let relative = |path: &Path| {
            let path = path.canonicalize().unwrap_or_else(|_| path.into());
            pathdiff::diff_paths(&path, &folder).unwrap_or(path)
        };
        let mut scene = self.scene.clone();
        for path in [&mut scene.wave.initial, &mut scene.wave.speed_map].into_iter().flatten() {
            *path = relative(path);
        }
        for (key, value) in scene.compare.set.iter_mut() {
            let is_file = field_at(Scene::fields(), key)
                .is_some_and(|field| matches!(field.kind, Kind::File));
            if let Some(path) = value.as_str().filter(|path| is_file && !path.is_empty()) {
                *value = relative(path.as_ref()).to_string_lossy().as_ref().into();
            }
        }
        Ok(format!("format = {FORMAT}\n{}", toml::to_string(&scene)?))
    }
}

fn typed(tree: Value) -> Scene {
    tree.try_into().expect("the schema lets in only what the types can hold")
}

fn apply(tree: &mut Value, key: &str, value: &Value) -> Result<(), String> {
    let change = Table::from_iter([(key.to_owned(), value.clone())]);
    Assigner::new(Path::new("")).merge(tree, &[], &change).map_err(|refusal| refusal.message)
}

fn side_b(tree: &Value, scene: &Scene, known: &[Rc<Setup>]) -> Result<Rc<Setup>, Broken> {
    let broken = |key: &str, message| {
        Broken::new(&[&format!("compare.set.{key}")], format!("in compare.set, {message}"))
    };
    let mut tree = tree.clone();
    for (key, value) in &scene.compare.set {
        if is_linked(key) {
            return Err(broken(
                key,
                format!("{key} cannot differ between A and B; set it for the whole scene"),
            ));
        }
        apply(&mut tree, key, value).map_err(|message| broken(key, message))?;
    }
    let changed = typed(tree);
    if changed.view != scene.view && Some(changed.view) != scene.view.twin() {
        let (a, b) = (scene.view.word(), changed.view.word());
        return Err(broken(
            "view",
            format!("view \"{b}\" does not draw the same things as \"{a}\"; remove the key"),
        ));
    }
    Setup::new(changed, known).map_err(|inner| Broken {
        keys: inner.keys.iter().map(|key| format!("compare.set.{key}")).collect(),
        message: format!("in compare.set, {}", inner.message),
    })
}

impl Setup {
    fn new(mut scene: Scene, known: &[Rc<Setup>]) -> Result<Rc<Self>, Broken> {
        let read = |key: &str, path: &Option<PathBuf>| -> Result<Option<Rc<Array>>, Broken> {
            let Some(path) = path else { return Ok(None) };
            let mut read_before =
                known.iter().map(Rc::as_ref).flat_map(|Setup { scene, arrays }| {
                    [
                        (&scene.wave.initial, &arrays.initial),
                        (&scene.wave.speed_map, &arrays.speed_map),
                    ]
                });
            match read_before.find(|(known, _)| known.as_ref() == Some(path)) {
                Some((_, array)) => Ok(array.clone()),
                None => Array::read(path)
                    .map(|array| Some(Rc::new(array)))
                    .map_err(|error| Broken::new(&[key], format!("{key}: {error:#}"))),
            }
        };
        let arrays = WaveArrays {
            initial: read("wave.initial", &scene.wave.initial)?,
            speed_map: read("wave.speed_map", &scene.wave.speed_map)?,
        };
        rules::check(&scene, &arrays)?;
        scene.make_wrong_settings();
        hide_terms(&mut scene);
        // These change no pixel of a film, so moving the inspector or the wipe redraws nothing.
        (scene.inspect, scene.compare, scene.outside, scene.description) = Default::default();
        Ok(Rc::new(Self { scene, arrays }))
    }

    /// The same world through another camera, at full resolution.
    pub fn seen_from(&self, camera: Camera) -> Self {
        let mut setup = self.clone();
        (setup.scene.camera, setup.scene.show.pixels) = (camera, None);
        setup
    }

    /// How many parts a wave step is split into.
    pub fn substeps(&self) -> u32 {
        if self.scene.mistakes.no_substeps { 1 } else { self.scene.wave.substeps(&self.arrays) }
    }
}

/// The picture is linear in each term, so zeroing its strength takes exactly that term out.
fn hide_terms(scene: &mut Scene) {
    if scene.view == View::Wave {
        (scene.show.channel, scene.show.pixels) = (Channel::Color, None);
        return;
    }
    let (show, traced) = (&scene.show, scene.view == View::Trace);
    for object in &mut scene.objects {
        object.emission = object.emission.map(|x| x * f64::from(show.emission));
        object.ambient *= f64::from(show.ambient);
        object.diffuse *= f64::from(show.diffuse);
        object.specular *= f64::from(show.specular);
        object.mirror *= f64::from(show.mirror && traced);
        object.glass *= f64::from(show.glass && traced);
    }
    if !show.background {
        (scene.background, scene.sky) = ([0.0; 3], Sky::default());
    }
}
