//! Building a scene by hand: picking, handles, swatches and the tank's tools.

use cgmath::{Deg, InnerSpace, Matrix3};
use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use pollster::FutureExt;
use raywave::app::{ADDITIONS, Command, Grip, TANK_TOOLS, Tool, Transform};
use raywave::core::Vec3;
use raywave::scene::{
    Document, ItemId, ItemKind, TankMapping, {self},
};
use raywave::ui::Overlay;

use crate::support::app::TestApp;
use crate::support::interface::{SIZE, Window};
use crate::support::*;

fn object(index: usize) -> ItemId {
    ItemId { kind: ItemKind::Object, index }
}

/// From a place on the selection's handle to so many times as far from its centre.
fn pull(window: &mut Window, way: Vec3, times: f64) {
    let item = window.test().app.selected().unwrap();
    let centre = Vec3::from(window.scene().objects[item.index].position);
    let pinhole = window.scene().camera.pinhole(SIZE);
    let grip = way * 85.0 * pinhole.depth(centre) / pinhole.focal;
    window.drag(window.pixel_of(centre + grip), window.pixel_of(centre + grip * times));
}

#[test]
fn a_glass_ball_on_a_table_under_two_lights_is_built_by_mouse_and_saves_short() {
    let mut window = Window::open("phong");
    window.follow("Gallery > A scene of your own > Add > Add: Box > Brown > Scale");
    pull(&mut window, Vec3::unit_x(), 2.4);
    pull(&mut window, Vec3::unit_y(), 0.8);
    let table = window.scene().objects[1].clone();
    assert!(table.scale == [1.2, 0.4, 0.5] && table.position[1] == 0.4, "{table:?}");

    window.follow("Add > Add: Sphere > Glass finish");
    let (steps, from) =
        (window.test().app.current().undo.len(), window.scene().objects[2].position);
    // The pointer is let go over the table's top, which leaves the ball's foot before its side.
    window.drag(
        window.pixel_of(from),
        window.pixel_of(Vec3::from(table.position) + Vec3::unit_y() * 0.6),
    );
    assert_eq!(window.test().app.current().undo.len(), steps + 1);
    window.follow("Add > Add: Point light");
    let ball = &window.scene().objects[2];
    assert!(
        ball.position[1] == 1.3 && ball.glass == 1.0 && window.scene().lights.len() == 2,
        "{ball:?}"
    );

    let path = window.test().folder.path("table.toml");
    window.test().run(Command::SaveAs(path.clone()));
    let text = std::fs::read_to_string(&path).unwrap();
    let has_long_number = regex_lite::Regex::new(r"\.\d{3}").unwrap().is_match(&text);
    assert!(
        !has_long_number && text.lines().count() < 70 && text.contains("color = \"#96643c\""),
        "{text}"
    );
    assert_eq!(scene::load(&path, &[]).unwrap().scene(), window.scene());
}

#[test]
fn a_click_inspects_or_picks_by_the_tool_in_hand() {
    let mut window = Window::open("phong");
    let ball = window.pixel_of(window.scene().objects[1].position);
    window.drag(ball, ball);
    assert!(window.scene().inspect.show && window.test().app.selected().is_none());
    window.press("Escape");
    window.click("Move");
    window.drag(ball, ball);
    assert!(!window.scene().inspect.show && window.test().app.selected() == Some(object(1)));
    window.press("Escape Escape");
    assert_eq!(window.test().app.tool(), Tool::Inspect);
}

#[test]
fn the_pointers_ray_meets_what_the_tracer_draws() {
    let (headless, size) = (Headless::new(), [40, 30]);
    let worlds = (0..6)
        .map(|seed| scene(&random::world(seed, 1.0, 0.0), &[]))
        .chain([preset("glass-knot", &[])]);
    for document in worlds {
        let document = document
            .with(&edits(&[
                "view=trace",
                "show.channel=depth",
                "render.size=[40,30]",
                "render.samples=1",
            ]))
            .unwrap();
        let (world, pinhole) = (document.sides()[0].clone(), document.scene().camera.pinhole(size));
        let drawn = headless.array(document);
        let differs = |&(x, y): &(u32, u32)| {
            let way = (pinhole.unproject([x, y].map(|along| f64::from(along) + 0.5), 1.0)
                - pinhole.eye)
                .normalize();
            let (hits, depth) = (world.cast(pinhole.eye, way, |_| true), rgb(&drawn, x, y)[0]);
            hits.first()
                .map_or(depth > 0.0 && depth < 1e9, |hit| (hit.t - depth).abs() > 1e-3 * hit.t)
        };
        assert!(pixels(size).filter(differs).count() <= 2);
    }
}

#[test]
fn a_handle_does_what_the_pointer_did_in_any_units() {
    let mut rng = fastrand::Rng::with_seed(15);
    for _ in 0..200 * times() {
        let unit = 10f64.powi(rng.i32(-4..5));
        let rotation = [(); 3].map(|()| {
            if rng.bool() { 90.0 * f64::from(rng.i32(-2..2)) } else { 360.0 * rng.f64() }
        });
        let text = format!(
            "camera.eye = {:?}\nobjects = [{{ shape = 'box', scale = {unit:e}, rotation = {rotation:?} }}]",
            [5.0, 6.0, 7.0].map(|along| along * unit)
        );
        let (document, axis) = (scene(&text, &[]), rng.usize(..3));
        let (world, pinhole) = (&document.sides()[0], document.scene().camera.pinhole(SIZE));
        let transform = Transform::of(world, &[], object(0), pinhole, 100.0).unwrap();
        let drag = |grip, points: [Vec3; 2], snaps| -> Document {
            document
                .with(
                    &transform
                        .edits(
                            world,
                            grip,
                            points.map(|point| pinhole.project(point).unwrap()),
                            snaps,
                        )
                        .unwrap(),
                )
                .unwrap()
        };
        let way = transform.axis(Grip::Along(axis)) * unit;
        let moved = drag(Grip::Along(axis), [way, way * 1.72], true);
        assert!(
            apart(&moved.scene().objects[0].position, &[0, 1, 2].map(|axis| way[axis] * 0.7))
                < 1e-9 * unit
        );

        let (spoke, turn) = (transform.axis(Grip::Along((axis + 1) % 3)) * unit, |degrees| {
            Matrix3::from_axis_angle(way / unit, Deg(degrees))
        });
        let turned = drag(Grip::About(axis), [spoke, turn(43.0) * spoke], true);
        let error = turned.sides()[0].instances().next().unwrap().axes()
            - turn(45.0) * transform.instance().axes();
        assert!((0..3).all(|column| error[column].magnitude() < 1e-3), "{text}");

        let own = transform.axis(Grip::Stretch(axis)) * unit;
        if own.normalize().dot(pinhole.forward).abs() < 0.9 {
            assert_near(
                drag(Grip::Stretch(axis), [own, own * 1.37], false).scene().objects[0].scale[axis],
                1.37 * unit,
                1e-9 * unit,
            );
        }
    }
}

#[test]
fn whatever_is_added_to_any_scene_shows_in_the_picture() {
    for source in ["phong", "trace", "cornell", "pool", "empty-scene"] {
        for (name, addition) in &ADDITIONS[..4] {
            let mut test = TestApp::open(Folder::new(), source);
            test.run(Command::Add(*addition));
            let (world, index) =
                (&test.app.document().sides()[0], test.app.selected().unwrap().index);
            let (centre, pinhole) = (
                world.instances().find(|one| one.index == index).unwrap().centre(),
                test.app.scene().camera.pinhole([1000, 1000]),
            );
            let before = world.cast(pinhole.eye, centre - pinhole.eye, |one| one.index != index);
            let is_in_view =
                pinhole.project(centre).unwrap().iter().all(|along| (100.0..900.0).contains(along));
            assert!(is_in_view && before.iter().all(|hit| hit.t > 1.0), "{name} in {source}");
        }
    }
}

#[test]
fn a_model_is_added_at_the_scenes_size_and_undone_in_one_step() {
    let mut test = TestApp::open(Folder::new(), "empty-scene");
    let file = test.folder.write("my.part.obj", "v 900 0 0\nv 1000 0 0\nv 950 80 0\nf 1 2 3");
    test.run(Command::AddModel(file));
    let [low, high] = test.app.document().sides()[0].instances().nth(1).unwrap().bounds().unwrap();
    assert!(
        low.y.abs() < 1e-6 && (high.x - low.x - 1.0).abs() < 0.1 && low.x.abs() < 2.0,
        "{low:?} {high:?}"
    );
    assert_eq!(test.app.scene().object_name(1), "my-part");
    test.press("Ctrl+Z");
    test.run(Command::AddModel(test.folder.write("notes.toml", "")));
    assert!(test.app.scene().objects.len() == 1 && test.notice().contains("not a model"));
}

#[test]
fn an_object_is_duplicated_renamed_hidden_framed_and_deleted() {
    let folder = Folder::new();
    folder.write("a.toml", "base = 'trace'\nsliders = ['objects.2.ior', 'objects.red.mirror']\ncompare.set = { 'objects.3.mirror' = 0, 'objects.red.glass' = 0.5 }");
    let mut window = Window::new(TestApp::open(folder, "a.toml"));
    window.follow("More settings > red > Duplicate");
    assert!(
        window.scene().object_name(4) == "red-2"
            && window.scene().objects[4].position == [2.6, 0.0, -5.0]
    );
    window.click("Frame");
    assert_eq!(window.scene().camera.target, [2.6, 0.0, -5.0]);
    window.follow("Hide > red > Name");
    window.0.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
    window.type_text("Äpfel π");
    window.key(egui::Key::Enter);
    assert!(window.scene().objects[4].hidden && window.scene().object_name(0) == "Äpfel π");
    assert_eq!(window.scene().sliders[1].key, "objects.äpfel π.mirror");

    window.click("Delete");
    let scene = window.scene();
    assert!(
        scene.objects.len() == 4
            && scene.sliders.len() == 1
            && scene.sliders[0].key == "objects.glass.ior"
    );
    assert_eq!(Vec::from_iter(scene.compare.set.keys()), ["objects.floor.mirror"]);
}

#[test]
fn what_is_hidden_is_drawn_as_if_it_were_not_there() {
    let headless = Headless::new();
    let rest = "render.size = [48, 32]\nobjects = [OBJECT { shape = 'plane', position = [0, -1, 0] }, { position = [1, 0, -1] }]\nlights = [LIGHT { position = [2, 3, 3] }]";
    for view in ["view=phong", "view=trace", "view=pool"] {
        let with = rest
            .replace("OBJECT", "{ emission = [1, 1, 1], hidden = true },")
            .replace("LIGHT", "{ hidden = true },");
        let [with, without] = [with, rest.replace("OBJECT", "").replace("LIGHT", "")]
            .map(|text| headless.array(scene(&text, &[view])));
        assert!(apart(with.values(), without.values()) < 1e-6, "{view}");
    }
}

#[test]
fn what_stands_in_the_tank_is_placed_dragged_and_deleted() {
    let mut window = Window::open("ripple-tank");
    let mapping = TankMapping::new(window.scene(), SIZE);
    let pixel = |point| mapping.to_picture(point).unwrap();
    window.drag(pixel(window.scene().wave.sources[0].position), pixel([100.0, 60.0]));
    assert_eq!(window.scene().wave.sources[0].position, [100.0, 60.0]);
    window.follow("Add > Add: Wall");
    window.drag(pixel([200.0, 200.0]), pixel([300.0, 200.0]));
    let walls = window.scene().wave.walls.clone();
    assert!(
        apart(walls[0].ends().as_flattened(), &[200.0, 200.0, 300.0, 200.0]) < 1.0,
        "{walls:?}"
    );
    window.click("Delete");
    assert!(window.scene().wave.walls.is_empty());
    window.click("Undo");
    assert_eq!(window.scene().wave.walls, walls);
}

#[test]
fn every_tool_adds_one_item_that_the_panel_can_then_edit() {
    let mut window = Window::open("ripple-tank");
    let place = TankMapping::new(window.scene(), SIZE).to_picture([250.0, 200.0]).unwrap();
    for tool in TANK_TOOLS {
        let before = window.scene().wave.items().count();
        window.follow(&format!("Add > Add: {}", tool.name));
        window.drag(place, place.map(|along| along - 60.0));
        assert_eq!(window.scene().wave.items().count(), before + 1, "{}", tool.name);
        window.click("Delete");
    }
}

#[test]
fn a_double_slit_is_built_by_mouse_and_the_protractor_reads_its_fringe() {
    let mut window = Window::open("phong");
    window.follow("Gallery > A tank of your own");
    for (tool, place) in [("Line source", [10.0, 135.0]), ("Double slit", [50.0, 135.0])] {
        window.follow(&format!("Add > Add: {tool}"));
        window.drag(window.pixel_in_tank(place), window.pixel_in_tank(place));
    }
    // The press is a little off the middle of the slits, and the drag ends on the first bright fringe.
    let wave = window.scene().wave.clone();
    let angle = (wave.speed / wave.sources[0].frequency / wave.walls[0].spacing).asin();
    let fringe = [50.0 + 250.0 * angle.cos(), 135.0 + 250.0 * angle.sin()];
    window.follow("Add > Add: Protractor");
    window.drag(window.pixel_in_tank([53.0, 131.0]), window.pixel_in_tank(fringe));
    let protractor = window.scene().wave.protractors[0].clone();
    assert_eq!(protractor.position, [50.0, 135.0]);
    assert_near(protractor.opening, angle.to_degrees(), 0.15);

    let mean =
        Document::from_scene(window.scene()).unwrap().with(&edits(&["render.steps=900"])).unwrap();
    let heights = Headless::new().array(mean);
    let swing = |degrees: f64| {
        let height = |radius| {
            protractor.point(degrees, f64::from(radius)).map(|along| along.round() as usize)
        };
        (230..250).map(height).map(|[x, y]| heights.values()[y * 360 + x].abs()).fold(0.0, f32::max)
    };
    assert!(swing(protractor.opening) > 4.0 * swing(protractor.opening / 2.0));
}

#[test]
fn a_stopwatch_counts_the_tanks_time_from_its_start_to_its_stop() {
    let (headless, mut window) = (Headless::new(), Window::open("stencil"));
    window.follow("Add > Add: Stopwatch");
    window.drag(window.pixel_in_tank([20.0, 9.0]), window.pixel_in_tank([20.0, 9.0]));
    let mut at_step = |step: u32, button: &str| {
        let document = window
            .test()
            .app
            .document()
            .with(&edits(&[&format!("render.steps={step}"), "inspect.show=false"]))
            .unwrap();
        let renderer = headless.renderer(document);
        let mut overlay = Overlay::new(renderer.document().clone(), SIZE);
        overlay
            .annotate(
                &renderer,
                &headless.0.gpu.framebuffer(SIZE, &[raywave::gpu::Format::Bytes]).unwrap(),
                None,
            )
            .block_on()
            .unwrap();
        window.0.state_mut().overlay = Some(overlay);
        window.settle();
        let reading = window
            .0
            .query_all_by_role(Role::Label)
            .filter_map(|node| node.value())
            .find_map(|text| text.strip_suffix(" s")?.parse::<f64>().ok());
        window.click(button);
        reading.unwrap() / window.scene().wave.dt
    };
    let readings = [(10, "Start"), (30, "Stop"), (50, "Start"), (60, "Zero"), (70, "Start")]
        .map(|(step, button)| at_step(step, button));
    assert!(apart(&readings, &[0.0, 20.0, 20.0, 30.0, 0.0]) < 1e-6, "{readings:?}");
}
