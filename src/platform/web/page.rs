//! What the page holds, which winit's events, the browser's own and `window.raywave` all reach.

use std::cell::RefCell;

use anyhow::{Context, Result};
use winit::event_loop::EventLoopProxy;

use super::dom;
use crate::app::{AppState, Command};
use crate::core::{host, tex};
use crate::gpu::CONTEXT_LOST;
use crate::platform::app_window::AppWindow;

thread_local! {
    /// Empty until the canvas is ready, and while its context is lost.
    pub static WINDOW: RefCell<Option<AppWindow>> = const { RefCell::new(None) };
    pub static PROXY: RefCell<Option<EventLoopProxy<Message>>> = const { RefCell::new(None) };
}

pub enum Message {
    Command(Command),
    /// Something outside winit's events has changed the app.
    Changed,
    ContextLost,
    ContextRestored,
}

pub fn send(message: Message) {
    if let Some(proxy) = PROXY.with_borrow(Clone::clone) {
        let _ = proxy.send_event(message);
    }
}

/// `change` must not move the focus, since winit would hear of that at once.
pub fn with_window<T>(change: impl FnOnce(&mut AppWindow) -> Result<T>) -> Result<T> {
    let result = WINDOW.with_borrow_mut(|window| {
        let window = window.as_mut().context(CONTEXT_LOST)?;
        window.main_loop.app.set_time(host().now());
        change(window)
    });
    send(Message::Changed);
    result
}

pub fn with_app<T>(change: impl FnOnce(&mut AppState) -> Result<T>) -> Result<T> {
    with_window(|window| change(&mut window.main_loop.app))
}

pub fn change_app(change: impl FnOnce(&mut AppState)) -> Result<()> {
    with_app(|app| {
        change(app);
        Ok(())
    })
}

/// Starts work whose error, if any, is shown over the picture.
pub fn spawn(work: impl Future<Output = Result<()>> + 'static) {
    wasm_bindgen_futures::spawn_local(async {
        if let Err(error) = work.await {
            let _ = with_app(|app| Ok(app.report::<()>(Err(error))));
        }
    });
}

/// Tells the tab's title and screen readers what the canvas shows. `rows` are those of its picture.
pub fn describe(app: &AppState, rows: u32) {
    let _ =
        dom::element::<web_sys::Element>("canvas").set_attribute("data-rows", &rows.to_string());
    if dom::document().title() != app.title() {
        dom::document().set_title(&app.title());
    }
    dom::set_text("description", &tex::plain(&app.scene().description));
    dom::set_text("notice", app.chrome.notice.as_ref().map_or("", |notice| &notice.text));
}
