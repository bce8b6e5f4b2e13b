//! The window: winit's events in, frames out.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::window::DesktopWindow;
use crate::app::{Autosave, Command, LoadedScene, OpenScene};
use crate::core::Size;
use crate::gpu::{CONTEXT_LOST, Shaders};

const INSTEAD: &str =
    "Without a window, `raywave render SOURCE -o picture.png` draws the same pictures.";

const RESET_AGAIN: Duration = Duration::from_secs(20);

pub struct Options {
    pub shown: LoadedScene,
    /// Scenes for the other views.
    pub others: Vec<OpenScene>,
    pub shaders: Shaders,
    /// Of the window that this one goes on from.
    pub autosave: Option<Autosave>,
    pub size: Option<Size>,
    pub fullscreen: bool,
    pub projector: bool,
    pub timings: bool,
    pub fps: f64,
    pub monitor: Option<usize>,
}

/// What keeps a window from opening, as far as can be told without trying.
pub fn obstacle() -> Option<String> {
    #[cfg(target_os = "linux")]
    {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
        if !wayland && !is_set("DISPLAY") {
            return Some("there is no display (DISPLAY and WAYLAND_DISPLAY are unset); use a desktop, `ssh -X` or `xvfb-run`".into());
        }
        // winit panics if it cannot load these.
        if xkbcommon_dl::xkbcommon_option().is_none()
            || !wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none()
        {
            return Some("libxkbcommon is missing; on Debian or Ubuntu, sudo apt-get install libxkbcommon-x11-0".into());
        }
    }
    None
}

/// Opens the window, and returns when it is closed.
pub fn run(options: Options) -> Result<()> {
    if let Some(obstacle) = obstacle() {
        bail!("cannot open a window: {obstacle}.\n{INSTEAD}");
    }
    let event_loop = EventLoop::with_user_event().build().map_err(|error| {
        // winit starts its message with a line of its own source.
        let cause = error.to_string();
        let cause = cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": ")).map_or(&*cause, |split| split.1);
        anyhow!(
            "cannot open a window on this display: {cause}.\nCheck DISPLAY; X11 also needs libx11-xcb1, libxcursor1 and libxi6.\n{INSTEAD}"
        )
    })?;
    // Ctrl+C in the terminal quits as Ctrl+Q does, so that edits are kept and a recording is whole.
    let proxy = event_loop.create_proxy();
    let _ = ctrlc::set_handler(move || drop(proxy.send_event(Command::Quit)));
    let mut handler = Handler {
        options: Some(options),
        proxy: event_loop.create_proxy(),
        app: None,
        reopened: None,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut handler)?;
    handler.outcome
}

/// winit gives out windows only once its loop runs, so the app is made then.
struct Handler {
    options: Option<Options>,
    proxy: EventLoopProxy<Command>,
    app: Option<DesktopWindow>,
    /// When the window was last opened anew, after its context was lost.
    reopened: Option<Instant>,
    outcome: Result<()>,
}

impl Handler {
    fn end(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.outcome = Err(error);
        event_loop.exit();
    }

    /// After the system has reset the GPU, opens the window again with its scenes. If that happens
    /// again at once, the scene is likely the cause, and the program ends.
    fn replace_if_lost(&mut self, event_loop: &ActiveEventLoop) {
        let Some(mut app) = self.app.take_if(|app| app.app.resources.gpu.is_lost()) else { return };
        let kept = app.app.keep_edits().and(app.stop_recording());
        let is_again =
            self.reopened.replace(Instant::now()).is_some_and(|last| last.elapsed() < RESET_AGAIN);
        let options = app.into_options();
        let reopened =
            (!is_again).then(|| DesktopWindow::open(event_loop, options, self.proxy.clone()));
        match (reopened, kept) {
            (Some(Ok(app)), kept) => {
                let app = &mut self.app.insert(app).app;
                let news = anyhow!(
                    "The window was opened again, because {CONTEXT_LOST}. Your edits are kept; the water starts again."
                );
                app.report(kept.and(Err::<(), _>(news)));
            }
            (_, Ok(())) => self.end(
                event_loop,
                anyhow!("{CONTEXT_LOST}. Your edits are kept; `raywave --resume` brings them back"),
            ),
            (_, Err(error)) => self.end(event_loop, error.context(CONTEXT_LOST)),
        }
    }
}

impl ApplicationHandler<Command> for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self
            .options
            .take()
            .map(|options| DesktopWindow::open(event_loop, options, self.proxy.clone()))
        {
            Some(Ok(app)) => self.app = Some(app),
            Some(Err(error)) => self.end(event_loop, error),
            None => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        // A window that has been replaced still reports its end.
        let Some(app) = self.app.as_mut().filter(|app| app.window_id() == window) else { return };
        match app.handle(event) {
            Err(_) if app.app.resources.gpu.is_lost() => self.replace_if_lost(event_loop),
            Err(error) => self.end(event_loop, error),
            Ok(()) => {}
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, command: Command) {
        if let Some(app) = &mut self.app {
            app.execute(command);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(app) = &mut self.app else { return };
        if app.app.quitting {
            return event_loop.exit();
        }
        let due = app.next_frame();
        if due.is_none_or(|due| due > Instant::now()) && app.refine() {
            return event_loop.set_control_flow(ControlFlow::Poll);
        }
        event_loop.set_control_flow(match app.next_frame() {
            Some(due) if due > Instant::now() => ControlFlow::WaitUntil(due),
            Some(_) => {
                app.request_frame();
                ControlFlow::Wait
            }
            None => ControlFlow::Wait,
        });
    }

    /// GL objects must go while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(Err(error)) =
            self.app.take().map(|mut app| app.app.keep_edits().and(app.stop_recording()))
        {
            self.outcome = Err(error);
        }
    }
}
