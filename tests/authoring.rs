//! Writing a lesson in the window.

use std::path::Path;

use raywave::app::{Command, LessonEdit};
use raywave::scene::{
    Lesson, LessonFile, Scene, StepWords, presets, {self},
};

use crate::support::app::TestApp;
use crate::support::interface::Window;
use crate::support::*;

/// What each step shows, on its one or two slides, but for its number.
fn pictures(lesson: &Lesson) -> Vec<Vec<Scene>> {
    let picture = |slide| {
        let mut scene = lesson.document(slide).unwrap().scene().clone();
        (scene.slide.place, scene.title, scene.topic) = Default::default();
        if !scene.inspect.show && !scene.outside.show {
            (scene.inspect.at, scene.inspect.cell) = Default::default();
        }
        scene
    };
    let slides =
        |step| lesson.slides_of(step).map(|[first, last]| (first..=last).map(picture).collect());
    (1..=lesson.steps()).map(|step| slides(step).unwrap()).collect()
}

fn saved(test: &mut TestApp, name: &str) -> String {
    test.run(Command::SaveAs(test.folder.path(name)));
    String::from_utf8(test.folder.read(name)).unwrap()
}

fn edit(test: &mut TestApp, sets: &[&str], then: LessonEdit) {
    test.run(Command::Edit(edits(sets)));
    test.run(Command::Lesson(then));
    assert!(
        test.app.chrome.notice.as_ref().is_none_or(|notice| notice.until.is_some()),
        "{}",
        test.notice()
    );
}

#[test]
fn a_lesson_is_written_by_its_buttons_and_saves_as_one_would_write_it() {
    let mut window = Window::open("phong");
    window.press("Ctrl+E");
    window.click("Add step");
    window.type_text(r"The highlight is $(R \cdot V)^n$.");
    window.test().run(Command::Edit(edits(&[
        "objects.ball.shininess=200",
        "inspect.show=true",
        "inspect.at=[0.4,0.2]",
    ])));
    window.click("Add step");
    window.type_text("It shrinks.");
    for (field, text) in [
        ("Heading", "Shininess"),
        ("Question", "What if n grows?"),
        ("Choices", "It grows"),
        ("Notes", "Wait."),
    ] {
        window.click(field);
        window.type_text(text);
        if field == "Choices" {
            window.key(egui::Key::Enter);
            window.type_text("It shrinks");
        }
    }
    window.click("B is right");
    window.test().run(Command::Open("double-slit".into()));
    window.test().run(Command::Edit(edits(&["wave.walls.0.spacing=60", "sliders=[]"])));
    window.click("Add step");
    window.type_text("Fringes.");
    let whole = r#"title = "My lesson"

[[steps]]
base = "phong"
caption = 'The highlight is $(R \cdot V)^n$.'

[[steps]]
title = "Shininess"
set.objects.ball.shininess = 200
question = "What if n grows?"
choices = ["It grows", "It shrinks"]
answer = "B"
inspect = [0.4, 0.2]
caption = "It shrinks."
notes = "Wait."

[[steps]]
base = "double-slit"
set.wave.walls.0.spacing = 60
caption = "Fringes."
"#;
    assert_eq!(saved(window.test(), "talk.toml"), whole);

    window.follow("Move the step up > Edit step 1 > Remove the step > Preview");
    assert!(!window.shows("Add step") && window.scene().description == "Fringes.");
    window.follow("Next > Next");
    assert!(
        window.scene().objects[1].shininess == 200.0
            && window.scene().inspect.show
            && window.scene().slide.choices[1].right
    );
    window.follow("Edit the lesson > Undo > Undo > Save lesson");
    assert_eq!(window.test().folder.read("talk.toml"), whole.as_bytes());
    assert_eq!(window.test().title(), "Waves - talk.toml 3 of 3");
}

#[test]
fn every_step_of_the_lectures_keeps_its_picture_through_random_moves() {
    for (seed, name) in (0..).zip(presets::lesson_names()) {
        let mut file =
            LessonFile::new(Path::new("talk.toml"), presets::text(name).unwrap().1, None).unwrap();
        let (rng, mut wanted) =
            (&mut fastrand::Rng::with_seed(seed), pictures(&file.open(&[]).unwrap().0));
        for turn in 0..8 * times() {
            let index = rng.usize(..wanted.len() - 1);
            if turn % 8 == 3 && wanted.len() > 4 {
                file.remove_step(index).unwrap();
                wanted.remove(index);
            } else {
                file.swap_steps(index).unwrap();
                wanted.swap(index, index + 1);
            }
            let found = pictures(&file.open(&[]).unwrap().0);
            let wrong = (0..wanted.len()).find(|&step| found[step] != wanted[step]);
            assert_eq!(wrong, None, "{name}, turn {turn} at {index}");
        }
    }
}

#[test]
fn any_scene_can_follow_any_other_as_a_step() {
    let mut scenes = Vec::from_iter(presets::all().into_iter().map(|preset| preset.document));
    scenes.extend((0..4).map(|seed| scene(&random::world(seed, 1.0, 0.0), &[])));
    fastrand::Rng::with_seed(times()).shuffle(&mut scenes);
    for run in scenes.chunks(6) {
        let mut file = LessonFile::new(Path::new("talk.toml"), "", None).unwrap();
        run.iter().for_each(|scene| file.add_step(0, scene, "").unwrap());
        let (lesson, _) = file.open(&[]).unwrap();
        for (slide, wanted) in run.iter().rev().enumerate() {
            let (found, wanted) = (lesson.document(slide).unwrap(), wanted.scene());
            let Scene { objects, lights, camera, wave, compare, shaders, mistakes, .. } =
                found.scene();
            let is_same = (objects, lights, camera, wave)
                == (&wanted.objects, &wanted.lights, &wanted.camera, &wanted.wave);
            assert!(
                is_same
                    && (compare, shaders, mistakes)
                        == (&wanted.compare, &wanted.shaders, &wanted.mistakes),
                "{}",
                wanted.title
            );
        }
    }
}

#[test]
fn a_file_written_by_hand_keeps_its_comments_and_its_models() {
    let folder = Folder::new();
    folder.write("course/tile.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    let text = "# Week 3\nTitle = 'Light'  # short\nbase = 'phong'\n\n# First, the ball.\n[[steps]]\nCaption = 'One'  # slowly\n\n[steps.set]\n\
                # wide\ncamera.fov = 60  # not more\nobjects.2 = { shape = 'model', file = 'tile.obj' }\n\n\
                # Then the rest.\n[[steps]]\ncaption = '''Two'''\nset = { camera.fov = 30 }  # narrow\nquestion = 'Why?'\n";
    folder.write("course/talk.toml", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    let mut test = TestApp::open(folder, "course/talk.toml");
    let before = pictures(&test.app.lecture.as_ref().unwrap().lesson);
    test.press("Ctrl+E");
    edit(
        &mut test,
        &[],
        LessonEdit::Words(StepWords { caption: "Uno".into(), ..StepWords::default() }),
    );
    test.press("Ctrl+S");
    assert_eq!(
        String::from_utf8(test.folder.read("course/talk.toml")).unwrap().replace('\r', ""),
        text.replace("'One'", "\"Uno\"")
    );

    edit(&mut test, &[], LessonEdit::Move(1));
    // What is changed on an answer's slide stays hidden during its question.
    test.run(Command::GoTo(1));
    edit(&mut test, &["phong.model=blinn"], LessonEdit::KeepScene);
    let moved = saved(&mut test, "copy.toml");
    assert_says(
        &moved,
        &[
            "# Week 3",
            "# short",
            "# slowly",
            "# wide",
            "# not more",
            "# narrow",
            "course/tile.obj",
            "reveal.phong.model",
        ],
    );
    assert!(moved.find("# Then the rest.") < moved.find("# First, the ball."), "{moved}");
    let after =
        pictures(&scene::open(&test.folder.path("copy.toml"), &[]).unwrap().lesson.unwrap());
    assert!(
        after[0][0].phong == before[1][0].phong
            && after[1][0].phong == before[0][0].phong
            && after[1][0].objects.len() == 3
    );
}

#[test]
fn an_unsaved_lesson_outlasts_the_window_another_lesson_and_another_programs_save() {
    let words = |caption: &str| {
        LessonEdit::Words(StepWords { caption: caption.into(), ..StepWords::default() })
    };
    let mut test = TestApp::open(Folder::new(), "phong");
    test.press("Ctrl+E");
    edit(&mut test, &["camera.fov=25"], LessonEdit::AddStep);
    edit(&mut test, &[], words("Mine"));
    let mut test = test.quit_and_resume();
    assert!(test.app.active_lecture().is_some() && test.app.scene().description == "Mine");

    test.press("Ctrl+E");
    edit(&mut test, &[], words("Mine, mended"));
    test.run(Command::Open("light".into()));
    test.press("Ctrl+Shift+O");
    let copy = test.app.chrome.recent[0].clone();
    test.run(Command::Open(copy.clone()));
    assert_says(&saved(&mut test, "talk.toml"), &["Mine, mended", "camera.fov = 25"]);
    assert!(!copy.exists());

    edit(&mut test, &[], words("Newer"));
    test.folder.write("talk.toml", "[[steps]]\ncaption = 'Theirs'\n");
    test.press("Ctrl+S");
    assert!(
        test.app.chrome.prompt.is_some() && test.folder.read("talk.toml").ends_with(b"'Theirs'\n")
    );
}

#[test]
fn the_editor_gives_way_in_a_window_that_has_no_room_for_it() {
    for size in [[500, 190], [900, 170], [185, 145]] {
        let mut window = Window::of_size(TestApp::open(Folder::new(), "sound"), size);
        window.press("Ctrl+E");
        window.press("P");
        assert!(window.test().app.editor().is_some());
    }
}
