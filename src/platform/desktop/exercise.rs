//! Starts an exercise from the gallery, as `raywave new` would. It gets a window of its own, since its
//! unfinished shader would spoil every other scene.

use std::process::Command;

use anyhow::{Context, Result};

use crate::gpu::Shaders;
use crate::homework::{Exercise, write_starter};
use crate::scene::key;

/// Returns what to tell the student. A folder that is there already is opened as it stands.
pub fn start(name: &str) -> Result<String> {
    let folder = std::path::absolute(format!("raywave-{name}"))?;
    let scene = folder.join("scene.toml");
    let Exercise { description, file, .. } =
        Exercise::named(name).context("there is no such exercise")?;
    let (task, check) = (file.unwrap_or_default(), format!("raywave check raywave-{name}"));
    if !scene.exists() {
        let words = format!(
            "{description} Edit raywave-{name}/{task}, and each save shows here. To mark it, run: {check}"
        );
        write_starter(
            name.as_ref(),
            &[key!(description).to(words)],
            &Shaders::default(),
            false,
            &folder,
        )?;
    }
    let mut window = Command::new(std::env::current_exe()?)
        .arg(scene)
        .arg("--shaders")
        .arg(&folder)
        .spawn()
        .context("cannot open a second window")?;
    std::thread::spawn(move || window.wait());

    Ok(format!(
        "The task is in {}. Open it in an editor; the new window shows each save at once.\nTo mark your work, run: {check}",
        folder.join(task).display()
    ))
}
