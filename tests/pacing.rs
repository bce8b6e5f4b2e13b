//! The frame budget, drafts and batches, against a pretended GPU, display and clock.

use std::time::Duration;

use pollster::FutureExt;
use raywave::core::{BatchSize, DraftResolution, FrameBudget, FrameTimes, MAX_WORK_A_PIXEL};
use raywave::gpu::Format;
use raywave::render::{ImageSpec, Output};

use crate::support::*;
use crate::wave::{field, with_arrays};

/// Seconds for a full picture, for the rest of a frame's work, and for the work of showing it.
type Costs = [f64; 3];

const SLOW: Costs = [0.25, 0.003, 0.002];
const FAST: Costs = [0.002, 0.0005, 0.0001];

/// The mean rows of a 1280x720 window and its frames a second, once both have settled.
fn run([full, rest, showing]: Costs, hertz: f64, fps: f64, has_vsync: bool) -> (f64, f64) {
    let seconds = Duration::from_secs_f64;
    let (mut budget, mut resolution) =
        (FrameBudget::new(fps, seconds(1.0 / hertz)), DraftResolution::default());
    let (mut now, mut rng, mut frames) = (0.0, fastrand::Rng::with_seed(1), Vec::new());
    for _ in 0..1000 {
        let (start, allowed) = (now, budget.for_picture(Duration::ZERO));
        let size = resolution.choose([1280, 720], 0.0, allowed);
        let picture =
            full * f64::from(size[0] * size[1]) / (1280.0 * 720.0) * (0.95 + 0.1 * rng.f64());
        resolution.note(size, 1.0, seconds(picture), allowed);
        now += picture + rest + showing;
        if has_vsync {
            now = (now * hertz).ceil() / hertz;
        }
        let work = picture + rest;
        budget.note(FrameTimes {
            picture: seconds(picture),
            work: seconds(work),
            present: seconds(now - start - work),
        });
        now = now.max(start + budget.least_gap().as_secs_f64());
        frames.push((f64::from(size[1]), now - start));
    }
    let (rows, time) =
        frames[500..].iter().fold((0.0, 0.0), |sum, frame| (sum.0 + frame.0, sum.1 + frame.1));
    (rows / 500.0, 500.0 / time)
}

#[test]
fn the_wait_for_the_retrace_costs_a_slow_gpu_no_rows() {
    for (hertz, fps, held) in [
        (30.0, 30.0, 30.0),
        (30.0, 60.0, 30.0),
        (60.0, 30.0, 30.0),
        (60.0, 60.0, 60.0),
        (144.0, 30.0, 28.8),
        (144.0, 60.0, 72.0),
    ] {
        let ((free_rows, _), (rows, rate)) =
            (run(SLOW, hertz, fps, false), run(SLOW, hertz, fps, true));
        println!(
            "{hertz} Hz at --fps {fps}: {rows:.0} rows and {rate:.1} a second; {free_rows:.0} rows without vsync"
        );
        let most = 720.0 * ((1.0 / held - SLOW[1] - SLOW[2]) / SLOW[0]).sqrt();
        assert!(
            rows >= 0.85 * free_rows && rows >= 0.75 * most && rate >= 0.93 * held,
            "{hertz} Hz at {fps}"
        );
    }
}

/// On a busy machine some frames are late whatever is drawn, and that must not shrink the rest.
#[test]
fn frames_that_are_late_by_chance_cost_no_rows() {
    let millis = |millis: f64| Duration::from_secs_f64(millis / 1000.0);
    let budget_after = |presents: [f64; 2]| {
        let mut budget = FrameBudget::new(60.0, millis(1000.0 / 60.0));
        for frame in 0..300 {
            let (work, present) =
                if frame % 10 == 0 { (16.2, presents[1]) } else { (13.0, presents[0]) };
            budget.note(FrameTimes {
                picture: millis(work - 6.0),
                work: millis(work),
                present: millis(present),
            });
        }
        budget.for_picture(Duration::ZERO)
    };
    assert_eq!(budget_after([3.6, 17.1]), budget_after([0.6, 0.6]));
}

#[test]
fn a_fast_gpu_holds_the_displays_rate_at_full_resolution() {
    for hertz in [30.0, 60.0, 144.0] {
        for fps in [30.0, 60.0, 1000.0] {
            let (rows, rate) = run(FAST, hertz, fps, true);
            assert!(
                rows == 720.0 && rate > 0.999 * hertz,
                "{hertz} Hz at {fps}: {rows} rows, {rate} a second"
            );
        }
    }
}

#[test]
fn no_batch_runs_long_when_glass_follows_cheap_sky() {
    const WORK_A_BATCH: f64 = 3e7;
    for work_a_second in [1e8, 1e10] {
        // The work of each tile's pixels.
        let tiles: Vec<f64> = [(3000, 8.0), (20, 2e5), (2000, 30.0), (300, 9000.0)]
            .iter()
            .flat_map(|&(count, work)| vec![work; count])
            .collect();
        let (mut sizes, mut done, mut spent) = (BatchSize::default(), 0, 0.0);
        while done < tiles.len() {
            let batch = sizes.next((tiles.len() - done) as u32, WORK_A_BATCH, |pieces| {
                256.0 * f64::from(pieces)
            });
            let (run, limit) =
                (&tiles[done..][..batch.pieces as usize], f64::from(batch.work_a_pixel));
            let work: f64 = run.iter().map(|work| 256.0 * work.min(limit)).sum();
            assert!(work <= WORK_A_BATCH.max(256.0 * f64::from(MAX_WORK_A_PIXEL)));
            spent += work;
            if run.iter().any(|&work| work > limit) {
                sizes.note_given_up(batch);
            } else {
                sizes.note_done(batch.pieces, Duration::from_secs_f64(work / work_a_second));
                done += run.len();
            }
        }
        assert!(spent < 1.3 * 256.0 * tiles.iter().sum::<f64>(), "too much is drawn twice");
    }
}

#[test]
fn a_draft_of_the_tank_may_blur_but_shows_no_false_wavelength() {
    let headless = Headless::new();
    let stripes =
        |period: f64| field([720, 360], |x, _| (std::f64::consts::TAU * x / period).sin());
    let draft = |period: f64, size: [u32; 2], sets: &[&str]| {
        let text = "view = 'wave'\nwave = { size = [720, 360], speed = 0.01, edges = 'periodic', range = 1, colors = 'grey' }";
        let mut renderer =
            headless.renderer(with_arrays(text, sets, &[("initial", &stripes(period))]));
        let frame = ImageSpec { size, antialias: false };
        for step in 1..=16 {
            crate::wave::advance(&mut renderer, step);
            renderer.draft(frame, Duration::from_nanos(1)).block_on().unwrap();
        }
        let screen = headless.0.gpu.framebuffer(size, &[Format::Bytes]).unwrap();
        renderer.display(&screen, Output::Encoded).block_on().unwrap();
        let picture = headless.0.gpu.read_picture(&screen, [0, 0], size).block_on().unwrap();
        let row: Vec<u8> =
            (size[0] * 3 / 8..size[0] * 5 / 8).map(|x| picture.at(x, size[1] / 2)[0]).collect();
        (renderer.resolution(), row.iter().max().unwrap() - row.iter().min().unwrap())
    };
    // With no time at all, it still has a pixel for each cell.
    let (resolution, contrast) = draft(9.0, [1440, 720], &[]);
    assert!(resolution == [720, 360] && contrast > 200);
    // Where the window has fewer pixels than that, short waves fade and long ones stay.
    assert!(draft(9.0, [90, 45], &[]).1 <= 2 && draft(120.0, [90, 45], &[]).1 > 200);
    let from_above =
        ["wave.view=surface", "wave.lift=0", "wave.camera={eye=[0,3,0.01],target=[0,0,0]}"];
    let (resolution, contrast) = draft(9.0, [1440, 720], &from_above);
    assert!(resolution[1] < 60 && contrast < 20, "{resolution:?} {contrast}");
}

#[test]
fn a_slanted_edge_in_a_draft_is_straighter_than_its_steps() {
    let text = "view = 'phong'\nbackground = '#000000'\nlights = []\ncamera = { eye = [0, 0, 5], target = [0, 0, 0] }\n\
                objects = [{ shape = 'triangle', vertices = [[-20, -7, 0], [20, -20, 0], [20, 7, 0]], emission = [1, 1, 1] }]";
    let (headless, size) = (Headless::new(), [960, 640]);
    let mut renderer = headless.renderer(scene(text, &[]));
    for fov in ["camera.fov=41", "camera.fov=40"] {
        renderer.set(scene(text, &[fov]).into()).unwrap();
        renderer
            .draft(ImageSpec { size, antialias: false }, Duration::from_nanos(1))
            .block_on()
            .unwrap();
    }
    let (Headless(resources), small) = (&headless, renderer.display_size(size));
    let [screen, draft, window] =
        [size, small, size].map(|size| resources.gpu.framebuffer(size, &[Format::Bytes]).unwrap());
    renderer.display(&screen, Output::Encoded).block_on().unwrap();
    let picture = resources.gpu.read_picture(&screen, [0, 0], size).block_on().unwrap();

    // The window may do the enlarging itself.
    renderer.display(&draft, Output::Encoded).block_on().unwrap();
    resources.gpu.draw(resources.stretch(draft.texture(), &window).unwrap());
    let enlarged = resources.gpu.read_picture(&window, [0, 0], size).block_on().unwrap();
    assert!(small == renderer.resolution() && enlarged.pixels == picture.pixels);

    // How far the white in a column is from what the true edge leaves, in the draft's pixels.
    let scale = f64::from(size[1]) / f64::from(renderer.resolution()[1]);
    let error = |x: u32| {
        let white: f64 = (0..size[1]).map(|y| f64::from(picture.at(x, y)[0]) / 255.0).sum();
        (white - 320.0 - 0.35 * (f64::from(x) + 0.5 - 480.0)) / scale
    };
    let spread = ((160..800).map(|x| error(x).powi(2)).sum::<f64>() / 640.0).sqrt();
    // Steps of one pixel are off by 0.29, and by 0.2 once they are blended.
    assert!(scale > 2.0 && spread < 0.14, "{scale} {spread}");
}
