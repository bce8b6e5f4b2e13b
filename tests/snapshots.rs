//! PNGs that carry their scene.

use std::path::Path;
use std::time::Duration;

use pollster::FutureExt;
use raywave::capture;
use raywave::io::{Array, Picture};
use raywave::render::{ImageSpec, SceneRenderer};
use raywave::scene::{
    WaterDrop, {self},
};

use crate::support::*;

const TRIANGLE: &str = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n";

fn payload(path: &Path) -> String {
    Picture::read_payload(path).unwrap().unwrap()
}

fn draws_itself(folder: &Folder, png: &str) {
    folder.run(&format!("render {png} -o again.png")).expect(0);
    folder.run(&format!("compare {png} again.png")).expect(0);
}

#[test]
fn every_view_gives_its_picture_again_with_the_options_it_was_made_with() {
    let folder = Folder::new();
    for view in ["phong", "trace", "cornell", "wave", "pool", "unstable"] {
        folder.run(&format!("render {view} --size 65x37 --samples 3 --steps 9 --set display.exposure=0.3 -o a.png")).expect(0);
        draws_itself(&folder, "a.png");
        assert!(folder.read("a.png") == folder.read("again.png"), "{view}");
    }
    // The sweep changes the water as it runs, so no scene alone gives the last frame.
    folder
        .run("render stencil --size 64x48 --frames 3 --fps 1 --sweep wave.speed=1..0.2 -o s.png")
        .expect(0);
    draws_itself(&folder, "s-0002.png");
}

#[test]
fn arrays_and_shaders_travel_inside_and_no_path_is_absolute() {
    let folder = Folder::new();
    folder.write("glsl/lib/next_height.glsl", "#include \"lib/half.glsl\"\nstruct Stencil { float h, previous, left, right, up, down; };\nfloat next_height(Stencil s, float c, float d) { return HALF * s.h; }");
    folder.write("glsl/lib/half.glsl", "const float HALF = 0.5;");
    Array::new(vec![2, 3], vec![8.0, -8.0, 4.0, 0.0, 2.0, 1.0])
        .write(&folder.path("start.npy"))
        .unwrap();
    folder.write(
        "a.toml",
        "view = 'wave'\nwave = { size = [3, 2], edges = 'free', initial = 'start.npy' }",
    );
    let [scene, shaders] = ["a.toml", "glsl"].map(|name| folder.path(name).display().to_string());
    folder
        .run(&format!("render {scene} --shaders {shaders} --size 30x20 --steps 1 -o a.png"))
        .expect(0);
    assert!(!payload(&folder.path("a.png")).contains(folder.path("").to_str().unwrap()));

    let far = Folder::new();
    far.write("a.png", folder.read("a.png"));
    drop(folder);
    draws_itself(&far, "a.png");
    scene::load(&far.path("a.png"), &[]).unwrap().save(&far.path("saved.toml")).unwrap();
    far.run("new a.png work").expect(0);
    far.run("new wave plain").expect(0);
    far.run("render a.png --shaders plain -o other.png").expect(0);
    far.run("compare a.png other.png").expect(1);
    for source in ["a.png", "again.png", "saved.toml", "work/scene.toml --shaders work"] {
        far.run(&format!("render {source} --steps 2 -o h.npy")).expect(0);
        assert_eq!(
            Array::<f32>::read(&far.path("h.npy")).unwrap().values(),
            [2.0, -2.0, 1.0, 0.0, 0.5, 0.25]
        );
    }
}

#[test]
fn a_model_is_named_from_the_png_and_a_changed_or_missing_one_is_reported() {
    let folder = Folder::new();
    folder.write("models/a.obj", TRIANGLE);
    folder.write("out/keep", "");
    folder.run("render models/a.obj --size 32x18 -o out/a.png").expect(0);
    assert_says(&payload(&folder.path("out/a.png")), &["\"../models/a.obj\""]);
    draws_itself(&folder, "out/a.png");
    folder.write("models/a.obj", TRIANGLE.replace("0 1 0", "0 2 0"));
    assert_says(
        &folder.run("render out/a.png -o b.png").expect(2).err,
        &["a.obj has changed", "--set"],
    );
    folder.run("render out/a.png --set objects.0.file=models/a.obj -o b.png").expect(0);
    std::fs::rename(folder.path("models/a.obj"), folder.path("b.obj")).unwrap();
    assert_says(&folder.run("render out/a.png -o b.png").expect(2).err, &["cannot read", "a.obj"]);
    folder.run("render out/a.png --set objects.0.file=b.obj -o b.png").expect(0);
    folder.run("render phong --size 8x8 -o c.png").expect(0);
    folder
        .run("render c.png --set objects.0.shape=model --set objects.0.file=b.obj -o b.png")
        .expect(0);
}

fn run_to(renderer: &mut SceneRenderer, step: u64) {
    while !renderer.advance(step, Duration::MAX).block_on().unwrap() {}
}

#[test]
fn water_that_was_stirred_and_changed_comes_back_exactly_and_runs_on() {
    let (headless, folder) = (Headless::new(), Folder::new());
    let small = [
        "wave.size=[61,40]",
        "wave.sources.0.position=[6,20]",
        "wave.probes.0.position=[40,9]",
        "render.steps=30",
        "wave.energy=true",
    ];
    for more in [
        "wave.view=intensity",
        "inspect.show=true",
        "compare={mode='wipe',set={wave.speed=700}}",
        "view=pool",
    ] {
        let mut renderer =
            headless.renderer(preset("ripple-tank", &[&small[..], &[more]].concat()));
        renderer.add_drop(&WaterDrop { position: [30.0, 12.0], ..WaterDrop::default() }).unwrap();
        run_to(&mut renderer, 41);
        renderer
            .set(
                renderer
                    .document()
                    .with(&edits(&["wave.sources.0.frequency=17", "wave.dt=0.0015"]))
                    .unwrap()
                    .into(),
            )
            .unwrap();
        run_to(&mut renderer, 77);
        let frame = ImageSpec { size: [500, 400], antialias: false };
        capture::write_png(&mut renderer, frame, &folder.path("a.png"), &mut |_, _| ())
            .block_on()
            .unwrap();
        draws_itself(&folder, "a.png");
        assert_eq!(payload(&folder.path("again.png")), payload(&folder.path("a.png")), "{more}");

        run_to(&mut renderer, 100);
        folder
            .run("render a.png --steps 100 --set view=wave --set compare.mode=off -o h.npy")
            .expect(0);
        assert!(
            Array::read(&folder.path("h.npy")).unwrap()
                == renderer.tanks().next().unwrap().heights().block_on().unwrap(),
            "{more}"
        );
    }
}

#[test]
fn a_png_with_no_scene_or_a_damaged_or_newer_one_is_refused_by_name() {
    let folder = Folder::new();
    folder.run("render phong --size 8x8 -o a.png").expect(0);
    let (picture, text) =
        (Picture::read(&folder.path("a.png")).unwrap(), payload(&folder.path("a.png")));
    picture.write(&folder.path("bare.png")).unwrap();
    picture
        .write_with(
            &folder.path("newer.png"),
            &text.replacen("format = 1", "format = 2\nmore = 1", 1),
        )
        .unwrap();
    picture.write_with(&folder.path("torn.png"), &text[..200]).unwrap();
    folder.write("cut.png", &folder.read("a.png")[..300]);
    for (name, cause) in [
        ("bare", "carries no scene"),
        ("newer", "format 2"),
        ("torn", "damaged"),
        ("cut", "damaged"),
    ] {
        assert_says(
            &folder.run(&format!("render {name}.png -o b.png")).expect(2).err,
            &[name, cause],
        );
    }
}

#[test]
fn a_png_notices_a_changed_or_missing_buffer_mtl_file_or_texture() {
    let folder = Folder::new();
    let texture = |level: u8| {
        Picture { size: [1, 1], pixels: vec![[level; 4]] }.write(&folder.path("map.png")).unwrap()
    };
    let buffer = |top: f32| {
        folder.write("a.bin", bytemuck::cast_slice(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, top, 0.0]))
    };
    let material =
        |color: &str| folder.write("a.mtl", format!("newmtl m\nKd {color}\nmap_Kd map.png"));
    folder.write("a.obj", format!("mtllib a.mtl\nusemtl m\n{TRIANGLE}"));
    folder.write(
        "a.gltf",
        r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "buffers": [{"uri": "a.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}]}"#,
    );
    folder.write("based.toml", "base = 'a.png'");
    let changes: [(&str, &dyn Fn(), &str); 4] = [
        ("a.gltf", &|| drop(buffer(2.0)), "a.bin has changed"),
        ("a.obj", &|| drop(material("0 1 0")), "a.mtl has changed"),
        ("a.obj", &|| texture(7), "map.png has changed"),
        ("a.obj", &|| std::fs::remove_file(folder.path("map.png")).unwrap(), "map.png has gone"),
    ];
    for (model, change, says) in changes {
        let _ = (texture(200), buffer(1.0), material("1 0 0"));
        folder.run(&format!("render {model} --size 16x9 -o a.png")).expect(0);
        draws_itself(&folder, "a.png");
        change();
        for source in ["a.png", "based.toml"] {
            assert_says(&folder.run(&format!("render {source} -o b.png")).expect(2).err, &[says]);
        }
        folder.run(&format!("render a.png --set objects.0.file={model} -o b.png")).expect(0);
    }
}
