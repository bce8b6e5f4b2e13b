//! Waiting without blocking. The window polls its futures between frames, and a headless run blocks on them.

use std::task::Poll;

use futures_channel::oneshot;

use super::host::host;

/// Lets whoever is polling do something else first.
pub async fn yield_now() {
    let mut has_yielded = false;
    std::future::poll_fn(|context| {
        if std::mem::replace(&mut has_yielded, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await
}

/// For what sends no signal when it is ready. The window polls again every few milliseconds.
pub async fn poll_until(mut is_ready: impl FnMut() -> bool) {
    std::future::poll_fn(|_| if is_ready() { Poll::Ready(()) } else { Poll::Pending }).await
}

/// Runs slow work where it holds nothing up.
pub async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> anyhow::Result<T> {
    let (sender, result) = oneshot::channel();
    host().spawn(Box::new(move || drop(sender.send(work()))));
    Ok(result.await?)
}
