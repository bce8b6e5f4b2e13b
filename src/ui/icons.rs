//! The icons, and the buttons that show them.

use egui::{Button, FontId, Response, RichText, Ui, vec2};
pub use lucide_icons::Icon;

use super::theme;
use crate::app::{Addition, Binding, Command, Tool};
use crate::scene::{ItemId, ItemKind, Scene, Shape, View};

pub fn font(size: f32) -> FontId {
    FontId::new(size, theme::icon_family())
}

pub fn text(icon: Icon) -> RichText {
    RichText::new(char::from(icon)).font(font(16.0))
}

/// A button with an icon and, if `shows_name`, its name. Screen readers and tests always get the name.
pub struct IconButton<'a> {
    icon: Icon,
    name: &'a str,
    shows_name: bool,
    is_on: Option<bool>,
    side: f32,
}

impl<'a> IconButton<'a> {
    pub fn new(icon: Icon, name: &'a str) -> Self {
        Self { icon, name, shows_name: false, is_on: None, side: 24.0 }
    }

    pub fn named(self, shows_name: bool) -> Self {
        Self { shows_name, ..self }
    }

    pub fn on(self, is_on: bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }

    pub fn small(self) -> Self {
        Self { side: 20.0, ..self }
    }

    /// Large enough for a finger.
    pub fn large(self) -> Self {
        Self { side: 32.0, ..self }
    }

    /// Adds `command` to `commands` at a click. Its tooltip gives the command's key.
    pub fn run(self, ui: &mut Ui, command: Command, commands: &mut Vec<Command>) -> Response {
        let (key, name) = (Binding::of(&command).map(|binding| binding.key_names(1)), self.name);
        let tip =
            key.filter(|key| !key.is_empty()).map_or(name.into(), |key| format!("{name}  ({key})"));
        let response = ui.add(self).on_hover_text(&tip).on_disabled_hover_text(&tip);
        commands.extend(response.clicked().then_some(command));
        response
    }
}

impl egui::Widget for IconButton<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let icon = text(self.icon).size(0.55 * self.side + 1.0);
        let button =
            if self.shows_name { Button::new((icon, self.name)) } else { Button::new(icon) };
        let button = self
            .is_on
            .into_iter()
            .fold(button, Button::selected)
            .frame_when_inactive(self.is_on == Some(true));
        let button = button
            .min_size(vec2(self.side, self.side))
            .corner_radius(6)
            .wrap_mode(egui::TextWrapMode::Extend);
        ui.add(button).accessible_name(self.name)
    }
}

pub fn of_view(view: View) -> Icon {
    match view {
        View::Phong => Icon::Contrast,
        View::Trace => Icon::Split,
        View::Wave => Icon::Waves,
        View::Pool => Icon::WavesLadder,
    }
}

pub fn of_tool(tool: Tool) -> Icon {
    match tool {
        Tool::Touch => Icon::Pointer,
        Tool::Inspect => Icon::ScanSearch,
        Tool::Move => Icon::Move,
        Tool::Turn => Icon::Rotate3d,
        Tool::Scale => Icon::Scaling,
        Tool::Place(tool) => of_kind(tool.kind()),
    }
}

pub fn of_kind(kind: ItemKind) -> Icon {
    match kind {
        ItemKind::Object => Icon::Box,
        ItemKind::Light => Icon::Lightbulb,
        ItemKind::Source => Icon::Radio,
        ItemKind::Wall => Icon::BrickWall,
        ItemKind::Medium => Icon::LensConvex,
        ItemKind::Rays => Icon::Sun,
        ItemKind::Probe => Icon::Activity,
        ItemKind::Screen => Icon::ChartArea,
        ItemKind::Ruler => Icon::Ruler,
        ItemKind::Protractor => Icon::DraftingCompass,
        ItemKind::Stopwatch => Icon::Timer,
    }
}

pub fn of_addition(addition: Addition) -> Icon {
    match addition {
        Addition::Shape(Shape::Sphere) => Icon::Circle,
        Addition::Shape(Shape::Box) => Icon::Box,
        Addition::Shape(Shape::Quad | Shape::Bricks) => Icon::Square,
        Addition::Shape(Shape::Triangle) => Icon::Triangle,
        Addition::Shape(Shape::Knot) => Icon::Torus,
        Addition::Shape(Shape::Model) => Icon::FileBox,
        Addition::Shape(Shape::Plane) => Icon::Grid3x3,
        Addition::PointLight => Icon::Lightbulb,
        Addition::DistantLight => Icon::Sun,
    }
}

pub fn of_item(scene: &Scene, item: ItemId) -> Icon {
    match item.kind {
        ItemKind::Object => of_addition(Addition::Shape(scene.objects[item.index].shape)),
        ItemKind::Light if scene.lights[item.index].direction.is_some() => Icon::Sun,
        kind => of_kind(kind),
    }
}
