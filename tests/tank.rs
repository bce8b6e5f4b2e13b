//! The ripple tank against theory: its edges, sources, walls, media and instruments.

use std::f64::consts::{PI, TAU};

use pollster::FutureExt;
use raywave::io::{Array, Picture};
use raywave::render::{SceneRenderer, TheoryCheck, grid_warning};
use raywave::scene::TankMapping;

use crate::support::*;
use crate::wave::{advance, field, with_arrays};

fn tank(body: &str, steps: u32) -> String {
    format!("view = 'wave'\nrender.steps = {steps}\n[wave]\n{body}")
}

fn at(heights: &Array, column: usize, row: usize) -> f64 {
    heights.values()[row * heights.shape()[1] + column].into()
}

fn intensity(renderer: &SceneRenderer) -> Array {
    let experiment = renderer.experiments().next().unwrap();
    experiment.instruments.intensity(experiment.tank).block_on().unwrap().unwrap()
}

fn verdict(renderer: &SceneRenderer) -> TheoryCheck {
    renderer.experiments().next().unwrap().check_theory().block_on().unwrap().unwrap()
}

#[test]
fn a_pulse_leaves_by_absorbing_edges_as_if_the_water_went_on() {
    let headless = Headless::new();
    // From the middle, and from near a corner, so that it also meets the edges at a slant.
    for ([x, y], dt) in [([50, 40], 0.5), ([22, 20], 0.7), ([50, 40], 2.0)] {
        let drop = |shift: u32| {
            format!(
                "dt = {dt}\ndrops = [{{ position = [{}, {}], radius = 10, height = 1 }}]",
                x + shift,
                y + shift
            )
        };
        let mut open = headless.renderer(scene(
            &tank(&format!("size = [101, 81]\nedges = 'absorbing'\n{}", drop(0)), 0),
            &[],
        ));
        let mut endless =
            headless.renderer(scene(&tank(&format!("size = [341, 321]\n{}", drop(120)), 0), &[]));
        let (mut echo, mut at_edge) = (0.0f64, 0.0f64);
        for step in (1..=(230.0 / dt) as u64).step_by(2) {
            advance(&mut open, step);
            advance(&mut endless, step);
            let (ours, theirs) = (array_of(&mut open), array_of(&mut endless));
            let errors = pixels([101, 81]).map(|(x, y)| {
                (at(&ours, x as usize, y as usize)
                    - at(&theirs, x as usize + 120, y as usize + 120))
                .abs()
            });
            echo = errors.fold(echo, f64::max);
            at_edge = at_edge.max(at(&theirs, 220, 200));
        }
        println!("echo {:.4}% of the height at the far corner", 100.0 * echo / at_edge);
        assert!(echo < 0.01 * at_edge, "{echo} of {at_edge}");
    }
}

#[test]
fn absorbing_edges_stay_quiet_for_100_000_steps() {
    let body = "size = [30, 26]\ndt = 0.7\nedges = 'absorbing'\ndrops = [{ position = [9, 9], radius = 6, height = 1, profile = 'disc' }]\n\
                media = [{ position = [28, 13], depth = 12, speed = 0.5 }]\nwalls = [{ position = [4, 24], length = 10 }]";
    assert!(Headless::new().array(scene(&tank(body, 100_000), &[])).peak() < 1e-3);
}

#[test]
fn one_source_in_open_water_is_as_strong_all_round() {
    let renderer = Headless::new().renderer(scene(
        &tank(
            "size = [161, 141]\ndt = 0.5\nedges = 'absorbing'\nsources = [{ position = [70, 75] }]",
            1400,
        ),
        &[],
    ));
    let experiment = renderer.experiments().next().unwrap();
    for (radius, height) in [(20.0, 1.0), (60.0, 1.0 / 3f64.sqrt())] {
        let circle: Vec<_> = (0..90)
            .map(|part| f64::from(part) * TAU / 90.0)
            .map(|angle| [70.0 + radius * angle.cos(), 75.0 + radius * angle.sin()])
            .collect();
        let amplitudes: Vec<f64> = experiment
            .instruments
            .intensity_at(experiment.tank, &circle)
            .block_on()
            .unwrap()
            .iter()
            .map(|mean| (2.0 * mean).sqrt())
            .collect();
        assert!(
            apart(&amplitudes, &[height; 90]) < 0.025 * height,
            "at radius {radius}: {amplitudes:?}"
        );
    }
}

#[test]
fn a_plane_wave_is_flat_and_runs_at_c_in_any_units() {
    let headless = Headless::new();
    for (dx, c, medium) in [(1.0, 1.0, 1.0), (0.002, 343.0, 1.0), (1.0, 1.0, 0.5)] {
        // Twenty cells a wavelength, where it is measured.
        let body = format!(
            "size = [200, 21]\nedges = 'absorbing'\ndx = {dx}\nspeed = {c}\ndt = {}\n\
             sources = [{{ shape = 'line', position = [{}, {1}], length = {2}, frequency = {3} }}]\nmedia = [{{ position = [{2}, 0], length = {4}, depth = {5}, speed = {medium} }}]",
            0.5 * dx / c,
            10.0 * dx,
            200.0 * dx,
            c * medium / (20.0 * dx),
            100.0 * dx,
            340.0 * dx
        );
        let heights = headless.array(scene(&tank(&body, 1600), &[]));
        let row: Vec<[f64; 2]> =
            (40..200).map(|column| [column as f64, at(&heights, column, 10)]).collect();
        let [first, last] = raywave::render::signal::last_cycles(&row, 6).unwrap();
        println!("wavelength {} cells", (last - first) / 6.0);
        assert_near((last - first) / 6.0, 20.0, 0.2);
        assert!(
            (40..200)
                .all(|column| (at(&heights, column, 0) - at(&heights, column, 10)).abs() < 0.01),
            "its crests bend"
        );
        // Into slower water, the height is 2 c2 / (c1 + c2) times as much.
        assert_near(
            row.iter().fold(0.0, |peak, point| point[1].max(peak)),
            2.0 * medium / (1.0 + medium),
            0.02,
        );
    }
}

#[test]
fn halving_the_cells_quarters_the_error() {
    let headless = Headless::new();
    let error = |cells: u32| {
        let (dx, steps) = (1.0 / f64::from(cells), 2 * cells);
        let shape = |x: f64, y: f64| (2.0 * PI * x * dx).sin() * (3.0 * PI * y * dx).sin();
        let text =
            tank(&format!("size = [{0}, {0}]\ndx = {dx}\ndt = {1}", cells + 1, 0.4 * dx), steps);
        let heights =
            headless.array(with_arrays(&text, &[], &[("initial", &field([cells + 1; 2], shape))]));
        let swing = (PI * 13f64.sqrt() * (f64::from(steps) + 0.5) * 0.4 * dx).cos();
        apart(heights.values(), field([cells + 1; 2], |x, y| shape(x, y) * swing).values())
    };
    let [coarse, middle, fine] = [32, 64, 128].map(error);
    println!("orders {} and {}", (coarse / middle).log2(), (middle / fine).log2());
    assert!(
        [coarse / middle, middle / fine].iter().all(|ratio| (ratio.log2() - 2.0).abs() < 0.25),
        "{coarse} {middle} {fine}"
    );
}

#[test]
fn a_closed_tank_keeps_its_energy_for_10_000_steps() {
    let headless = Headless::new();
    for edges in ["fixed", "free", "periodic"] {
        let body = format!(
            "size = [67, 50]\ndt = 0.6\nedges = '{edges}'\nenergy = true\ndrops = [{{ position = [20, 20], height = 1 }}]\n\
             media = [{{ shape = 'lens', position = [45, 25], length = 30, depth = 14 }}]\nwalls = [{{ position = [30, 40], angle = 30, length = 15 }}]"
        );
        let renderer = headless.renderer(scene(&tank(&body, 10_000), &[]));
        let energies = &renderer.experiments().next().unwrap().instruments.energies;
        // Half the integral of the bump's slope squared is pi^3 / 16, whatever its radius.
        assert_near(energies[0][1], PI.powi(3) / 16.0, 0.02);
        let drift = energies
            .iter()
            .map(|[_, energy]| (energy / energies[0][1] - 1.0).abs())
            .fold(0.0, f64::max);
        println!("{edges}: drift {drift:e}");
        assert!(drift < 1e-3 && energies[energies.len() - 1][0] > 5990.0);
    }
}

#[test]
fn fringes_rays_and_cones_lie_within_a_degree_and_a_half_of_theory() {
    let headless = Headless::new();
    // The sines are worked out here from the presets' own numbers.
    for (name, sets, sine) in [
        ("two-sources", &[][..], 0.5 * 16.0 / 48.0),
        ("two-sources", &["wave.sources.upper.phase=180"], 16.0 / 48.0),
        ("double-slit", &[], 1.5 * 12.0 / 48.0),
        ("single-slit", &[], 12.0 / 36.0),
        ("grating", &[], 240.0 / 26.0 / 22.0),
        ("steered-beam", &[], 16.0 / 6.0 / 7.0),
        ("refraction", &[], 0.667 * 0.5f64.sqrt()),
        ("refraction", &["wave.sources.0.angle=60", "wave.media.0.speed=1.3"], 1.3 * 0.5),
        ("mach-cone", &[], 240.0 / 420.0),
    ] {
        let findings = verdict(&headless.renderer(preset(name, sets))).findings;
        println!(
            "{name}: {:?}",
            findings.iter().map(|finding| finding.error()).collect::<Vec<_>>()
        );
        let last = findings.last().unwrap();
        assert_near(last.theory, f64::asin(sine).to_degrees(), 0.15);
        assert!(
            findings.iter().all(|finding| finding.error().unwrap().abs() < 1.5),
            "{name}: {findings:?}"
        );
    }
}

#[test]
fn a_slanting_wave_turns_the_fringes_with_it() {
    let renderer = Headless::new().renderer(preset("double-slit", &["wave.sources.0.angle=10"]));
    let last = verdict(&renderer).findings.pop().unwrap();
    let sine = 10f64.to_radians().sin() + 0.5 * 12.0 / 48.0;
    assert_near(last.theory, sine.asin().to_degrees(), 0.15);
    assert_near(last.error().unwrap(), 0.0, 1.5);
}

#[test]
fn doppler_shifts_and_drum_tones_lie_within_two_percent_of_theory() {
    let headless = Headless::new();
    let tone = |m: f64, n: f64| 120.0 * (m / 80.0).hypot(n / 70.0);
    for (name, wanted) in [
        ("doppler", &[7.5, 15.0][..]),
        ("drum", &[tone(1.0, 1.0), tone(2.0, 1.0), tone(1.0, 2.0), tone(2.0, 2.0)]),
    ] {
        let findings = verdict(&headless.renderer(preset(name, &[]))).findings;
        assert_eq!(findings.len(), wanted.len());
        for (finding, &wanted) in findings.iter().zip(wanted) {
            assert_near(finding.theory, wanted, 1e-6);
            assert_near(finding.measured.unwrap(), wanted, 0.02 * wanted);
        }
    }
}

#[test]
fn a_theory_waits_for_its_waves_and_says_what_a_scene_lacks() {
    let headless = Headless::new();
    for name in ["double-slit", "refraction", "doppler", "mach-cone", "drum"] {
        assert!(
            verdict(&headless.renderer(preset(name, &["render.steps=5"])))
                .findings
                .iter()
                .all(|finding| finding.measured.is_none()),
            "{name}"
        );
    }
    for theory in ["fringes", "snell", "doppler", "drum"] {
        assert_says(
            &verdict(&headless.renderer(scene(&tank(&format!("theory = '{theory}'"), 0), &[]))).law,
            &["needs"],
        );
    }
    for (set, lack) in [
        ("wave.sources.1.frequency=30", "one frequency"),
        ("wave.speed=0", "speed above 0"),
        ("wave.media=[{speed=0.8}]", "no media"),
    ] {
        let verdict = verdict(&headless.renderer(preset("two-sources", &[set, "render.steps=1"])));
        assert_says(&verdict.law, &[lack]);
        assert!(verdict.findings.is_empty());
    }
    let through_the_wall = preset("double-slit", &["wave.sources.0.angle=20", "render.steps=1"]);
    assert_says(&verdict(&headless.renderer(through_the_wall)).law, &["wholly behind"]);
    let stranded = preset("ripple-tank", &["wave.sources.0.position=[-500,9]"]);
    assert_says(&stranded.warnings()[0], &["wave.sources.0", "outside"]);
    let warning = |sets: &[&str]| grid_warning(&preset("ripple-tank", sets).sides()[0]);
    assert_eq!(warning(&[]), None);
    assert_says(&warning(&["wave.sources.0.frequency=40"]).unwrap(), &["6 cells"]);
    assert_says(&warning(&["wave.media=[{speed=0.25}]"]).unwrap(), &["5 cells"]);
}

#[test]
fn mirrors_lenses_and_zone_plates_gather_waves_at_their_focus() {
    let headless = Headless::new();
    let plane = "size = [200, 161]\ndt = 0.5\nedges = 'absorbing'\nsources = [{ shape = 'line', position = [2, 80], length = 300, frequency = 0.08 }]";
    for (item, focus) in [
        (
            "walls = [{ shape = 'parabola', position = [190, 80], angle = 180, length = 150, focus = 50 }]",
            140,
        ),
        (
            "walls = [{ shape = 'arc', position = [190, 80], angle = 180, length = 60, focus = 40 }]",
            152,
        ),
        (
            "walls = [{ shape = 'zones', position = [30, 80], length = 300, focus = 70, wavelength = 12.5 }]",
            100,
        ),
    ] {
        let mean =
            intensity(&headless.renderer(scene(&tank(&format!("{plane}\n{item}"), 1000), &[])));
        let brightest = pixels([200, 161]).filter(|&(x, _)| x > 45).max_by(|a, b| {
            at(&mean, a.0 as usize, a.1 as usize).total_cmp(&at(&mean, b.0 as usize, b.1 as usize))
        });
        let (x, y) = brightest.unwrap();
        assert!(x.abs_diff(focus) <= 8 && y == 80, "{item}: {x},{y}");
    }
    let pinhole = intensity(&headless.renderer(preset("lens", &[])));
    assert!(
        (200..280).any(|x| at(&pinhole, x, 135) > 3.0)
            && (200..280).all(|x| at(&pinhole, x, 100) < 1.0)
    );
}

#[test]
fn no_wave_leaks_through_a_wall_at_any_angle() {
    let headless = Headless::new();
    for wall in [
        "shape = 'ellipse', angle = 27, length = 40, focus = 14",
        "shape = 'path', points = [[-20, -21], [23, -14], [12, 25], [-19, 8], [-20, -21]]",
    ] {
        let body = format!(
            "size = [80, 80]\ndt = 0.5\ndrops = [{{ position = [40, 40], radius = 5 }}]\nwalls = [{{ position = [40, 40], {wall} }}]"
        );
        let heights = headless.array(scene(&tank(&body, 400), &[]));
        assert!(
            heights.peak() > 0.5
                && (0..80)
                    .all(|along| at(&heights, along, 5) == 0.0 && at(&heights, 73, along) == 0.0)
        );
    }
}

#[test]
fn editing_the_tank_leaves_the_water_running() {
    let mut renderer = Headless::new().renderer(preset("ripple-tank", &["render.steps=200"]));
    let before = array_of(&mut renderer);
    for edit in [
        "wave.walls=[{position=[340,20],length=20}]",
        "wave.edges=free",
        "wave.edges=absorbing",
        "wave.sources.0.frequency=15",
        "wave.view=intensity",
        "wave.sources.1.position=[9,9]",
    ] {
        renderer.set(renderer.document().with(&edits(&[edit])).unwrap().into()).unwrap();
        assert!(renderer.step() == 200 && array_of(&mut renderer) == before, "{edit}");
    }
    // A source that is taken out in mid swing leaves no step in the level behind.
    renderer
        .set(
            renderer
                .document()
                .with(&edits(&[
                    "wave.walls=[]",
                    "wave.sources=[{shape='line',length=900,frequency=9}]",
                ]))
                .unwrap()
                .into(),
        )
        .unwrap();
    advance(&mut renderer, 411);
    renderer.set(renderer.document().with(&edits(&["wave.sources=[]"])).unwrap().into()).unwrap();
    advance(&mut renderer, 1700);
    assert_near(
        array_of(&mut renderer).values().iter().map(|&height| f64::from(height)).sum::<f64>()
            / (360.0 * 270.0),
        0.0,
        0.005,
    );
}

#[test]
fn probes_and_screens_export_what_the_grid_holds() {
    let folder = Folder::new();
    let body = "size = [60, 40]\ndt = 0.5\nlength_unit = 'cm'\nenergy = true\nsources = [{ position = [20, 20] }]\n\
                probes = [{ name = '=A1, \"left\"', position = [30, 12] }, { position = [40.5, 20] }]\nscreens = [{ position = [50, 20], length = 20 }]";
    folder.write("t.toml", tank(body, 300));
    for arguments in [
        "-o a.npy",
        "-o probes.csv",
        "-o screens.csv --table screens",
        "-o energy.csv --table energy",
    ] {
        folder.run(&format!("render t.toml {arguments}")).expect(0);
    }
    let table = |name: &str| {
        let mut reader = csv::Reader::from_path(folder.path(name)).unwrap();
        let rows: Vec<Vec<f64>> = reader
            .records()
            .map(|row| row.unwrap().iter().map(|cell| cell.parse().unwrap()).collect())
            .collect();
        (reader.headers().unwrap().iter().map(String::from).collect::<Vec<_>>(), rows)
    };
    let (heights, (header, rows)) =
        (Array::read(&folder.path("a.npy")).unwrap(), table("probes.csv"));
    assert_eq!(
        header,
        ["step", "time (s)", "height at =A1, \"left\" (cm)", "height at probe 1 (cm)"]
    );
    assert_eq!((rows.len(), &rows[0][..]), (301, &[0.0; 4][..]));
    assert!(
        apart(
            &rows[300],
            &[
                300.0,
                150.0,
                at(&heights, 30, 12),
                (at(&heights, 40, 20) + at(&heights, 41, 20)) / 2.0
            ]
        ) < 1e-6
    );
    let (_, rows) = table("screens.csv");
    assert!(rows.len() == 21 && rows[0][..4] == [0.0, -10.0, 50.0, 10.0] && rows[10][4] > 0.01);
    let energy = folder.run("measure t.toml --json").expect(0).json()["energy"].as_f64().unwrap();
    assert_near(table("energy.csv").1.last().unwrap()[1], energy, 1e-5 * energy);
    assert_says(&folder.run("render wave -o x.csv").expect(2).err, &["wave.probes"]);
    assert_says(
        &folder.run("render t.toml --set wave.probes.1.position=[99,0] -o x.csv").expect(2).err,
        &["outside the tank"],
    );
}

#[test]
fn each_display_shows_the_heights_where_they_are() {
    let headless = Headless::new();
    let text = tank(
        "size = [80, 40]\nedges = 'free'\nrange = 1\ncolors = 'grey'\nlift = 10\ndrops = [{ position = [60, 20], radius = 14, height = 1 }]",
        0,
    );
    let draw = |view: &str| {
        let document = scene(
            &text,
            &[
                &format!("wave.view={view}"),
                "render.size=[320,160]",
                "wave.camera.eye=[0,0.001,6]",
                "wave.camera.target=[0,0,0]",
            ],
        );
        (TankMapping::new(document.scene(), [320, 160]), headless.picture(document))
    };
    let top_of =
        |picture: &Picture, x: u32| (0..160).find(|&y| picture.at(x, y)[0] > 90).map(f64::from);
    // The section's box spans heights from -2 to 2.
    let (_, section) = draw("section");
    assert_near(top_of(&section, 242).unwrap(), 40.0, 2.0);
    assert_near(top_of(&section, 50).unwrap(), 80.0, 2.0);
    // Seen edge on, the crest stands a tenth of the tank's side above its middle.
    let (mapping, surface) = draw("surface");
    let [x, _] = mapping.to_picture([60.0, 20.0]).unwrap();
    assert_near(
        top_of(&surface, x as u32).unwrap(),
        80.0 - 0.4 * mapping.pinhole.unwrap().focal / 6.0,
        1.5,
    );
    let (_, mean) = draw("intensity");
    assert!(mean.at(242, 82)[0] > 200 && mean.at(50, 82)[0] < 10);
}

#[test]
fn a_periodic_tank_is_the_same_wherever_its_items_stand() {
    let headless = Headless::new();
    let draw = |[x, y]: [i32; 2]| {
        let at = |dx: i32, dy: i32| format!("position = [{}, {}]", x + dx, y + dy);
        let body = format!(
            "size = [70, 50]\ndt = 0.5\nedges = 'periodic'\ndrops = [{{ {}, radius = 9, height = 1 }}]\n\
             sources = [{{ {}, velocity = [0.3, 0] }}, {{ shape = 'line', {}, length = 20, angle = 30 }}, {{ shape = 'line', {}, length = 400 }}]\n\
             walls = [{{ {}, angle = 60, length = 20 }}, {{ shape = 'slits', {}, length = 400, width = 6, spacing = 20 }}]\n\
             media = [{{ shape = 'disc', {}, length = 21, depth = 15 }}]",
            at(0, 0),
            at(2, 3),
            at(-1, 2),
            at(-20, 0),
            at(-3, -4),
            at(20, 1),
            at(4, 0)
        );
        headless.array(scene(&tank(&body, 120), &[]))
    };
    let middle = draw([35, 25]);
    assert!(middle.peak() > 1.0);
    for [x, y] in [[0, 25], [69, 49], [-140, 101]] {
        let moved = draw([x, y]);
        let back = pixels([70, 50]).map(|(column, row)| {
            at(
                &moved,
                (column as i32 + x - 35).rem_euclid(70) as usize,
                (row as i32 + y - 25).rem_euclid(50) as usize,
            )
        });
        assert!(apart(&back.collect::<Vec<_>>(), middle.values()) < 1e-3, "{x},{y}");
    }
}

#[test]
fn a_tiny_step_moves_the_water_as_far_as_a_usual_one() {
    let headless = Headless::new();
    for items in [
        "drops = [{ position = [20, 16], radius = 15, height = 1 }]",
        "edges = 'absorbing'\ndrops = [{ position = [6, 6], radius = 12, height = 1 }]\nenergy = true",
        "damping = 0.05\nsources = [{ position = [20, 16], frequency = 0.1 }]",
    ] {
        let run = |dt: f64| {
            let mut renderer = headless.renderer(scene(
                &tank(
                    &format!("size = [40, 32]\ndt = {dt}\n{items}"),
                    (12.0 / dt - 0.5).round() as u32,
                ),
                &[],
            ));
            let energy = renderer.tanks().next().unwrap().energy().block_on().unwrap();
            (energy, array_of(&mut renderer))
        };
        let (energy, usual) = run(12.0 / 600.5);
        for dt in [0.004, 0.0008, 0.00002] {
            let (tiny_energy, tiny) = run(dt);
            // A source lags by half a step, which is 0.6% of its swing at the usual one.
            let gap = apart(tiny.values(), usual.values());
            assert!(usual.peak() > 0.1 && gap < 0.01 * usual.peak(), "{items} {dt}: {gap}");
            assert_near(tiny_energy, energy, 0.02 * energy);
        }
    }
}

#[test]
fn water_keeps_its_velocity_between_tiny_and_usual_steps() {
    let (headless, text) = (
        Headless::new(),
        tank("size = [40, 32]\ndrops = [{ position = [20, 16], height = 1 }]", 50),
    );
    let mut renderer = headless.renderer(scene(&text, &[]));
    let mut velocities = Vec::new();
    for dt in [0.1, 0.002, 0.000_01, 0.1] {
        renderer
            .set(renderer.document().with(&edits(&[&format!("wave.dt={dt}")])).unwrap().into())
            .unwrap();
        let tank = renderer.tanks().next().unwrap();
        let [now, before] = tank.heights_at(&[[23.0, 16.0]]).block_on().unwrap();
        velocities.push((now[0] - before[0]) / (dt * tank.resolved().stride() as f64));
    }
    assert!(
        velocities[0].abs() > 0.05 && apart(&velocities, &[velocities[0]; 4]) < 1e-5,
        "{velocities:?}"
    );
}

#[test]
fn rain_leaves_the_level_of_a_closed_tank_alone() {
    let headless = Headless::new();
    for edges in ["free", "periodic"] {
        let body = format!(
            "size = [60, 44]\ndt = 0.5\ndamping = 0.02\nedges = '{edges}'\nrain = {{ rate = 100, radius = 25, height = 2 }}"
        );
        let heights = headless.array(scene(&tank(&body, 4000), &[]));
        assert!(heights.peak() > 0.5);
        assert_near(
            heights.values().iter().map(|&height| f64::from(height)).sum::<f64>() / (60.0 * 44.0),
            0.0,
            2e-3,
        );
    }
}

#[test]
fn a_source_makes_waves_of_its_amplitude_in_any_medium() {
    let headless = Headless::new();
    for speed in [0.5, 1.0, 1.3] {
        for (shape, reach) in [("line", 35.0), ("point", 24.0 * speed)] {
            let body = format!(
                "size = [120, 81]\ndt = 0.5\nedges = 'absorbing'\nmedia = [{{ position = [60, 40], length = 500, depth = 500, speed = {speed} }}]\n\
                 sources = [{{ shape = '{shape}', position = [60, 40], length = 300, amplitude = 2, frequency = {} }}]",
                1.0 / 24.0
            );
            let renderer = headless.renderer(scene(&tank(&body, 900), &[]));
            let experiment = renderer.experiments().next().unwrap();
            assert_near(
                (2.0 * experiment
                    .instruments
                    .intensity_at(experiment.tank, &[[60.0 + reach, 40.0]])
                    .block_on()
                    .unwrap()[0])
                    .sqrt(),
                2.0,
                0.1,
            );
        }
    }
}

#[test]
fn a_screen_has_no_reading_outside_the_tank() {
    let headless = Headless::new();
    let body = "size = [60, 40]\nsources = [{ position = [20, 20] }]\n\
                screens = [{ position = [50, 20], length = 1e6 }, { position = [50, 20], length = 10 }, { position = [70, 20] }]";
    let renderer = headless.renderer(scene(&tank(body, 400), &[]));
    let [long, short, outside] = [0, 1, 2].map(|screen| {
        renderer
            .experiments()
            .next()
            .unwrap()
            .profile(&renderer.scene().wave.screens[screen])
            .block_on()
            .unwrap()
    });
    assert!(apart(&long.along, &(-20..20).map(f64::from).collect::<Vec<_>>()) < 1e-6);
    assert!(apart(&long.intensity[15..26], &short.intensity) < 1e-6 && outside.points.is_empty());
    headless.picture(scene(
        &tank(body, 4),
        &["display.overlays=true", "wave.screens.0.position=[99,0]", "wave.theory=fringes"],
    ));
}
