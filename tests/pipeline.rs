//! The rasteriser's stages against f64 models: spaces, projections, coverage and depth.

use cgmath::{EuclideanSpace, InnerSpace, Matrix, Matrix4, Point3};
use raywave::core::{Vec3, transformed};
use raywave::scene::{Document, Projection, Scene, SpaceView, Stage};

use crate::explain::{some_pixels, surface};
use crate::support::interface::Window;
use crate::support::*;
use crate::transforms::family;

const ORTHOGRAPHIC: &str = "camera.projection=orthographic";

/// cgmath's own look-at and projections.
fn view_and_projection(scene: &Scene) -> [Matrix4<f64>; 2] {
    let (camera, [width, height]) = (&scene.camera, scene.render.size.map(f64::from));
    let (eye, target) = (Point3::from(camera.eye), Point3::from(camera.target));
    let (near, far) = (camera.near.unwrap(), camera.far.unwrap());
    let top = (target - eye).magnitude() * (camera.fov / 2.0).to_radians().tan();
    let projection = match camera.projection {
        Projection::Perspective => {
            cgmath::perspective(cgmath::Deg(camera.fov), width / height, near, far)
        }
        Projection::Orthographic => {
            cgmath::ortho(-top * width / height, top * width / height, -top, top, near, far)
        }
    };
    [Matrix4::look_at_rh(eye, target, camera.up.into()), projection]
}

#[test]
fn the_vertex_shader_takes_a_vertex_through_every_space() {
    let headless = Headless::new();
    for seed in 0..8 {
        let projection = ["camera.projection=perspective", ORTHOGRAPHIC][seed as usize % 2];
        let (object, vertex) =
            [(0, [1.0, -1.0, 1.0]), (2, [-1.0, 1.0, 0.0]), (1, [0.0, 1.0, 0.0])][seed as usize % 3];
        let follow = format!("inspect={{object={object},vertex={vertex:?}}}");
        let sets = [projection, &follow, "camera={near=2,far=9.5,up=[0.2,1,0]}"];
        let renderer = headless.renderer(scene(&family(seed).replace("Root", "root"), &sets));
        let (path, scene) = (surface(&renderer, [0, 0]).vertex.unwrap(), renderer.scene());
        let (model, [view, projection]) =
            (oracle::model_matrix(scene, &scene.objects[object]), view_and_projection(scene));
        for (found, wanted) in [
            (path.model_matrix, model),
            (path.view_matrix, view),
            (path.projection_matrix, projection),
        ] {
            let rows: [[f64; 4]; 4] = wanted.transpose().into();
            assert!(apart(found.as_flattened(), rows.as_flattened()) < 1e-5, "{found:?} {rows:?}");
        }
        let clip = projection * view * model * Point3::from(vertex).to_homogeneous();
        let ndc = Point3::from_homogeneous(clip).to_vec();
        for (found, wanted) in [
            (path.model, vertex.into()),
            (path.world, transformed(&model, vertex.into())),
            (path.view, transformed(&(view * model), vertex.into())),
            (path.ndc, ndc),
        ] {
            assert!((Vec3::from(found) - wanted).magnitude() < 2e-5, "{found:?} {wanted:?}");
        }
        assert!(apart(&path.clip, &[clip.x, clip.y, clip.z, clip.w]) < 2e-5);
        assert!(
            apart(&path.window, &[48.0 * (1.0 + ndc.x), 36.0 * (1.0 - ndc.y), (1.0 + ndc.z) / 2.0])
                < 1e-3
        );
        assert_eq!(path.is_clipped, (0..3).any(|axis| ndc[axis].abs() > 1.0));
    }
}

#[test]
fn a_followed_vertex_comes_from_an_edited_vertex_shader() {
    let folder = Folder::new();
    let source = include_str!("../glsl/passes/phong.vert");
    folder.write(
        "passes/phong.vert",
        source.replace("vec4(v.position, 1.0);", "vec4(2.0 * v.position, 1.0);"),
    );
    let document = scene(
        "objects = [{ shape = 'box' }]\ninspect = { object = 0, vertex = [1, 1, 1] }",
        &["render.size=[8,8]"],
    );
    let path = surface(&Headless::with_shaders(Some(&folder.path(""))).renderer(document), [0, 0])
        .vertex
        .unwrap();
    assert!(apart(&path.world, &[2.0; 3]) < 1e-5 && path.model == [1.0; 3]);
}

/// What the camera's depths come to, between planes at 5 and 8.
fn clipped_depths(seed: u64, sets: &[&str]) -> Case {
    let document = scene(
        &random::world(seed, 1.0, 0.0),
        &[sets, &["camera={near=5,far=8}", "phong.segments=256", "render.size=[128,96]"]].concat(),
    );
    let scene = document.scene();
    let ([view, projection], channel) = (view_and_projection(scene), scene.show.channel.word());
    let wanted = array_from([128, 96], |x, y| {
        let (origin, way) = oracle::camera_ray(scene, x, y);
        let start = origin + way * 5.0 / -(view * way.extend(0.0)).z;
        let hit = oracle::nearest(scene, start, way).map(|(t, ..)| start + way * t);
        let seen = hit.map(|point| transformed(&view, point)).filter(|point| -point.z <= 8.0);
        [match channel {
            "raw_depth" => {
                seen.map_or(1.0, |point| (1.0 + transformed(&projection, point).z) / 2.0)
            }
            _ => seen.map_or(0.0, |point| -point.z),
        }; 3]
    });
    (wanted, document, 8e-3, 0.006)
}

/// Two triangles with a shared edge, whose vertices lie on half pixels, so that many samples are on an edge.
fn two_triangles(seed: u64) -> Case {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let edge = |a: [f64; 2], b: [f64; 2], p: [f64; 2]| {
        (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])
    };
    let [a, b, c, d] = std::iter::repeat_with(|| {
        [(); 4].map(|()| [(); 2].map(|()| 2.0 * f64::from(rng.u8(..8)) + 0.5))
    })
    .find(|&[a, b, c, d]| edge(a, b, c) * edge(a, b, d) < 0.0)
    .unwrap();
    let triangles = [[a, b, c], [a, b, d]];
    let object = |corners: [[f64; 2]; 3]| {
        let vertices = corners.map(|[x, y]| [x - 8.0, 8.0 - y, 0.0]);
        format!(
            "[[objects]]\nshape = 'triangle'\nvertices = {vertices:?}\nambient = 1\nvertex_colors = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]\n"
        )
    };
    let text = "render.size = [16, 16]\ncamera = { eye = [0, 0, 8], fov = 90 }\n".to_owned()
        + &triangles.map(object).concat();
    // The top-left rule is what a sample gives that is moved a hair to the right, and a far smaller one down.
    let wanted = array_from([16, 16], |x, y| {
        let weights = |[a, b, c]: [[f64; 2]; 3], p| {
            [edge(b, c, p), edge(c, a, p), edge(a, b, p)].map(|area| area / edge(a, b, c))
        };
        let covers = |corners: &[[f64; 2]; 3]| {
            weights(*corners, [x + 1e-4, y + 1e-8]).iter().all(|&weight| weight > 0.0)
        };
        triangles.into_iter().find(covers).map_or([0.0; 3], |corners| weights(corners, [x, y]))
    });
    (wanted, scene(&text, &[]), 1e-4, 0.0)
}

pub fn cases() -> Vec<Case> {
    let orthographic = |(seed, view, tolerance)| {
        let document = scene(
            &random::world(seed, 1.0, 0.0),
            &[view, ORTHOGRAPHIC, "phong.segments=256", "render.size=[256,192]"],
        );
        (
            array_from([256, 192], |x, y| oracle::color(document.scene(), x, y)),
            document,
            tolerance,
            0.004,
        )
    };
    let depths =
        [["show.channel=raw_depth", "view=phong"], ["show.channel=linear_depth", ORTHOGRAPHIC]];
    let lit = [(0, "view=phong", 3e-3), (2, "view=trace", 1e-3)].map(orthographic);
    (lit.into_iter()
        .chain(depths.map(|sets| clipped_depths(1, &sets)))
        .chain((0..4).map(two_triangles)))
    .collect()
}

#[test]
fn orthographic_pictures_and_clipped_depths_match_the_model() {
    let headless = Headless::new();
    cases().into_iter().for_each(|case| headless.meets(case));
    for (seed, projection) in [(2, "camera.projection=perspective"), (4, ORTHOGRAPHIC)] {
        headless.meets(clipped_depths(seed, &["view=trace", "show.channel=raw_depth", projection]));
    }
}

#[test]
fn the_fill_rule_gives_each_sample_to_one_triangle() {
    let headless = Headless::new();
    for seed in 0..40 {
        headless.meets(two_triangles(seed));
        let (wanted, document, ..) = two_triangles(seed);
        let counts = headless.array(document.with(&edits(&["show.channel=overdraw"])).unwrap());
        assert!(
            pixels([16, 16])
                .all(|(x, y)| rgb(&counts, x, y)[0]
                    == rgb(&wanted, x, y).iter().sum::<f64>().round())
        );
    }
    let (wanted, document, ..) = two_triangles(3);
    let renderer = headless.renderer(document);
    for [x, y] in some_pixels(0, [16, 16], 24) {
        let (test, color) = (surface(&renderer, [x, y]).coverage.unwrap(), rgb(&wanted, x, y));
        assert_eq!(test.is_covered, color != [0.0; 3]);
        assert!(!test.is_covered || apart(&test.screen_weights, &color) < 1e-4);
        assert!(
            test.is_on_edge(test.sample)
                || test.is_covered == test.edge_functions.iter().all(|&value| value > 0.0)
        );
    }
}

#[test]
fn weights_are_perspective_correct_unless_the_mistake_is_made() {
    let headless = Headless::new();
    let corners = [[-1.5, -1.0, 3.0], [2.0, -1.0, -4.0], [0.0, 1.5, 0.0]];
    let text = format!(
        "render.size = [64, 64]\n[[objects]]\nshape = 'triangle'\nvertices = {corners:?}\nambient = 1
        vertex_colors = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]"
    );
    for (set, is_affine) in
        [("view=phong", false), ("view=trace", false), ("mistakes.affine_interpolation=true", true)]
    {
        let document = scene(&text, &[set]);
        let wanted = array_from([64, 64], |x, y| {
            let (eye, way) = oracle::camera_ray(document.scene(), x, y);
            // Seen from the eye, each weight is the volume that the ray spans with the opposite edge.
            let seen = corners
                .map(|corner| Vec3::from(corner) - eye)
                .map(|at| if is_affine { at / -at.z } else { at });
            let volumes = [0, 1, 2]
                .map(|corner| seen[(corner + 1) % 3].cross(seen[(corner + 2) % 3]).dot(way));
            let weights = volumes.map(|volume| volume / volumes.iter().sum::<f64>());
            if weights.iter().all(|&weight| weight > 0.0) { weights } else { [0.0; 3] }
        });
        headless.meets((wanted, document, 1e-4, 0.001));
    }
}

const CROSSED: &str = "render.size = [33, 33]
    objects = [
      { shape = 'triangle', vertices = [[-2, -2, 1.2], [2, -2, -0.8], [0, 3, 0.2]], ambient = 0, emission = [1, 0, 0] },
      { shape = 'quad', scale = 1.5, ambient = 0, emission = [0, 1, 0] },
      { shape = 'box', position = [0, 0, -3], ambient = 0, emission = [0, 0, 1] },
      { shape = 'plane', position = [0, 0, -9], rotation = [-90, 0, 0] },
    ]";

#[test]
fn the_inspector_lists_the_fragments_that_competed() {
    let headless = Headless::new();
    let listed = |sets: &[&str], pixel| {
        let mut renderer = headless.renderer(scene(CROSSED, sets));
        let (fragment, array) = (surface(&renderer, pixel), array_of(&mut renderer));
        let tests = fragment.depth.unwrap().fragments;
        let winner = tests.iter().find(|test| test.wins).map(|test| test.object);
        assert_eq!(winner, fragment.object);
        (tests, rgb(&array, pixel[0], pixel[1]))
    };
    let (tests, color) = listed(&["camera={near=1,far=20}"], [16, 15]);
    let mut depths = Vec::from_iter(tests.iter().map(|test| test.depth));
    depths.sort_by(f64::total_cmp);
    assert!(
        apart(&depths, &[4.8, 5.0, 7.0, 9.0, 14.0]) < 1e-3 && color == [1.0, 0.0, 0.0],
        "{depths:?}"
    );
    assert!(
        tests
            .iter()
            .all(|test| (test.stored - 20.0 / 19.0 * (1.0 - 1.0 / test.depth)).abs() < 1e-5)
    );
    assert!(
        tests
            .iter()
            .all(|test| test.passes == (test.object == 0) && test.is_front == (test.depth < 8.0))
    );

    assert_eq!(listed(&["show.channel=overdraw"], [16, 15]).1, [5.0; 3]);
    let (culled, count) = listed(&["show.channel=overdraw", "phong.cull=true"], [16, 15]);
    assert!(count == [3.0; 3] && culled.len() == 3);
    // To the right the quad is nearer, but the triangle's centre is nearer still.
    assert_eq!(listed(&[], [22, 20]).1, [0.0, 1.0, 0.0]);
    assert_eq!(listed(&["phong.painter=true"], [22, 20]).1, [1.0, 0.0, 0.0]);
    let (few, color) = listed(&["camera={near=1,far=20}", "phong.depth_bits=3"], [22, 20]);
    assert!(
        few[0].stored == few[1].stored
            && (7.0 * few[0].stored - 6.0).abs() < 1e-6
            && color == [1.0, 0.0, 0.0]
    );
}

#[test]
fn by_default_nothing_is_clipped_and_no_depths_fight() {
    let headless = Headless::new();
    for (unit, projection) in
        [(1e-4, "perspective"), (1.0, "perspective"), (1e4, "perspective"), (1.0, "orthographic")]
    {
        // A speck before the eye, and two walls 10,000 away that are a tenth apart.
        let text = format!(
            "render.size = [48, 48]\ncamera = {{ eye = [0, 0, 0], target = [0, 0, {}], projection = {projection:?} }}
            objects = [
              {{ shape = 'quad', scale = {far}, rotation = [0, 0, 30], position = [0, 0, {}], ambient = 0, emission = [1, 0, 0] }},
              {{ shape = 'quad', scale = {far}, position = [0, 0, -{far}], ambient = 0, emission = [0, 1, 0] }},
              {{ scale = {}, position = [0, 0, {}], ambient = 0, emission = [0, 0, 1] }},
            ]",
            -0.01 * unit,
            -10_000.1 * unit,
            1e-3 * unit,
            -0.01 * unit,
            far = 1e4 * unit,
        );
        let array = headless.array(scene(&text, &[]));
        assert!(
            pixels([48, 48])
                .all(|(x, y)| matches!(rgb(&array, x, y), [0.0, 1.0, 0.0] | [0.0, 0.0, 1.0])),
            "{unit}"
        );
        assert_eq!(rgb(&array, 24, 24), [0.0, 0.0, 1.0]);
    }
}

#[test]
fn the_pool_and_the_tank_are_orthographic_too() {
    let headless = Headless::new();
    for (name, key) in [("pool", "camera"), ("surface", "wave.camera")] {
        let draw = |set: String| {
            let settings = [&set, "render={size=[64,36],samples=1,steps=20}", "sky.show=false"];
            // A tank's array would be its heights.
            let picture = headless
                .picture(preset(name, &[&settings[..], &["display.overlays=false"]].concat()));
            let levels = picture.pixels.iter().flat_map(|pixel| &pixel[..3]);
            raywave::io::Array::new(
                vec![36, 64, 3],
                levels.map(|&level| f32::from(level) / 255.0).collect(),
            )
        };
        let [parallel, distant, near] =
            ["projection='orthographic'", "dolly_zoom=60", "dolly_zoom=1"]
                .map(|set| draw(format!("{key}.{set}")));
        assert!(share_apart(&parallel, &near, 0.05) > 0.02, "{name}");
        // From far off, the pool's deck is lost in the haze.
        let in_middle = |&(x, y): &(u32, u32)| (24..40).contains(&x) && (14..22).contains(&y);
        let middle = pixels([64, 36])
            .filter(in_middle)
            .filter(|&(x, y)| apart(&rgb(&parallel, x, y), &rgb(&distant, x, y)) > 0.15);
        assert!(middle.count() < 20, "{name}");
    }
}

fn in_space(space: &str, morph: f64) -> Document {
    preset(
        "spaces",
        &[
            &format!("outside={{space={space:?},morph={morph}}}"),
            "render={size=[384,216],samples=1}",
        ],
    )
}

#[test]
fn each_space_shows_the_scene_at_its_own_coordinates_and_morphs_into_the_next() {
    let (headless, spaces) = (Headless::new(), ["model", "world", "view", "clip", "ndc", "window"]);
    let view_of = |document: &Document| {
        SpaceView::of(document.scene(), &document.sides()[0], [128, 72]).unwrap()
    };
    let path = surface(&headless.renderer(in_space("world", 0.0)), [0, 0]).vertex.unwrap();
    let clip = [path.clip[0], path.clip[1], path.clip[2]];
    for (index, (space, numbers)) in spaces
        .into_iter()
        .zip([path.model, path.world, path.view, clip, path.ndc, path.window])
        .enumerate()
    {
        let document = in_space(space, 0.0);
        let (view, pinhole) = (view_of(&document), document.scene().shown_pinhole([384, 216]));
        let from_origin = view.show(path.world.into()).unwrap() - view.axes[0];
        let along = Vec3::from(
            [1, 2, 3].map(|tip| from_origin.dot((view.axes[tip] - view.axes[0]).normalize())),
        );
        let numbers = if space == "window" {
            Vec3::new(numbers[0] / 108.0, numbers[1] / 108.0, 0.8 * numbers[2])
        } else {
            numbers.into()
        };
        assert!(
            (along.normalize() - numbers.normalize()).magnitude() < 1e-4,
            "{space}: {along:?} {numbers:?}"
        );

        // The top of the blue box is drawn where the matrix says.
        let [x, y] = pinhole.project(view.show(Vec3::new(-0.6, 1.0, 0.4)).unwrap()).unwrap();
        let [red, _, blue] = rgb(&headless.array(document), x as u32, y as u32);
        assert!(blue > 5.0 * red && blue > 0.2, "{space}: {red} {blue}");
        if let Some(next) = spaces.get(index + 1) {
            let ends = [view_of(&in_space(space, 1.0)), view_of(&in_space(next, 0.0))];
            assert!((0..8).all(|corner| {
                (ends[0].frustum[corner] - ends[1].frustum[corner]).magnitude() < 1e-9
            }));
        }
    }
    // The yellow ball's far side is outside the frustum.
    let document = in_space("world", 0.0);
    let at = view_of(&document).show(Vec3::new(3.3, 0.6, 1.2)).unwrap();
    let [x, y] = document.scene().shown_pinhole([384, 216]).project(at).unwrap();
    let [red, _, blue] = rgb(&headless.array(document), x as u32, y as u32);
    assert!(red < blue && blue < 0.2);
}

#[test]
fn a_click_picks_a_vertex_and_a_triangles_corner_snaps_to_the_grid() {
    let mut window = Window::open("projection");
    window.press("U");
    assert_eq!(window.scene().inspect.stage, Stage::Vertex);
    let [x, y] = window.pixel_of([2.22, 2.4, 0.22]);
    window.drag([x + 4.0, y - 4.0], [x + 4.0, y - 4.0]);
    assert_eq!(
        (window.scene().inspect.object, window.scene().inspect.vertex),
        (Some(3), Some([1.0; 3]))
    );

    let mut window = Window::open("triangle");
    window.press("6");
    let [inside, corner, near] =
        [[-3.0, 0.0, 0.0], [2.5, -1.5, 0.0], [4.1, -3.4, 0.0]].map(|point| window.pixel_of(point));
    window.drag(inside, inside);
    window.drag(corner, near);
    assert_eq!(window.scene().objects[0].vertices[1], [4.0, -3.5, 0.0]);
}

#[test]
fn parallel_rays_do_not_cut_a_floor_or_show_what_is_behind_the_eye() {
    let headless = Headless::new();
    let text = "render.size = [16, 16]\ncamera = { eye = [0, 0.5, 5], projection = 'orthographic' }\nobjects = [{ shape = 'plane' }]";
    for view in VIEWS {
        let floor = headless.array(scene(text, &[view]));
        assert!(apart(floor.values(), &[0.16; 768]) < 1e-6, "{view}");
        let walled = headless.array(scene(
            text,
            &[view, "objects.1={shape='quad',scale=9,position=[0,0,20],ambient=1}"],
        ));
        assert!(walled.peak() < 0.17, "{view}");
    }
}
