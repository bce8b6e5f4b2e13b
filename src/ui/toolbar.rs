//! The bar along the bottom of the window. In a narrow one its names go, and then it takes two rows.

use egui::{Align2, Area, Context, Frame, Id, Popup, Rect, RichText, Shape, Ui, vec2};

use super::icons::{
    Icon, IconButton, {self},
};
use super::{menus, theme};
use crate::app::{AppState, Command, Dialog, Tool};
use crate::core::IN_BROWSER;
use crate::gpu::solid;
use crate::scene::View;

/// A button with no name, and the gap after it.
const BUTTON: f32 = 34.0;

const PHONE: f32 = 500.0;

/// `status` is a few words on what is under way. Returns the space that it took.
pub fn show(ctx: &Context, app: &AppState, status: &str, commands: &mut Vec<Command>) -> Rect {
    let screen = ctx.content_rect();
    let area =
        Area::new(Id::unique("toolbar")).pivot(Align2::LEFT_BOTTOM).fixed_pos(screen.left_bottom());
    let shown = area.fade_in(false).constrain(false).show(ctx, |ui| {
        let plate = ui.painter().add(Shape::Noop);
        let bar = Frame::new().inner_margin(vec2(6.0, 4.0)).show(ui, |ui| {
            ui.set_width(screen.width() - 12.0);
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            ui.spacing_mut().interact_size.y = 32.0;
            ui.horizontal_wrapped(|ui| {
                Toolbar { app, commands, width: screen.width() }.buttons(ui, status)
            });
        });
        ui.painter().set(plate, solid(bar.response.rect, theme::plate(ctx)));
    });
    shown.response.rect
}

struct Toolbar<'a> {
    app: &'a AppState,
    commands: &'a mut Vec<Command>,
    width: f32,
}

impl Toolbar<'_> {
    fn run(&mut self, ui: &mut Ui, button: IconButton, command: Command) {
        button.large().run(ui, command, self.commands);
    }

    fn gap(&self, ui: &mut Ui) {
        if self.width >= 700.0 {
            ui.add(egui::Separator::default().spacing(9.0).shrink(5.0));
        }
    }

    fn buttons(&mut self, ui: &mut Ui, status: &str) {
        let (app, state, tools) = (self.app, self.app.current(), Tool::all_of(self.app.view));
        let room = self.width
            - if app.view == View::Pool { 90.0 } else { 0.0 }
            - BUTTON * f32::from(IN_BROWSER);
        let has_two_rows = room < 700.0;
        // What there is no room for is in the menu.
        let is_short = self.width < PHONE || (700.0..860.0).contains(&room);
        let [names_tools, names_views] = [1180.0, 1000.0].map(|least| room >= least);

        self.run(
            ui,
            IconButton::new(Icon::LayoutGrid, "Gallery").named(true),
            Command::Toggle(Dialog::Gallery),
        );
        self.gap(ui);
        for &view in View::ALL {
            let is_on = view == app.view;
            let button = IconButton::new(icons::of_view(view), view.title()).on(is_on);
            self.run(ui, button.named(names_views || is_on && room >= 900.0), Command::Show(view));
        }
        self.gap(ui);
        if has_two_rows {
            self.last_buttons(ui, is_short);
            ui.end_row();
        }
        for &tool in tools {
            let is_on = tool == app.tool();
            let button = IconButton::new(icons::of_tool(tool), tool.name()).on(is_on);
            self.run(
                ui,
                button.named(names_tools || is_on && !(is_short && tools.len() > 4)),
                Command::Take(tool),
            );
        }
        let add = IconButton::new(Icon::Plus, "Add")
            .named(true)
            .large()
            .on(matches!(app.tool(), Tool::Place(_)));
        Popup::menu(&ui.add(add))
            .accessible_name("Things to add")
            .show(|ui| menus::add(ui, app, self.commands));
        if app.view != View::Wave && !is_short {
            self.run(
                ui,
                IconButton::new(Icon::Magnet, "Snapping").on(!app.chrome.is_free_hand),
                Command::Snap,
            );
        }
        self.gap(ui);
        if app.scene().has_water() {
            self.run(ui, play_or_pause(app), Command::Pause);
            self.run(ui, IconButton::new(Icon::StepForward, "One step"), Command::Step);
        }
        self.run(ui, IconButton::new(Icon::RotateCcw, "Reset"), Command::Reset);
        ui.add_enabled_ui(!state.undo.is_empty(), |ui| {
            self.run(ui, IconButton::new(Icon::Undo2, "Undo"), Command::Undo)
        });
        if !is_short {
            ui.add_enabled_ui(!state.redo.is_empty(), |ui| {
                self.run(ui, IconButton::new(Icon::Redo2, "Redo"), Command::Redo)
            });
        }
        let last = if has_two_rows {
            0.0
        } else {
            (if is_short { 3.0 } else { 5.0 }) + f32::from(IN_BROWSER)
        };
        let spare = ui.available_size_before_wrap().x - last * BUTTON - 2.0;
        if spare > 60.0 {
            ui.add_sized([spare, 32.0], egui::Label::new(RichText::new(status).weak()).truncate());
        }
        if !has_two_rows {
            self.last_buttons(ui, is_short);
        }
    }

    fn last_buttons(&mut self, ui: &mut Ui, is_short: bool) {
        let app = self.app;
        self.run(ui, IconButton::new(Icon::Search, "Search"), Command::Toggle(Dialog::Search));
        if !is_short {
            self.run(ui, IconButton::new(Icon::Camera, "Screenshot"), Command::Screenshot);
        }
        if self.width >= PHONE && IN_BROWSER {
            self.run(ui, IconButton::new(Icon::Link, "Copy link"), Command::CopyLink);
        }
        self.run(
            ui,
            IconButton::new(Icon::SlidersHorizontal, "Panel").on(app.shows_panel()),
            Command::Panel,
        );
        let menu = ui.add(IconButton::new(Icon::Menu, "Menu").large()).on_hover_text("Menu");
        Popup::menu(&menu)
            .accessible_name("Commands")
            .show(|ui| menus::commands(ui, self.commands));
        if !is_short {
            self.run(
                ui,
                IconButton::new(Icon::CircleQuestionMark, "Help"),
                Command::Toggle(Dialog::Help),
            );
        }
    }
}

pub fn play_or_pause(app: &AppState) -> IconButton<'static> {
    match app.current().paused {
        true => IconButton::new(Icon::Play, "Play"),
        false => IconButton::new(Icon::Pause, "Pause"),
    }
}
