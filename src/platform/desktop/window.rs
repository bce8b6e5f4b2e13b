//! The open window: routes winit's events to the main loop, and draws its frames.

use std::io::Write;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use egui_glow::EguiGlow;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::keyboard::{Key, ModifiersState, NamedKey};
use winit::window::{Fullscreen, Window};

use super::options::{Options, window_attributes};
use super::pending_file::locked;
use super::recorder::Recorder;
use super::watcher::Watcher;
use super::{file_dialog, keys};
use crate::app::{AppState, Command, Request};
use crate::core::{FrameBudget, host};
use crate::gpu::{Framebuffer, GlWindow, Gpu, Quirks, Rect, Waiting};
use crate::platform::main_loop::{MainLoop, Next};
use crate::render::GpuResources;
use crate::ui::{help, theme};

pub struct DesktopWindow {
    pub main_loop: MainLoop,
    recorder: Option<Recorder>,
    watcher: Option<Watcher>,
    egui: Egui,
    /// When egui wants a frame. It may say so from any thread.
    repaint: Arc<Mutex<Option<Duration>>>,
    pub gl_window: GlWindow,
    modifiers: ModifiersState,
    /// How many of the events that wait for egui the pointer has seen.
    followed: usize,
    is_hidden: bool,
    timings: bool,
    title: String,
}

struct Egui(EguiGlow);

impl Drop for Egui {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

impl DesktopWindow {
    pub fn open(
        event_loop: &ActiveEventLoop,
        options: Options,
        proxy: EventLoopProxy<Command>,
    ) -> Result<Self> {
        let gl_window = GlWindow::open(event_loop, window_attributes(event_loop, &options)?)?;
        let (context, window) = (&gl_window.context, gl_window.window());
        let gpu = Gpu::new(context.clone(), Quirks::of(&context.driver), Waiting::interactive());
        let resources = GpuResources::new(gpu, options.shaders);
        // Sending fails only once the window has closed.
        let wake = Arc::new(move |command| drop(proxy.send_event(command)));
        let mut app = AppState::new(options.start, wake, host().now())?;
        let more = options
            .is_resumed
            .then(|| app.files.autosave.unsaved().ok())
            .flatten()
            .map_or(0, |list| list.len());
        if more > 0 {
            app.notify(format!(
                "Other scenes with unsaved edits: {more}  ·  Ctrl+Shift+O lists them"
            ));
        }

        let egui = EguiGlow::new(
            event_loop,
            context.glow(),
            None,
            Some(window.scale_factor() as f32),
            false,
        );
        theme::install(&egui.egui_ctx);
        let repaint = Arc::new(Mutex::new(None));
        let wanted = repaint.clone();
        egui.egui_ctx.set_request_repaint_callback(move |request| {
            let mut wanted = locked(&wanted);
            *wanted =
                [*wanted, host().now().checked_add(request.delay)].into_iter().flatten().min();
        });
        let budget = FrameBudget::new(options.fps, refresh_period(window));
        Ok(Self {
            main_loop: MainLoop::new(app, resources, budget),
            recorder: None,
            watcher: None,
            egui: Egui(egui),
            repaint,
            modifiers: ModifiersState::empty(),
            followed: 0,
            is_hidden: false,
            timings: options.timings,
            title: String::new(),
            gl_window,
        })
    }

    pub fn handle(&mut self, event: WindowEvent) -> Result<()> {
        let is_typing = self.egui.0.egui_ctx.text_edit_focused();
        match &event {
            WindowEvent::RedrawRequested => return self.draw_frame(),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => {
                self.main_loop.execute(Command::Quit)
            }
            WindowEvent::DroppedFile(path) => self.main_loop.execute(Command::Open(path.clone())),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Occluded(is_hidden) => self.is_hidden = *is_hidden,
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.main_loop.budget.refresh = refresh_period(self.gl_window.window())
            }
            // Keys reach egui only while text is typed. Otherwise Tab would give a widget the
            // focus, and that would swallow them all.
            WindowEvent::KeyboardInput { event, is_synthetic, .. }
                if event.state.is_pressed()
                    && (!is_typing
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
        if self.egui.0.on_window_event(self.gl_window.window(), &event).repaint {
            self.main_loop.repaint_at(host().now());
        }
        if matches!(event, WindowEvent::Resized(_) | WindowEvent::Occluded(_)) {
            self.measure();
        }
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent) {
        // A click that came first must act first.
        self.follow_pointer();
        let ctx = &self.egui.0.egui_ctx;
        match keys::command_for(&event.logical_key, event.physical_key, self.modifiers) {
            Some(Command::Escape) if ctx.any_popup_open() => {
                egui::Popup::close_all(ctx);
                self.main_loop.repaint_at(host().now());
            }
            Some(command)
                if !event.repeat
                    || matches!(command, Command::Step | Command::Undo | Command::Redo) =>
            {
                self.main_loop.execute(command)
            }
            _ => {}
        }
    }

    /// Acts on the pointer events that have come since it was last called.
    fn follow_pointer(&mut self) {
        let EguiGlow { egui_ctx, egui_winit, .. } = &self.egui.0;
        let events = &egui_winit.egui_input().events;
        for event in &events[std::mem::replace(&mut self.followed, events.len())..] {
            self.main_loop.follow_pointer(egui_ctx, event);
        }
    }

    /// Tells the main loop how much of the window can be seen, and returns that.
    pub fn measure(&mut self) -> Option<Framebuffer> {
        let is_seen = !self.is_hidden && self.gl_window.window().is_minimized() != Some(true);
        let framebuffer = self.gl_window.framebuffer().filter(|_| is_seen);
        self.main_loop.resize(framebuffer.as_ref().map(|window| window.size));
        framebuffer
    }

    /// Called when no event is waiting.
    pub fn step(&mut self) -> Next {
        // A drag's events can come far faster than pictures do, so they wait until one can be started.
        if self.main_loop.wants_input() {
            self.follow_pointer();
        }
        for request in self.main_loop.take_requests() {
            let done = self.carry_out(request);
            self.main_loop.app.report(done);
        }
        locked(&self.repaint).take().into_iter().for_each(|time| self.main_loop.repaint_at(time));
        self.main_loop.step()
    }

    fn carry_out(&mut self, request: Request) -> Result<()> {
        let (window, app) = (self.gl_window.window(), &self.main_loop.app);
        match request {
            Request::AskForFile(purpose) => file_dialog::ask_system(
                window,
                purpose,
                &app.current().open_scene,
                app.files.wake.clone(),
            ),
            Request::ToggleFullScreen => window.set_fullscreen(
                window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)),
            ),
            Request::Watch(folders) => {
                for (folder, with_subfolders) in folders {
                    let watcher = self
                        .watcher
                        .take()
                        .map_or_else(|| Watcher::start(app.files.wake.clone()), Ok)?;
                    self.watcher.insert(watcher).watch(&folder, with_subfolders)?;
                }
            }
            Request::Render(..) => unreachable!("the main loop keeps these"),
        }
        Ok(())
    }

    fn draw_frame(&mut self) -> Result<()> {
        let Some(target) = self.measure() else { return Ok(()) };
        self.follow_pointer();
        self.main_loop.draw_picture(&target)?;

        let (window, scene, ctx) =
            (self.gl_window.window(), self.main_loop.app.scene(), &self.egui.0.egui_ctx);
        let larger = theme::scale(scene, target.size) / window.scale_factor() as f32;
        ctx.set_zoom_factor(if scene.display.projector { larger.max(1.0) } else { 1.0 });
        theme::choose(ctx, scene);
        let (mut commands, recorded) = (Vec::new(), self.recorder.as_ref().map(Recorder::seconds));
        self.egui.0.run(window, |ui| commands.extend(self.main_loop.lay_out(ui.ctx(), recorded)));
        self.followed = 0;
        target.bind(Rect::all(target.size));
        self.egui.0.paint(window);
        let recorded = self.record(&target);
        self.main_loop.app.report(recorded);

        self.gl_window.finish_frame();
        let drawn = host().now();
        self.gl_window.present()?;
        let ([width, height], took) = self.main_loop.frame_was_shown(drawn);
        let (window, title) = (self.gl_window.window(), self.main_loop.app.title());
        if self.timings {
            let now = host()
                .date()
                .duration_since(SystemTime::UNIX_EPOCH)
                .unwrap_or_default()
                .as_secs_f64();
            let _ = writeln!(
                std::io::stdout(),
                "{now:.4} {:.1} {width}x{height} {title}",
                took.as_secs_f64() * 1e3
            );
        }
        if self.title != title {
            window.set_title(&title);
            self.title = title;
        }
        self.main_loop.app.chrome.fullscreen = window.fullscreen().is_some();
        commands.into_iter().for_each(|command| self.main_loop.execute(command));
        Ok(())
    }

    /// Starts, feeds or ends the recording, as the app wants. The hint line is left out of it.
    fn record(&mut self, target: &Framebuffer) -> Result<()> {
        let app = &mut self.main_loop.app;
        if app.chrome.recording && self.recorder.is_none() {
            let hint = (help::HINT_HEIGHT * self.egui.0.egui_ctx.pixels_per_point()).ceil() as u32;
            let size = [target.size[0], target.size[1].saturating_sub(hint).max(1)];
            let started = Recorder::start(&app.current().open_scene, target.size, size);
            self.recorder = Some(started.inspect_err(|_| app.chrome.recording = false)?);
        }
        let Some(recorder) = &mut self.recorder else { return Ok(()) };
        if app.chrome.recording && recorder.offer(target)? {
            locked(&self.repaint).get_or_insert(host().now() + Duration::from_millis(200));
            return Ok(());
        }
        self.stop_recording()
    }

    fn stop_recording(&mut self) -> Result<()> {
        self.main_loop.app.chrome.recording = false;
        if let Some(recorder) = self.recorder.take() {
            self.main_loop.app.files_were_saved(&[recorder.finish()?]);
            self.main_loop.repaint_at(host().now());
        }
        Ok(())
    }

    /// Keeps what would otherwise be lost.
    pub fn close(&mut self) -> Result<()> {
        self.main_loop.close().and(self.stop_recording())
    }

    /// Closes the window, and returns what opens it again as it is.
    pub fn into_options(self) -> Options {
        let window = self.gl_window.window();
        let fullscreen = window.fullscreen().is_some();
        Options {
            shaders: self.main_loop.shaders(),
            is_resumed: false,
            size: Some(window.inner_size().to_logical::<u32>(window.scale_factor()).into()),
            fullscreen,
            timings: self.timings,
            fps: self.main_loop.budget.fps,
            monitor: window
                .available_monitors()
                .position(|monitor| fullscreen && Some(monitor) == window.current_monitor()),
            start: self.main_loop.app.into_start(),
        }
    }
}

fn refresh_period(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000) / millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000)
}
