//! The panel's controls for the wave tank.

use egui::{Button, CollapsingHeader, ComboBox, Ui};

use super::command::Command;
use super::controls::{Controls, label_for, row};
use super::room::Room;
use super::tools::{TOOLS, Which};
use crate::measure::tables::Table;
use crate::scene::{SourceShape, View, WallShape, Wave};

pub fn main(ui: &mut Ui, controls: &mut Controls, room: &Room, commands: &mut Vec<Command>) {
    let wave = &controls.document.scene().wave;
    ui.horizontal(|ui| {
        let pause = if room.desk().paused { "Run" } else { "Pause" };
        for (label, command) in
            [(pause, Command::Pause), ("Step", Command::Step), ("Restart", Command::Reset)]
        {
            if ui.add_sized([80.0, 20.0], Button::new(label)).clicked() {
                commands.push(command);
            }
        }
    });
    if room.view == View::Pool {
        for (label, key) in
            [("Depth", "pool.depth"), ("Index", "pool.ior"), ("Rain", "wave.rain.rate")]
        {
            controls.row(ui, label, key);
        }
        return;
    }
    controls.row(ui, "Show", "wave.view");
    controls.row(ui, "Edges", "wave.edges");
    row(ui, "Add", "Pick a thing, then click or drag on the water.", |ui| {
        ComboBox::from_id_salt("tool")
            .selected_text(room.tool.map_or("something...", |tool| tool.name))
            .width(150.0)
            .height(600.0)
            .show_ui(ui, |ui| {
                for tool in TOOLS {
                    if ui.selectable_label(room.tool == Some(tool), tool.name).clicked() {
                        commands.push(Command::Take(tool));
                    }
                }
            })
    });
    match room.selected.filter(|which| which.thing(wave).is_some()) {
        Some(which) => selected(ui, controls, which, commands),
        None if wave.sources.is_empty() => {
            controls.row(ui, "Damping", "wave.damping");
            controls.row(ui, "Rain", "wave.rain.rate");
        }
        None => {
            // Sources in step stay so; any of another frequency is left alone.
            let in_step = (0..wave.sources.len())
                .filter(|&index| wave.sources[index].frequency == wave.sources[0].frequency);
            controls.row_for_all(
                ui,
                "Frequency",
                &in_step.map(|index| format!("wave.sources.{index}.frequency")).collect::<Vec<_>>(),
            );
        }
    }
}

/// The keys that do something for this thing's shape.
fn keys_of(wave: &Wave, which: Which) -> &'static [&'static str] {
    match which.list {
        "sources" => match wave.sources[which.index].shape {
            SourceShape::Point => {
                &["frequency", "amplitude", "phase", "pulse", "velocity", "repeat"]
            }
            SourceShape::Line => &["frequency", "amplitude", "phase", "pulse", "angle"],
            SourceShape::Array => &["frequency", "amplitude", "count", "phase_step", "pulse"],
        },
        "walls" => match wave.walls[which.index].shape {
            WallShape::Slits => &["slits", "width", "spacing", "angle"],
            WallShape::Zones => &["focus", "wavelength", "angle"],
            WallShape::Line | WallShape::Path => &["thickness", "angle"],
            _ => &["focus", "length", "angle"],
        },
        "media" => &["speed", "depth", "length", "angle"],
        "probes" => &["position"],
        _ => &["length", "angle"],
    }
}

fn selected(ui: &mut Ui, controls: &mut Controls, which: Which, commands: &mut Vec<Command>) {
    ui.separator();
    ui.horizontal(|ui| {
        ui.label(which.key());
        if ui.button("Delete").clicked() {
            commands.push(Command::Delete);
        }
        if ui.button("Done").clicked() {
            commands.push(Command::Select(None));
        }
    });
    for key in keys_of(&controls.document.scene().wave, which) {
        controls.row(ui, &label_for(key), &format!("{}.{key}", which.key()));
    }
}

pub fn instruments(ui: &mut Ui, controls: &mut Controls, commands: &mut Vec<Command>) {
    CollapsingHeader::new("Water and instruments").show_unindented(ui, |ui| {
        for (label, key) in [
            ("Speed", "speed"),
            ("Time step", "dt"),
            ("Colours", "colors"),
            ("Range", "range"),
            ("Theory", "theory"),
            ("Energy plot", "energy"),
        ] {
            controls.row(ui, label, &format!("wave.{key}"));
        }
        let has_tables = !Table::all_of(&controls.document.scene().wave).is_empty();
        if ui
            .add_enabled(has_tables, Button::new("Export CSV"))
            .on_disabled_hover_text("Add a probe or a screen first.")
            .clicked()
        {
            commands.push(Command::Export);
        }
    });
}
