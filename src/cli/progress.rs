//! Progress on standard error: a bar on a terminal, and a line now and then in a log.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::output::note;

/// Work that ends sooner than this shows nothing.
const QUIET: Duration = Duration::from_secs(1);
const BETWEEN_LINES: Duration = Duration::from_secs(5);

pub struct Bar {
    next: Instant,
    bar: Option<ProgressBar>,
}

impl Default for Bar {
    fn default() -> Self {
        Self { next: Instant::now() + QUIET, bar: None }
    }
}

impl Bar {
    pub fn show(&mut self, task: &'static str, done: f64) {
        if Instant::now() < self.next {
            return;
        }
        if std::io::stderr().is_terminal() {
            let style = || {
                ProgressStyle::with_template("{msg} {wide_bar} {percent}% ({eta} left)")
                    .expect("valid")
            };
            let bar = self.bar.get_or_insert_with(|| ProgressBar::new(10_000).with_style(style()));
            bar.set_message(task);
            bar.set_position((done * 10_000.0) as u64);
        } else {
            note(format_args!("{task}: {:.0}%", done * 100.0));
            self.next = Instant::now() + BETWEEN_LINES;
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
