//! Starts an exercise from the gallery, as `raywave new` would. It gets a window of its own, since its
//! unfinished shader would spoil every other scene.

use std::process::Command;

use anyhow::{Context, Result};

use crate::gpu::Shaders;
use crate::homework::{Exercise, write_starter};

/// Returns what to tell the student. A folder that is there already is opened as it stands.
pub fn start(name: &str) -> Result<String> {
    let folder = std::path::absolute(format!("raywave-{name}"))?;
    let scene = folder.join("scene.toml");
    if !scene.exists() {
        write_starter(name.as_ref(), &[], &Shaders::default(), false, &folder)?;
    }
    let mut window = Command::new(std::env::current_exe()?)
        .arg(scene)
        .arg("--shaders")
        .arg(&folder)
        .spawn()
        .context("cannot open a second window")?;
    std::thread::spawn(move || window.wait());
    let task = Exercise::named(name).and_then(|exercise| exercise.file).unwrap_or_default();
    Ok(format!(
        "The task is in {}. Open it in an editor; the new window shows each save at once.\nTo mark your work, run: raywave check raywave-{name}",
        folder.join(task).display()
    ))
}
