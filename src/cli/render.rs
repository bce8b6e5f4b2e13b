//! `raywave render` and `raywave export`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use pollster::FutureExt;
use serde_json::json;

use super::args::{Export, Render};
use super::output::{note, note_mistakes, print_result};
use super::player;
use super::progress::Bar;
use crate::capture;
use crate::gpu::Gpu;
use crate::io::{
    FileKind, Inputs, {self},
};
use crate::render::GpuResources;
use crate::scene::{
    key, {self},
};

fn names(files: &[PathBuf]) -> Vec<String> {
    files.iter().map(|path| path.to_string_lossy().into()).collect()
}

pub fn run(Render { shot, output, samples, motion, table, json }: Render) -> Result<()> {
    let kind = FileKind::of(&output)?;
    io::check_writable(&output)?;
    let (renderer, inputs) = Inputs::of(|| shot.renderer(samples));
    let (mut renderer, animation) = (renderer?, motion.animation());
    let files = match animation.as_ref().filter(|_| kind != FileKind::Movie) {
        Some(sequence) => {
            (0..sequence.frames).map(|frame| sequence.numbered(&output, frame)).collect()
        }
        None => vec![output.clone()],
    };
    files.iter().try_for_each(|file| inputs.protect_from(file))?;

    let (files, mut bar) = (names(&files), Bar::default());
    let progress = &mut |task, done| bar.show(task, done);
    match &animation {
        Some(animation) => animation.render(&mut renderer, &output, progress).block_on()?,
        None => capture::render(&mut renderer, &output, table, progress).block_on()?,
    }
    drop(bar);
    note_mistakes(&renderer);
    let summary =
        json!({"files": files, "view": renderer.scene().view, "render": renderer.scene().render});
    print_result(json, &summary, || files.join("\n"))
}

pub fn export(
    Export { lesson: source, output, size, samples, projector, player, changes, json }: Export,
) -> Result<()> {
    let options = [
        samples.map(|samples| key!(render.samples).to(samples)),
        projector.then(|| key!(display.projector).to(true)),
    ];
    let edits: Vec<_> = changes.set.iter().cloned().chain(options.into_iter().flatten()).collect();
    let (opened, inputs) = Inputs::of(|| scene::open(&source, &edits));
    let (opened, shaders) = (opened?, changes.shaders()?);
    opened.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    let index = output.join("index.html");
    let page = player
        .map(|player| player::page(&player, &source, &edits, &inputs, &shaders, &index))
        .transpose()?;
    let write_page = || {
        page.iter().try_for_each(|page| {
            io::make_folder(&output).and_then(|()| io::write_bytes(&index, page.as_bytes()))
        })
    };
    if opened.lesson.is_none() && page.is_some() {
        write_page()?;
        return print_result(json, &json!({"files": [&index]}), || index.display().to_string());
    }
    let lesson = opened.lesson.with_context(|| {
        format!(
            "{} has no [[steps]], so it is no lesson; `raywave render` draws a scene",
            source.display()
        )
    })?;
    capture::exported_paths(&lesson, &output)
        .iter()
        .try_for_each(|path| inputs.protect_from(path))?;
    let (resources, mut bar) = (GpuResources::new(Gpu::headless()?, shaders), Bar::default());
    let mut files = names(
        &capture::export(&resources, &lesson, size, &output, &mut |task, done| {
            bar.show(task, done)
        })
        .block_on()?,
    );
    drop(bar);
    write_page()?;
    files.extend(page.is_some().then(|| index.display().to_string()));
    let is_slide = |path: &PathBuf| {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("step-"))
    };
    let mut stale = names(&io::entries(&output).into_iter().filter(is_slide).collect::<Vec<_>>());
    stale.retain(|name| !files.contains(name));
    if !stale.is_empty() {
        note(format_args!(
            "warning: these are not of this lesson, and were left alone: {}",
            stale.join(", ")
        ));
    }
    print_result(json, &json!({"files": files}), || files.join("\n"))
}
