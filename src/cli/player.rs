//! `export --player`: the web page with one source inside it.

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::gpu::Shaders;
use crate::io::{
    Bundle, Inputs, {self},
};
use crate::scene::Edit;

/// The text that is to be written to `output`.
pub fn page(
    player: &Path,
    source: &Path,
    edits: &[Edit],
    inputs: &Inputs,
    shaders: &Shaders,
    output: &Path,
) -> Result<String> {
    inputs.protect_from(output)?;
    Inputs::at([player]).protect_from(output)?;
    let page = io::read_bytes(player).with_context(|| io::cannot("read", player))?;
    let mut bundle = Bundle::of(source, inputs)
        .with_context(|| format!("{} cannot go in a page", source.display()))?;
    bundle.sets = edits.iter().map(|edit| format!("{}={}", edit.key, edit.value)).collect();
    bundle.shaders = shaders.files.clone();
    refuse_whole_paths(inputs, &bundle.sets)?;
    bundle.within(&String::from_utf8_lossy(&page)).with_context(|| {
        format!(
            "{} is not raywave's page; take raywave.html from a release, or make it with web/build",
            player.display()
        )
    })
}

/// A whole path means nothing in another's browser, and would tell them of this computer's folders.
fn refuse_whole_paths(inputs: &Inputs, sets: &[String]) -> Result<()> {
    let scenes = inputs.paths().filter(|path| io::extension(path).as_deref() == Some("toml"));
    let texts =
        scenes.filter_map(|path| Some((path.display().to_string(), io::read_text(path).ok()?)));
    let plain = |text: &str| text.replace("\\\\", "/").replace('\\', "/");
    for (name, text) in texts.chain(sets.iter().map(|set| ("--set".into(), set.clone()))) {
        if let Some(whole) =
            inputs.paths().find(|path| plain(&text).contains(&plain(&path.to_string_lossy())))
        {
            bail!(
                "{name} names {} by its whole path, which a page cannot follow; give the path from the scene's own folder",
                whole.display()
            );
        }
    }
    Ok(())
}
