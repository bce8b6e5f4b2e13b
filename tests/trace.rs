//! What only the ray tracer does: shadows, mirrors and glass.

use raywave::stage::{Frame, Stage};

use crate::lighting::share_wrong;
use crate::support::*;

#[test]
fn glass_reflects_fresnels_share_from_either_side() {
    // The sky is white and a black plane lies on the far side, so the pixel is F.
    let lab = Lab::new();
    for (side, ratio) in [(1.0, 1.5), (-1.0, 1.0 / 1.5)] {
        for degrees in [0.0f64, 20.0, 41.0, 43.0, 56.3, 80.0] {
            let (sin, cos) = degrees.to_radians().sin_cos();
            let text = format!(
                "view = 'trace'\nbackground = [1, 1, 1]\nrender.size = [1, 1]\ncamera.eye = [{sin}, {}, 0]\n\
                 objects = [{{ shape = 'plane', glass = 1 }}, {{ shape = 'plane', position = [0, {}, 0], ambient = 0 }}]",
                side * cos,
                -side
            );
            let share = lab.centre(scene(&text, &[]));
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
    let lab = Lab::new();
    for bounces in [0, 1, 5, 32] {
        assert_near(
            lab.centre(scene(text, &[&format!("trace.bounces={bounces}")])),
            1.0 - 0.75f64.powi(bounces + 1),
            1e-5,
        );
    }
}

#[test]
fn shadows_touch_their_objects_at_any_scale() {
    // A sheet a thousandth of the scene above the floor, and a floor that is a huge sphere.
    let lab = Lab::new();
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
                share_wrong(&lab, &(camera.clone() + &objects), &[], 1e-3) < 0.006,
                "{objects}"
            );
        }
    }
}

#[test]
fn many_objects_draw_like_few() {
    let ball = |index: u32| {
        format!(
            "{{ scale = 0.2, mirror = 0.3, position = [{}, {}, 0] }}",
            f64::from(index % 10) / 2.0 - 2.2,
            f64::from(index / 10) / 2.0 - 1.2
        )
    };
    let text = format!(
        "view = 'trace'\nrender.size = [64, 48]\nlights = [{{}}]\nobjects = [{}]",
        (0..60).map(ball).collect::<Vec<_>>().join(",")
    );
    assert!(share_wrong(&Lab::new(), &text, &[], 1e-3) < 0.004);
}

#[test]
fn a_pixel_past_the_drivers_loop_limit_is_right_or_an_error() {
    let filler = vec!["{ scale = 1e-4, position = [0.9, 0.9, 0.9] }"; 999].join(",");
    let text = format!(
        "view = 'trace'\nrender.size = [1, 1]\ntrace.bounces = 32\ncamera.eye = [0, 0, 0.5]\nlights = [{}]\n\
         objects = [{{ shape = 'box', mirror = 0.9 }}, {filler}]",
        ["{ position = [0, 0.5, 0] }"; 4].join(",")
    );
    let (lab, document) = (Lab::new(), scene(&text, &[]));
    let wanted = oracle::color(document.scene(), 0.5, 0.5);
    let mut stage = Stage::new(&lab.0, document.into()).unwrap();
    match raywave::capture::array(
        &mut stage,
        Frame { size: [1, 1], antialias: false },
        &mut |_, _| (),
    ) {
        Ok(array) => assert!(apart(array.values(), &wanted) < 1e-3),
        Err(error) => assert_says(&error.to_string(), &["trace.bounces"]),
    }
}

#[test]
fn each_mistake_of_the_tracer_does_what_it_says() {
    let lab = Lab::new();
    let ball = "view = 'trace'\nrender.size = [33, 33]\nlights = [{ direction = [0, 0, 1] }]\nobjects = [{ color = [1, 1, 1], ambient = 0, specular = 0 }]";
    assert_near(lab.centre(scene(ball, &[])), 1.0, 1e-5);
    assert_eq!(lab.centre(scene(ball, &["mistakes.light_behind=true"])), 0.0);

    let behind_the_eye = ["objects.0.position=[0,0,9]", "objects.0.ambient=1", "lights=[]"];
    assert_eq!(lab.centre(scene(ball, &behind_the_eye)), 0.0);
    assert_eq!(
        lab.centre(scene(ball, &[&behind_the_eye[..], &["mistakes.near_root=true"]].concat())),
        1.0
    );

    let corner = lab.array(scene(ball, &["mistakes.corner_sample=true"]));
    assert!(
        apart(&rgb(&corner, 20, 13), &oracle::color(scene(ball, &[]).scene(), 20.0, 13.0)) < 1e-4
    );

    let acne = share_apart(
        &lab.array(scene(ball, &[])),
        &lab.array(scene(ball, &["mistakes.no_ray_offset=true"])),
        0.1,
    );
    assert!(acne > 0.02, "only {acne} of the pixels are specks");
}
