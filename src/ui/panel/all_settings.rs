//! Every setting of the view that belongs to no item, table by table.

use egui::{CollapsingHeader, ComboBox, Ui};

use super::controls::Controls;
use crate::app::views_of;
use crate::scene::{Key, Kind, Scene, WaterDrop, field_at, key};

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let view = controls.document.scene().view;
    controls.row(ui, key!(background));
    let (wave, scene) = (key!(wave), Key::<Scene>::ROOT);
    let sections: [Key; _] = [
        scene.camera().cast(),
        scene.sky().cast(),
        scene.phong().cast(),
        scene.trace().cast(),
        scene.pool().cast(),
        wave.cast(),
        wave.edges().cast(),
        wave.picture().cast(),
        wave.camera().cast(),
        wave.rain().cast(),
        wave.drops().cast(),
        scene.display().cast(),
        scene.render().cast(),
    ];
    for key in sections.iter().filter(|key| views_of(key).contains(&view)) {
        let Some(field) = field_at(Scene::fields(), key) else { continue };
        CollapsingHeader::new(&field.label).show_unindented(ui, |ui| match field.kind {
            Kind::Table(fields) | Kind::OneOrEach(fields) => controls.table(ui, key, fields, &[]),
            _ => drops(ui, controls),
        });
    }
}

/// Shows one at a time, so that a long list costs no more than a short one.
fn drops(ui: &mut Ui, controls: &mut Controls) {
    let (drops, id) = (&controls.document.scene().wave.drops, egui::Id::unique("drop"));
    let mut index =
        ui.data(|data| data.get_temp(id)).unwrap_or(0).min(drops.len().saturating_sub(1));
    let name = |index: usize| {
        drops
            .get(index)
            .map_or("None".into(), |drop| drop.name.clone().unwrap_or(format!("Drop {index}")))
    };
    ui.horizontal(|ui| {
        ComboBox::from_id_salt(id)
            .width(110.0)
            .truncate()
            .show_index(ui, &mut index, drops.len(), name)
            .accessible_name("Drop");
        if ui.button("Add a drop").clicked() {
            index = drops.len();
            controls.edits.push(key!(wave.drops[index]).to(WaterDrop::default()));
        }
        if ui.add_enabled(index < drops.len(), egui::Button::new("Remove")).clicked() {
            controls
                .edits
                .push(key!(wave.drops).to([&drops[..index], &drops[index + 1..]].concat()));
        }
    });
    ui.data_mut(|data| data.insert_temp(id, index));
    controls.table(ui, &key!(wave.drops[index]).cast(), WaterDrop::fields(), &[]);
}
