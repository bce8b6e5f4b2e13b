//! The help: every key with its state, grouped by task. A click on a line does what its key does.

use egui::{Align, Button, Context, Layout, RichText, ScrollArea, Ui, vec2};

use super::icons::{Icon, IconButton};
use super::theme;
use super::theme::{HEADING, WARNING};
use crate::app::{AppState, Binding, Command, Dialog, Task, clear_mistakes};

const MOUSE: [(&str, &str); 8] = [
    ("Click", "Use the tool in hand"),
    ("Right click", "Inspect, with any tool"),
    ("Drag", "Orbit, or stir the water"),
    ("Shift+drag", "Pan"),
    ("Wheel", "Zoom"),
    ("Two fingers", "Pan, and pinch to zoom"),
    ("Drop a file", "Open it"),
    ("Tab", "Go to the next control"),
];

pub fn show(ctx: &Context, app: &AppState, step: u64, commands: &mut Vec<Command>) {
    let close = Command::Toggle(Dialog::Help);
    let (chosen, is_closed) = theme::dialog(ctx, "help", vec2(1000.0, 640.0), |ui| {
        let mut chosen = Vec::new();
        ui.horizontal(|ui| {
            ui.heading("Keys and mouse");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                IconButton::new(Icon::X, "Close").large().run(ui, close.clone(), commands)
            });
        });
        let height = ui.available_height();
        ScrollArea::vertical().min_scrolled_height(height).show(ui, |ui| {
            // The mouse comes last, as a group with no task.
            let groups = Vec::from_iter(Task::ALL.map(Some).into_iter().chain([None]));
            let columns = ((ui.available_width() / 310.0) as usize).clamp(1, 3);
            ui.columns(columns, |columns| {
                let count = columns.len();
                for (index, group) in groups.into_iter().enumerate() {
                    let ui = &mut columns[(index + 1) * count / (Task::ALL.len() + 2)];
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.spacing_mut().interact_size.y = 20.0;
                    ui.label(
                        RichText::new(group.map_or("Point and type", |(_, title)| title))
                            .color(theme::ink(ui, HEADING)),
                    );
                    for binding in group.iter().flat_map(|(task, _)| task.bindings()) {
                        let is_clicked = line(
                            ui,
                            &binding.key_names(3),
                            binding.does,
                            &state(app, binding, step),
                        );
                        chosen.extend(is_clicked.then(|| binding.command.clone()));
                    }
                    MOUSE
                        .iter()
                        .filter(|_| group.is_none())
                        .for_each(|(what, does)| _ = line(ui, what, does, ""));
                    ui.add_space(10.0);
                }
            });
        });
        chosen
    });
    commands.extend((is_closed || !chosen.is_empty()).then(|| close.clone()));
    commands.extend(
        chosen.into_iter().filter(|command| ![&close, &Command::Escape].contains(&command)),
    );
}

fn line(ui: &mut Ui, keys: &str, does: &str, state: &str) -> bool {
    let keys = RichText::new(keys).monospace().color(theme::ink(ui, WARNING));
    let button = Button::new((does, RichText::new(state).small().weak()))
        .right_text(keys)
        .frame_when_inactive(false);
    ui.add(button.truncate().min_size(vec2(ui.available_width() - 10.0, 0.0)))
        .accessible_name(does)
        .clicked()
}

fn state(app: &AppState, binding: &Binding, step: u64) -> String {
    let on_off = |on: bool| if on { "on" } else { "off" }.into();
    let view_state = app.current();
    match &binding.command {
        Command::Show(view) if *view == app.view => "showing".into(),
        Command::Browse(1) => view_state.open_scene.name(),
        Command::Pause => on_off(view_state.paused),
        Command::Step if app.scene().has_water() => format!("step {step}"),
        Command::Cycle(key) => match view_state.open_scene.document.get(key) {
            Some(toml::Value::Boolean(on)) => on_off(*on),
            value => value.and_then(|value| value.as_str()).unwrap_or_default().into(),
        },
        Command::NextComparison => app.scene().compare.mode.word().into(),
        Command::NextBoxes => {
            app.scene().show.bvh_level.map_or("off".into(), |level| level.to_string())
        }
        Command::NextTerm => {
            let show = &app.scene().show;
            format!(
                "{} of 3",
                [show.ambient, show.diffuse, show.specular].into_iter().filter(|&on| on).count()
            )
        }
        Command::ClearMistakes => format!("{} on", clear_mistakes(app.scene()).len()),
        Command::Turn(1) => app.scene().slide.place.clone(),
        Command::Projector => on_off(app.scene().display.projector),
        Command::Record => on_off(app.chrome.recording),
        Command::Take(tool) if *tool == app.tool() => "in hand".into(),
        Command::Snap => on_off(!app.chrome.is_free_hand),
        Command::Panel => on_off(app.shows_panel()),
        Command::FullScreen => on_off(app.chrome.fullscreen),
        Command::Blank => on_off(app.chrome.blank),
        Command::Save if view_state.open_scene.is_edited() => "edited".into(),
        Command::Undo => view_state.undo.len().to_string(),
        Command::Redo => view_state.redo.len().to_string(),
        _ => String::new(),
    }
}
