//! What only the ray tracer does: shadows, mirrors and glass.

use pollster::FutureExt;
use raywave::render::{ImageSpec, SceneRenderer};

use crate::lighting::share_wrong;
use crate::support::*;

#[test]
fn glass_reflects_fresnels_share_from_either_side() {
    // The sky is white and a black plane lies on the far side, so the pixel is F.
    let headless = Headless::new();
    for (side, ratio) in [(1.0, 1.5), (-1.0, 1.0 / 1.5)] {
        for degrees in [0.0f64, 20.0, 41.0, 43.0, 56.3, 80.0] {
            let (sin, cos) = degrees.to_radians().sin_cos();
            let text = format!(
                "view = 'trace'\nbackground = [1, 1, 1]\nrender.size = [1, 1]\ncamera.eye = [{sin}, {}, 0]\n\
                 objects = [{{ shape = 'plane', glass = 1 }}, {{ shape = 'plane', position = [0, {}, 0], ambient = 0 }}]",
                side * cos,
                -side
            );
            let share = headless.centre(scene(&text, &[]));
            assert_near(share, oracle::fresnel(degrees.to_radians(), ratio), 1e-4);
            assert_eq!(
                share > 0.9999,
                side < 0.0 && degrees > 41.9,
                "total internal reflection at {degrees}"
            );
        }
    }
}

#[test]
fn each_bounce_between_mirrors_adds_one_term() {
    let text = "
        view = 'trace'
        render.size = [1, 1]
        camera = { eye = [0, 0, 0.5] }
        objects = [{ shape = 'box', color = [1, 1, 1], ambient = 1, mirror = 0.75 }]";
    let headless = Headless::new();
    for bounces in [0, 1, 5, 32] {
        assert_near(
            headless.centre(scene(text, &[&format!("trace.bounces={bounces}")])),
            1.0 - 0.75f64.powi(bounces + 1),
            1e-5,
        );
    }
}

#[test]
fn shadows_touch_their_objects_at_any_scale() {
    // A sheet a thousandth of the scene above the floor, and a floor that is a huge sphere.
    let headless = Headless::new();
    for unit in [0.001, 1.0, 1000.0] {
        let [height, gap, far] = [3.0 * unit, 0.003 * unit, 100.0 * unit];
        let camera = format!(
            "view = 'trace'\nrender.size = [64, 48]\ncamera.eye = [{unit}, {height}, {height}]\nlights = [{{ direction = [-9, 0.3, 0] }}]\n"
        );
        let sheet = format!(
            "objects = [{{ shape = 'plane' }}, {{ shape = 'quad', scale = {unit}, rotation = [90, 0, 0], position = [0, {gap}, 0] }}]"
        );
        let globe = format!(
            "objects = [{{ scale = {far}, position = [0, -{far}, 0] }}, {{ scale = {unit}, position = [0, {unit}, 0] }}]"
        );
        for objects in [sheet, globe] {
            assert!(
                share_wrong(&headless, &(camera.clone() + &objects), &[], 1e-3) < 0.006,
                "{objects}"
            );
        }
    }
}

#[test]
fn thousands_of_objects_draw_like_few() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut object = |index: usize| {
        let [position, rotation] =
            [4.0, 360.0].map(|span| [(); 3].map(|()| span * (rng.f64() - 0.5)));
        format!(
            "{{ shape = {:?}, scale = 0.06, mirror = 0.3, position = {position:?}, rotation = {rotation:?} }}",
            ["sphere", "box", "quad"][index % 3]
        )
    };
    let objects = (0..2000).map(&mut object).collect::<Vec<_>>().join(",");
    let text = format!(
        "view = 'trace'\nrender.size = [32, 24]\ntrace.bounces = 1\nlights = [{{}}]\nobjects = [{objects}, {{ shape = 'plane', position = [0, -2, 0] }}]"
    );
    assert!(share_wrong(&Headless::new(), &text, &[], 2e-3) < 0.01);
}

/// Nested glass splits every ray, and each level of it is a box that every ray must open.
pub fn nested_glass() -> String {
    let shells: Vec<_> = (0..40)
        .map(|shell| {
            format!(
                "{{ scale = {}, glass = 1, ior = {}, specular = 0 }}",
                1.0 + 0.02 * f64::from(shell),
                [1, 6][shell as usize % 2]
            )
        })
        .collect();
    format!(
        "view = 'trace'\nbackground = [1, 1, 1]\nrender.size = [1, 1]\ntrace.bounces = 13\ncamera.target = [0.3, 0, 0]\nobjects = [{}]",
        shells.join(",")
    )
}

#[test]
fn a_ray_tree_past_the_drivers_loop_limit_is_still_right() {
    assert_eq!(share_wrong(&Headless::new(), &nested_glass(), &[], 2e-3), 0.0);
}

#[test]
fn a_pixel_that_no_split_can_save_is_right_or_an_error() {
    // These quads' boxes fill the room, though the ray between its mirrors never hits one.
    let quads: Vec<_> = (0..200).map(|quad| format!("{{ shape = 'quad', scale = [9, 0.001, 1], rotation = [0, 45, 45], position = [0.3, {}, 0] }}", 0.5 + 0.001 * f64::from(quad))).collect();
    let text = format!(
        "view = 'trace'\nrender.size = [1, 1]\ntrace.bounces = 32\ncamera.eye = [0, 0, 0.5]\nlights = [{}]\nobjects = [{{ shape = 'box', mirror = 0.9 }}, {}]",
        ["{ position = [0, -0.5, 0] }"; 16].join(","),
        quads.join(",")
    );
    let (headless, document) = (Headless::new(), scene(&text, &[]));
    let wanted = oracle::color(document.scene(), 0.5, 0.5);
    let mut renderer = SceneRenderer::new(&headless.0, document.into()).unwrap();
    match raywave::capture::array(
        &mut renderer,
        ImageSpec { size: [1, 1], antialias: false },
        &mut |_, _| (),
    )
    .block_on()
    {
        Ok(array) => {
            assert!(apart(array.values(), &wanted) < 1e-2, "{array:?} should be {wanted:?}")
        }
        Err(error) => assert_says(&error.to_string(), &["trace.bounces"]),
    }
}

#[test]
fn each_mistake_of_the_tracer_does_what_it_says() {
    let headless = Headless::new();
    let ball = "view = 'trace'\nrender.size = [33, 33]\nlights = [{ direction = [0, 0, 1] }]\nobjects = [{ color = [1, 1, 1], ambient = 0, specular = 0 }]";
    assert_near(headless.centre(scene(ball, &[])), 1.0, 1e-5);
    assert_eq!(headless.centre(scene(ball, &["mistakes.light_behind=true"])), 0.0);

    let behind_the_eye = ["objects.0.position=[0,0,9]", "objects.0.ambient=1", "lights=[]"];
    assert_eq!(headless.centre(scene(ball, &behind_the_eye)), 0.0);
    assert_eq!(
        headless.centre(scene(ball, &[&behind_the_eye[..], &["mistakes.near_root=true"]].concat())),
        1.0
    );

    let corner = headless.array(scene(ball, &["mistakes.corner_sample=true"]));
    assert!(
        apart(&rgb(&corner, 20, 13), &oracle::color(scene(ball, &[]).scene(), 20.0, 13.0)) < 1e-4
    );

    let acne = share_apart(
        &headless.array(scene(ball, &[])),
        &headless.array(scene(ball, &["mistakes.no_ray_offset=true"])),
        0.1,
    );
    assert!(acne > 0.02, "only {acne} of the pixels are specks");
}

/// Only the pixels near objects are traced, unless some shader is replaced.
#[test]
fn leaving_out_the_sky_loses_nothing_of_any_object() {
    let (headless, mut rng) = (Headless::new(), fastrand::Rng::with_seed(3));
    let replaced = "shaders=[{replaces='passes/blur.frag'}]";
    for _ in 0..30 {
        let sky = format!("sky.show={}", rng.bool());
        let mut three = |low: f64, high: f64| [0; 3].map(|_| low + (high - low) * rng.f64());
        let objects = [("sphere", 90.0), ("quad", 90.0), ("box", 90.0), ("plane", 20.0)].map(
            |(shape, turn)| {
                format!(
                    "{{ shape = '{shape}', position = {:?}, scale = {:?}, rotation = {:?} }}",
                    three(-3.5, 3.5),
                    three(0.05, 1.2),
                    three(-turn, turn)
                )
            },
        );
        let text = format!(
            "view = 'trace'\nbackground = [0.5, 0.2, 0.1]\ncamera.fov = 90\nrender = {{ size = [96, 128], samples = 3 }}\nobjects = [{}]",
            objects.join(", ")
        );
        let [near, all] =
            [&[&*sky][..], &[&sky, replaced]].map(|sets| headless.array(scene(&text, sets)));
        assert_eq!(share_apart(&near, &all, 1e-5), 0.0, "{text}");
    }
    let pool = headless.array(preset(
        "pool",
        &["show.background=false", "render={size=[32,18],steps=0,samples=1}"],
    ));
    assert!(rgb(&pool, 1, 16)[0] > 0.01, "the deck is no object, and shows all the same");
}
