//! Lesson files, the built-in lectures, and `export`.

use pollster::FutureExt;
use raywave::io::Picture;
use raywave::render::RayKind;
use raywave::render::explain::{Detail, explain_inspected};
use raywave::scene::{
    CompareMode, Lesson, Scene, presets, {self},
};

use crate::support::*;

pub const LESSON: &str = include_str!("format-1/lesson.toml");

fn read(text: &str, sets: &[&str]) -> anyhow::Result<Lesson> {
    let folder = Folder::new();
    Ok(scene::open(&folder.write("talk.toml", text), &edits(sets))?.lesson.unwrap())
}

fn scenes(lesson: &Lesson) -> Vec<Scene> {
    (0..lesson.slides.len()).map(|slide| lesson.document(slide).unwrap().scene().clone()).collect()
}

#[test]
fn steps_build_on_each_other_and_a_question_comes_before_its_reveal() {
    let lesson = read(LESSON, &["display.exposure=1"]).unwrap();
    let [first, asked, answered, swept, afresh] = &scenes(&lesson)[..] else {
        panic!("five slides")
    };
    assert_eq!((first.objects[1].shininess, first.camera.fov), (4.0, 40.0));
    assert!(asked.slide.question && asked.description == "What now?" && asked.camera.fov == 30.0);
    assert!(
        asked.phong == first.phong && !asked.inspect.show && asked.compare.mode == CompareMode::Off
    );
    assert!(
        answered.phong.model == scene::LightingModel::Blinn && answered.inspect.at == [0.5, 0.0]
    );
    assert_eq!((answered.compare.mode, &*answered.slide.place), (CompareMode::Wipe, "2 of 4"));
    assert!(swept.phong == answered.phong && !swept.inspect.show && swept.compare.set.is_empty());
    assert_eq!((swept.objects[1].shininess, &*swept.slide.title), (256.0, "First \"one\""));
    assert_eq!(lesson.slides[3].sweep.as_ref().unwrap().0.at(0.5).value.as_float(), Some(16.0));
    assert!(afresh.objects.is_empty() && afresh.inspect.cell == Some([30, 20]));
    assert!([first, asked, afresh].iter().all(|scene| scene.display.exposure == 1.0));

    let as_typed = format!(
        "\u{feff}{}",
        LESSON.replace("[[steps]]", "[[Steps]]").replace("caption", "Caption")
    );
    assert!(
        scenes(&read(&as_typed.replace('\n', "\r\n"), &["display.exposure=1"]).unwrap())
            == scenes(&lesson)
    );
}

#[test]
fn a_mistake_in_any_step_is_refused_with_its_line() {
    for (right, wrong, says) in [
        (
            "caption = \"Kept.\"",
            "captoin = \"Kept.\"",
            &["talk.toml:19", "did you mean `caption`"][..],
        ),
        ("caption = \"Kept.\"", "", &["talk.toml:18", "no caption"]),
        ("set.camera.fov = 30", "camera.fov = 30", &["talk.toml:12", "set.camera"]),
        ("set.camera.fov = 30", "set.camera.fov = 300", &["talk.toml:12", "camera.fov"]),
        ("set.objects.ball", "set.objects.bal", &["talk.toml:8", "`ball`"]),
        ("phong.shading = \"flat\"", "camera.fov = 9", &["talk.toml:15", "cannot differ"]),
        ("to = 256", "to = 1e9", &["talk.toml:20", "shininess"]),
        ("from = 1,", "from = 0,", &["talk.toml:20", "above 0"]),
        ("[0.5, 0]", "[200, 100]", &["talk.toml:14", "outside the picture"]),
        ("[[steps]]", "[[step]]", &["talk.toml:5", "[[steps]]"]),
        ("inspect = [30, 20]", "inspect = 3", &["talk.toml:24", "inspect.cell"]),
        ("\"stencil\"", "\"talk.toml\"", &["talk.toml:23", "its own base"]),
        ("\"stencil\"", "\"light\"", &["talk.toml:23", "is a lesson"]),
    ] {
        assert_says(&format!("{:#}", read(&LESSON.replace(right, wrong), &[]).unwrap_err()), says);
    }
    assert_says(&read("steps = []", &[]).unwrap_err().to_string(), &["1 to 500"]);
}

#[test]
fn export_writes_every_slide_and_one_handout_in_which_text_stays_text() {
    let folder = Folder::new();
    folder.write("talk.toml", LESSON);
    let run =
        folder.run("export talk.toml -o out/slides --size 400x300 --projector --json").expect(0);
    let names = [
        "step-01.png",
        "step-02-question.png",
        "step-02.png",
        "step-03.png",
        "step-04.png",
        "handout.html",
        "worksheet.html",
        "slides.pdf",
    ];
    assert_eq!(
        run.json()["files"],
        serde_json::json!(names.map(|name| format!("out/slides/{name}")))
    );
    let page = String::from_utf8(folder.read("out/slides/handout.html")).unwrap();
    assert_says(
        &page,
        &[
            "&lt;script&gt;alert(1)",
            "Two &lt;b&gt;balls&lt;/b&gt; &amp; more",
            "alt=\"First &quot;one&quot;\"",
            "What now?",
        ],
    );
    assert!(!page.contains("<script") && !page.contains("href"));
    assert!(
        page.matches("src=").count() == 5
            && page.matches("src=\"data:image/png;base64,").count() == 5
    );

    let slide = Picture::read(&folder.path("out/slides/step-02.png")).unwrap();
    assert!(
        slide.size == [400, 300] && slide.at(300, 286)[0] > 240,
        "a light band lies along the bottom"
    );
    folder
        .run("render talk.toml --step 2 --size 400x300 --set display.projector=true -o two.png")
        .expect(0);
    folder.run("render out/slides/step-02.png -o again.png").expect(0);
    folder.run("compare two.png out/slides/step-02.png").expect(0);
    folder.run("compare again.png two.png").expect(0);
    assert_says(&folder.run("export phong -o x").expect(2).err, &["no lesson"]);
    assert_says(&folder.run("render talk.toml --step 5 -o x.png").expect(2).err, &["1 to 4"]);
}

#[test]
fn every_slide_of_the_lectures_draws_and_changes_something() {
    let headless = Headless::new();
    for name in presets::lesson_names() {
        let small = edits(&[
            "render.size=[48,36]",
            "render.samples=1",
            "render.steps=3",
            "display.overlays=false",
        ]);
        let lesson = scene::open(name.as_ref(), &small).unwrap().lesson.unwrap();
        assert!(
            lesson.slides.iter().filter(|slide| slide.is_question).count()
                >= lesson.steps() * 4 / 9
        );
        for (index, scene) in scenes(&lesson).iter().enumerate() {
            assert!(
                (20..160).contains(&scene.description.chars().count()),
                "{}",
                scene.description
            );
            let picture = headless.picture(lesson.document(index).unwrap());
            assert!(
                picture.pixels.iter().any(|pixel| *pixel != picture.pixels[0]),
                "{name}, slide {index}"
            );
        }
    }
}

/// The mistake rounds a distance of about 5 to 11 bits, so a guilty ray ends within a few thousandths.
#[test]
fn the_acne_slide_meets_a_guilty_ray() {
    let (headless, lesson) =
        (Headless::new(), scene::open("rays".as_ref(), &[]).unwrap().lesson.unwrap());
    let [slide, _] = lesson.slides_of(16).unwrap();
    let (sweep, _) = lesson.slides[slide].sweep.as_ref().unwrap();
    let is_guilty = |share: f64| {
        let renderer =
            headless.renderer(lesson.document(slide).unwrap().with(&[sweep.at(share)]).unwrap());
        let Detail::Trace(tree) =
            explain_inspected(&renderer, [1024, 768]).block_on().unwrap().detail
        else {
            panic!()
        };
        tree.rays.iter().any(|ray| ray.kind == RayKind::Shadow && ray.t.is_some_and(|t| t < 4e-3))
    };
    assert!((0..=8).any(|stop| is_guilty(f64::from(stop) / 8.0)));
}
