//! How work on the GPU waits. Headless, it blocks. In the window it yields, and says what it is waiting
//! for, so that keys and panels go on answering.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;

use super::context::GlContext;
use super::sync::Fence;
use crate::core::{IN_BROWSER, host, poll_until, yield_now};

/// The longest that the window blocks at a time.
const SLICE: Duration = Duration::from_millis(2);

const LONGEST_DELAY: Duration = Duration::from_millis(16);

#[derive(Default)]
pub struct Waiting {
    pub is_interactive: bool,
    activity: Cell<Option<&'static str>>,
    wants_frame: Cell<bool>,
    /// The time that has gone on compiling and uploading.
    stalled: Cell<Duration>,
    /// In a browser, the shortest wait for a fence so far, and all the time that has gone on such delays.
    least_delay: Cell<Option<Duration>>,
    delayed: Cell<Duration>,
}

impl Waiting {
    pub fn interactive() -> Self {
        Self { is_interactive: true, ..Self::default() }
    }

    /// Whether work must leave the thread free while it waits.
    pub fn must_yield(&self) -> bool {
        self.is_interactive || IN_BROWSER
    }

    /// A clock that stands still during a stall, which says nothing of how long a picture takes.
    pub fn now(&self) -> Duration {
        host().now() - self.stalled.get()
    }

    /// A clock for timing draws. It also leaves out a browser's delay in saying that they are done, which a
    /// smaller draw would not shorten.
    pub fn work_clock(&self) -> Duration {
        self.now().saturating_sub(self.delayed.get())
    }

    /// What is holding the picture up, in words for the screen.
    pub fn activity(&self) -> Option<&'static str> {
        self.activity.get()
    }

    /// Whether work is held back until the window has shown `activity`.
    pub fn wants_frame(&self) -> bool {
        self.wants_frame.get()
    }

    pub fn frame_shown(&self) {
        self.wants_frame.set(false);
    }

    /// Runs work in which the driver may block, as when it compiles. With an `activity`, the window
    /// first shows that, along with its answer to whatever the user has just done.
    pub async fn stall<T>(
        &self,
        activity: Option<&'static str>,
        work: impl Future<Output = T>,
    ) -> T {
        let (start, outer) = (self.now(), self.activity.get());
        if self.is_interactive && activity.is_some() {
            self.activity.set(activity);
            self.wants_frame.set(true);
            poll_until(|| !self.wants_frame()).await;
        }
        let result = work.await;
        self.activity.set(outer);
        yield_now().await;
        self.stalled.set(host().now() - start);
        result
    }

    /// Until the GPU has drawn all that has been submitted.
    pub async fn for_gpu(&self, context: &Rc<GlContext>) -> Result<()> {
        let fence = Fence::new(context)?;
        if IN_BROWSER {
            let start = host().now();
            poll_until(|| fence.is_reached(Duration::ZERO) || context.is_lost()).await;
            let delay = (host().now() - start).min(self.least_delay.get().unwrap_or(LONGEST_DELAY));
            self.least_delay.set(Some(delay));
            self.delayed.set(self.delayed.get() + delay);
            return context.ensure_alive().and_then(|()| context.check_now(|| "drawing".into()));
        }
        let patience = if self.is_interactive { SLICE } else { Duration::from_secs(1) };
        while !fence.is_reached(patience) {
            context.ensure_alive()?;
            yield_now().await;
        }
        context.ensure_alive()
    }
}
