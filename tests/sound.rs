//! Strings, pipes and rooms against theory, with the walls, edges and sources that they need.

use std::f64::consts::{PI, TAU};

use pollster::FutureExt;
use raywave::io::Array;
use raywave::render::{Experiment, SceneRenderer, signal};
use raywave::scene::{Edges, FREE_WALL, Quantity, presets};

use crate::support::*;
use crate::wave::advance;

pub fn tank(body: &str, steps: u32) -> String {
    format!("view = 'wave'\nrender.steps = {steps}\n[wave]\n{body}")
}

pub fn run(headless: &Headless, body: &str, steps: u32) -> SceneRenderer {
    headless.renderer(scene(&tank(body, steps), &[]))
}

pub fn experiment(renderer: &SceneRenderer) -> Experiment<'_> {
    renderer.experiments().next().unwrap()
}

fn trace(renderer: &SceneRenderer, probe: usize) -> Vec<[f64; 2]> {
    experiment(renderer).trace(probe, usize::MAX)
}

/// The height that is farthest from 0, within some times.
fn extreme(trace: &[[f64; 2]], times: std::ops::Range<f64>) -> f64 {
    let within = trace.iter().filter(|[time, _]| times.contains(time));
    within.map(|[_, height]| *height).max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap()
}

#[track_caller]
pub fn assert_within(what: &str, found: f64, wanted: f64, percent: f64) {
    let error = 100.0 * (found / wanted - 1.0);
    println!("{what}: {found:.5} against {wanted:.5}, {error:+.2}%");
    assert!(error.abs() < percent, "{what}: {found} is not within {percent}% of {wanted}");
}

#[track_caller]
fn assert_tones(what: &str, renderer: &SceneRenderer, wanted: &[f64]) {
    let found = experiment(renderer).spectrum(0).peaks;
    assert!(found.len() >= wanted.len(), "{what}: {found:?}");
    found.iter().zip(wanted).for_each(|(&found, &wanted)| assert_within(what, found, wanted, 1.0));
}

#[test]
fn random_walls_edges_and_cutoffs_step_as_the_equation_does() {
    let (headless, mut random) = (Headless::new(), fastrand::Rng::with_seed(19));
    let edges = [
        "{ left = 'free', right = 'fixed', top = 'periodic', bottom = 'periodic' }",
        "{ left = 'periodic', right = 'periodic', top = 'fixed', bottom = 'free' }",
        "{ left = 'fixed', right = 'free', top = 'free', bottom = 'fixed' }",
    ];
    for edges in edges {
        let size = [random.i64(20..30), random.i64(15..25)];
        let walls = ["free", "fixed", "free"].map(|kind| {
            let [x, y, angle] = [20, 15, 180].map(|most| random.u32(0..most));
            format!(
                "{{ boundary = '{kind}', position = [{x}, {y}], angle = {angle}, length = 11 }}"
            )
        });
        let body = format!(
            "size = {size:?}\ndt = 0.6\ncutoff = 0.03\ndamping = 0.01\nedges = {edges}\nstart = 'sin(x / 3) * cos(y / 4)'\n\
             media = [{{ shape = 'disc', position = [9, 9], length = 9, depth = 9 }}]\nwalls = [{}]",
            walls.join(", ")
        );
        let document = scene(&tank(&body, 60), &[]);
        let resolved = document.sides()[0].clone();
        let [speeds, kinds] = [&resolved.arrays.speed_map, &resolved.arrays.boundary_map]
            .map(|map| map.as_ref().unwrap().values());
        let ends = resolved.scene.wave.edges.by_axis();
        let cells = Vec::from_iter((0..size[1]).flat_map(|y| (0..size[0]).map(move |x| [x, y])));
        let index = |cell: [i64; 2]| {
            let [x, y] = [0, 1].map(|axis| match ends[axis][0] {
                Edges::Periodic => cell[axis].rem_euclid(size[axis]),
                _ => cell[axis].clamp(0, size[axis] - 1),
            });
            (y * size[0] + x) as usize
        };
        let moves = |cell: [i64; 2]| {
            let is_held = |axis: usize| {
                (0..2).any(|end| {
                    ends[axis][end] == Edges::Fixed && cell[axis] == end as i64 * (size[axis] - 1)
                })
            };
            f64::from(speeds[index(cell)] > 0.0 && !is_held(0) && !is_held(1))
        };
        let mut now = Vec::from_iter(
            cells
                .iter()
                .map(|&[x, y]| moves([x, y]) * (x as f64 / 3.0).sin() * (y as f64 / 4.0).cos()),
        );
        let mut before = now.clone();
        for _ in 0..60 {
            let next = cells.iter().enumerate().map(|(own, &[x, y])| {
                let open = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]
                    .map(index)
                    .into_iter()
                    .filter(|&other| kinds[other] != FREE_WALL);
                let laplacian: f64 = open.map(|other| now[other] - now[own]).sum();
                let push = (0.6 * f64::from(speeds[own])).powi(2) * laplacian
                    - (TAU * 0.03 * 0.6).powi(2) * now[own];
                moves([x, y]) * (2.0 * now[own] - 0.997 * before[own] + push) / 1.003
            });
            let next = next.collect();
            before = std::mem::replace(&mut now, next);
        }
        let found = Vec::from_iter(
            headless.array(document).values().iter().map(|&height| f64::from(height)),
        );
        assert!(apart(&found, &now) < 2e-5, "{body}");
    }
}

#[test]
fn strings_and_ideal_pipes_ring_at_their_harmonics() {
    let headless = Headless::new();
    // A free end lies half a cell beyond its last one.
    for (left, right, length, multiples) in [
        ("fixed", "fixed", 60.0, [1.0, 2.0, 3.0]),
        ("free", "free", 61.0, [1.0, 2.0, 3.0]),
        ("fixed", "free", 60.5, [0.5, 1.5, 2.5]),
    ] {
        let body = format!(
            "dimensions = 1\nsize = [61, 50]\ndt = 0.9\nedges = {{ left = '{left}', right = '{right}' }}\n\
             drops = [{{ position = [53, 7], radius = 7, height = 1 }}]\nprobes = [{{ position = [54, 999] }}]"
        );
        let renderer = run(&headless, &body, 2200);
        assert_tones(
            &format!("{left} and {right}"),
            &renderer,
            &multiples.map(|n| n / (2.0 * length)),
        );
        let (_, named) = experiment(&renderer).spectrum(0).harmonics().unwrap();
        assert_eq!(named[..3], multiples.map(|n| (n / multiples[0]) as u32));
    }
}

#[test]
fn real_pipes_ring_at_theory_with_its_end_correction() {
    let (headless, length, half_width) = (Headless::new(), 80.0, 2.0);
    // For a two-dimensional duct that opens in a rigid baffle, at low frequencies.
    let correction =
        |k: f64| 2.0 * half_width / PI * (1.0 - 0.5772 + (PI / (2.0 * k * half_width)).ln());
    for (name, open_ends) in [("closed", 0), ("half-open", 1), ("open", 2)] {
        let wall = |x: f64, y: f64, length: f64, thickness: f64| {
            format!(
                "{{ boundary = 'free', position = [{x}, {y}], length = {length}, thickness = {thickness} }}"
            )
        };
        let sides = [wall(51.5, -40.5, 100.0, length), wall(51.5, 63.5, 100.0, length)];
        let caps = [wall(9.5, 11.5, 8.0, 4.0), wall(93.5, 11.5, 8.0, 4.0)];
        let body = format!(
            "size = [104, 24]\ndt = 0.7\nedges = 'absorbing'\nwalls = [{}]\nprobes = [{{ position = [22, 11.5] }}]\n\
             start = 'exp(-((x - 22) / 9)^2)'",
            [&sides[..], &caps[..2 - open_ends]].concat().join(", ")
        );
        let tone = |order: u32| {
            let phase = PI * (f64::from(order) - if open_ends == 1 { 0.5 } else { 0.0 });
            (0..9).fold(phase / length, |k, _| phase / (length + open_ends as f64 * correction(k)))
                / TAU
        };
        let steps = [2400, 3200, 1500][open_ends];
        assert_tones(name, &run(&headless, &body, steps), &[1, 2].map(tone));
    }
}

#[test]
fn a_rigid_room_has_its_modes_at_any_angle() {
    let headless = Headless::new();
    let modes = |[a, b]: [f64; 2]| {
        [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|[m, n]| f64::hypot(m / a, n / b) / 2.0)
    };
    let edges = "size = [50, 36]\ndt = 0.7\nedges = 'free'\ndrops = [{ position = [0, 0], radius = 25 }]\nprobes = [{ position = [48, 34] }]";
    assert_tones("a room of edges", &run(&headless, edges, 2500), &modes([50.0, 36.0]));
    for angle in [17.0, 45.0] {
        let pose = raywave::core::Pose::new([66.0, 66.0], angle);
        let [start, probe] = [[-46.0, -32.0], [46.0, 32.0]].map(|corner| pose.to_tank(corner));
        let body = format!(
            "size = [132, 132]\ndt = 0.7\ndrops = [{{ position = {start:?}, radius = 45 }}]\nprobes = [{{ position = {probe:?} }}]\n\
             walls = [{{ shape = 'path', boundary = 'free', position = [66, 66], angle = {angle}, thickness = 2, \
             points = [[-51, -37], [51, -37], [51, 37], [-51, 37], [-51, -37]] }}]"
        );
        assert_tones(
            &format!("a room at {angle}°"),
            &run(&headless, &body, 4000),
            &modes([100.0, 72.0]),
        );
    }
}

#[test]
fn a_start_in_a_mode_stays_in_it_at_its_frequency() {
    let headless = Headless::new();
    let disc = |kind: &str, order: [u32; 2]| {
        format!(
            "size = [101, 101]\nmodes = [{{ shape = 'disc', order = {order:?} }}]\n\
             walls = [{{ shape = 'ellipse', boundary = '{kind}', position = [50, 50], length = 94, focus = 0, thickness = 2 }}]"
        )
    };
    let rectangle = "size = [81, 60]\nedges = { left = 'fixed', right = 'free', top = 'periodic', bottom = 'periodic' }\nmodes = [{ order = [2, 1] }]";
    // The roots are from tables of Bessel functions.
    for (body, k) in [
        (disc("fixed", [1, 2]), 7.01559 / 46.33),
        (disc("free", [2, 1]), 3.05424 / 46.0),
        (rectangle.into(), f64::hypot(1.5 * PI / 80.5, TAU / 60.0)),
    ] {
        let renderer = run(
            &headless,
            &format!("dt = 0.5\nprobes = [{{ position = [64, 52] }}]\n{body}"),
            1000,
        );
        let spectrum = experiment(&renderer).spectrum(0);
        assert_eq!(spectrum.peaks.len(), 1, "{body}: {:?}", spectrum.peaks);
        assert_within("a mode", spectrum.peaks[0], k / TAU, 1.0);
    }
}

#[test]
fn a_rigid_wall_leaks_nothing_and_keeps_the_energy() {
    let headless = Headless::new();
    for angle in [0.0, 11.0, 30.0, 45.0, 73.0, 90.0] {
        let pose = raywave::core::Pose::new([30.3, 29.6], angle);
        let body = format!(
            "size = [61, 60]\ndt = 0.7\nedges = 'free'\ncutoff = 0.004\ndrops = [{{ position = {:?}, radius = 9, height = 1 }}]\n\
             walls = [{{ boundary = 'free', position = [30.3, 29.6], angle = {angle}, length = 200 }}]",
            pose.to_tank([-14.0, 3.0])
        );
        let mut renderer = run(&headless, &body, 1);
        let first = experiment(&renderer).tank.energy().block_on().unwrap();
        advance(&mut renderer, 1000);
        assert_within(
            "energy",
            experiment(&renderer).tank.energy().block_on().unwrap(),
            first,
            0.01,
        );
        let heights = array_of(&mut renderer);
        let behind = pixels([61, 60])
            .zip(heights.values())
            .filter(|((x, y), _)| pose.to_own([*x, *y].map(f64::from))[0] > 0.0);
        assert!(behind.into_iter().all(|(_, &height)| height == 0.0), "{angle}");
    }
}

#[test]
fn each_kind_of_wall_gives_its_own_echo_head_on() {
    let headless = Headless::new();
    for (angle, wavelength) in [(0.0, 12.0), (22.0, 16.0), (45.0, 16.0), (90.0, 30.0)] {
        let pose = raywave::core::Pose::new([90.0, 90.0], angle);
        let [source, probe, wall, image] =
            [-30.0, -15.0, 15.0, 45.0].map(|along| pose.to_tank([along, 0.0]));
        let heard = |walls: String| {
            let body = format!(
                "size = [180, 180]\ndt = 0.5\nedges = 'absorbing'\nprobes = [{{ position = {probe:?} }}, {{ position = {image:?} }}]\nwalls = [{walls}]\n\
                 sources = [{{ shape = 'line', position = {source:?}, angle = {angle}, length = 260, frequency = {}, pulse = 1 }}]",
                1.0 / wavelength
            );
            let renderer = run(&headless, &body, 215);
            [0, 1].map(|probe| trace(&renderer, probe))
        };
        // At the probe's mirror image, the wave has come as far as an echo has.
        let [open, unreflected] = heard(String::new());
        let [fixed, free, absorbing] = ["fixed", "free", "absorbing"].map(|kind| {
            let [with_wall, _] = heard(format!(
                "{{ boundary = '{kind}', position = {wall:?}, angle = {angle}, length = 300 }}"
            ));
            let echo = Vec::from_iter(
                with_wall.iter().zip(&open).map(|([time, sum], [_, own])| [*time, sum - own]),
            );
            extreme(&echo, 0.0..1e9) / extreme(&unreflected, 0.0..1e9)
        });
        println!(
            "at {angle}°, {wavelength} cells: fixed {fixed:.3}, free {free:.3}, absorbing {absorbing:.4}"
        );
        assert!(apart(&[fixed, free, absorbing], &[-1.0, 1.0, 0.0]) < 0.05);
    }
}

const STRING: &str = "dimensions = 1\ndt = 0.9\nedges = 'absorbing'\n";

#[test]
fn a_change_of_medium_reflects_and_transmits_its_shares() {
    let headless = Headless::new();
    for speed in [0.4, 0.7, 1.6] {
        let body = format!(
            "{STRING}size = [400, 1]\nsources = [{{ position = [0, 0], frequency = 0.005, pulse = 0.5 }}]\n\
             media = [{{ position = [500, 0], depth = 400, speed = {speed} }}]\nprobes = [{{ position = [150, 0] }}, {{ position = [330, 0] }}]"
        );
        let renderer = run(&headless, &body, 650);
        let [near, far] = [0, 1].map(|probe| trace(&renderer, probe));
        let (incident, r) = (extreme(&near, 0.0..300.0), (speed - 1.0) / (speed + 1.0));
        assert_within("the source", incident, 1.0, 1.0);
        assert_within("reflected", extreme(&near, 300.0..1e9) / incident, r, 2.0);
        assert_within("transmitted", extreme(&far, 0.0..1e9) / incident, 1.0 + r, 2.0);
    }
}

#[test]
fn a_quarter_wave_coating_removes_the_echo() {
    let headless = Headless::new();
    let echo = |coating: &str| {
        let body = format!(
            "{STRING}size = [460, 1]\nsources = [{{ position = [0, 0], frequency = 0.025, pulse = 10 }}]\nprobes = [{{ position = [100, 0] }}]\n\
             media = [{coating} {{ position = [500, 0], depth = 200, speed = 0.5 }}]"
        );
        trace(&run(&headless, &body, 1400), 0)
            .iter()
            .filter(|[time, _]| *time > 600.0)
            .map(|[_, height]| height * height)
            .sum::<f64>()
    };
    let left = echo("{ position = [412.93, 0], depth = 40, speed = 0.7071 },") / echo("");
    println!("the coating leaves {:.2}% of the echo's energy", 100.0 * left);
    assert!(left < 0.1);
}

/// The time at which half of a packet has passed a probe.
fn arrival(trace: &[[f64; 2]]) -> f64 {
    let sum = |weight: fn(f64) -> f64| {
        trace.iter().map(|&[time, height]| weight(time) * height * height).sum::<f64>()
    };
    sum(|time| time) / sum(|_| 1.0)
}

#[test]
fn packets_go_at_the_group_velocity_of_a_cutoff_or_a_waveguide() {
    let (headless, frequency, cutoff) = (Headless::new(), 0.025, 1.0f64 / 60.0);
    let rest = format!(
        "sources = [{{ position = [10, 15], frequency = {frequency}, pulse = 24 }}]\nprobes = [{{ position = [100, 15] }}, {{ position = [300, 15] }}]"
    );
    let guide = "size = [340, 31]\ndt = 0.7\nedges = { left = 'absorbing', right = 'absorbing' }";
    for (name, medium, steps) in [
        ("cutoff", format!("{STRING}size = [900, 1]\ncutoff = {cutoff}"), 1750),
        ("waveguide", guide.into(), 2250),
    ] {
        let renderer = run(&headless, &format!("{medium}\n{rest}"), steps);
        let speed = 200.0 / (arrival(&trace(&renderer, 1)) - arrival(&trace(&renderer, 0)));
        assert_within(name, speed, (1.0 - (cutoff / frequency).powi(2)).sqrt(), 2.0);
    }
    // Below the cutoff, the amplitude falls as exp(-kappa x), from which the cutoff follows.
    let below = format!(
        "{guide}\ndamping = 0.004\nsources = [{{ position = [100, 15], frequency = 0.01 }}]\nprobes = [{{ position = [125, 15] }}, {{ position = [145, 15] }}]"
    );
    let renderer = run(&headless, &below, 4500);
    let [near, far] = [0, 1].map(|probe| extreme(&trace(&renderer, probe), 2900.0..1e9).abs());
    assert_within(
        "the waveguide's cutoff",
        f64::hypot((near / far).ln() / 20.0 / TAU, 0.01),
        cutoff,
        2.0,
    );
}

#[test]
fn a_moving_wall_shifts_its_echo_twice() {
    let headless = Headless::new();
    for (kind, v) in [("fixed", 0.15), ("free", 0.15), ("fixed", -0.1), ("free", -0.1)] {
        let body = format!(
            "{STRING}size = [500, 1]\nsources = [{{ position = [0, 0], frequency = 0.025, pulse = 10 }}]\nprobes = [{{ position = [50, 0] }}]\n\
             walls = [{{ boundary = '{kind}', position = [370, 0], velocity = [{}, 0] }}]",
            -v
        );
        let all = trace(&run(&headless, &body, 1500), 0);
        let echo = Vec::from_iter(
            all.into_iter().filter(|[time, _]| *time > 480.0).map(|[_, height]| height),
        );
        let frequency = |bin: f64| 0.01 + 1e-4 * bin;
        let spectrum = signal::strengths(&echo, (0..400).map(|bin| 0.9 * frequency(bin.into())));
        let strongest = signal::peaks(&spectrum)
            .max_by(|&a, &b| spectrum[a as usize].total_cmp(&spectrum[b as usize]));
        assert_within(kind, frequency(strongest.unwrap()), 0.025 * (1.0 + v) / (1.0 - v), 2.0);
    }
}

#[test]
fn no_mixture_of_walls_edges_and_cutoff_blows_up() {
    let (headless, mut random) = (Headless::new(), fastrand::Rng::with_seed(4));
    let edges = [
        "{ left = 'absorbing', right = 'free', top = 'periodic', bottom = 'periodic' }",
        "{ left = 'periodic', right = 'periodic', top = 'fixed', bottom = 'absorbing' }",
        "'free'",
        "'absorbing'",
    ];
    for round in 0..8 {
        let walls = ["absorbing", "free", "absorbing", "fixed"].map(|kind| {
            let ([x, y, angle], shape) = ([26, 22, 180].map(|most| random.u32(0..most)), random.choice(["line", "arc", "slits"]).unwrap());
            let velocity = if round % 3 == 2 { [random.f64() - 0.5, 0.2] } else { [0.0; 2] };
            format!("{{ boundary = '{kind}', shape = '{shape}', position = [{x}, {y}], angle = {angle}, length = 25, focus = 7, width = 2, spacing = 5, velocity = {velocity:?}, travel = 9 }}")
        });
        let dimensions = if round == 7 { 1 } else { 2 };
        let body = format!(
            "size = [27, 23]\ndimensions = {dimensions}\nedges = {}\ncutoff = {}\ndrops = [{{ position = [13, 11], radius = 7, height = 1, profile = 'disc' }}]\nwalls = [{}]",
            edges[round % 4],
            [0.0, 0.1][round / 4],
            walls.join(", ")
        );
        // The longest step that is not split.
        let resolved = scene(&tank(&body, 0), &[]).sides()[0].clone();
        let dt = 0.1 / resolved.scene.wave.stiffness(&resolved.arrays);
        let peak = headless.array(scene(&tank(&format!("dt = {dt}\n{body}"), 3000), &[])).peak();
        assert!(peak < 4.0, "{peak} from {body}");
    }
}

#[test]
fn a_string_splits_into_the_pulses_that_make_it_up() {
    let pulses = "sources = [{ position = [0, 0], frequency = 0.005, pulse = 0.5 }, { position = [299, 0], frequency = 0.005, pulse = 0.5, amplitude = -0.5 }]";
    let renderer = run(&Headless::new(), &format!("{STRING}size = [300, 1]\n{pulses}"), 215);
    let parts = experiment(&renderer).travelling_parts().block_on().unwrap().concat();
    let pulse = |age: f64| (PI * (age / 100.0).clamp(0.0, 1.0)).sin().powi(3);
    assert!(parts.len() > 280);
    for [x, right, left] in parts {
        assert!(
            apart(&[right, left], &[pulse(193.5 - x), -0.5 * pulse(193.5 - (299.0 - x))]) < 0.025,
            "{x}"
        );
    }
}

#[test]
fn an_end_that_is_pulled_sends_its_height_along_the_string() {
    let body = "dimensions = 1\nsize = [80, 1]\ndt = 0.9\nedges.right = 'absorbing'\nprobes = [{ position = [40, 0] }]";
    let mut renderer = run(&Headless::new(), body, 0);
    for (step, height) in [(150, 0.7), (300, 0.0)] {
        renderer.hold_end(0, height);
        advance(&mut renderer, step);
        assert!((trace(&renderer, 0).last().unwrap()[1] - height).abs() < 0.005);
    }
    assert!(extreme(&trace(&renderer, 0), 0.0..300.0) < 0.705, "it follows without ringing");
}

#[test]
fn a_pluck_stops_the_string_first() {
    let body = "dimensions = 1\nsize = [81, 1]\ndrops = [{ profile = 'pluck', position = [20, 0], height = 1 }]\nprobes = [{ position = [60, 0] }]";
    let mut renderer = run(&Headless::new(), body, 333);
    let pluck = renderer.scene().wave.drops[0].clone();
    renderer.add_drop(&pluck).unwrap();
    advance(&mut renderer, 335);
    assert!((trace(&renderer, 0).last().unwrap()[1] - 1.0 / 3.0).abs() < 1e-4);
}

#[test]
fn a_shaken_end_plays_its_harmonics_and_a_sweep_finds_the_resonance() {
    let headless = Headless::new();
    let body = "dimensions = 1\nsize = [80, 1]\ndt = 0.9\nedges.right = 'absorbing'\nprobes = [{ position = [40, 0] }]\nsources = [{ position = [0, 0], frequency = 0.01, harmonics = [1, 0, 0.5], shape = ";
    for (shape, left) in [("edge", "fixed"), ("point", "absorbing")] {
        let renderer = run(&headless, &format!("edges.left = '{left}'\n{body}'{shape}' }}]"), 3000);
        let spectrum = experiment(&renderer).spectrum(0);
        assert_eq!(spectrum.harmonics().unwrap().1, [1, 3]);
        let at = |frequency: f64| {
            spectrum
                .curve
                .iter()
                .filter(|point| (point[0] - frequency).abs() < 1e-3)
                .map(|point| point[1])
                .fold(0.0, f64::max)
        };
        assert_within(shape, at(0.01), 1.0, 2.0);
        assert_within(shape, at(0.03), 0.5, 2.0);
    }
    let sweep = "dimensions = 1\nsize = [21, 1]\ndt = 0.9\ndamping = 0.02\nprobes = [{ position = [10, 0] }]\n\
                 sources = [{ shape = 'edge', position = [0, 0], frequency = 0.021, sweep_to = 0.029, sweep_time = 4500 }]";
    // On the way back, the curve is of both ways.
    let renderer = run(&headless, sweep, 6000);
    let curve = experiment(&renderer).response(0).unwrap();
    let [frequency, amplitude] = *curve.iter().max_by(|a, b| a[1].total_cmp(&b[1])).unwrap();
    assert_within("resonance", frequency, 0.025, 2.0);
    let reading = Quantity::of(renderer.scene(), "probes.0.resonance", None).unwrap();
    assert_eq!(experiment(&renderer).evaluate(&reading).block_on().unwrap(), Some(frequency));
    assert_within("its height", amplitude, 1.0 / (0.01f64 * 20.0).sinh(), 5.0);
    assert!(curve[0][0] < 0.0215 && curve[curve.len() - 1][0] > 0.0285);
}

#[test]
fn a_source_that_circles_is_heard_with_the_doppler_shift_of_its_speed() {
    let body = "size = [230, 60]\ndt = 0.7\nedges = 'absorbing'\nprobes = [{ position = [220, 30] }]\n\
                sources = [{ position = [30, 30], orbit = 20, orbit_time = 1000, frequency = 0.04 }]";
    let heard = trace(&run(&Headless::new(), body, 2200), 0);
    let heights =
        Vec::from_iter(heard.iter().filter(|[time, _]| *time > 350.0).map(|[_, height]| *height));
    let crests = Vec::from_iter(signal::peaks(&heights));
    let frequencies = || crests.windows(2).map(|pair| 1.0 / (0.7 * (pair[1] - pair[0])));
    let mach = TAU * 20.0 / 1000.0;
    assert_within("coming", frequencies().fold(0.0, f64::max), 0.04 / (1.0 - mach), 2.0);
    assert_within("going", frequencies().fold(1.0, f64::min), 0.04 / (1.0 + mach), 2.0);
}

#[test]
fn a_probe_is_saved_as_a_sound_of_its_own_note() {
    let folder = Folder::new();
    folder.run("render plucked-string --set wave.drops.0.position.0=0.5 --set wave.probes.0.position.0=0.5 -o a.wav").expect(0);
    let mut file = hound::WavReader::open(folder.path("a.wav")).unwrap();
    let rate = f64::from(file.spec().sample_rate);
    let sound = Vec::from_iter(
        file.samples::<i16>()
            .enumerate()
            .map(|(index, sample)| [index as f64 / rate, sample.unwrap().into()]),
    );
    let [from, to] = signal::last_cycles(&sound, 300).unwrap();
    let octaves = (300.0 / (to - from) / 110.0).log2();
    assert!((octaves - octaves.round()).abs() < 0.02 && (0.5..2.5).contains(&octaves), "{octaves}");
    assert_says(&folder.run("render wave -o b.wav").expect(2).err, &["probes"]);
    assert_says(
        &folder.run("render plucked-string --steps 0 -o b.wav").expect(2).err,
        &["run the tank"],
    );
    folder.run("render plucked-string --table spectrum -o a.csv").expect(0);
    assert_says(
        &String::from_utf8(folder.read("a.csv")).unwrap(),
        &["probe,frequency (Hz),amplitude (m)"],
    );
}

#[test]
fn a_picture_gives_walls_and_media_and_a_png_keeps_all_of_it() {
    let folder = Folder::new();
    // A line one pixel wide, and a blue half.
    let color = |(x, y): (u32, u32)| match x {
        41 => [0, 0, 0, 255],
        120.. if y < 60 => [0, 0, 255, 255],
        _ => [255; 4],
    };
    raywave::io::Picture { size: [160, 120], pixels: pixels([160, 120]).map(color).collect() }
        .write(&folder.path("plan.png"))
        .unwrap();
    let body = "size = [40, 30]\ndt = 0.5\npicture = { file = 'plan.png', boundary = 'free', speed = 0.5 }\nedges = { RIGHT = 'Absorbing' }\n\
                sources = [{ shape = 'edge', position = [0, 15] }]\nwalls = [{ position = [20, 0], length = 9, velocity = [0, 0.1] }]";
    folder.write("a.toml", tank(body, 90));
    let document = raywave::scene::open(&folder.path("a.toml"), &[]).unwrap().document;
    let speeds = document.sides()[0].arrays.speed_map.clone().unwrap();
    assert_eq!(
        [9, 10, 11, 35, 20 * 40 + 35].map(|cell| speeds.values()[cell]),
        [1.0, 0.0, 1.0, 0.5, 1.0]
    );
    assert_eq!(document.get("wave.edges.top").unwrap().as_str(), Some("fixed"));
    folder.run("render a.toml --size 80x60 -o a.png").expect(0);
    for (source, output) in [("a.toml", "a.npy"), ("a.png", "b.npy")] {
        folder.run(&format!("render {source} -o {output}")).expect(0);
    }
    let [first, second] =
        ["a.npy", "b.npy"].map(|name| Array::<f32>::read(&folder.path(name)).unwrap());
    assert_eq!(first, second);
    let right_of_the_line = first.values().chunks(40).flat_map(|row| &row[10..]);
    assert!(first.peak() > 0.5 && right_of_the_line.into_iter().all(|&height| height == 0.0));
}

#[test]
fn the_inspector_shows_the_stencil_beside_a_wall() {
    let folder = Folder::new();
    let body = "size = [20, 9]\ndt = 0.5\nedges = 'free'\ncutoff = 0.02\nstart = 'cos(x / 3)'\nwalls = [{ boundary = 'free', position = [10, 4] }]";
    folder.write("a.toml", tank(body, 7));
    let cell = folder.run("explain a.toml --size 20x9 --pixel 9,4 --json").expect(0).json();
    let [h, previous, left, right, next] =
        ["height", "previous", "left", "right", "next"].map(|name| cell[name].as_f64().unwrap());
    assert_eq!((right, &cell["free_walls"]), (h, &1.into()));
    assert!(
        (next - (2.0 * h - previous + 0.25 * (left - h) - (TAU * 0.01).powi(2) * h)).abs() < 1e-6
    );
    assert_says(
        &folder.run("explain a.toml --size 20x9 --pixel 9,4").expect(0).out,
        &["free walls", "cutoff"],
    );
}

#[test]
fn what_cannot_be_started_is_refused_with_its_line_and_its_mend() {
    let folder = Folder::new();
    for (line, words) in [
        ("edges = { left = 'periodic' }", "make both periodic"),
        ("edges = { lfet = 'free' }", "did you mean `left`"),
        ("edges = 'fre'", "did you mean \"free\""),
        ("start = 'sin(z)'", "only x, y, r and theta"),
        ("start = '1 / x'", "at x = 0"),
        ("modes = [{ shape = 'disc' }]", "round wall"),
        ("picture.file = 'none.png'", "none.png"),
        ("sources = [{ harmonics = [] }]", "1 to 16 numbers"),
        ("cutoff = 1e9", "lower wave.dt"),
    ] {
        folder.write("a.toml", tank(line, 0));
        assert_says(&folder.run("render a.toml -o a.npy").expect(2).err, &["a.toml:4", words]);
    }
}

#[test]
fn each_preset_meets_the_laws_that_it_shows() {
    let headless = Headless::new();
    // These two set rays far from the axis against the paraxial law, to show spherical aberration.
    let is_exact = |name: &str| !["plano-convex", "round-prism"].contains(&name);
    for preset in presets::all().into_iter().filter(|preset| is_exact(preset.name)) {
        if !preset.document.scene().laws.is_empty() {
            for law in
                experiment(&headless.renderer(preset.document)).check_own_laws().block_on().unwrap()
            {
                assert_within(preset.name, law.measured.unwrap(), law.theory, 3.0);
            }
        }
    }
}
