//! Drawing triangle models, in both views.

use raywave::core::Bvh;
use raywave::scene::Document;

use crate::explain::{some_pixels, sum, surface, tree};
use crate::support::*;

/// The built-in box, as an OBJ file.
pub const CUBE: &str = "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n\
                        f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

/// A scene whose object 0 is this model file.
pub fn with_model(text: &str, sets: &[&str], name: &str, contents: impl AsRef<[u8]>) -> Document {
    let folder = Folder::new();
    let file = format!("objects.0.file='{}'", folder.write(name, contents).display());
    scene(text, &[&["objects.0.shape=model", &file], sets].concat())
}

/// A unit sphere with no normals, round `centre`.
pub fn globe(slices: u32, centre: f64) -> String {
    let (rings, mut text) = (slices / 2, String::new());
    for (slice, ring) in pixels([slices, rings + 1]) {
        let (turn, tilt) = (
            f64::from(slice) / f64::from(rings) * std::f64::consts::PI,
            f64::from(ring) / f64::from(rings) * std::f64::consts::PI,
        );
        let [x, y, z] = [tilt.sin() * turn.sin(), -tilt.cos(), tilt.sin() * turn.cos()]
            .map(|along| along + centre);
        text += &format!("v {x:.7} {y:.7} {z:.7}\n");
    }
    for (slice, ring) in pixels([slices, rings]) {
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)]
            .map(|(du, dv)| (ring + dv) * slices + (slice + du) % slices + 1);
        text += &format!("f {a} {b} {c} {d}\n");
    }
    text
}

#[test]
fn a_cube_of_triangles_draws_like_the_box_in_any_units_and_mirrored() {
    let headless = Headless::new();
    for (view, seed) in VIEWS.into_iter().flat_map(|view| (0..9).map(move |seed| (view, seed))) {
        let text = random::world(seed, [1.0, 0.001, 1000.0][seed as usize % 3], 0.0);
        let share = share_apart(
            &headless.array(scene(&text, &[view])),
            &headless.array(with_model(&text, &[view], "a.obj", CUBE)),
            2e-3,
        );
        assert!(share < 0.004, "{view}, seed {seed}: {share}");
    }
}

#[test]
fn made_normals_round_off_a_globe_far_from_its_origin() {
    let text = "render.size = [64, 64]\nlights = [{ direction = [1, 1, 1] }]\nobjects = [{ shininess = 4 }]";
    let headless = Headless::new();
    for view in VIEWS {
        let model = with_model(
            text,
            &[view, "objects.0.position=[-1e4,-1e4,-1e4]"],
            "a.obj",
            globe(96, 1e4),
        );
        assert!(
            share_apart(&headless.array(scene(text, &[view])), &headless.array(model), 0.01)
                < 0.005,
            "{view}"
        );
    }
}

#[test]
fn flat_and_empty_triangles_seen_along_an_axis_keep_their_outline() {
    let text = "render.size = [101, 101]\nshow.channel = 'mask'\nobjects = [{}]";
    let triangle = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n";
    let headless = Headless::new();
    for file in [
        triangle.into(),
        CUBE.into(),
        format!("{triangle}f 1 1 1\nf 1 2 2\n{}", "f 1 2 3\n".repeat(900)),
        globe(16, 0.0),
    ] {
        let [rasterised, traced] =
            VIEWS.map(|view| headless.array(with_model(text, &[view], "a.obj", &file)));
        assert!(
            (30..70).all(|y| rgb(&traced, 50, y)[0] == 1.0)
                && (42..58).all(|x| rgb(&traced, x, 50)[0] == 1.0),
            "a centre line is missing"
        );
        for (x, y) in pixels([99, 99]) {
            let near = pixels([3, 3])
                .any(|(dx, dy)| rgb(&rasterised, x + dx, y + dy) == rgb(&traced, x + 1, y + 1));
            assert!(near, "at {x},{y}");
        }
    }
}

#[test]
fn ten_times_the_triangles_takes_far_less_than_twice_the_box_tests() {
    let text = "view = 'trace'\nrender.size = [48, 48]\nshow.channel = 'boxes'\ncamera.fov = 25\nobjects = [{}]";
    let headless = Headless::new();
    let tests = |slices| {
        headless
            .array(with_model(text, &[], "a.obj", globe(slices, 0.0)))
            .values()
            .iter()
            .sum::<f32>()
    };
    let (few, many) = (tests(64), tests(204));
    assert!(few > 0.0 && (1.0..1.6).contains(&(many / few)), "{few} and {many}");
}

#[test]
fn a_tree_holds_every_item_once_and_each_box_holds_its_children() {
    let mut rng = fastrand::Rng::with_seed(3);
    for count in [1, 2, 3, 100, 1000] {
        let boxes: Vec<_> = (0..count)
            .map(|_| [(); 3].map(|()| rng.f32()))
            .map(|low| [low, low.map(|along| along + 0.01)])
            .collect();
        let tree = Bvh::new(boxes.iter().copied(), count % 2 == 0);
        assert_eq!(tree.nodes.len(), 2 * count - 1);
        let mut items = Vec::new();
        for node in (0..tree.depth()).flat_map(|level| tree.level(level)) {
            let holds = |[low, high]: [[f32; 3]; 2]| {
                (0..3).all(|axis| node.low[axis] <= low[axis] && high[axis] <= node.high[axis])
            };
            if node.link < 0 {
                items.push((-1 - node.link) as usize);
                assert!(holds(boxes[items[items.len() - 1]]));
            } else {
                assert!(
                    tree.nodes[node.link as usize..][..2]
                        .iter()
                        .all(|child| holds([child.low, child.high]))
                );
            }
        }
        items.sort();
        assert_eq!(items, (0..count).collect::<Vec<_>>());
    }
}

#[test]
fn the_wide_tree_keeps_every_item_within_its_rounded_box() {
    let mut rng = fastrand::Rng::with_seed(5);
    for (count, far, size) in [
        (1, 0.0, 0.0),
        (2, 0.0, 1.0),
        (7, 1e6, 1.0),
        (500, 0.0, 1e-9),
        (999, -3e4, 1e3),
        (64, 5.0, 0.0),
    ] {
        let mut corner = |from: [f32; 3]| from.map(|along| along + size * rng.f32().powi(4));
        let boxes = Vec::from_iter((0..count).map(|_| corner([far; 3])));
        let boxes = Vec::from_iter(boxes.into_iter().map(|low| [low, corner(low)]));
        let (nodes, mut items) =
            (Bvh::new(boxes.iter().copied(), count % 2 == 0).wide_nodes(), Vec::new());
        assert!(nodes.len() <= count);
        for (node, lane) in nodes.iter().flat_map(|node| (0..4).map(move |lane| (node, lane))) {
            assert!(node.lows[lane].is_normal() && node.highs[lane].is_normal());
            let [low, high] = [node.lows, node.highs].map(|corners| {
                let line =
                    |axis: usize| f64::from(corners[lane].to_bits() >> (20 - 10 * axis) & 1023);
                [0, 1, 2].map(|axis| {
                    f64::from(node.grid_origin[axis]) + line(axis) * f64::from(node.grid_step)
                })
            });
            if node.links[lane] < 0.0 && low[0] <= high[0] {
                items.push((-1.0 - node.links[lane]) as usize);
                let own = boxes[items[items.len() - 1]].map(|corner| corner.map(f64::from));
                assert!(
                    (0..3).all(|axis| low[axis] <= own[0][axis] && own[1][axis] <= high[axis]),
                    "{own:?} in {low:?} {high:?}"
                );
            }
        }
        items.sort();
        assert_eq!(items, Vec::from_iter(0..count));
    }
}

#[test]
fn several_models_and_many_copies_share_the_scene() {
    let folder = Folder::new();
    folder.write("cube.obj", CUBE);
    folder.write("ball.obj", globe(48, 0.0));
    let grid = |shapes: [&str; 2]| {
        let object = |(x, y): (u32, u32)| {
            format!(
                "{{ {}, scale = 0.25, position = [{}, {}, 0], specular = 0 }}",
                shapes[(x + y) as usize % 2],
                0.7 * f64::from(x) - 1.4,
                0.7 * f64::from(y) - 1.4
            )
        };
        format!(
            "render.size = [64, 64]\nlights = [{{}}]\nobjects = [{}]",
            pixels([5, 5]).map(object).collect::<Vec<_>>().join(",")
        )
    };
    let file = folder.write(
        "a.toml",
        grid(["shape = 'model', file = 'cube.obj'", "shape = 'model', file = 'ball.obj'"]),
    );
    let headless = Headless::new();
    for view in VIEWS {
        let models = raywave::scene::load(&file, &edits(&[view])).unwrap();
        assert_eq!(models.models().count(), 2);
        assert!(
            share_apart(
                &headless.array(models),
                &headless.array(scene(&grid(["shape = 'box'", "shape = 'sphere'"]), &[view])),
                0.02
            ) < 0.01
        );
    }
}

#[test]
fn a_model_alone_is_framed_and_lit_in_any_units() {
    let (folder, headless) = (Folder::new(), Headless::new());
    let draw = |size: f64, sets: &[&str]| {
        let vertex = |line: &str| {
            line.split(' ')
                .map(|word| {
                    word.parse()
                        .map_or(word.into(), |along: f64| ((along + 50.0) * size).to_string())
                })
                .collect::<Vec<_>>()
                .join(" ")
        };
        let lines: Vec<_> = CUBE
            .lines()
            .map(|line| if line.starts_with('v') { vertex(line) } else { line.into() })
            .collect();
        let sets = edits(&[&["render.size=[64,48]", "render.samples=1"], sets].concat());
        headless.array(
            raywave::scene::load(&folder.write("Cube 1.OBJ", lines.join("\r\n")), &sets).unwrap(),
        )
    };
    let mask = draw(
        1.0,
        &["show.channel=mask", "objects.floor.position=[0,-1e8,0]", "objects.floor.shape=quad"],
    );
    let covered: Vec<_> = pixels([64, 48]).filter(|&(x, y)| rgb(&mask, x, y)[0] > 0.0).collect();
    assert!(covered.len() > 64 * 48 / 5 && covered.iter().all(|(_, y)| (1..47).contains(y)));
    for view in VIEWS {
        let plain = draw(1.0, &[view]);
        assert!((0.3..1.0).contains(&rgb(&plain, 28, 28)[0]));
        assert!(
            [0.001, 1000.0]
                .iter()
                .all(|&size| share_apart(&plain, &draw(size, &[view]), 0.01) < 0.01),
            "{view}"
        );
    }
}

#[test]
fn the_inspector_explains_a_models_pixels() {
    let headless = Headless::new();
    for view in VIEWS {
        let mut renderer = headless.renderer(preset(
            "glass-knot",
            &[view, "render.size=[40,40]", "render.samples=1", "trace.bounces=3"],
        ));
        let (array, mut on_knot) = (array_of(&mut renderer), 0);
        for [x, y] in some_pixels(7, [40, 40], 50) {
            let (color, parts, hit) = if view == "view=phong" {
                let found = surface(&renderer, [x, y]);
                (
                    found.color,
                    vec![
                        found.terms.emission,
                        found.terms.ambient,
                        found.terms.diffuse,
                        found.terms.specular,
                    ],
                    found.object == Some(0),
                )
            } else {
                let found = tree(&renderer, [x, y]);
                (
                    found.color,
                    found.rays.iter().map(|ray| ray.contribution).collect(),
                    found.rays[0].triangle.is_some(),
                )
            };
            assert!(apart(&color, &rgb(&array, x, y)) < 1e-3 && apart(&color, &sum(parts)) < 1e-4);
            on_knot += usize::from(hit);
        }
        assert!(on_knot > 8);
    }
}

#[test]
fn each_level_of_boxes_is_drawn_over_the_picture() {
    let headless = Headless::new();
    let at = |level: &str| {
        headless.picture(preset(
            "bvh",
            &[
                &format!("show.bvh_level={level}"),
                "render.size=[320,240]",
                "render.samples=1",
                "display.overlays=false",
            ],
        ))
    };
    let plain = at("");
    let inked = |level| at(level).pixels.iter().zip(&plain.pixels).filter(|(a, b)| a != b).count();
    assert!(0 < inked("0") && inked("0") < inked("3") && inked("3") < inked("7"));
}
