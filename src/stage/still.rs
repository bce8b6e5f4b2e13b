//! The stage's present moment, into a PNG and out of one.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use toml::Value;

use super::{Frame, Stage};
use crate::scene::{Document, Edit, Setup, Shader, Still};
use crate::views::{Kept, Studio};

impl Stage {
    /// A stage for `document`, with the PNG's water if that is a moment on the way to it.
    pub fn from_still(studio: &Rc<Studio>, still: &Still, document: Rc<Document>) -> Result<Self> {
        let damaged = "the water in this PNG is damaged";
        let kept = still.water.iter().map(|water| water.clone().try_into());
        let kept: Vec<Kept> = kept.collect::<Result<_, toml::de::Error>>().context(damaged)?;
        let is_same = |(saved, wanted): (&Arc<Setup>, &Arc<Setup>)| {
            saved.scene.wave == wanted.scene.wave && saved.substeps() == wanted.substeps()
        };
        let is_same_tank = still.document.setups().iter().zip(document.setups()).all(is_same);
        // Undisturbed water is better worked out again, for a changed tank, than carried over.
        let applies = |kept: &Kept| {
            kept.step() <= document.scene().render.steps.into()
                && (kept.is_disturbed || is_same_tank)
        };
        if kept.is_empty() || !kept.iter().all(applies) {
            return Self::new(studio, document);
        }
        let mut stage = Self::new(studio, still.document.with(&[])?.into())?;
        ensure!(stage.tanks().count() == kept.len(), damaged);
        for (side, kept) in stage.sides.iter_mut().zip(kept) {
            side.meters = side.tank.as_mut().context(damaged)?.restore(kept).context(damaged)?;
        }
        stage.set(document)?;
        Ok(stage)
    }

    /// What a PNG of `frame` must carry, if it is to lie in `folder`.
    pub fn cargo(&self, frame: Frame, folder: &Path) -> Result<String> {
        let (scene, least) = (self.scene(), self.least_samples(frame));
        let mut shaders = scene.shaders.clone();
        for (replaces, code) in self.studio.programs.replaced() {
            // It stays second to the scene's own, which is what the code card shows.
            shaders.push(Shader { replaces, code, show: false });
        }
        let steps = if scene.has_water() { self.step() } else { scene.render.steps.into() };
        let mut edits = vec![
            Edit::new("render.size", frame.size.to_vec()),
            Edit::new("render.samples", scene.render.samples.max(least)),
            Edit::new("render.steps", steps as i64),
            Edit::new("shaders", Value::try_from(shaders)?),
        ];
        if let Some(b) =
            self.sides.get(1).filter(|_| scene.compare.set.contains_key("render.samples"))
        {
            edits.push(Edit::new(
                "compare.set.render.samples",
                b.setup.scene.render.samples.max(least),
            ));
        }
        // The window's water may have run for an hour, so it is kept even if nothing disturbed it.
        let keeps = frame.antialias || self.tanks().any(|tank| tank.is_disturbed);
        let water = self
            .benches()
            .filter(|_| keeps)
            .map(|bench| Ok(Value::try_from(bench.tank.keep(bench.meters, scene.inspect.show)?)?));
        self.document.with(&edits)?.to_cargo(folder, water.collect::<Result<_>>()?)
    }
}
