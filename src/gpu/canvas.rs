//! A web page's canvas, with a WebGL 2 context. It stands in for the desktop's window.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use web_sys::wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext};
use winit::platform::web::WindowExtWebSys;
use winit::window::Window;

use super::context::{CONTEXT_LOST, GlContext};
use super::framebuffer::Framebuffer;
use crate::core::Size;

/// Pictures are made off screen, so the canvas needs nothing but 8-bit colour.
const ATTRIBUTES: &str = r#"{"alpha": false, "antialias": false, "depth": false}"#;

/// From the extension WEBGL_debug_renderer_info.
const UNMASKED_RENDERER: u32 = 0x9246;

pub struct GlWindow {
    pub context: Rc<GlContext>,
    window: Rc<Window>,
    canvas: HtmlCanvasElement,
}

impl GlWindow {
    pub fn on(window: Rc<Window>) -> Result<Self> {
        let canvas = window.canvas().context("there is no canvas")?;
        let attributes = js_sys::JSON::parse(ATTRIBUTES).expect("it is JSON");
        let webgl: WebGl2RenderingContext = (canvas.get_context_with_context_options("webgl2", &attributes).ok().flatten())
            .context("This browser offers no WebGL 2, which raywave draws with. Turn on graphics acceleration in its settings, or try a newer browser.")?
            .unchecked_into();
        ensure!(!webgl.is_context_lost(), CONTEXT_LOST);
        let enable = |extension| matches!(webgl.get_extension(extension), Ok(Some(_)));
        ensure!(
            enable("EXT_color_buffer_float"),
            "This device's WebGL 2 cannot draw into floating-point textures (EXT_color_buffer_float), which raywave needs. Try another browser or device."
        );
        // `Driver` notes whether these two are there.
        enable("EXT_float_blend");
        enable("OES_texture_float_linear");
        let text = |name| webgl.get_parameter(name).ok()?.as_string();
        let is_masked = text(glow::RENDERER).as_deref() == Some("WebKit WebGL")
            && enable("WEBGL_debug_renderer_info");
        let renderer =
            text(if is_masked { UNMASKED_RENDERER } else { glow::RENDERER }).unwrap_or_default();
        let gl = glow::Context::from_webgl2_context(webgl.clone());
        let context =
            GlContext::new(gl, renderer, Box::new(move || webgl.is_context_lost()), Rc::new(()))?;
        Ok(Self { context, window, canvas })
    }

    pub fn window(&self) -> &Window {
        &self.window
    }

    /// Gives the canvas a pixel for each of the screen's, and returns its framebuffer unless it has no area.
    pub fn framebuffer(&mut self) -> Option<Framebuffer> {
        let size: Size = self.window.inner_size().into();
        if size != [self.canvas.width(), self.canvas.height()] {
            self.canvas.set_width(size[0]);
            self.canvas.set_height(size[1]);
        }
        (!size.contains(&0)).then(|| Framebuffer::of_window(&self.context, size))
    }

    /// A page may not wait for the GPU.
    pub fn finish_frame(&self) {}

    /// The browser shows the canvas by itself.
    pub fn present(&self) -> Result<()> {
        self.context.ensure_alive()
    }
}

impl GlContext {
    /// Work that is not shown shares the canvas's context.
    pub fn headless() -> Result<Rc<Self>> {
        Self::current().context(CONTEXT_LOST)
    }
}
