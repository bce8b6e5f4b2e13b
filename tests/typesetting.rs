//! Formulas in captions, questions with choices, and what `export` makes of them.

use egui::epaint::Shape;
use raywave::core::tex::{
    Span, {self},
};
use raywave::scene::{
    presets, {self},
};

use crate::support::app::TestApp;
use crate::support::interface::Window;
use crate::support::*;

fn formulas(text: &str) -> Vec<&str> {
    let tex = |span| match span {
        Span::Formula(formula) => Some(formula.tex()),
        Span::Text(_) => None,
    };
    tex::spans(text).into_iter().filter_map(tex).collect()
}

#[test]
fn dollar_signs_follow_pandocs_rule() {
    for text in [
        "$5 and $6",
        "from $20,000 to $30,000",
        "C*C",
        "$ x$ and $y $",
        "US$5/$6",
        "$",
        "$$",
        "a $$ b",
    ] {
        assert!(formulas(text).is_empty() && tex::plain(text) == text, "{text}");
    }
    assert_eq!(
        formulas(r"$x$, ($a \$ b$) or $$\frac12$$ for \$3 or $λ$."),
        ["x", r"a \$ b", r"\frac12", "λ"]
    );
    assert_eq!(
        tex::plain(r"\$3 at $d \sin\theta = (m + \tfrac12) λ^2$"),
        "$3 at d sinθ = (m + ½) λ²"
    );
}

const TALK: &str = r#"base = "phong"
title = 'On $\pi$'
render.size = [64, 36]
[[steps]]
question = 'Is $\frac{a}{b} < c$ <i>true</i>?'
choices = ["Never", 'If $\sqrt{2} > 1$']
answer = " b"
caption = 'SECRET: $\text{<script>alert(1)</script>}$ costs $5 or $6.'
notes = "WHISPER"
[[steps]]
caption = 'Broken: $\frac{1}$ and $\operatorname{<img src=x>}$'
[[steps]]
caption = "Eaten: $\theta$"
"#;

#[test]
fn export_writes_mathml_a_worksheet_without_answers_notes_and_a_pdf() {
    let folder = Folder::new();
    folder.write("talk.toml", TALK);
    let run = folder.run("export talk.toml -o out").expect(0);
    assert_says(&run.err, &["talk.toml:11", r"$\frac{1}$", "talk.toml:13", "single quotes"]);
    let [handout, worksheet, notes] = ["handout", "worksheet", "notes"]
        .map(|name| String::from_utf8(folder.read(&format!("out/{name}.html"))).unwrap());
    assert_says(
        &handout,
        &[
            "<mfrac>",
            "<msqrt>",
            "&lt;i&gt;true",
            "B is right",
            "SECRET",
            "$5 or $6",
            r"Broken: $\frac{1}$",
        ],
    );
    assert!(
        !handout.contains("<script")
            && !handout.contains("<img src=x")
            && !handout.contains("WHISPER")
            && notes.contains("WHISPER")
    );
    assert_says(&worksheet, &["<mfrac>", "<li>Never</li>", "class=\"room\""]);
    assert!(["SECRET", "is right", "Broken"].iter().all(|word| !worksheet.contains(word)));

    let pdf = String::from_utf8_lossy(&folder.read("out/slides.pdf")).into_owned();
    assert!(
        pdf.starts_with("%PDF")
            && pdf.matches("/Type /Page\n").count() == 4
            && pdf.contains("/MediaBox [0 0 960 540]")
    );
    // A slide's PNG carries its scene, which must not give the answer away.
    let asked = scene::load(&folder.path("out/step-01-question.png"), &[]).unwrap();
    assert!(
        asked.scene().slide.choices.len() == 2
            && asked.scene().slide.choices.iter().all(|choice| !choice.right)
    );
}

/// Each run of text on the screen, with its baseline's start and its font.
fn texts(window: &Window) -> Vec<(String, egui::Pos2, String)> {
    let text = |clipped: &egui::epaint::ClippedShape| match &clipped.shape {
        Shape::Text(text) => Some((
            text.galley.text().into(),
            text.pos,
            text.galley.job.sections.first()?.format.font_id.family.to_string(),
        )),
        _ => None,
    };
    window.0.output().shapes.iter().filter_map(text).collect()
}

#[test]
fn the_window_typesets_a_question_ticks_its_answer_and_shows_a_bad_formula_as_typed() {
    let folder = Folder::new();
    folder.write("talk.toml", TALK);
    let mut window = Window::new(TestApp::open(folder, "talk.toml"));
    assert_says(&window.test().notice(), &["talk.toml:11"]);
    let [a, b] = ["a", "b"].map(|letter| {
        texts(&window)
            .into_iter()
            .find(|(text, _, font)| text == letter && font == "Math-Italic")
            .unwrap()
            .1
    });
    assert!((a.x - b.x).abs() < 3.0 && b.y > a.y + 8.0, "{a} is not over {b}");
    assert!(
        window.shows("A.  Never") && window.shows("B.  If √(2) > 1") && !window.shows("WHISPER")
    );
    window.click("Next");
    assert!(window.shows("✓ B.  If √(2) > 1") && !window.shows("WHISPER"));
    window.click("Toolbar and panel");
    assert!(window.shows("WHISPER"));
    window.click("Next");
    assert!(texts(&window).iter().any(|(text, ..)| text == r"$\frac{1}$"));
}

#[test]
fn wrong_choices_are_named_by_line() {
    for (step, words) in [
        ("question = 'Q'\nchoices = ['a', 'b']\nanswer = 'C'", ["a.toml:5", "letter"]),
        ("question = 'Q'\nchoices = ['a', 'b']", ["a.toml:4", "answer"]),
        ("choices = ['a', 'b']\nanswer = 'A'", ["a.toml:3", "question"]),
    ] {
        let file = Folder::new();
        let error =
            scene::open(&file.write("a.toml", format!("[[steps]]\ncaption = 'C'\n{step}")), &[])
                .unwrap_err();
        assert_says(&format!("{error:#}"), &words);
    }
}

#[test]
fn no_formula_panics_or_holds_up_a_frame() {
    let parts = [
        r"\frac",
        r"\sqrt",
        "{",
        "}",
        "^",
        "_",
        "x",
        "$",
        r"\left(",
        r"\right)",
        r"\begin{matrix}",
        r"\end{matrix}",
        r"\\",
        "&",
        r"\def\a{\a\a}\a",
        r"\rule{9999em}{9999em}",
        r"\text{é漢}",
        r"\overbrace",
        r"\Huge",
        " ",
        r"\kern-99em",
        r"\color{red}",
    ];
    let (mut rng, mut window) = (fastrand::Rng::with_seed(16), Window::open("phong"));
    for _ in 0..400 * times() {
        let text = format!(
            "${}$",
            String::from_iter((0..rng.usize(1..9)).map(|_| *rng.choice(&parts).unwrap()))
        );
        window
            .test()
            .run(raywave::app::Command::Edit(vec![scene::Edit::new("description", &*text)]));
        window.0.run_steps(1);
        assert!(texts(&window).iter().all(|(_, at, _)| at.is_finite()), "{text}");
    }
}

#[test]
fn the_lectures_name_the_textbooks_terms_and_every_formula_is_typeset() {
    let mut all = String::new();
    for name in presets::lesson_names() {
        let opened = scene::open(name.as_ref(), &[]).unwrap();
        assert_eq!(opened.warnings, [""; 0]);
        all.extend(
            opened
                .lesson
                .unwrap()
                .slides
                .iter()
                .map(|slide| format!("{} {} ", slide.title, slide.words).to_lowercase()),
        );
    }
    let terms = "interference, diffraction, superposition, constructive, destructive, path difference, wavefront, amplitude, in phase, \
                 nodes, antinodes, evanescent wave, phong shading, recursion, aliasing, monte carlo, the rendering equation";
    assert_says(&all, &Vec::from_iter(terms.split(", ")));
}
