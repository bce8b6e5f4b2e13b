//! Users' shaders: includes, loops that never end, and code that would exhaust the compiler.

use std::collections::{BTreeMap, BTreeSet};

use pollster::FutureExt;
use raywave::gpu::{built_in_shaders, functions, nesting, tokens, without_comments};

use crate::support::*;

const PHONG: &str = "float phong(vec3 N, vec3 L, vec3 V, float n)";

/// The middle of a black ball whose highlight is all of its colour.
fn centre(code: &str, sets: &[&str]) -> anyhow::Result<f32> {
    let folder = Folder::new();
    folder.write("lib/phong.glsl", code);
    folder.write("lib/mine.glsl", "float mine() { return 0.375; }");
    let headless = Headless::with_shaders(Some(&folder.path("")));
    let document = scene(
        "lights = [{}]\nobjects = [{ color = [0, 0, 0], specular = 1 }]\nrender.size = [321, 241]",
        sets,
    );
    let mut renderer = raywave::render::SceneRenderer::new(&headless.0, document.into())?;
    let frame = raywave::render::ImageSpec { size: [321, 241], antialias: false };
    Ok(rgb(&raywave::capture::array(&mut renderer, frame, &mut |_, _| ()).block_on()?, 160, 120)[0]
        as f32)
}

#[test]
fn an_include_in_a_comment_or_a_dead_branch_does_nothing() {
    let (mine, gone) = ("#include \"lib/mine.glsl\"", "#include \"lib/gone.glsl\"");
    for head in [
        format!("/*\n{gone}\n{mine}\n*/\n{mine} /* twice\nover */"),
        format!("// /*\n{mine}\n// {gone}"),
        format!(
            "#if LIGHTS > 5\n{gone}\n#include <nonsense>\n#include \"lib/phong.glsl\"\n{mine}\n#endif\n{mine}"
        ),
        format!("#ifdef NOT\n{mine}\n#elif 1\n{mine}\n#else\n{mine}\n#endif\n{mine}"),
        "#include \"lib\\mine.glsl\"".into(),
    ] {
        assert_eq!(
            centre(&format!("{head}\n{PHONG} {{ return mine(); }}"), &[]).unwrap(),
            0.375,
            "{head}"
        );
    }
    let live = centre(&format!("#if 1\n{gone}\n#endif\n{PHONG} {{ return 0.0; }}"), &[]);
    assert_says(
        &format!("{:#}", live.unwrap_err()),
        &["phong.glsl:2", "no shader file", "lib/gone.glsl"],
    );
}

#[test]
fn a_loop_that_never_ends_is_an_error_and_a_long_one_is_run_in_full() {
    for sets in [&["view=phong"], &["phong.shading=gouraud"], &["view=trace"]] {
        for endless in [
            "while (x < 2.0) x = sin(x + L.x);",
            "for (;;) { x = sin(x); if (x > 2.0) break; }",
            "do { x = cos(x); } while (x < 2.0);",
        ] {
            let error = centre(&format!("{PHONG} {{ float x = N.x;\n{endless} return x; }}"), sets)
                .unwrap_err();
            assert_says(&error.to_string(), &["never ends", "phong.glsl:2"]);
        }
        let long = format!(
            "{PHONG} {{ float x = 0.0; for (int i = 0, j = 1; i < 32 * int(n); i += j) x += 0.25 / 1024.0; return x; }}"
        );
        assert_near(centre(&long, sets).unwrap().into(), 0.25, 1e-6);
    }
}

#[test]
fn code_that_doubles_at_each_line_is_refused_before_the_compiler_sees_it() {
    let doubled =
        |line: fn(u32, u32) -> String| (1..=40).map(|n| line(n, n - 1) + "\n").collect::<String>();
    for (head, value) in [
        (doubled(|n, m| format!("#define A{n} A{m} + A{m}")) + "#define A0 1.0", "A40".into()),
        (
            doubled(|n, m| format!("#define A{n}(x) A{m}(A{m}(x))")) + "#define A0(x) x * x",
            "A40(n)".into(),
        ),
        (
            "#define D(x) x + x\n#define E D".into(),
            format!("{}n{}", "E(".repeat(40), ")".repeat(40)),
        ),
        (
            "float f0(float x) { return sin(x); }\n".to_owned()
                + &doubled(|n, m| format!("float f{n}(float x) {{ return f{m}(f{m}(x)); }}")),
            "f40(n)".into(),
        ),
        (String::new(), format!("{}n{}", "(".repeat(5000), ")".repeat(5000))),
        (String::new(), "n + ".repeat(100_000) + "n"),
        ("#define MANY 900000000\nfloat big[MANY];".into(), "big[int(n)]".into()),
    ] {
        let error = centre(&format!("{head}\n{PHONG} {{ return {value}; }}"), &[]).unwrap_err();
        assert_says(&error.to_string(), &["phong.glsl", "too much for the driver"]);
    }
}

/// Apple's compiler may run the right side of `&&` and `||`, and both sides of `?:`, when it should not.
#[test]
fn no_built_in_shader_hides_a_side_effect_behind_a_short_circuit() {
    let texts: Vec<_> =
        built_in_shaders().map(|(name, text)| (name, without_comments(text))).collect();
    let code = |text| {
        str::lines(text)
            .filter(|line| !line.starts_with('#'))
            .flat_map(tokens)
            .map(|(_, token)| token)
            .collect::<Vec<_>>()
    };
    let files: BTreeMap<_, _> = texts.iter().map(|(name, text)| (*name, code(text))).collect();
    let instances: Vec<_> = files.values().flat_map(|file| functions(file)).collect();
    let mut impure = BTreeSet::from([
        "RECORD",
        "random_state",
        "rays_traced",
        "boxes_tested",
        "bvh_stack_size",
        "stack_size",
        "has_top",
        "first_normal",
        "setback",
    ]);
    while let Some((name, _)) = instances.iter().find(|(name, body)| {
        !impure.contains(name) && body.iter().any(|token| impure.contains(token))
    }) {
        impure.insert(name);
    }
    assert!(impure.contains("in_shadow") && impure.contains("random"));
    for (name, file) in &files {
        for start in (1..file.len()).filter(|&at| {
            file[at] == "?" || [["&", "&"], ["|", "|"]].contains(&[file[at - 1], file[at]])
        }) {
            let mut depth = 0;
            let operand: Vec<_> = (file[start..].iter().copied())
                .take_while(|&token| {
                    depth += nesting(token);
                    depth > 0 || depth == 0 && token != ";" && token != ","
                })
                .collect();
            let acts = |pair: &[&str]| {
                pair[1] == "(" && impure.contains(pair[0])
                    || pair == ["+", "+"]
                    || pair == ["-", "-"]
            };
            assert!(!operand.windows(2).any(acts), "{name}: {}", operand.join(" "));
        }
    }
}
