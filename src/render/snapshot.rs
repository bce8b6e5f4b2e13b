//! The renderer's present moment, into a PNG and out of one.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use toml::Value;

use super::resources::GpuResources;
use super::scene_renderer::{ImageSpec, SceneRenderer};
use super::wave::{Experiment, SavedTank};
use crate::scene::{Document, ResolvedScene, Shader, Snapshot, key};

impl SceneRenderer {
    /// A renderer for `document`, with the PNG's water if that is a moment on the way to it.
    pub fn from_snapshot(
        resources: &Rc<GpuResources>,
        snapshot: &Snapshot,
        document: Rc<Document>,
    ) -> Result<Self> {
        let damaged = "the water in this PNG is damaged";
        let saved = snapshot.water.iter().map(|water| water.clone().try_into());
        let saved: Vec<SavedTank> =
            saved.collect::<Result<_, toml::de::Error>>().context(damaged)?;
        let is_same = |(saved, wanted): (&Arc<ResolvedScene>, &Arc<ResolvedScene>)| {
            saved.scene.wave == wanted.scene.wave && saved.substeps() == wanted.substeps()
        };
        let is_same_tank = snapshot.document.sides().iter().zip(document.sides()).all(is_same);
        // Undisturbed water is better worked out again, for a changed tank, than carried over.
        let applies = |saved: &SavedTank| {
            saved.step() <= u64::from(document.scene().render.steps)
                && (saved.is_disturbed || is_same_tank)
        };
        if saved.is_empty() || !saved.iter().all(applies) {
            return Self::new(resources, document);
        }
        let mut renderer = Self::new(resources, snapshot.document.with(&[])?.into())?;
        ensure!(renderer.tanks().count() == saved.len(), damaged);
        for (side, saved) in renderer.sides.iter_mut().zip(saved) {
            side.instruments =
                side.tank.as_mut().context(damaged)?.restore(saved).context(damaged)?;
        }
        renderer.set(document)?;
        Ok(renderer)
    }

    /// What a PNG of `spec` must carry, if it is to lie in `folder`.
    pub async fn payload(&self, spec: ImageSpec, folder: &Path) -> Result<String> {
        let (scene, least) = (self.scene(), self.least_samples(spec));
        let mut shaders = scene.shaders.clone();
        for (replaces, code) in self.resources.programs.shaders().applied() {
            // It stays second to the scene's own, which is what the code card shows.
            shaders.push(Shader { replaces, code, show: false });
        }
        let steps = if scene.has_water() { self.step() } else { scene.render.steps.into() };
        let mut edits = vec![
            key!(render.size).to(spec.size),
            key!(render.samples).to(scene.render.samples.max(least)),
            key!(render.steps).to(steps.try_into()?),
            key!(shaders).to(shaders),
        ];
        if let Some(b) =
            self.sides.get(1).filter(|_| scene.compare.set.contains_key(&*key!(render.samples)))
        {
            edits.push(
                key!(render.samples).on_side_b().to(b.resolved.scene.render.samples.max(least)),
            );
        }
        // The window's water may have run for an hour, so it is kept even if nothing disturbed it.
        let keeps = spec.antialias || self.tanks().any(|tank| tank.is_disturbed);
        let mut water = Vec::new();
        for Experiment { tank, instruments } in self.experiments().filter(|_| keeps) {
            water.push(Value::try_from(tank.save(instruments, scene.inspect.show).await?)?);
        }
        self.document.with(&edits)?.to_payload(folder, water)
    }
}
