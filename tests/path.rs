//! The path tracer, in scenes whose light is known exactly.

use std::f64::consts::PI;

use raywave::io::Array;
use raywave::render::RayKind;

use crate::explain::{some_pixels, sum, tree};
use crate::lighting::share_wrong;
use crate::models::{CUBE, with_model};
use crate::support::*;

const PATH: &str = "view = 'trace'\ntrace.method = 'path'\n";

fn mean(array: &Array) -> f64 {
    assert!(array.peak().is_finite());
    array.values().iter().map(|&value| f64::from(value)).sum::<f64>() / array.values().len() as f64
}

#[test]
fn a_grey_sphere_under_a_white_sky_shows_its_albedo() {
    let text = format!(
        "{PATH}background = [1, 1, 1]\ncamera.fov = 15\nrender = {{ size = [32, 32], samples = 64 }}\nobjects = [{{ color = [0.5, 0.5, 0.5], specular = 0 }}]"
    );
    assert_near(mean(&Headless::usual().array(scene(&text, &[]))), 0.5, 1e-3);
}

#[test]
fn a_white_furnace_stays_white_whatever_stands_in_it() {
    let headless = Headless::usual();
    for finish in [
        "specular = 0",
        "specular = 0.6, shininess = 5",
        "specular = 1, shininess = 0",
        "mirror = 0.5",
        "glass = 1",
        "glass = 0.3, mirror = 0.3",
    ] {
        let objects = [
            "shape = 'sphere'",
            "shape = 'box', position = [1.5, 0, -1]",
            "shape = 'knot', position = [-1, 0, 1]",
        ]
        .map(|shape| format!("{{ {shape}, color = [1, 1, 1], {finish} }}"));
        let text = format!(
            "{PATH}background = [1, 1, 1]\ntrace.bounces = 128\nrender = {{ size = [24, 24], samples = 8 }}\nobjects = [{}]",
            objects.join(",")
        );
        let array = headless.array(scene(&text, &[]));
        assert!(array.peak() < 1.0001 && mean(&array) > 0.99, "{finish}: {}", mean(&array));
    }
}

#[test]
fn a_glowing_room_sums_the_geometric_series() {
    // Six walls glow inward with 1 and reflect a half, so each bounce adds half of the last.
    let walls = [("0, 0, -1", "0, 0, 0"), ("0, 0, 1", "0, 180, 0"), ("-1, 0, 0", "0, 90, 0"), ("1, 0, 0", "0, -90, 0"), ("0, -1, 0", "-90, 0, 0"), ("0, 1, 0", "90, 0, 0")]
        .map(|(at, turn)| format!("{{ shape = 'quad', position = [{at}], rotation = [{turn}], color = [0.5, 0.5, 0.5], specular = 0, emission = [1, 1, 1] }}"));
    let text = format!(
        "{PATH}camera.eye = [0, 0, 0.5]\nrender = {{ size = [32, 32], samples = 32 }}\nobjects = [{}]",
        walls.join(",")
    );
    let headless = Headless::usual();
    for bounces in [0, 1, 20] {
        assert_near(
            mean(&headless.array(scene(&text, &[&format!("trace.bounces={bounces}")]))),
            2.0 - 0.5f64.powi(bounces + 1),
            0.01,
        );
    }
}

#[test]
fn direct_light_on_matte_is_the_lighting_equation_without_ambient() {
    let headless = Headless::usual();
    for seed in 0..3 {
        let matte = (0..5).flat_map(|index| {
            ["ambient=0", "specular=0", "mirror=0", "glass=0", "emission=[0,0,0]"]
                .map(|set| format!("objects.{index}.{set}"))
        });
        let sets: Vec<String> = matte
            .chain(
                ["view=trace", "trace.method=path", "trace.bounces=0", "background=[0,0,0]"]
                    .map(String::from),
            )
            .collect();
        assert!(
            share_wrong(
                &headless,
                &random::world(seed, 1.0, 0.0),
                &sets.iter().map(String::as_str).collect::<Vec<_>>(),
                1e-3
            ) < 0.004
        );
    }
}

#[test]
fn each_shape_of_area_light_lights_the_floor_as_its_form_factor_says() {
    // A white point 2 below a lamp's centre shows the share of its sky that the lamp fills.
    let square = |height: f64| {
        let x = 1.0 / (1.0 + height * height).sqrt();
        4.0 / PI * x * x.atan()
    };
    let headless = Headless::usual();
    for unit in [1.0, 0.001, 1000.0] {
        let text = format!(
            "{PATH}camera = {{ eye = [{0}, {unit}, 0], fov = 0.01 }}\nrender = {{ size = [32, 32], samples = 32 }}\ntrace.bounces = 0\n\
             objects = [{{ position = [0, {1}, 0], scale = {unit}, emission = [1, 1, 1], color = [0, 0, 0], specular = 0 }}, {{ shape = 'plane', color = [1, 1, 1], specular = 0 }}]",
            5.0 * unit,
            2.0 * unit
        );
        // From below, a spheroid hides a cone whose sine squared is a^2 / (d^2 - b^2 + a^2).
        let squashed = format!("objects.0.scale=[{unit},{},{unit}]", 0.3 * unit);
        for (sets, wanted) in [
            (&[][..], 0.25),
            (&[squashed.as_str()], 1.0 / (5.0 - 0.09)),
            (&["objects.0.shape=quad", "objects.0.rotation=[90,0,0]"], square(2.0)),
            (&["objects.0.shape=quad", "objects.0.rotation=[-90,0,0]"], 0.0),
            (&["objects.0.shape=box"], square(1.0)),
        ] {
            assert_near(mean(&headless.array(scene(&text, sets))), wanted, 0.015 * wanted);
        }
        assert_near(
            mean(&headless.array(with_model(&text, &[], "a.obj", CUBE))),
            square(1.0),
            0.01,
        );
    }
}

#[test]
fn a_glossy_floor_reflects_an_area_light_the_same_whether_it_is_aimed_at_or_not() {
    // A huge quad is in the list of lamps, and an endless plane is not.
    let text = format!(
        "{PATH}camera.eye = [0, 0.5, 2]\ncamera.fov = 5\nrender = {{ size = [32, 32], samples = 16 }}\ntrace.bounces = 0\nobjects = [\
         {{ shape = 'quad', position = [0, 1, 0], rotation = [90, 0, 0], scale = 60, emission = [1, 1, 1], color = [0, 0, 0], specular = 0 }}, \
         {{ shape = 'plane', color = [0.4, 0.4, 0.4], specular = 10.25, shininess = 40 }}]"
    );
    let headless = Headless::usual();
    assert_near(
        mean(
            &headless
                .array(scene(&text, &["objects.0.shape=plane", "objects.0.rotation=[180,0,0]"])),
        ),
        0.7,
        0.01,
    );
    assert_near(mean(&headless.array(scene(&text, &[]))), 0.7, 0.025);
}

#[test]
fn a_lens_keeps_one_depth_sharp_and_blurs_others_by_its_circle() {
    let text = format!(
        "{PATH}camera.aperture = 0.5\nrender = {{ size = [64, 64], samples = 64 }}\n\
         objects = [{{ shape = 'quad', scale = 9, position = [-9, 0, 0], color = [0, 0, 0], specular = 0, emission = [1, 1, 1] }}]"
    );
    let headless = Headless::usual();
    let blurred_columns = |sets: &[&str]| {
        let array = headless.array(scene(&text, sets));
        (0..64)
            .filter(|&x| {
                (0.002..0.998)
                    .contains(&((0..64).map(|y| rgb(&array, x, y)[0]).sum::<f64>() / 64.0))
            })
            .count() as f64
    };
    assert_eq!(blurred_columns(&[]), 0.0);
    let focal = 32.0 / 22.5f64.to_radians().tan();
    assert_near(
        blurred_columns(&["camera.focus=2.5"]),
        2.0 * 0.5 * focal * (1.0 / 2.5 - 1.0 / 5.0),
        1.5,
    );
}

#[test]
fn exposure_and_tone_maps_change_the_png_and_not_the_npy() {
    let headless = Headless::usual();
    let with = |map: &str| {
        scene(
            "render.size = [1, 1]\nbackground = [0.25, 1.5, 0]\ndisplay = { encoding = 'linear', exposure = 1 }",
            &[map],
        )
    };
    assert_eq!(headless.picture(with("display.tone_map=none")).at(0, 0), [128, 255, 0, 255]);
    assert_eq!(headless.picture(with("display.tone_map=reinhard")).at(0, 0), [85, 191, 0, 255]);
    assert_eq!(headless.picture(with("display.tone_map=filmic")).at(0, 0), [157, 243, 0, 255]);
    assert_eq!(headless.array(with("display.tone_map=filmic")).values(), [0.25, 1.5, 0.0]);
}

#[test]
fn the_inspector_shows_the_very_path_of_a_sample() {
    let (headless, mut kinds) = (Headless::usual(), Vec::new());
    for name in ["cornell-spheres", "depth-of-field"] {
        let mut renderer =
            headless.renderer(preset(name, &["render.size=[48,48]", "render.samples=1"]));
        let array = array_of(&mut renderer);
        for [x, y] in some_pixels(2, [48, 48], 80) {
            let path = tree(&renderer, [x, y]);
            assert!(apart(&path.color, &rgb(&array, x, y)) < 1e-3, "{name} at {x},{y}");
            assert!(apart(&path.color, &sum(path.rays.iter().map(|ray| ray.contribution))) < 1e-4);
            kinds.extend(path.rays.iter().map(|ray| ray.kind));
        }
        let other =
            headless.renderer(renderer.document().with(&edits(&["inspect.sample=1"])).unwrap());
        assert!(
            tree(&other, [24, 44]).rays[2].direction != tree(&renderer, [24, 44]).rays[2].direction
        );
    }
    assert!(
        [RayKind::Scatter, RayKind::Shadow, RayKind::Reflect, RayKind::Refract]
            .iter()
            .all(|kind| kinds.contains(kind))
    );
}

#[test]
fn stratified_samples_keep_the_mean_and_lower_the_noise() {
    let headless = Headless::usual();
    // A sphere of radius 1 at the height 2 gives the floor under it the radiance Le / 4.
    let text = "view = 'trace'\nbackground = [0, 0, 0]\ntrace.method = 'path'\nrender = { size = [48, 48], samples = 64 }
        camera = { eye = [0, 1, 3], target = [0, 0, 0], fov = 0.01 }
        objects = [{ shape = 'plane', color = [1, 1, 1], specular = 0 }, { position = [0, 2, 0], color = [0, 0, 0], specular = 0, emission = [4, 4, 4] }]";
    let [stratified, independent] = ["true", "false"].map(|switch| {
        let array = headless.array(scene(text, &[&format!("trace.stratified={switch}")]));
        let mean = |of: fn(f64) -> f64| {
            array.values().iter().map(|&value| of(value.into())).sum::<f64>()
                / array.values().len() as f64
        };
        assert_near(mean(|value| value), 1.0, 0.004);
        mean(|value| (value - 1.0).powi(2))
    });
    println!("variance: {stratified:.2e} stratified, {independent:.2e} independent");
    assert!(stratified < independent / 5.0);
}
