//! Files that come in by a drop or the picker.

use std::cell::Cell;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use js_sys::Uint8Array;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DragEvent, Event, File, FileList, HtmlInputElement};

use super::page::Message;
use super::{dom, exercise, page};
use crate::app::Purpose;
use crate::gpu::is_shader;
use crate::homework::LABEL;
use crate::io::{
    model, {self},
};

/// A page has at most 4 GiB of memory, and a model takes several times its file's size.
const MAX_BYTES: f64 = (256 << 20) as f64;

thread_local! {
    static PICKED_FOR: Cell<Purpose> = const { Cell::new(Purpose::Open) };
}

pub fn listen() {
    dom::listen(&dom::window(), "dragover", |event: Event| event.prevent_default());
    dom::listen(&dom::window(), "drop", |event: DragEvent| {
        event.prevent_default();
        page::spawn(take(
            listed(event.data_transfer().and_then(|data| data.files())),
            Purpose::Open,
        ));
    });
    let picker = dom::element::<HtmlInputElement>("picker");
    dom::listen(&picker.clone(), "change", move |_: Event| {
        page::spawn(take(listed(picker.files()), PICKED_FOR.replace(Purpose::Open)));
        // Or picking the same file again would be no change.
        picker.set_value("");
    });
}

pub fn pick(purpose: Purpose) {
    PICKED_FOR.set(purpose);
    dom::element::<HtmlInputElement>("picker").click();
}

fn listed(list: Option<FileList>) -> Vec<File> {
    list.map_or(Vec::new(), |list| (0..list.length()).filter_map(|index| list.get(index)).collect())
}

/// All go in one folder, where a model finds its textures. A scene is opened, or else a model, or else a PNG.
async fn take(files: Vec<File>, purpose: Purpose) -> Result<()> {
    ensure!(
        files.iter().map(|file| file.size()).sum::<f64>() <= MAX_BYTES,
        "These files are past a page's limit of 256 MiB; the desktop program takes more."
    );
    let mut paths = Vec::new();
    for file in files {
        let (path, contents) =
            (PathBuf::from(file.name()), JsFuture::from(file.array_buffer()).await);
        let contents = contents.map_err(dom::error).with_context(|| {
            format!("cannot read {}; drop files, and not their folder", path.display())
        })?;
        io::write_bytes(&path, &Uint8Array::new(&contents).to_vec())?;
        paths.push(path);
    }
    let rank = |path: &&PathBuf| match io::extension(path).as_deref() {
        Some("toml") if path.ends_with(LABEL) => (3, false),
        Some("toml") => (0, !io::read_text(path).is_ok_and(|text| text.contains("[[steps]]"))),
        Some(kind) if model::EXTENSIONS.contains(&kind) => (1, false),
        _ if io::is_sky(path) || io::is_image(path) => (2, false),
        _ => (3, false),
    };
    match paths.iter().min_by_key(rank) {
        Some(path) if is_shader(path) => exercise::take_shader(path)?,
        Some(path) => page::send(Message::Command(purpose.with(path.clone()))),
        None => {}
    }
    Ok(())
}
