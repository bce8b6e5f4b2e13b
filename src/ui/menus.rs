//! The toolbar's two menus: every command, and everything that can be added.

use egui::{Button, Ui};

use super::icons::{
    Icon, {self},
};
use crate::app::{ADDITIONS, AppState, Command, Purpose, TANK_TOOLS, Task, Tool};
use crate::scene::{ItemKind, View};

pub fn commands(ui: &mut Ui, commands: &mut Vec<Command>) {
    ui.spacing_mut().interact_size.y = 28.0;
    for (task, title) in Task::ALL {
        ui.menu_button(title, |ui| {
            ui.spacing_mut().interact_size.y = 26.0;
            for binding in task.bindings() {
                let button = Button::new(binding.does).shortcut_text(binding.key_names(1));
                if ui.add(button).accessible_name(binding.does).clicked() {
                    commands.push(binding.command.clone());
                }
            }
        });
    }
}

pub struct Addable {
    pub group: &'static str,
    pub name: &'static str,
    pub icon: Icon,
    pub command: Command,
}

pub fn addable(view: View) -> Vec<Addable> {
    if view.shows_cells() {
        let group = |kind| match kind {
            ItemKind::Source | ItemKind::Rays => "Sources",
            ItemKind::Wall => "Walls",
            ItemKind::Medium => "Media",
            _ => "Instruments",
        };
        let entry = |tool: crate::app::TankTool| Addable {
            group: group(tool.kind()),
            name: tool.name,
            icon: icons::of_kind(tool.kind()),
            command: Command::Take(Tool::Place(tool)),
        };
        return TANK_TOOLS.map(entry).into();
    }
    let mut all = Vec::from(ADDITIONS.map(|(name, addition)| Addable {
        group: if matches!(addition, crate::app::Addition::Shape(_)) { "Shapes" } else { "Lights" },
        name,
        icon: icons::of_addition(addition),
        command: Command::Add(addition),
    }));
    let model = Addable {
        group: "Shapes",
        name: "Model from a file",
        icon: Icon::FileBox,
        command: Command::Ask(Purpose::AddModel),
    };
    all.insert(all.partition_point(|entry| entry.group == "Shapes"), model);
    all.retain(|entry| entry.group == "Shapes" || ItemKind::of(view).contains(&ItemKind::Light));
    all
}

/// The groups stand side by side, two by two on a phone, so that all can be seen at once.
pub fn add(ui: &mut Ui, app: &AppState, commands: &mut Vec<Command>) {
    let all = addable(app.view);
    let groups = Vec::from_iter(all.chunk_by(|a, b| a.group == b.group));
    ui.spacing_mut().interact_size.y = 26.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    for row in groups.chunks(if ui.content_rect().width() < 680.0 { 2 } else { 4 }) {
        ui.horizontal_top(|ui| {
            for group in row {
                ui.vertical(|ui| {
                    ui.set_width(150.0);
                    ui.weak(group[0].group);
                    for entry in *group {
                        let button = Button::new((icons::text(entry.icon), entry.name))
                            .min_size([150.0, 0.0].into());
                        if ui.add(button).accessible_name(format!("Add: {}", entry.name)).clicked()
                        {
                            commands.push(entry.command.clone());
                        }
                    }
                });
            }
        });
    }
}
