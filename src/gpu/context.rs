//! An OpenGL context.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use glow::HasContext;
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, NotCurrentContext, Robustness, Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::GlDisplay;

use super::driver::Driver;
use super::quirks::refuse_if_broken;

/// What to do when there is no OpenGL 3.3.
pub const INSTALL_ADVICE: &str = if cfg!(target_os = "linux") {
    "Install Mesa, which needs no graphics card:\n  \
     Debian, Ubuntu: sudo apt-get install libegl1 libgl1-mesa-dri\n  \
     Fedora:         sudo dnf install mesa-libEGL mesa-dri-drivers"
} else {
    "Install your graphics card's own driver. A remote desktop may hide it: try at the machine itself."
};

pub const CONTEXT_LOST: &str =
    "the system reset the graphics driver, and the OpenGL context was lost";

thread_local! {
    static CURRENT: RefCell<Weak<GlContext>> = const { RefCell::new(Weak::new()) };
}

/// A current OpenGL 3.3 core context.
pub struct GlContext {
    pub(crate) gl: Arc<glow::Context>,
    pub driver: Driver,
    /// Core GL wants a vertex array bound, though our vertex shaders fetch their own data.
    pub(crate) no_attributes: glow::VertexArray,
    /// `glGetGraphicsResetStatus`, where the driver has it. It tells of a reset only once.
    reset_status: Option<unsafe extern "system" fn() -> u32>,
    pub(crate) is_lost: Cell<bool>,
    /// The context and whatever it draws on.
    _owner: Rc<dyn Any>,
}

impl GlContext {
    /// Wraps the context that `owner` holds, which the caller has just made current.
    pub(crate) fn adopt(display: &impl GlDisplay, owner: Rc<dyn Any>) -> Result<Rc<Self>> {
        let gl = unsafe {
            glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name))
        };
        let text = |name| unsafe { gl.get_parameter_string(name) };
        let (renderer, version) = (text(glow::RENDERER), text(glow::VERSION));
        ensure!(
            (gl.version().major, gl.version().minor) >= (3, 3),
            "{renderer} offers only OpenGL {version}"
        );
        let limit = |name| unsafe { gl.get_parameter_i32(name) } as u32;
        let driver = Driver {
            renderer,
            version,
            vendor: text(glow::VENDOR),
            glsl: text(glow::SHADING_LANGUAGE_VERSION),
            max_side: limit(glow::MAX_TEXTURE_SIZE).min(limit(glow::MAX_RENDERBUFFER_SIZE)),
            max_table: limit(glow::MAX_TEXTURE_BUFFER_SIZE),
        };
        refuse_if_broken(&driver)?;
        let no_attributes = unsafe { gl.create_vertex_array() }.map_err(anyhow::Error::msg)?;
        let names = [
            ("GL_KHR_robustness", c"glGetGraphicsResetStatus"),
            ("GL_ARB_robustness", c"glGetGraphicsResetStatusARB"),
        ];
        let offered =
            names.into_iter().find(|(extension, _)| gl.supported_extensions().contains(*extension));
        // Both extensions give the function this signature, and a null address becomes `None`.
        let reset_status =
            offered.and_then(|(_, name)| unsafe {
                std::mem::transmute::<
                    *const std::ffi::c_void,
                    Option<unsafe extern "system" fn() -> u32>,
                >(display.get_proc_address(name))
            });
        let gpu = Rc::new(Self {
            gl: Arc::new(gl),
            driver,
            no_attributes,
            reset_status,
            is_lost: Cell::new(false),
            _owner: owner,
        });
        CURRENT.set(Rc::downgrade(&gpu));
        Ok(gpu)
    }

    pub(crate) fn current() -> Option<Rc<Self>> {
        CURRENT.with_borrow(Weak::upgrade)
    }

    /// For egui's painter.
    pub fn glow(&self) -> Arc<glow::Context> {
        self.gl.clone()
    }

    /// Whether the system has reset the GPU, after which this context draws nothing.
    pub fn is_lost(&self) -> bool {
        if self.reset_status.is_some_and(|status| unsafe { status() } != glow::NO_ERROR) {
            self.is_lost.set(true);
        }
        self.is_lost.get()
    }

    pub fn ensure_alive(&self) -> Result<()> {
        ensure!(!self.is_lost(), CONTEXT_LOST);
        Ok(())
    }

    /// GL reports failure only when asked, and what failed reads back as zeros.
    pub(crate) fn check(&self, doing: impl FnOnce() -> String) -> Result<()> {
        match unsafe { self.gl.get_error() } {
            glow::NO_ERROR => Ok(()),
            glow::CONTEXT_LOST => {
                self.is_lost.set(true);
                bail!(CONTEXT_LOST)
            }
            glow::OUT_OF_MEMORY => bail!("out of GPU memory while {}; try a smaller size", doing()),
            code => bail!("OpenGL error {code:#06x} while {}", doing()),
        }
    }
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
