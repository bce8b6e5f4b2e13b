//! The stages of the pipeline before the lighting, in words.

use super::explanation::Fragment;
use super::stages::{Coverage, DepthTests, ShadowTest, TestedFragment, VertexPath};
use crate::core::short;
use crate::render::explain::{Line, Section, figures, fixed, number_line, numbers_line, section};
use crate::render::layouts::DepthRule;
use crate::scene::{Inspect, Scene, Stage};

fn words(label: &str, value: impl Into<String>, note: impl Into<String>) -> Line {
    Line { label: label.into(), value: value.into(), note: note.into(), ..Line::default() }
}

/// With `focus`, a stage that has nothing to tell says why.
pub fn describe_stage(
    stage: Stage,
    surface: &Fragment,
    scene: &Scene,
    focus: Option<&Inspect>,
) -> Vec<Section> {
    let (sections, lack): (Vec<Section>, _) = match stage {
        Stage::Vertex => (
            surface.vertex.iter().flat_map(|path| vertex(path, scene, focus.is_none())).collect(),
            "Click a corner of an object.",
        ),
        Stage::Triangle => (
            surface.coverage.iter().flat_map(|test| coverage(test, surface, scene)).collect(),
            "Click a triangle that lies wholly in front of the eye.",
        ),
        Stage::Depth => (
            surface
                .depth
                .iter()
                .filter(|tests| !tests.fragments.is_empty())
                .map(|tests| depth(tests, scene))
                .collect(),
            "No fragment lies on this pixel.",
        ),
        Stage::Texture => (
            surface.texture.iter().flat_map(|lookup| lookup.sections(focus.is_none())).collect(),
            "This surface has no texture.",
        ),
        _ => {
            let is_chosen = |test: &&ShadowTest| {
                focus.is_none_or(|focus| {
                    test.light == (focus.light as usize).min(scene.lights.len() - 1)
                })
            };
            let tests =
                surface.shadows.iter().filter(is_chosen).filter(|_| surface.object.is_some());
            (
                tests.map(|test| shadow(test, scene)).collect(),
                if scene.phong.shadows { "Click a surface." } else { "Shadow maps are off." },
            )
        }
    };
    match focus {
        Some(focus) if sections.is_empty() && focus.stage == stage => {
            vec![section("Nothing to show", [words(lack, "", "")])]
        }
        _ => sections,
    }
}

fn vertex(path: &VertexPath, scene: &Scene, with_matrices: bool) -> Vec<Section> {
    let [x, y, z] = path.window;
    let note = |note: &'static str| if with_matrices { note } else { "" };
    let lines = [
        numbers_line("model", &path.model, ""),
        numbers_line("world", &path.world, note("model matrix × model")),
        numbers_line("view", &path.view, note("view matrix × world")),
        numbers_line("clip", &path.clip, note("projection matrix × view")),
        numbers_line(
            "NDC",
            &path.ndc,
            if path.is_clipped {
                "It is outside the frustum, and is clipped."
            } else {
                note("clip / $w$")
            },
        ),
        words(
            "window",
            format!("{x:6.1} {y:6.1} {:>6}", fixed(z)),
            "pixels from the top left, and depth",
        ),
    ];
    let matrices = [
        ("model", path.model_matrix),
        ("view", path.view_matrix),
        ("projection", path.projection_matrix),
    ];
    let matrices = matrices.into_iter().filter(|_| with_matrices).map(|(name, rows)| {
        section(format!("The {name} matrix"), rows.iter().map(|row| numbers_line("", row, "")))
    });
    [section(format!("A vertex of {}, in each space", scene.object_name(path.object)), lines)]
        .into_iter()
        .chain(matrices)
        .collect()
}

fn coverage(test: &Coverage, surface: &Fragment, scene: &Scene) -> [Section; 2] {
    let edge = |opposite: usize| {
        let label = ["$E_{BC}$", "$E_{CA}$", "$E_{AB}$"][opposite];
        words(label, fixed(test.edge_functions[opposite]), "")
    };
    let verdict = match (test.is_on_edge(test.sample), test.is_covered) {
        (true, true) => words(
            "sample",
            "on an edge",
            "The fill rule gives a top or left edge to this triangle.",
        ),
        (true, false) => words(
            "sample",
            "on an edge",
            "The fill rule leaves a bottom or right edge to the neighbour.",
        ),
        (false, true) => words("sample", "inside", "None is negative."),
        (false, false) if test.edge_functions.iter().all(|&value| value > 0.0) => {
            words("sample", "inside", "The triangle is culled or clipped.")
        }
        (false, false) => words("sample", "outside", "One is negative."),
    };
    let (side, [x, y]) = (if test.is_front { "front" } else { "back" }, test.sample);
    let own = Vec::from_iter(surface.corners.iter().map(|corner| corner.weight));
    let is_own = surface.object == Some(test.object) && own.len() == 3;
    let how = if scene.mistakes.affine_interpolation {
        "the same, by mistake"
    } else {
        "each over its $w$, and scaled to add up to 1"
    };
    let differs = test.w.iter().any(|w| (w / test.w[0] - 1.0).abs() > 1e-4);
    let weights = [
        Some(numbers_line("on screen", &test.screen_weights, "each edge function over their sum")),
        (is_own && differs).then(|| numbers_line("$w$", &test.w, "")),
        (is_own && differs).then(|| numbers_line("in space", &own, how)),
    ];
    [
        section(
            format!("Edge functions at ({x}, {y}), of a {side} face"),
            (0..3).map(edge).chain([verdict]),
        ),
        section("Barycentric weights of A, B and C", weights.into_iter().flatten()),
    ]
}

fn depth(tests: &DepthTests, scene: &Scene) -> Section {
    let is_painted = tests.rule == DepthRule::Painter;
    let line = |fragment: &TestedFragment| {
        let outcome = match (fragment.wins, fragment.passes) {
            (true, _) if is_painted => "is painted last",
            _ if is_painted => "is painted over",
            (true, _) => "passes, and wins",
            (false, true) => "passes, and is drawn over",
            (false, false)
                if tests
                    .fragments
                    .iter()
                    .any(|other| other.wins && other.stored == fragment.stored) =>
            {
                "ties, and so fails"
            }
            (false, false) => "fails",
        };
        let stored = match (tests.rule, scene.phong.depth_bits) {
            (DepthRule::FewBits, Some(bits)) => {
                let steps = f64::from(bits).exp2() - 1.0;
                format!("$z$ = {:.0} / {steps} ", fragment.stored * steps)
            }
            (DepthRule::Window, _) => format!("$z$ = {:.7} ", fragment.stored),
            _ => "It ".into(),
        };
        let label = format!(
            "{}, {}",
            scene.object_name(fragment.object),
            if fragment.is_front { "front" } else { "back" }
        );
        words(&label, figures(fragment.depth), stored + outcome)
    };
    let mut fragments = Vec::from_iter(&tests.fragments);
    if is_painted {
        fragments.sort_by(|a, b| b.stored.total_cmp(&a.stored));
    }
    let planes = words(
        "near, far",
        format!("{}, {}", short(tests.near), tests.far.map_or("none".into(), short)),
        "",
    );
    section(
        "The fragments' depths, as they are drawn",
        fragments.into_iter().map(line).chain([planes]),
    )
}

fn shadow(test: &ShadowTest, scene: &Scene) -> Section {
    let name = scene.light_name(test.light);
    let Some(map) = &test.map else {
        let why = if test.share > 0.0 {
            "It lies beside the maps, where nothing casts a shadow."
        } else {
            "The light is behind this surface, or behind a plane."
        };
        return section(
            format!("The shadow test for {name}"),
            [words("lit share", fixed(test.share), why)],
        );
    };
    let width = scene.phong.shadow_filter;
    let lines = [
        number_line(
            "the point's depth",
            map.depth,
            format!("lifted off its surface by {}", short(map.lift)),
        ),
        words("the map's depth", map.nearest.map_or("empty".into(), figures), ""),
        words(
            "lit share",
            fixed(test.share),
            if width > 1 { format!("of {width} × {width} texels") } else { String::new() },
        ),
    ];
    let which = if map.maps > 1 {
        format!("Map {} of {}", map.number + 1, map.maps)
    } else {
        "The map".into()
    };
    section(format!("{which} from {name}, {0} × {0}", map.side), lines)
}
