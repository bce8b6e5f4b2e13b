//! The real window as a lecturer uses it: lessons, screenshots and recordings.

use raywave::io::Picture;
use raywave::scene::{
    presets, {self},
};

use crate::lessons::LESSON;
use crate::support::screen::{Screen, eventually};
use crate::support::*;

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run installs them"]
fn a_step_is_restored_exactly_and_a_saved_lesson_reloads_in_place() {
    let folder = Folder::new();
    folder.write("talk.toml", LESSON);
    let mut screen =
        Screen::open(folder, "talk.toml --size 640x480 --set display.antialias=false", 1);
    screen.expect_title("Phong - talk.toml 1 of 4");
    let first = screen.screenshot();
    screen.keys("g l w");
    screen.drag([320, 100], [400, 160]);
    screen.expect_title("Phong - talk.toml 1 of 4 *");
    screen.keys("Next");
    screen.expect_title("Phong - talk.toml 2 of 4 ?");
    screen.keys("Right Next Next Next");
    screen.expect_title("Waves - talk.toml 4 of 4");
    screen.keys("2");
    screen.expect_title("Ray tracer - trace");
    screen.keys("Prior");
    screen.expect_title("Waves - talk.toml 4 of 4");
    screen.keys("Left Prior Prior Prior Prior");
    screen.expect_title("Phong - talk.toml 1 of 4");
    assert!(screen.screenshot() == first);

    screen.keys("Next Next ctrl+s");
    screen.expect_title("Phong - talk.toml 2 of 4");
    screen.folder.write("talk.toml", format!("{LESSON}[[steps]]\ncaption = 'More'"));
    screen.expect_title("Phong - talk.toml 2 of 5");
    screen.keys("w");
    eventually("the copy for --resume", || screen.state().read_dir().ok());
    screen.keys("ctrl+q");
    screen.app.wait().unwrap();
    screen.restart("--resume");
    screen.expect_title("Phong - talk.toml 2 of 5 *");
    screen.keys("Next");
    screen.expect_title("Phong - talk.toml 3 of 5");
    eventually("the sweep's end", || {
        let name = screen.new_file("s", ".png");
        let shot = scene::load(&screen.folder.path(&name), &[]).unwrap();
        (shot.scene().objects[1].shininess == 256.0).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run installs them"]
fn each_lecture_is_given_from_start_to_end_with_a_clicker() {
    for (name, view) in [("light", "phong"), ("rays", "trace"), ("waves", "wave")] {
        assert!(presets::lesson_names().any(|known| known == name));
        let lesson = scene::open(name.as_ref(), &[]).unwrap().lesson.unwrap();
        let screen = Screen::open(Folder::new(), &format!("{view} --size 400x300 --projector"), 1);
        for slide in 0..lesson.slides.len() {
            let document = lesson.document(slide).unwrap();
            let (scene, mark) =
                (document.scene(), if lesson.slides[slide].is_question { " ?" } else { "" });
            screen.keys("Next");
            screen.expect_title(&format!(
                "{} - {name} {}{mark}",
                scene.view.title(),
                scene.slide.place
            ));
        }
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run installs them"]
fn a_screenshot_of_stirred_water_opens_as_it_was() {
    let mut screen = Screen::open(Folder::new(), "ripple-tank --size 640x480", 1);
    screen.keys("p z");
    screen.drag([400, 120], [560, 300]);
    let name = screen.new_file("s", ".png");
    screen.folder.run(&format!("render {name} -o again.png")).expect(0);
    screen.folder.run(&format!("compare {name} again.png")).expect(0);
    let shot = Picture::read(&screen.folder.path(&name)).unwrap();
    screen.restart(&name);
    assert!(screen.screenshot() == shot);
}

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run installs them"]
fn the_window_records_what_it_shows() {
    let screen = Screen::open(Folder::new(), "wave --size 720x280", 1);
    screen.keys("p ctrl+r");
    eventually("some frames", || {
        let draft = screen.folder.names().into_iter().find(|name| name.starts_with(".raywave-"))?;
        (screen.folder.path(&draft).metadata().ok()?.len() > 100_000).then_some(())
    });
    // The tests' window finds no ffmpeg, and quitting must finish the file.
    let bytes = screen.folder.read(&screen.new_file("ctrl+q", ".gif"));
    let frames: Vec<_> = gif::DecodeOptions::new()
        .read_info(&bytes[..])
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert!(frames.len() >= 2 && frames[0].buffer != frames[frames.len() - 1].buffer);
    assert_eq!([frames[0].width, frames[0].height], [720, 240]);
}
