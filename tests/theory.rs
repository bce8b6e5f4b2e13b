//! `measure` applies a law only where it holds, and reports an error wherever there is one.

use pollster::FutureExt;
use raywave::render::TheoryCheck;
use raywave::scene::Document;

use crate::support::*;

fn verdict(headless: &Headless, document: Document) -> TheoryCheck {
    headless
        .renderer(document)
        .experiments()
        .next()
        .unwrap()
        .check_theory()
        .block_on()
        .unwrap()
        .unwrap()
}

fn filled(speed: f64) -> String {
    format!("wave.media=[{{position=[180,135],length=999,depth=999,speed={speed}}}]")
}

#[test]
fn the_law_takes_the_medium_and_the_sign_of_the_amplitude_into_account() {
    let headless = Headless::new();
    for (name, sets, wanted) in [
        ("mach-cone", &[&*filled(0.6)][..], f64::asin(144.0 / 420.0).to_degrees()),
        ("mach-cone", &["wave.sources.0.amplitude=-1"], f64::asin(240.0 / 420.0).to_degrees()),
        ("doppler", &[&filled(1.25), "render.steps=700"], 10.0 / (1.0 - 80.0 / 300.0)),
        ("two-sources", &["wave.sources.1.amplitude=-1.3"], f64::asin(16.0 / 48.0).to_degrees()),
        (
            "two-sources",
            &[&filled(0.75), "render.steps=1300"],
            f64::asin(1.5 * 12.0 / 48.0).to_degrees(),
        ),
        ("drum", &[&filled(0.5), "render.steps=9000"], 60.0 * f64::hypot(2.0 / 80.0, 2.0 / 70.0)),
    ] {
        let findings = verdict(&headless, preset(name, sets)).findings;
        assert_near(findings.last().unwrap().theory, wanted, 0.01 * wanted);
        assert!(
            findings.iter().all(|finding| finding.error().is_some_and(|error| error.abs() < 1.5)),
            "{name} {sets:?}: {findings:?}"
        );
    }
}

#[test]
fn outside_its_conditions_no_law_applies_and_the_cause_is_named() {
    let headless = Headless::new();
    for (name, set, cause) in [
        ("two-sources", "wave.walls=[{position=[180,230],angle=90,length=500}]", "no walls"),
        ("two-sources", "wave.edges=free", "absorbing edges"),
        ("two-sources", "wave.sources.2={position=[70,20],frequency=15}", "in a row"),
        ("two-sources", "wave.sources.0.pulse=3", "steady sources"),
        ("two-sources", "wave.screens.0.position=[900,9]", "within the tank"),
        ("double-slit", "wave.walls.0.length=150", "whole tank"),
        ("double-slit", "wave.screens.0.position=[30,135]", "beyond the slits"),
        ("refraction", "wave.media.0={depth=25,position=[180,142]}", "slab"),
        ("refraction", "wave.sources.0.length=30", "four wavelengths"),
        ("doppler", "wave.media=[{speed=0.5}]", "one speed"),
        ("doppler", "wave.sources.0.velocity=[300,0]", "frequency 0"),
        ("drum", "wave.sources=[{position=[9,9]}]", "left to ring"),
    ] {
        let verdict = verdict(&headless, preset(name, &[set, "render.steps=1"]));
        assert_says(&verdict.law, &["No law applies", cause]);
        assert!(verdict.findings.is_empty());
    }
}

#[test]
fn a_drum_that_is_out_of_tune_is_reported_so() {
    for factor in [0.6, 0.85, 1.2] {
        let folder = Folder::new();
        let step = include_str!("../glsl/lib/next_height.glsl")
            .replace("+ courant2 *", &format!("+ {factor} * courant2 *"));
        folder.write("lib/next_height.glsl", step);
        for finding in
            verdict(&Headless::with_shaders(Some(&folder.path(""))), preset("drum", &[])).findings
        {
            assert_near(finding.error().unwrap(), 100.0 * (f64::sqrt(factor) - 1.0), 0.3);
        }
    }
}

#[test]
fn a_tone_too_faint_to_see_takes_no_other_tones_peak() {
    let sets = [
        "wave.size=[110,78]",
        "wave.drops.0.position=[13.05,44.07]",
        "wave.probes.0.position=[31.1,52.97]",
    ];
    let findings = verdict(&Headless::new(), preset("drum", &sets)).findings;
    let errors: Vec<f64> = findings.iter().filter_map(|finding| finding.error()).collect();
    assert!(errors.len() >= 2 && errors.iter().all(|error| error.abs() < 0.3), "{errors:?}");
}

/// The built-in shaders are right, and these waves are long enough for the grid.
#[test]
fn no_random_tank_is_given_a_false_error() {
    let (headless, mut measured, mut faults) = (Headless::new(), 0, Vec::new());
    for seed in 0..42 * times() {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut from =
            |low: f64, high: f64| (100.0 * (low + (high - low) * rng.f64())).round() / 100.0;
        let (frequency, amplitude) = (from(12.0, 17.0), from(-2.0, 2.0));
        let (name, sets) = match seed % 7 {
            0 => (
                "two-sources",
                format!(
                    "wave.sources.0={{position=[{},{}],amplitude={amplitude},phase={}}};wave.screens.0={{position=[{},135],angle={},length={}}}",
                    from(40.0, 90.0),
                    from(70.0, 130.0),
                    from(0.0, 360.0),
                    from(150.0, 340.0),
                    from(-20.0, 20.0),
                    from(150.0, 500.0)
                ),
            ),
            1 => (
                "double-slit",
                format!(
                    "wave.sources=[{{position=[{},{}],frequency={frequency}}}];wave.walls.0={{position=[100,135],slits={},width={},spacing={}}}",
                    from(5.0, 80.0),
                    from(80.0, 190.0),
                    from(1.0, 4.0).round(),
                    from(8.0, 40.0),
                    from(30.0, 60.0)
                ),
            ),
            2 => (
                "double-slit",
                format!(
                    "wave.sources.0={{frequency={frequency},angle={}}};wave.walls.0={{slits={},width={},spacing={}}};wave.screens.0.position.0={}",
                    from(-8.0, 8.0),
                    from(1.0, 4.0).round(),
                    from(8.0, 50.0),
                    from(30.0, 60.0),
                    from(120.0, 340.0)
                ),
            ),
            3 => (
                "refraction",
                format!(
                    "wave.sources.0={{position=[{},60],angle={},length={},frequency={frequency}}};wave.media.0={{speed={},depth={}}}",
                    from(60.0, 150.0),
                    from(30.0, 90.0),
                    from(70.0, 150.0),
                    from(0.65, 1.4),
                    from(170.0, 240.0)
                ),
            ),
            4 => (
                "doppler",
                format!(
                    "wave.sources.0={{velocity=[{},{}],frequency={}}};wave.probes.0.position=[{},{}]",
                    from(10.0, 100.0),
                    from(-30.0, 30.0),
                    from(5.0, 8.0),
                    from(0.0, 350.0),
                    from(0.0, 260.0)
                ),
            ),
            5 => (
                "mach-cone",
                format!(
                    "wave.sources.0={{velocity=[{},{}],amplitude={amplitude},blur={}}};render.steps={}",
                    from(260.0, 700.0),
                    from(-60.0, 60.0),
                    from(2.0, 4.0),
                    from(200.0, 400.0).round()
                ),
            ),
            _ => (
                "drum",
                format!(
                    "wave.size=[{},{}];wave.drops.0.position=[{},{}];wave.probes.0.position=[{},{}]",
                    from(61.0, 120.0).round(),
                    from(61.0, 90.0).round(),
                    from(5.0, 55.0),
                    from(5.0, 55.0),
                    from(5.0, 55.0),
                    from(5.0, 55.0)
                ),
            ),
        };
        let steps = (![5, 6].contains(&(seed % 7)))
            .then(|| format!("render.steps={}", from(700.0, 1400.0).round()));
        let sets: Vec<_> = sets.split(';').chain(steps.as_deref()).collect();
        let verdict = verdict(&headless, preset(name, &sets));
        let errors: Vec<_> =
            verdict.findings.iter().filter_map(|finding| finding.error()).collect();
        println!("{seed} {name}: {errors:.1?} {}", verdict.law);
        measured += u64::from(!errors.is_empty());
        faults.extend(
            errors
                .iter()
                .any(|error| error.abs() > 2.0)
                .then(|| format!("{name} {sets:?}: {errors:.1?}")),
        );
    }
    assert!(
        faults.is_empty() && measured >= 21 * times(),
        "{measured} were measured\n{}",
        faults.join("\n")
    );
}
