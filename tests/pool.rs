//! The pool against optics: caustics, refraction, Snell's window and absorption.

use std::f64::consts::TAU;

use pollster::FutureExt;
use raywave::io::Array;
use raywave::render::{RayKind, SceneRenderer, peaks};

use crate::explain::{some_pixels, sum, tree};
use crate::support::*;
use crate::wave::{advance, field, with_arrays};

/// A white floor under a white sun and clear water, with no other light.
pub const PLAIN: &str = "
    view = 'pool'
    render.size = [400, 400]
    wave = { size = [200, 200], edges = 'free', range = 1 }
    pool = { depth = 1, sun = [0, 1, 0], sun_color = [1, 1, 1], ambient = 0, absorption = [0, 0, 0], tile = 0, tile_color = [1, 1, 1], lift = 1 }";

/// Looks straight down from under the surface, at the middle 3 x 3 of the floor.
pub const AT_FLOOR: [&str; 4] = [
    "camera.eye=[0,-0.25,0]",
    "camera.target=[0,-1,0]",
    "camera.up=[0,0,-1]",
    "camera.fov=126.8699",
];

fn floor(headless: &Headless, sets: &[&str], heights: &Array) -> Vec<f64> {
    let array =
        headless.array(with_arrays(PLAIN, &[&AT_FLOOR, sets].concat(), &[("initial", heights)]));
    array.values().iter().step_by(3).map(|&value| value.into()).collect()
}

#[test]
fn flat_water_lights_the_open_floor_evenly_by_fresnel_and_beer() {
    let (headless, flat) = (Headless::new(), field([200, 200], |_, _| 0.0));
    for degrees in [0.0f64, 25.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let lit = floor(&headless, &[&format!("pool.sun=[{sin},{cos},0]")], &flat);
        let wanted = cos * (1.0 - oracle::fresnel(degrees.to_radians(), 1.333));
        assert!(apart(&lit, &vec![wanted; lit.len()]) < 2e-3, "sun at {degrees}");
    }
    // Down 1 and back up 0.75.
    let absorbed = floor(&headless, &["pool.absorption=[0.6,0,0]"], &flat)[200 * 400 + 200];
    assert_near(absorbed, (1.0 - oracle::fresnel(0.0, 1.333)) * (-0.6f64 * 1.75).exp(), 1e-3);
}

#[test]
fn ripples_move_light_about_and_keep_its_total() {
    let headless = Headless::new();
    let ripples = field([200, 200], |x, y| {
        let fade = (1.0 - (x - 100.0).hypot(y - 100.0).powi(2) / 3600.0).max(0.0).powi(2);
        0.2 * fade * ((0.3 * x).sin() + (0.2 * x + 0.25 * y).cos() + (0.33 * y).sin())
    });
    let (level, lit) = (1.0 - oracle::fresnel(0.0, 1.333), floor(&headless, &[], &ripples));
    let mean = lit.iter().sum::<f64>() / lit.len() as f64;
    println!("total light {:.4}", mean / level);
    assert_near(mean / level, 1.0, 0.005);
    assert!(lit.iter().any(|&light| light > 3.0) && lit.iter().any(|&light| light < 0.6));
}

#[test]
fn a_small_sine_wave_gives_bright_lines_under_its_crests() {
    let (headless, k) = (Headless::new(), TAU / 0.5);
    let heights = field([200, 200], |x, _| 0.1 * (TAU * (x - 99.5) / 25.0).cos());
    let row = floor(&headless, &[], &heights)[200 * 400..][..400].to_vec();
    let lines: Vec<f64> = peaks(&row)
        .filter(|&column| row[column as usize] > 1.0)
        .map(|column| (column + 0.5 - 200.0) * 3.0 / 400.0)
        .collect();
    assert!(apart(&lines, &[-1.0, -0.5, 0.0, 0.5, 1.0]) < 0.01, "{lines:?}");
    // A crest of height a is a thin lens of power (1 - 1/n) a k^2. The grid and the map's blur
    // take about a twentieth off the swing.
    let gain = 1.0 / (1.0 - (1.0 - 1.0 / 1.333) * 0.004 * k * k);
    assert_near(row[200] / (1.0 - oracle::fresnel(0.0, 1.333)), gain, 0.015);
}

#[test]
fn a_sunken_point_appears_where_snells_law_puts_it() {
    let headless = Headless::new();
    for ior in [1.0, 1.333, 1.8] {
        // The ray that meets the water at the origin at 50 degrees goes on to the lamp.
        let (angle, depth) = (50f64.to_radians(), 0.7);
        let light_at = [0.0, -depth, -depth * (angle.sin() / ior).asin().tan()];
        let sets = [
            format!("pool.ior={ior}"),
            format!(
                "camera={{eye=[0,{},{}],target=[0.1,-0.1,0],fov=20}}",
                3.0 * angle.cos(),
                3.0 * angle.sin()
            ),
            format!("objects=[{{position={light_at:?},scale=0.02,emission=[50,0,0]}}]"),
        ];
        let document = scene(PLAIN, &sets.each_ref().map(String::as_str));
        let wanted = document.scene().camera.pinhole([400, 400]).project([0.0; 3].into()).unwrap();
        let array = headless.array(document);
        let seen: Vec<_> = pixels([400, 400])
            .filter(|&(x, y)| rgb(&array, x, y)[0] > 20.0)
            .map(|(x, y)| [f64::from(x) + 0.5, f64::from(y) + 0.5, 0.0])
            .collect();
        let centre = sum(seen.iter().copied()).map(|total| total / seen.len() as f64);
        assert!(apart(&centre[..2], &wanted) < 0.5, "index {ior}: {centre:?} and {wanted:?}");
    }
}

#[test]
fn snells_window_has_a_half_angle_of_48_6_degrees() {
    // Under a white sky, in a black pool, only the window is bright.
    let sets = [
        "camera={eye=[0,-0.3,0],target=[0,0,0],fov=120}",
        "sky={zenith=[1,1,1],horizon=[1,1,1]}",
        "pool.tile_color=[0,0,0]",
        "pool.sun_color=[0,0,0]",
    ];
    let (headless, focal) = (Headless::new(), 200.0 / 60f64.to_radians().tan());
    for (ior, degrees) in [(1.333, 48.6), (2.0, 30.0)] {
        let array =
            headless.array(scene(PLAIN, &[&sets[..], &[&format!("pool.ior={ior}")]].concat()));
        let area = pixels([400, 400]).filter(|&(x, y)| rgb(&array, x, y)[0] > 0.02).count() as f64;
        let half_angle = ((area / std::f64::consts::PI).sqrt() / focal).atan().to_degrees();
        println!("half angle {half_angle:.2}");
        // The rim of the basin hides the last few degrees above the horizon.
        assert_near(half_angle, degrees, 0.2);
    }
}

#[test]
fn objects_and_the_tanks_walls_cast_shadows_on_the_floor() {
    let (headless, flat) = (Headless::new(), field([200, 200], |_, _| 0.0));
    // The sun leans 30 degrees towards +x, so light slants by tan 30 above the water and less below.
    let slant = (0.5f64 / 1.333).asin().tan();
    for (item, shadow) in [
        ("objects=[{position=[0,0.6,0],scale=0.15}]", -0.6 * 30f64.to_radians().tan() - slant),
        ("objects=[{position=[1.2,-0.3,0],scale=0.15}]", 1.2 - 0.7 * slant),
        ("wave.walls=[{position=[50,100],length=30}]", -0.99 - slant / 2.0),
    ] {
        let lit = floor(&headless, &["pool.sun=[0.5,0.8660254,0]", item], &flat);
        let at = |x: f64, z: f64| {
            lit[(200.0 + z * 400.0 / 3.0) as usize * 400 + (200.0 + x * 400.0 / 3.0) as usize]
        };
        let seen = if item.contains("walls") {
            tree_gain(&headless, item, shadow)
        } else {
            at(shadow, 0.0)
        };
        assert!(seen < 0.01 && at(0.2, 1.0) > 0.8, "{item}: {seen}");
    }
}

/// The caustic gain on the floor at `x`, looked at from straight above it.
fn tree_gain(headless: &Headless, item: &str, x: f64) -> f64 {
    let camera = format!("camera={{eye=[{x},-0.5,0],target=[{x},-1,0]}}");
    let renderer = headless.renderer(scene(PLAIN, &["pool.sun=[0.5,0.8660254,0]", item, &camera]));
    tree(&renderer, [200, 200]).rays[0].pool.as_ref().unwrap().caustic_gain.unwrap()
}

#[test]
fn a_pool_pixel_is_the_sum_of_its_two_rays() {
    let headless = Headless::new();
    for name in ["pool", "snells-window"] {
        let mut renderer = headless.renderer(preset(
            name,
            &["render.size=[96,54]", "render.samples=1", "render.steps=40"],
        ));
        let (array, mut splits) = (array_of(&mut renderer), 0);
        for [x, y] in some_pixels(3, [96, 54], 30) {
            let found = tree(&renderer, [x, y]);
            assert!(apart(&found.color, &rgb(&array, x, y)) < 1e-3, "{name} at {x},{y}");
            assert!(
                apart(&found.color, &sum(found.rays.iter().map(|ray| ray.contribution))) < 1e-3
            );
            let first = &found.rays[0];
            let through =
                found.rays.iter().find(|ray| ray.parent == Some(0) && ray.kind == RayKind::Refract);
            if let (Some(_), Some(through)) = (first.pool.as_ref().unwrap().height, through) {
                let [sin_in, sin_out] = [first.angle_in, through.angle_out]
                    .map(|angle| angle.unwrap().to_radians().sin());
                assert_near(sin_out, first.eta.unwrap() * sin_in, 1e-4);
                assert_near(
                    first.fresnel.unwrap(),
                    oracle::fresnel(sin_in.asin(), 1.0 / first.eta.unwrap()),
                    1e-3,
                );
                assert_eq!(through.transmittance.is_some(), name == "pool");
                splits += 1;
            }
        }
        assert!(splits >= 3, "{name}");
    }
}

#[test]
fn a_tank_becomes_a_pool_and_back_without_restarting() {
    let headless = Headless::new();
    let tank = headless.renderer(preset("double-slit", &["render.steps=150"]));
    let mut pool = headless.renderer(preset("double-slit", &["view=pool", "render.steps=0"]));
    pool.copy_tanks_from(&tank).unwrap();
    advance(&mut pool, 200);
    pool.set(tank.document().clone()).unwrap();
    assert!(array_of(&mut pool) == headless.array(preset("double-slit", &["render.steps=200"])));
}

#[test]
fn the_instruments_and_both_textures_go_along_to_the_pool() {
    let headless = Headless::new();
    let mut tank = headless.renderer(preset("ripple-tank", &["render.steps=250"]));
    let mut pool = headless.renderer(preset("ripple-tank", &["view=pool", "render.steps=0"]));
    pool.copy_tanks_from(&tank).unwrap();
    let held = |renderer: &SceneRenderer| {
        let experiment = renderer.experiments().next().unwrap();
        let pair = [0, 1]
            .map(|half| experiment.tank.heights_in(half, [0, 0], [360, 270]).block_on().unwrap());
        (
            pair,
            experiment.trace(0, usize::MAX),
            experiment.instruments.intensity(experiment.tank).block_on().unwrap(),
        )
    };
    assert!(held(&pool) == held(&tank));
    advance(&mut tank, 300);
    advance(&mut pool, 300);
    assert_eq!(held(&pool).1.len(), 301);
    assert!(held(&pool) == held(&tank));
}

#[test]
fn a_curved_wall_stands_in_the_pool_where_it_is_in_the_tank() {
    let turn = |step: i32| f64::from(step) * TAU / 200.0;
    let spiral: Vec<_> = (0..800)
        .map(|step| {
            [turn(step).cos(), turn(step).sin()].map(|along| along * (20.0 + 3.0 * turn(step)))
        })
        .collect();
    let wall = format!("wave.walls=[{{shape='path', position=[100,100], points={spiral:?}}}]");
    let document = scene(PLAIN, &[&wall]);
    let boxes = &document.sides()[0].scene.objects;
    assert!((50..256).contains(&boxes.len()));
    for piece in boxes {
        // A cell is 0.02 wide, and the tank's middle is at cell 99.5.
        let centre = [piece.position[0], piece.position[2]].map(|along| along / 0.02 - 0.5);
        assert!(spiral.iter().any(|point| apart(point, &centre) < 1.6), "{centre:?}");
    }
}

#[test]
fn the_pool_keeps_rippling_untouched() {
    let renderer = Headless::new().renderer(preset("pool", &["render.steps=12000"]));
    assert!(
        (0.3..5.0).contains(&renderer.tanks().next().unwrap().heights().block_on().unwrap().peak())
    );
}

#[test]
fn moving_the_camera_leaves_the_water_alone() {
    let mut renderer = Headless::new().renderer(preset("pool", &[]));
    advance(&mut renderer, 5);
    let version = |renderer: &SceneRenderer| renderer.tanks().next().unwrap().version();
    let before = version(&renderer);
    renderer.set(preset("pool", &["camera.fov=30"]).into()).unwrap();
    assert_eq!(version(&renderer), before);
    assert_eq!(renderer.tanks().next().unwrap().resolved().scene.camera.fov, 30.0);
    renderer.set(preset("pool", &["wave.damping=0.1"]).into()).unwrap();
    assert_ne!(version(&renderer), before);
}
