//! Reading, merging, checking and saving scenes.

use raywave::io::Array;
use raywave::scene::{
    Shape, View, {self},
};

use crate::support::*;

fn error(text: &str, sets: &[&str]) -> String {
    let folder = Folder::new();
    format!("{:#}", scene::load(&folder.write("bad.toml", text), &edits(sets)).unwrap_err())
}

#[test]
fn tables_merge_lists_replace_and_set_comes_last() {
    let folder = Folder::new();
    folder.write(
        "deep/er/base.toml",
        "base = 'trace'\ncamera.fov = 20\n[[lights]]\nname = 'Лампа'\nposition = [1, 2, 3]",
    );
    let file = folder.write("deep/top.toml", "base = 'er/base.toml'\ncamera.eye = [9, 9, 9]\n[set]\nobjects.red.shininess = 7\n'objects.1.scale' = 2");
    let document = scene::load(
        &file,
        &edits(&["lights.лампа.direction=[0,1,0]", "objects.red.shininess=8", "camera.eye.1=4"]),
    )
    .unwrap();
    let (merged, base) = (document.scene(), preset("trace", &[]));
    assert_eq!(
        (merged.view, merged.camera.fov, merged.camera.eye),
        (View::Trace, 20.0, [9.0, 4.0, 9.0])
    );
    assert_eq!(merged.camera.target, base.scene().camera.target);
    assert_eq!(
        (merged.lights.len(), merged.lights[0].position, merged.lights[0].direction),
        (1, None, Some([0.0, 1.0, 0.0]))
    );
    assert_eq!((merged.objects[0].shininess, merged.objects[1].scale), (8.0, [2.0; 3]));
    assert!(scene("", &[]).scene().objects.is_empty());
}

#[test]
fn errors_name_the_line_the_key_and_the_mend() {
    for (text, parts) in [
        ("[camera]\n\nfvo = 3", &["bad.toml:3", "camera.fvo", "`fov`"][..]),
        ("[[objects]]\n[[objects]]\ncolour = [1, 0, 0]", &[":3", "objects.1.colour", "`color`"]),
        ("[camera]\nview = 'trace'", &[":2", "top of the file"]),
        ("[objects]\nshape = 'box'", &[":2", "[[objects]]"]),
        ("[[objects]]\nshape = 'spere'", &[":2", "did you mean \"sphere\""]),
        ("\ncamera.fov = nan", &[":2", "camera.fov", "from 0.01 to 179"]),
        ("camera.eye = [0, inf, 0]", &["camera.eye", "3 numbers"]),
        ("wave.size = [8193, 8]", &["wave.size", "8192"]),
        ("[wave]\nspeed = 2\ndt = 400", &[":3", "1000 substeps", "lower wave.dt"]),
        ("[[objects]]\nmirror = 0.6\nglass = 0.6", &[":3", "mirror", "glass", "above 1"]),
        ("[[objects]]\nscale = [1, 0, 1]", &[":2", "objects.0.scale"]),
        ("[camera]\neye = [0, 0, 0]", &[":2", "camera.eye equals camera.target"]),
        ("[[lights]]\nposition = [0, 0, 1]\ndirection = [0, 1, 0]", &[":3", "both"]),
        ("objects = [{ name = 'a' }, { name = 'A' }]", &["objects.1.name", "its own name"]),
        ("background = '#12345'", &["background", "#rrggbb"]),
        ("format = 2\nfuture = 1", &[":1", "format 2", "upgrade"]),
        ("base = 'trcae'", &[":1", "`trace`"]),
        ("base = 'bad.toml'", &["its own base"]),
        ("view = phong", &[":1", "TOML"]),
        ("fov = 1\nFOV = 2", &["fov"]),
        ("[wave]\ninitial = 'none.npy'", &[":2", "none.npy"]),
        ("[compare.set]\nphong.modle = 'blinn'", &[":2", "`model`"]),
        ("[compare.set]\ncamera.fov = 3", &[":2", "cannot differ"]),
    ] {
        assert_says(&error(text, &[]), parts);
    }
    assert_says(
        &error("base = 'phong'", &["objects.bal.color=[1,0,0]"]),
        &["--set objects.bal.color", "`ball`"],
    );
    assert_says(&error("", &["trace.bounces=NaN"]), &["trace.bounces", "from 0 to 128"]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved_or_typed() {
    let clean = "view = \"trace\"\n# größe 大小\n[[objects]]\nshape = \"box\"\ncolor = \"#ff8000\"\n[trace]\nbounces = 3\n";
    let utf16: Vec<u8> =
        [0xfeff].into_iter().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let typed = "View = ' Trace '\n[[OBJECTS]]\n\tShape=\"Box\"  \ncolor = '#FF8000'\n[Trace]\nbounces = 3.0";
    let (folder, wanted) = (Folder::new(), scene(clean, &[]));
    assert_eq!(wanted.scene().objects[0].shape, Shape::Box);
    for bytes in
        [format!("\u{feff}{clean}").into(), clean.replace('\n', "\r\n").into(), utf16, typed.into()]
    {
        assert_eq!(
            scene::load(&folder.write("Meine Szene 场景.TOML", bytes), &[]).unwrap().scene(),
            wanted.scene()
        );
    }
}

#[test]
fn a_saved_scene_opens_whole_from_another_folder() {
    let folder = Folder::new();
    folder.write("out/keep", "");
    for preset in scene::presets::all() {
        preset.document.save(&folder.path("out/saved.toml")).unwrap();
        assert_eq!(
            scene::load(&folder.path("out/saved.toml"), &[]).unwrap().scene(),
            preset.document.scene(),
            "{}",
            preset.name
        );
    }
    Array::new(vec![2, 3], vec![1.0; 6]).write(&folder.path("h.npy")).unwrap();
    let original = scene::load(
        &folder.write("a.toml", "base = 'wave'\nwave = { size = [3, 2], initial = 'h.npy' }"),
        &[],
    )
    .unwrap();
    original.save(&folder.path("out/b.toml")).unwrap();
    let text = String::from_utf8(folder.read("out/b.toml")).unwrap();
    assert!(
        text.starts_with("format = 1\n")
            && !text.contains("base")
            && text.replace('\\', "/").contains("../h.npy")
    );
    let reopened = scene::load(&folder.path("out/b.toml"), &[]).unwrap();
    assert_eq!(reopened.sides()[0].arrays, original.sides()[0].arrays);
    assert_eq!(reopened.with(&edits(&["wave.initial="])).unwrap().sides()[0].arrays.initial, None);
}

fn npy(descr: &str, fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!(
        "{{'descr': '{descr}', 'fortran_order': {}, 'shape': {shape}, }}\n",
        if fortran { "True" } else { "False" }
    );
    [&b"\x93NUMPY\x01\x00"[..], &(header.len() as u16).to_le_bytes(), header.as_bytes(), data]
        .concat()
}

#[test]
fn arrays_read_in_any_float_type_and_order() {
    let (folder, values) = (Folder::new(), [1.0f32, 2.0, 3.0, 4.0, 5.0, 6.0]);
    for bytes in [
        npy(
            "<f2",
            false,
            "(2, 3)",
            values.map(|value| half::f16::from_f32(value).to_le_bytes()).as_flattened(),
        ),
        npy(">f4", false, "(2, 3)", values.map(f32::to_be_bytes).as_flattened()),
        npy(
            "<f8",
            true,
            "(2, 3)",
            [1.0, 4.0, 2.0, 5.0, 3.0, 6.0].map(f64::to_le_bytes).as_flattened(),
        ),
        npy(
            "<i8",
            false,
            "(2, 3)",
            values.map(|value| (value as i64).to_le_bytes()).as_flattened(),
        ),
    ] {
        assert_eq!(
            Array::read(&folder.write("a.npy", bytes)).unwrap(),
            Array::new(vec![2, 3], values.into())
        );
    }
    let nan = [0.0, 0.0, 0.0, 0.0, f32::NAN, 0.0].map(f32::to_le_bytes);
    for (bytes, parts) in [
        (npy("<f4", false, "(3, 2)", &[0; 24]), &["(3, 2)", "wave.size = [2, 3]"][..]),
        (npy("<f4", false, "(2, 3)", &[0; 20]), &["ends before"]),
        (npy("<f4", false, "(2, 3)", nan.as_flattened()), &["NaN", "row 1, column 1"]),
        (npy("<f4", false, "(900000, 900000)", &[]), &["limit"]),
        (npy("<c8", false, "(2, 3)", &[0; 48]), &["astype"]),
        (b"1,2,3".into(), &["not an NPY file"]),
    ] {
        let set = format!("wave.speed_map='{}'", folder.write("a.npy", bytes).display());
        assert_says(&error("wave.size = [3, 2]", &[&set]), parts);
    }
}

#[test]
fn a_path_typed_on_windows_opens_anywhere_or_says_why_not() {
    let folder = Folder::new();
    folder.write("Models/pot.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    let open = |text: &str| raywave::scene::load(&folder.write("a.toml", text), &[]);
    for path in [r"'Models\pot.obj'", r#""models\\POT.obj""#, r"'.\Models\..\models\pot.obj'"] {
        for text in
            [format!("objects = [{{ shape = 'model', file = {path} }}]"), format!("base = {path}")]
        {
            assert_eq!(open(&text).unwrap().models().count(), 1, "{text}");
        }
    }
    for path in [r#""Models\pot.obj""#, r#""Models\teapot.obj""#] {
        for text in
            [format!("objects = [{{ shape = 'model', file = {path} }}]"), format!("base = {path}")]
        {
            assert_says(&open(&text).unwrap_err().to_string(), &["a.toml:1", "single quotes"]);
        }
    }
}
