//! The panel's controls for the wave tank.

use egui::{Button, CollapsingHeader, Ui};
use toml::Value;

use super::controls::{Controls, label_for, menu_row};
use crate::app::{AppState, Command, TOOLS};
use crate::render::Table;
use crate::scene::{
    ItemId, ItemKind, Key, LineSegment, Medium, Probe, Source, SourceShape, View, Wall, WallShape,
    Wave, key,
};

pub fn main(ui: &mut Ui, controls: &mut Controls, app: &AppState, commands: &mut Vec<Command>) {
    let wave = &controls.document.scene().wave;
    ui.horizontal(|ui| {
        let pause = if app.current().paused { "Run" } else { "Pause" };
        for (label, command) in
            [(pause, Command::Pause), ("Step", Command::Step), ("Restart", Command::Reset)]
        {
            if ui.add_sized([80.0, 20.0], Button::new(label)).clicked() {
                commands.push(command);
            }
        }
    });
    if app.view == View::Pool {
        controls.row(ui, "Depth", key!(pool.depth));
        controls.row(ui, "Index", key!(pool.ior));
        controls.row(ui, "Rain", key!(wave.rain.rate));
        return;
    }
    controls.row(ui, "Show", key!(wave.view));
    controls.row(ui, "Edges", key!(wave.edges));

    menu_row(
        ui,
        "Add",
        "Pick a source, wall, medium or instrument, then click or drag on the water.",
        app.chrome.tool.map_or("something...", |tool| tool.name),
        |ui| {
            for tool in TOOLS {
                if ui.selectable_label(app.chrome.tool == Some(tool), tool.name).clicked() {
                    commands.push(Command::Take(tool));
                }
            }
        },
    );
    match app.chrome.selected.filter(|which| which.item(wave).is_some()) {
        Some(which) => selected(ui, controls, which, commands),
        None if wave.sources.is_empty() => {
            controls.row(ui, "Damping", key!(wave.damping));
            controls.row(ui, "Rain", key!(wave.rain.rate));
        }
        None => {
            // Sources in step stay so; any of another frequency is left alone.
            let in_step = (0..wave.sources.len())
                .filter(|&index| wave.sources[index].frequency == wave.sources[0].frequency);
            controls.row_for_all(
                ui,
                "Frequency",
                &in_step.map(|index| key!(wave.sources[index].frequency)).collect::<Vec<_>>(),
            );
        }
    }
}

/// The keys that do something for this item's shape.
fn keys_of(wave: &Wave, which: ItemId) -> Vec<Key> {
    macro_rules! fields {
        ($table:ty: $($name:ident),+) => { vec![$(which.key::<$table>().$name().cast()),+] };
    }
    match which.kind {
        ItemKind::Source => match wave.sources[which.index].shape {
            SourceShape::Point => {
                fields!(Source: frequency, amplitude, phase, pulse, velocity, repeat)
            }
            SourceShape::Line => fields!(Source: frequency, amplitude, phase, pulse, angle),
            SourceShape::Array => fields!(Source: frequency, amplitude, count, phase_step, pulse),
        },
        ItemKind::Wall => match wave.walls[which.index].shape {
            WallShape::Slits => fields!(Wall: slits, width, spacing, angle),
            WallShape::Zones => fields!(Wall: focus, wavelength, angle),
            WallShape::Line | WallShape::Path => fields!(Wall: thickness, angle),
            _ => fields!(Wall: focus, length, angle),
        },
        ItemKind::Medium => fields!(Medium: speed, depth, length, angle),
        ItemKind::Probe => fields!(Probe: position),
        ItemKind::Screen | ItemKind::Ruler => fields!(LineSegment: length, angle),
    }
}

fn selected(ui: &mut Ui, controls: &mut Controls, which: ItemId, commands: &mut Vec<Command>) {
    ui.separator();
    ui.horizontal(|ui| {
        ui.label(&*which.key::<Value>());
        if ui.button("Delete").clicked() {
            commands.push(Command::Delete);
        }
        if ui.button("Done").clicked() {
            commands.push(Command::Select(None));
        }
    });
    for key in keys_of(&controls.document.scene().wave, which) {
        controls.row(ui, &label_for(&key), key);
    }
}

pub fn instruments(ui: &mut Ui, controls: &mut Controls, commands: &mut Vec<Command>) {
    CollapsingHeader::new("Water and instruments").show_unindented(ui, |ui| {
        controls.row(ui, "Speed", key!(wave.speed));
        controls.row(ui, "Time step", key!(wave.dt));
        controls.row(ui, "Colours", key!(wave.colors));
        controls.row(ui, "Range", key!(wave.range));
        controls.row(ui, "Theory", key!(wave.theory));
        controls.row(ui, "Energy plot", key!(wave.energy));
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
