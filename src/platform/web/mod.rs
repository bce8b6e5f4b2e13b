//! The same app in a web page. `web/page.html` holds the elements that it names.

mod address;
mod api;
mod controls;
mod database;
mod dom;
mod event_loop;
mod exercise;
mod files;
mod keyboard;
mod navigation;
mod page;
mod system;

pub use event_loop::start;
pub use system::System;
