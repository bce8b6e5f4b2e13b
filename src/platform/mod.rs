//! What differs from one system to another.

mod desktop;

pub use desktop::{Options, Watcher, obstacle, run};
