//! Every preset and slide against a small picture of how it should look.
//! `UPDATE_GOLDEN=1 cargo test golden` rewrites those that differ.

use std::path::Path;

use raywave::io::Picture;
use raywave::scene::{
    Document, View, presets, {self},
};

use crate::support::*;

/// Each pixel of a golden picture is the mean of so many across and down. That evens out the single
/// pixels on which two right drivers disagree, and leaves room in the picture for its overlays.
const BLOCK: u32 = 6;
const SIZE: [u32; 2] = [128, 72];

/// The 8-bit levels by which a pixel may differ, and how many pixels may differ by more.
const TOLERANCE: f64 = 3.0;
const ALLOWED: usize = 9;

fn reduced(picture: &Picture) -> Picture {
    let mean = |(x, y): (u32, u32)| {
        let block = || pixels([BLOCK; 2]).map(|(i, j)| picture.at(BLOCK * x + i, BLOCK * y + j));
        let sum = |part: usize| block().map(|pixel| f64::from(pixel[part])).sum::<f64>();
        [0, 1, 2, 3].map(|part| (sum(part) / f64::from(BLOCK * BLOCK)).round() as u8)
    };
    Picture { size: SIZE, pixels: pixels(SIZE).map(mean).collect() }
}

fn assert_golden(scenes: impl Iterator<Item = (String, Document)>) {
    let (headless, mut failures) = (Headless::usual(), Vec::new());
    let size = format!("render.size={:?}", SIZE.map(|side| BLOCK * side));
    for (name, document) in scenes {
        let document = document.with(&edits(&[&size, "render.samples=1"])).unwrap();
        let picture = reduced(&headless.picture(document));
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/{name}.png"));
        let differing = Picture::read(&path).map_or(usize::MAX, |golden| {
            let pairs = golden.pixels.iter().zip(&picture.pixels);
            pairs.filter(|(a, b)| apart(*a, *b) > TOLERANCE).count()
        });
        if differing > 0 {
            println!("{name}: {differing} pixels differ");
        }
        if differing > ALLOWED && std::env::var_os("UPDATE_GOLDEN").is_some() {
            picture.write(&path).unwrap();
        } else if differing > ALLOWED {
            let drawn = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
            picture.write(&drawn).unwrap();
            failures.push(format!("{} differs from {}", drawn.display(), path.display()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn presets_where(is_wanted: fn(View) -> bool) -> impl Iterator<Item = (String, Document)> {
    let all = presets::all().into_iter().filter(move |preset| is_wanted(preset.view()));
    all.map(|preset| (preset.name.into(), preset.document))
}

#[test]
fn every_preset_of_light_looks_as_it_should() {
    assert_golden(presets_where(|view| view != View::Wave));
}

/// The tank's presets share a few programs, which `wave` and `sound` try on each driver.
#[test]
fn every_preset_of_waves_looks_as_it_should() {
    assert_golden(presets_where(|view| view == View::Wave));
}

#[test]
fn every_slide_looks_as_it_should() {
    assert_golden(presets::lesson_names().flat_map(|name| {
        let lesson = scene::open(name.as_ref(), &[]).unwrap().lesson.unwrap();
        (0..lesson.slides.len()).map(move |index| {
            let slide = &lesson.slides[index];
            let question = if slide.is_question { "-question" } else { "" };
            (format!("{name}-{:02}{question}", slide.step), lesson.document(index).unwrap())
        })
    }));
}
