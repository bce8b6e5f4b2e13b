//! The few settings that matter for a view, while no item is picked.

use egui::{Button, Ui};

use super::controls::Controls;
use super::pipeline;
use crate::app::Command;
use crate::core::IN_BROWSER;
use crate::render::Table;
use crate::scene::{Key, Object, View, key};

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let scene = controls.document.scene();
    ui.push_id("own", |ui| scene.sliders.iter().for_each(|slider| controls.large(ui, slider)));
    if scene.shown_space().is_some() {
        ui.push_id("spaces", |ui| pipeline::spaces(ui, controls));
    }
    let mut rows = |keys: &[Key]| controls.row_for_all(ui, keys);
    let mut each = |keys: &[Key]| keys.chunks(1).for_each(&mut rows);
    match scene.view {
        View::Phong => {
            each(&[
                key!(phong.shading).cast(),
                key!(phong.model).cast(),
                key!(phong.shadows).cast(),
            ]);
            if scene.phong.shadows {
                let all: [Key; _] = [
                    key!(phong.shadow_size).cast(),
                    key!(phong.shadow_bias).cast(),
                    key!(phong.shadow_filter).cast(),
                ];
                each(&Vec::from_iter(
                    all.into_iter()
                        .filter(|key| scene.sliders.iter().all(|slider| slider.key != **key)),
                ));
            }
            let of_phong = |&index: &usize| scene.objects[index].roughness.is_none();
            let objects = Vec::from_iter((0..scene.objects.len()).filter(of_phong));
            (!objects.is_empty()).then(|| ui.weak("For every object"));
            for field in [
                Key::<Object>::ambient,
                Key::<Object>::diffuse,
                Key::<Object>::specular,
                Key::<Object>::shininess,
            ] {
                controls.row_for_all(
                    ui,
                    &Vec::from_iter(
                        objects.iter().map(|&index| field(&key!(objects[index])).cast()),
                    ),
                );
            }
        }
        View::Trace if scene.is_path_traced() => each(&[
            key!(trace.method).cast(),
            key!(trace.bounces).cast(),
            key!(trace.sampling).cast(),
            key!(trace.stratified).cast(),
            key!(trace.error_plot).cast(),
            key!(display.exposure).cast(),
            key!(camera.aperture).cast(),
        ]),
        View::Trace => each(&[
            key!(trace.method).cast(),
            key!(trace.bounces).cast(),
            key!(trace.shadows).cast(),
        ]),
        View::Pool => {
            each(&[key!(pool.depth).cast(), key!(pool.ior).cast(), key!(wave.rain.rate).cast()])
        }
        View::Wave if scene.wave.is_string() => each(&[
            key!(wave.edges.left).cast(),
            key!(wave.edges.right).cast(),
            key!(wave.parts).cast(),
            key!(wave.steps_per_second).cast(),
        ]),
        View::Wave if !scene.wave.rays.is_empty() => {
            each(&[key!(wave.show_waves).cast(), key!(wave.view).cast()])
        }
        View::Wave if scene.wave.sources.is_empty() => each(&[
            key!(wave.view).cast(),
            key!(wave.edges).cast(),
            key!(wave.damping).cast(),
            key!(wave.rain.rate).cast(),
        ]),
        View::Wave => {
            each(&[
                key!(wave.view).cast(),
                key!(wave.edges).cast(),
                key!(wave.theory).cast(),
                key!(wave.steps_per_second).cast(),
            ]);
            // Sources in step stay so; any of another frequency is left alone.
            let sources = &scene.wave.sources;
            let in_step = (0..sources.len())
                .filter(|&index| sources[index].frequency == sources[0].frequency);
            rows(&Vec::from_iter(in_step.map(|index| key!(wave.sources[index].frequency).cast())));
        }
    }
    let is_lit_by_sky =
        scene.sky.shows_image() || scene.objects.iter().any(|object| object.roughness.is_some());
    if is_lit_by_sky && !scene.view.shows_cells() {
        sky(ui, controls);
    }
}

fn sky(ui: &mut Ui, controls: &mut Controls) {
    let (sky, key) = (&controls.document.scene().sky, key!(sky));
    let rows: Vec<Key> = match sky.file {
        _ if !sky.show => vec![key.show().cast()],
        Some(_) => vec![key.rotation().cast(), key.strength().cast()],
        None if sky.shows_image() => {
            vec![key.preset().cast(), key.rotation().cast(), key.strength().cast()]
        }
        None => vec![key.preset().cast()],
    };
    let is_new =
        |key: &Key| controls.document.scene().sliders.iter().all(|slider| slider.key != **key);
    Vec::from_iter(rows.into_iter().filter(is_new))
        .into_iter()
        .for_each(|key| controls.row(ui, key));
    if sky.file.is_some() && ui.button("Remove the sky's image").clicked() {
        controls.edits.push(key.file().to(None));
    }
}

pub fn instruments(ui: &mut Ui, controls: &mut Controls, commands: &mut Vec<Command>) {
    let wave = key!(wave);
    let keys: [Key; _] = [
        wave.steps_per_second().cast(),
        wave.speed().cast(),
        wave.dt().cast(),
        wave.colors().cast(),
        wave.range().cast(),
        wave.energy().cast(),
        wave.spectrum().cast(),
        wave.response().cast(),
        wave.decibels().cast(),
        wave.pattern().cast(),
    ];
    keys.into_iter().for_each(|key| controls.row(ui, key));
    let has_tables = !Table::all_of(&controls.document.scene().wave).is_empty();
    if ui
        .add_enabled(has_tables, Button::new("Export CSV"))
        .on_disabled_hover_text("Add a probe or a screen first.")
        .clicked()
    {
        commands.push(Command::Export);
    }
    let listen = Button::new(if IN_BROWSER { "Play and save the sound" } else { "Save the sound" });
    let listen = ui.add_enabled(!controls.document.scene().wave.probes.is_empty(), listen);
    commands.extend(
        listen.on_disabled_hover_text("Add a probe first.").clicked().then_some(Command::Listen),
    );
}
