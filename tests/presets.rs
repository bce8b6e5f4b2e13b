//! The built-in scenes, and every shader that they need.

use std::process::Command;

use pollster::FutureExt;
use raywave::gpu::{Format, Waiting, is_shader};
use raywave::render::{ImageSpec, Output};
use raywave::scene::{
    presets, {self},
};

use crate::model_materials::Square;
use crate::support::*;

#[test]
fn every_preset_draws_something_finite() {
    let headless = Headless::new();
    for preset in presets::all() {
        let steps = format!("render.steps={}", preset.document.scene().render.steps.min(60));
        let small = || {
            preset
                .document
                .with(&edits(&[
                    "render.size=[96,54]",
                    "render.samples=1",
                    // Rays are overlays.
                    &format!("display.overlays={}", !preset.document.scene().wave.show_waves),
                    &steps,
                ]))
                .unwrap()
        };
        let picture = headless.picture(small());
        assert!(
            picture.pixels.iter().any(|pixel| apart(pixel, &picture.at(48, 0)) > 24.0)
                != (preset.name == "empty-tank"),
            "{} is blank",
            preset.name
        );
        assert!(headless.array(small()).peak().is_finite(), "{}", preset.name);
    }
}

#[test]
fn the_default_presets_make_no_mistakes() {
    for view in scene::View::ALL {
        let document = preset(view.word(), &[]);
        assert_eq!(
            (document.scene().view, &document.scene().mistakes),
            (*view, &scene::Mistakes::default())
        );
    }
}

#[test]
fn the_tutorials_white_square_mends_one_switch_at_a_time() {
    let headless = Headless::new();
    let array = headless.array(preset("tutorial-phong", &[]));
    for (x, y) in pixels([400, 400]) {
        assert_near(
            rgb(&array, x, y)[0],
            1.2 * f64::from((79..=320).contains(&x) && (79..=320).contains(&y)),
            1e-6,
        );
    }
    let mends = ["unnormalised_light", "wrong_view_vector", "too_bright", "vertices_only"]
        .map(|key| format!("mistakes.{key}=false"));
    let centre = |count: usize| {
        headless.centre(preset("tutorial-phong", &mends.each_ref().map(String::as_str)[..count]))
    };
    let corner_cosine = 2.0 / 6f64.sqrt();
    assert_near(centre(2), 0.2 + corner_cosine, 1e-4);
    assert_near(centre(3), 0.2 + 0.3 * corner_cosine, 1e-4);
    assert_near(centre(4), 1.0, 1e-3);
}

/// Drivers accept more than the specifications, so the reference compiler checks each program as it was built.
#[test]
#[ignore = "needs glslangValidator; tests/run installs it"]
fn every_program_is_valid_glsl_330_and_glsl_es_300() {
    let (folder, mut unused) = (Folder::new(), all_shader_files());
    let mistakes =
        scene::Mistakes::fields().iter().map(|field| format!("mistakes.{}=true", field.name));
    let extras: Vec<String> =
        mistakes.chain(["compare.mode=difference".into(), "render.samples=2".into()]).collect();
    let mut texts = std::collections::BTreeSet::new();
    let (usual, plain) = (Headless::usual(), Headless::plain(Waiting::default()));
    for preset in presets::all() {
        let headless = &plain;
        let base = edits(&[
            "render.size=[32,18]",
            "render.samples=1",
            "render.steps=2",
            "display.overlays=true",
        ]);
        headless.picture(preset.document.with(&base).unwrap());
        let base = [base, edits(&["inspect.show=true"])].concat();
        if preset.name == preset.view().word() {
            headless.picture(
                preset
                    .document
                    .with(
                        &[base, edits(&extras.iter().map(String::as_str).collect::<Vec<_>>())]
                            .concat(),
                    )
                    .unwrap(),
            );
        }
        if ["phong", "wave"].contains(&preset.name) {
            draw_a_draft(headless, preset.name);
        }
    }
    let square = Square::with_everything();
    for view in crate::skies::METHODS {
        plain.picture(
            square.scene(&[view, &["inspect.show=true", "display.overlays=true"]].concat()),
        );
    }
    let shadow = [
        "inspect={show=true,stage='shadow'}",
        "render={size=[32,18],samples=1}",
        "display.overlays=true",
    ];
    plain.picture(preset("shadow-maps", &shadow));
    // What only the window, a driver's quirk or a huge tree of rays would compile.
    usual.picture(preset("glass-knot", &["render.size=[16,9]", "render.samples=1"]));
    let mut programs = plain.0.programs.compiled();
    programs
        .push(plain.0.programs.get(&raywave::gpu::ProgramKey::new("passes/blend.frag")).unwrap());
    for program in programs.clone() {
        let variant = |name| plain.0.programs.get(&program.key.clone().define(name, true)).unwrap();
        programs.extend(["GENERAL", "SUBTREES"].map(variant));
        let is_explained = ["phong", "trace", "path", "pool"]
            .iter()
            .any(|view| program.key.fragment.contains(view));
        programs
            .extend(is_explained.then(|| plain.0.programs.get(&program.key.recording()).unwrap()));
    }
    for program in &programs {
        unused.retain(|file| !program.vertex.uses(file) && !program.fragment.uses(file));
        let stages = [&program.vertex, &program.fragment];
        texts.extend(
            [false, true].map(|is_es| {
                stages.map(|stage| raywave::gpu::es::adapted(stage, is_es, false).text)
            }),
        );
    }
    texts.extend(
        usual
            .0
            .programs
            .compiled()
            .iter()
            .map(|program| [program.vertex.text.clone(), program.fragment.text.clone()]),
    );
    assert!(unused.is_empty(), "no preset uses {unused:?}");
    for [vertex, fragment] in texts {
        let files = [folder.write("a.vert", &vertex), folder.write("a.frag", &fragment)];
        let run = Run::of(Command::new("glslangValidator").arg("-l").args(files));
        let quoted =
            run.out.lines().filter_map(|line| line.split(':').nth(2)?.parse::<usize>().ok());
        let lines =
            quoted.flat_map(|number| [&vertex, &fragment].map(|text| text.lines().nth(number - 1)));
        assert_eq!(run.status, 0, "{}\n{:#?}", run.out, Vec::from_iter(lines));
    }
}

/// With no time to spend, the second draft is as coarse as can be, and is enlarged.
fn draw_a_draft(headless: &Headless, name: &str) {
    let (mut renderer, frame) =
        (headless.renderer(preset(name, &[])), ImageSpec { size: [64, 64], antialias: false });
    for fov in [30, 40] {
        renderer
            .set(renderer.document().with(&[scene::Edit::new("camera.fov", fov)]).unwrap().into())
            .unwrap();
        renderer.draft(frame, std::time::Duration::from_nanos(1)).block_on().unwrap();
    }
    let screen = headless.0.gpu.framebuffer(frame.size, &[Format::Bytes]).unwrap();
    renderer.display(&screen, Output::Encoded).block_on().unwrap();
}

fn all_shader_files() -> Vec<String> {
    let (root, mut files) = (std::path::Path::new(env!("CARGO_MANIFEST_DIR")), Vec::new());
    let mut waiting = vec![root.join("glsl")];
    while let Some(path) = waiting.pop() {
        match path.read_dir() {
            Ok(entries) => waiting.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) if !is_shader(&path) => {}
            Err(_) => {
                files.push(path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/"))
            }
        }
    }
    files
}

/// The Cornell box has more uniforms than fit in varyings. The knot's list is longer than a row of a texture.
#[test]
fn no_drivers_quirk_changes_a_picture() {
    let (usual, plain) = (Headless::usual(), Headless::plain(Waiting::default()));
    for name in ["trace", "cornell", "pool", "double-slit", "glass-knot", "sphere-field", "phong"] {
        let draw = |headless: &Headless| {
            headless.array(preset(name, &["render={size=[96,54],samples=1,steps=40}"]))
        };
        let apart = share_apart(&draw(&usual), &draw(&plain), 1e-3);
        assert!(apart < 0.002, "{name}: {apart}");
    }
    // Only a large tank copies its previous heights.
    let large = || {
        preset(
            "double-slit",
            &["wave.size=[700,500]", "wave.start='sin(x / 3) * cos(y / 5)'", "render.steps=25"],
        )
    };
    assert!(apart(usual.array(large()).values(), plain.array(large()).values()) < 1e-5);
}
