//! The panel's section for the camera's projection and the rasteriser's stages.

use egui::Ui;

use super::controls::{Controls, row};
use super::widgets::menu;
use crate::core::rounded;
use crate::scene::{Space, View, in_words, key};

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let scene = controls.document.scene();
    let distance = scene.camera.pinhole([1, 1]).distance;
    let tidy = |length: f64| rounded(length, length / 10.0);
    controls.row(ui, key!(camera.projection));
    controls.row(ui, key!(camera.dolly_zoom));
    controls.optional(ui, "Set the near plane", key!(camera.near), || {
        tidy(0.3 * distance.min(scene.camera.far.unwrap_or(f64::MAX)))
    });
    controls.optional(ui, "Set the far plane", key!(camera.far), || {
        tidy(2.0 * distance.max(scene.camera.near.unwrap_or(0.0)))
    });
    controls.row(ui, key!(show.textures));
    if scene.view == View::Phong {
        controls.row(ui, key!(phong.cull));
        controls.row(ui, key!(phong.painter));
        controls.optional(ui, "A depth buffer of few bits", key!(phong.depth_bits), || 8);
    }
    if !scene.has_water() {
        spaces(ui, controls);
    }
}

/// The outside view's space, by name and by one slider through them all.
pub fn spaces(ui: &mut Ui, controls: &mut Controls) {
    let scene = controls.document.scene();
    let name = |space: Option<Space>| {
        space.map_or("None".into(), |space| {
            if space == Space::Ndc { "NDC".into() } else { in_words(space.word()) }
        })
    };
    let mut chosen = None;
    row(ui, "Space", "Shows the scene from outside in one space of the pipeline.", |ui| {
        menu(ui, "Space", &name(scene.shown_space()), |ui| {
            for space in [None].into_iter().chain(Space::ALL.iter().copied().map(Some)) {
                if ui.selectable_label(space == scene.shown_space(), name(space)).clicked() {
                    chosen = Some((space, 0.0));
                }
            }
        })
    });
    if let Some(space) = scene.shown_space() {
        row(ui, "Morph", "From model space at the left to window space at the right.", |ui| {
            let (mut place, last) =
                (space as usize as f64 + scene.outside.morph, (Space::ALL.len() - 1) as f64);
            ui.spacing_mut().slider_width = ui.available_width();
            let slider = egui::Slider::new(&mut place, 0.0..=last)
                .clamping(egui::SliderClamping::Edits)
                .show_value(false);
            if ui.add(slider).accessible_name("Morph").changed() {
                let place =
                    if (place - place.round()).abs() < 0.04 { place.round() } else { place };
                chosen = Some((Some(Space::ALL[place as usize]), rounded(place.fract(), 0.01)));
            }
        });
    }
    if let Some((space, morph)) = chosen {
        let outside = key!(outside);
        controls.edits.extend([
            outside.show().to(space.is_some()),
            outside.space().to(space),
            outside.morph().to(morph),
        ]);
    }
}
