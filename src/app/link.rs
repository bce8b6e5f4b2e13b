//! The part of a web address after `#`, which says what the page opens. It may come from anyone.

use std::fmt;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::{URL_SAFE_NO_PAD, URL_SAFE_NO_PAD_INDIFFERENT};
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::open_scene::OpenScene;
use crate::scene::{Edit, presets};

/// For the link itself, and for the scene that it unpacks to.
const MAX_BYTES: usize = 1 << 20;
const MAX_PARTS: usize = 200;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'=');

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    /// A name from `raywave list`.
    pub open: Option<String>,
    /// Or the TOML of a scene or a lesson.
    pub scene: Option<String>,
    pub step: Option<usize>,
    pub sets: Vec<Edit>,
    pub embed: bool,
}

impl Link {
    pub fn parse(fragment: &str) -> Result<Self> {
        let parts = || fragment.trim_start_matches('#').split('&').filter(|part| !part.is_empty());
        ensure!(fragment.len() <= MAX_BYTES, "it is longer than the limit of 1 MiB");
        ensure!(parts().count() <= MAX_PARTS, "it has more than {MAX_PARTS} parts");
        let mut link = Self::default();
        for part in parts() {
            let (name, value) = part.split_once('=').unwrap_or((part, ""));
            let value = percent_decode_str(value).decode_utf8_lossy();
            match &*name.to_lowercase() {
                "open" => link.open = Some(value.trim().into()),
                "scene" => link.scene = Some(unpack(value.trim())?),
                "step" => {
                    link.step = Some(
                        value
                            .trim()
                            .parse()
                            .ok()
                            .with_context(|| format!("step={value:.20} is no whole number"))?,
                    )
                }
                "set" => link
                    .sets
                    .push(value.parse().map_err(|mend| anyhow!("set={value:.40}: {mend}"))?),
                "embed" => link.embed = true,
                _ => bail!("`{name:.40}` is none of open, scene, step, set and embed"),
            }
        }
        ensure!(
            link.open.is_none() || link.scene.is_none(),
            "it has both open and scene; keep one"
        );
        Ok(link)
    }

    /// One that holds the whole scene as it is now.
    pub fn holding(open_scene: &OpenScene) -> Result<Self> {
        let text = open_scene.document.to_brief_toml(Path::new("."))?;
        ensure!(
            !open_scene.document.has_files(),
            "A link cannot hold a model or an array. Save the scene and send it with its files, or make a page of them with `raywave export --player`."
        );
        ensure!(
            text.len() <= MAX_BYTES / 2,
            "This scene is too large for a link. Save it, and send the file."
        );
        Ok(Self { scene: Some(text), ..Self::default() })
    }

    /// Whether it opens the same in anyone's browser.
    pub fn is_portable(&self) -> bool {
        self.open.as_ref().is_none_or(|name| presets::is_built_in(name.as_ref()))
    }
}

fn unpack(data: &str) -> Result<String> {
    const DAMAGED: &str = "its scene is damaged; it may have been cut short when it was sent";
    let (packed, mut bytes) =
        (URL_SAFE_NO_PAD_INDIFFERENT.decode(data).ok().context(DAMAGED)?, Vec::new());
    DeflateDecoder::new(&packed[..])
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .ok()
        .context(DAMAGED)?;
    ensure!(bytes.len() <= MAX_BYTES, "its scene unpacks to more than the limit of 1 MiB");
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into())
}

fn pack(text: &str) -> String {
    let mut packed = Vec::new();
    DeflateEncoder::new(text.as_bytes(), Compression::best())
        .read_to_end(&mut packed)
        .expect("memory can be read");
    URL_SAFE_NO_PAD.encode(packed)
}

impl fmt::Display for Link {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let escaped =
            |name: &str, value: &str| format!("{name}={}", utf8_percent_encode(value, ESCAPED));
        let parts = (self.open.iter().map(|name| escaped("open", name)))
            .chain(self.scene.iter().map(|text| format!("scene={}", pack(text))))
            .chain(self.step.map(|step| format!("step={step}")))
            .chain(
                self.sets.iter().map(|set| escaped("set", &format!("{}={}", set.key, set.value))),
            )
            .chain(self.embed.then(|| "embed".into()));
        write!(out, "#{}", Vec::from_iter(parts).join("&"))
    }
}
