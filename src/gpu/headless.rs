//! A context with nothing on screen.

use std::rc::Rc;

use anyhow::Result;

use super::context::GlContext;
use super::glutin_context::no_usable_gl;

impl GlContext {
    /// This thread's context, made if there is none yet. On Linux it needs no display, and waits
    /// until no other thread has one.
    pub fn headless() -> Result<Rc<Self>> {
        Self::current().map_or_else(|| open().map_err(no_usable_gl), Ok)
    }
}

/// Listed devices can be unusable, so each is tried in turn, hardware first.
#[cfg(not(any(windows, target_os = "macos")))]
fn open() -> Result<Rc<GlContext>> {
    use std::sync::{Mutex, PoisonError};

    use anyhow::{Context, anyhow};
    use glutin::api::egl::device::Device;
    use glutin::api::egl::display::Display;
    use glutin::config::{Api, Config, ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glutin::context::NotCurrentContext;
    use glutin::display::GlDisplay;

    use super::glutin_context::{adopt, create_context};

    // For each draw, Mesa 22's llvmpipe reads the queues of all the process's contexts with no lock,
    // and can crash if another thread is drawing.
    static TURN: Mutex<()> = Mutex::new(());
    let turn = Rc::new(TURN.lock().unwrap_or_else(PoisonError::into_inner));

    let open_on = |device: &Device| {
        let display = unsafe { Display::with_device(device, None) }?;
        let template = ConfigTemplateBuilder::new()
            .with_api(Api::OPENGL)
            .with_surface_type(ConfigSurfaceTypes::empty());
        let config = unsafe { display.find_configs(template.build()) }?
            .next()
            .context("it has no OpenGL configuration")?;
        let NotCurrentContext::Egl(context) = create_context(&Config::Egl(config), None)? else {
            unreachable!("an EGL configuration makes an EGL context")
        };
        adopt(&display, Rc::new((context.make_current_surfaceless()?, turn.clone())))
    };

    let mut devices: Vec<Device> =
        Device::query_devices().context("EGL lists no devices")?.collect();
    devices.sort_by_key(|device| device.extensions().contains("EGL_MESA_device_software"));
    let mut found = Err(anyhow!("EGL lists no devices"));
    for device in &devices {
        found = found.or_else(|_| open_on(device));
    }
    found
}

/// Windows and macOS give a context only to a window, so this one stays hidden.
#[cfg(any(windows, target_os = "macos"))]
fn open() -> Result<Rc<GlContext>> {
    use super::window::{
        GlWindow, {self},
    };

    let event_loop = winit::event_loop::EventLoop::new()?;
    let hidden = winit::window::Window::default_attributes().with_visible(false);
    let display = glutin_winit::DisplayBuilder::new().with_window_attributes(Some(hidden));
    let built = display.build(&event_loop, window::template(), window::plainest);
    Ok(GlWindow::attach(built, Box::new(event_loop))?.context)
}
