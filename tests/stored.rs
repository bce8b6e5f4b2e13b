//! What users stored with a release opens in every later one. The files in `tests/format-1` are as
//! the first release wrote them, and are never made anew.

use std::path::{Path, PathBuf};

use pollster::FutureExt;
use raywave::gpu::{Shaders, built_in_shaders, built_in_text, current_name, fingerprint};
use raywave::render::explain_inspected;
use raywave::scene;

use crate::support::*;

pub fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1").join(name)
}

/// A scratch folder with what `raywave new trace new` wrote.
fn with_new_folder() -> Folder {
    let (folder, archive) = (Folder::new(), std::fs::File::open(stored("new.zip")).unwrap());
    zip::ZipArchive::new(archive).unwrap().extract(folder.path("")).unwrap();
    folder
}

#[test]
fn a_scene_a_lesson_and_pngs_draw_as_they_did() {
    let folder = Folder::new();
    for (source, options, picture) in [
        ("stirred.png", "", "stirred.png"),
        ("model/tile.png", "", "model/tile.png"),
        ("scene.toml", "--size 96x54 --steps 20 --samples 4", "scene.png"),
    ] {
        Run::of(folder.command(&format!("render {options} -o a.png")).arg(stored(source)))
            .expect(0);
        Run::of(folder.command("compare --tolerance 2 a.png").arg(stored(picture))).expect(0);
    }
    assert_eq!(scene::open(&stored("lesson.toml"), &[]).unwrap().lesson.unwrap().slides.len(), 5);
}

#[test]
fn homework_keeps_its_mark() {
    Run::of(Folder::new().command("check --diff diffs").arg(stored("homework"))).expect(0);
}

#[test]
fn unedited_copies_of_old_shaders_give_way_and_edited_ones_do_not() {
    let folder = with_new_folder();
    let text = |name: &str| String::from_utf8(folder.read(name)).unwrap();
    folder.write(
        "new/trace.frag",
        format!("\u{feff}{}", text("new/trace.frag").replace('\n', " \r\n")),
    );
    folder.write("new/lib/sky.glsl", text("new/lib/sky.glsl").replace("haze *", "0.5 * haze *"));
    let shaders = Shaders::from_folder(Some(folder.path("new"))).unwrap();
    assert_eq!(Vec::from_iter(shaders.files.keys()), ["lib/sky.glsl"]);
    folder.run("render new/scene.toml --shaders new --size 32x18 -o a.png").expect(0);
}

/// Each file of the first release is edited in turn. One that still fits must draw the right picture, and
/// any other must say where its code went.
#[test]
fn an_edited_old_shader_works_or_says_where_its_code_went() {
    let old = Shaders::read_folder(&with_new_folder().path("new")).unwrap();
    let scenes = || {
        [
            ("phong", &["show.wireframe=true"][..]),
            ("trace", &["display.tone_map=filmic"]),
            ("glass-knot", &["trace.bounces=1"]),
            ("pool", &[]),
            ("ripple-tank", &["wave.relief=1"]),
            ("stencil", &["wave.view=section"]),
            ("surface", &[]),
            ("pixel-grid", &[]),
            ("inspect-light", &["display.overlays=true", "compare.mode=difference"]),
        ]
        .map(|(name, sets)| {
            preset(name, &[sets, &["render={size=[48,27],samples=2,steps=40}"]].concat())
        })
    };
    let headless = Headless::new();
    let right = scenes().map(|scene| headless.picture(scene));
    // The old formulas draw other random numbers, so a path-traced picture can agree only in the mean.
    let mean_light = |headless: &Headless| {
        let array = headless.array(preset(
            "cornell-spheres",
            &["camera.aperture=0.05", "render={size=[48,27],samples=1024}"],
        ));
        let quarter = |(x, y)| {
            crate::explain::sum(
                pixels([24, 13]).map(|(dx, dy)| rgb(&array, 24 * x + dx, 13 * y + dy)),
            )
        };
        Vec::from_iter(pixels([2, 2]).flat_map(quarter))
    };
    let right_light = mean_light(&headless);

    let (mut fitting, mut fit) = (Folder::new(), Vec::new());
    for (name, text) in &old {
        let edited = [(name.clone(), format!("{text}// mine\n"))].into();
        match &Shaders::from_files(Some("old".into()), edited).not_applied()[..] {
            [] => fit.push(name.as_str()),
            [sentence] => {
                let to = current_name(name);
                assert!(built_in_text(to).is_some() || to.starts_with("generated/"), "{to}");
                assert_says(sentence, &[name, "not applied", to]);
            }
            more => panic!("{more:?}"),
        }
    }
    for formula in [
        "phong",
        "blinn",
        "fresnel",
        "refraction",
        "sphere",
        "next_height",
        "lighting",
        "scatter",
        "sky",
    ] {
        assert!(fit.contains(&&*format!("lib/{formula}.glsl")), "{formula}");
    }
    // Every other one, then the rest, then all: each meets both old and new neighbours.
    for (first, stride) in [(0, 2), (1, 2), (0, 3), (1, 3), (2, 3), (0, 1)] {
        for &name in fit.iter().skip(first).step_by(stride) {
            fitting.write(name, format!("{}// mine\n", old[name]));
        }
        let headless = Headless::with_shaders(Some(&fitting.path("")));
        for (index, (scene, right)) in scenes().into_iter().zip(&right).enumerate() {
            let picture = headless.picture(scene);
            let differing =
                picture.pixels.iter().zip(&right.pixels).filter(|(a, b)| apart(*a, *b) > 2.0);
            assert!(
                differing.count() <= 13,
                "scene {index}, from file {first} in steps of {stride}"
            );
        }
        for (found, wanted) in mean_light(&headless).into_iter().zip(&right_light) {
            assert_near(found / wanted, 1.0, 0.02);
        }
        fitting = Folder::new();
    }
}

#[test]
fn an_old_formula_with_its_own_records_explains_as_the_new_one_does() {
    let (old, folder) = (with_new_folder(), Folder::new());
    for name in ["lighting", "phong", "blinn", "sphere", "scatter", "pool_light"]
        .map(|name| format!("lib/{name}.glsl"))
    {
        folder.write(&name, [old.read(&format!("new/{name}")), b"// mine\n".into()].concat());
    }
    for name in ["inspect-light", "ray-tree", "cornell-spheres", "pool"] {
        let text = |headless: Headless| {
            let renderer = headless.renderer(preset(name, &["render={size=[64,36],steps=5}"]));
            let explanation = explain_inspected(&renderer, [64, 36]).block_on().unwrap();
            raywave::render::explain::report::text(&explanation, renderer.scene())
        };
        assert_eq!(text(Headless::with_shaders(Some(&folder.path("")))), text(Headless::new()));
    }
}

#[test]
fn an_edited_old_pass_is_an_error_in_a_folder_a_scene_or_homework() {
    let folder = with_new_folder();
    let code = String::from_utf8(folder.read("new/trace.frag")).unwrap() + "// mine";
    folder.write("new/trace.frag", &code);
    folder.write(
        "own.toml",
        format!("base = 'trace'\n[[shaders]]\nreplaces = 'trace.frag'\ncode = '''\n{code}'''"),
    );
    for command in
        ["render trace --shaders new -o a.png", "render own.toml -o a.png", "explain own.toml"]
    {
        assert_says(
            &folder.run(command).expect(2).err,
            &["trace.frag is not applied", "passes/trace.frag"],
        );
    }
    assert_says(&folder.run("check new").expect(1).out, &["broken", "passes/trace.frag"]);
    // Its text is kept.
    folder.run("new own.toml unpacked").expect(0);
    assert_eq!(folder.read("unpacked/trace.frag"), code.as_bytes());
}

#[test]
fn an_unedited_old_folder_passes_its_check() {
    with_new_folder().run("check new").expect(0);
}

#[test]
fn every_built_in_shader_has_its_hash_listed() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/shader-hashes.txt");
    let listed = std::fs::read_to_string(&path).unwrap();
    let lines = built_in_shaders().map(|(name, text)| fingerprint(name, text) + "\n");
    let missing: String = lines.filter(|line| !listed.contains(line)).collect();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(path, listed + &missing).unwrap();
    }
    assert!(missing.is_empty(), "run UPDATE_DOCS=1 cargo test stored, which adds\n{missing}");
}
