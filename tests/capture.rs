//! From the film to a file: size, orientation, samples and encoding.

use std::time::Duration;

use pollster::FutureExt;
use raywave::core::sample_offsets;
use raywave::render::ImageSpec;

use crate::support::*;

/// A red sheet that fills the picture's top left quarter.
const QUARTER: &str = "
    background = [0, 0, 1]
    objects = [{ shape = 'quad', scale = 50, position = [-50.001, 50.001, 0], ambient = 0, emission = [1, 0, 0] }]
    [wave]
    size = [4, 4]
    edges = 'free'
    colors = 'grey'
    smooth = false
    drops = [{ position = [0, 0], radius = 1.5, height = 1, profile = 'disc' }]";

#[test]
fn pictures_have_the_size_asked_for_and_are_upright_and_opaque() {
    let headless = Headless::new();
    for [width, height] in [[101, 67], [1366, 768], [1, 1]] {
        let size = format!("render.size=[{width},{height}]");
        for view in ["view=phong", "view=trace"] {
            let (picture, array) = (
                headless.picture(scene(QUARTER, &[view, &size])),
                headless.array(scene(QUARTER, &[view, &size])),
            );
            assert_eq!(
                (picture.size, array.shape()),
                ([width, height], &[height as usize, width as usize, 3][..])
            );
            for (x, y) in pixels([width, height])
                .filter(|&(x, y)| 2 * x + 1 != width && 2 * y + 1 != height || width == 1)
            {
                let red = x < width / 2 && y < height / 2;
                assert_eq!(
                    picture.at(x, y),
                    if red { [255, 0, 0, 255] } else { [0, 0, 255, 255] },
                    "{view} {size} at {x},{y}"
                );
                assert_eq!(rgb(&array, x, y)[0], f64::from(red));
            }
        }
        let water = headless.picture(scene(QUARTER, &["view=wave", &size]));
        let level = |x: i32, y: i32| {
            water.at(
                (width as i32 / 2 + x * height as i32 / 4) as u32,
                (height as i32 / 2 + y * height as i32 / 4) as u32,
            )[0]
        };
        assert!(water.size == [width, height] && water.pixels.iter().all(|pixel| pixel[3] == 255));
        assert!(width == 1 || [level(-1, -1), level(1, -1), level(-1, 1)] == [255, 128, 128]);
    }
}

#[test]
fn samples_are_centred_and_even_for_any_count() {
    for count in (1..=40).chain([256, 1000]) {
        let offsets = sample_offsets(count);
        for axis in [0, 1] {
            let mut along: Vec<f64> = offsets.iter().map(|offset| offset[axis]).collect();
            along.sort_by(f64::total_cmp);
            let even: Vec<f64> =
                (0..count).map(|index| (f64::from(index) + 0.5) / f64::from(count) - 0.5).collect();
            assert!(apart(&along, &even) < 1e-12);
        }
        let in_corner = offsets.iter().filter(|[x, y]| *x < 0.0 && *y < 0.0).count();
        assert_near(in_corner as f64, f64::from(count) / 4.0, 1.5);
    }
}

#[test]
fn many_samples_measure_how_much_of_a_pixel_is_covered() {
    let headless = Headless::new();
    for view in ["view=phong", "view=trace"] {
        assert_near(
            headless.centre(scene(QUARTER, &[view, "render.size=[5,5]", "render.samples=64"])),
            0.25,
            0.01,
        );
        let disc = headless.array(scene("render = { size = [21, 21], samples = 64 }\nobjects = [{ ambient = 1, color = [1, 1, 1] }]", &[view]));
        let radius = 10.5 / 22.5f64.to_radians().tan() / 24f64.sqrt();
        assert_near(
            disc.values().iter().map(|&value| f64::from(value)).sum::<f64>() / 3.0,
            std::f64::consts::PI * radius * radius,
            0.25,
        );
    }
}

#[test]
fn every_srgb_level_comes_back_as_it_was_written() {
    let headless = Headless::new();
    let level = |sets: &[&str]| headless.picture(scene("render.size = [1, 1]", sets)).at(0, 0);
    for red in 0..=255u8 {
        assert_eq!(level(&[&format!("background=#{red:02x}00ff")]), [red, 0, 255, 255]);
    }
    let grey = "background=[0.5,0.25,7]";
    assert_eq!(level(&[grey]), [188, 137, 255, 255]);
    assert_eq!(level(&[grey, "display.encoding=linear"]), [128, 64, 255, 255]);
    assert_eq!(
        level(&[grey, "mistakes.no_gamma=true", "mistakes.truncation=true"]),
        [127, 63, 255, 255]
    );
    assert_eq!(headless.array(scene("render.size = [1, 1]", &[grey])).values(), [0.5, 0.25, 7.0]);
}

#[test]
fn a_live_change_gives_the_picture_of_a_fresh_start() {
    let headless = Headless::new();
    let small = [
        "render.size=[48,32]",
        "render.samples=2",
        "wave.size=[60,40]",
        "wave.rain.rate=200",
        "render.steps=20",
    ];
    for (name, changes) in [
        (
            "phong",
            &[
                "camera.fov=60",
                "objects.ball.shape=box",
                "phong.shading=flat",
                "lights.0.direction=[1,1,1]",
                "view=trace",
            ][..],
        ),
        (
            "trace",
            &[
                "objects.glass.ior=1.1",
                "trace.bounces=1",
                "sky.show=false",
                "display.encoding=linear",
                "show.pixels=[8,6]",
            ],
        ),
        (
            "wave",
            &[
                "wave.edges=periodic",
                "wave.dt=2",
                "wave.colors=viridis",
                "wave.size=[31,17]",
                "wave.rain.seed=9",
            ],
        ),
    ] {
        let mut renderer = headless.renderer(preset(name, &small));
        for (index, change) in changes.iter().enumerate() {
            let before = picture_of(&mut renderer);
            renderer.set(renderer.document().with(&edits(&[change])).unwrap().into()).unwrap();
            renderer
                .draft(ImageSpec { size: [48, 32], antialias: true }, Duration::from_micros(1))
                .block_on()
                .unwrap();
            renderer.restart(renderer.document().clone()).unwrap();
            crate::wave::advance(&mut renderer, 20);
            let after = picture_of(&mut renderer);
            assert!(after != before, "{change} changed nothing");
            assert!(
                after == headless.picture(preset(name, &[&small[..], &changes[..=index]].concat())),
                "{name} after {change}"
            );
        }
    }
}

#[test]
fn labels_reach_a_file_only_when_asked_for() {
    let headless = Headless::new();
    let draw = |sets: &[&str]| {
        headless.picture(preset(
            "pulse",
            &[&["render.size=[640,360]", "render.steps=0"], sets].concat(),
        ))
    };
    let (plain, labelled) = (draw(&[]), draw(&["display.overlays=true"]));
    assert_eq!(plain.at(560, 330), plain.at(60, 60));
    assert!(
        labelled.at(560, 352)[..3] != plain.at(560, 352)[..3]
            || labelled.at(560, 320)[..3] != plain.at(560, 320)[..3],
        "no legend"
    );
    assert!(
        labelled.at(60, 60) == plain.at(60, 60)
            && labelled.pixels.iter().all(|pixel| pixel[3] == 255)
    );
    assert!(labelled == draw(&["display.overlays=true"]));
}

#[test]
#[ignore = "needs a font with Chinese and Korean; tests/run installs one"]
fn captions_in_other_scripts_use_the_systems_fonts() {
    let headless = Headless::new();
    let draw = |caption: &str| {
        let caption = format!("description='{caption}'");
        let sets = ["render.size=[320,240]", "render.samples=1", "display.overlays=true", &caption];
        headless.picture(preset("phong", &sets))
    };
    // Without a font, any two characters would be the same two boxes.
    assert!(draw("光線") != draw("波动"));
    assert!(draw("파동") != draw("반사"));
}
