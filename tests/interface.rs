//! The toolbar, the panel and the dialogs, worked by their labels.

use egui::Key;
use egui::accesskit::Role;
use egui_kittest::kittest::{NodeT, Queryable};
use raywave::app::{AppState, BINDINGS, Command, Dialog, LoadedScene, Purpose, Start, Task};
use raywave::scene::{LightingModel, View};

use crate::support::app::TestApp;
use crate::support::interface::{SIZE, Window};
use crate::support::*;

#[test]
fn the_toolbar_and_the_gallery_switch_views_and_presets_and_undo() {
    let mut window = Window::open("phong");
    window.click("Ray tracer");
    window.follow("Gallery > Ray tracing > Facing mirrors");
    assert_eq!(window.test().title(), "Ray tracer - mirrors");
    window.click("Undo");
    assert_eq!(window.test().title(), "Ray tracer - trace");
}

#[test]
fn a_slider_sets_every_object_and_mirror_gives_way_to_glass() {
    let mut window = Window::open("phong");
    window.slide("Specular", 0.75);
    assert!(window.scene().objects.iter().all(|object| object.specular == 0.75));
    window.follow("Ray tracer > glass");
    window.slide("Mirror", 0.25);
    let changed =
        window.scene().objects.iter().find(|object| object.mirror == 0.25 && object.glass > 0.0);
    assert_eq!(changed.unwrap().glass, 0.75);
}

#[test]
fn the_panel_can_set_side_b_alone_and_the_wipe_drags() {
    let mut window = Window::open("phong");
    ["More", "Compare", "Phong | Blinn", "B only"]
        .into_iter()
        .for_each(|label| window.click(label));
    window.slide("Ambient", 0.5);
    let ambient = window
        .test()
        .app
        .current()
        .shown
        .sides()
        .iter()
        .map(|side| side.scene.objects[0].ambient == 0.5)
        .collect::<Vec<_>>();
    assert_eq!(ambient, [false, true]);
    let at = |share: f64| [share * f64::from(SIZE[0]), f64::from(SIZE[1]) / 2.0];
    window.drag(at(0.5), at(0.75));
    assert_near(window.scene().compare.position, 0.75, 1e-3);
}

#[test]
fn an_edit_to_an_earlier_slide_is_recovered_in_any_later_window() {
    let folder = Folder::new();
    folder.write(
        "talk.toml",
        "base = 'phong'\n[[steps]]\ncaption = 'One'\n[[steps]]\ncaption = 'Two'",
    );
    let mut first = TestApp::open(folder, "talk.toml");
    first.press("L PageDown");
    let resumed = first.quit_and_resume();
    assert_eq!(resumed.title(), "Phong - talk.toml 2 of 2");

    let mut window = Window::new(TestApp::open(resumed.quit(), "trace"));
    window.follow("Gallery > Your work");
    window.0.get_by_label_contains("talk.toml, step 1 of 2").click();
    window.settle();
    assert!(
        window.scene().phong.model == LightingModel::Blinn && window.scene().description == "One"
    );
}

#[test]
fn a_typed_name_replaces_a_file_only_after_a_click() {
    let mut window = Window::open("phong");
    let path = window.test().folder.write("taken.toml", "# mine");
    window.test().run(Command::NoAnswer { purpose: Purpose::Save, shown: false });
    window.settle();
    window.0.get_by_role(Role::TextInput).type_text(path.to_str().unwrap());
    window.0.key_press(egui::Key::Enter);
    window.settle();
    assert_eq!(window.test().folder.read("taken.toml"), b"# mine");
    window.click("Replace that file");
    assert_eq!(window.test().title(), "Phong - taken.toml");
}

#[test]
fn the_help_lists_every_key_and_the_sign_of_progress_says_what_is_under_way() {
    let mut window = Window::open("phong");
    window.0.state_mut().status.activity = Some("Compiling shaders");
    window.press("P H");
    window.0.get_by_label_contains("Compiling shaders");
    assert!(
        BINDINGS.iter().all(|binding| window.shows(binding.does))
            && Task::ALL.iter().all(|(_, title)| window.shows(title))
    );
    window.click("Lighting model");
    assert!(window.scene().phong.model == LightingModel::Blinn && !window.shows("Keys and mouse"));
}

#[test]
fn the_menu_does_all_that_the_keys_do() {
    let state = |window: &mut Window| {
        let app = &mut window.test().app;
        let chrome = &app.chrome;
        let shown = (
            chrome.dialog,
            chrome.panel,
            chrome.blank,
            chrome.recording,
            chrome.is_free_hand,
            app.quitting,
        );
        let notice = chrome.notice.as_ref().map(|notice| notice.text.clone());
        (app.scene().clone(), shown, app.tool(), notice, app.take_requests().len())
    };
    // Saving would write in the working folder.
    for (task, title) in Task::ALL {
        for binding in task.bindings().filter(|binding| binding.command != Command::Save) {
            let [mut by_key, mut by_mouse] = [(); 2].map(|()| Window::open("trace"));
            by_key.press(binding.keys[0]);
            by_mouse.click("Menu");
            by_mouse.0.get_by_label_contains(title).click();
            by_mouse.settle();
            by_mouse.click(binding.does);
            assert!(state(&mut by_key) == state(&mut by_mouse), "{}", binding.does);
        }
    }
}

#[test]
fn the_search_finds_a_command_a_preset_and_a_setting() {
    let mut window = Window::open("trace");
    let find = |window: &mut Window, words: &str| {
        window.click("Search");
        window.type_text(words);
        window.key(Key::Enter);
    };
    find(&mut window, "magnif");
    assert!(window.scene().inspect.magnifier);
    find(&mut window, "field of view");
    window.key(Key::ArrowRight);
    assert!(window.scene().camera.fov > 41.0);
    window.slide("Camera: Field of view", 60.0);
    assert_eq!(window.scene().camera.fov, 60.0);
    find(&mut window, "  Cornell BOX ");
    assert_eq!(window.test().title(), "Ray tracer - cornell");
    window.click("Gallery");
    window.type_text("slit");
    window.key(Key::Enter);
    assert_eq!(window.test().title(), "Waves - double-slit");
}

#[test]
fn the_lecture_on_aliasing_is_found_and_given_by_mouse() {
    let mut window = Window::open("phong");
    window.click("Gallery");
    window.type_text("aliasing");
    assert!(window.shows("Rays") && !window.shows("The double slit"));
    window.0.get_by_label_contains("Rays, step").click();
    window.settle();
    assert!(window.scene().slide.title == "Aliasing" && window.scene().slide.question);
    window.click("Next");
    assert!(window.scene().slide.title == "Aliasing" && !window.scene().slide.question);
    window.follow("Outline > Step 2 > Back");
    assert!(window.scene().slide.place.starts_with("1 of") && !window.shows("Menu"));
    window.follow("Toolbar and panel > Menu");
}

#[test]
fn a_changed_value_can_be_reset_though_its_object_has_moved_in_the_list() {
    let mut window = Window::open("trace");
    window.follow("red > Delete > glass");
    assert!(window.0.query_all_by_label_contains("Reset ").next().is_none());
    window.slide("Refractive index", 2.0);
    window.click("Reset Refractive index");
    assert!(window.scene().objects[1].ior == 1.5 && !window.shows("Reset Refractive index"));
}

#[test]
fn numbers_show_the_tanks_own_units_and_no_scene_key() {
    let mut window = Window::open("double-slit");
    window.follow("More settings > Double slit");
    let value = |window: &Window, label| window.widget(label, Role::SpinButton).value().unwrap();
    assert_eq!([value(&window, "Slit spacing"), value(&window, "Angle")], ["48 mm", "0°"]);
    assert!(window.0.query_all_by_label_contains("wave.").next().is_none());
    window.0.get_by_role_and_label(Role::Label, "Slit spacing").hover();
    window.0.run_steps(8);
    assert!(window.shows("wave.walls.0.spacing"));
}

#[test]
fn a_scenes_or_a_steps_own_sliders_show_alone() {
    let folder = Folder::new();
    let sliders = "sliders = ['Objects.Ball.shininess', { key = 'lights.0.position.1', label = 'Height', range = [0, 4] }]";
    folder.write("talk.toml", format!("base = 'double-slit'\n[[steps]]\nbase = 'phong'\ncaption = 'One'\n{sliders}\n[[steps]]\ncaption = 'Two'"));
    let mut window = Window::new(TestApp::open(folder, "talk.toml"));
    assert_eq!(window.0.query_all_by_role(Role::Slider).count(), 2);
    window.slide("ball: Shininess", 9.0);
    window.slide("Height", 3.0);
    assert!(
        window.scene().objects[1].shininess == 9.0
            && window.scene().lights[0].position.unwrap()[1] == 3.0
    );
    window.click("Next");
    assert_eq!(window.0.query_all_by_role(Role::Slider).count(), 0);

    let window = Window::open("bent-pole");
    assert!(window.0.query_all_by_role(Role::Slider).count() == 2 && window.shows("More settings"));
    let folder = Folder::new();
    folder.write("bad.toml", "\nsliders = ['camera.fob']");
    assert_says(
        &folder.run("render bad.toml -o a.png").expect(2).err,
        &["bad.toml", "2", "camera.fob"],
    );
    let derived = scene("base = 'double-slit'\nwave.walls = []", &[]);
    assert!(derived.scene().sliders.is_empty() && derived.scene().title.is_empty());
}

#[test]
fn tab_reaches_every_control() {
    for (source, clicks) in [
        ("trace", "glass > All its settings"),
        ("ripple-tank", "More > All settings > Tank"),
        ("phong", "Gallery"),
        ("waves", "Next"),
    ] {
        let mut window = Window::open(source);
        window.follow(clicks);
        let roles = [
            Role::Button,
            Role::Slider,
            Role::SpinButton,
            Role::ComboBox,
            Role::CheckBox,
            Role::RadioButton,
            Role::TextInput,
        ];
        let controls = |window: &Window| {
            let root = window
                .0
                .query_by_role(Role::Dialog)
                .filter(|_| clicks == "Gallery")
                .unwrap_or(window.0.root());
            let nodes = root.children_recursive().map(|node| node.accesskit_node());
            let nodes = nodes.filter(|node| roles.contains(&node.role()) && !node.is_disabled());
            Vec::from_iter(nodes.map(|node| (node.id(), node.label(), node.is_focused())))
        };
        let mut left = controls(&window);
        assert!(left.len() > 3);
        for _ in 0..2 * left.len() {
            window.0.key_press(Key::Tab);
            window.0.run_steps(1);
            let focused = controls(&window).into_iter().find(|(.., is_focused)| *is_focused);
            left.retain(|(id, ..)| focused.as_ref().is_none_or(|(focused, ..)| focused != id));
        }
        assert_eq!(left, [], "{source}");
    }
}

#[test]
fn the_first_hint_shows_until_it_has_been_dismissed_once_and_files_are_remembered() {
    let bare = |folder: Folder| {
        let shown = LoadedScene::new(
            "phong".as_ref(),
            Vec::new(),
            raywave::scene::open("phong".as_ref(), &[]).unwrap(),
            Default::default(),
        );
        Window::new(TestApp::start(Start { is_bare: true, ..Start::with(shown) }, folder))
    };
    let app = |window: &mut Window| -> (View, Option<Dialog>) {
        let AppState { view, chrome, .. } = &window.test().app;
        (*view, chrome.dialog)
    };
    let mut window = bare(Folder::new());
    window.click("Got it");
    assert!(!window.shows("Got it"));
    let file = window.test().folder.write("mine.toml", "base = 'wave'");
    window.test().run(Command::Open(file));

    let mut window = bare(window.0.into_state().test.quit());
    assert!(!window.shows("Got it"));
    window.follow("Gallery > mine.toml");
    assert_eq!(app(&mut window), (View::Wave, None));
}

#[test]
fn the_toolbar_has_one_row_from_800_points_up_and_never_more_than_two() {
    for view in View::ALL {
        let mut window = Window::open(view.word());
        window.press("5");
        for width in (380..1400).step_by(20) {
            window.0.set_size([width as f32, 400.0].into());
            window.settle();
            let tops = ["Gallery", "Add", "Undo", "Menu"]
                .map(|name| window.0.get_by_label(name).rect().top());
            assert!(
                tops.iter().all(|&top| top > if width >= 800 { 360.0 } else { 325.0 }),
                "{view:?} at {width}"
            );
        }
    }
}

#[test]
fn on_a_phone_every_button_of_the_toolbar_is_in_view_and_large_enough() {
    for view in View::ALL {
        let window = Window::of_size(TestApp::open(Folder::new(), view.word()), [390, 844]);
        for name in ["Gallery", "Pool", "Inspect", "Add", "Undo", "Search", "Panel", "Menu"] {
            let rect = window.0.get_by_label(name).rect();
            assert!(
                rect.right() <= 390.0
                    && rect.top() > 844.0 - 80.0
                    && rect.size().min_elem() >= 30.0,
                "{name} {rect}"
            );
        }
    }
}
