//! Joins the app, the interface and the renderer, and decides what to do next: go on with the renderer's
//! turn, start another, draw a frame, or sleep. No winit here.

use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake};
use std::time::Duration;

use anyhow::Result;

use super::live_renderer::{LiveRenderer, Presented, SAVING, Turn, TurnResult};
use crate::app::{AppState, Command, ONE_GESTURE, RenderRequest, Request};
use crate::core::{FrameBudget, FrameTimes, Size, host};
use crate::gpu::{Framebuffer, ProgramCache, Rect};
use crate::render::{Explanation, GpuResources};
use crate::scene::View;
use crate::ui::{Interface, Overlay, Status};

/// A frame waits this long for the picture that is being drawn, and is then shown with the last one.
const PATIENCE: Duration = Duration::from_millis(45);

/// How often a turn is polled while it waits for something that sends no signal.
const POLL_EVERY: Duration = Duration::from_millis(2);

/// What the platform is to do now.
pub enum Next {
    DrawFrame,
    /// Call `step` again at this time, or after any event.
    WakeAt(Duration),
    Sleep,
}

type TurnFuture = Pin<Box<dyn Future<Output = (Box<LiveRenderer>, TurnResult)>>>;

#[derive(Default)]
struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// The times at which each kind of work is next wanted.
#[derive(Default)]
struct Due {
    frame: Option<Duration>,
    /// A turn that may change the picture, and one that can only refine it.
    change: Option<Duration>,
    refinement: Option<Duration>,
    /// Whether the frame goes before any work on the picture.
    is_urgent: bool,
}

fn no_later_than(due: &mut Option<Duration>, time: Duration) {
    *due = Some(due.map_or(time, |due| due.min(time)));
}

pub struct MainLoop {
    pub app: AppState,
    pub interface: Interface,
    pub budget: FrameBudget,
    /// The size of the window, unless it cannot be seen.
    size: Option<Size>,
    resources: Rc<GpuResources>,
    /// The renderer is in one or the other.
    renderer: Option<Box<LiveRenderer>>,
    turn: Option<TurnFuture>,
    requests: Vec<(View, RenderRequest)>,
    shown: Shown,
    due: Due,
    /// When the last frame began, and the last turn that could change the picture.
    last_frame: Duration,
    last_change: Duration,
    /// The renderer's clock at the last turn, if the water or a sweep was running then.
    ran_until: Option<Duration>,
    pointer: Option<[u32; 2]>,
}

/// What the renderer last handed over.
struct Shown {
    picture: Option<Framebuffer>,
    overlay: Overlay,
    resolution: Size,
    /// Until that draft has been on screen.
    draft_time: Option<Duration>,
    progress: f64,
    is_screenshot_pending: bool,
}

impl MainLoop {
    pub fn new(app: AppState, resources: Rc<GpuResources>, budget: FrameBudget) -> Self {
        let overlay = Overlay::new(app.current().shown.clone(), [1, 1]);
        Self {
            shown: Shown {
                picture: None,
                overlay,
                resolution: [0; 2],
                draft_time: None,
                progress: 0.0,
                is_screenshot_pending: false,
            },
            due: Due { frame: Some(app.now), change: Some(app.now), ..Due::default() },
            app,
            interface: Interface::default(),
            budget,
            size: None,
            renderer: Some(LiveRenderer::new(resources.clone()).into()),
            resources,
            turn: None,
            requests: Vec::new(),
            last_frame: Duration::ZERO,
            last_change: Duration::ZERO,
            ran_until: None,
            pointer: None,
        }
    }

    pub fn execute(&mut self, command: Command) {
        self.app.set_time(host().now());
        // A drag is answered by its picture. Anything else is answered first, whatever its picture takes.
        self.due.is_urgent |= !matches!(
            command,
            Command::Edit(_) | Command::AddDrop(_) | Command::HoldEnd(..) | Command::FilesChanged
        );
        self.app.execute(command);
        self.note_change();
    }

    /// For when the app has been changed, by a command or otherwise.
    pub fn note_change(&mut self) {
        if self.shown.picture.is_none() {
            self.shown.overlay = Overlay::new(self.app.current().shown.clone(), [1, 1]);
        }
        self.due.change = Some(host().now());
        self.repaint_at(host().now());
    }

    /// The app's requests that are not for the renderer.
    pub fn take_requests(&mut self) -> Vec<Request> {
        let mut others = Vec::new();
        for request in self.app.take_requests() {
            let Request::Render(view, mut request) = request else {
                others.push(request);
                continue;
            };
            // Of a run of scenes, as in a drag, only the last need be drawn.
            if let (
                Some((earlier_view, RenderRequest::Show { restart: earlier, .. })),
                RenderRequest::Show { restart, .. },
            ) = (self.requests.last(), &mut request)
                && *earlier_view == view
            {
                *restart |= earlier;
                self.requests.pop();
            }
            self.requests.push((view, request));
        }
        others
    }

    pub fn overlay(&self) -> &Overlay {
        &self.shown.overlay
    }

    pub fn programs(&self) -> ProgramCache {
        self.resources.programs.clone()
    }

    /// Whether the next `step` could start on a new picture.
    pub fn wants_input(&self) -> bool {
        self.turn.is_none() && host().now() >= self.last_change + self.budget.least_gap()
    }

    pub fn repaint_at(&mut self, time: Duration) {
        no_later_than(&mut self.due.frame, time);
    }

    pub fn resize(&mut self, size: Option<Size>) {
        if std::mem::replace(&mut self.size, size) != size {
            self.note_change();
        }
    }

    pub fn follow_pointer(&mut self, ctx: &egui::Context, event: &egui::Event) {
        self.app.set_time(host().now());
        let commands =
            self.interface.follow_pointer(ctx, event, &mut self.app, &self.shown.overlay);
        commands.into_iter().for_each(|command| self.execute(command));
        let pointer =
            self.interface.pointer.hover_pixel(ctx).filter(|_| self.app.scene().inspect.magnifier);
        if std::mem::replace(&mut self.pointer, pointer) != pointer {
            self.due.change = Some(self.app.now);
        }
    }

    /// Does a short piece of work, and says what comes next.
    pub fn step(&mut self) -> Next {
        let (now, gap, waiting) =
            (host().now(), self.budget.least_gap(), &self.resources.gpu.waiting);
        if self.size.is_none() {
            waiting.frame_shown();
            (self.due.frame, self.due.is_urgent) = (None, false);
        }
        let frame = self.due.frame.map(|due| due.max(self.last_frame + gap));
        let change = self.due.change.map(|due| due.max(self.last_change + gap));
        let is_due = |due: Option<Duration>| due.is_some_and(|due| due <= now);
        let is_picture_coming = self.turn.is_some() || is_due(self.due.change);
        let frame = frame
            .map(|due| if is_picture_coming { due.max(self.last_change) + PATIENCE } else { due });
        if self.due.is_urgent || waiting.wants_frame() || is_due(frame) {
            return Next::DrawFrame;
        }

        let autosave = self.autosave_when_due(now);
        if self.turn.is_none()
            && (is_due(change) || is_due(self.due.refinement) && !is_picture_coming)
        {
            self.start_turn(is_due(change));
        }
        if self.turn.is_some() {
            return Next::WakeAt(if self.poll_turn() { now } else { now + POLL_EVERY });
        }
        let refinement = self.due.refinement.filter(|_| !is_picture_coming);
        [frame, change, refinement, autosave]
            .into_iter()
            .flatten()
            .min()
            .map_or(Next::Sleep, Next::WakeAt)
    }

    fn start_turn(&mut self, is_change: bool) {
        let Some(mut renderer) = self.renderer.take() else { return };
        let (now, clock) = (host().now(), self.resources.gpu.waiting.now());
        let size = self.size.filter(|_| !self.app.chrome.blank);
        self.app.set_time(now);
        let is_sweeping = self.app.is_sweeping() && size.is_some();
        let is_running = self.app.current().is_running() && size.is_some();
        let elapsed = self.ran_until.map_or(Duration::ZERO, |then| clock.saturating_sub(then));
        self.ran_until = (is_running || is_sweeping).then_some(clock);
        if is_sweeping {
            let swept = self.app.sweep(elapsed);
            self.app.report(swept);
            self.take_requests();
        }
        if is_change {
            (self.last_change, self.due.change) = (now, is_sweeping.then_some(now));
        }

        // Water that is only being watched may take as long over a frame as its steps are apart.
        let is_watched = is_running && !is_sweeping && now - self.app.last_command > ONE_GESTURE;
        let gap =
            if is_watched { (0.9 / self.app.scene().wave.steps_per_second).min(1.0) } else { 0.0 };
        let turn = Turn {
            requests: std::mem::take(&mut self.requests),
            view: self.app.view,
            document: self.app.current().shown.clone(),
            size,
            pointer: self.pointer,
            running: is_running.then_some(elapsed),
            stop_at: self.app.current().stop_at,
            is_sweeping,
            is_near_sliders: self.interface.is_on_panel,
            budget: self.budget.for_picture(Duration::from_secs_f64(gap)),
        };
        self.turn = Some(Box::pin(async move {
            let result = renderer.take_turn(turn).await;
            (renderer, result)
        }));
    }

    /// Says whether there is more to do at once.
    fn poll_turn(&mut self) -> bool {
        let (woken, had_sign) =
            (Arc::new(Woken::default()), self.resources.gpu.waiting.activity().is_some());
        let waker = woken.clone().into();
        let polled =
            self.turn.as_mut().map(|turn| turn.as_mut().poll(&mut Context::from_waker(&waker)));
        if had_sign && self.resources.gpu.waiting.activity().is_none() {
            self.repaint_at(host().now() + PATIENCE);
        }
        let Some(Poll::Ready((renderer, result))) = polled else {
            return woken.0.load(Ordering::Relaxed);
        };
        (self.renderer, self.turn) = (Some(renderer), None);
        self.receive(result);
        true
    }

    fn receive(&mut self, result: TurnResult) {
        let now = host().now();
        self.app.set_time(now);
        (self.shown.progress, self.shown.is_screenshot_pending) =
            (result.progress, result.is_screenshot_pending);
        self.due.refinement = result.refining_due.map(|wait| now + wait);
        result
            .water_due
            .into_iter()
            .for_each(|wait| no_later_than(&mut self.due.change, self.last_change + wait));
        let has_news = result.failure.is_some()
            || !result.errors.is_empty()
            || result.reloaded.is_some()
            || !result.saved.is_empty();
        if has_news {
            self.repaint_at(now);
        }
        if let Some(Presented { picture, overlay, resolution, draft_time }) = result.presented {
            self.app.picture_was_drawn(
                &overlay.document,
                overlay.step,
                overlay.explanation().map_or(0, Explanation::deepest_bounce),
            );
            self.shown =
                Shown { picture: Some(picture), overlay, resolution, draft_time, ..self.shown };
            self.due.is_urgent = true;
        }
        if !result.saved.is_empty() {
            self.app.files_were_saved(&result.saved);
        }
        result.reloaded.into_iter().for_each(|outcome| self.app.shaders_were_reloaded(outcome));
        if result.failure.is_some() {
            // The last good picture stays, and the scene's own code stays open to be mended.
            self.shown.overlay =
                Overlay::new(self.app.current().shown.clone(), self.size.unwrap_or([1, 1]));
        }
        for error in result.errors.into_iter().chain(result.failure) {
            self.app.report::<()>(Err(error));
        }
    }

    /// The disk is left alone during a drag. Returns when to look again.
    fn autosave_when_due(&mut self, now: Duration) -> Option<Duration> {
        let due = self.app.last_command + ONE_GESTURE;
        if !self.app.has_edits_to_keep() || self.app.is_sweeping() {
            return None;
        } else if due > now {
            return Some(due);
        }
        let kept = self.app.keep_edits();
        self.app.report(kept).is_none().then(|| *self.due.frame.insert(now))
    }

    /// Starts a frame: draws the last finished picture on the window.
    pub fn draw_picture(&mut self, window: &Framebuffer) -> Result<()> {
        self.last_frame = host().now();
        (self.due.frame, self.due.is_urgent) = (None, false);
        match self.shown.picture.as_ref().filter(|_| !self.app.chrome.blank) {
            Some(picture) => {
                self.resources.gpu.draw_now(&self.resources.stretch(picture.texture(), window)?)?
            }
            None => window.clear_now(Rect::all(window.size), Some([0.0; 3])),
        }
        Ok(())
    }

    /// `recorded` is the length of a recording so far, in seconds.
    pub fn lay_out(&mut self, ctx: &egui::Context, recorded: Option<f64>) -> Vec<Command> {
        self.app.set_time(host().now());
        let percent = self.shown.progress * 100.0;
        let brief = match recorded {
            Some(seconds) => format!("Recording, {seconds:.0} s"),
            _ if self.shown.is_screenshot_pending => format!("Screenshot {percent:.0}%"),
            _ if self.app.current().paused => "Paused".into(),
            _ if percent > 0.0 && percent < 100.0 => format!("Refining {percent:.0}%"),
            _ => String::new(),
        };
        let status = Status { brief, activity: self.resources.gpu.waiting.activity() };
        let was_on_panel = self.interface.is_on_panel;
        let commands = self.interface.show(ctx, &self.app, &self.shown.overlay, &status);
        if self.interface.is_on_panel && !was_on_panel {
            self.due.change = Some(self.app.now);
        }
        commands
    }

    /// Ends a frame, whose drawing was finished at `drawn`. Returns its picture's resolution, and its time.
    pub fn frame_was_shown(&mut self, drawn: Duration) -> (Size, Duration) {
        let (now, draft_time) = (host().now(), self.shown.draft_time.take());
        let start = if draft_time.is_some() { self.last_change } else { self.last_frame };
        if let Some(picture) = draft_time {
            self.budget.note(FrameTimes {
                picture,
                work: drawn.saturating_sub(start),
                present: now - drawn,
            });
        }
        self.resources.gpu.waiting.frame_shown();
        self.app
            .chrome
            .notice
            .as_ref()
            .and_then(|notice| notice.until)
            .into_iter()
            .for_each(|until| no_later_than(&mut self.due.frame, until));
        (self.shown.resolution, now - start)
    }

    /// Before the window closes: keeps the edits, and finishes a screenshot that is being saved.
    pub fn close(&mut self) -> Result<()> {
        while self.turn.is_some() && self.resources.gpu.waiting.activity() == Some(SAVING) {
            self.resources.gpu.waiting.frame_shown();
            self.poll_turn();
        }
        self.app.keep_edits()
    }
}
