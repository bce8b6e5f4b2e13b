//! The shape of the source, as docs/architecture.md describes it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use raywave::gpu::without_comments;
use regex_lite::Regex;

/// From the top down.
const LAYERS: [&str; 11] =
    ["cli", "platform", "homework", "capture", "ui", "app", "render", "gpu", "scene", "io", "core"];

fn files_in(path: &Path) -> Vec<(PathBuf, String)> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => vec![(path.into(), std::fs::read_to_string(path).unwrap())],
    }
}

/// Each file's text without its comments.
pub fn code_in(folder: &str) -> Vec<(PathBuf, String)> {
    let files = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    files.into_iter().map(|(path, text)| (path, without_comments(&text))).collect()
}

fn matches<'a>(pattern: &str, text: &'a str) -> BTreeSet<&'a str> {
    Regex::new(pattern)
        .unwrap()
        .captures_iter(text)
        .map(|found| found.get(1).unwrap().as_str())
        .collect()
}

#[test]
fn imports_point_down_the_layers_and_each_crate_stays_in_its_own() {
    for (index, layer) in LAYERS.iter().enumerate() {
        for (path, code) in code_in(&format!("src/{layer}")) {
            let grouped = matches(r"use crate::\{([^}]*)\}", &code)
                .into_iter()
                .flat_map(|list| list.split(',').map(str::trim));
            let upward = matches(r"crate::([a-z]+)", &code)
                .into_iter()
                .chain(grouped)
                .find(|used| LAYERS[..index].contains(used));
            assert_eq!(upward, None, "{}", path.display());
            for (word, homes) in [
                ("unsafe ", &["gpu"][..]),
                ("glow::", &["gpu", "capture", "platform"]),
                ("winit::", &["gpu", "platform"]),
                ("egui::", &["gpu", "ui", "capture", "platform"]),
            ] {
                assert!(
                    homes.contains(layer) || !code.contains(word),
                    "{} has {word}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn no_two_files_import_each_other() {
    let files = code_in("src");
    let imports = |code: &str, (other, _): &(PathBuf, String)| {
        let name = other.file_stem().unwrap().to_str().unwrap();
        !matches(&format!(r"(super::{name}\b|use super::\{{[^}}]*\b{name}\b)"), code).is_empty()
    };
    for (index, a) in files.iter().enumerate() {
        for b in files[..index].iter().filter(|b| b.0.parent() == a.0.parent()) {
            assert!(
                !(imports(&a.1, b) && imports(&b.1, a)),
                "{} and {}",
                a.0.display(),
                b.0.display()
            );
        }
        // A name that came by way of mod.rs would hide which file it is from.
        let hidden = matches(r"use (super::(\{[^}]*\b)?[A-Z]\w*)", &a.1);
        assert!(hidden.is_empty(), "{}: {hidden:?}", a.0.display());
    }
}

#[test]
fn no_formula_has_a_record_or_a_switch_in_its_way() {
    for (path, code) in code_in("glsl/lib") {
        let clutter = matches(r"(RECORD|#if|#define|\b[A-Z_]{3,} == [01]\b)", &code);
        assert!(clutter.is_empty(), "{}: {clutter:?}", path.display());
    }
}

#[test]
fn the_shaders_readme_lists_every_define_and_no_other() {
    let code = String::from_iter(code_in("src").into_iter().map(|(_, code)| code));
    let mut defined = matches(r#"\.define(?:_as)?\(\s*"([A-Z_]+)""#, &code);
    // Every program gets these.
    defined.extend(["RECORDING", "BUFFER_TEXTURES", "DATA_WIDTH_BITS"]);
    assert_eq!(matches(r"(?m)^\| `([A-Z_]+)` \|", include_str!("../glsl/README.md")), defined);
}
