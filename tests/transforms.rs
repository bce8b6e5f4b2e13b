//! Lists of transforms, matrices and parents.

use cgmath::{AbsDiffEq, InnerSpace, Matrix4};
use raywave::app::{Command, Grip, Transform};
use raywave::core::Vec3;
use raywave::scene::{self, Document, ItemId, ItemKind};

use crate::support::interface::Window;
use crate::support::*;

/// A sheared, mirrored box that carries a sphere, which carries a quad.
pub fn family(seed: u64) -> String {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let mut three = |low: f64, high: f64| [(); 3].map(|()| low + (high - low) * rng.f64());
    let [shear, lean, _] = three(-0.6, 0.6);
    format!(
        "render.size = [96, 72]\nphong.segments = 256\ncamera.eye = [1, 2, 9]\nlights = [{{ position = [3, 4, 6] }}]
        [[objects]]\nname = 'root'\nshape = 'box'\nscale = {:?}\nrotation = {:?}
        matrix = [[-1, {shear}, 0, 0.3], [0, 1, {lean}, -0.4], [0, 0, 0.8, 0.2], [0, 0, 0, 1]]
        [[objects]]\nname = 'child'\nparent = 'Root'\nscale = 0.7\nposition = [0.5, 0, 0]
        transforms = [{{ translate = {:?} }}, {{ rotate = {:?} }}, {{ scale = {:?} }}]
        [[objects]]\nshape = 'quad'\nparent = 'child'\nposition = {:?}\nrotation = {:?}",
        three(0.6, 1.2),
        three(-180.0, 180.0),
        three(1.0, 1.5),
        three(-180.0, 180.0),
        three(0.7, 1.3),
        three(1.0, 2.0),
        three(-180.0, 180.0),
    )
}

/// The oracle matches names exactly.
fn of_seed(seed: u64, sets: &[&str]) -> Document {
    scene(&family(seed).replace("Root", "root"), sets)
}

fn matrices(document: &Document) -> Vec<Matrix4<f64>> {
    document.sides()[0].instances().map(|one| one.model_matrix()).collect()
}

#[test]
fn a_family_of_sheared_objects_is_drawn_as_its_matrices_say() {
    let headless = Headless::new();
    for seed in 0..6 {
        for (view, tolerance) in [("view=phong", 3e-3), ("view=trace", 1e-3)] {
            let document = of_seed(seed, &[view]);
            let wanted = array_from([96, 72], |x, y| oracle::color(document.scene(), x, y));
            headless.meets((wanted, document, tolerance, 0.004));
        }
    }
}

#[test]
fn bounds_hold_a_sheared_object_and_clearance_never_reaches_it() {
    for seed in 0..40 {
        let (document, rng) = (scene(&family(seed), &[]), &mut fastrand::Rng::with_seed(seed));
        let world = &document.sides()[0];
        for instance in world.instances() {
            let ([low, high], radius) = (instance.bounds().unwrap(), instance.radius().unwrap());
            for _ in 0..30 {
                let mut point = || Vec3::from([(); 3].map(|()| 2.0 * rng.f64() - 1.0)) * radius;
                let (from, towards) =
                    (instance.centre() + point() * 3.0, instance.centre() + point() / 2.0);
                let way = (towards - from).normalize();
                let Some(hit) = world.cast(from, way, |one| one.index == instance.index).pop()
                else {
                    continue;
                };
                let on = from + way * hit.t;
                assert!(
                    (0..3).all(|axis| (low[axis] - 1e-9..high[axis] + 1e-9).contains(&on[axis]))
                );
                assert!((on - instance.centre()).magnitude() <= radius + 1e-9);
                assert!(instance.clearance(from) <= hit.t + 1e-9);
            }
        }
    }
}

#[test]
fn a_child_stays_put_when_its_parent_is_renamed_deleted_or_saved() {
    let (document, folder) = (scene(&family(1), &[]), Folder::new());
    let (before, root) = (matrices(&document), ItemId { kind: ItemKind::Object, index: 0 });
    for name in ["trunk", ""] {
        assert_eq!(matrices(&document.with(&document.rename(root, name)).unwrap()), before);
    }
    for gone in 0..2 {
        let after =
            matrices(&document.with(&document.remove(ItemId { index: gone, ..root })).unwrap());
        assert!(
            after[1].abs_diff_eq(&before[2], 1e-12)
                && after[0].abs_diff_eq(&before[1 - gone], 1e-12)
        );
    }
    document.save(&folder.path("a.toml")).unwrap();
    assert_eq!(scene::load(&folder.path("a.toml"), &[]).unwrap().scene(), document.scene());
}

#[test]
fn a_child_follows_the_pointer_in_both_projections() {
    for projection in ["camera.projection=perspective", "camera.projection=orthographic"] {
        let document = of_seed(2, &[projection]);
        let (world, item) = (&document.sides()[0], ItemId { kind: ItemKind::Object, index: 1 });
        let pinhole = document.scene().camera.pinhole([1280, 720]);
        let transform = Transform::of(world, &[], item, pinhole, 90.0).unwrap();
        let centre = transform.instance().centre();
        for (grip, way) in [
            (Grip::Along(0), Vec3::unit_x()),
            (Grip::Along(1), Vec3::unit_y()),
            (Grip::Body, pinhole.right),
        ] {
            let pixels = [centre, centre + way].map(|point| pinhole.project(point).unwrap());
            let moved =
                document.with(&transform.edits(world, grip, pixels, false).unwrap()).unwrap();
            let miss = moved.sides()[0].instance(1).unwrap().centre() - centre - way;
            assert!(miss.magnitude() < 0.03, "{projection} {grip:?}: {miss:?}");
        }
    }
}

#[test]
fn a_wrong_hierarchy_is_refused_at_its_line() {
    for (keys, says) in [
        ("parent = 'bsae'", "did you mean \"base\"?"),
        ("parent = 'arm'", "circle"),
        ("transforms = [{ rotate = [0, 0, 1], scale = 2 }]", "just one of"),
        ("transforms = [{ rotation = [0, 0, 1] }]", "did you mean `rotate`?"),
        ("matrix = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [2, 0, 0, 1]]", "last column"),
        ("matrix = [[1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]", "no inverse"),
        ("matrix = [1, 0, 0, 0]", "4 entries"),
        ("transforms = [{ scale = 1e9 }, { scale = 1e9 }]", "past the limits"),
        ("vertices = [[0, 0, 0], [1, 1, 1], [2, 2, 2]]\nshape = 'triangle'", "one line"),
        ("texture = 'gird'", "\"grid\", \"checker\""),
    ] {
        let folder = Folder::new();
        let path = folder.write(
            "a.toml",
            format!("[[objects]]\nname = 'base'\n[[objects]]\nname = 'arm'\n{keys}"),
        );
        assert_says(&format!("{:#}", scene::load(&path, &[]).unwrap_err()), &["a.toml:5", says]);
    }
}

#[test]
fn transforms_are_added_reordered_and_shown_from_the_panel() {
    let mut window = Window::open("phong");
    window.test().run(Command::Select(Some(ItemId { kind: ItemKind::Object, index: 1 })));
    window.settle();
    window.follow("Transforms and parent > Show matrices > Translate > Rotate");
    assert!(window.shows("ball:  M = R T T S"));
    window.follow("Move transform 2 up > Parent > quad");
    assert!(window.shows("ball:  M = P T R T S"));
    window.press("Ctrl+Z");
    assert_eq!(window.scene().objects[1].parent, None);
}
