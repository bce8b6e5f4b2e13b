//! A scene that is built up from its chain of bases, its file and `--set`. Errors name the line at fault.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml::{Table, Value};

use super::document::{Document, FORMAT};
use super::edit::Edit;
use super::file_cache::FileCache;
use super::layer::{Layer, Written, take};
use crate::core::{HostPath, fold, tex};
use crate::scene::key;

const MAX_BASES: usize = 32;

/// A number under `steps` is a misplaced `render.steps`.
pub fn is_lesson(table: &Table) -> bool {
    table.iter().any(|(key, value)| fold(key) == "steps" && !value.is_integer())
}

/// A scene's tree as far as it has been read, and who wrote each key of it.
#[derive(Clone)]
pub struct Layered {
    source: PathBuf,
    pub tree: Value,
    authors: Vec<(Rc<Layer>, Rc<Written>)>,
}

impl Layered {
    pub fn new(source: &Path) -> Self {
        Self { source: source.into(), tree: Table::new().into(), authors: Vec::new() }
    }

    pub fn merge(&mut self, layer: &Rc<Layer>, within: &[&str], changes: &Value) -> Result<()> {
        let name = within.last().unwrap_or(&"it");
        let changes = changes.as_table().ok_or_else(|| {
            layer.error(within, &format!("{name} must be a table of scene keys and values"))
        })?;
        let written = layer.merge(&mut self.tree, within, changes)?;
        self.authors.push((layer.clone(), written.into()));
        Ok(())
    }

    pub fn with(mut self, edits: &[Edit]) -> Result<Self> {
        for edit in edits {
            let change = Table::from_iter([(edit.key.clone(), edit.value.clone())]);
            self.merge(&Layer::option(&edit.key).into(), &[], &change.into())?;
        }
        Ok(self)
    }

    /// The message, with the line that last set one of `keys`.
    fn blame(&self, keys: &[String], message: &str) -> anyhow::Error {
        let blamed = self.authors.iter().rev().find_map(|(layer, written)| {
            let (_, trail) = written.iter().rfind(|(key, _)| keys.contains(key))?;
            Some(layer.error(trail, message))
        });
        blamed.unwrap_or_else(|| anyhow!("{}: {message}", self.source.display()))
    }

    /// In the window a law may lose its wall and get it back by undo, so this is no rule of every scene.
    pub fn law_faults(&self, document: &Document) -> Vec<String> {
        document
            .scene()
            .law_faults()
            .into_iter()
            .map(|(key, fault)| self.blame(&[key], &fault).to_string())
            .collect()
    }

    /// The formulas in its words that cannot be typeset.
    pub fn formula_faults(&self) -> Vec<String> {
        let faults = |key: &str| {
            let text = key
                .split('.')
                .try_fold(&self.tree, |table, name| table.get(name))
                .and_then(Value::as_str);
            Vec::from_iter(
                tex::faults(text.unwrap_or_default())
                    .iter()
                    .map(|fault| self.blame(&[key.into()], fault).to_string()),
            )
        };
        [key!(title), key!(description), key!(slide.title)]
            .iter()
            .flat_map(|key| faults(key))
            .collect()
    }

    pub fn finish(&self, known: &FileCache) -> Result<Document> {
        let document = Document::new(self.tree.clone(), known)
            .map_err(|violation| self.blame(&violation.keys, &violation.message))?;
        self.check_pngs(&document)?;
        Ok(document)
    }

    /// A PNG vouches for the models and images that it names, until a later layer names one anew.
    fn check_pngs(&self, document: &Document) -> Result<()> {
        let scene = document.scene();
        let keys_for = |path: &Path| {
            let own =
                scene.files().filter(|(_, file)| *file == path).map(|(key, _)| key.to_string());
            let of_b = scene
                .compare
                .set
                .iter()
                .filter(|(_, value)| value.as_str().map(Path::new) == Some(path));
            Vec::from_iter(
                own.chain(of_b.map(|(key, _)| key!(compare.set).child::<Value>(key).to_string())),
            )
        };
        let has_png = self.authors.iter().any(|(layer, _)| layer.payload.is_some());
        let png_for = |path: &Path| {
            let keys = has_png.then(|| HashSet::<String>::from_iter(keys_for(path)))?;
            let (layer, _) = self
                .authors
                .iter()
                .rfind(|(_, written)| written.iter().any(|(key, _)| keys.contains(key)))?;
            layer.payload.as_ref().zip(layer.path.as_deref())
        };
        for model in document.models() {
            png_for(&model.path)
                .map(|(payload, png)| payload.check_model(png, model))
                .transpose()?;
        }
        for (path, hash) in document.cache().image_hashes() {
            let key = || keys_for(path).into_iter().next().unwrap_or_default();
            png_for(path)
                .map(|(payload, png)| payload.check_image(png, path, hash, &key()))
                .transpose()?;
        }
        Ok(())
    }

    /// `open` holds the files whose bases are being read.
    pub fn read(
        &mut self,
        layer: &Rc<Layer>,
        mut table: Table,
        cache: &mut FileCache,
        open: &mut Vec<PathBuf>,
    ) -> Result<()> {
        let [format, base, set] = ["format", "base", "set"].map(|key| take(&mut table, key));
        let refuse = |message: String| Err(layer.error(&["format"], &message));
        match format {
            None | Some(Value::Integer(1..=FORMAT)) => {}
            Some(Value::Integer(newer)) if newer > FORMAT => {
                return refuse(format!(
                    "format {newer} is newer than this raywave, which reads format {FORMAT}; upgrade raywave"
                ));
            }
            Some(other) => return refuse(format!("format must be {FORMAT}, not {other}")),
        }
        cache.models.extend(layer.model.iter().map(|model| (model.path.clone(), model.clone())));
        if let Some((payload, png)) = layer.payload.as_ref().zip(layer.path.as_deref()) {
            ensure!(base.is_none(), "the scene in {} is damaged: it has a base", png.display());
            payload.add_arrays_to(png, cache)?;
        }
        if let Some(base) = base {
            self.read_base(layer, &["base"], &base, cache, open)?;
        }
        self.merge(layer, &[], &table.into())?;
        set.map_or(Ok(()), |changes| self.merge(layer, &["set"], &changes))
    }

    /// Reads the `base` that stands at `trail` in `layer`.
    pub fn read_base(
        &mut self,
        layer: &Layer,
        trail: &[&str],
        base: &Value,
        cache: &mut FileCache,
        open: &mut Vec<PathBuf>,
    ) -> Result<()> {
        let mut find = || {
            let name =
                base.as_str().context("base must be a preset's or a file's name, in quotes")?;
            // A lesson that is being written may have no file yet.
            open.extend(layer.path.as_deref().and_then(|path| path.canonical().ok()));
            if open.len() > MAX_BASES {
                bail!("bases are stacked more than {MAX_BASES} deep; merge some");
            }
            let base = Layer::find(name.as_ref(), layer.folder())?;
            if let Some(path) = &base.path {
                let is_open = open.contains(&path.canonical()?);
                ensure!(
                    !is_open,
                    "{} is its own base; remove one `base` from the circle",
                    path.display()
                );
            }
            Ok(Rc::new(base))
        };
        let base =
            find().map_err(|error: anyhow::Error| layer.error(trail, &format!("{error:#}")))?;
        let table = base.parse()?;
        if is_lesson(&table) {
            return Err(layer
                .error(trail, &format!("{} is a lesson, and a base must be a scene", base.name)));
        }
        self.read(&base, table, cache, open)?;
        // These speak of the base itself.
        let own: [&str; 4] = [&key!(title), &key!(topic), &key!(sliders), &key!(homework)];
        self.tree
            .as_table_mut()
            .into_iter()
            .for_each(|tree| tree.retain(|key, _| !own.contains(&key)));
        Ok(())
    }
}
