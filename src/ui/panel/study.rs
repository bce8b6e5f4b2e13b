//! The panel's sections for taking a picture apart and for comparing.

use egui::Ui;
use toml::Table;

use super::controls::{Controls, row};
use super::widgets::menu;
use crate::app::{comparisons, lighting_terms, show_terms};
use crate::scene::{CompareMode, Scene, field_at, key};

fn label_of(key: &str) -> &'static str {
    field_at(Scene::fields(), key).map_or("", |field| &field.label)
}

pub fn take_apart(ui: &mut Ui, controls: &mut Controls) {
    let scene = controls.document.scene();
    ui.horizontal(|ui| {
        controls.switch(ui, "Inspector", key!(inspect.show));
        controls.switch(ui, "Magnifier", key!(inspect.magnifier));
    });
    if scene.has_water() {
        return;
    }
    for (index, term) in lighting_terms().into_iter().enumerate() {
        row(ui, label_of(&term), "", |ui| {
            controls.switch(ui, "added", term.clone());
            if ui.button("alone").clicked() {
                controls.edits.extend(show_terms([0, 1, 2].map(|other| other == index)));
            }
        });
    }
    ui.horizontal_wrapped(|ui| {
        let own = match scene.view {
            view if view.is_traced() => vec![key!(show.mirror), key!(show.glass)],
            _ => vec![key!(show.wireframe)],
        };
        for part in [key!(show.emission), key!(show.background)].into_iter().chain(own) {
            controls.switch(ui, label_of(&part), part);
        }
    });
    controls.row(ui, key!(show.channel));
    if scene.objects.iter().any(|object| object.roughness.is_some() || object.file.is_some()) {
        (!scene.is_path_traced()).then(|| controls.row(ui, key!(show.factor)));
        controls.row(ui, key!(show.normal_maps));
    }
    if !scene.view.is_traced() {
        controls.row(ui, key!(phong.segments));
        controls.row(ui, key!(phong.subdivisions));
    }
    row(
        ui,
        "BVH boxes",
        "The ray tracer's boxes round a model or many objects, level by level (K).",
        |ui| {
            let mut level = scene.show.bvh_level.map_or(-1, |level| level as i32);
            ui.spacing_mut().slider_width = ui.available_width() - 52.0;
            let slider = egui::Slider::new(&mut level, -1..=12).custom_formatter(|level, _| {
                if level < 0.0 { "off".into() } else { level.to_string() }
            });
            if ui.add(slider).accessible_name("BVH boxes").changed() {
                controls.edits.push(key!(show.bvh_level).to(level.try_into().ok()));
            }
        },
    );

    let name = |pixels: Option<[u32; 2]>| {
        pixels.map_or("all".into(), |[columns, rows]| format!("{columns} × {rows}"))
    };
    row(ui, "Pixels", "Takes the picture with fewer pixels.", |ui| {
        menu(ui, "Pixels", &name(scene.show.pixels), |ui| {
            for pixels in [None, Some([16, 9]), Some([32, 18]), Some([64, 36]), Some([160, 90])] {
                if ui.selectable_label(pixels == scene.show.pixels, name(pixels)).clicked() {
                    controls.edits.push(key!(show.pixels).to(pixels));
                }
            }
        })
    });
    scene.show.pixels.inspect(|_| controls.row(ui, key!(show.sample_points)));
    controls.switch(ui, "Look at the camera from outside", key!(outside.show));
}

/// `edit_b` is whether the rest of the panel changes side B.
pub fn compare(ui: &mut Ui, controls: &mut Controls, edit_b: &mut bool) {
    let scene = controls.document.scene();
    ui.horizontal_wrapped(|ui| {
        for comparison in comparisons(scene.view) {
            if ui.button(comparison.name).clicked() {
                controls.edits.extend(comparison.edits);
            }
        }
    });
    controls.row(ui, key!(compare.mode));
    if scene.compare.mode == CompareMode::Off {
        return;
    }
    if scene.compare.mode == CompareMode::Difference {
        controls.row(ui, key!(compare.gain));
    }
    row(ui, "Panel sets", "Pick B, then change any setting to compare it with A's.", |ui| {
        ui.selectable_value(edit_b, false, "Scene");
        ui.selectable_value(edit_b, true, "B only");
    });
    if !scene.compare.set.is_empty() && ui.button("Make B the same as A").clicked() {
        controls.edits.push(key!(compare.set).to(Table::new()));
    }
}

/// Every mistake of the view or, given the scene as it was opened, those that it has or had.
pub fn mistakes(ui: &mut Ui, controls: &mut Controls, opened: Option<&Scene>) {
    let scene = controls.document.scene();
    let was_on = |key| {
        opened.is_none_or(|opened| opened.mistakes_made().iter().any(|mistake| mistake.key == key))
    };
    for mistake in scene
        .mistakes
        .of(scene.view)
        .into_iter()
        .filter(|mistake| mistake.on || was_on(mistake.key))
    {
        controls.switch(ui, mistake.title, mistake.switch());
    }
}
