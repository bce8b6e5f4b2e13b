//! The window: winit's events in, frames out.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::options::Options;
use super::window::DesktopWindow;
use crate::app::Command;
use crate::gpu::CONTEXT_LOST;

const INSTEAD: &str =
    "Without a window, `raywave render SOURCE -o picture.png` draws the same pictures.";

const RESET_AGAIN: Duration = Duration::from_secs(20);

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
        window: None,
        reopened: None,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut handler)?;
    handler.outcome
}

/// winit gives out windows only once its loop runs, so ours is opened then.
struct Handler {
    options: Option<Options>,
    proxy: EventLoopProxy<Command>,
    window: Option<DesktopWindow>,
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
        let Some(mut window) = self.window.take_if(|open| open.window.gl_window.context.is_lost())
        else {
            return;
        };
        let kept = window.close();
        let is_again =
            self.reopened.replace(Instant::now()).is_some_and(|last| last.elapsed() < RESET_AGAIN);
        let options = window.into_options();
        let reopened = (!is_again).then(|| self.open(event_loop, options));
        match (reopened, kept) {
            (Some(Ok(open)), kept) => {
                let news = anyhow!(
                    "The window was opened again, because {CONTEXT_LOST}. Your edits are kept; the water starts again."
                );
                open.window.main_loop.app.report(kept.and(Err::<(), _>(news)));
            }
            (_, Ok(())) => self.end(
                event_loop,
                anyhow!("{CONTEXT_LOST}. Your edits are kept; `raywave --resume` brings them back"),
            ),
            (_, Err(error)) => self.end(event_loop, error.context(CONTEXT_LOST)),
        }
    }

    fn open(
        &mut self,
        event_loop: &ActiveEventLoop,
        options: Options,
    ) -> Result<&mut DesktopWindow> {
        Ok(self.window.insert(DesktopWindow::open(event_loop, options, self.proxy.clone())?))
    }
}

impl ApplicationHandler<Command> for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(Err(error)) =
            self.options.take().map(|options| self.open(event_loop, options).map(drop))
        {
            self.end(event_loop, error);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        // A window that has been replaced still reports its end.
        let Some(open) =
            self.window.as_mut().filter(|open| open.window.gl_window.window().id() == id)
        else {
            return;
        };
        match open.handle(event) {
            Err(_) if open.window.gl_window.context.is_lost() => self.replace_if_lost(event_loop),
            Err(error) => self.end(event_loop, error),
            Ok(()) => {}
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, command: Command) {
        if let Some(open) = &mut self.window {
            open.window.main_loop.execute(command);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(open) = &mut self.window else { return };
        if open.window.main_loop.app.quitting {
            return event_loop.exit();
        }
        event_loop.set_control_flow(open.step());
    }

    /// GL objects must go while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(Err(error)) = self.window.take().map(|mut window| window.close()) {
            self.outcome = Err(error);
        }
    }
}
