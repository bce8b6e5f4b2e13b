//! Making a context on the desktop.

use std::any::Any;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use glow::HasContext;
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, NotCurrentContext, Robustness, Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::GlDisplay;

use super::context::GlContext;

/// What to do when there is no OpenGL 3.3.
pub const INSTALL_ADVICE: &str = if cfg!(target_os = "linux") {
    "Install Mesa, which needs no graphics card:\n  \
     Debian, Ubuntu: sudo apt-get install libegl1 libgl1-mesa-dri\n  \
     Fedora:         sudo dnf install mesa-libEGL mesa-dri-drivers"
} else {
    "Install your graphics card's own driver. A remote desktop may hide it: try at the machine itself."
};

/// Wraps the context that `owner` holds, which the caller has just made current.
pub fn adopt(display: &impl GlDisplay, owner: Rc<dyn Any>) -> Result<Rc<GlContext>> {
    let gl =
        unsafe { glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)) };
    let [renderer, version] =
        [glow::RENDERER, glow::VERSION].map(|name| unsafe { gl.get_parameter_string(name) });
    ensure!(
        (gl.version().major, gl.version().minor) >= (3, 3),
        "{renderer} offers only OpenGL {version}"
    );
    let names = [
        ("GL_KHR_robustness", c"glGetGraphicsResetStatus"),
        ("GL_ARB_robustness", c"glGetGraphicsResetStatusARB"),
    ];
    let offered =
        names.into_iter().find(|(extension, _)| gl.supported_extensions().contains(*extension));
    // Both extensions give the function this signature, and a null address becomes `None`.
    let reset_status = offered.and_then(|(_, name)| unsafe {
        std::mem::transmute::<*const std::ffi::c_void, Option<unsafe extern "system" fn() -> u32>>(
            display.get_proc_address(name),
        )
    });
    let was_reset =
        move || reset_status.is_some_and(|status| unsafe { status() } != glow::NO_ERROR);
    GlContext::new(gl, renderer, Box::new(was_reset), owner)
}

pub fn create_context(
    config: &glutin::config::Config,
    window: Option<raw_window_handle::RawWindowHandle>,
) -> Result<NotCurrentContext> {
    let create = |robustness| {
        let attributes = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
            .with_profile(GlProfile::Core)
            .with_robustness(robustness)
            .build(window);
        unsafe { config.display().create_context(config, &attributes) }
    };
    // Only a robust context is told of a reset. macOS and some drivers have none.
    create(Robustness::RobustLoseContextOnReset)
        .or_else(|_| create(Robustness::NotRobust))
        .context("the driver has no OpenGL 3.3 core")
}

pub fn no_usable_gl(cause: anyhow::Error) -> anyhow::Error {
    anyhow::anyhow!("no usable OpenGL 3.3 driver ({cause:#}).\n{INSTALL_ADVICE}")
}

/// Ends the process with no exit handlers. A driver's would free what another thread is drawing with, and crash.
pub fn exit_at_once(status: i32) -> ! {
    unsafe extern "C" {
        safe fn _exit(status: std::ffi::c_int) -> !;
    }
    _exit(status)
}
