//! The binary, with no display.

use raywave::io::{Array, Picture};

use crate::support::*;

#[test]
fn each_view_renders_the_same_bytes_twice() {
    let folder = Folder::new();
    for (name, shape) in [
        ("phong", &[36, 64, 3][..]),
        ("trace", &[36, 64, 3]),
        ("wave", &[270, 480]),
        ("pool", &[36, 64, 3]),
    ] {
        for file in ["a.png", "b.PNG", "a.npy", "b.npy"] {
            folder
                .run(&format!("render {name} --size 64x36 --samples 3 --steps 9 -o {file}"))
                .expect(0);
        }
        assert!(
            folder.read("a.png") == folder.read("b.PNG")
                && folder.read("a.npy") == folder.read("b.npy")
        );
        assert_eq!(Picture::read(&folder.path("a.png")).unwrap().size, [64, 36]);
        assert_eq!(Array::<f32>::read(&folder.path("a.npy")).unwrap().shape(), shape);
    }
    assert_eq!(folder.names(), ["a.npy", "a.png", "b.PNG", "b.npy"]);
}

#[test]
fn options_override_set_which_overrides_the_file() {
    let folder = Folder::new();
    folder.write("my.toml", "background = [1, 0, 0]\nrender.size = [5, 4]");
    folder
        .run("render my.toml --size 2x1 --set render.size=[7,7] --set background=[0,1,0] -o a.png")
        .expect(0);
    assert_eq!(Picture::read(&folder.path("a.png")).unwrap().pixels, [[0, 255, 0, 255]; 2]);
}

#[test]
fn a_failed_render_exits_2_and_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("old.png", "precious");
    folder.write("glsl/lib/phong.glsl", "// Ünïcode\r\n\r\nfloat phong( { oops }");
    for (arguments, parts) in [
        ("phong --size 8193x1 -o old.png", &["8192"][..]),
        ("phong --size 0x5 -o old.png", &["from 1"]),
        ("phong --samples 0 -o old.png", &["samples", "from 1"]),
        ("wave --set wave.dt=1e4 -o old.png", &["1000 substeps"]),
        ("fong -o old.png", &["`phong`"]),
        ("none.toml -o old.png", &["none.toml"]),
        ("phong -o old.jpg", &[".png", ".npy"]),
        ("phong -o nowhere/a.png", &["no folder nowhere"]),
        ("phong --shaders glsl -o old.png", &["phong.glsl:3"]),
    ] {
        let run = folder.run(&format!("render {arguments}")).expect(2);
        assert_says(&run.err, parts);
        assert_eq!(run.out, "");
    }
    assert_eq!((folder.read("old.png"), folder.names().len()), (b"precious".into(), 2));
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_driver_or_a_display_it_says_what_to_do() {
    let folder = Folder::new();
    for arguments in ["render phong -o a.png", "doctor"] {
        let run = Run::of(
            folder
                .command(arguments)
                .env("__EGL_VENDOR_LIBRARY_FILENAMES", folder.path("none.json")),
        )
        .expect(2);
        assert_says(&run.err, &["OpenGL 3.3", "libegl1", "libgl1-mesa-dri"]);
    }
    assert!(folder.names().is_empty());
    assert_says(&folder.run("").expect(2).err, &["no display", "raywave render"]);
}

#[test]
fn compare_counts_levels_pixels_sizes_and_nan() {
    let folder = Folder::new();
    let png = |name: &str, pixels: &[[u8; 4]]| {
        Picture { size: [pixels.len() as u32, 1], pixels: pixels.into() }
            .write(&folder.path(name))
            .unwrap()
    };
    png("a.png", &[[10, 10, 10, 255]; 3]);
    png("b.png", &[[10, 10, 10, 255], [12, 8, 10, 255], [10, 10, 15, 255]]);
    png("c.png", &[[10, 10, 10, 255]; 2]);
    for (name, last) in [("a.npy", 1.0), ("b.npy", 1.25), ("nan.npy", f32::NAN)] {
        Array::new(vec![1, 2, 3], vec![0.0, 0.0, 0.0, last, last, last])
            .write(&folder.path(name))
            .unwrap();
    }
    for (arguments, status) in [
        ("a.png a.png", 0),
        ("a.png b.png --tolerance 4", 1),
        ("a.png b.png --tolerance 5", 0),
        ("a.png b.png --allow 1", 1),
        ("a.png b.png --allow 1 --tolerance 2 --diff d.png", 0),
        ("a.png c.png --allow 99", 1),
        ("a.npy b.npy --tolerance 0.2", 1),
        ("a.npy b.npy --tolerance 0.25", 0),
        ("a.npy b.npy --allow 1", 0),
        ("nan.npy nan.npy --tolerance 9 --allow 9", 1),
        ("a.png a.npy", 2),
        ("a.png none.png", 2),
        ("a.png b.png --diff b.png", 2),
        ("a.png b.png --tolerance -1", 2),
    ] {
        assert_eq!(folder.run(&format!("compare {arguments}")).status, status, "{arguments}");
    }
    assert_eq!(
        Picture::read(&folder.path("d.png")).unwrap().pixels,
        [[0, 0, 0, 255], [64, 64, 64, 255], [255, 255, 0, 255]]
    );
    assert_eq!(folder.run("compare a.png b.png --json").json()["at"], serde_json::json!([2, 0]));
}

#[test]
fn list_bench_and_doctor_report_in_text_and_json() {
    let folder = Folder::new();
    let list = folder.run("list --json").expect(0).json();
    for name in ["phong", "trace", "wave", "tutorial-phong", "tutorial-trace", "tutorial-wave"] {
        let entry = list.as_array().unwrap().iter().find(|entry| entry["name"] == name).unwrap();
        assert!(
            entry["kind"] == "preset"
                && name.ends_with(entry["view"].as_str().unwrap())
                && entry["description"] != ""
        );
    }
    let is_entry = |line: &&str| line.starts_with(char::is_lowercase);
    assert_eq!(
        folder.run("list").out.lines().filter(is_entry).count(),
        list.as_array().unwrap().len()
    );
    for kind in ["lesson", "exercise"] {
        assert!(list.as_array().unwrap().iter().filter(|entry| entry["kind"] == kind).count() >= 3);
    }
    assert_says(&folder.run("completions bash").expect(0).out, &["--turntable", "export"]);
    let timing = folder.run("bench wave --size 64x36 --seconds 0.01 --json").expect(0).json();
    assert!(timing["renderer"].is_string() && timing["size"] == serde_json::json!([64, 36]));
    assert!(timing["frame_ms"].as_f64() > Some(0.0) && timing["step_ms"].as_f64() > Some(0.0));
    assert_says(&folder.run("doctor").expect(0).out, &["Renderer", "Limits", "Fresnel"]);
    assert_eq!(folder.run("doctor --json").json()["passed"], true);
}

#[test]
fn the_doctors_report_is_one_table_of_checks_and_timings() {
    let report = Folder::new().run("doctor --report").expect(0).out;
    assert!(report.lines().all(|line| line.starts_with("| ") && line.ends_with(" |")), "{report}");
    let count = |start: &str, end: &str| {
        report.lines().filter(|line| line.starts_with(start) && line.ends_with(end)).count()
    };
    assert_eq!([count("| ok ", ""), count("| Time ", " ms |")], [9, 11], "{report}");
}

#[test]
fn explain_gives_the_documented_fields() {
    let folder = Folder::new();
    let explain = |source: &str| {
        folder
            .run(&format!("explain {source} --size 160x90 --pixel 100,45 --json"))
            .expect(0)
            .json()
    };
    let (phong, trace, wave) = (explain("phong"), explain("trace"), explain("wave --steps 30"));
    for triple in [
        &phong["color"],
        &phong["normal"],
        &phong["terms"]["emission"],
        &phong["terms"]["specular"],
        &trace["color"],
    ] {
        assert_eq!(triple.as_array().unwrap().len(), 3);
    }
    let first = trace["rays"][0].as_object().unwrap();
    assert!(
        ["id", "parent", "kind", "origin", "direction", "t", "contribution"]
            .iter()
            .all(|field| first.contains_key(*field))
    );
    assert!(
        first["parent"].is_null()
            && first["kind"] == "camera"
            && wave["height"].is_f64()
            && wave["next"].is_f64()
    );
    assert_says(
        &folder.run("explain phong --pixel 800,300").expect(0).out,
        &["ball", "diffuse", "N·L"],
    );
    assert_says(
        &folder.run("explain phong --size 8x8 --pixel 8,0").expect(2).err,
        &["outside", "7,7"],
    );
}
