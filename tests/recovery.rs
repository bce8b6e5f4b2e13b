//! The real window loses no edit, follows every file of its scene, and outlives what goes wrong.

use std::process::Command;

use raywave::io::Picture;
use raywave::scene::{LightingModel, Shading};

use crate::model_files::SQUARE_OBJ;
use crate::stored::stored;
use crate::support::screen::{Screen, eventually};
use crate::support::*;

const SIZE: &str = "--size 640x480";
const QUICK: &str = "--size 640x480 --set display.antialias=false --set render.samples=1";

fn edit(screen: &Screen, title: &str) {
    screen.keys("l");
    screen.expect_title(&format!("{title} *"));
}

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run installs them"]
fn two_windows_both_come_back_and_so_does_one_of_the_first_release() {
    let folder = Folder::new();
    for name in ["index.json", "pool.toml", "pool-opened.toml"] {
        folder.write(
            &format!("state/raywave/resume/old/{name}"),
            std::fs::read(stored("resume").join(name)).unwrap(),
        );
    }
    let mut screen = Screen::open(folder, &format!("phong {QUICK}"), 1);
    edit(&screen, "Phong - phong");
    let mut open = vec![screen.start_another(&format!("trace {QUICK}"))];
    edit(&screen, "Ray tracer - trace");
    Run::of(Command::new("kill").arg(open[0].id().to_string())).expect(0);
    assert!(open[0].wait().unwrap().success());
    screen.quit();

    screen.restart(&format!("--resume {SIZE}"));
    screen.expect_title("Ray tracer - trace *");
    for title in ["Phong - phong *", "Pool - scene.toml *"] {
        open.push(screen.start_another(&format!("--resume {SIZE}")));
        screen.expect_title(title);
    }
    for mut window in open {
        let _ = (window.kill(), window.wait());
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run installs them"]
fn a_changed_base_model_or_texture_shows_and_keeps_the_edits() {
    let folder = Folder::new();
    let paint = |folder: &Folder, color| {
        Picture { size: [1, 1], pixels: vec![color] }.write(&folder.path("maps/a.png")).unwrap()
    };
    let base =
        "camera.eye = [0, 0, 1]\nobjects = [{ shape = 'model', file = '../a.obj', ambient = 1 }]";
    folder.write("maps/base.toml", base);
    paint(&folder, [255, 0, 0, 255]);
    folder.write("a.mtl", "newmtl Mat #1\nmap_Kd maps/a.png");
    folder.write("a.obj", format!("mtllib a.mtl\n{SQUARE_OBJ}"));
    folder.write("a.toml", "base = 'maps/base.toml'");
    let screen = Screen::open(folder, &format!("a.toml {QUICK}"), 1);
    let shows = |color: [u8; 4]| {
        eventually(&format!("{color:?}"), || (screen.look().at(500, 400) == color).then_some(()))
    };
    shows([255, 0, 0, 255]);
    edit(&screen, "Phong - a.toml");
    paint(&screen.folder, [0, 255, 0, 255]);
    shows([0, 255, 0, 255]);
    screen.folder.write("a.mtl", "newmtl Mat #1\nKd 0 0 1");
    shows([0, 0, 255, 255]);
    screen.expect_title("Phong - a.toml *");
    // A file that is named before it is there is waited for.
    screen.folder.write("maps/base.toml", base.replace("a.obj", "b.obj"));
    screen.xdotool("sleep 1");
    screen.folder.write("b.obj", SQUARE_OBJ);
    shows([231, 231, 231, 255]);
}

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run installs them"]
fn save_as_writes_what_the_name_says_and_a_dense_screenshot_reopens_at_its_size() {
    let mut screen = Screen::open(
        Folder::new(),
        "phong --size 400x300 --set display.antialias=false --set render.samples=1",
        2,
    );
    screen.keys("p g");
    for (keys, name) in [("a period p n g", "a.png"), ("b", "b.toml")] {
        screen.type_file_name("ctrl+shift+s", keys);
        let saved = eventually(name, || raywave::scene::load(&screen.folder.path(name), &[]).ok());
        assert_eq!(saved.scene().phong.shading, Shading::Flat);
    }
    let first = Picture::read(&screen.folder.path("a.png")).unwrap();
    screen.restart("a.png");
    assert!(first.size == [800, 600] && screen.screenshot() == first);
}

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run installs them"]
fn the_window_answers_though_a_shader_never_ends() {
    let folder = Folder::new();
    folder.write("glsl/lib/phong.glsl", "float phong(vec3 N, vec3 L, vec3 V, float n) { float x = N.x; while (x < 3.0) x = cos(x); return x; }");
    let mut screen = Screen::open(folder, "phong --shaders glsl", 1);
    screen.keys("3");
    screen.expect_title("Waves - wave");
    screen.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and gcc; tests/run installs them"]
fn a_lost_context_is_replaced_and_a_second_ends_the_program_with_the_edits_kept() {
    let folder = Folder::new();
    let source = folder.write("reset.c", include_str!("support/reset.c"));
    Run::of(
        Command::new("gcc")
            .args(["-shared", "-fPIC", "-o"])
            .arg(folder.path("preload.so"))
            .arg(source),
    )
    .expect(0);
    let mut screen = Screen::open(folder, &format!("phong {QUICK}"), 1);
    edit(&screen, "Phong - phong");
    screen.folder.write("reset", "");
    screen.keys("p");
    screen.take_new_window();
    screen.expect_title("Phong - phong *");

    screen.keys("g");
    screen.screenshot();
    screen.folder.write("reset", "");
    screen.keys("p");
    assert_eq!(screen.app.wait().unwrap().code(), Some(2));
    screen.restart(&format!("--resume {SIZE}"));
    let scene = screen.scene();
    assert!(scene.phong.model == LightingModel::Blinn && scene.phong.shading == Shading::Flat);
}
