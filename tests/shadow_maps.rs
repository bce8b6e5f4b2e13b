//! Shadow maps against traced shadows.

use raywave::io::Array;
use raywave::scene::Document;

use crate::explain::surface;
use crate::support::*;

/// The share of pixels that differ from the tracer's, and the share that shadows change at all.
fn against_rays(headless: &Headless, document: &Document) -> [f64; 2] {
    let draw = |sets: &[&str]| {
        let common = [
            "render={size=[320,180],samples=1}",
            "show={mirror=false,glass=false}",
            "trace.method=whitted",
        ];
        headless.array(document.with(&edits(&[&common, sets].concat())).unwrap())
    };
    let (traced, mapped) = (draw(&["view=trace"]), draw(&["view=phong", "phong.shadows=true"]));
    [mapped, draw(&["view=phong", "phong.shadows=false"])]
        .map(|rasterised| share_apart(&rasterised, &traced, 0.02))
}

#[test]
fn at_their_defaults_they_match_traced_shadows_in_any_units() {
    let (headless, mut shadowed) = (Headless::new(), 0.0);
    for (seed, (unit, origin)) in
        (0..).zip([(1.0, 0.0), (1e-4, 0.0), (1e5, 0.0), (1.0, 3e4)].repeat(2))
    {
        let [differs, of_shadows] =
            against_rays(&headless, &scene(&random::world(2 * seed, unit, origin), &[]));
        println!("seed {seed}: {differs:.4} of {of_shadows:.4}");
        assert!(differs < 0.01, "seed {seed}: {differs}");
        shadowed += of_shadows / 8.0;
    }
    assert!(shadowed > 0.05, "{shadowed}");
}

#[test]
fn they_hold_within_a_room_on_a_vast_floor_and_under_a_low_sun() {
    let headless = Headless::new();
    let lamp = "lights=[{position=[0.2,0.3,0.4]}]";
    let vast =
        ["objects.floor={scale=[400,0.1,400]}", "objects.4={shape='box',position=[150,1,-200]}"];
    for (name, sets) in [
        ("cornell", &[lamp, "objects.0.ambient=0.2"][..]),
        ("shadow-maps", &[]),
        ("shadow-maps", &vast),
        ("shadow-maps", &["lights.lamp.position=[0.6,0.5,1.7]", "camera.projection=orthographic"]),
        ("shadow-maps", &["lights.lamp.direction=[-1,0.15,0.3]", vast[0], vast[1]]),
    ] {
        let [differs, of_shadows] = against_rays(&headless, &preset(name, sets));
        println!("{name} {sets:?}: {differs:.4} of {of_shadows:.4}");
        assert!(
            differs < 0.015 && differs < of_shadows / 3.0,
            "{name} {sets:?}: {differs} of {of_shadows}"
        );
    }
}

/// A square hangs 2 over a floor, under a sun that slants along x. The picture is of the floor, from under the square.
const SQUARE: &str = "phong.shadows = true\nrender.size = [128, 8]\nlights = [{ direction = [-1, 2, 0] }]
    camera = { eye = [2, 1, 0], target = [2, 0, 0], up = [0, 0, -1], fov = 3.58, projection = 'orthographic' }
    objects = [
      { shape = 'quad', rotation = [-90, 0, 0], scale = 4, color = [1, 1, 1], ambient = 0, specular = 0, diffuse = 1.118034 },
      { shape = 'quad', rotation = [-90, 0, 0], position = [0, 2, 0] },
    ]";

fn lit_shares(array: &Array) -> Vec<f64> {
    (0..128).map(|x| rgb(array, x, 4)[0]).collect()
}

#[test]
fn size_bias_and_filter_do_what_they_say() {
    let headless = Headless::new();
    let row = |sets: &[&str]| lit_shares(&headless.array(scene(SQUARE, sets)));
    let partial = |row: &[f64]| row.iter().filter(|share| (0.01..0.99).contains(*share)).count();
    // The shadow ends at x = 2, in the picture's middle, under every kind of shading.
    for shading in ["pixel", "gouraud", "flat"] {
        let shares = row(&[&format!("phong.shading={shading}")]);
        assert!(
            shares[..63].iter().all(|&share| share < 1e-4)
                && shares[65..].iter().all(|&share| share > 0.9999),
            "{shading}: {shares:?}"
        );
    }
    let [hard, soft, softer] = [0, 1, 4].map(|width| {
        partial(&row(&[
            "phong.shadow_size=16",
            "camera.fov=14",
            &format!("phong.shadow_filter={width}"),
        ]))
    });
    assert!(hard <= 1 && soft > hard && softer > 2 * soft, "{hard} {soft} {softer}");

    let acne = |bias: f64| {
        let sets = [
            "render={size=[160,90],samples=1}",
            "phong.shadow_size=128",
            &format!("phong.shadow_bias={bias}"),
        ];
        headless
            .array(preset("shadow-maps", &sets))
            .values()
            .iter()
            .map(|&part| f64::from(part))
            .sum::<f64>()
    };
    assert!(acne(0.0) < 0.93 * acne(1.0) && acne(1.0) < acne(8.0));
}

#[test]
fn the_inspector_gives_the_two_depths_and_the_map() {
    let renderer = Headless::new().renderer(scene(SQUARE, &[]));
    let [dark, lit] = [10, 120].map(|x| surface(&renderer, [x, 4]));
    let (test, map) = (&dark.shadows[0], dark.shadows[0].map.as_ref().unwrap());
    assert_near(map.depth - map.nearest.unwrap(), 5f64.sqrt(), 5e-3);
    assert!(test.share == 0.0 && dark.color == [0.0; 3] && lit.shadows[0].share == 1.0);
    let picture = test.picture.as_ref().unwrap();
    let [x, y] =
        map.place.map(|along| (along * f64::from(picture.size[0]) / f64::from(map.side)) as u32);
    assert!(picture.at(x, y)[0] < 128);
}

#[test]
fn a_light_behind_a_plane_is_hidden_and_a_moved_object_moves_its_shadow() {
    let headless = Headless::new();
    let roof = "objects.2={shape='plane',position=[0,9,0]}";
    assert!(lit_shares(&headless.array(scene(SQUARE, &[roof]))).iter().all(|&share| share == 0.0));
    // The same maps are kept from one picture to the next.
    for (shift, edge) in [(0.0, 64), (0.25, 96), (-0.25, 32), (0.0, 64)] {
        let shares =
            lit_shares(&headless.array(scene(SQUARE, &[&format!("objects.1.position.0={shift}")])));
        assert!(shares[edge - 2] < 0.01 && shares[edge + 1] > 0.99, "{shift}");
    }
}
