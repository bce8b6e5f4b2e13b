//! Documents, commands, undo and autosave, with no window and no GL.

use std::time::{Duration, SystemTime};

use raywave::app::{Command, RenderRequest, Request};
use raywave::scene::{Edit, LightingModel, Shading};

use crate::lessons::LESSON;
use crate::support::app::TestApp;
use crate::support::*;

fn fov(degrees: f64) -> Command {
    Command::Edit(vec![Edit::new("camera.fov", degrees)])
}

#[test]
fn each_view_keeps_its_scene_and_its_own_history() {
    let mut test = TestApp::open(Folder::new(), "phong");
    test.press("G 2 [");
    assert_eq!(test.title(), "Ray tracer - tutorial-trace");
    test.press("1");
    assert_eq!(
        (&*test.title(), test.app.scene().phong.shading),
        ("Phong - phong *", Shading::Flat)
    );
    test.press("T");
    assert_eq!(
        (&*test.title(), test.app.scene().phong.shading),
        ("Ray tracer - phong *", Shading::Flat)
    );
    test.press("Ctrl+Z");
    assert_eq!(test.title(), "Ray tracer - tutorial-trace");
    test.press("Ctrl+Y 1 Ctrl+Z");
    assert_eq!(test.title(), "Phong - phong");
}

#[test]
fn a_gesture_is_one_step_to_undo_and_a_refused_edit_is_none() {
    let mut test = TestApp::open(Folder::new(), "phong");
    let start = test.app.scene().camera.fov;
    [20.0, 21.0, 22.0].into_iter().for_each(|degrees| test.run(fov(degrees)));
    test.app.end_gesture();
    test.run(fov(30.0));
    test.run(fov(400.0));
    assert_says(&test.notice(), &["camera.fov", "179"]);
    let after = |test: &mut TestApp, keys| (test.press(keys), test.app.scene().camera.fov).1;
    assert_eq!(
        ["Ctrl+Z", "Ctrl+Z", "Ctrl+Y"].map(|keys| after(&mut test, keys)),
        [22.0, start, 22.0]
    );
}

#[test]
fn undoing_any_run_of_keys_leads_back_through_the_same_scenes() {
    let keys = ["G", "L", "W", "V", "A", "C", "K", "I", "M", "O", "X", "[", "]", "R", "Escape"];
    for seed in 0..8 * times() {
        let (mut test, mut rng) =
            (TestApp::open(Folder::new(), "phong"), fastrand::Rng::with_seed(seed));
        let mut scenes = vec![test.app.scene().clone()];
        for _ in 0..30 {
            test.press(keys[rng.usize(..keys.len())]);
            scenes.extend(
                (test.app.current().undo.len() == scenes.len()).then(|| test.app.scene().clone()),
            );
        }
        assert!(scenes.len() > 15, "seed {seed}");
        for scene in scenes.iter().rev() {
            assert_eq!(test.app.scene(), scene, "seed {seed}");
            test.press("Ctrl+Z");
        }
        assert_eq!(test.notice(), "Nothing to undo");
    }
}

#[test]
fn the_renderer_hears_of_each_change_in_order() {
    let mut test = TestApp::open(Folder::new(), "wave");
    test.app.take_requests();
    test.press("E N R T");
    let word = |request: &Request| match request {
        Request::Render(view, RenderRequest::Show { restart, .. }) => {
            format!("show {view:?} {restart}")
        }
        Request::Render(view, RenderRequest::Step) => format!("step {view:?}"),
        Request::Render(view, RenderRequest::CopyWaterFrom(from)) => {
            format!("copy {from:?} to {view:?}")
        }
        _ => "another".into(),
    };
    assert_eq!(
        Vec::from_iter(test.app.take_requests().iter().map(word)),
        ["show Wave false", "step Wave", "show Wave true", "show Pool true", "copy Wave to Pool"]
    );
    assert!(test.app.current().paused);
}

#[test]
fn a_notice_ends_by_the_time_that_the_app_is_told_and_an_error_does_not() {
    let mut test = TestApp::open(Folder::new(), "phong");
    test.press("Space");
    test.app.set_time(Duration::from_secs(2));
    assert_says(&test.notice(), &["Only the water runs"]);
    test.app.set_time(Duration::from_secs(4));
    assert_eq!(test.notice(), "");
    test.run(Command::Open("missing.toml".into()));
    test.app.set_time(Duration::from_secs(4000));
    assert_says(&test.notice(), &["missing.toml"]);
}

#[test]
fn x_mends_a_mistake_that_only_side_b_makes() {
    let mut test = TestApp::open(Folder::new(), "unstable");
    let mistakes = |test: &TestApp| test.app.current().shown.sides()[1].scene.mistakes_made().len();
    assert_eq!(mistakes(&test), 1);
    test.press("X");
    assert_eq!(mistakes(&test), 0);
}

#[test]
fn a_slide_is_restored_exactly_and_its_sweep_follows_the_time_given() {
    let folder = Folder::new();
    folder.write("talk.toml", LESSON);
    let mut test = TestApp::open(folder, "talk.toml");
    let first = test.app.scene().clone();
    test.press("G L W PageDown");
    assert_eq!(test.title(), "Phong - talk.toml 2 of 4 ?");
    test.press("PageDown PageDown");
    let mut shininess = Vec::new();
    while test.app.is_sweeping() {
        test.app.sweep(Duration::from_millis(100)).unwrap();
        shininess.push(test.app.scene().objects[1].shininess);
    }
    assert!(shininess.len() > 1 && shininess.is_sorted() && shininess.last() == Some(&256.0));
    test.press("PageDown 2 PageUp");
    assert_eq!(test.title(), "Waves - talk.toml 4 of 4");
    test.press("PageUp PageUp PageUp PageUp");
    assert_eq!(test.app.scene(), &first);
}

#[test]
fn saving_spares_a_file_that_was_written_by_hand() {
    let (folder, written) = (Folder::new(), "# my notes\nbase = 'phong'\n");
    folder.write("mine.toml", written);
    let mut test = TestApp::open(folder, "mine.toml");
    test.press("G Ctrl+S L");
    assert_eq!(test.title(), "Phong - mine-001.toml *");
    test.press("Ctrl+S");
    assert_eq!(test.title(), "Phong - mine-001.toml");
    assert_eq!(test.folder.read("mine.toml"), written.as_bytes());
    assert_says(&String::from_utf8(test.folder.read("mine-001.toml")).unwrap(), &["flat", "blinn"]);
}

#[test]
fn an_edit_outlives_the_next_preset_a_file_and_a_reload() {
    type Leave = fn(&mut TestApp);
    let ways: [(Leave, &str); 3] = [
        (|test| test.press("]"), "phong"),
        (|test| test.run(Command::Open("terms".into())), "terms"),
        (
            |test| {
                test.folder.write("a.toml", "base = 'phong'\ncamera.fov = 50");
                test.run(Command::FilesChanged);
            },
            "a.toml",
        ),
    ];
    for (leave, next) in ways {
        let folder = Folder::new();
        folder.write("a.toml", "base = 'phong'");
        let mut test = TestApp::open(folder, "a.toml");
        test.press("L");
        leave(&mut test);
        assert_eq!(test.title(), format!("Phong - {next}"));
        let resumed = test.quit_and_resume();
        assert_eq!(resumed.title(), "Phong - a.toml *");
        assert_eq!(resumed.app.scene().phong.model, LightingModel::Blinn);
    }
}

#[test]
fn only_the_last_200_windows_copies_are_kept() {
    let mut test = TestApp::open(Folder::new(), "phong");
    for age in 1..=205 {
        let index = test.folder.write(&format!("resume/old-{age}/index.json"), "{}");
        let written = SystemTime::now() - Duration::from_secs(60 * age);
        std::fs::File::options().write(true).open(index).unwrap().set_modified(written).unwrap();
    }
    test.press("W");
    test.app.keep_edits().unwrap();
    let home = test.folder.path("resume");
    assert_eq!(home.read_dir().unwrap().count(), 200);
    assert!(home.join("old-199").exists() && !home.join("old-200").exists());
}
