//! Rays in the tank against geometrical optics, and against its waves.

use pollster::FutureExt;
use raywave::core::{Pose, distance};
use raywave::scene::rays::{Bundle, RayTracer};

use crate::sound::{assert_within, experiment, run, tank};
use crate::support::*;

fn traced(body: &str) -> Bundle {
    let document =
        scene(&tank(&format!("size = [1000, 600]\nedges = 'absorbing'\n{body}"), 0), &[]);
    let resolved = &document.sides()[0];
    RayTracer::new(resolved, 0.0).bundle(&resolved.scene.wave.rays[0])
}

#[test]
fn a_ray_obeys_snell_and_fresnel_and_loses_no_power() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..200 {
        let (degrees, n, turn) =
            (80.0 * random.f64(), 0.5 + 1.5 * random.f64(), 360.0 * random.f64());
        let face = Pose::new([500.0, 300.0], turn);
        let start = Pose::new(face.position, turn + degrees).to_tank([-100.0, 0.0]);
        let bundle = traced(&format!(
            "media = [{{ position = {:?}, angle = {turn}, length = 5000, depth = 4000, speed = {} }}]\n\
             rays = [{{ position = {start:?}, angle = {}, count = 1, partial = true }}]",
            face.to_tank([2000.0, 0.0]),
            1.0 / n,
            turn + degrees
        ));
        let (i, meeting) = (degrees.to_radians(), bundle.rays[0].end.unwrap());
        let t = (i.sin() / n).asin();
        let reflectance = if t.is_nan() { 1.0 } else { ((i - t).sin() / (i + t).sin()).powi(2) };
        assert!(
            (meeting.incidence - degrees).abs() < 1e-4
                && (meeting.reflectance - reflectance).abs() < 1e-6
        );
        for ray in &bundle.rays[1..] {
            let [along, across] = face.to_own(ray.tip().position);
            let wanted = if along > 0.0 { t } else { i };
            assert!((across.atan2(along.abs()) - wanted).abs() < 1e-6, "{degrees} into {n}");
        }
        assert!((bundle.rays[1..].iter().map(|ray| ray.power).sum::<f64>() - 1.0).abs() < 0.0041);
    }
}

#[test]
fn paraxial_rays_meet_the_lens_equation() {
    // Each face of the first three has a radius of 202.5, and n is 1.5.
    for (item, thin_focal_length) in [
        (
            "media = [{ shape = 'lens', length = 40, depth = 1.98, speed = 0.66667, position = [500, 300] }]",
            202.5,
        ),
        (
            "media = [{ shape = 'plano_convex', length = 40, depth = 0.99, speed = 0.66667, position = [500, 300], angle = 180 }]",
            405.0,
        ),
        (
            "media = [{ shape = 'concave', length = 40, depth = 2.3294, speed = 0.66667, position = [500, 300] }]",
            -202.5,
        ),
        (
            "media = [{ shape = 'disc', length = 60, depth = 60, speed = 0.66667, position = [500, 300] }]",
            45.0,
        ),
        (
            "media = [{ length = 5000, depth = 5000, speed = 0.75 }, { shape = 'lens', length = 40, depth = 1.98, speed = 0.5, position = [500, 300] }]",
            202.5,
        ),
        ("walls = [{ shape = 'arc', focus = 90, position = [500, 300], angle = 180 }]", 90.0),
        ("walls = [{ shape = 'parabola', focus = 90, position = [500, 300] }]", -90.0),
    ] {
        for x in [20, 440, 950] {
            let bundle = traced(&format!(
                "{item}\nrays = [{{ shape = 'principal', position = [{x}, 299.8] }}]"
            ));
            let (imaging, focus) = (bundle.imaging.unwrap(), bundle.focus.unwrap());
            // From its other side, a hollow mirror is a bulging one.
            let turned = if imaging.lens.is_mirror && x > 500 { -1.0 } else { 1.0 };
            assert!(
                (imaging.lens.focal_length / thin_focal_length - turned).abs() < 0.003,
                "{item}"
            );
            assert_within(
                "v",
                imaging.lens.distance_of_image(focus.at),
                imaging.image_distance(),
                0.2,
            );
            assert_eq!(focus.is_virtual, imaging.image_distance() < 0.0);
        }
    }
}

#[test]
fn a_ray_in_an_even_gradient_is_an_arc_of_a_circle() {
    // The speed is y / 600, so rays are circles about points of the line y = 0.
    let bundle = traced(
        "media = [{ shape = 'gradient', position = [500, 360], angle = -90, length = 2000, depth = 480, speed = 0.2 }]\n\
         rays = [{ position = [260, 180], angle = 53.130102, count = 1 }]",
    );
    let within = Vec::from_iter(bundle.rays[0].points.iter().filter(|point| point[1] > 120.0));
    assert!(within.len() > 500);
    assert!(within.iter().all(|&&point| (distance(point, [500.0, 0.0]) - 300.0).abs() < 0.01));
}

#[test]
fn a_raindrop_turns_red_by_42_degrees_and_violet_by_less() {
    let bundle = traced(
        "media = [{ shape = 'disc', position = [500, 300], length = 200, depth = 200, speed = 0.75019, dispersion = 0.006 }]\n\
         rays = [{ position = [100, 215], length = 20, count = 41, white = true, partial = true, reflections = 1 }]",
    );
    for (wavelength, n) in [(680.0, 1.3307f64), (589.0, 1.333), (410.0, 1.3426)] {
        let leaving =
            bundle.rays.iter().filter(|ray| ray.wavelength == wavelength && ray.turns == 3);
        let widest = leaving.map(|ray| 180.0 - ray.tip().degrees()).fold(0.0, f64::max);
        // Descartes's ray.
        let i = ((n * n - 1.0) / 3.0).sqrt().acos();
        assert_within(
            "the rainbow",
            widest,
            (4.0 * (i.sin() / n).asin() - 2.0 * i).to_degrees(),
            0.3,
        );
    }
}

#[test]
fn wavelets_pass_a_slit_and_their_envelope_is_the_next_wavefront() {
    let bundle = traced(
        "walls = [{ shape = 'slits', boundary = 'absorbing', slits = 1, width = 45, position = [200, 300], length = 900 }]\n\
         media = [{ position = [420, 300], length = 900, depth = 400, speed = 0.5 }]\n\
         rays = [{ position = [100, 300], length = 200, count = 21, wavefront = 101, wavelet_radius = 59 }]",
    );
    assert_eq!(bundle.wavefront.len(), 5);
    let points = || bundle.wavelets.iter().flatten();
    // 19 of the optical path lie before the medium, and the other 40 cover 20 in it.
    assert!((points().map(|point| point[0]).fold(0.0, f64::max) - 240.0).abs() < 1e-3);
    assert!((points().map(|point| point[1]).fold(0.0, f64::max) - 379.0).abs() < 1e-3);
}

#[test]
fn rays_bend_and_reflect_in_a_speed_map_and_at_a_thick_wall() {
    let folder = Folder::new();
    let speed = |(x, _): (u32, u32)| [1.0, 0.5, 0.0][usize::from(x >= 40) + usize::from(x >= 80)];
    raywave::io::Array::<f32>::new(vec![100, 100], pixels([100, 100]).map(speed).collect())
        .write(&folder.path("a.npy"))
        .unwrap();
    let body = "size = [100, 100]\nedges = 'absorbing'\nspeed_map = 'a.npy'\nwalls = [{ position = [5, 50], thickness = 10 }]\nrays = [{ position = [30, 5], angle = 30, count = 1, reflections = 2 }]";
    folder.write("a.toml", tank(body, 0));
    let document = raywave::scene::open(&folder.path("a.toml"), &[]).unwrap().document;
    let rays =
        RayTracer::new(&document.sides()[0], 0.0).bundle(&document.scene().wave.rays[0]).rays;
    let [first, second] = [0, 1].map(|ray| rays[ray].end.unwrap());
    assert!(
        (first.incidence - 0.25f64.asin().to_degrees()).abs() < 1.0
            && (first.at[0] - 79.5).abs() < 0.5,
        "{first:?}"
    );
    assert!(
        (second.incidence - 30.0).abs() < 2.0 && (second.at[0] - 10.0).abs() < 1e-6,
        "{second:?}"
    );
}

#[test]
fn short_waves_focus_where_the_rays_do_and_long_ones_more_weakly() {
    let headless = Headless::new();
    let focused = |item: &str, wavelength: f64| {
        let body = format!(
            "size = [200, 200]\ndt = 0.7\nedges = 'absorbing'\nsources = [{{ shape = 'line', position = [2, 100], length = 400, frequency = {} }}]\n\
             {item}\nrays = [{{ position = [2, 100], length = 140, count = 15, focus = true }}]",
            1.0 / wavelength
        );
        let renderer = run(&headless, &body, 700);
        let (experiment, axis) =
            (experiment(&renderer), Vec::from_iter((90..180).map(|x| [f64::from(x), 100.0])));
        let resolved = experiment.tank.resolved();
        let focus =
            RayTracer::new(resolved, 0.0).bundle(&resolved.scene.wave.rays[0]).focus.unwrap().at;
        let intensity =
            experiment.instruments.intensity_at(experiment.tank, &axis).block_on().unwrap();
        let (at, brightest) =
            axis.iter().zip(intensity).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        println!(
            "{wavelength} cells: waves at {}, rays at {:.1}, gain {:.1}",
            at[0],
            focus[0],
            2.0 * brightest
        );
        ((at[0] - focus[0]).abs() / wavelength, brightest)
    };
    // A parabola has no aberration. The wave that comes in ripples its focus every half a wavelength.
    assert!(focused("walls = [{ shape = 'parabola', position = [190, 100], angle = 180, length = 190, focus = 60 }]", 10.0).0 < 0.25);
    // This lens has, and its focus is some two wavelengths long.
    let lens = "media = [{ shape = 'plano_convex', position = [50, 100], length = 150, depth = 75, speed = 0.6 }]";
    let [(off, sharp), (_, blurred)] = [14.0, 70.0].map(|wavelength| focused(lens, wavelength));
    assert!(off < 1.0 && sharp > 3.0 * blurred);
}

#[test]
fn rays_are_traced_again_only_if_a_wall_moves() {
    let headless = Headless::new();
    for velocity in [0.0, 0.25] {
        let body = format!(
            "size = [100, 40]\ndt = 0.5\nrays = [{{ position = [10, 20], count = 1 }}]\n\
             walls = [{{ position = [50, 20], length = 30, velocity = [{velocity}, 0] }}]"
        );
        let mut renderer = run(&headless, &body, 0);
        let [first, later] = [0, 80].map(|step| {
            crate::wave::advance(&mut renderer, step);
            renderer.tanks().next().unwrap().rays(&renderer.scene().wave.rays)
        });
        assert_near(later.bundles[0].rays[0].end.unwrap().at[0], 50.0 + 40.0 * velocity, 1e-6);
        assert_eq!(std::rc::Rc::ptr_eq(&first, &later), velocity == 0.0);
    }
}
