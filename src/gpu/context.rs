//! An OpenGL context.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use glow::HasContext;

use super::driver::Driver;
use super::quirks::refuse_if_broken;
use crate::core::IN_BROWSER;

pub const CONTEXT_LOST: &str =
    "the system reset the graphics driver, and the OpenGL context was lost";

thread_local! {
    static CURRENT: RefCell<Weak<GlContext>> = const { RefCell::new(Weak::new()) };
}

/// A current OpenGL 3.3 core or WebGL 2 context.
pub struct GlContext {
    pub(crate) gl: Arc<glow::Context>,
    pub driver: Driver,
    /// Core GL wants a vertex array bound, though our vertex shaders fetch their own data.
    pub(crate) no_attributes: glow::VertexArray,
    was_reset: Box<dyn Fn() -> bool>,
    pub(crate) is_lost: Cell<bool>,
    /// The context and whatever it draws on.
    _owner: Rc<dyn Any>,
}

impl GlContext {
    /// `gl` must be current. `was_reset` need tell of a reset only once.
    pub(super) fn new(
        gl: glow::Context,
        renderer: String,
        was_reset: Box<dyn Fn() -> bool>,
        owner: Rc<dyn Any>,
    ) -> Result<Rc<Self>> {
        let text = |name| unsafe { gl.get_parameter_string(name) };
        let has = |extension| !IN_BROWSER || gl.supported_extensions().contains(extension);
        let limit = |name| unsafe { gl.get_parameter_i32(name) } as u32;
        let driver = Driver {
            renderer,
            version: text(glow::VERSION),
            vendor: text(glow::VENDOR),
            glsl: text(glow::SHADING_LANGUAGE_VERSION),
            max_side: limit(glow::MAX_TEXTURE_SIZE).min(limit(glow::MAX_RENDERBUFFER_SIZE)),
            max_table: if IN_BROWSER { 0 } else { limit(glow::MAX_TEXTURE_BUFFER_SIZE) },
            blends_floats: has("EXT_float_blend"),
            filters_floats: has("OES_texture_float_linear"),
        };
        refuse_if_broken(&driver)?;
        let no_attributes = unsafe { gl.create_vertex_array() }.map_err(anyhow::Error::msg)?;
        let gpu = Rc::new(Self {
            #[allow(clippy::arc_with_non_send_sync, reason = "egui's painter takes an Arc")]
            gl: Arc::new(gl),
            driver,
            no_attributes,
            was_reset,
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
        if (self.was_reset)() {
            self.is_lost.set(true);
        }
        self.is_lost.get()
    }

    pub(super) fn flush(&self) {
        unsafe { self.gl.flush() }
    }

    pub fn ensure_alive(&self) -> Result<()> {
        ensure!(!self.is_lost(), CONTEXT_LOST);
        Ok(())
    }

    /// GL reports failure only when asked, and what failed reads back as zeros.
    /// In a browser the question waits for another process, so there it is put only at each fence.
    pub(crate) fn check(&self, doing: impl FnOnce() -> String) -> Result<()> {
        if IN_BROWSER { Ok(()) } else { self.check_now(doing) }
    }

    pub(super) fn check_now(&self, doing: impl FnOnce() -> String) -> Result<()> {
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
