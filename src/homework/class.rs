//! Finds the submissions in a folder, so that each student gets one row of the marks.

use std::path::{Path, PathBuf};

use super::archive::is_archive;
use super::exercise::{DIFFERENCE, Exercise, LABEL, exercise_names};
use super::task::is_named_like;
use crate::core::HostPath;
use crate::gpu::{Shaders, built_in_shaders, fingerprint, is_known_shader, is_shader, is_unedited};
use crate::io::{
    entries, {self},
};

/// How deep below a class's folder its students' may lie.
const MAX_DEPTH: usize = 4;

/// Whether `path` is something that `raywave new`, `check` or the system leaves beside a class's work.
fn is_furniture(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_shaders = is_known_shader(&name);
    let is_ours = matches!(io::extension(path).as_deref(), Some("toml" | "csv" | "json" | "npy"));
    let is_known = ["lib", "mistakes", "water.png", "thumbs.db", "desktop.ini"].contains(&&*name)
        || name.ends_with(DIFFERENCE);
    is_shaders || is_known || path.names_file() && (is_ours || name.starts_with("readme"))
}

/// Whether any of the shaders that lie in `folder` itself differs from what was handed out.
fn has_own_work(folder: &Path) -> bool {
    let is_stub = |name: &str, text: &str| {
        let stubs = exercise_names().filter_map(|exercise| Exercise::named(exercise)?.stub());
        stubs.into_iter().any(|stub| fingerprint(name, stub) == fingerprint(name, text))
    };
    let is_edited = |(name, text): (&String, &String)| {
        is_known_shader(name) && !is_unedited(name, text) && !is_stub(name, text)
    };
    Shaders::read_folder(folder).map_or(true, |files| files.iter().any(is_edited))
}

/// The submissions that lie within `folder`, and then what else might be one: a folder with no work
/// in it, or a file of another kind.
fn contents(folder: &Path, depth: usize) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let included =
        Shaders::read_folder(folder).map(|files| crate::gpu::in_use(&files)).unwrap_or_default();
    let (mut found, mut others) = (Vec::new(), Vec::new());
    for path in entries(folder).into_iter().filter(|path| !is_furniture(path)) {
        let is_helper =
            path.file_name().is_some_and(|name| included.contains_key(&*name.to_string_lossy()));
        match path.names_folder() {
            true if depth < MAX_DEPTH => match within(&path, depth + 1) {
                inner if inner.is_empty() => others.push(path),
                inner => found.extend(inner),
            },
            false if is_helper => {}
            false if is_archive(&path) || is_shader(&path) => found.push(path),
            is_folder => others.extend((is_folder || depth == 0).then_some(path)),
        }
    }
    (found, others)
}

/// Whether several of these loose shaders are named like the same built-in one, and so are several students'.
fn are_for_one_file(paths: &[PathBuf]) -> bool {
    built_in_shaders()
        .any(|(name, _)| paths.iter().filter(|path| is_named_like(path, name)).count() > 1)
}

fn within(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let has_own_files = Shaders::are_in(folder) || io::locate(folder, LABEL).is_present();
    let (mut found, others) = contents(folder, depth);
    let are_loose = found
        .iter()
        .all(|path| path.names_file() && is_shader(path) && path.parent() == Some(folder));
    let is_one_students = match depth {
        // A student's own folder may hold a copy or a spare shader, so beside one it is marked too.
        0 if found.len() == 1 && has_own_work(folder) => {
            return [folder.into()].into_iter().chain(found.pop().filter(|_| !are_loose)).collect();
        }
        0 => {
            found.is_empty()
                && (has_own_work(folder)
                    || others.iter().filter(|path| path.names_folder()).count() < 2)
        }
        _ => are_loose && !are_for_one_file(&found) || has_own_work(folder),
    };
    if is_one_students {
        return Vec::from_iter(has_own_files.then(|| folder.into()));
    }
    // Beside a student's archive, a folder is no second student. Anywhere else, one with no work in it
    // may be someone who must not drop out unseen.
    if depth == 0 || !matches!(&found[..], [only] if only.names_file()) {
        found.extend(others);
    }
    found.sort();
    found
}

/// The folder itself if it is one student's, and otherwise each folder, archive or loose file in it.
/// Then the shaders at its top are the starter's.
pub fn submissions_in(folder: &Path) -> Vec<PathBuf> {
    Some(within(folder, 0)).filter(|found| !found.is_empty()).unwrap_or(vec![folder.into()])
}

/// Where the lecturer's label lies. An archive often wraps the whole class in one more folder.
pub fn top_of_class(folder: &Path) -> PathBuf {
    match &entries(folder)[..] {
        [only] if only.names_folder() && !only.is_symlink() => top_of_class(only),
        _ => folder.into(),
    }
}
