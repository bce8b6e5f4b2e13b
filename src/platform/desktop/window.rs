//! The open window, and the routing of its events.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use egui_glow::EguiGlow;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::keyboard::{Key, ModifiersState, NamedKey};
use winit::window::{Fullscreen, Window, WindowId};

use super::event_loop::Options;
use super::recorder::Recorder;
use super::{file_dialog, keys};
use crate::app::{AppState, Command, LoadedScene, Question};
use crate::core::FrameBudget;
use crate::gpu::GlWindow;
use crate::render::{GpuResources, ImageSpec};
use crate::ui::{Panel, Pointer, Viewport, theme};

/// Edits this close together, with no button held, make one undo step, as in a turn of the wheel.
pub const ONE_GESTURE: Duration = Duration::from_millis(400);

/// When the next frame is wanted. egui sets it too, from wherever it likes.
#[derive(Clone, Default)]
pub struct RepaintTimer(Arc<Mutex<Option<Instant>>>);

impl RepaintTimer {
    pub(super) fn time(&self) -> std::sync::MutexGuard<'_, Option<Instant>> {
        self.0.lock().expect("nothing panics while holding it")
    }

    pub(super) fn ring_in(&self, wait: Duration) {
        let mut time = self.time();
        *time = [*time, Instant::now().checked_add(wait)].into_iter().flatten().min();
    }
}

pub struct DesktopWindow {
    pub app: AppState,
    pub(super) recorder: Option<Recorder>,
    pub(super) panel: Panel,
    pub(super) pointer: Pointer,
    pub(super) egui: EguiGlow,
    pub(super) gl_window: GlWindow,
    modifiers: ModifiersState,
    /// How many of the events that wait for egui the pointer has seen.
    pub(super) followed: usize,
    pub(super) repaint: RepaintTimer,
    pub(super) last_frame: Instant,
    pub(super) last_change: Instant,
    pub(super) last_edit: Instant,
    pub(super) budget: FrameBudget,
    /// The time that this frame's draft took, if it needed one.
    pub(super) drafted: Option<Duration>,
    /// The still picture that is being worked on, and how far it has got, from 0 to 1.
    pub(super) refining: Option<ImageSpec>,
    pub(super) progress: f64,
    /// Whether the water was running in the last frame, so that the time since then counts.
    pub(super) was_running: bool,
    /// The picture failed, and is not tried again until something changes.
    pub(super) failed: bool,
    pub(super) hidden: bool,
    pub(super) timings: bool,
    fps: f64,
    pub(super) title: String,
}

impl DesktopWindow {
    pub fn open(
        event_loop: &ActiveEventLoop,
        options: Options,
        proxy: EventLoopProxy<Command>,
    ) -> Result<Self> {
        let monitors: Vec<_> = event_loop.available_monitors().collect();
        let choose = |number: usize| {
            let missing = || {
                format!("there is no monitor {number}: {} found, counted from 0", monitors.len())
            };
            monitors.get(number).cloned().with_context(missing)
        };
        let chosen = options.monitor.map(choose).transpose()?;
        let screen = chosen.clone().or(event_loop.primary_monitor()).or(monitors.first().cloned());
        let scale = screen.as_ref().map_or(1.0, |monitor| monitor.scale_factor());
        let screen = screen.map(|monitor| monitor.size()).filter(|size| size.width > 0);
        let fitted = |size: PhysicalSize<u32>| {
            screen.map_or(size, |screen| {
                PhysicalSize::new(size.width.min(screen.width), size.height.min(screen.height))
            })
        };
        // A PNG's size counts pixels, whatever their density. The others count points.
        let saved = options
            .shown
            .snapshot
            .as_ref()
            .map(|_| options.shown.opened_scene.document.scene().render.size);
        let size: winit::dpi::Size =
            match (options.size, saved.filter(|size| size[0] >= 320 && size[1] >= 240)) {
                (Some(points), _) => LogicalSize::<u32>::from(points).into(),
                (_, Some(pixels)) => fitted(pixels.into()).into(),
                _ => fitted(LogicalSize::new(1280, 720).to_physical(scale))
                    .to_logical::<f64>(scale)
                    .into(),
            };
        let mut attributes = Window::default_attributes()
            .with_title("raywave")
            .with_inner_size(size)
            .with_fullscreen(options.fullscreen.then(|| Fullscreen::Borderless(chosen.clone())));
        attributes.position = chosen.map(|monitor| monitor.position().into());

        let gl_window = GlWindow::open(event_loop, attributes)?;
        let resources = GpuResources::new(gl_window.gpu.clone(), options.shaders);
        // Sending fails only once the window has closed.
        let wake = Arc::new(move |command| drop(proxy.send_event(command)));
        let mut app = AppState::new(
            resources,
            options.shown,
            options.others,
            options.fullscreen,
            options.projector,
            wake,
        )?;
        if let Some(autosave) = options.autosave {
            app.autosave = autosave;
            let more = app.autosave.unsaved().map_or(0, |list| list.len());
            if more > 0 {
                app.notify(format!(
                    "Other scenes with unsaved edits: {more}  ·  Ctrl+Shift+O lists them"
                ));
            }
        }
        app.show_warnings();
        let watching = app.watch();
        app.report(watching);
        let egui = EguiGlow::new(
            event_loop,
            gl_window.gpu.context(),
            None,
            Some(gl_window.window().scale_factor() as f32),
            false,
        );
        theme::install(&egui.egui_ctx);
        let (repaint, now) = (RepaintTimer::default(), Instant::now());
        let egui_repaint = repaint.clone();
        egui.egui_ctx
            .set_request_repaint_callback(move |request| egui_repaint.ring_in(request.delay));
        repaint.ring_in(Duration::ZERO);
        Ok(Self {
            app,
            recorder: None,
            panel: Panel::default(),
            pointer: Pointer::default(),

            egui,
            modifiers: ModifiersState::empty(),
            followed: 0,
            repaint,
            last_frame: now,
            last_change: now,
            last_edit: now,
            budget: FrameBudget::new(options.fps, refresh_period(gl_window.window())),
            drafted: None,
            refining: None,
            progress: 0.0,
            was_running: false,
            failed: false,
            hidden: false,
            timings: options.timings,
            fps: options.fps,
            title: String::new(),
            gl_window,
        })
    }

    pub fn next_frame(&self) -> Option<Instant> {
        let due = (*self.repaint.time()).filter(|_| !self.hidden)?;
        Some(due.max(self.last_frame + self.budget.least_gap()))
    }

    pub fn request_frame(&self) {
        self.gl_window.window().request_redraw();
    }

    pub fn handle(&mut self, event: WindowEvent) -> Result<()> {
        match &event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.execute(Command::Quit),
            WindowEvent::DroppedFile(path) => self.execute(Command::Open(path.clone())),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Occluded(hidden) => self.hidden = *hidden,
            WindowEvent::Resized(_) => self.failed = false,
            // Keys reach egui only while text is typed. Otherwise Tab would give a widget the
            // focus, and that would swallow them all.
            WindowEvent::KeyboardInput { event, is_synthetic, .. }
                if event.state.is_pressed()
                    && (!self.egui.egui_ctx.text_edit_focused()
                        || matches!(
                            event.logical_key,
                            Key::Named(NamedKey::PageUp | NamedKey::PageDown)
                        )) =>
            {
                if !is_synthetic {
                    self.key(event);
                }
                return Ok(());
            }
            _ => {}
        }
        if self.egui.on_window_event(self.gl_window.window(), &event).repaint {
            self.repaint.ring_in(Duration::ZERO);
        }
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent) {
        // A click that came first must act first, though no frame lay between them.
        self.follow_pointer();
        match keys::command_for(&event.logical_key, event.physical_key, self.modifiers) {
            Some(Command::Escape) if self.egui.egui_ctx.any_popup_open() => {
                egui::Popup::close_all(&self.egui.egui_ctx);
                self.repaint.ring_in(Duration::ZERO);
            }
            Some(command)
                if !event.repeat
                    || matches!(command, Command::Step | Command::Undo | Command::Redo) =>
            {
                self.execute(command)
            }
            _ => {}
        }
    }

    pub fn execute(&mut self, command: Command) {
        let window = self.gl_window.window();
        if command == Command::FullScreen {
            window.set_fullscreen(
                window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)),
            );
        }
        self.last_edit = Instant::now();
        self.app.execute(command);
        if let Some(Question::Wanted(purpose)) = self.app.question {
            file_dialog::ask_system(
                window,
                purpose,
                &self.app.view_state().opened_scene,
                self.app.wake.clone(),
            );
            self.app.question = Some(Question::Waiting);
        }
        // The picture may now be another, which the next frame finds out.
        (self.failed, self.refining, self.progress) = (false, None, 0.0);
        self.repaint.ring_in(Duration::ZERO);
    }

    pub fn window_id(&self) -> WindowId {
        self.gl_window.window().id()
    }

    /// Closes the window, and returns what opens it again as it is.
    pub fn into_options(mut self) -> Options {
        let (window, app) = (self.gl_window.window(), &mut self.app);
        let (mut others, is_lecturing) = (
            Vec::from_iter(app.opened_scenes().into_iter().cloned()),
            app.active_lecture().is_some(),
        );
        let lesson = app
            .lecture
            .take()
            .filter(|_| is_lecturing)
            .map(|lecture| (lecture.lesson, lecture.slide));
        Options {
            shown: LoadedScene { opened_scene: others.remove(0), lesson, snapshot: None },
            others,
            shaders: app.resources.programs.shaders(),
            autosave: Some(std::mem::take(&mut app.autosave)),
            size: Some(window.inner_size().to_logical::<u32>(window.scale_factor()).into()),
            fullscreen: app.fullscreen,
            projector: app.scene().display.projector,
            timings: self.timings,
            fps: self.fps,
            monitor: window
                .available_monitors()
                .position(|monitor| app.fullscreen && Some(monitor) == window.current_monitor()),
        }
    }

    /// Acts on the pointer events that have come since it was last called.
    pub(super) fn follow_pointer(&mut self) {
        let size = self.gl_window.window().inner_size().into();
        let events = &self.egui.egui_winit.egui_input().events;
        let events = events[std::mem::replace(&mut self.followed, events.len())..].to_vec();
        let ctx = self.egui.egui_ctx.clone();
        for event in events {
            let held = self.pointer.is_busy() || ctx.input(|input| input.pointer.any_down());
            let pressed = matches!(event, egui::Event::PointerButton { pressed: true, .. });
            if pressed || !held && self.last_edit.elapsed() > ONE_GESTURE {
                self.app.view_state_mut().mid_gesture = false;
            }

            let viewport = Viewport { ctx: &ctx, app: &self.app, size };
            if !self.app.blank {
                self.pointer
                    .handle(&event, &viewport)
                    .into_iter()
                    .for_each(|command| self.execute(command));
            }
        }
    }
}

pub fn refresh_period(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000) / millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000)
}

impl Drop for DesktopWindow {
    fn drop(&mut self) {
        self.egui.destroy();
    }
}
