//! Mangled input is accepted or refused, and never panics. `RAYWAVE_FUZZ=100` runs a hundred times
//! as many cases.

use std::time::Duration;

use fastrand::Rng;
use pollster::FutureExt;
use raywave::capture;
use raywave::gpu::{Environment, ProgramKey, Shaders, preprocess};
use raywave::io::Picture;
use raywave::render::{ImageSpec, SceneRenderer, generate};
use raywave::scene::{
    Edit, presets, {self},
};

use crate::support::*;

const VALUES: &str = "nan inf -1 0 1 2 0.5 1e9 1e-9 1e300 4294967296 9223372036854775807 '' 'x' 'é' '#' 'wave' 'pool' \
    'a.toml' [] [0,0] [1,1] [0,0,0] [1e9,1e9] [[1]] {} {a=1} [{}] true false 1979-05-27";

fn pick<'a>(rng: &mut Rng, words: &[&'a str]) -> &'a str {
    words[rng.usize(..words.len())]
}

fn value(rng: &mut Rng) -> &'static str {
    pick(rng, &VALUES.split_whitespace().collect::<Vec<_>>())
}

/// Changes a value, moves a line, or damages some bytes, up to three times.
fn mangled(rng: &mut Rng, text: &str) -> Vec<u8> {
    let mut lines: Vec<Vec<u8>> = text.lines().map(Into::into).collect();
    for _ in 0..rng.usize(1..4) {
        let (at, other) = (rng.usize(..lines.len()), lines[rng.usize(..lines.len())].clone());
        let line = &mut lines[at];
        let cut = rng.usize(..=line.len());
        match rng.u8(..10) {
            0 => *line = other,
            1 => line.clear(),
            2 => line.insert(cut, rng.u8(..)),
            3 => line.truncate(cut),
            _ => {
                let Some(equals) = line.iter().rposition(|&byte| byte == b'=') else { continue };
                let end = if line.ends_with(b"}") { " }" } else { "" };
                line.truncate(equals + 1);
                line.extend(format!("{}{end}", value(rng)).bytes());
            }
        }
    }
    lines.join(&b'\n')
}

/// Both outcomes must come up, or the cases would be testing little.
fn fuzz(cases: u64, mut is_accepted: impl FnMut(&mut Rng) -> bool) {
    let cases = cases * times();
    let accepted = (0..cases).filter(|&seed| {
        let case = std::panic::AssertUnwindSafe(|| is_accepted(&mut Rng::with_seed(seed)));
        std::panic::catch_unwind(case).unwrap_or_else(|_| panic!("with seed {seed}"))
    });
    let accepted = accepted.count() as u64;
    println!("{accepted} of {cases} were accepted");
    assert!(accepted > cases / 50 && accepted < cases);
}

#[test]
fn scenes() {
    let folder = Folder::new();
    let texts: Vec<String> = (presets::all().iter())
        .flat_map(|preset| {
            [
                presets::text(preset.name).unwrap().1.into(),
                preset.document.to_toml(&folder.path("")).unwrap(),
            ]
        })
        .collect();
    fuzz(600, |rng| {
        let text = &texts[rng.usize(..texts.len())];
        scene::load(&folder.write("a.toml", mangled(rng, text)), &[]).is_ok()
    });
}

#[test]
fn lessons() {
    let folder = Folder::new();
    let texts: Vec<_> =
        presets::lesson_names().map(|name| presets::text(name).unwrap().1).collect();
    fuzz(150, |rng| {
        let text = if rng.u8(..5) == 0 { pick(rng, &texts) } else { crate::lessons::LESSON };
        let opened = scene::open(&folder.write("a.toml", mangled(rng, text)), &[]);
        // What is accepted must not fail later, in front of a class.
        for lesson in opened.iter().flat_map(|opened| &opened.lesson) {
            (0..lesson.slides.len()).for_each(|slide| drop(lesson.document(slide).unwrap()));
        }
        opened.is_ok()
    });
}

#[test]
fn options() {
    fn keys(value: &toml::Value, key: String) -> Vec<String> {
        let inner: Vec<(String, &toml::Value)> = match value {
            toml::Value::Table(table) => {
                table.iter().map(|(name, value)| (name.clone(), value)).collect()
            }
            toml::Value::Array(list) => {
                (0..).map(|index: u8| index.to_string()).zip(list).collect()
            }
            _ => Vec::new(),
        };
        let below =
            inner.into_iter().flat_map(|(name, value)| keys(value, format!("{key}{name}.")));
        below.chain([key.trim_end_matches('.').into()]).collect()
    }
    let documents = [
        "ray-tree",
        "double-slit",
        "lens",
        "pool",
        "two-strings",
        "lens-rays",
        "moving-wall",
        "spaces",
        "textures",
        "rough-glass",
    ]
    .map(|name| preset(name, &[]));
    let all = documents
        .each_ref()
        .map(|document| keys(&toml::Value::try_from(document.scene()).unwrap(), String::new()));
    fuzz(2000, |rng| {
        let which = rng.usize(..documents.len());
        let mut edit = || {
            let key = &all[which][rng.usize(..all[which].len())];
            let [before, after] = [
                pick(rng, &["", "", "", "compare.set."]),
                pick(rng, &["", "", "", "", ".", ".0", ".é"]),
            ];
            format!("{before}{key}{after}={}", value(rng)).parse::<Edit>().unwrap()
        };
        documents[which].with(&[edit()]).inspect(|changed| drop(changed.with(&[edit()]))).is_ok()
    });
}

#[test]
fn shader_includes() {
    let folder = Folder::new();
    let names = ["passes/phong.frag", "lib/phong.glsl", "lib/a.glsl", "lib/b.glsl"];
    let preprocessed = || {
        let shaders = Shaders::from_folder(Some(folder.path(""))).unwrap();
        let environment = Environment { defines: Vec::new(), generate };
        preprocess(&shaders, &ProgramKey::new("passes/phong.frag").recording(), &environment)
    };
    let others = ["lib/ray.glsl", "../a.glsl", "/a.glsl", "", "lib/", "lib\\a.glsl", "é\""];
    fuzz(300, |rng| {
        for name in names {
            let among: &[_] = if rng.u8(..4) == 0 { &others } else { &names };
            let text =
                format!("uniform vec4 x[2];\n#include \"{}\"\nRECORD(y, x);", pick(rng, among));
            folder.write(name, mangled(rng, &text));
        }
        preprocessed().is_ok()
    });
    folder.write("passes/phong.frag", "#include \"lib/a.glsl\"");
    folder.write("lib/a.glsl", "\n#include \"passes/phong.frag\"");
    let circle = preprocessed();
    assert_says(&format!("{:#}", circle.unwrap_err()), &["a.glsl:2", "includes itself"]);
}

#[test]
fn scenes_inside_pngs() {
    let (headless, folder) = (Headless::new(), Folder::new());
    let bytes = include_bytes!("format-1/stirred.png");
    let path = folder.write("a.png", bytes);
    let (picture, payload) =
        (Picture::read(&path).unwrap(), Picture::read_payload(&path).unwrap().unwrap());
    let (scene, water) = payload.split_at(payload.find("[[water]]").unwrap());
    fuzz(150, |rng| {
        let mut text = |text| String::from_utf8_lossy(&mangled(rng, text)).into_owned();
        let payload = match [format!("{}\n{water}", text(scene)), format!("{scene}{}", text(water))]
        {
            [payload, _] if rng.bool() => payload,
            [_, payload] => payload,
        };
        let mut file = Vec::new();
        picture.encode(&mut file, Some(&payload)).unwrap();
        if rng.u8(..8) == 0 {
            let at = rng.usize(..file.len());
            file[at] = rng.u8(..);
        }
        let draw = || {
            let opened = scene::open(
                &folder.write("a.png", file),
                &edits(&["render.samples=1", "display.overlays=true"]),
            )?;
            let mut renderer = SceneRenderer::from_snapshot(
                &headless.0,
                &opened.snapshot.unwrap(),
                opened.document.into(),
            )?;
            renderer.advance(renderer.step() + 2, Duration::MAX).block_on()?;
            capture::picture(
                &mut renderer,
                ImageSpec { size: [400, 300], antialias: false },
                &mut |_, _| (),
            )
            .block_on()
        };
        draw().is_ok()
    });
}
