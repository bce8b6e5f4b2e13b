//! What users stored with a release opens in every later one. The files in `tests/format-1` are as
//! the first release wrote them, and are never made anew.

use std::path::{Path, PathBuf};

use raywave::gpu::Shaders;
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

/// Each old file that has since changed is edited in turn, and then all of them together.
#[test]
fn an_edited_old_shader_works_among_the_new_ones() {
    let old = with_new_folder();
    let edited = |name: &str| {
        let text = std::fs::read_to_string(old.path("new").join(name)).ok()?;
        let is_current = Shaders::built_in().any(|file| file == (name, &text));
        (!is_current).then(|| (name.to_owned(), text + "// mine\n"))
    };
    let changed: Vec<_> = Shaders::built_in().filter_map(|(name, _)| edited(name)).collect();
    let scenes = || {
        [
            ("phong", &[][..]),
            ("trace", &[]),
            ("cornell-spheres", &[]),
            ("pool", &[]),
            ("ripple-tank", &["wave.energy=true"]),
            ("stencil", &["wave.dt=0.02", "wave.edges=periodic"]),
        ]
        .map(|(name, sets)| {
            preset(name, &[sets, &["render={size=[48,27],samples=1,steps=40}"]].concat())
        })
    };
    let headless = Headless::new();
    let right = scenes().map(|scene| headless.array(scene));
    for files in changed.chunks(1).chain(changed.chunks(usize::MAX)) {
        let folder = Folder::new();
        files.iter().for_each(|(name, text)| drop(folder.write(name, text)));
        let headless = Headless::with_shaders(Some(&folder.path("")));
        for (scene, right) in scenes().into_iter().zip(&right) {
            assert!(share_apart(&headless.array(scene), right, 2e-3) < 0.01, "{}", files[0].0);
        }
    }
}

#[test]
fn every_built_in_shader_has_its_hash_listed() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/shader-hashes.txt");
    let listed = std::fs::read_to_string(&path).unwrap();
    let lines = Shaders::built_in().map(|(name, text)| Shaders::fingerprint(name, text) + "\n");
    let missing: String = lines.filter(|line| !listed.contains(line)).collect();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(path, listed + &missing).unwrap();
    }
    assert!(missing.is_empty(), "run UPDATE_DOCS=1 cargo test stored, which adds\n{missing}");
}
