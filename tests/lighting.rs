//! The lighting equation and the camera, in both views that draw objects.

use cgmath::InnerSpace;
use raywave::core::Vec3;
use raywave::scene::Shape;

use crate::support::*;

/// The share of pixels that differ from the formulas by more than `tolerance`.
pub fn share_wrong(headless: &Headless, text: &str, sets: &[&str], tolerance: f64) -> f64 {
    let document = scene(text, sets);
    let (wanted, size) = (document.scene().clone(), document.scene().render.size);
    let array = headless.array(document);
    let wrong = |&(x, y): &(u32, u32)| {
        apart(&rgb(&array, x, y), &oracle::color(&wanted, f64::from(x) + 0.5, f64::from(y) + 0.5))
            > tolerance
    };
    pixels(size).filter(wrong).count() as f64 / f64::from(size[0] * size[1])
}

#[test]
fn random_scenes_follow_the_formulas() {
    let headless = Headless::new();
    for seed in 0..16 {
        let text = random::world(seed, 1.0, 0.0);
        // A few pixels lie so near an edge that rounding picks their side.
        let traced = share_wrong(&headless, &text, &["view=trace"], 1e-3);
        assert!(traced < 0.004, "seed {seed}: {traced} of the traced pixels are wrong");
        let rasterised = share_wrong(&headless, &text, &["view=phong", "phong.segments=256"], 3e-3);
        assert!(rasterised < 0.004, "seed {seed}: {rasterised} of the rasterised pixels are wrong");
    }
}

#[test]
fn raster_and_trace_agree_on_every_shape() {
    let text = "
        render.size = [96, 72]
        phong.segments = 256
        trace.shadows = false
        lights = [{ position = [2, 3, 4] }]
        objects = [{ position = [0.2, -0.3, 0], rotation = [35, 25, 10], scale = [1.3, 0.9, 1.1] }]";
    let headless = Headless::new();
    for shape in Shape::ALL.iter().filter(|&&shape| shape != Shape::Model) {
        let shape = format!("objects.0.shape={}", shape.word());
        let [rasterised, traced] = VIEWS.map(|view| headless.array(scene(text, &[view, &shape])));
        let empty = headless.array(scene(text, &["objects=[]"]));
        assert!(share_apart(&traced, &empty, 0.01) > 0.03, "{shape} is not seen");
        let share = share_apart(&rasterised, &traced, 0.01);
        assert!(share < 0.004, "{shape}: {share} of the pixels differ");
    }
}

const BACKLIT: &str = "
    render.size = [9, 9]
    camera = { eye = [5, 0, 1], up = [0, 0, 1], fov = 1 }
    lights = [{ direction = [-1, 0, -0.1] }]
    objects = [{ shape = 'quad', ambient = 0, diffuse = 0, specular = 1, shininess = 8 }]
    trace.shadows = false";

#[test]
fn a_light_behind_a_surface_gives_no_highlight() {
    let headless = Headless::new();
    for view in VIEWS {
        for model in ["phong.model=phong", "phong.model=blinn"] {
            assert_eq!(headless.centre(scene(BACKLIT, &[view, model])), 0.0);
        }
        assert_near(
            headless.centre(scene(BACKLIT, &[view, "mistakes.highlights_from_behind=true"])),
            0.70,
            0.005,
        );
    }
}

#[test]
fn normals_stay_square_to_a_stretched_surface() {
    // The unit sphere's normal (1, 1, 0), stretched by (2, 1, 1), lies at (sqrt 2, sqrt 1/2, 0).
    let text = "
        render.size = [9, 9]
        camera = { eye = [4, 5, 0], target = [1.41421356, 0.70710678, 0], fov = 5 }
        lights = [{ direction = [0, 1, 0] }]
        objects = [{ scale = [2, 1, 1], color = [1, 1, 1], ambient = 0, specular = 0 }]";
    let headless = Headless::new();
    for view in VIEWS {
        assert_near(headless.centre(scene(text, &[view])), 0.894, 0.002);
        assert_near(
            headless.centre(scene(text, &[view, "mistakes.wrong_normal_matrix=true"])),
            0.447,
            0.002,
        );
    }
}

#[test]
fn shininess_zero_gives_all_or_nothing_and_never_nan() {
    let text = "render.size = [64, 64]\nlights = [{ direction = [1, 0, 0.2] }]\nobjects = [{ ambient = 0, diffuse = 0, shininess = 0 }]";
    let headless = Headless::new();
    for view in VIEWS {
        for model in ["phong.model=phong", "phong.model=blinn"] {
            let array = headless.array(scene(text, &[view, model]));
            assert!(array.values().iter().all(|&value| value == 0.0 || (value - 0.5).abs() < 1e-6));
            assert_near(array.peak(), 0.5, 1e-6);
        }
    }
}

#[test]
fn looking_along_up_shows_a_centred_disc() {
    let text = "render.size = [101, 101]\ncamera.eye = [0, 5, 0]\nobjects = [{}]";
    let headless = Headless::new();
    for view in VIEWS {
        let array = headless.array(scene(text, &[view]));
        for (x, y) in pixels([101, 101]) {
            let radius = (f64::from(x) - 50.0).hypot(f64::from(y) - 50.0);
            assert!(
                (radius - 24.9).abs() < 0.1 || (rgb(&array, x, y)[0] > 0.0) == (radius < 24.9),
                "{view} at {x},{y}"
            );
        }
    }
}

#[test]
fn the_picture_does_not_depend_on_units_or_origin() {
    let headless = Headless::new();
    for (view, seed) in VIEWS.into_iter().flat_map(|view| (0..4).map(move |seed| (view, seed))) {
        let plain = headless.array(scene(&random::world(seed, 1.0, 0.0), &[view]));
        for (unit, origin) in [(0.001, 0.0), (1000.0, 0.0), (1.0, 10_000.0)] {
            let share = share_apart(
                &plain,
                &headless.array(scene(&random::world(seed, unit, origin), &[view])),
                1e-3,
            );
            assert!(share < 0.003, "{view}, seed {seed}, unit {unit}, origin {origin}: {share}");
        }
    }
}

#[test]
fn gouraud_blends_the_vertices_and_flat_lights_the_centre() {
    let text = "render.size = [60, 60]\nlights = [{ position = [0.6, 0.2, 1] }]\nobjects = [{ shape = 'quad', shininess = 2 }]";
    let (headless, wanted) = (Headless::new(), scene(text, &[]).scene().clone());
    let lit = |p: Vec3| {
        oracle::lit(
            &wanted,
            &wanted.objects[0],
            p,
            Vec3::unit_z(),
            (Vec3::new(0.0, 0.0, 5.0) - p).normalize(),
        )
        .x
    };
    let [gouraud, flat] = ["phong.shading=gouraud", "phong.shading=flat"]
        .map(|shading| headless.array(scene(text, &[shading])));
    let [a, b, c] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0)].map(|(x, y)| Vec3::new(x, y, 0.0));
    for (x, y) in [(38, 36), (42, 24), (26, 42)] {
        let (eye, way) = oracle::camera_ray(&wanted, f64::from(x) + 0.5, f64::from(y) + 0.5);
        let p = eye - way * (eye.z / way.z);
        let blend =
            lit(a) * (1.0 - p.x) / 2.0 + lit(b) * (p.x - p.y) / 2.0 + lit(c) * (1.0 + p.y) / 2.0;
        assert_near(rgb(&gouraud, x, y)[0], blend, 1e-3);
        assert_near(rgb(&flat, x, y)[0], lit((a + b + c) / 3.0), 1e-5);
    }
    // With many more vertices, Gouraud closes in on the true picture.
    assert!(share_wrong(&headless, text, &["phong.shading=gouraud"], 0.01) > 0.1);
    assert_eq!(
        share_wrong(&headless, text, &["phong.shading=gouraud", "phong.subdivisions=64"], 0.01),
        0.0
    );
}

#[test]
fn the_camera_may_stand_inside_or_against_objects() {
    let text = "
        render.size = [40, 30]
        camera = { eye = [0.2, 0.01, 0.5], target = [0, 0, -400], fov = 100 }
        lights = [{ position = [0, 3, 0] }]
        objects = [{ shape = 'box', scale = [3, 8, 900] }, { shape = 'plane' }, { shape = 'quad', position = [0, 1.5, -1] }]";
    let headless = Headless::new();
    for view in VIEWS {
        assert!(share_wrong(&headless, text, &[view], 3e-3) < 0.004, "{view}");
    }
}

#[test]
fn the_checker_alternates_and_the_sky_grades() {
    let floor = "
        render.size = [4, 4]
        camera = { eye = [0, 2, 0], up = [0, 0, -1], fov = 90 }
        objects = [{ shape = 'plane', ambient = 1, color = [1, 1, 1], checker = 1, checker_color = [0, 0, 0] }]";
    let sky = "render.size = [1, 1]\nsky = { show = true, zenith = [1, 1, 1], horizon = [0.5, 0.5, 0.5], ground = [0, 0, 0] }";
    let headless = Headless::new();
    for view in VIEWS {
        let array = headless.array(scene(floor, &[view]));
        let corner = rgb(&array, 0, 0)[0];
        assert!(
            pixels([4, 4])
                .all(|(x, y)| (rgb(&array, x, y)[0] - corner).abs() == f64::from((x + y) % 2))
        );
        for (eye, value) in [("[0,-5,0]", 1.0), ("[0,0,5]", 0.5), ("[0,5,0]", 0.0)] {
            assert_near(
                headless.centre(scene(sky, &[view, &format!("camera.eye={eye}")])),
                value,
                1e-5,
            );
        }
    }
}
