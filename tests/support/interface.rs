//! The interface, worked by its labels with no window and no GL.

use egui::accesskit::Role;
use egui::{Event, Modifiers, PointerButton, Pos2, Ui};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use raywave::core::{Size, Vec3};
use raywave::scene::{Scene, TankMapping};
use raywave::ui::{Interface, Overlay, Status, theme};

use super::Folder;
use super::app::TestApp;

pub const SIZE: Size = [1280, 1000];

pub struct State {
    pub test: TestApp,
    interface: Interface,
    pub status: Status,
    /// What a renderer would have read. Without it, the picture has no readouts and no inspector.
    pub overlay: Option<Overlay>,
}

pub struct Window(pub Harness<'static, State>);

impl Window {
    pub fn new(test: TestApp) -> Self {
        Self::of_size(test, SIZE)
    }

    pub fn of_size(test: TestApp, size: Size) -> Self {
        let builder = Harness::builder()
            .with_size(size.map(|side| side as f32))
            .with_context_setup(theme::install);
        let show = move |ui: &mut Ui, State { test, interface, status, overlay }: &mut State| {
            let overlay = overlay
                .clone()
                .unwrap_or_else(|| Overlay::new(test.app.current().shown.clone(), size));
            theme::choose(ui.ctx(), test.app.scene());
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
        let mut window = Self(builder.build_ui_state(
            show,
            State {
                test,
                interface: Interface::default(),
                status: Status::default(),
                overlay: None,
            },
        ));
        window.settle();
        window
    }

    pub fn open(source: &str) -> Self {
        Self::new(TestApp::open(Folder::new(), source))
    }

    /// A card learns its size in one frame, and a command shows in the next.
    pub fn settle(&mut self) {
        self.0.run_steps(4);
    }

    pub fn test(&mut self) -> &mut TestApp {
        &mut self.0.state_mut().test
    }

    pub fn scene(&self) -> &Scene {
        self.0.state().test.app.scene()
    }

    pub fn press(&mut self, keys: &str) {
        self.test().press(keys);
        self.settle();
    }

    pub fn click(&mut self, label: &str) {
        // A label, or the group round a row, has the same words as the control.
        let is_control = |node: &Node| {
            ![Role::Label, Role::Group, Role::TextRun].contains(&node.accesskit_node().role())
        };
        let find = |harness: &Harness<State>, act: fn(&Node)| {
            act(&harness.get_all_by_label(label).rfind(is_control).unwrap())
        };
        find(&self.0, |node| node.scroll_to_me());
        self.settle();
        find(&self.0, |node| node.click());
        self.settle();
    }

    /// Labels with " > " between.
    pub fn follow(&mut self, labels: &str) {
        labels.split(" > ").for_each(|label| self.click(label));
    }

    pub fn shows(&self, label: &str) -> bool {
        self.0.query_all_by_label(label).next().is_some()
    }

    /// Into the field that has the focus.
    pub fn type_text(&mut self, text: &str) {
        self.0.event(Event::Text(text.into()));
        self.settle();
    }

    pub fn key(&mut self, key: egui::Key) {
        self.0.key_press(key);
        self.settle();
    }

    /// The pixel where a point in space shows.
    pub fn pixel_of(&self, point: impl Into<Vec3>) -> [f64; 2] {
        self.scene().shown_pinhole(SIZE).project(point.into()).unwrap()
    }

    pub fn pixel_in_tank(&self, point: [f64; 2]) -> [f64; 2] {
        TankMapping::new(self.scene(), SIZE).to_picture(point).unwrap()
    }

    /// The widget of some role in the row with this label.
    pub fn widget(&self, label: &'static str, role: Role) -> Node<'_> {
        self.0.get_by_role_and_label(Role::Group, label).get_by_role(role)
    }

    pub fn slide(&mut self, label: &'static str, value: f64) {
        self.widget(label, Role::Slider).set_value_accesskit(value);
        self.settle();
    }

    /// Between two places that the scene gives.
    pub fn drag(&mut self, from: [f64; 2], to: [f64; 2]) {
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
