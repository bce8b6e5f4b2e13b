//! The wave tank against its difference equation and against theory.

use std::f64::consts::{PI, TAU};
use std::time::Duration;

use pollster::FutureExt;
use raywave::core::StepClock;
use raywave::io::Array;
use raywave::render::SceneRenderer;
use raywave::scene::{ColorMap, Document};

use crate::support::*;

/// An array shaped (rows, columns), from a function of column and row.
pub fn field([columns, rows]: [u32; 2], at: impl Fn(f64, f64) -> f64) -> Array {
    let values = pixels([columns, rows]).map(|(column, row)| at(column.into(), row.into()) as f32);
    Array::new(vec![rows as usize, columns as usize], values.collect())
}

/// A scene with arrays under the keys `wave.NAME`.
pub fn with_arrays(text: &str, sets: &[&str], arrays: &[(&str, &Array)]) -> Document {
    let folder = Folder::new();
    let mut sets: Vec<String> = sets.iter().map(|set| set.to_string()).collect();
    for (key, array) in arrays {
        array.write(&folder.path(&format!("{key}.npy"))).unwrap();
        sets.push(format!("wave.{key}='{}'", folder.path(&format!("{key}.npy")).display()));
    }
    scene(text, &sets.iter().map(String::as_str).collect::<Vec<_>>())
}

pub fn advance(renderer: &mut SceneRenderer, goal: u64) {
    while !renderer.advance(goal, Duration::ZERO).block_on().unwrap() {}
}

#[test]
fn random_tanks_follow_the_difference_equation() {
    let headless = Headless::new();
    for seed in 0..60 {
        let text = random::tank(seed);
        let wanted = scene(&text, &[]).scene().clone();
        let start = field(wanted.wave.size, |x, y| (0.3 * x - 0.7 * y).sin());
        let speeds =
            field(wanted.wave.size, |x, y| ((0.9 * x + 1.3 * y).sin() + 0.8).clamp(0.0, 1.0));
        let arrays = [("initial", &start), ("speed_map", &speeds)];
        let uses = seed % 2 == 1;
        let heights = headless.array(with_arrays(&text, &[], if uses { &arrays } else { &[] }));
        let expected =
            oracle::heights(&wanted, uses.then(|| start.values()), uses.then(|| speeds.values()));
        assert!(apart(heights.values(), &expected) < 5e-4, "seed {seed}");
    }
}

#[test]
fn split_steps_keep_a_standing_wave_on_time() {
    let (headless, k) = (Headless::new(), TAU / 128.0);
    let start = field([128, 4], |x, _| (k * x).cos());
    for courant in [0.5, 0.707, 0.72, 2.0, 3.0, 25.0] {
        for steps in [1, 20] {
            let sets = [format!("wave.dt={courant}"), format!("render.steps={steps}")];
            let text = "view = 'wave'\nwave = { size = [128, 4], edges = 'periodic' }";
            let heights =
                headless.array(with_arrays(text, &[&sets[0], &sets[1]], &[("initial", &start)]));
            let theory = field([128, 4], |x, _| {
                (k * x).cos() * (k * courant * (f64::from(steps) + 0.5)).cos()
            });
            assert!(
                apart(heights.values(), theory.values()) < 2e-3,
                "Courant {courant}, step {steps}"
            );
        }
    }
}

#[test]
fn water_past_the_limit_stays_bounded_unless_the_mistake_is_on() {
    let text = "view = 'wave'\nrender.steps = 80\nwave = { size = [64, 64], drops = [{ position = [32, 32], profile = 'disc', height = 1 }] }";
    let headless = Headless::new();
    let patch = field([64, 64], |x, y| if x > 40.0 && y > 40.0 { 9.0 } else { 1.0 });
    for document in [
        scene(text, &["wave.dt=0.72"]),
        scene(text, &["wave.dt=3"]),
        with_arrays(text, &["wave.dt=0.5"], &[("speed_map", &patch)]),
    ] {
        assert!((0.05..2.0).contains(&headless.array(document).peak()));
    }
    assert!(
        headless.array(scene(text, &["wave.dt=0.72", "mistakes.no_substeps=true"])).peak() > 1000.0
    );
    assert!(
        headless.array(scene(text, &["wave.dt=0.70", "mistakes.no_substeps=true"])).peak() < 2.0
    );
}

#[test]
fn two_thousand_small_steps_keep_three_figures() {
    let start =
        field([129, 129], |x, y| (-((x - 64.0).powi(2) + (y - 64.0).powi(2)) / 128.0).exp());
    let document = with_arrays(
        "view = 'wave'\nwave.size = [129, 129]\nrender.steps = 2000",
        &[],
        &[("initial", &start)],
    );
    let expected = oracle::heights(document.scene(), Some(start.values()), None);
    let peak = expected.iter().fold(0.0, |peak: f64, height| peak.max(height.abs()));
    assert!(apart(Headless::new().array(document).values(), &expected) / peak < 1e-3);
}

#[test]
fn a_damped_drum_decays_as_theory_says() {
    let start = field([41, 41], |x, y| (PI * x / 40.0).sin() * (PI * y / 40.0).sin());
    let text =
        "view = 'wave'\nwave = { size = [41, 41], dt = 0.1, damping = 0.02 }\nrender.steps = 600";
    let heights = Headless::new().array(with_arrays(text, &[], &[("initial", &start)]));
    let (t, decay) = (60.05, 0.01f64);
    let omega = (2.0 * (PI / 40.0).powi(2) - decay * decay).sqrt();
    assert_near(
        heights.values()[20 * 41 + 20].into(),
        (-decay * t).exp() * ((omega * t).cos() + decay / omega * (omega * t).sin()),
        2e-3,
    );
}

#[test]
fn the_frame_rate_changes_neither_the_speed_nor_the_water() {
    let headless = Headless::new();
    let rainy = || preset("wave", &["wave.size=[96,64]", "wave.rain.rate=80", "render.steps=0"]);
    let reference = headless.array(rainy().with(&edits(&["render.steps=240"])).unwrap());
    assert!(reference.peak() > 0.1);
    let even = |rate: u32| vec![1.0 / f64::from(rate); 2 * rate as usize];
    for frames in
        [even(30), even(60), even(144), [vec![0.02; 40], vec![0.4], vec![0.01; 80]].concat()]
    {
        let (mut renderer, mut clock) = (headless.renderer(rainy()), StepClock::default());
        for seconds in frames.into_iter().chain([1e-4]) {
            let goal = renderer.step() + clock.steps_due(Duration::from_secs_f64(seconds), 120.0);
            advance(&mut renderer, goal);
        }
        assert_eq!(renderer.step(), 240);
        assert_eq!(array_of(&mut renderer), reference);
    }
    assert_eq!(
        StepClock::default().steps_due(Duration::from_secs(60), 120.0),
        60,
        "a long stall is not caught up"
    );
}

#[test]
fn changing_the_time_step_live_keeps_the_velocity() {
    let (headless, k) = (Headless::new(), TAU / 64.0);
    let start = field([64, 4], |x, _| (k * x).cos());
    let text =
        "view = 'wave'\nwave = { size = [64, 4], edges = 'periodic', dt = 0.4 }\nrender.steps = 40";
    let mut renderer = headless.renderer(with_arrays(text, &[], &[("initial", &start)]));
    renderer.set(renderer.document().with(&edits(&["wave.dt=0.1"])).unwrap().into()).unwrap();
    advance(&mut renderer, 200);
    assert_near(
        array_of(&mut renderer).values()[0].into(),
        (k * (40.5 * 0.4 + 160.0 * 0.1)).cos(),
        0.005,
    );
}

#[test]
fn heights_get_the_colours_of_the_legend() {
    let (headless, heights) = (Headless::new(), field([21, 2], |x, _| x / 5.0 - 2.0));
    let text = "view = 'wave'\nbackground = '#102030'\nrender.size = [21, 4]\nwave = { size = [21, 2], edges = 'free', range = 2 }";
    for &map in ColorMap::ALL {
        let picture = headless.picture(with_arrays(
            text,
            &[&format!("wave.colors={}", map.word())],
            &[("initial", &heights)],
        ));
        assert_eq!(picture.at(3, 0), [0x10, 0x20, 0x30, 255]);
        for x in 0..21 {
            assert!(
                apart(
                    &picture.at(x, 1)[..3],
                    &map.at(f64::from(x) / 20.0).map(|part| part * 255.0)
                ) < 1.6,
                "{map:?} at {x}"
            );
        }
    }
}

#[test]
fn the_tutorial_ripple_has_its_published_heights() {
    let heights = Headless::new().array(preset("tutorial-wave", &[]));
    assert_eq!(heights.shape(), [200, 200]);
    assert_near(heights.peak(), 8.4498, 1e-3);
    assert_near(heights.values()[100 * 200 + 100].into(), -7.3494, 1e-3);
    assert_near(heights.values()[100 * 200 + 115].into(), 1.9848, 1e-3);
}
