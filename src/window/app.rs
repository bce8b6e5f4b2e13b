//! The open window: routes its events, and draws each frame.

use std::io::Write;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use egui_glow::EguiGlow;
use winit::dpi::LogicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::keyboard::{Key, ModifiersState, NamedKey};
use winit::window::{Fullscreen, Window};

use super::budget::Budget;
use super::command::Command;
use super::panel::Panel;
use super::pointer::Pointer;
use super::recorder::Recorder;
use super::resume::Keeper;
use super::room::{Notice, Question, Room};
use super::surface::Surface;
use super::{Options, dialog, files, help, keys};
use crate::capture;
use crate::gpu::{Canvas, GlWindow, Rect};
use crate::overlay::{self, theme};
use crate::stage::Frame;
use crate::views::Studio;

/// How long a picture must stand still before it is refined.
const SETTLE: Duration = Duration::from_millis(120);
/// While it is refined, it is shown no more often than this, which leaves the time for refining.
const SHOW_EVERY: Duration = Duration::from_millis(150);
/// Edits this close together, with no button held, make one undo step, as in a turn of the wheel.
const ONE_GESTURE: Duration = Duration::from_millis(400);

/// When the next frame is wanted. egui sets it too, from wherever it likes.
#[derive(Clone, Default)]
struct Alarm(Arc<Mutex<Option<Instant>>>);

impl Alarm {
    fn time(&self) -> std::sync::MutexGuard<'_, Option<Instant>> {
        self.0.lock().expect("nothing panics while holding it")
    }

    fn ring_in(&self, wait: Duration) {
        let mut time = self.time();
        *time = [*time, Instant::now().checked_add(wait)].into_iter().flatten().min();
    }
}

pub struct App {
    pub room: Room,
    keeper: Keeper,
    recorder: Option<Recorder>,
    panel: Panel,
    pointer: Pointer,
    egui: EguiGlow,
    gl_window: GlWindow,
    modifiers: ModifiersState,
    /// How many of the events that wait for egui the pointer has seen.
    followed: usize,
    alarm: Alarm,
    last_frame: Instant,
    last_change: Instant,
    last_edit: Instant,
    budget: Budget,
    /// The time that this frame's draft took, if it needed one.
    drafted: Option<Duration>,
    /// The still picture that is being worked on, and how far it has got, from 0 to 1.
    refining: Option<Frame>,
    progress: f64,
    /// Whether the water was running in the last frame, so that the time since then counts.
    was_running: bool,
    /// The picture failed, and is not tried again until something changes.
    failed: bool,
    hidden: bool,
    timings: bool,
    title: String,
}

impl App {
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
        // A PNG's own size or the usual one, or what fits a smaller screen.
        let screen = chosen.clone().or(event_loop.primary_monitor()).or(monitors.first().cloned());
        let screen = screen
            .map(|monitor| monitor.size().to_logical::<u32>(monitor.scale_factor()))
            .filter(|size| size.width > 0);
        let saved =
            options.shown.still.as_ref().map(|_| options.shown.sheet.document.scene().render.size);
        let [width, height] =
            saved.filter(|size| size[0] >= 320 && size[1] >= 240).unwrap_or([1280, 720]);
        let usual = screen
            .map_or([width, height], |screen| [screen.width.min(width), screen.height.min(height)]);
        let mut attributes = Window::default_attributes()
            .with_title("raywave")
            .with_inner_size(LogicalSize::<u32>::from(options.size.unwrap_or(usual)))
            .with_fullscreen(options.fullscreen.then(|| Fullscreen::Borderless(chosen.clone())));
        attributes.position = chosen.map(|monitor| monitor.position().into());

        let gl_window = GlWindow::open(event_loop, attributes)?;
        let studio = Studio::new(gl_window.gpu.clone(), options.shaders);
        // Sending fails only once the window has closed.
        let wake = Arc::new(move |command| drop(proxy.send_event(command)));
        let mut room = Room::new(
            studio,
            options.shown,
            options.others,
            options.fullscreen,
            options.projector,
            wake,
        )?;
        room.show_warnings();
        let watching = room.watch();
        room.survive(watching);
        let egui = EguiGlow::new(
            event_loop,
            gl_window.gpu.context(),
            None,
            Some(gl_window.window().scale_factor() as f32),
            false,
        );
        theme::install(&egui.egui_ctx);
        let (alarm, now) = (Alarm::default(), Instant::now());
        let egui_alarm = alarm.clone();
        egui.egui_ctx
            .set_request_repaint_callback(move |request| egui_alarm.ring_in(request.delay));
        alarm.ring_in(Duration::ZERO);
        Ok(Self {
            room,
            keeper: Keeper::default(),
            recorder: None,
            panel: Panel::default(),
            pointer: Pointer::default(),

            egui,
            gl_window,
            modifiers: ModifiersState::empty(),
            followed: 0,
            alarm,
            last_frame: now,
            last_change: now,
            last_edit: now,
            budget: Budget::new(options.fps),
            drafted: None,
            refining: None,
            progress: 0.0,
            was_running: false,
            failed: false,
            hidden: false,
            timings: options.timings,
            title: String::new(),
        })
    }

    /// Vsync can succeed without throttling, so frames are also kept a refresh apart here.
    pub fn next_frame(&self) -> Option<Instant> {
        let due = (*self.alarm.time()).filter(|_| !self.hidden)?;
        let millihertz = self
            .gl_window
            .window()
            .current_monitor()
            .and_then(|monitor| monitor.refresh_rate_millihertz());
        let refresh =
            Duration::from_secs(1000) / millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000);
        Some(due.max(self.last_frame + refresh.mul_f64(0.95)))
    }

    pub fn request_frame(&self) {
        self.gl_window.window().request_redraw();
    }

    pub fn handle(&mut self, event: WindowEvent) -> Result<()> {
        match &event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.obey(Command::Quit),
            WindowEvent::DroppedFile(path) => self.obey(Command::Open(path.clone())),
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
            self.alarm.ring_in(Duration::ZERO);
        }
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent) {
        // A click that came first must act first, though no frame lay between them.
        self.follow_pointer();
        match keys::command_for(&event.logical_key, event.physical_key, self.modifiers) {
            Some(Command::Escape) if self.egui.egui_ctx.any_popup_open() => {
                egui::Popup::close_all(&self.egui.egui_ctx);
                self.alarm.ring_in(Duration::ZERO);
            }
            Some(command)
                if !event.repeat
                    || matches!(command, Command::Step | Command::Undo | Command::Redo) =>
            {
                self.obey(command)
            }
            _ => {}
        }
    }

    pub fn obey(&mut self, command: Command) {
        let window = self.gl_window.window();
        if command == Command::FullScreen {
            window.set_fullscreen(
                window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)),
            );
        }
        self.last_edit = Instant::now();
        self.room.obey(command);
        if let Some(Question::Wanted(purpose)) = self.room.question {
            dialog::ask_system(purpose, &self.room.desk().sheet, self.room.wake.clone());
            self.room.question = Some(Question::Waiting);
        }
        // The picture may now be another, which the next frame finds out.
        (self.failed, self.refining, self.progress) = (false, None, 0.0);
        self.alarm.ring_in(Duration::ZERO);
    }

    fn frame(&mut self) -> Result<()> {
        *self.alarm.time() = None;
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let Some(canvas) = self
            .gl_window
            .canvas()
            .filter(|_| self.gl_window.window().is_minimized() != Some(true))
        else {
            self.was_running = false;
            return Ok(());
        };
        let frame = Frame { size: canvas.size, antialias: true };
        self.follow_pointer();

        (self.drafted, self.refining) = (None, None);
        if !self.failed && !self.room.blank {
            let worked = self.work(frame, elapsed);
            self.failed = worked.is_err();
            self.room.survive(worked);
        }
        self.was_running =
            (self.room.desk().is_running() || self.room.is_sweeping()) && !self.room.blank;

        let gpu = self.gl_window.gpu.clone();
        if self.room.blank
            || !self.room.develop(canvas, self.pointer.hover_pixel(&self.egui.egui_ctx))
        {
            gpu.clear(canvas, Rect::all(canvas.size));
        }
        let commands = self.lay_out(frame, self.progress);
        gpu.bind(canvas, Rect::all(canvas.size));
        self.egui.paint(self.gl_window.window());
        let recorded = self.record(canvas);
        self.room.survive(recorded);
        self.gl_window.present()?;
        self.drafted.inspect(|&picture| self.budget.note(self.last_frame.elapsed(), picture));
        self.print_timing();

        commands.into_iter().for_each(|command| self.obey(command));
        // The disk is left alone during a drag.
        if self.keeper.is_behind(&self.room) && !self.room.is_sweeping() {
            match ONE_GESTURE.checked_sub(self.last_edit.elapsed()) {
                Some(wait) => self.alarm.ring_in(wait),
                None => {
                    let kept = self.keep_edits();
                    self.room.survive(kept);
                }
            }
        }
        self.room.fullscreen = self.gl_window.window().fullscreen().is_some();
        if self.title != self.room.title() {
            self.title = self.room.title();
            self.gl_window.window().set_title(&self.title);
        }
        Ok(())
    }

    fn print_timing(&self) {
        if self.timings {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
            let (took, [width, height]) = (
                self.last_frame.elapsed().as_secs_f64() * 1e3,
                self.room.desk().stage.resolution(),
            );
            let _ = writeln!(
                std::io::stdout(),
                "{now:.4} {took:.1} {width}x{height} {}",
                self.room.title()
            );
        }
    }

    pub fn keep_edits(&mut self) -> Result<()> {
        self.keeper.keep(&self.room)
    }

    /// Starts, feeds or ends the recording, as the room wants. The hint line is left out of it.
    fn record(&mut self, canvas: Canvas) -> Result<()> {
        let hint = (help::HINT_HEIGHT * self.egui.egui_ctx.pixels_per_point()).ceil() as u32;
        let size = [canvas.size[0], canvas.size[1].saturating_sub(hint).max(1)];
        if self.room.recording && self.recorder.is_none() {
            self.room.recording = false;
            self.recorder = Some(Recorder::start(&self.room.desk().sheet, size)?);
            self.room.recording = true;
        }
        let Some(recorder) = &mut self.recorder else { return Ok(()) };
        let read = || self.gl_window.gpu.read_picture(canvas, [0, 0], size);
        if self.room.recording && recorder.size == size && recorder.offer(read)? {
            self.alarm.ring_in(Duration::from_millis(200));
            return Ok(());
        }
        self.stop_recording()
    }

    pub fn stop_recording(&mut self) -> Result<()> {
        self.room.recording = false;
        if let Some(recorder) = self.recorder.take() {
            self.room.tell(format!("Saved {}", std::path::absolute(recorder.finish()?)?.display()));
            self.alarm.ring_in(Duration::ZERO);
        }
        Ok(())
    }

    /// Acts on the pointer events that have come since it was last called.
    fn follow_pointer(&mut self) {
        let size = self.gl_window.window().inner_size().into();
        let events = &self.egui.egui_winit.egui_input().events;
        let events = events[std::mem::replace(&mut self.followed, events.len())..].to_vec();
        let ctx = self.egui.egui_ctx.clone();
        for event in events {
            let held = self.pointer.is_busy() || ctx.input(|input| input.pointer.any_down());
            let pressed = matches!(event, egui::Event::PointerButton { pressed: true, .. });
            if pressed || !held && self.last_edit.elapsed() > ONE_GESTURE {
                self.room.desk_mut().mid_gesture = false;
            }

            let surface = Surface { ctx: &ctx, room: &self.room, size };
            if !self.room.blank {
                self.pointer
                    .handle(&event, &surface)
                    .into_iter()
                    .for_each(|command| self.obey(command));
            }
        }
    }

    /// Between frames, adds one short batch to a still picture. Says whether there is more to do.
    pub fn refine(&mut self) -> bool {
        let Some(frame) = self.refining.take() else { return false };
        let exposed = self.room.desk_mut().stage.expose(frame, Instant::now());
        self.failed = exposed.is_err();
        self.progress = self.room.survive(exposed).unwrap_or(1.0);
        self.refining = (self.progress < 1.0 && !self.hidden).then_some(frame);
        let wait = SHOW_EVERY.saturating_sub(self.last_frame.elapsed());
        self.alarm.ring_in(if self.refining.is_some() { wait } else { Duration::ZERO });
        self.refining.is_some()
    }

    /// Runs the water, and makes sure that there is a picture to show.
    fn work(&mut self, frame: Frame, elapsed: Duration) -> Result<()> {
        let elapsed = if self.was_running { elapsed } else { Duration::ZERO };
        self.room.sweep(elapsed)?;
        let is_sweeping = self.room.is_sweeping();
        let desk = self.room.desk_mut();
        let wake = desk.tick(elapsed)?.into_iter().chain(is_sweeping.then_some(Duration::ZERO));
        wake.into_iter().for_each(|wait| self.alarm.ring_in(wait));
        let is_watched =
            desk.is_running() && !is_sweeping && self.last_edit.elapsed() > ONE_GESTURE;
        let gap = if is_watched {
            (0.9 / desk.stage.scene().wave.steps_per_second).min(1.0)
        } else {
            0.0
        };
        self.drafted =
            desk.stage.draft(frame, self.budget.for_picture(Duration::from_secs_f64(gap)))?;
        if self.drafted.is_some() {
            (self.last_change, self.progress) = (Instant::now(), 0.0);
        }
        let unsettled = SETTLE.saturating_sub(self.last_change.elapsed());
        self.refining = (unsettled.is_zero() && self.progress < 1.0).then_some(frame);
        if !unsettled.is_zero() {
            self.alarm.ring_in(unsettled);
        }
        // Running water never settles, so its screenshot is finished on the spot.
        if self.room.screenshot && (self.progress >= 1.0 || self.room.desk().is_running()) {
            self.room.screenshot = false;
            let saved = self.screenshot(frame);
            self.room.survive(saved);
        }
        Ok(())
    }

    fn screenshot(&mut self, frame: Frame) -> Result<()> {
        let desk = self.room.desk_mut();
        let path = files::export_path(&desk.sheet, "", "png");
        capture::write_png(&mut desk.stage, frame, &path, &mut |_, _| ())?;
        self.room.tell(format!("Saved {}", std::path::absolute(path)?.display()));
        Ok(())
    }

    /// Lays out all that egui draws, and returns what the user asked for through it.
    fn lay_out(&mut self, frame: Frame, progress: f64) -> Vec<Command> {
        let (room, mut commands) = (&mut self.room, Vec::new());
        room.notice.take_if(|notice| notice.until.is_some_and(|until| until <= Instant::now()));
        if let Some(until) = room.notice.as_ref().and_then(|notice| notice.until) {
            self.alarm.ring_in(until.saturating_duration_since(Instant::now()));
        }
        let status = match progress {
            _ if room.recording => {
                format!("Recording, {:.0} s", self.recorder.as_ref().map_or(0.0, Recorder::seconds))
            }
            _ if room.screenshot => format!("Screenshot {:.0}%", progress * 100.0),
            _ if room.desk().paused => "Paused".into(),
            _ if progress > 0.0 && progress < 1.0 => format!("Refining {:.0}%", progress * 100.0),
            _ => String::new(),
        };
        self.followed = 0;
        let (ctx, scene) = (&self.egui.egui_ctx, room.scene());
        let larger =
            theme::scale(scene, frame.size) / self.gl_window.window().scale_factor() as f32;
        ctx.set_zoom_factor(if scene.display.projector { larger.max(1.0) } else { 1.0 });
        theme::choose(ctx, scene);
        self.egui.run(self.gl_window.window(), |ui| {
            let ctx = ui.ctx();
            if room.blank {
                return ctx.set_cursor_icon(egui::CursorIcon::None);
            }

            if !theme::has_room(ctx.content_rect().shrink(30.0)) {
                return;
            }
            self.pointer.draw(&Surface { ctx, room, size: frame.size });
            // A lecture with no panel is all slide.
            let mut space = ctx.content_rect();
            if room.giving().is_none() || room.panel || room.recording {
                space.max.y = help::hint(ctx, room, &status).top();
            }
            let space = overlay::band(ctx, space.shrink(theme::GAP), room.scene());
            let panel =
                room.panel.then(|| self.panel.show(ctx, space, room, &mut commands)).flatten();
            let edits = room.overlay.show(ctx, &room.desk().stage, space, panel, true);
            commands.extend((!edits.is_empty()).then_some(Command::Edit(edits)));
            if room.help && help::help(ctx, room) {
                commands.push(Command::Help);
            }
            if let Some(Question::Typed(purpose, text)) = &mut room.question {
                commands.extend(dialog::ask_in_window(ctx, *purpose, text));
            }
            let loading = room.loading.as_ref().map(|loading| Notice {
                text: format!("Reading {} ...", loading.source.display()),
                until: Some(Instant::now()),
            });
            loading
                .as_ref()
                .or(room.notice.as_ref())
                .into_iter()
                .for_each(|notice| help::notice(ctx, space, notice, room.scene()));
        });
        commands
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.egui.destroy();
    }
}
