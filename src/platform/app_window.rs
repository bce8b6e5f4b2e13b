//! A window or a canvas with the app in it: routes winit's events to the main loop, and draws its frames.

use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use egui::{FullOutput, PlatformOutput};
use egui_glow::EguiGlow;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::ModifiersState;
use winit::window::{Fullscreen, Window};

use super::keys;
use super::main_loop::{MainLoop, Next};
use crate::app::{AppState, Command, Request};
use crate::core::{FrameBudget, Size, host};
use crate::gpu::{
    Blend, Draw, Framebuffer, GlWindow, Gpu, InterfaceFrame, InterfaceImage, Quirks, Shaders,
    Waiting,
};
use crate::render::GpuResources;
use crate::ui::theme;

pub struct AppWindow {
    pub main_loop: MainLoop,
    pub egui: Egui,
    interface_image: InterfaceImage,
    /// For the interface, which no user's shader may spoil.
    built_in: Rc<GpuResources>,
    /// When egui wants a frame. It may say so from any thread.
    repaint: Arc<Mutex<Option<Duration>>>,
    pub gl_window: GlWindow,
    /// How much larger than usual the panels are.
    pub zoom: f32,
    /// If it is set, each frame measures what its interface takes, and puts that here.
    pub interface_time: Option<Duration>,
    modifiers: ModifiersState,
    /// How many of the events that wait for egui the pointer has seen.
    followed: usize,
    is_hidden: bool,
}

/// A frame that has been drawn, and is yet to be shown.
pub struct Frame {
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "only the desktop records it"))]
    pub target: Framebuffer,
    /// Such as text that egui has put on the clipboard.
    #[cfg_attr(
        not(target_family = "wasm"),
        expect(dead_code, reason = "on the desktop, egui has acted on it")
    )]
    pub output: PlatformOutput,
    commands: Vec<Command>,
}

pub struct Egui(pub EguiGlow);

impl Drop for Egui {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl AppWindow {
    pub fn new(
        event_loop: &ActiveEventLoop,
        gl_window: GlWindow,
        app: AppState,
        shaders: Shaders,
        fps: f64,
    ) -> Self {
        let (context, window) = (&gl_window.context, gl_window.window());
        let gpu = Gpu::new(context.clone(), Quirks::of(&context.driver), Waiting::interactive());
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
        let budget = FrameBudget::new(fps, refresh_period(window));
        let mut opened = Self {
            built_in: GpuResources::new(gpu.clone(), Shaders::default()),
            interface_image: InterfaceImage::default(),
            main_loop: MainLoop::new(app, GpuResources::new(gpu, shaders), budget),
            egui: Egui(egui),
            repaint,
            zoom: 1.0,
            interface_time: None,
            modifiers: ModifiersState::empty(),
            followed: 0,
            is_hidden: false,
            gl_window,
        };
        opened.measure();
        opened
    }

    /// For any event but a request to redraw.
    pub fn handle(&mut self, event: WindowEvent) {
        match &event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => {
                self.main_loop.execute(Command::Quit)
            }
            WindowEvent::DroppedFile(path) => self.main_loop.execute(Command::Open(path.clone())),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Occluded(is_hidden) => self.is_hidden = *is_hidden,
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.main_loop.budget.refresh = refresh_period(self.gl_window.window())
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. }
                if event.state.is_pressed()
                    && !keys::is_for_controls(&event.logical_key, &self.egui.0.egui_ctx) =>
            {
                if !is_synthetic {
                    self.key(event);
                }
                return;
            }
            _ => {}
        }
        if self.egui.0.on_window_event(self.gl_window.window(), &event).repaint {
            self.main_loop.repaint_at(host().now());
        }
        if matches!(event, WindowEvent::Resized(_) | WindowEvent::Occluded(_)) {
            self.measure();
        }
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
    fn measure(&mut self) -> Option<Framebuffer> {
        let is_seen = !self.is_hidden && self.gl_window.window().is_minimized() != Some(true);
        let framebuffer = self.gl_window.framebuffer().filter(|_| is_seen);
        self.main_loop.resize(framebuffer.as_ref().map(|window| window.size));
        framebuffer
    }

    /// Called when no event is waiting. Returns the requests that are for the system.
    pub fn take_requests(&mut self) -> Vec<Request> {
        // A drag's events can come far faster than pictures do, so they wait until one can be started.
        if self.main_loop.wants_input() {
            self.follow_pointer();
        }
        self.main_loop.take_requests()
    }

    /// Does a short piece of work, and says when to be called again.
    pub fn step(&mut self) -> ControlFlow {
        locked(&self.repaint).take().into_iter().for_each(|time| self.main_loop.repaint_at(time));
        match self.main_loop.step() {
            Next::WakeAt(time) if time <= host().now() => ControlFlow::Poll,
            Next::WakeAt(time) => ControlFlow::wait_duration(time.saturating_sub(host().now())),
            Next::DrawFrame => {
                self.gl_window.window().request_redraw();
                ControlFlow::Wait
            }
            Next::Sleep => ControlFlow::Wait,
        }
    }

    pub fn toggle_full_screen(&self) {
        let window = self.gl_window.window();
        window
            .set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
    }

    /// `recorded` is the length of a recording so far. There is no frame if nothing can be seen.
    pub fn draw_frame(&mut self, recorded: Option<f64>) -> Result<Option<Frame>> {
        self.gl_window.context.ensure_alive()?;
        let Some(target) = self.measure() else { return Ok(None) };
        self.follow_pointer();
        self.main_loop.draw_picture(&target)?;
        let finished = |window: &GlWindow| {
            window.finish_frame();
            host().now()
        };
        let start = self.interface_time.map(|_| finished(&self.gl_window));

        let (window, scene, ctx) =
            (self.gl_window.window(), self.main_loop.app.scene(), &self.egui.0.egui_ctx);
        let larger = theme::scale(scene, target.size) / window.scale_factor() as f32;
        ctx.set_zoom_factor(if scene.display.projector {
            larger.max(self.zoom)
        } else {
            self.zoom
        });
        theme::choose(ctx, scene);
        let (EguiGlow { egui_ctx, egui_winit, painter, .. }, mut commands) =
            (&mut self.egui.0, Vec::new());
        let FullOutput {
            platform_output, textures_delta: textures, shapes, pixels_per_point, ..
        } = egui_ctx.run_ui(egui_winit.take_egui_input(window), |ui| {
            commands.extend(self.main_loop.lay_out(ui.ctx(), recorded))
        });
        self.followed = 0;
        egui_winit.handle_platform_output(window, platform_output.clone());
        let primitives = egui_ctx.tessellate(shapes, pixels_per_point);
        let frame = InterfaceFrame {
            size: target.size,
            pixels_per_point,
            primitives,
            textures,
            theme: egui_ctx.theme(),
        };
        let (image, parts) = self.interface_image.update(&self.built_in.gpu, painter, frame)?;
        let draw = Draw {
            blend: Blend::Premultiplied,
            ..self.built_in.stretch(image.texture(), &target)?
        };
        parts.into_iter().try_for_each(|scissor| {
            self.built_in.gpu.draw_now(&Draw { scissor, ..draw.clone() })
        })?;
        self.interface_time = start.map(|start| finished(&self.gl_window) - start);
        Ok(Some(Frame { target, output: platform_output, commands }))
    }

    /// Returns the resolution of the frame's picture, the frame's time, and the title that went with it.
    pub fn show(&mut self, frame: Frame) -> Result<(Size, Duration, String)> {
        self.gl_window.finish_frame();
        let drawn = host().now();
        self.gl_window.present()?;
        let ((resolution, took), title) =
            (self.main_loop.frame_was_shown(drawn), self.main_loop.app.title());
        self.main_loop.app.chrome.fullscreen = self.gl_window.window().fullscreen().is_some();
        frame.commands.into_iter().for_each(|command| self.main_loop.execute(command));
        Ok((resolution, took, title))
    }
}

fn refresh_period(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000) / millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000)
}
