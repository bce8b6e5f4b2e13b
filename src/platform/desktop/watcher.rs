//! Tells the window when a scene, a file that it uses or a shader has been saved.

use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::app::{Command, Waker};

/// A save can be several events, with the file missing or empty in between.
const QUIET: Duration = Duration::from_millis(80);
/// A folder that is never quiet is still looked at this often.
const LONGEST_WAIT: Duration = Duration::from_millis(400);

/// It watches folders, not files: many editors save by putting a new file in the old one's place.
pub struct Watcher(RecommendedWatcher);

impl Watcher {
    pub fn start(wake: Waker) -> Result<Self> {
        let (sender, events) = mpsc::channel();
        std::thread::spawn(move || {
            while events.recv().is_ok() {
                let start = Instant::now();
                while start.elapsed() < LONGEST_WAIT && events.recv_timeout(QUIET).is_ok() {}
                wake(Command::FilesChanged);
            }
        });
        let on_event = move |event: notify::Result<notify::Event>| {
            // Reading a file is an event too, and would never end.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = sender.send(());
            }
        };
        Ok(Self(notify::recommended_watcher(on_event).context("cannot watch for saved files")?))
    }

    pub fn watch(&mut self, folder: &Path, with_subfolders: bool) -> Result<()> {
        let mode =
            if with_subfolders { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        self.0
            .watch(folder, mode)
            .with_context(|| format!("cannot watch {} for saved files", folder.display()))
    }
}
