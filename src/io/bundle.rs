//! A source with all its files, as it lies inside a copy of the web page.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::input::{Inputs, read_bytes};
use super::paths::{folder_of, relative};
use crate::core::{HostPath, host};

/// The element of `web/page.html` that holds a bundle. It is empty in the plain page.
const START: &str = r#"<script id="bundle" type="application/json">"#;

const MAX_BYTES: u64 = 200 << 20;

#[derive(Default, Serialize, Deserialize)]
pub struct Bundle {
    /// A built-in name, or that of one of the files.
    pub source: String,
    /// Each `--set`, as it is typed.
    pub sets: Vec<String>,
    /// The files of `--shaders`.
    pub shaders: BTreeMap<String, String>,
    /// In Base64, by their paths from the folder that holds them all.
    files: BTreeMap<String, String>,
}

impl Bundle {
    pub fn of(source: &Path, inputs: &Inputs) -> Result<Self> {
        let paths = Vec::from_iter(inputs.paths().filter(|path| path.names_file()));
        let bytes: u64 = paths
            .iter()
            .filter_map(|path| host().metadata(path).ok())
            .map(|about| about.length)
            .sum();
        ensure!(bytes <= MAX_BYTES, "its files hold {} MiB, and a page may hold 200", bytes >> 20);
        let real: Vec<PathBuf> =
            paths.iter().map(|path| path.canonical()).collect::<Result<_, _>>()?;
        let Some(first) = real.first() else {
            return Ok(Self { source: source.to_string_lossy().into(), ..Self::default() });
        };
        let holds_all = |folder: &&Path| real.iter().all(|path| path.starts_with(folder));
        let top = folder_of(first)
            .ancestors()
            .find(holds_all)
            .context("its files lie on several drives; copy them to one folder")?;
        let file =
            |path: &PathBuf| Ok((relative(path, top)?, BASE64_STANDARD.encode(read_bytes(path)?)));
        let source = match source.names_file() {
            true => relative(source, top)?,
            false => source.to_string_lossy().into(),
        };
        Ok(Self { source, files: real.iter().map(file).collect::<Result<_>>()?, ..Self::default() })
    }

    pub fn files(&self) -> impl Iterator<Item = Result<(&str, Vec<u8>)>> {
        self.files.iter().map(|(name, data)| Ok((&**name, BASE64_STANDARD.decode(data)?)))
    }

    /// The page's text with this bundle in it, in place of any other.
    pub fn within(&self, page: &str) -> Option<String> {
        let (before, rest) = page.split_once(START)?;
        // No name or shader can then end the element.
        let json = serde_json::to_string(self).ok()?.replace('<', "\\u003c");
        Some(format!("{before}{START}{json}{}", &rest[rest.find("</script>")?..]))
    }
}
