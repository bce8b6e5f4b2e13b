//! How the window is to open.

use anyhow::{Context, Result};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window, WindowAttributes};

use crate::app::Start;
use crate::core::Size;
use crate::gpu::Shaders;

pub struct Options {
    pub start: Start,
    pub shaders: Shaders,
    pub is_resumed: bool,
    pub size: Option<Size>,
    pub fullscreen: bool,
    pub timings: bool,
    pub fps: f64,
    pub monitor: Option<usize>,
}

pub fn window_attributes(
    event_loop: &ActiveEventLoop,
    options: &Options,
) -> Result<WindowAttributes> {
    let monitors: Vec<_> = event_loop.available_monitors().collect();
    let choose = |number: usize| {
        let missing =
            || format!("there is no monitor {number}: {} found, counted from 0", monitors.len());
        monitors.get(number).cloned().with_context(missing)
    };
    let chosen = options.monitor.map(choose).transpose()?;
    let screen = chosen.clone().or(event_loop.primary_monitor()).or(monitors.first().cloned());
    let scale = screen.as_ref().map_or(1.0, |monitor| monitor.scale_factor());
    let screen = screen.map(|monitor| monitor.size()).filter(|size| size.width > 0);
    let fitted = |size: PhysicalSize<u32>| {
        screen.map_or(size, |screen| {
            PhysicalSize::new(size.width.min(screen.width), size.height.min(screen.height))
        })
    };
    // A PNG's size counts pixels, whatever their density. The others count points.
    let saved = options
        .start
        .shown
        .snapshot
        .as_ref()
        .map(|_| options.start.shown.open_scene.document.scene().render.size);
    let size: winit::dpi::Size =
        match (options.size, saved.filter(|size| size[0] >= 320 && size[1] >= 240)) {
            (Some(points), _) => LogicalSize::<u32>::from(points).into(),
            (_, Some(pixels)) => fitted(pixels.into()).into(),
            _ => fitted(LogicalSize::new(1280, 720).to_physical(scale))
                .to_logical::<f64>(scale)
                .into(),
        };
    let mut attributes = Window::default_attributes()
        .with_title("raywave")
        .with_inner_size(size)
        .with_fullscreen(options.fullscreen.then(|| Fullscreen::Borderless(chosen.clone())));
    attributes.position = chosen.map(|monitor| monitor.position().into());

    Ok(attributes)
}
