//! The copies on disk. Each window has a folder of its own, which it holds locked while it is open.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::app::open_scene::OpenScene;
use crate::core::{HostPath, host};
use crate::io::{
    Inputs, {self},
};
use crate::scene::{
    Document, Edit, FORMAT, View, presets, {self},
};

const INDEX: &str = "index.json";
const WINDOWS_KEPT: usize = 200;

#[derive(Default, Serialize, Deserialize)]
pub struct Index {
    pub format: i64,
    /// The one that shows comes first.
    pub views: Vec<Entry>,
    /// Edited scenes that another has replaced, the oldest first.
    #[serde(default)]
    pub earlier: Vec<Entry>,
    /// Where the one that shows is a slide of a lesson.
    pub slide: Option<usize>,
    pub shaders: Option<PathBuf>,
    pub projector: bool,
}

/// One scene. The first release wrote only the first four fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub view: View,
    pub source: String,
    /// Each `--set`, as it is typed.
    sets: Vec<String>,
    pub edited: bool,
    /// What its files' names start with. It holds a hash, so two copies of one scene share it.
    stem: Option<String>,
    /// For a slide, as in "3 of 12".
    #[serde(default)]
    place: String,
    #[serde(default)]
    inputs: Vec<String>,
}

impl Entry {
    pub fn stem(&self) -> &str {
        self.stem.as_deref().unwrap_or(self.view.word())
    }

    /// The scene as edited, and as it was opened.
    pub fn files(&self, folder: &Path) -> [PathBuf; 2] {
        ["", "-opened"].map(|suffix| folder.join(format!("{}{suffix}.toml", self.stem())))
    }

    pub fn write(open_scene: &OpenScene, folder: &Path) -> Result<Self> {
        let is_preset = presets::is_built_in(&open_scene.source);
        let source = if is_preset {
            open_scene.source.clone()
        } else {
            host().absolute(&open_scene.source)?
        };
        let (scene, hash) = (
            open_scene.document.scene(),
            io::sha256(open_scene.document.to_toml(folder)?.as_bytes()),
        );
        let entry = Self {
            view: scene.view,
            source: source.to_string_lossy().into(),
            sets: open_scene.sets.iter().map(|set| format!("{}={}", set.key, set.value)).collect(),
            edited: open_scene.is_edited(),
            stem: Some(format!("{}-{hash:.12}", scene.view.word())),
            place: scene.slide.place.clone(),
            inputs: open_scene.inputs.paths().map(|path| path.to_string_lossy().into()).collect(),
        };
        let [document, opened] = entry.files(folder);
        if entry.edited && !opened.is_present() {
            open_scene.opened.save(&opened)?;
        }
        if !document.is_present() {
            open_scene.document.save(&document)?;
        }
        Ok(entry)
    }

    /// The scene as edited and, if that differs, as it was opened.
    pub fn read(&self, folder: &Path) -> Result<(Document, Option<Document>)> {
        let [document, opened] = self.files(folder);
        Ok((
            scene::load(&document, &[])?,
            self.edited.then(|| scene::load(&opened, &[])).transpose()?,
        ))
    }

    pub fn open_scene(&self, (document, opened): (Document, Option<Document>)) -> OpenScene {
        let sets: Vec<Edit> = self.sets.iter().filter_map(|set| set.parse().ok()).collect();
        let paths =
            self.inputs.iter().chain([&self.source]).map(Path::new).filter(|path| path.has_root());
        let open_scene = OpenScene::new(self.source.as_ref(), sets, document, Inputs::at(paths));
        OpenScene { opened: opened.map_or(open_scene.opened.clone(), Into::into), ..open_scene }
    }
}

impl Index {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(INDEX);
        let index: Self = serde_json::from_str(&io::read_text(&path)?).with_context(|| {
            format!("{} is damaged; open the .toml files beside it instead", path.display())
        })?;
        ensure!(
            index.format <= FORMAT,
            "{} was written by a newer raywave; upgrade this one",
            path.display()
        );
        Ok(index)
    }

    /// Also removes the scenes that it no longer lists, and the folders of the oldest windows.
    pub fn write(&self, folder: &Path) -> Result<()> {
        io::write_bytes(&folder.join(INDEX), &serde_json::to_vec_pretty(self)?)?;
        let listed: Vec<_> =
            self.views.iter().chain(&self.earlier).flat_map(|entry| entry.files(folder)).collect();
        let is_stale = |path: &PathBuf| {
            io::extension(path).as_deref() == Some("toml") && !listed.contains(path)
        };
        io::entries(folder)
            .into_iter()
            .filter(is_stale)
            .for_each(|path| drop(host().remove(&path)));
        let old = windows(io::folder_of(folder))
            .into_iter()
            .skip(WINDOWS_KEPT)
            .filter(|old| host().lock(old).is_some());
        // Another window may be clearing the same folders.
        old.for_each(|old| drop(host().remove(&old)));
        Ok(())
    }
}

fn written(path: &Path) -> Option<SystemTime> {
    host().metadata(path).ok()?.modified
}

/// The folders that windows have left, the last written first.
pub fn windows(home: &Path) -> Vec<PathBuf> {
    let dated = |folder: PathBuf| Some((written(&folder.join(INDEX))?, folder));
    let mut folders: Vec<_> = io::entries(home).into_iter().filter_map(dated).collect();
    folders.sort();
    folders.into_iter().rev().map(|(_, folder)| folder).collect()
}

/// An edited scene that can be brought back.
#[derive(Clone, Debug, PartialEq)]
pub struct Unsaved {
    pub folder: PathBuf,
    pub entry: Entry,
    pub age: Duration,
}

impl Unsaved {
    /// Those of every window, the newest first, but for the ones with the stems in `shown`.
    pub fn all(home: &Path, shown: &[&str]) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for folder in windows(home) {
            let Index { views, earlier, .. } = Index::read(&folder).unwrap_or_default();
            all.extend(views.into_iter().chain(earlier).filter(|entry| entry.edited).filter_map(
                |entry| {
                    let age = host()
                        .date()
                        .duration_since(written(&entry.files(&folder)[0])?)
                        .unwrap_or_default();
                    Some(Self { folder: folder.clone(), entry, age })
                },
            ));
        }
        all.sort_by_key(|unsaved| unsaved.age);
        let mut seen: std::collections::HashSet<String> =
            shown.iter().map(|&stem| stem.into()).collect();
        all.retain(|Self { entry, .. }| entry.stem.clone().is_none_or(|stem| seen.insert(stem)));
        Ok(all)
    }

    pub fn name(&self) -> String {
        let name = Path::new(&self.entry.source).file_name().unwrap_or_default().to_string_lossy();
        if self.entry.place.is_empty() {
            name.into()
        } else {
            format!("{name}, step {}", self.entry.place)
        }
    }
}
