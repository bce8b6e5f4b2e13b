//! The window's renderer. It works in short turns: carry out the app's requests, run the water, draft or
//! refine the picture, and hand over a finished one. A turn is a future, so the window never waits for it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::playback::Playback;
use crate::app::RenderRequest;
use crate::core::{Size, in_background};
use crate::gpu::{Framebuffer, Waiting};
use crate::render::{GpuResources, ImageSpec, Output, SceneRenderer, is_glass};
use crate::scene::{Document, View};
use crate::ui::Overlay;
use crate::{capture, io};

/// How long a picture must stand still before it is refined.
const SETTLE: Duration = Duration::from_millis(120);
/// While it is refined, it is shown no more often than this, which leaves the time for refining.
const SHOW_EVERY: Duration = Duration::from_millis(150);

/// What a turn is to do.
pub struct Turn {
    pub requests: Vec<(View, RenderRequest)>,
    pub view: View,
    pub document: Rc<Document>,
    /// `None` while nothing can be seen.
    pub size: Option<Size>,
    /// The pixel that the magnifier follows.
    pub pointer: Option<[u32; 2]>,
    /// The time that has passed for running water.
    pub running: Option<Duration>,
    pub stop_at: Option<u64>,
    pub is_sweeping: bool,
    /// Whether the pointer is on the panel, so that a slider may soon be dragged.
    pub is_near_sliders: bool,
    /// For a draft.
    pub budget: Duration,
}

/// A picture with all that is written over it.
pub struct Presented {
    pub picture: Framebuffer,
    pub overlay: Overlay,
    /// The columns and rows that it was worked out on.
    pub resolution: Size,
    /// The time that its draft took, if it needed one.
    pub draft_time: Option<Duration>,
}

#[derive(Default)]
pub struct TurnResult {
    pub presented: Option<Presented>,
    /// The picture could not be drawn.
    pub failure: Option<anyhow::Error>,
    /// Something else could not be done.
    pub errors: Vec<anyhow::Error>,
    pub reloaded: Option<Result<()>>,
    pub saved: Vec<PathBuf>,
    /// How soon the water wants another turn.
    pub water_due: Option<Duration>,
    /// How soon the picture can be refined further.
    pub refining_due: Option<Duration>,
    /// From 0 to 1.
    pub progress: f64,
    pub is_screenshot_pending: bool,
}

struct LiveView {
    renderer: SceneRenderer,
    playback: Playback,
}

pub struct LiveRenderer {
    resources: Rc<GpuResources>,
    views: BTreeMap<View, LiveView>,
    /// One is shown while the other is drawn.
    pictures: [Option<Framebuffer>; 2],
    /// What the last picture had written over it, and where the pointer was.
    last: Option<(Overlay, Option<[u32; 2]>)>,
    last_change: Duration,
    last_shown: Duration,
    progress: f64,
    screenshot: Option<PathBuf>,
}

impl LiveRenderer {
    pub fn new(resources: Rc<GpuResources>) -> Self {
        Self {
            resources,
            views: BTreeMap::new(),
            pictures: [None, None],
            last: None,
            last_change: Duration::ZERO,
            last_shown: Duration::ZERO,
            progress: 0.0,
            screenshot: None,
        }
    }

    pub async fn take_turn(&mut self, mut turn: Turn) -> TurnResult {
        let mut result = TurnResult::default();
        for (view, request) in std::mem::take(&mut turn.requests) {
            let mut done = self.carry_out(view, request, &mut result).await;
            // An error drops all that is queued, which must then be of one view alone.
            if done.is_ok() && (view != turn.view || turn.size.is_none()) {
                done = self.resources.gpu.finish().await;
            }
            result.errors.extend(done.inspect_err(|_| self.discard(view)).err());
        }
        if let Some(size) = turn.size {
            let drawn = self.draw(&turn, ImageSpec { size, antialias: true }, &mut result).await;
            result.failure = drawn.inspect_err(|_| self.discard(turn.view)).err();
        }
        TurnResult {
            progress: self.progress,
            is_screenshot_pending: self.screenshot.is_some(),
            ..result
        }
    }

    /// After an error, what the GPU holds for a view cannot be trusted.
    fn discard(&mut self, view: View) {
        self.views.remove(&view);
        self.resources.forget_models();
        (self.last, self.screenshot) = (None, None);
    }

    async fn carry_out(
        &mut self,
        view: View,
        request: RenderRequest,
        result: &mut TurnResult,
    ) -> Result<()> {
        let start = |renderer: SceneRenderer| {
            renderer
                .prepare_for_drafts()
                .map(|()| LiveView { renderer, playback: Playback::default() })
        };
        match (request, self.views.get_mut(&view)) {
            (RenderRequest::Show { document, restart }, Some(LiveView { renderer, playback })) => {
                let steps_left = playback.goal.saturating_sub(renderer.step());
                if restart {
                    renderer.restart(document)?
                } else {
                    renderer.set(document)?
                }
                playback.goal = renderer.step() + if restart { 0 } else { steps_left };
            }
            (RenderRequest::Show { document, .. }, None) => {
                self.views.insert(view, start(SceneRenderer::new(&self.resources, document)?)?);
            }
            (RenderRequest::Restore { snapshot, document }, _) => {
                let mut live =
                    start(SceneRenderer::from_snapshot(&self.resources, &snapshot, document)?)?;
                live.playback.goal = live.renderer.scene().render.steps.into();
                self.views.insert(view, live);
            }
            (RenderRequest::CopyWaterFrom(other), _) => {
                if let Some(mut live) = self.views.remove(&view) {
                    self.views
                        .get(&other)
                        .map_or(Ok(()), |other| live.renderer.copy_tanks_from(&other.renderer))?;
                    self.views.insert(view, live);
                }
            }
            (RenderRequest::AddDrop(drop), Some(live)) => live.renderer.add_drop(&drop)?,
            (RenderRequest::HoldEnd(end, height), Some(live)) => {
                live.renderer.hold_end(end, height)
            }
            (RenderRequest::Step, Some(LiveView { renderer, playback })) => {
                playback.goal = playback.goal.max(renderer.step()) + 1
            }
            (RenderRequest::Export(table, path), Some(live)) => {
                let experiment = live.renderer.experiments().next().context("there is no water")?;
                let written = match table {
                    Some(table) => table.write(experiment, &path).await,
                    None => experiment.write_wav(&path),
                };
                match written {
                    Ok(()) => result.saved.push(path),
                    Err(error) => result.errors.push(error),
                }
            }
            (
                RenderRequest::AddDrop(_)
                | RenderRequest::HoldEnd(..)
                | RenderRequest::Step
                | RenderRequest::Export(..),
                None,
            ) => {}
            (RenderRequest::Screenshot(path), _) => self.screenshot = Some(path),
            (RenderRequest::ReloadShaders, _) => {
                let reloaded = self.resources.programs.reload(&self.resources.gpu).await;
                for live in self.views.values_mut().filter(|_| matches!(reloaded, Ok(true))) {
                    live.renderer.take_new_shaders()?;
                    self.last = None;
                }
                result.reloaded = Some(reloaded.map(drop));
            }
        }
        Ok(())
    }

    async fn draw(&mut self, turn: &Turn, spec: ImageSpec, result: &mut TurnResult) -> Result<()> {
        let gpu = self.resources.gpu.clone();
        if !self.views.contains_key(&turn.view) {
            let show = RenderRequest::Show { document: turn.document.clone(), restart: true };
            self.carry_out(turn.view, show, result).await?;
        }
        let LiveView { renderer, playback } =
            self.views.get_mut(&turn.view).expect("it was just made");
        prepare_assets(renderer.document(), &gpu.waiting).await?;
        if turn.is_near_sliders && renderer.prepare_for_sliders().await? {
            // The inspector then runs the new program too.
            self.last = None;
        }
        result.water_due = playback.advance(renderer, turn.running, turn.stop_at).await?;

        let draft_time = renderer.draft(spec, turn.budget).await?;
        let is_same = self.last.as_ref().is_some_and(|(overlay, _)| {
            Rc::ptr_eq(&overlay.document, renderer.document()) && overlay.size == spec.size
        });
        let (now, was_finished) = (gpu.waiting.now(), self.progress >= 1.0);
        if draft_time.is_some() {
            self.last_change = now;
        }
        let unsettled = SETTLE.saturating_sub(now - self.last_change);
        if draft_time.is_some() || !is_same {
            self.progress = 0.0;
        } else if unsettled.is_zero() && !was_finished {
            self.progress = renderer.accumulate(spec, Duration::ZERO).await?;
        }
        result.refining_due = (self.progress < 1.0).then_some(unsettled);

        let is_refined = !was_finished
            && unsettled.is_zero()
            && (self.progress >= 1.0 || now - self.last_shown > SHOW_EVERY);
        let has_moved = self.last.as_ref().is_some_and(|(_, pointer)| *pointer != turn.pointer);
        if draft_time.is_some() || !is_same || is_refined || has_moved {
            self.pictures.swap(0, 1);
            let size = renderer.display_size(spec.size);
            let kept = self.pictures[0].take().filter(|kept| kept.size == size);
            let picture =
                kept.map_or_else(|| gpu.framebuffer(size, &[gpu.picture_format()]), Ok)?;
            self.pictures[0] = Some(picture.clone());
            renderer.display(&picture, Output::Encoded).await?;
            gpu.finish().await?;
            let last = self.last.take().filter(|(overlay, _)| overlay.size == spec.size);
            let mut overlay = last.map_or_else(
                || Overlay::new(renderer.document().clone(), spec.size),
                |(overlay, _)| overlay,
            );
            result.errors.extend(overlay.annotate(renderer, &picture, turn.pointer).await.err());
            gpu.finish().await?;
            (self.last, self.last_shown) =
                (Some((overlay.clone(), turn.pointer)), gpu.waiting.now());
            result.presented =
                Some(Presented { picture, overlay, resolution: renderer.resolution(), draft_time });
        }

        // What moves by itself never settles, so its screenshot is finished on the spot.
        let is_ready = self.progress >= 1.0 || turn.is_sweeping || turn.running.is_some();
        if let Some(path) = self.screenshot.take_if(|_| is_ready) {
            match gpu.waiting.stall(Some(SAVING), save_screenshot(renderer, spec, path)).await {
                Ok(path) => result.saved.push(path),
                Err(error) => result.errors.push(error),
            }
        }
        Ok(())
    }
}

pub const SAVING: &str = "Saving the screenshot";

async fn save_screenshot(
    renderer: &mut SceneRenderer,
    spec: ImageSpec,
    path: PathBuf,
) -> Result<PathBuf> {
    let picture = capture::picture(renderer, spec, &mut |_, _| ()).await?;
    let payload = renderer.payload(spec, io::folder_of(&path)).await?;
    in_background(move || picture.write_with(&path, &payload).map(|()| path)).await?
}

/// Building a big model's BVH takes seconds, and prefiltering a sky a good part of one.
async fn prepare_assets(document: &Document, waiting: &Waiting) -> Result<()> {
    for sky in document
        .sides()
        .iter()
        .filter_map(|side| side.sky.clone())
        .filter(|sky| !sky.is_prefiltered())
    {
        waiting
            .stall(Some("Prefiltering the sky"), in_background(move || _ = sky.levels()))
            .await?;
    }
    let has_boxes = document.scene().show.bvh_level.is_some();
    let traced = document.sides().iter().filter(|side| has_boxes || side.scene.view.is_traced());
    for instance in traced.flat_map(|side| side.instances()) {
        let as_glass = is_glass(&instance).then_some(instance.object.glass > 0.0);
        if let Some(model) =
            instance.model.filter(|model| !model.is_ready_to_trace(as_glass)).cloned()
        {
            let sign = (model.triangles.len() > 50_000).then_some("Building the BVH");
            waiting.stall(sign, in_background(move || model.prepare_to_trace(as_glass))).await?;
        }
    }
    Ok(())
}
