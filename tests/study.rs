//! Taking a picture apart, and setting two side by side.

use cgmath::InnerSpace;
use raywave::io::Array;

use crate::support::*;

#[test]
fn the_terms_alone_add_up_to_the_whole() {
    let (headless, text) = (Headless::new(), random::world(3, 1.0, 0.0));
    let terms = ["emission", "ambient", "diffuse", "specular", "background"];
    for view in ["view=phong", "view=trace"] {
        let whole = headless.array(scene(&text, &[view]));
        let mut total = vec![0.0; whole.values().len()];
        for alone in terms {
            let sets = terms.map(|term| format!("show.{term}={}", term == alone));
            let part = headless
                .array(scene(&text, &[&sets.each_ref().map(String::as_str)[..], &[view]].concat()));
            assert!(part.peak() > 0.01, "{alone} is empty");
            total.iter_mut().zip(part.values()).for_each(|(total, part)| *total += part);
        }
        assert!(apart(&total, whole.values()) < 1e-4);
    }
}

#[test]
fn channels_hold_the_mask_normal_depth_and_ray_count() {
    let text = "render.size = [41, 41]\nlights = [{ direction = [1, 0, 0] }]\nobjects = [{ shape = 'box', rotation = [20, 30, 0], mirror = 0.5 }]";
    let (headless, wanted) = (Headless::new(), scene(text, &[]).scene().clone());
    for view in ["view=phong", "view=trace"] {
        let [mask, normals, depth, rays] = ["mask", "normals", "depth", "rays"]
            .map(|name| headless.array(scene(text, &[view, &format!("show.channel={name}")])));
        for (x, y) in [(20, 20), (14, 24), (25, 15), (1, 1)] {
            let (eye, way) = oracle::camera_ray(&wanted, f64::from(x) + 0.5, f64::from(y) + 0.5);
            let (t, normal) = oracle::nearest(&wanted, eye, way)
                .map_or((0.0, [0.0; 3]), |(t, normal, _)| (t, normal.into()));
            assert_eq!(rgb(&mask, x, y), [f64::from(t > 0.0); 3]);
            assert!(apart(&rgb(&normals, x, y), &normal) < 1e-4);
            assert_near(rgb(&depth, x, y)[0], t, 2e-3);
            let more = if view == "view=trace" {
                f64::from(t > 0.0) + f64::from(normal[0] > 0.0)
            } else {
                0.0
            };
            assert_eq!(rgb(&rays, x, y)[0], 1.0 + more);
        }
    }
}

#[test]
fn a_wipe_and_a_difference_are_made_of_the_two_pictures() {
    let headless = Headless::new();
    let small = [
        "render.size=[40,24]",
        "render.samples=1",
        "wave.size=[40,24]",
        "wave.rain.rate=300",
        "render.steps=30",
        "compare.position=0.3",
        "compare.gain=2",
    ];
    for (name, change) in [
        ("phong", "phong.shading=gouraud"),
        ("phong", "mistakes.no_gamma=true"),
        ("trace", "view=phong"),
        ("wave", "wave.edges=free"),
    ] {
        let with = |sets: &[&str]| preset(name, &[&small[..], sets].concat());
        let compared =
            |mode: &str| with(&[&format!("compare.mode={mode}"), &format!("compare.set.{change}")]);
        let [a, b, wipe, difference] =
            [with(&[]), with(&[change]), compared("wipe"), compared("difference")]
                .map(|document| headless.picture(document));
        assert!(a != b);
        for (x, y) in pixels([40, 24]) {
            assert_eq!(
                wipe.at(x, y),
                if x < 12 { a.at(x, y) } else { b.at(x, y) },
                "{change} at {x},{y}"
            );
            assert_eq!(
                difference.at(x, y)[1],
                a.at(x, y)[1].abs_diff(b.at(x, y)[1]).saturating_mul(2)
            );
        }
        let [a, b, difference]: [Array; 3] = [with(&[]), with(&[change]), compared("difference")]
            .map(|document| headless.array(document));
        let expected: Vec<f32> =
            a.values().iter().zip(b.values()).map(|(a, b)| 2.0 * (a - b).abs()).collect();
        assert!(apart(difference.values(), &expected) < 1e-6);
    }
}

#[test]
fn big_pixels_are_the_small_picture_enlarged() {
    let headless = Headless::new();
    let small = headless.picture(preset("trace", &["render.size=[16,9]"]));
    let big = headless.picture(preset("trace", &["render.size=[64,44]", "show.pixels=[16,9]"]));
    for (x, y) in pixels([64, 44]) {
        assert_eq!(
            big.at(x, y),
            if (4..40).contains(&y) { small.at(x / 4, (y - 4) / 4) } else { [0, 0, 0, 255] }
        );
    }
}

#[test]
fn the_wireframe_inks_the_edges_and_nothing_else() {
    let text = "render.size = [100, 100]\ncamera = { eye = [0, 0, 1], fov = 90 }\nobjects = [{ shape = 'quad', ambient = 1 }]\nphong.subdivisions = 2";
    let array = Headless::new().array(scene(text, &["show.wireframe=true"]));
    assert!([(50, 10), (10, 49), (30, 69)].iter().all(|&(x, y)| rgb(&array, x, y)[0] < 0.6));
    assert!(
        [(10, 10), (60, 20), (90, 80)]
            .iter()
            .all(|&(x, y)| rgb(&array, x, y)[0] == f64::from(0.8f32))
    );
}

#[test]
fn from_outside_the_image_plane_carries_the_cameras_picture() {
    let headless = Headless::new();
    let inside = headless.picture(preset(
        "pixel-grid",
        &["outside.show=false", "render.size=[16,9]", "display.overlays=false"],
    ));
    let document = preset(
        "pixel-grid",
        &[
            "outside.rays=false",
            "outside.eye=[1,0.5,6.5]",
            "outside.target=[0,0,3]",
            "display.overlays=false",
        ],
    );
    let (camera, observer) =
        (document.scene().camera.pinhole([16, 9]), document.scene().shown_pinhole([1280, 720]));
    let outside = headless.picture(document);
    let shows = |&(x, y): &(u32, u32)| {
        let on_pane = camera.on_pane([f64::from(x) + 0.5, f64::from(y) + 0.5]);
        assert!(
            (camera.on_pane(camera.pane_pixel((observer.eye, on_pane - observer.eye)).unwrap())
                - on_pane)
                .magnitude()
                < 1e-9
        );
        let [u, v] = observer.project(on_pane).unwrap();
        apart(&outside.at(u as u32, v as u32), &inside.at(x, y)) < 16.0
    };
    // The pyramid's edges cross a few of the 144.
    assert!(pixels([16, 9]).filter(shows).count() > 136);
}
