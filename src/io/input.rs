//! The one way in for files. It refuses what could hang a reader, and keeps a list of what was read,
//! so that the window can watch those files and no command writes over one.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};

use super::paths::{cannot, folder_of};
use crate::core::{HostPath, ReadSeek, host};

const MAX_TEXT_BYTES: u64 = 16 << 20;

/// Parsed TOML takes about 100 bytes of memory a token. The largest scene has 2 million tokens, and
/// the longest record of probes in a PNG has 5.3 million.
const MAX_TOML_TOKENS: usize = 8_000_000;

/// When a file was last written, and its length; `None` if it is missing.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let about = host().metadata(path).ok()?;
    Some((about.modified?, about.length))
}

/// The files that something was made from, or that it looked for in vain, each as it was then.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inputs(BTreeMap<PathBuf, Stamp>);

thread_local! {
    static RECORDING: RefCell<Option<Inputs>> = const { RefCell::new(None) };
}

impl Inputs {
    /// Runs `work`, and lists the files that it opens, whether or not it succeeds.
    pub fn of<T>(work: impl FnOnce() -> T) -> (T, Self) {
        let outer = RECORDING.replace(Some(Self::default()));
        let result = work();
        let inputs = RECORDING.replace(outer).unwrap_or_default();
        RECORDING.with_borrow_mut(|outer| outer.iter_mut().for_each(|outer| outer.add(&inputs)));
        (result, inputs)
    }

    /// Counts `path` among the files that the work under way depends on.
    pub fn note(path: &Path) {
        RECORDING.with_borrow_mut(|inputs| {
            if let (Some(inputs), Ok(path)) = (inputs, host().absolute(path.as_ref())) {
                inputs.0.entry(path).or_insert_with_key(|path| stamp(path));
            }
        });
    }

    /// These files as they are now.
    pub fn at<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        Self::of(|| paths.into_iter().for_each(Self::note)).1
    }

    pub fn add(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

    /// Whether any has been written or has appeared. Some editors remove a file before they write it,
    /// so one that has gone does not count.
    pub fn have_changed(&self) -> bool {
        self.0.iter().any(|(path, then)| stamp(path).is_some_and(|now| Some(now) != *then))
    }

    /// Where a change to one of them would show: beside it, and beside what it links to.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let paths = self.paths().flat_map(|path| [Some(path.into()), path.canonical().ok()]);
        paths.flatten().filter_map(|path| folder_of(&path).canonical().ok()).collect()
    }

    /// Fails if writing `output` would replace one of them.
    pub fn protect_from(&self, output: &Path) -> Result<()> {
        let Ok(real) = output.canonical() else { return Ok(()) };
        ensure!(
            self.paths().all(|input| input.canonical().ok().as_ref() != Some(&real)),
            "{} is one of the files being read, and would be overwritten; give the output another name",
            output.display()
        );
        Ok(())
    }
}

/// Opening a pipe would wait for ever, and a device may never end.
pub fn open(path: &Path) -> Result<Box<dyn ReadSeek>> {
    Inputs::note(path);
    ensure!(host().metadata(path)?.is_file, "it is not a plain file");
    Ok(host().open(path)?)
}

/// Reads a scene or a shader: UTF-8, or whatever a byte order mark says.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    open(path)
        .and_then(|file| Ok(file.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes)?))
        .with_context(|| cannot("read", path))?;
    ensure!(
        bytes.len() as u64 <= MAX_TEXT_BYTES,
        "{} is larger than the limit of 16 MiB for a text file",
        path.display()
    );
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Refuses TOML that would fill the memory when parsed.
pub fn check_toml_size(text: &str) -> Result<()> {
    if text.len() > MAX_TOML_TOKENS
        && toml_parser::Source::new(text).lex().nth(MAX_TOML_TOKENS).is_some()
    {
        bail!("its TOML is past the limit of 8 million names, numbers and signs");
    }
    Ok(())
}

/// The file that `name` means in `folder`. A name typed on Windows may have backslashes and any
/// letter case, and means the same on every system.
pub fn locate(folder: &Path, name: &str) -> PathBuf {
    let exact = folder.join(name);
    if exact.is_present() {
        return exact;
    }
    let step = |found: PathBuf, part: std::path::Component| {
        let (exact, wanted) = (found.join(part), part.as_os_str().to_string_lossy().to_lowercase());
        let alike = || {
            let within = if found.as_os_str().is_empty() { Path::new(".") } else { &found };
            let names = host().list(within).into_iter();
            names.filter(|name| name.to_string_lossy().to_lowercase() == wanted).min()
        };
        if exact.is_present() { exact } else { alike().map_or(exact, |name| found.join(name)) }
    };
    Path::new(&name.replace('\\', "/")).components().fold(folder.into(), step)
}

const MAX_FILE_BYTES: u64 = 2 << 30;

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let (mut file, mut bytes) = (open(path)?, Vec::new());
    ensure!(
        host().metadata(path)?.length <= MAX_FILE_BYTES,
        "it is larger than the limit of 2 GiB"
    );
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
