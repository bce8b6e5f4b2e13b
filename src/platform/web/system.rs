//! A page's clock, jobs and files. The files lie in memory, and a folder is there when a file is within it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{
    Cursor, ErrorKind, Write, {self},
};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail, ensure};

use super::{database, dom};
use crate::core::{Host, HostPath, Lock, Metadata, NewFile, ReadSeek, Size};

const STATE: &str = "/state";

/// Long enough for a frame to show what the job is.
const BEFORE_A_JOB: i32 = 60;

#[derive(Clone)]
struct File {
    bytes: Rc<[u8]>,
    written: f64,
}

thread_local! {
    static FILES: RefCell<BTreeMap<PathBuf, File>> = RefCell::default();
    static FOLDERS: RefCell<BTreeSet<PathBuf>> = RefCell::default();
    /// Under this key, the tab remembers which folder of unsaved edits is its own. The frames of one tab
    /// share that memory, and are told apart by the address that they start with.
    static TAB: String = {
        let location = dom::window().location();
        format!("raywave {}", if dom::is_framed() { location.href() } else { location.pathname() }.unwrap_or_default())
    };
}

pub struct System;

/// Takes in the files of earlier visits. A private window or a sandboxed frame may have none.
pub async fn start(on_failure: fn()) {
    fastrand::seed((js_sys::Math::random() * 2f64.powi(53)) as u64);
    TAB.with(|_| ());
    for (path, written, bytes) in database::open(on_failure).await.unwrap_or_default() {
        FILES.with_borrow_mut(|files| files.insert(path, File { bytes: bytes.into(), written }));
    }
}

/// Adds a file for this visit alone.
pub fn add_file(path: &Path, bytes: &[u8]) {
    FILES.with_borrow_mut(|files| {
        files.insert(whole(path), File { bytes: bytes.into(), written: js_sys::Date::now() })
    });
}

/// The folder in which this tab has kept its edits, before a reload too.
pub fn own_folder() -> Option<PathBuf> {
    let storage = dom::window().session_storage().ok()??;
    TAB.with(|key| storage.get_item(key).ok()?)
        .map(PathBuf::from)
        .filter(|folder| folder.names_folder())
}

fn whole(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::from("/"), |mut whole, part| {
        match part {
            Component::ParentDir => drop(whole.pop()),
            Component::CurDir => {}
            part => whole.push(part),
        }
        whole
    })
}

/// The file at `path`, or all those within it.
fn paths_from(path: &Path) -> Vec<PathBuf> {
    let path = whole(path);
    FILES.with_borrow(|files| {
        files
            .range(path.clone()..)
            .map(|(found, _)| found)
            .take_while(|found| found.starts_with(&path))
            .cloned()
            .collect()
    })
}

fn file_at(path: &Path) -> io::Result<File> {
    let missing = || {
        io::Error::new(
            ErrorKind::NotFound,
            "the page has no such file; drop or pick it together with the scene",
        )
    };
    FILES.with_borrow(|files| files.get(&whole(path)).cloned()).ok_or_else(missing)
}

fn date_at(milliseconds: f64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds as u64)
}

impl Host for System {
    fn now(&self) -> Duration {
        thread_local! { static CLOCK: Option<web_sys::Performance> = dom::window().performance(); }
        Duration::from_secs_f64(
            CLOCK.with(|clock| clock.as_ref().map_or(0.0, |clock| clock.now())) / 1e3,
        )
    }

    fn date(&self) -> SystemTime {
        date_at(js_sys::Date::now())
    }

    /// A page from `file://` has no threads that share its memory.
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        wasm_bindgen_futures::spawn_local(async {
            dom::sleep(BEFORE_A_JOB).await;
            job();
        });
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        Ok(Box::new(Cursor::new(file_at(path)?.bytes)))
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let is_folder = || {
            whole(path) == Path::new("/")
                || FOLDERS.with_borrow(|made| made.contains(&whole(path)))
                || !paths_from(path).is_empty()
        };
        match file_at(path) {
            Ok(File { bytes, written }) => Ok(Metadata {
                is_file: true,
                is_folder: false,
                length: bytes.len() as u64,
                modified: Some(date_at(written)),
            }),
            Err(_) if is_folder() => {
                Ok(Metadata { is_file: false, is_folder: true, length: 0, modified: None })
            }
            Err(error) => Err(error),
        }
    }

    fn is_taken(&self, path: &Path) -> bool {
        path.is_present()
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let depth = whole(folder).iter().count();
        let mut names = Vec::from_iter(
            paths_from(folder).iter().filter_map(|path| Some(path.iter().nth(depth)?.to_owned())),
        );
        names.dedup();
        names
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(whole(path))
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        self.metadata(path).map(|_| whole(path))
    }

    fn create(&self, path: &Path) -> Result<Box<dyn NewFile>> {
        Ok(Box::new(Pending(whole(path), Vec::new())))
    }

    fn create_mp4(&self, _: &Path, _: Size, _: f64) -> Result<Box<dyn NewFile>> {
        bail!("a page cannot record video")
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        FOLDERS.with_borrow_mut(|made| made.insert(whole(folder)));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        for path in paths_from(path) {
            database::delete(&path);
            FILES.with_borrow_mut(|files| files.remove(&path));
        }
        Ok(())
    }

    /// No tab can tell whether another is still open, so it claims only its own folder or an empty one.
    fn lock(&self, folder: &Path) -> Option<Lock> {
        if own_folder().as_deref() != Some(folder) && !paths_from(folder).is_empty() {
            return None;
        }
        let storage = dom::window().session_storage().ok()??;
        TAB.with(|key| storage.set_item(key, &folder.to_string_lossy()))
            .ok()
            .map(|()| Box::new(()) as Lock)
    }

    fn state_folder(&self) -> Result<PathBuf> {
        Ok(STATE.into())
    }
}

struct Pending(PathBuf, Vec<u8>);

impl Write for Pending {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl NewFile for Pending {
    fn commit(self: Box<Self>, may_replace: bool) -> Result<()> {
        let Self(path, bytes) = *self;
        ensure!(may_replace || !path.is_present(), "it is there already");
        add_file(&path, &bytes);
        // Only unsaved edits are of no use unless they are stored.
        let stored = database::put(&path, js_sys::Date::now(), &bytes).map_err(dom::error);
        if path.starts_with(STATE) { stored } else { Ok(()) }
    }
}
