//! A glTF file's buffers and buffer views. Each is read when it is first needed.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use base64::Engine;
use gltf::Document;
use gltf::buffer::{Source, View};

use super::meshopt::Compressed;
use crate::core::HostPath;
use crate::io::model::files::{Bytes, Companions, find};

/// Five million triangles take less than half of this, however their vertices are laid out.
const MAX_UNPACKED_BYTES: usize = 1 << 30;

pub struct Buffers<'a> {
    pub document: &'a Document,
    pub companions: Companions,
    folder: PathBuf,
    blob: Option<Bytes>,
    buffers: HashMap<usize, Bytes>,
    /// Many buffers may name one file.
    files: HashMap<Option<PathBuf>, Bytes>,
    decoded_views: HashMap<usize, Bytes>,
    /// How many more bytes compressed data may unpack to.
    pub bytes_left: usize,
}

/// The bytes that a `data:` URI holds, if this is one.
pub fn embedded(uri: &str) -> Option<Result<Bytes>> {
    let (_, encoded) = uri.strip_prefix("data:")?.split_once(";base64,")?;
    Some(
        base64::engine::general_purpose::STANDARD
            .decode(encoded)
            .map(Bytes::from)
            .map_err(Into::into),
    )
}

pub fn file_name(uri: &str) -> String {
    percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into()
}

impl<'a> Buffers<'a> {
    pub fn new(document: &'a Document, blob: Option<Vec<u8>>, folder: PathBuf) -> Self {
        Self {
            document,
            companions: Companions::default(),
            folder,
            blob: blob.map(Bytes::from),
            buffers: HashMap::new(),
            files: HashMap::new(),
            decoded_views: HashMap::new(),
            bytes_left: MAX_UNPACKED_BYTES,
        }
    }

    /// Makes room for unpacked data, before any memory is taken for it.
    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        self.bytes_left = self
            .bytes_left
            .checked_sub(bytes)
            .context("its compressed meshes unpack to more than the limit of 1 GiB")?;
        Ok(())
    }

    fn file(&mut self, name: &str) -> Result<Bytes> {
        let path = find(&self.folder, name).and_then(|path| path.canonical().ok());
        if !self.files.contains_key(&path) {
            self.files.insert(path.clone(), self.companions.read(&self.folder, name)?.into());
        }
        Ok(self.files[&path].clone())
    }

    fn part_of_buffer(&mut self, number: usize, offset: usize, length: usize) -> Result<Bytes> {
        if !self.buffers.contains_key(&number) {
            let buffer = self
                .document
                .buffers()
                .nth(number)
                .context("a view names a buffer that is not there")?;
            let (name, bytes) = match buffer.source() {
                Source::Bin => ("inside the file", self.blob.clone().context("it is missing")),
                Source::Uri(uri) => match embedded(uri) {
                    Some(bytes) => ("inside the file", bytes),
                    None => (uri, self.file(&file_name(uri))),
                },
            };
            let bytes = bytes.with_context(|| format!("its buffer {name}"))?;
            ensure!(
                bytes.len() >= buffer.length(),
                "its buffer {name} is cut short: it has {} of its {} bytes",
                bytes.len(),
                buffer.length()
            );
            self.buffers.insert(number, bytes);
        }
        self.buffers[&number]
            .part(offset, length)
            .context("a buffer view reaches past the end of its buffer")
    }

    pub fn view(&mut self, view: &View) -> Result<Bytes> {
        let Some(compressed) = Compressed::of(view)? else {
            return self.part_of_buffer(view.buffer().index(), view.offset(), view.length());
        };
        if !self.decoded_views.contains_key(&view.index()) {
            self.reserve(compressed.unpacked_length())?;
            let bytes = self.part_of_buffer(
                compressed.buffer,
                compressed.byte_offset,
                compressed.byte_length,
            )?;
            let decoded = compressed
                .decode(&bytes)
                .with_context(|| format!("its meshopt view {} is damaged", view.index()))?;
            self.decoded_views.insert(view.index(), decoded.into());
        }
        Ok(self.decoded_views[&view.index()].clone())
    }
}
