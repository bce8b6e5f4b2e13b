//! A lecturer's own exercises, from the solution to the class's marks.

use raywave::app::{Command, Request};
use raywave::core::measured_in;
use raywave::homework::{Exercise, exercise_names};
use raywave::io::{
    Picture, {self},
};
use raywave::scene;
use serde_json::Value;

use crate::marking::zip_of;
use crate::support::interface::Window;
use crate::support::*;

const HEAD: &str = "#include \"lib/given.glsl\"\nfloat phong(vec3 N, vec3 L, vec3 V, float n) {\n";
const RIGHT: &str = "return step(EDGE, pow(max(dot(reflect(-L, N), V), 0.0), n));";

fn toon(body: &str) -> String {
    format!("{HEAD}{body}\n}}\n")
}

/// A highlight with a hard edge, as a file that was saved on Windows.
fn write_answers(folder: &Folder) {
    let solution = toon(&format!(
        "  //begin solution\n  {RIGHT} // secret\n  // STARTER: float edge = EDGE;\n  // END SOLUTION"
    ));
    folder.write("answers/lib/phong.glsl", format!("\u{feff}{}", solution.replace('\n', "\r\n")));
    folder.write("answers/lib/given.glsl", "const float EDGE = 0.3;\n");
    folder.write("answers/lib/spare.glsl", "// secret\n");
    folder.write("answers/tile.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.write("answers/wide.toml", "# secret\nbase = 'phong'\nobjects.ball.shininess = 4\nobjects.2 = { shape = 'model', file = 'tile.obj' }");
    folder.write(
        "answers/Exercise.toml",
        "Name = 'Toon'\ndescription = 'Cut $x^n$ at EDGE.'\n[scenes.usual]\nbase = 'phong'\nobjects.ball.shininess = 48\nobjects.quad.shininess = 48\npoints = 2\n\
         [scenes.wide]\nbase = 'wide.toml'\npoints = 1.5\n[scenes.rough]\nbase = 'wide.toml'\nallow = 150\n",
    );
}

/// Each row's own name, status and score.
fn rows(marks: &Value) -> Vec<String> {
    let row = |mark: &Value| {
        let name = mark["folder"].as_str().unwrap().rsplit(['/', '\\']).next().unwrap();
        format!("{name} {} {}", mark["status"].as_str().unwrap(), mark["score"].as_f64().unwrap())
    };
    marks.as_array().unwrap().iter().map(row).collect()
}

fn text_of(folder: &Folder, name: &str) -> String {
    String::from_utf8_lossy(&folder.read(name)).into()
}

#[test]
fn a_handout_has_no_solution_and_checks_work_by_its_stored_outputs() {
    let folder = Folder::new();
    write_answers(&folder);
    let files = folder.run("assign answers -o work --json").expect(0).json()["files"].clone();
    for name in files.as_array().unwrap().iter().map(|name| name.as_str().unwrap()) {
        let text = text_of(&folder, name);
        assert!(!text.contains("secret") && !text.contains("reflect("), "{name}");
        assert!(
            !name.ends_with(".png") || Picture::read_payload(&folder.path(name)).unwrap().is_none()
        );
    }
    assert_says(&folder.run("assign answers -o work").expect(2).err, &["not empty"]);
    std::fs::rename(folder.path("answers"), folder.path("locked")).unwrap();
    folder.run("render work/scene.toml --shaders work --size 8x8 -o a.png").expect(0);

    let (fixed, near) = (RIGHT.replace(", n)", ", 48.0)"), RIGHT.replace("EDGE", "0.29"));
    for (body, wanted) in [
        (None, "wrong 0"),
        (Some(RIGHT), "passed 4.5"),
        (Some(&fixed), "wrong 2"),
        (Some(&near), "wrong 1"),
        (Some("oops"), "broken 0"),
    ] {
        body.map(|body| folder.write("work/lib/phong.glsl", toon(body)));
        for options in ["", "--against locked"] {
            let marks = folder
                .run(&format!("check work --json --gradescope results.json {options}"))
                .json();
            assert_eq!(rows(&marks), [format!("work {wanted}")], "{marks:#}");
            let results: Value = serde_json::from_slice(&folder.read("results.json")).unwrap();
            assert!(
                results["score"] == marks[0]["score"]
                    && results["tests"][1]["name"] == "wide"
                    && results["tests"][1]["max_score"] == 1.5
            );
        }
    }
    folder.write("work/expected/toon-1-light.npy", "");
    assert_says(&folder.run("check work").expect(2).err, &["stored outputs are damaged"]);
}

#[test]
fn an_exercise_that_could_leak_or_cannot_be_done_is_refused_with_its_line() {
    let marked = |lines: &str| toon(&format!("// BEGIN SOLUTION\n{lines}"));
    for (file, text, says) in [
        ("lib/phong.glsl", marked(RIGHT), ["phong.glsl:3", "never ends"]),
        (
            "lib/phong.glsl",
            toon(&format!("{RIGHT} // BEGIN SOLUTION")),
            ["phong.glsl:3", "line of its own"],
        ),
        ("lib/phong.glsl", toon(RIGHT), ["no shader", "marked lines"]),
        (
            "lib/phong.glsl",
            marked(&format!("float unused;\n// END SOLUTION\n{RIGHT}")),
            ["starter passes", "mark more"],
        ),
        (
            "lib/phong.glsl",
            marked("float x = dot(N, L);\n// END SOLUTION\nreturn x;"),
            ["STARTER:", "phong.glsl:4"],
        ),
        ("lib/phong.glsl", marked("return oops;\n// END SOLUTION"), ["phong.glsl:4", "oops"]),
        (
            "Exercise.toml",
            "name = 'toon'\n[scenes.a]\nbase = 'stencil'".into(),
            ["no scene runs", "lib/phong.glsl"],
        ),
        (
            "Exercise.toml",
            "name = 'toon'\n[scenes.a]\nbase = 'phong'\npoints = -1".into(),
            ["xercise.toml:4", "points"],
        ),
        (
            "Exercise.toml",
            "name = 'toon'\n[scenes.a]\nbase = 'phong'\ncamera.fv = 3".into(),
            ["xercise.toml:4", "`fov`"],
        ),
        ("Exercise.toml", "name = 'toon'\ntitel = ''".into(), ["xercise.toml:2", "`title`"]),
        ("Exercise.toml", "name = 'snell'".into(), ["xercise.toml:1", "built-in"]),
    ] {
        let folder = Folder::new();
        write_answers(&folder);
        folder.write(&format!("answers/{file}"), text);
        assert_says(&folder.run("assign answers -o work").expect(2).err, &says);
        assert!(!folder.path("work").exists());
    }
}

#[test]
fn a_class_from_canvas_or_moodle_gets_one_row_and_one_page_each() {
    let folder = Folder::new();
    write_answers(&folder);
    let [right, half, broken] = [RIGHT, &RIGHT.replace(", n)", ", 48.0)"), "</pre><script>"]
        .map(|body| toon(body).into_bytes());
    let packed = |code: &[u8]| {
        zip_of(&[("my work/lib/phong.glsl", code), ("__MACOSX/my work/lib/._phong.glsl", b"?")])
    };
    let nested = (0..9).fold(packed(&right), |inner, _| zip_of(&[("a.zip", &inner)]));
    let canvas = zip_of(&[
        ("ada_11_901_phong-2.glsl", &right),
        ("ada_11_902_report.pdf", b""),
        ("bo_LATE_12_903_work.zip", &zip_of(&[("inner.zip", &packed(&half))])),
        ("cy_13_904_Phong (1).glsl", &half),
        ("di_14_905_notes.txt", b""),
        ("ed_15_906_a.zip", &nested),
        ("flo_16_907_a.zip", &zip_of(&[("b.zip", &zip_of(&[("../../phong.glsl", &right)]))])),
        ("gus_17_908_given.glsl", b"const float EDGE = 0.9;"),
        ("gus_17_909_phong.glsl", &right),
    ]);
    folder.write("canvas.zip", canvas);
    let run = folder.run("check canvas.zip --against answers --json --feedback pages").expect(1);
    let wanted = [
        "ada_11 passed 4.5",
        "bo_12 wrong 2",
        "cy_13 wrong 2",
        "di_14 broken 0",
        "ed_15 broken 0",
        "flo_16 broken 0",
        "gus_17 passed 4.5",
    ];
    assert_eq!(rows(&run.json()), wanted, "{}", run.out);
    assert_says(&run.err, &["marked 7 of 7"]);
    assert_says(
        &text_of(&folder, "pages/summary.html"),
        &["<b>2 ×</b> wide: ", "the specular term", "2 of 7 passed"],
    );
    assert_says(
        &text_of(&folder, "pages/bo_12-feedback.html"),
        &["2 of 4.5 points", "data:image/png", "48.0"],
    );
    assert_eq!(io::entries(&folder.path("pages")).len(), 8);

    let moodle = zip_of(&[
        ("=李 &lt_21_assignsubmission_file_/phong.glsl", &broken),
        ("Bo Ek_22_assignsubmission_file/work.zip", &packed(&right)),
        ("Bo Ek_22_assignsubmission_onlinetext/onlinetext.html", b""),
        ("Cy_23_assignsubmission_file_phong.glsl", &half),
    ]);
    folder.write("moodle.zip", moodle);
    let marks = folder
        .run("check moodle.zip --against answers --json --feedback more --csv marks.csv")
        .expect(1)
        .json();
    assert_eq!(rows(&marks), ["=李 &lt_21 broken 0", "Bo Ek_22 passed 4.5", "Cy_23 wrong 2"]);
    for page in io::entries(&folder.path("more")).iter().map(|path| io::read_text(path).unwrap()) {
        assert!(!page.contains("<script") && !page.contains("李 &lt"));
    }
    assert_says(
        &text_of(&folder, "marks.csv"),
        &["score,max_score,seed,points: usual,points: wide", ",2,4.5,,2,0,0"],
    );
    assert_eq!(folder.names().iter().filter(|name| name.contains("difference")).count(), 0);

    // A student's own stored outputs would pass whatever the student had stored.
    for student in ["a", "b"] {
        folder.run(&format!("assign answers -o class/{student}")).expect(0);
    }
    assert_says(&folder.run("check class").expect(1).out, &["--against", "0 of 2 passed"]);
}

const PHYSICS: &str = r#"name = "echo"
description = 'The source runs at $f = {{f}}$ Hz.'
may_change = ["wave.sources.0.amplitude"]

[parameters]
f = { from = 0.04, to = 0.08, step = 0.0001 }
amplitude = "2 * 4321"

[scene]
view = "wave"
render.steps = 300
wave = { size = [64, 64], dt = 0.5, length_unit = "mm", edges = "absorbing", probes = [{ position = [44, 32] }] }
"wave.sources" = [{ position = [24, 32], frequency = "{{f}}", amplitude = 0.1 }]

[questions.Wavelength]
text = "How long is the wave?"
answer = "wave.speed / f"
unit = "mm"
points = 2

[questions.period]
text = "And its period?"
answer = "probes.0.period"
unit = "s"
tolerance = 0.02

[conditions.loud]
text = "Make the probe swing by more than 1 mm."
require = "1 < probes.0.amplitude < 100"

[solution]
wave.sources.0.amplitude = "{{amplitude / 1000}}"
"#;

#[test]
fn a_physics_exercise_has_numbers_for_each_student_and_no_answer_in_its_handout() {
    let folder = Folder::new();
    folder.write("answers/exercise.toml", PHYSICS);
    folder.run("assign answers -o handout").expect(0);
    for name in ["handout/exercise.toml", "handout/scene.toml"] {
        let text = text_of(&folder, name);
        assert!(
            ["4321", "speed /", "0.period", "solution"].iter().all(|secret| !text.contains(secret)),
            "{text}"
        );
    }
    let work = |seed: &str, [length, time]: [f64; 2], sets: &[&str], to: &str| {
        folder.run(&format!("new handout {to}.d --seed {seed}")).expect(0);
        let given = scene::load(&folder.path(&format!("{to}.d/scene.toml")), &[]).unwrap();
        let f = given.scene().wave.sources[0].frequency;
        assert_says(&given.scene().homework.task, &[&format!("$f = {f}$")]);
        let answers = [
            format!("homework.answers.wavelength={} cm", length / f / 10.0),
            format!("homework.answers.period={} ms", time / f * 1e3),
        ];
        let done =
            given.with(&edits(&[&answers.each_ref().map(String::as_str), sets].concat())).unwrap();
        io::make_folder(&folder.path("class")).unwrap();
        done.save(&folder.path(&format!("class/{to}.toml"))).unwrap();
        f
    };
    let loud = ["wave.sources.0.amplitude=9"];
    let ada = work("Ada", [1.03, 1.0], &loud, "ada");
    assert_ne!(ada, work("Bo", [2.0, 1.03], &loud, "bo"));
    // Moving the probe to the source is not among the changes allowed.
    assert_eq!(
        ada,
        work(
            "ADA",
            [1.0, 1.0],
            &["wave.sources.0.amplitude=0.9", "wave.probes.0.position=[25,32]"],
            "cy"
        )
    );
    folder.write("class/di.toml", "base = '../answers/exercise.toml'\n[homework.answers]");
    folder.write("class/ed.toml", "[homework.answers]\nwavelength = 12 mm");

    let run = folder
        .run("check class --against answers --json --feedback pages --gradescope results.json")
        .expect(1);
    let marks = run.json();
    assert_eq!(
        rows(&marks),
        [
            "ada.toml passed 4",
            "bo.toml wrong 1",
            "cy.toml wrong 3",
            "di.toml broken 0",
            "ed.toml broken 0"
        ],
        "{marks:#}"
    );
    assert_says(
        &run.out,
        &[
            "out by a factor of 2",
            "not within 2%",
            "wave.probes.0.position does not count",
            "ed.toml:2",
        ],
    );
    assert_says(&text_of(&folder, "pages/summary.html"), &["same numbers", "“ada”"]);
    let answer = marks[1]["parts"][0]["expected"].as_str().unwrap();
    assert!(
        text_of(&folder, "pages/bo_toml-feedback.html").contains(answer)
            && !text_of(&folder, "results.json").contains(answer)
    );

    assert_says(
        &folder.run("check class/ada.toml --against answers --seed cy").expect(1).out,
        &["broken", "seed \"Ada\""],
    );

    // The student's own check runs the conditions, and can only read the numbers.
    std::fs::copy(folder.path("class/bo.toml"), folder.path("bo.d/scene-001.toml")).unwrap();
    assert_says(
        &folder.run("check bo.d").expect(0).out,
        &["unmarked", "1 of 1 point, and 3 more for the lecturer"],
    );
    std::fs::copy(folder.path("class/ada.toml"), folder.path("bo.d/scene-002.toml")).unwrap();
    assert_says(
        &folder.run("check bo.d").expect(1).out,
        &["both scene-001.toml and scene-002.toml"],
    );
}

#[test]
fn a_reading_is_converted_to_the_questions_unit_and_a_seed_that_does_not_fit_is_named() {
    let folder = Folder::new();
    let exercise = PHYSICS
        .replace("unit = \"s\"", "unit = \"ms\"")
        .replace("{ from = 0.04, to = 0.08, step = 0.0001 }", "[0.04]");
    folder.write("answers/exercise.toml", exercise);
    let answers =
        folder.run("assign answers -o work --seed example --json").expect(0).json()["answers"]
            .clone();
    let period = answers[1].as_str().unwrap().rsplit("= ").next().unwrap();
    assert_near(measured_in(period, "s").unwrap(), 25.0, 0.25);

    folder.write(
        "work/scene.toml",
        text_of(&folder, "work/scene.toml").replace("frequency = 0.04", "frequency = 0.06"),
    );
    assert_says(
        &folder.run("check work").expect(1).out,
        &["another tank", "frequency", "example's numbers"],
    );
}

#[test]
fn a_physics_exercise_that_cannot_be_done_or_needs_no_work_is_refused() {
    for (old, new, says) in [
        ("1 < probes", "50 < probes", ["exercise.toml:29", "solution does not meet"]),
        ("1 < probes", "0 < probes", ["exercise.toml:29", "as it is handed out"]),
        ("render.steps = 300", "render.steps = 3", ["exercise.toml:23", "no number"]),
        ("probes.0.period", "probe.period", ["exercise.toml:23", "probe.period"]),
        ("\"{{f}}\"", "\"{{g}}\"", ["exercise.toml:13", "no parameter `g`"]),
        ("step = 0.0001", "step = 0", ["exercise.toml:6", "from = "]),
        ("unit = \"s\"", "unit = \"mm\"", ["exercise.toml:24", "is in s"]),
        ("unit = \"s\"", "", ["exercise.toml:21", "unit"]),
        ("[\"wave.sources.0", "[\"wave.sources.1", ["exercise.toml:3", "has no wave.sources.1"]),
    ] {
        let folder = Folder::new();
        folder.write("answers/exercise.toml", PHYSICS.replace(old, new));
        assert_says(&folder.run("assign answers -o handout").expect(2).err, &says);
    }
}

#[test]
fn each_built_in_physics_exercise_can_be_done_and_is_not_done_as_handed_out() {
    let (folder, mut count) = (Folder::new(), 0);
    for exercise in exercise_names().filter_map(Exercise::named) {
        let (Some(problem), name) = (&exercise.problem, &exercise.name) else { continue };
        count += 1;
        for seed in (0..times()).map(|seed| seed.to_string()) {
            let (start, path) = (exercise.start(Some(&seed)).unwrap(), folder.path("scene.toml"));
            start.save(&path).unwrap();
            let mark = folder.run("check scene.toml --json").expect(1).json()[0].clone();
            assert!(mark["status"] == "wrong" && mark["score"] == 0.0, "{mark}");
            let solved = problem.instance(Some(&seed)).unwrap().solved().unwrap();
            let mut work = solved.changes_from(&start, &folder.path("")).unwrap();
            work.retain(|edit| edit.key.starts_with("wave."));
            let answer = |part: &Value| {
                Some(scene::Edit::new(
                    format!("homework.answers.{}", part["name"].as_str()?),
                    part["expected"].as_str()?,
                ))
            };
            work.extend(mark["parts"].as_array().unwrap().iter().filter_map(answer));
            start.with(&work).unwrap().save(&path).unwrap();
            assert_says(
                &folder.run("check scene.toml").out,
                &[&format!("passed  scene.toml ({name}, seed \"{seed}\")")],
            );
        }
    }
    assert!(count >= 4);
}

#[test]
fn a_number_is_read_in_any_unit_and_spelling_or_refused_with_the_cause() {
    for (text, unit, value) in [
        ("12.5 mm", "mm", 12.5),
        ("1,25CM", "mm", 12.5),
        ("λ ≈ 1.25×10⁻² m", "mm", 12.5),
        ("１２．５ ｍｍ", "mm", 12.5),
        ("12.5\u{a0}millimetres.", "mm", 12.5),
        ("0,125 dm", "mm", 12.5),
        ("24 cm/s", "mm/s", 240.0),
        ("0.24 m s^-1", "mm/s", 240.0),
        ("2.4e-1 metres per second", "mm/s", 240.0),
        ("50 ms", "s", 0.05),
        ("0.02 kHz", "Hz", 20.0),
        ("20/s", "Hz", 20.0),
        ("−30 degrees", "°", -30.0),
        ("1 rad", "°", 57.29577951308232),
        ("1 cm²", "mm^2", 100.0),
        ("150%", "", 1.5),
        ("3 cells", "cell", 3.0),
    ] {
        assert_near(
            measured_in(text, unit).unwrap_or_else(|fault| panic!("{text}: {fault}")),
            value,
            1e-9,
        );
    }
    for (text, unit, says) in [
        ("12.5", "mm", "no unit"),
        ("0.5", "°", "no unit"),
        ("12 s", "mm", "another kind"),
        ("1,250 mm", "mm", "comma"),
        ("12 or 13 mm", "mm", "one number"),
        ("1e999 m", "mm", "one number"),
        ("1.5 mm", "", "pure number"),
        ("mm", "mm", "one number"),
    ] {
        assert_says(measured_in(text, unit).unwrap_err(), &[says]);
    }
}

#[test]
fn the_window_takes_answers_and_a_name_and_saves_them_in_the_scene() {
    let folder = Folder::new();
    folder.run("new measure-waves work --seed Ada").expect(0);
    let mut window = Window::new(app::TestApp::open(folder, "work/scene.toml"));
    window.click("Answer: wavelength");
    window.type_text("21 mm");
    window.follow("Save to hand in > Check > Your name or number");
    window.type_text("m");
    window.key(egui::Key::Enter);
    let requests = window.test().app.take_requests();
    assert!(
        requests.iter().any(|request| matches!(request, Request::Check))
            && window.shows("Checking ...")
    );
    assert!(
        requests.iter().any(|request| matches!(request, Request::Seed(seed) if seed == "Adam"))
    );
    assert_says(&text_of(&window.test().folder, "work/scene.toml"), &["wavelength = \"21 mm\""]);
    window.follow("More settings > Back to the exercise");
    window.test().run(Command::Undo);
    assert_eq!(window.scene().homework.answer("wavelength").unwrap(), "");
}

#[test]
#[cfg(unix)]
fn the_manuals_autograder_marks_one_student_once() {
    let (folder, manual) = (Folder::new(), include_str!("../docs/homework.md"));
    let script = manual
        .split("```bash\n")
        .find(|block| block.contains("# run_autograder"))
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    folder
        .write("run_autograder", script.replace("/autograder", &folder.path("").to_string_lossy()));
    write_answers(&folder);
    ["source", "results"].iter().for_each(|name| io::make_folder(&folder.path(name)).unwrap());
    std::fs::rename(folder.path("answers"), folder.path("source/answers")).unwrap();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_raywave"), folder.path("source/raywave"))
        .unwrap();
    for (copy, score) in [("first", 4.5), ("second", 0.0)] {
        folder.write(&format!("submission/{copy}/lib/phong.glsl"), toon(RIGHT));
        Run::of(std::process::Command::new("bash").arg(folder.path("run_autograder")));
        let results: Value = serde_json::from_slice(&folder.read("results/results.json")).unwrap();
        assert!(
            results["score"] == score && results["tests"].as_array().unwrap().len() == 3,
            "{results}"
        );
    }
}
