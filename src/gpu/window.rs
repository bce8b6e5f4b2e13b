//! A window with a context to draw on it.

use std::any::Any;
use std::error::Error;
use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use glow::HasContext;
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::error::ErrorKind;
use glutin::prelude::{GlConfig, GlDisplay, GlSurface, NotCurrentGlContext};
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow as _};
use raw_window_handle::HasWindowHandle;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use super::context::GlContext;
use super::framebuffer::Framebuffer;
use super::glutin_context::{adopt, create_context, no_usable_gl};
use super::rect::Rect;
use crate::core::Size;

pub struct GlWindow {
    pub context: Rc<GlContext>,
    parts: Rc<Parts>,
    surface_size: Size,
}

/// Dropped in this order: some drivers crash if the window goes before its context.
struct Parts {
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    window: Window,
    _event_loop: Box<dyn Any>,
}

pub fn template() -> ConfigTemplateBuilder {
    ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0)
}

/// Pictures are made off screen, so the window needs nothing but 8-bit colour.
pub fn plainest(configs: Box<dyn Iterator<Item = Config> + '_>) -> Config {
    let extras = |config: &Config| {
        (
            !config.hardware_accelerated(),
            config.num_samples(),
            config.alpha_size(),
            config.depth_size(),
        )
    };
    configs.min_by_key(extras).expect("glutin reports an error when there is no configuration")
}

impl GlWindow {
    pub fn open(event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self> {
        ensure!(GlContext::current().is_none(), "this thread already has a GL context");
        let built = DisplayBuilder::new().with_window_attributes(Some(attributes)).build(
            event_loop,
            template(),
            plainest,
        );
        Self::attach(built, Box::new(())).map_err(no_usable_gl)
    }

    pub(crate) fn attach(
        built: Result<(Option<Window>, Config), Box<dyn Error>>,
        event_loop: Box<dyn Any>,
    ) -> Result<Self> {
        let (window, config) = built.map_err(|error| anyhow!("{error}"))?;
        let window = window.context("no window was made")?;
        let context = create_context(&config, Some(window.window_handle()?.as_raw()))?;
        let attributes = window.build_surface_attributes(Default::default())?;
        let surface = unsafe { config.display().create_window_surface(&config, &attributes) }?;
        let context = context.make_current(&surface)?;
        // Only a wish: the window limits its own frame rate whether or not this works.
        let _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
        let surface_size = window.inner_size().into();
        let parts = Rc::new(Parts { surface, context, window, _event_loop: event_loop });
        Ok(Self { context: adopt(&config.display(), parts.clone())?, parts, surface_size })
    }

    pub fn window(&self) -> &Window {
        &self.parts.window
    }

    /// Fits the surface to the window, and gives its framebuffer unless the window has no area.
    pub fn framebuffer(&mut self) -> Option<Framebuffer> {
        let size: Size = self.window().inner_size().into();
        let (width, height) = (NonZeroU32::new(size[0])?, NonZeroU32::new(size[1])?);
        if size != self.surface_size {
            self.parts.surface.resize(&self.parts.context, width, height);
            self.surface_size = size;
        }
        Some(Framebuffer::of_window(&self.context, size))
    }

    /// Blocks until the frame is drawn, so that its work can be told from the wait for the retrace.
    pub fn finish_frame(&self) {
        unsafe { self.context.gl.finish() }
    }

    /// Shows the frame, and returns when the next can be drawn.
    pub fn present(&self) -> Result<()> {
        self.window().pre_present_notify();
        let swapped = self.parts.surface.swap_buffers(&self.parts.context);
        if swapped.as_ref().is_err_and(|error| error.error_kind() == ErrorKind::ContextLost) {
            self.context.is_lost.set(true);
        }
        self.context.ensure_alive()?;
        // Many drivers wait for the retrace not in the swap, but when the window is next drawn to.
        Framebuffer::of_window(&self.context, self.surface_size)
            .clear_now(Rect::all([1, 1]), Some([0.0; 3]));
        self.finish_frame();
        swapped.context("cannot show the frame")
    }
}
