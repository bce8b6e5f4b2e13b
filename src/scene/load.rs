//! Reads a SOURCE: its chain of bases, then the file, then `--set`. Errors name the line at fault.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

use super::assign::{Assigner, Edit, fold, nearest};
use super::setup::Library;
use super::{Document, alone, presets};
use crate::formats;
use crate::model::{self, Model};

/// The newest scene format that this build reads, and the one it writes.
pub const FORMAT: i64 = 1;

const MAX_BASES: usize = 32;

/// Loads a preset, a scene file or a model, and applies `--set` options to it.
pub fn load(source: &Path, edits: &[Edit]) -> Result<Document> {
    let mut loader = Loader { tree: Table::new().into(), layers: Vec::new(), open: Vec::new() };
    loader.read(Layer::find(source, Path::new(""), &[])?)?;
    for edit in edits {
        let mut layer = Layer { name: format!("--set {}", edit.key), ..Layer::default() };
        let change = Table::from_iter([(edit.key.clone(), edit.value.clone())]);
        layer.merge(&mut loader.tree, &[], &change)?;
        loader.layers.push(layer);
    }
    let Loader { tree, layers, .. } = loader;
    let mut known = Library::default();
    known.models.extend(
        layers
            .iter()
            .filter_map(|layer| layer.model.clone())
            .map(|model| (model.path.clone(), model)),
    );
    Document::new(tree, &known).map_err(|broken| {
        let blamed = layers.iter().rev().find_map(|layer| {
            let (_, trail) = layer.written.iter().rfind(|(key, _)| broken.keys.contains(key))?;
            Some(layer.error(trail, &broken.message))
        });
        blamed.unwrap_or_else(|| anyhow!("{}: {}", source.display(), broken.message))
    })
}

/// One file, preset or `--set`.
#[derive(Default)]
struct Layer {
    name: String,
    text: String,
    path: Option<PathBuf>,
    /// A model opened by itself, whose scene is made for it.
    model: Option<Arc<Model>>,
    written: Vec<(String, Vec<String>)>,
}

impl Layer {
    /// A preset's name wins over a file of that name, so that names mean the same in any folder.
    fn find(source: &Path, folder: &Path, open: &[PathBuf]) -> Result<Self> {
        let name = source.to_string_lossy();
        if let Some(text) = presets::text(&fold(&name)) {
            return Ok(Self {
                name: format!("preset {name}"),
                text: text.into(),
                ..Self::default()
            });
        }
        let path = folder.join(source);
        if source.extension().is_none() && !path.is_file() {
            let near = nearest(&name, presets::names()).unwrap_or_default();
            bail!(
                "there is no preset or file `{name}`; did you mean `{near}`? `raywave list` shows the presets"
            );
        }
        match formats::extension(&path).as_deref() {
            Some(kind) if model::EXTENSIONS.contains(&kind) => {
                let model = Some(Model::read(&std::path::absolute(&path)?)?);
                return Ok(Self { name: path.display().to_string(), model, ..Self::default() });
            }
            Some(kind @ ("png" | "npy" | "fbx" | "blend" | "dae" | "3ds" | "usdz" | "mtl")) => {
                bail!(
                    "raywave does not open .{kind} files; give a .toml scene, a model (.{}) or a name from `raywave list`",
                    model::EXTENSIONS.join(", .")
                )
            }
            _ => {}
        }
        let text = formats::read_text(&path)?;
        if open.contains(&path.canonicalize()?) {
            bail!("{} is its own base; remove one `base` from the circle", path.display());
        }
        Ok(Self { name: path.display().to_string(), text, path: Some(path), ..Self::default() })
    }

    fn folder(&self) -> &Path {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    fn merge(&mut self, tree: &mut Value, within: &[&str], changes: &Table) -> Result<()> {
        let mut assigner = Assigner::new(self.folder());
        assigner
            .merge(tree, within, changes)
            .map_err(|refusal| self.error(&refusal.trail, &refusal.message))?;
        let written = assigner.written;
        self.written.extend(written);
        Ok(())
    }

    /// An error at the key that `trail` leads to.
    fn error(&self, trail: &[String], message: &str) -> anyhow::Error {
        let Ok(root) = DeTable::parse(&self.text) else { return self.error_at(None, message) };
        let root = DeValue::Table(root.into_inner());
        let mut offset = None;
        trail.iter().try_fold(&root, |value, key| {
            let inner =
                value.get(key.as_str()).or_else(|| value.get(key.parse::<usize>().ok()?))?;
            offset = Some(inner.span().start);
            Some(inner.get_ref())
        });
        self.error_at(offset, message)
    }

    fn error_at(&self, offset: Option<usize>, message: &str) -> anyhow::Error {
        let Some(offset) = offset else { return anyhow!("{}: {message}", self.name) };
        let line = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let text = self.text.lines().nth(line).unwrap_or_default();
        let text: String = text.chars().filter(|c| !c.is_control()).take(100).collect();
        anyhow!("{}:{}: {message}\n  line {1} | {text}", self.name, line + 1)
    }
}

struct Loader {
    tree: Value,
    layers: Vec<Layer>,
    /// The files whose bases are being read.
    open: Vec<PathBuf>,
}

impl Loader {
    fn read(&mut self, mut layer: Layer) -> Result<()> {
        let made = layer.model.as_ref().map(|model| Ok(alone::scene_for(model)));
        let mut table: Table =
            made.unwrap_or_else(|| layer.text.parse()).map_err(|error: toml::de::Error| {
                layer.error_at(
                    error.span().map(|span| span.start),
                    &format!("not valid TOML: {}", error.message()),
                )
            })?;
        let mut take = |name: &str| {
            let key = table.keys().find(|key| fold(key) == name)?.clone();
            table.remove(&key).map(|value| (key, value))
        };
        let (format, base, set) = (take("format"), take("base"), take("set"));

        match format {
            None | Some((_, Value::Integer(1..=FORMAT))) => {}
            Some((key, Value::Integer(newer))) if newer > FORMAT => {
                let message = format!(
                    "format {newer} is newer than this raywave, which reads format {FORMAT}; upgrade raywave"
                );
                return Err(layer.error(&[key], &message));
            }
            Some((key, other)) => {
                return Err(layer.error(&[key], &format!("format must be {FORMAT}, not {other}")));
            }
        }
        if let Some((key, base)) = base {
            let base = self
                .base(&layer, &base)
                .map_err(|error| layer.error(&[key], &format!("{error:#}")))?;
            self.read(base)?;
        }
        layer.merge(&mut self.tree, &[], &table)?;
        match set {
            None => {}
            Some((key, Value::Table(changes))) => layer.merge(&mut self.tree, &[&key], &changes)?,
            Some((key, _)) => {
                return Err(layer.error(&[key], "set must be a table of scene keys and values"));
            }
        }
        self.layers.push(layer);
        Ok(())
    }

    fn base(&mut self, layer: &Layer, base: &Value) -> Result<Layer> {
        let name = base.as_str().context("base must be a preset's or a file's name, in quotes")?;
        self.open.extend(layer.path.as_deref().map(Path::canonicalize).transpose()?);
        if self.open.len() > MAX_BASES {
            bail!("bases are stacked more than {MAX_BASES} deep; merge some");
        }
        Layer::find(name.as_ref(), layer.folder(), &self.open)
    }
}
