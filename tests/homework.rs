//! `new`, `check`, and shaders of the user's own.

use raywave::gpu::built_in_shaders;
use raywave::homework::{Exercise, exercise_names};
use raywave::io::Picture;
use raywave::scene;

use crate::support::*;

fn built_in(name: &str) -> &'static str {
    built_in_shaders().find(|(known, _)| *known == name).unwrap().1
}

/// A student's folder for an exercise, whose shader is the answer with one change.
fn hand_in(folder: &Folder, student: &str, exercise: &str, [right, wrong]: [&str; 2]) {
    let file = Exercise::named(exercise).unwrap().files.remove(0);
    assert!(built_in(&file).contains(right), "{right}");
    folder.write(
        &format!("class/{student}/exercise.toml"),
        format!("\u{feff}exercise = \"{exercise}\"\r\n"),
    );
    folder.write(
        &format!("class/{student}/{file}"),
        built_in(&file).replace(right, wrong).replace('\n', "\r\n"),
    );
}

#[test]
fn new_writes_what_draws_the_same_and_never_replaces_a_file() {
    let folder = Folder::new();
    for source in ["trace", "pool-fringes", "phong-vs-blinn"] {
        folder.run(&format!("new {source} {source}.d")).expect(0);
        let written = scene::load(&folder.path(&format!("{source}.d/scene.toml")), &[]).unwrap();
        assert!(written.scene() == preset(source, &[]).scene(), "{source}");
    }
    assert_eq!(folder.read("trace.d/lib/sphere.glsl"), built_in("lib/sphere.glsl").as_bytes());
    folder.run("new light talk").expect(0);
    folder.run("render talk/lesson.toml --shaders talk --size 8x8 -o a.png").expect(0);

    folder.write("mine/lib/phong.glsl", "mine");
    assert_says(
        &folder.run("new phong mine").expect(2).err,
        &["phong.glsl", "nothing was written"],
    );
    assert!(
        folder.read("mine/lib/phong.glsl") == b"mine" && !folder.path("mine/scene.toml").exists()
    );
}

#[test]
fn each_exercise_compiles_as_handed_out_fails_and_passes_with_the_answer() {
    let folder = Folder::new();
    let names = Vec::from_iter(
        exercise_names().filter(|name| Exercise::named(name).unwrap().problem.is_none()),
    );
    assert!(names.len() >= 4);
    for name in names {
        folder.run(&format!("new {name} {name}.d")).expect(0);
        let mark = &folder.run(&format!("check {name}.d --json")).expect(1).json()[0];
        assert!(mark["status"] == "wrong" && mark["score"] == 0.0, "{mark}");
        let difference = folder.path(mark["difference"].as_str().unwrap());
        assert!(Picture::read(&difference).unwrap().size[0] > 1000);
        let files = Exercise::named(name).unwrap().files;
        files.iter().for_each(|file| _ = folder.write(&format!("{name}.d/{file}"), built_in(file)));
        let file = &files[0];
        folder.run(&format!("check {name}.d")).expect(0);
        assert!(!difference.exists());
        std::fs::remove_file(folder.path(&format!("{name}.d/{file}"))).unwrap();
        folder.write(&format!("{name}.d/lib/sky.glsl"), built_in("lib/sky.glsl"));
        assert_says(&folder.run(&format!("check {name}.d")).expect(1).out, &[file, "missing"]);
    }
}

#[test]
fn a_class_is_marked_with_the_term_ray_or_cell_that_is_wrong() {
    let folder = Folder::new();
    let class = [
        (
            "=1+1",
            "blinn-phong",
            ["normalize(L + V)", "(L + V) / 2.0"],
            "wrong",
            "the specular term",
        ),
        (
            "a",
            "blinn-phong",
            ["sharpen(cos_angle, shininess)", "pow(max(dot(H, N), 0.0), shininess)"],
            "passed",
            "match",
        ),
        ("b", "blinn-phong", ["vec3 H =", "vec H ="], "broken", "blinn.glsl:5"),
        (
            "c",
            "sphere-hit",
            ["4.0 * a * (1.0 - dot(closest, closest))", "b * b - 4.0 * a * (dot(o, o) - 1.0)"],
            "passed",
            "match",
        ),
        (
            "d",
            "sphere-hit",
            ["first_root(t_near, t_far)", "t_near > 0.0 ? t_near : MISS"],
            "wrong",
            "the distance t of ray",
        ),
        ("e", "sphere-hit", ["dot(d, d)", "1.0"], "wrong", "stretched"),
        (
            "f",
            "snell",
            ["eta * D + (eta * cos_in - cos_out) * N", "refract(D, N, eta)"],
            "passed",
            "match",
        ),
        ("g", "snell", ["eta * eta * (", "eta * ("], "wrong", "(refract)"),
        ("g2", "snell", ["return vec3(0.0);", "return reflect(D, N);"], "wrong", "given D = "),
        (
            "g3",
            "snell",
            [
                "eta * D + (eta * cos_in - cos_out) * N",
                "eta * (D + cos_in * N) - cos(asin(eta * sin(acos(min(cos_in, 1.0))))) * N",
            ],
            "passed",
            "match",
        ),
        (
            "g4",
            "sphere-hit",
            ["discriminant < 0.0", "discriminant < 0.0 || b > 0.0"],
            "wrong",
            "is a miss",
        ),
        ("g5", "blinn-phong", ["cosine(N, H)", "abs(dot(N, H))"], "wrong", "the function alone"),
        (
            "h",
            "wave-step",
            ["(1.0 - drag) * s.previous", "s.previous"],
            "wrong",
            "in \"damping\", cell 25,19 at step 1",
        ),
        ("i/work", "wave-step", ["s.up + s.down", "2.0 * s.up"], "wrong", "cell 25,18 at step 1"),
        ("李", "wave-step", ["2.0 * s.h -", "s.h + s.h -"], "passed", "match"),
    ];
    for (student, exercise, change, ..) in class {
        hand_in(&folder, student, exercise, change);
    }
    let marks = Run::of(
        folder.command("check . --json --csv ../marks.csv").current_dir(folder.path("class")),
    )
    .expect(1)
    .json();
    let rows: Vec<_> = csv::Reader::from_path(folder.path("marks.csv"))
        .unwrap()
        .records()
        .map(Result::unwrap)
        .collect();
    assert_eq!(rows.len(), class.len());
    for (index, (student, _, _, status, says)) in class.into_iter().enumerate() {
        assert!(marks[index]["status"] == status && &rows[index][2] == status, "{}", marks[index]);
        assert!(rows[index][0].ends_with(student));
        assert_says(marks[index]["message"].as_str().unwrap(), &[says]);
    }
    Run::of(folder.command("check =1+1 --csv ../one.csv").current_dir(folder.path("class")))
        .expect(1);
    assert_says(&String::from_utf8(folder.read("one.csv")).unwrap(), &["\n'=1+1,"]);
}

#[test]
fn a_shader_that_never_ends_does_not_stop_the_rest() {
    let folder = Folder::new();
    let endless = "float x = s.h; while (x < 2.0) x = sin(cos(sin(exp(sin(pow(abs(x), 0.3)))))); return x + (";
    hand_in(&folder, "a", "wave-step", ["return (", endless]);
    hand_in(&folder, "b", "wave-step", ["return (", "return ("]);
    let marks = folder.run("check class --json --timeout 8").expect(1).json();
    assert!(marks[0]["status"] == "endless" && marks[1]["status"] == "passed", "{marks}");
}

#[test]
fn a_folder_with_no_exercise_is_compared_on_every_shader_or_against_the_lecturers() {
    let headless = Headless::new();

    for scene in raywave::homework::all_shaders().unwrap().scenes {
        headless.picture(scene.document);
    }
    let programs = headless.0.programs.compiled();
    // Only the window draws drafts, and only some drivers need the last two.
    let is_drawn = |name: &str| {
        !["stretch", "antialias", "low_pass", "empty.frag", "blend.frag"]
            .iter()
            .any(|part| name.contains(part))
    };
    for (name, _) in built_in_shaders().filter(|(name, _)| is_drawn(name)) {
        let file = format!("glsl/{name}");
        assert!(
            programs
                .iter()
                .any(|program| program.vertex.uses(&file) || program.fragment.uses(&file)),
            "{name}"
        );
    }

    let folder = Folder::new();
    let dimmer = built_in("lib/fresnel.glsl").replace("/ 2.0", "/ 4.0");
    folder.write("student/lib/fresnel.glsl", &dimmer);
    folder.write("answers/lib/fresnel.glsl", &dimmer);
    folder.write("answers/mine.toml", "base = 'glass-box'");
    folder.write("other/lib/fresnel.glsl", built_in("lib/fresnel.glsl"));
    assert_says(&folder.run("check student").expect(1).out, &["all shaders", "Fresnel weight"]);
    let marks =
        folder.run("check student other --against answers --diff diffs --json").expect(1).json();
    assert!(marks[0]["status"] == "passed" && marks[1]["scene"] == "mine.toml", "{marks}");
    assert!(folder.path("diffs/002-other.png").exists());
    folder.write("answers/lib/fresnel.glsl", "oops");
    assert_says(
        &folder.run("check student --against answers").expect(2).err,
        &["answers", "fresnel.glsl"],
    );
}

#[test]
fn an_error_in_an_included_or_a_scenes_own_shader_names_its_file_and_line() {
    let folder = Folder::new();
    let code = "// one\n// two\nfloat phong(vec3 N, vec3 L, vec3 V, float n) { return oops; }\n";
    folder.write("glsl/lib/phong.glsl", code);
    folder.write(
        "a.toml",
        format!("base = 'phong'\n[[shaders]]\nreplaces = 'lib/phong.glsl'\ncode = '''\n{code}'''"),
    );
    for source in ["phong --shaders glsl", "a.toml"] {
        assert_says(
            &folder.run(&format!("render {source} -o a.png")).expect(2).err,
            &["lib/phong.glsl:3", "oops"],
        );
    }
    let misspelled = "render a.toml --set shaders.0.replaces=lib/fong.glsl -o a.png";
    assert_says(&folder.run(misspelled).expect(2).err, &["did you mean \"lib/phong.glsl\""]);
    assert!(!folder.path("a.png").exists());
}

#[test]
fn a_student_who_handed_nothing_in_is_listed_at_any_depth() {
    let folder = Folder::new();
    for file in ["a/ann/lib/x.glsl", "a/bob/notes.txt", "b/cy/work/x.frag", "b/.git/x.glsl"] {
        folder.write(file, "");
    }
    let found = raywave::homework::submissions_in(&folder.path(""));
    assert_eq!(found, ["a/ann", "a/bob", "b/cy/work"].map(|name| folder.path(name)));
}
