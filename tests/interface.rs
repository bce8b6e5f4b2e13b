//! The panel, the dialogs and the mouse, worked by their labels with no window and no GL.

use egui::accesskit::Role;
use egui::{Event, Modifiers, PointerButton, Pos2, Ui};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use raywave::app::{BINDINGS, Command, Purpose, TOOLS};
use raywave::scene::{LightingModel, Scene, TankMapping};
use raywave::ui::{Interface, Overlay, Status, theme};

use crate::support::app::TestApp;
use crate::support::*;

const SIZE: [u32; 2] = [1280, 1600];

struct Window(Harness<'static, (TestApp, Interface, Status)>);

impl Window {
    fn new(test: TestApp) -> Self {
        let builder = Harness::builder()
            .with_size(SIZE.map(|side| side as f32))
            .with_context_setup(theme::install);
        let show = |ui: &mut Ui, (test, interface, status): &mut (TestApp, Interface, Status)| {
            let overlay = Overlay::new(test.app.current().shown.clone(), SIZE);
            for event in ui.input(|input| input.events.clone()) {
                interface
                    .follow_pointer(ui.ctx(), &event, &mut test.app, &overlay)
                    .into_iter()
                    .for_each(|command| test.run(command));
            }
            interface
                .show(ui.ctx(), &test.app, &overlay, status)
                .into_iter()
                .for_each(|command| test.run(command));
        };
        let mut window =
            Self(builder.build_ui_state(show, (test, Interface::default(), Status::default())));
        window.settle();
        window
    }

    fn open(source: &str) -> Self {
        Self::new(TestApp::open(Folder::new(), source))
    }

    /// A card learns its size in one frame, and a command shows in the next.
    fn settle(&mut self) {
        self.0.run_steps(4);
    }

    fn test(&mut self) -> &mut TestApp {
        &mut self.0.state_mut().0
    }

    fn scene(&self) -> &Scene {
        self.0.state().0.app.scene()
    }

    fn press(&mut self, keys: &str) {
        self.test().press(keys);
        self.settle();
    }

    fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.settle();
    }

    /// The widget of some role in the row with this label.
    fn widget(&self, label: &'static str, role: Role) -> Node<'_> {
        self.0.get_by_role_and_label(Role::Group, label).get_by_role(role)
    }

    fn slide(&mut self, label: &'static str, value: f64) {
        self.widget(label, Role::Slider).set_value_accesskit(value);
        self.settle();
    }

    fn choose(&mut self, label: &'static str, entry: &str) {
        self.widget(label, Role::ComboBox).click();
        self.settle();
        self.0.get_by_label(entry).scroll_to_me();
        self.settle();
        self.click(entry);
    }

    /// Between two places that the scene gives.
    fn drag(&mut self, from: [f64; 2], to: [f64; 2]) {
        let [from, to] = [from, to].map(|[x, y]| Pos2::new(x as f32, y as f32));
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = [from.lerp(to, 0.5), to].map(Event::PointerMoved);
        [button(from, true)]
            .into_iter()
            .chain(moves)
            .chain([button(to, false)])
            .for_each(|event| self.0.event(event));
        self.settle();
    }
}

#[test]
fn the_panel_switches_views_and_presets_and_undoes() {
    let mut window = Window::open("phong");
    window.click("Ray tracer");
    window.choose("Scene", "mirrors");
    assert_eq!(window.test().title(), "Ray tracer - mirrors");
    window.click("Undo");
    assert_eq!(window.test().title(), "Ray tracer - trace");
}

#[test]
fn a_slider_sets_every_object_and_mirror_gives_way_to_glass() {
    let mut window = Window::open("phong");
    window.slide("Specular", 0.75);
    assert!(window.scene().objects.iter().all(|object| object.specular == 0.75));
    window.click("Ray tracer");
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
fn what_stands_in_the_tank_is_placed_dragged_and_deleted() {
    let mut window = Window::open("ripple-tank");
    let mapping = TankMapping::new(window.scene(), SIZE);
    let pixel = |point| mapping.to_picture(point).unwrap();
    window.drag(pixel(window.scene().wave.sources[0].position), pixel([100.0, 60.0]));
    assert_eq!(window.scene().wave.sources[0].position, [100.0, 60.0]);
    window.choose("Add", "Wall");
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
    for tool in TOOLS {
        let before = window.scene().wave.items().count();
        window.choose("Add", tool.name);
        window.drag(place, place.map(|along| along - 60.0));
        assert_eq!(window.scene().wave.items().count(), before + 1, "{}", tool.name);
        window.click("Delete");
    }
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
    window.click("Recover");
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
    window.0.state_mut().2.activity = Some("Compiling shaders");
    window.press("P H");
    window.0.get_by_label_contains("Compiling shaders");
    BINDINGS.iter().for_each(|binding| _ = window.0.get_by_label(binding.does));
}
